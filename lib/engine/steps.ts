import type { Entry, Journal } from "../ledger/journal.ts";
import { CairnError, problemsOf } from "../model/errors.ts";
import type { PlanContext } from "./context.ts";
import type { Outcome } from "./provider.ts";
import { Halted } from "./run-status.ts";
import { mayStart, type Operation } from "./stage.ts";

/** Carries out operations for real: the intent is durable before the call, and the result before anyone hears of it. */
export class Steps {
  /** How many calls have ended. */
  finished = 0;
  readonly #context: PlanContext;
  readonly #journal: Journal;
  #journalFault?: unknown;

  constructor(context: PlanContext, journal: Journal) {
    this.#context = context;
    this.#journal = journal;
  }

  record(entries: Entry[]): Promise<void> {
    if (entries.length === 0) return Promise.resolve();
    for (const entry of entries) this.#context.ledger.apply(entry);
    return this.#journal.append(entries).catch((error: unknown) => {
      this.#journalFault ??= error;
      this.#context.status.fail(this.#journalFault);
      this.#context.status.halt({ kind: "state-unwritable" });
      throw this.#journalFault;
    });
  }

  async perform(operation: Operation): Promise<Outcome> {
    this.#refuseIfHalted(operation);
    const call = await operation.prepare();
    // The slot is free again before the result is durable, so that the next intent is written along with it.
    const { outcome, durable } = await this.#context.providers.limited(operation.pkg, async () => {
      await this.#begin(operation);
      return this.#call(operation, call);
    });
    await durable;
    return outcome;
  }

  async #begin(operation: Operation): Promise<void> {
    const { intent } = operation;
    const end: Entry = { op: "end", key: intent.resource.key };
    this.#refuseIfHalted(operation);
    await this.record([{ op: "begin", intent }]).catch(() => {});
    if (this.#mayStart(operation)) return;
    await this.record([end]).catch(() => {});
    throw new Halted();
  }

  async #call(
    operation: Operation,
    call: () => Promise<Outcome>,
  ): Promise<{ outcome: Outcome; durable: Promise<void> }> {
    const { env, stage } = this.#context;
    const { step, intent } = operation;
    const started = performance.now();
    const elapsed = (): number => Math.round(performance.now() - started);
    env.emit({ event: "step-started", ...step });
    let outcome: Outcome;
    try {
      outcome = await call();
      if (step.operation !== "delete" && !outcome.object && outcome.problems.length === 0) throw noObject();
    } catch (error) {
      // Nobody knows what came of it, so the intent stays for the next run.
      env.emit({ event: "step-failed", ...step, ms: elapsed(), problems: problemsOf(error, { urn: step.urn }) });
      stage.failed(step.urn);
      throw error;
    } finally {
      this.finished++;
    }
    const { problems } = outcome;
    const ms = elapsed();
    if (problems.length > 0) {
      env.emit({ event: "step-failed", ...step, ms, problems });
    }
    const durable = this.record([...operation.entries(outcome), { op: "end", key: intent.resource.key }]);
    if (problems.length > 0 && !operation.mayRepeat) stage.failed(step.urn);
    if (problems.length === 0) operation.succeeded?.();
    // A step is done only once a crash can no longer take its result away.
    durable.then(
      () => problems.length === 0 && env.emit({ event: "step-finished", ...step, ms }),
      (error: unknown) =>
        problems.length === 0 && env.emit({ event: "step-failed", ...step, ms, problems: problemsOf(error) }),
    );
    return { outcome, durable };
  }

  #mayStart(operation: Operation): boolean {
    const { status, env } = this.#context;
    return (
      mayStart(status, operation) ||
      (operation.finishing === true && !env.stop.aborted && this.#journalFault === undefined)
    );
  }

  #refuseIfHalted(operation: Operation): void {
    if (!this.#mayStart(operation)) throw new Halted();
  }
}

function noObject(): CairnError {
  return new CairnError({ code: "provider_inconsistent", message: "the provider gave neither an object nor an error" });
}
