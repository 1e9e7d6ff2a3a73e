import { CairnError, type Problem } from "../model/errors.ts";

export interface SourceFile {
  /** As messages show it, such as `modules/vpc/main.tf`. */
  readonly name: string;
  readonly text: string;
}

/** A part of a file, by offsets into its text. `end` is exclusive. */
export interface Range {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
}

export interface Diagnostic {
  readonly message: string;
  readonly range: Range;
  readonly hint?: string | undefined;
  /** `hcl_limit` is the one fault that `try` and `can` pass on. The default is `hcl_invalid`. */
  readonly code?: "hcl_syntax" | "hcl_invalid" | "hcl_limit";
}

/** Faults at places in HCL source. Each problem has the file, line and column, and shows the line. */
export class HclError extends CairnError {
  readonly diagnostics: readonly [Diagnostic, ...Diagnostic[]];

  constructor(first: Diagnostic, ...more: Diagnostic[]) {
    super(toProblem(first), ...more.map(toProblem));
    this.diagnostics = [first, ...more];
  }
}

/** @throws an {@link HclError} with the diagnostics, if there are any. */
export function throwDiagnostics([first, ...more]: readonly Diagnostic[]): void {
  if (first) throw new HclError(first, ...more);
}

/** A value that does not fit its use. It has no place in the source: the evaluator, or another caller, adds one. */
export class ValueError extends Error {}

/** A fault in one argument of a function, counted from 0. */
export class ArgumentError extends ValueError {
  readonly index: number;

  constructor(index: number, message: string, options?: ErrorOptions) {
    super(message, options);
    this.index = index;
  }
}

/** A value or an expansion past one of the stated limits. */
export class LimitError extends ValueError {}

export function fail(range: Range, message: string, hint?: string): never {
  throw new HclError({ message, range, hint });
}

/** Runs `work`, and gives a {@link ValueError} from it a place. `prefix` says what was being done. */
export function located<T>(range: Range, prefix: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    const code = error instanceof LimitError ? "hcl_limit" : "hcl_invalid";
    throw new HclError({ message: prefix + error.message, range, code });
  }
}

export function span(first: Range, last: Range): Range {
  return { file: first.file, start: first.start, end: last.end };
}

export function sourceText({ file, start, end }: Range): string {
  return file.text.slice(start, end);
}

const lineStarts = new WeakMap<SourceFile, number[]>();

/** The line and column, both from 1, at which a range starts. */
export function position({ file, start }: Range): { line: number; column: number } {
  let starts = lineStarts.get(file);
  if (!starts) {
    starts = [0, ...Array.from(file.text.matchAll(/\n/g), (match) => match.index + 1)];
    lineStarts.set(file, starts);
  }
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((starts[middle] ?? 0) <= start) low = middle;
    else high = middle - 1;
  }
  return { line: low + 1, column: start - (starts[low] ?? 0) + 1 };
}

/** Such as `main.tf:3:10`. */
export function placeOf(range: Range): string {
  const { line, column } = position(range);
  return `${range.file.name}:${line}:${column}`;
}

const EXCERPT_WIDTH = 120;

/** The range's first line, or the part of a long line around it, with the range underlined. */
function excerpt(range: Range): string {
  const { line, column } = position(range);
  const before = Math.min(column - 1, EXCERPT_WIDTH / 2);
  const from = range.start - before;
  const [text = ""] = range.file.text.slice(from, from + EXCERPT_WIDTH).split(/\r?\n/, 1);
  const width = Math.max(1, Math.min(range.end - range.start, text.length - before));
  const gutter = " ".repeat(String(line).length);
  return `${line} | ${text.replace(/\p{Cc}/gu, " ")}\n${gutter} | ${" ".repeat(before)}${"^".repeat(width)}`;
}

function toProblem({ message, range, hint, code }: Diagnostic): Problem {
  const problem = { code: code ?? "hcl_invalid", message: `${message}\n${excerpt(range)}`, at: placeOf(range) };
  return hint === undefined ? problem : { ...problem, hint };
}

/** Runs `work` on text that is a value, such as JSON or a template. A fault's place is given without the line, which may be secret. */
export function fromText<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof HclError)) throw error;
    const [{ range, message, code }] = error.diagnostics;
    throw new (code === "hcl_limit" ? LimitError : ValueError)(`${placeOf(range)}: ${message}`);
  }
}
