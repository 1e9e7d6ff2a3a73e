/** The parser's entry points. Each throws an `HclError` for bad syntax. */
import { readExpression } from "./parse-expression.ts";
import { readJson } from "./parse-json.ts";
import { readQuoted, readTemplate } from "./parse-template.ts";
import { Scanner } from "./scanner.ts";
import { type Diagnostic, HclError, placeOf, type Range, type SourceFile, throwDiagnostics } from "./source.ts";
import type { Attribute, Block, Body, Expression, ExpressionOf, NativeBody } from "./syntax.ts";

const MAX_SYNTAX_ERRORS = 20;
/** Where parsing goes on after an error: a line that starts with a block or, in a file of values, an attribute. */
const NEXT_BLOCK = /^[A-Za-z_][\w-]*(?:[ \t]+"[^"\n]*")*[ \t]*\{/gm;
const NEXT_ATTRIBUTE = /^[A-Za-z_][\w-]*[ \t]*=/gm;

interface Items {
  attributes: Map<string, Attribute>;
  blocks: Block[];
}

function scannerOf(file: SourceFile): Scanner {
  const start = file.text.startsWith("\uFEFF") ? 1 : 0;
  return new Scanner(file.text.slice(start), { file, start, end: file.text.length });
}

function readLabel(scanner: Scanner): string | undefined {
  const start = scanner.next();
  if (!scanner.take('"')) return scanner.name();
  const label = readQuoted(scanner, start);
  if (label.kind === "literal" && label.value.kind === "string") return label.value.value;
  scanner.fail(label.range, "a block's label is plain text, not a template");
}

/** After the opening brace, which is at `start`. */
function readBlockBody(scanner: Scanner, start: number): NativeBody {
  const items: Items = { attributes: new Map(), blocks: [] };
  if (scanner.lineBreak()) {
    for (scanner.offset = scanner.next(true); !scanner.take("}"); scanner.offset = scanner.next(true)) {
      if (scanner.offset === scanner.text.length)
        scanner.fail(scanner.range(start, start + 1), "this block is never closed");
      readItem(scanner, items);
      endItem(scanner);
    }
  } else if (!scanner.take("}")) {
    readItem(scanner, items);
    const [inner] = items.blocks;
    if (inner) scanner.fail(inner.range, "a block inside another starts on a line of its own");
    if (!scanner.take("}"))
      scanner.unexpected('"}"', "A block on one line holds one argument. Put each on its own line.");
  }
  return { kind: "native", ...items, range: scanner.range(start) };
}

function readItem(scanner: Scanner, { attributes, blocks }: Items): void {
  const start = scanner.next();
  const name = scanner.name() ?? scanner.unexpected("an argument or a block", "An argument's name has no quotes.");
  let range = scanner.range(start);
  if (scanner.take("=")) {
    const earlier = attributes.get(name);
    if (earlier) scanner.fail(range, `"${name}" is already set at ${placeOf(earlier.range)}`);
    attributes.set(name, { name, expression: readExpression(scanner), range });
    return;
  }
  const labels: string[] = [];
  for (let label = readLabel(scanner); label !== undefined; label = readLabel(scanner)) labels.push(label);
  range = scanner.range(start);
  if (!scanner.take("{")) scanner.unexpected(labels.length > 0 ? '"{" to open the block' : '"=" or "{" after the name');
  const body = scanner.inside(false, () => readBlockBody(scanner, scanner.offset - 1));
  blocks.push({ type: name, labels, body, range });
}

function endItem(scanner: Scanner): void {
  if (scanner.lineBreak() || scanner.next() === scanner.text.length) return;
  scanner.unexpected("a new line", scanner.sees(",") ? "Arguments are separated by lines, not commas." : undefined);
}

function parseNative(scanner: Scanner): NativeBody {
  const items: Items = { attributes: new Map(), blocks: [] };
  const faults: Diagnostic[] = [];
  while (faults.length < MAX_SYNTAX_ERRORS) {
    const start = scanner.next(true);
    if (start === scanner.text.length) break;
    scanner.offset = start;
    try {
      readItem(scanner, items);
      endItem(scanner);
    } catch (error) {
      if (!(error instanceof HclError)) throw error;
      faults.push(...error.diagnostics);
      NEXT_ATTRIBUTE.lastIndex = start;
      const resume = NEXT_ATTRIBUTE.exec(scanner.text)?.index === start ? NEXT_ATTRIBUTE : NEXT_BLOCK;
      resume.lastIndex = scanner.next() + 1;
      scanner.offset = resume.exec(scanner.text)?.index ?? scanner.text.length;
      scanner.multiline = false;
      scanner.depth = 0;
    }
  }
  throwDiagnostics(faults);
  return { kind: "native", ...items, range: scanner.range(0) };
}

/** The first marker that git has left of a merge conflict. */
export function conflictIn(file: SourceFile): Diagnostic | undefined {
  const marker = /^(?:<{7}|>{7})(?= |$)/m.exec(file.text);
  if (!marker) return undefined;
  return {
    message: "this is a marker of a merge conflict",
    range: { file, start: marker.index, end: marker.index + marker[0].length },
    hint: "Keep one side, and remove the lines of <<<<<<<, ======= and >>>>>>>.",
    code: "hcl_syntax",
  };
}

/** A configuration or a file of variables. It is JSON if its name ends with `.json`. */
export function parseFile(file: SourceFile): Body {
  try {
    if (!file.name.endsWith(".json")) return parseNative(scannerOf(file));
    const value = readJson(scannerOf(file));
    return { kind: "json", value, range: value.range };
  } catch (error) {
    const conflict = error instanceof HclError && conflictIn(file);
    throw conflict ? new HclError(conflict) : error;
  }
}

function wholeExpression(scanner: Scanner): Expression {
  scanner.multiline = true;
  const expression = readExpression(scanner);
  if (scanner.next() < scanner.text.length) scanner.unexpected("the end of the expression");
  return expression;
}

/** Text that is one expression, such as the value of a `TF_VAR_` variable. */
export function parseExpression(file: SourceFile): Expression {
  return wholeExpression(scannerOf(file));
}

export function parseTemplate(file: SourceFile): Expression {
  return readTemplate(scannerOf(file));
}

const insideQuotes = ({ file, start, end }: Range): Range => ({ file, start: start + 1, end: end - 1 });
const jsonTemplates = new WeakMap<Expression, Expression>();

/** A JSON string, read as a template. */
export function jsonTemplate(string: ExpressionOf<"json-string">): Expression {
  let template = jsonTemplates.get(string);
  if (!template) {
    template = readTemplate(new Scanner(string.text, insideQuotes(string.range)));
    jsonTemplates.set(string, template);
  }
  return template;
}

/** For an argument that is read and not evaluated, such as a type: JSON spells its syntax in a string. */
export function asSyntax(expression: Expression): Expression {
  if (expression.kind !== "json-string") return expression;
  return wholeExpression(new Scanner(expression.text, insideQuotes(expression.range)));
}
