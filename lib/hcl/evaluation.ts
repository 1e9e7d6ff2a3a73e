import type { Scope } from "./scope.ts";
import { type Diagnostic, HclError, LimitError, type Range, throwDiagnostics, ValueError } from "./source.ts";
import { UNKNOWN, type Value } from "./value.ts";

/** The names that `for` has bound, the innermost first. A splat's item is named `*`. */
export type Bindings = { readonly name: string; readonly value: Value; readonly outer: Bindings } | undefined;

/** The most turns that all the loops of one expression may take together. */
const MAX_TURNS = 5_000_000;
const MAX_REPORTED = 10;

/** Ends the whole evaluation, where another `HclError` fails only a part. */
class Exhausted extends HclError {}

/** The state of one call of `evaluate`: its faults so far, and the work that it has done. */
export class Evaluation {
  readonly scope: Scope | undefined;
  readonly faults: Diagnostic[] = [];
  #turns = 0;

  constructor(scope: Scope | undefined) {
    this.scope = scope;
  }

  /** Notes a fault, and gives the value that stands for the part that failed. */
  fault(range: Range, message: string, hint?: string): Value {
    this.faults.push({ message, range, hint });
    return UNKNOWN;
  }

  found(result: Value | string, range: Range): Value {
    return typeof result === "string" ? this.fault(range, result) : result;
  }

  /** Notes a thrown fault of the language. Anything else is thrown again. */
  caught(error: unknown, range: Range, prefix = ""): Value {
    if (error instanceof HclError && !(error instanceof Exhausted)) return this.restore(error.diagnostics);
    if (!(error instanceof ValueError)) throw error;
    const code = error instanceof LimitError ? "hcl_limit" : "hcl_invalid";
    return this.restore([{ message: prefix + error.message, range, code }]);
  }

  /** Evaluates a part whose faults may not count. */
  apart(work: () => Value): { value: Value; faults: Diagnostic[] } {
    const before = this.faults.length;
    const value = work();
    return { value, faults: this.faults.splice(before) };
  }

  restore(faults: readonly Diagnostic[]): Value {
    for (const fault of faults) this.faults.push(fault);
    return UNKNOWN;
  }

  countTurns(turns: number, range: Range): void {
    this.#turns += turns;
    if (this.#turns <= MAX_TURNS) return;
    throw new Exhausted({
      message: `the loops of this expression take more than ${MAX_TURNS} turns`,
      range,
      code: "hcl_limit",
    });
  }

  /** Throws the first fault at each place. */
  throwFaults(): void {
    if (this.faults.length === 0) return;
    const places = new Set<number>();
    throwDiagnostics(
      this.faults.filter(({ range }) => places.size < places.add(range.start).size).slice(0, MAX_REPORTED),
    );
  }
}
