import { HclError, type Range } from "./source.ts";

/** How deep expressions and blocks may nest. Each operator of a chain is a level. */
const MAX_DEPTH = 500;

const NAME = /[\p{ID_Start}_][\p{ID_Continue}-]*/uy;
const BLANKS = /(?:[ \t]+|\/\*[\s\S]*?\*\/|(?:#|\/\/)[^\n]*)*/y;
const BLANK_LINES = /(?:[ \t\n]+|\r\n|\/\*[\s\S]*?\*\/|(?:#|\/\/)[^\n]*)*/y;

const CHARACTER_HINTS: readonly (readonly [RegExp, string])[] = [
  [/^'/, 'Strings take double quotes: "text".'],
  [/^[“”‘’]/, 'This is a typographic quote. Use a straight one: ".'],
  [/^```/, "This is the fence of a Markdown code block. Remove its line."],
  [/^`/, "For a string of several lines, use a heredoc: <<EOT."],
  [/^;/, "Put each argument on a line of its own."],
  [/^\/\*/, "This comment has no closing */."],
  [/^\$\{/, "Outside a string, write the expression alone, with no dollar sign or braces."],
  [/^[\0\uFFFD]/, "Save the file as UTF-8."],
  [/^\r/, "Save the file with LF or CRLF line endings."],
  [/^[^\S \t\r\n]|^\p{Cf}/u, "Replace this invisible character with a plain space."],
];

export function isName(text: string): boolean {
  NAME.lastIndex = 0;
  return NAME.exec(text)?.[0] === text;
}

/** A position in text that is being parsed. `place` is where that text stands in its file. */
export class Scanner {
  readonly text: string;
  offset = 0;
  /** Whether a line break is blank space, as it is in brackets, or ends an item. */
  multiline = false;
  depth = 0;
  readonly #place: Range;

  constructor(text: string, place: Range) {
    this.text = text;
    this.#place = place;
  }

  /** From `start` to here. */
  range(start: number, end: number = this.offset): Range {
    const { file, start: base, end: limit } = this.#place;
    return { file, start: Math.min(base + start, limit), end: Math.min(base + end, limit) };
  }

  /** Where the next token starts. */
  next(multiline: boolean = this.multiline): number {
    const code = this.text.charCodeAt(this.offset);
    if (code > 32 && code !== 35 && code !== 47) return this.offset;
    const blanks = multiline ? BLANK_LINES : BLANKS;
    blanks.lastIndex = this.offset;
    blanks.test(this.text);
    return blanks.lastIndex;
  }

  sees(token: string): boolean {
    return this.text.startsWith(token, this.next());
  }

  take(token: string): boolean {
    const start = this.next();
    if (!this.text.startsWith(token, start)) return false;
    this.offset = start + token.length;
    return true;
  }

  expect(token: string, purpose: string): void {
    if (!this.take(token)) this.unexpected(`"${token}" ${purpose}`);
  }

  /** Takes what a sticky pattern matches at `start`. */
  match(pattern: RegExp, start: number = this.next()): string | undefined {
    pattern.lastIndex = start;
    if (!pattern.test(this.text)) return undefined;
    this.offset = pattern.lastIndex;
    return this.text.slice(start, this.offset);
  }

  name(): string | undefined {
    return this.match(NAME);
  }

  keyword(word: string): boolean {
    const before = this.offset;
    if (this.sees(word) && this.name() === word) return true;
    this.offset = before;
    return false;
  }

  lineBreak(): boolean {
    return this.take("\n") || this.take("\r\n");
  }

  descend(): void {
    if (++this.depth <= MAX_DEPTH) return;
    const message = `this is nested more than ${MAX_DEPTH} levels deep`;
    throw new HclError({ message, range: this.range(this.offset), code: "hcl_limit" });
  }

  /** Parses the inside of a pair of brackets. */
  inside<T>(multiline: boolean, parse: () => T): T {
    const outer = this.multiline;
    this.multiline = multiline;
    this.descend();
    const result = parse();
    this.depth--;
    this.multiline = outer;
    return result;
  }

  fail(range: Range, message: string, hint?: string): never {
    throw new HclError({ message, range, hint, code: "hcl_syntax" });
  }

  unexpected(wanted: string, hint?: string): never {
    const start = this.next();
    const rest = this.text.slice(start, start + 40);
    const [token = ""] = /^(?:\r?\n|[\w-]+|.)/su.exec(rest) ?? [];
    let found = `"${token}"`;
    if (token === "") found = "the end of the text";
    else if (token.endsWith("\n")) found = "the end of the line";
    else if (/[\p{C}\p{Z}]/u.test(token))
      found = `U+${token.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
    const cause = token.endsWith("\n") ? undefined : CHARACTER_HINTS.find(([pattern]) => pattern.test(rest))?.[1];
    this.fail(this.range(start, start + token.length), `expected ${wanted}, but found ${found}`, cause ?? hint);
  }
}
