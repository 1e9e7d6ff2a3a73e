/**
 * Quoted strings, heredocs and template files. Each is first cut into pieces, with literal text cut at line ends, since
 * a `~` strips space only from the piece beside it, and `<<-` measures the piece that starts each line.
 */
import { readExpression, readLoop } from "./parse-expression.ts";
import type { Scanner } from "./scanner.ts";
import { type Range, span } from "./source.ts";
import type { Expression } from "./syntax.ts";
import { stringValue } from "./value.ts";

type Piece = { range: Range } & (
  | { kind: "text"; text: string }
  | { kind: "value" | "if"; expression: Expression }
  | { kind: "for"; loop: ReturnType<typeof readLoop> }
  | { kind: "else" | "endif" | "endfor" }
);

const QUOTED_TEXT = /(?:[^"\\$%\r\n]+|\\[^\r\n]|\$\$\{|%%\{|[$%](?!\{))+/y;
const LINE_TEXT = /(?:[^$%\n]+|\$\$\{|%%\{|[$%](?!\{))+\n?|\n/y;
const ESCAPE = /\\(?:u[\da-fA-F]{4}|U[\da-fA-F]{8}|.)|\$\$\{|%%\{/gs;
const ESCAPED: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", '"': '"', "\\": "\\" };

function unescaped(scanner: Scanner, raw: string): string {
  return raw.replace(ESCAPE, (sequence: string, index: number) => {
    if (!sequence.startsWith("\\")) return sequence.slice(1);
    const point = sequence.length > 2 ? Number.parseInt(sequence.slice(2), 16) : -1;
    if (point >= 0 && point <= 0x10ffff && (point < 0xd800 || point > 0xdfff)) return String.fromCodePoint(point);
    const start = scanner.offset - raw.length + index;
    const hint = 'The escapes are \\n, \\r, \\t, \\", \\\\, \\uNNNN and \\UNNNNNNNN. For a backslash, write two.';
    const range = scanner.range(start, start + sequence.length);
    return ESCAPED[sequence.slice(1)] ?? scanner.fail(range, `${sequence} is not an escape`, hint);
  });
}

function readDirective(scanner: Scanner, range: Range): Piece {
  if (scanner.keyword("if")) return { kind: "if", expression: readExpression(scanner), range };
  if (scanner.keyword("for")) return { kind: "for", loop: readLoop(scanner), range };
  const kind = (["else", "endif", "endfor"] as const).find((word) => scanner.keyword(word));
  return kind
    ? { kind, range }
    : scanner.unexpected("if, else, endif, for or endfor", 'For a plain "%{", write "%%{".');
}

/** `readText` takes literal text if there is some here, and `ends` takes the template's end. */
function readPieces(scanner: Scanner, readText: () => string | undefined, ends: () => boolean): Piece[] {
  const pieces: Piece[] = [];
  let stripsNext = false;
  while (!ends()) {
    const start = scanner.offset;
    const text = readText();
    if (text !== undefined) {
      pieces.push({ kind: "text", text: stripsNext ? text.trimStart() : text, range: scanner.range(start) });
      stripsNext = false;
      continue;
    }
    const opening = scanner.match(/[$%]\{~?/y, start) ?? scanner.unexpected("the end of the string");
    const previous = pieces.at(-1);
    if (opening.endsWith("~") && previous?.kind === "text") previous.text = previous.text.trimEnd();
    const range = scanner.range(start);
    scanner.inside(true, () => {
      if (opening.startsWith("%")) pieces.push(readDirective(scanner, range));
      else pieces.push({ kind: "value", expression: readExpression(scanner), range });
      stripsNext = scanner.take("~}");
      if (!stripsNext && !scanner.take("}"))
        scanner.unexpected(`"}" to close "${opening}"`, `For a plain "${opening}", write "${opening[0]}${opening}".`);
    });
  }
  return pieces;
}

function joined(parts: readonly Expression[], range: Range): Expression {
  const texts = parts.map((part) =>
    part.kind === "literal" && part.value.kind === "string" ? part.value.value : null,
  );
  if (texts.includes(null)) return { kind: "template", parts, range };
  return { kind: "literal", value: stringValue(texts.join("")), range };
}

function assemble(scanner: Scanner, pieces: readonly Piece[], whole: Range): Expression {
  const [only] = pieces;
  if (pieces.length === 1 && only?.kind === "value")
    return { kind: "parentheses", inner: only.expression, range: whole };
  let index = 0;

  /** Reads up to the next `else`, `endif` or `endfor`, and takes that too. */
  function section(range: Range): { body: Expression; end: Piece | undefined } {
    const parts: Expression[] = [];
    scanner.descend();
    let piece = pieces[index++];
    for (; piece; piece = pieces[index++]) {
      if (piece.kind === "text") parts.push({ kind: "literal", value: stringValue(piece.text), range: piece.range });
      else if (piece.kind === "value") parts.push({ kind: "parentheses", inner: piece.expression, range: piece.range });
      else if (piece.kind === "if") {
        const first = section(piece.range);
        const second = first.end?.kind === "else" ? section(piece.range) : { ...first, body: joined([], piece.range) };
        const range = closed(piece, second.end, "endif");
        parts.push({
          kind: "conditional",
          condition: piece.expression,
          whenTrue: first.body,
          whenFalse: second.body,
          range,
        });
      } else if (piece.kind === "for") {
        const { body, end } = section(piece.range);
        const range = closed(piece, end, "endfor");
        parts.push({ kind: "join", tuple: { kind: "for", ...piece.loop, value: body, grouped: false, range }, range });
      } else break;
    }
    scanner.depth--;
    return { body: joined(parts, range), end: piece };
  }

  function closed(opening: Piece, end: Piece | undefined, wanted: "endif" | "endfor"): Range {
    if (!end) scanner.fail(opening.range, `this "${opening.kind}" has no "${wanted}"`);
    if (end.kind !== wanted) scanner.fail(end.range, `expected "${wanted}", but found "${end.kind}"`);
    return span(opening.range, end.range);
  }

  const { body, end } = section(whole);
  if (end) scanner.fail(end.range, `this "${end.kind}" has no "${end.kind === "endfor" ? "for" : "if"}"`);
  return body;
}

/** After the opening quote, which is at `start`. */
export function readQuoted(scanner: Scanner, start: number): Expression {
  const readText = (): string | undefined => {
    const raw = scanner.match(QUOTED_TEXT, scanner.offset);
    return raw === undefined ? undefined : unescaped(scanner, raw);
  };
  const pieces = readPieces(scanner, readText, () => {
    const next = scanner.text[scanner.offset];
    if (next === undefined || next === "\n" || next === "\r") {
      const hint = "Close it on the same line. For several lines, use \\n or a heredoc.";
      scanner.fail(scanner.range(start), "this string has no closing quote", hint);
    }
    if (next === '"') scanner.offset++;
    return next === '"';
  });
  return assemble(scanner, pieces, scanner.range(start));
}

function readLine(scanner: Scanner): string | undefined {
  return scanner.match(LINE_TEXT, scanner.offset)?.replace(/\$\$\{|%%\{/g, (sequence) => sequence.slice(1));
}

/** Removes the indentation that all lines share. Blank lines stay as they are. */
function dedent(pieces: readonly Piece[]): void {
  const indented: { text: string }[] = [];
  let shared = Infinity;
  let startsLine = true;
  for (const piece of pieces) {
    if (startsLine && piece.kind !== "text") return;
    if (startsLine && piece.kind === "text" && !(piece.text.endsWith("\n") && piece.text.trim() === "")) {
      shared = Math.min(shared, piece.text.length - piece.text.trimStart().length);
      indented.push(piece);
    }
    startsLine = piece.kind === "text" && piece.text.endsWith("\n");
  }
  for (const piece of indented) piece.text = piece.text.slice(shared);
}

/** After `<<`, which is at `start`. */
export function readHeredoc(scanner: Scanner, start: number): Expression {
  const opening = scanner.match(/-?[\p{ID_Start}_][\p{ID_Continue}-]*\r?\n/uy, scanner.offset);
  if (opening === undefined) {
    const hint = "Nothing may follow the name, not even a space or a comment.";
    scanner.fail(scanner.range(start), 'a heredoc starts with "<<NAME" at the end of a line', hint);
  }
  const marker = opening.replace(/^-/, "").trimEnd();
  const range = scanner.range(start, start + 2 + opening.trimEnd().length);
  const { text } = scanner;
  const ends = (): boolean => {
    if (scanner.offset === text.length)
      scanner.fail(range, `this heredoc has no line with "${marker}" alone to end it`);
    if (text[scanner.offset - 1] !== "\n") return false;
    const lineEnd = text.indexOf("\n", scanner.offset);
    const line = text.slice(scanner.offset, lineEnd < 0 ? undefined : lineEnd);
    if (line.trim() !== marker) return false;
    scanner.offset += line.trimEnd().length;
    return true;
  };
  const pieces = readPieces(scanner, () => readLine(scanner), ends);
  if (opening.startsWith("-")) dedent(pieces);
  return assemble(scanner, pieces, scanner.range(start));
}

/** The rest of the text. */
export function readTemplate(scanner: Scanner): Expression {
  const ends = (): boolean => scanner.offset === scanner.text.length;
  return assemble(
    scanner,
    readPieces(scanner, () => readLine(scanner), ends),
    scanner.range(0),
  );
}
