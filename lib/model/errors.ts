import type { ErrorCode } from "./error-codes.ts";
import type { Urn } from "./urn.ts";

/** A fault as users and scripts see it. `code` is stable and in snake case; the rest is prose. */
export interface Problem {
  code: ErrorCode;
  /** What could not be done, and why. It does not repeat the resource's name: `urn` gives that. */
  message: string;
  urn?: Urn;
  /** A place in the user's files, such as `index.ts:6:18`. */
  at?: string;
  /** What to do next. */
  hint?: string;
}

/** A fault that Cairn expects and can explain. It is shown without a stack trace. */
export class CairnError extends Error {
  /** Never empty. Faults that are found together are reported together. */
  readonly problems: readonly [Problem, ...Problem[]];

  constructor(first: Problem, ...more: Problem[]) {
    super(first.message);
    this.name = "CairnError";
    this.problems = [first, ...more];
  }

  get code(): ErrorCode {
    return this.problems[0].code;
  }
}

/** @throws a {@link CairnError} with the problems, if there are any. */
export function throwProblems(problems: readonly Problem[]): void {
  const [first, ...more] = problems;
  // There may be more of them than a call takes arguments.
  if (first) throw Object.assign(new CairnError(first), { problems: [first, ...more] });
}

/** The text of anything thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of anything thrown, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | null | undefined)?.code;
  return typeof code === "string" ? code : undefined;
}

/** The problems in anything thrown. `context` fills in the resource and place where they are missing. */
export function problemsOf(error: unknown, context: Pick<Problem, "urn" | "at"> = {}): Problem[] {
  const problems: readonly Problem[] =
    error instanceof CairnError ? error.problems : [{ code: "internal", message: messageOf(error) }];
  return problems.map((problem) => ({ ...context, ...problem }));
}
