import { type Problem, problemsOf } from "../model/errors.ts";
import type { Change } from "../model/plan.ts";
import type { Reason } from "../model/reason.ts";

/** Thrown in place of starting a step once the run is stopping. It is no fault of the resource. */
export class Halted extends Error {}

/** `key` is that of the object which the resource had before the step. */
type Allows = (operation: "delete" | "change", key: number | undefined) => boolean;

/** What has gone wrong in a run, and whether anything new may still start. */
export class RunStatus {
  readonly #problems: Problem[] = [];
  readonly #failures: Change[] = [];
  readonly #reported = new Set<unknown>();
  readonly #onHalt: (() => void)[] = [];
  #halted?: Reason;
  #limited?: { cause: Reason; allows: Allows };

  get problems(): readonly Problem[] {
    return this.#problems;
  }

  /** The resources whose planning or step failed. */
  get failures(): readonly Change[] {
    return this.#failures;
  }

  /** Why nothing new starts, once that is so. */
  get halted(): Reason | undefined {
    return this.#halted;
  }

  /** Why the run is halted, or only goes on within a {@link limit}. */
  get stopping(): Reason | undefined {
    return this.#halted ?? this.#limited?.cause;
  }

  /** From here on, a step starts only if this, and any earlier limit, allows it. */
  limit(cause: Reason, allows: Allows): void {
    const earlier = this.#limited;
    this.#limited = earlier
      ? { ...earlier, allows: (...step) => earlier.allows(...step) && allows(...step) }
      : { cause, allows };
  }

  mayStart(...step: Parameters<Allows>): boolean {
    return !this.#halted && (this.#limited?.allows(...step) ?? true);
  }

  /** Reports a fault. One that many resources run into, such as a provider that will not start, is reported once. */
  fail(error: unknown, where: Pick<Problem, "urn" | "at"> = {}): void {
    if (error instanceof Halted || this.#reported.has(error)) return;
    this.#reported.add(error);
    this.add(problemsOf(error, where));
  }

  /** Reports a fault, and lists the resource as failed. */
  failResource(change: Change, error: unknown, at?: string): void {
    this.fail(error, { urn: change.urn, ...(at && { at }) });
    this.#failures.push(change);
  }

  add(problems: Problem[]): void {
    for (const problem of problems) this.#problems.push(problem);
  }

  /** Starts nothing new from here on. */
  halt(cause: Reason): void {
    if (this.#halted) return;
    this.#halted = cause;
    for (const listener of this.#onHalt) listener();
  }

  /** Like {@link halt}, for a run that is over, so that nobody needs to be told. */
  end(): void {
    this.#halted ??= { kind: "unreached" };
  }

  onHalt(listener: () => void): void {
    if (this.#halted) listener();
    else this.#onHalt.push(listener);
  }

  /** @throws `Halted` */
  refuseIfHalted(): void {
    if (this.#halted) throw new Halted();
  }
}
