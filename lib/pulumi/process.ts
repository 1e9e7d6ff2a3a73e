import type { Readable } from "node:stream";
import type { ErrorCode } from "../model/error-codes.ts";
import { CairnError } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import type { Child } from "../os/child.ts";
import { describeExit } from "../os/describe-exit.ts";
import { forwardLines } from "../os/lines.ts";
import { within } from "../os/within.ts";
import { startSeconds } from "../rpc/plugin-port.ts";

const KEPT_LINES = 12;
const KEPT_CHARACTERS = 16_000;

/** A provider's process: passes on what it prints, and explains how it failed. */
export class ProviderProcess {
  readonly #pkg: string;
  readonly #child: Child;
  readonly #emit: Emit;
  readonly #streams: Promise<unknown>[] = [];
  #tail = "";

  /** Standard output is the caller's to read, or to hand to {@link forward}. */
  constructor(pkg: string, child: Child, emit: Emit) {
    this.#pkg = pkg;
    this.#child = child;
    this.#emit = emit;
    this.forward(child.stderr);
    child.stderr.on("data", (text: string) => {
      const kept = this.#tail + text;
      // Whole lines only: a secret that is cut in two would escape masking.
      const cut = kept.length > KEPT_CHARACTERS ? kept.indexOf("\n", kept.length - KEPT_CHARACTERS) : 0;
      this.#tail = cut < 0 ? "" : kept.slice(cut);
    });
  }

  forward(stream: Readable): void {
    this.#streams.push(
      forwardLines(
        stream,
        (text) => this.#emit({ event: "print", text }),
        () => this.#child.stop(0),
      ),
    );
  }

  /**
   * Waits for the provider to get ready, and ends it if it does not.
   * @throws `provider_start_failed`, or what `ready` throws.
   */
  async started<T>(ready: Promise<T>): Promise<T> {
    const seconds = startSeconds();
    const exited = this.#child.exited.then(async (exit) => {
      throw await this.#fault("provider_start_failed", `${describeExit(exit)} before it was ready`);
    });
    try {
      const result = await within(
        seconds * 1000,
        Promise.race([ready, exited]).then((value) => ({ value })),
      );
      if (result) return result.value;
      throw new CairnError({
        code: "provider_start_failed",
        message: `the provider ${this.#pkg} did not answer within ${seconds} s of its start`,
        hint: "If it is only slow to start, set CAIRN_PLUGIN_TIMEOUT to more seconds.",
      });
    } catch (error) {
      await this.stop(0);
      throw error;
    }
  }

  /** The error for a call that got no answer. `cause` is what the transport said. */
  async lost(method: string, cause: string): Promise<CairnError> {
    const exit = await within(1000, this.#child.exited);
    if (exit) return this.#fault("provider_crashed", `${describeExit(exit)} before it answered ${method}`);
    return new CairnError({
      code: "provider_error",
      message: `the provider ${this.#pkg} failed in ${method}: ${cause}`,
      hint: /broke off/.test(cause)
        ? "It may have failed with an error of over 64 KB, which gRPC cannot carry."
        : undefined,
    });
  }

  /** Waits until it has ended, and says how. */
  async ended(): Promise<CairnError> {
    return this.#fault("provider_crashed", describeExit(await this.#child.exited));
  }

  /** Gives it `patienceMs` to end by itself. Never throws. */
  async stop(patienceMs: number): Promise<void> {
    if (patienceMs === 0 || !(await within(patienceMs, this.#child.exited))) await this.#child.stop(500);
    await this.#drained();
    // A last line that has no end is passed on when its stream closes.
    for (const stream of [this.#child.stdout, this.#child.stderr]) stream.destroy();
    await this.#drained();
  }

  /** A process that the provider detached may hold the streams open for good. */
  #drained(): Promise<unknown> {
    return within(200, Promise.all(this.#streams));
  }

  async #fault(code: ErrorCode, what: string): Promise<CairnError> {
    await this.#drained();
    const lines = this.#tail.trim().split("\n").slice(-KEPT_LINES).join("\n");
    return new CairnError({
      code,
      message: `the provider ${this.#pkg} ${what}${lines && `. Its last lines:\n${lines}`}`,
    });
  }
}
