import { setImmediate as nextTurn } from "node:timers/promises";
import type { Entry, Journal } from "../ledger/journal.ts";

interface Group {
  calls: Entry[][];
  outcome: PromiseWithResolvers<void>;
}

interface GroupSink {
  /** Makes the calls' entries durable, all or none. */
  write(calls: Entry[][]): Promise<void>;
  /** Called with the group whose write failed, and with each later group. Gives the error for their callers. */
  salvage(calls: Entry[][], cause: unknown): unknown;
}

/** A journal that gathers the entries which arrive during one write into the next, so that they share one sync. */
export class GroupCommit implements Journal {
  readonly #sink: GroupSink;
  #next: Group | undefined;
  #draining: Promise<void> | undefined;
  #failure: { cause: unknown; error: unknown } | undefined;

  constructor(sink: GroupSink) {
    this.#sink = sink;
  }

  append(entries: Entry[]): Promise<void> {
    this.#next ??= { calls: [], outcome: Promise.withResolvers() };
    this.#next.calls.push(entries);
    this.#draining ??= this.#drain();
    return this.#next.outcome.promise;
  }

  /** Resolves once every call so far has been answered. */
  async settled(): Promise<void> {
    while (this.#draining) await this.#draining;
  }

  /** @throws the journal's failure, if it has had one. */
  assertSound(): void {
    if (this.#failure) throw this.#failure.error;
  }

  async #drain(): Promise<void> {
    // Each turn of the event loop lets the steps that the last group released join the next.
    for (await nextTurn(); this.#next; await nextTurn()) {
      const { calls, outcome } = this.#next;
      this.#next = undefined;
      try {
        if (this.#failure) throw this.#failure.cause;
        await this.#sink.write(calls);
        outcome.resolve();
      } catch (cause) {
        this.#failure = { cause, error: this.#sink.salvage(calls, cause) };
        outcome.reject(this.#failure.error);
      }
    }
    this.#draining = undefined;
  }
}
