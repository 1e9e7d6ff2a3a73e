import { parseNum } from "./number.ts";
import { readHeredoc, readQuoted } from "./parse-template.ts";
import type { Scanner } from "./scanner.ts";
import { located, span } from "./source.ts";
import type { BinaryOperator, Expression, ObjectItem, Step } from "./syntax.ts";
import { FALSE, NULL, numberValue, stringValue, TRUE, type Value } from "./value.ts";

const OPERATOR = /\|\||&&|[=!<>]=|[<>+*%-]|\/(?!\*)/y;
const NUMBER = /\d+(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const PRECEDENCE: Readonly<Record<BinaryOperator, number>> = {
  "||": 1,
  "&&": 2,
  "==": 3,
  "!=": 3,
  "<": 4,
  "<=": 4,
  ">": 4,
  ">=": 4,
  "+": 5,
  "-": 5,
  "*": 6,
  "/": 6,
  "%": 6,
};
const KEYWORDS: ReadonlyMap<string, Value> = new Map<string, Value>([
  ["true", TRUE],
  ["false", FALSE],
  ["null", NULL],
]);

export function readExpression(scanner: Scanner): Expression {
  const condition = readBinary(scanner, 1);
  if (!scanner.take("?")) return condition;
  return scanner.inside(scanner.multiline, () => {
    const whenTrue = readExpression(scanner);
    scanner.expect(":", "before the conditional's second result");
    const whenFalse = readExpression(scanner);
    return { kind: "conditional", condition, whenTrue, whenFalse, range: span(condition.range, whenFalse.range) };
  });
}

function readBinary(scanner: Scanner, lowest: number): Expression {
  const { depth } = scanner;
  for (let left = readSteps(scanner, readTerm(scanner)); ; ) {
    const before = scanner.offset;
    const operator = scanner.match(OPERATOR) as BinaryOperator | undefined;
    if (!operator || PRECEDENCE[operator] < lowest) {
      scanner.offset = before;
      scanner.depth = depth;
      return left;
    }
    scanner.descend();
    const right = readBinary(scanner, PRECEDENCE[operator] + 1);
    left = { kind: "binary", operator, left, right, range: span(left.range, right.range) };
  }
}

function withStep(source: Expression, step: Step): Expression {
  const range = span(source.range, step.range);
  if (source.kind === "reference") return { ...source, steps: [...source.steps, step], range };
  if (step.kind === "attribute") return { kind: "attribute", source, name: step.name, range };
  return { kind: "index", source, key: { kind: "literal", value: step.key, range: step.range }, range };
}

/** What follows a dot: a name, or the older form of an index, as in `list.0`. */
function readDotted(scanner: Scanner, start: number): Step {
  scanner.descend();
  const name = scanner.name();
  if (name !== undefined) return { kind: "attribute", name, range: scanner.range(start) };
  const digits = scanner.match(NUMBER) ?? scanner.unexpected("an attribute's name after the dot");
  const range = scanner.range(start);
  if (digits.includes(".")) scanner.fail(range, "two indexes can't be chained with dots", "Write [0][1].");
  return { kind: "index", key: located(range, "", () => numberValue(parseNum(digits) ?? 0)), range };
}

const takeDot = (scanner: Scanner): boolean => !scanner.sees("...") && scanner.take(".");

function readSteps(scanner: Scanner, first: Expression): Expression {
  for (let source = first; ; ) {
    const start = scanner.next();
    if (takeDot(scanner)) {
      if (!scanner.take("*")) {
        source = withStep(source, readDotted(scanner, start));
        continue;
      }
      // The older splat takes only the dotted steps after it.
      scanner.descend();
      let each: Expression = { kind: "splat-item", range: scanner.range(start) };
      while (takeDot(scanner)) each = withStep(each, readDotted(scanner, scanner.offset - 1));
      source = { kind: "splat", source, each, range: span(source.range, each.range) };
    } else if (scanner.take("[")) {
      scanner.descend();
      const key = scanner.inside(true, () => {
        const inner = scanner.take("*") ? undefined : readExpression(scanner);
        scanner.expect("]", "after the index");
        return inner;
      });
      const range = scanner.range(start);
      if (!key) {
        const each = readSteps(scanner, { kind: "splat-item", range });
        source = { kind: "splat", source, each, range: span(source.range, each.range) };
      } else if (key.kind === "literal") source = withStep(source, { kind: "index", key: key.value, range });
      else source = { kind: "index", source, key, range: span(source.range, range) };
    } else return source;
  }
}

function readTerm(scanner: Scanner): Expression {
  const start = scanner.next();
  const first = scanner.text[start];
  if (scanner.take('"')) return readQuoted(scanner, start);
  if (scanner.take("[")) return scanner.inside(true, () => readFor(scanner, start, "]") ?? readTuple(scanner, start));
  if (scanner.take("{")) return scanner.inside(true, () => readFor(scanner, start, "}") ?? readObject(scanner, start));
  if (scanner.take("<<")) return readHeredoc(scanner, start);
  if (scanner.take("(")) {
    return scanner.inside(true, () => {
      const inner = readExpression(scanner);
      scanner.expect(")", "to close the parenthesis");
      return { kind: "parentheses", inner, range: scanner.range(start) };
    });
  }
  if (first === "-" || first === "!") {
    scanner.take(first);
    scanner.descend();
    const operand = readSteps(scanner, readTerm(scanner));
    return { kind: "unary", operator: first, operand, range: scanner.range(start) };
  }
  const digits = scanner.match(NUMBER);
  if (digits !== undefined) {
    const range = scanner.range(start);
    return { kind: "literal", value: located(range, "", () => numberValue(parseNum(digits) ?? 0)), range };
  }
  const name = scanner.name() ?? scanner.unexpected("an expression");
  if (scanner.sees("(") || scanner.sees("::")) return readCall(scanner, start, name);
  const value = KEYWORDS.get(name);
  const range = scanner.range(start);
  return value ? { kind: "literal", value, range } : { kind: "reference", root: name, steps: [], range };
}

function readCall(scanner: Scanner, start: number, first: string): Expression {
  let name = first;
  while (scanner.take("::")) name += `::${scanner.name() ?? scanner.unexpected('a name after "::"')}`;
  scanner.expect("(", "after the function's name");
  return scanner.inside(true, () => {
    const args: Expression[] = [];
    let expandLast = false;
    while (!scanner.sees(")")) {
      args.push(readExpression(scanner));
      expandLast = scanner.take("...");
      if (expandLast || !scanner.take(",")) break;
    }
    if (!scanner.take(")")) scanner.unexpected(expandLast ? '")" after "..."' : '"," or ")" after the argument');
    return { kind: "call", name, args, expandLast, range: scanner.range(start) };
  });
}

function readTuple(scanner: Scanner, start: number): Expression {
  const items: Expression[] = [];
  while (!scanner.sees("]")) {
    items.push(readExpression(scanner));
    if (!scanner.take(",")) break;
  }
  if (!scanner.take("]")) scanner.unexpected('"," or "]" after the item');
  return { kind: "tuple", items, range: scanner.range(start) };
}

function readKey(scanner: Scanner): Expression {
  const key = readExpression(scanner);
  const { range } = key;
  if (key.kind === "literal" && key.value.kind === "null") return { ...key, value: stringValue("null") };
  // A key such as `aws.west` stays a reference: a module's `providers` has them.
  if (key.kind !== "reference" || key.steps.length > 0) return key;
  return { kind: "literal", value: stringValue(key.root), range };
}

function readObject(scanner: Scanner, start: number): Expression {
  scanner.multiline = false;
  const items: ObjectItem[] = [];
  for (;;) {
    scanner.offset = scanner.next(true);
    if (scanner.take("}")) return { kind: "object", items, range: scanner.range(start) };
    if (scanner.offset === scanner.text.length)
      scanner.fail(scanner.range(start, start + 1), 'this "{" is never closed');
    const key = readKey(scanner);
    if (!scanner.take("=") && !scanner.take(":")) scanner.unexpected('"=" after the key');
    items.push({ key, value: readExpression(scanner) });
    if (!scanner.take(",") && !scanner.lineBreak() && !scanner.sees("}"))
      scanner.unexpected('",", a new line or "}" after the value');
  }
}

/** `KEY, VALUE in COLLECTION`, after the word `for`. */
export function readLoop(scanner: Scanner): { keyName: string | undefined; valueName: string; collection: Expression } {
  const first = scanner.name() ?? scanner.unexpected('a name after "for"');
  const second = scanner.take(",") ? (scanner.name() ?? scanner.unexpected("a name after the comma")) : undefined;
  if (!scanner.keyword("in")) scanner.unexpected('"in" after the names');
  const collection = readExpression(scanner);
  return { keyName: second === undefined ? undefined : first, valueName: second ?? first, collection };
}

function readFor(scanner: Scanner, start: number, close: "]" | "}"): Expression | undefined {
  if (!scanner.keyword("for")) return undefined;
  const loop = readLoop(scanner);
  scanner.expect(":", "after the collection");
  const key = close === "}" ? readExpression(scanner) : undefined;
  if (key) scanner.expect("=>", "after the key");
  const value = readExpression(scanner);
  const grouped = key !== undefined && scanner.take("...");
  const condition = scanner.keyword("if") ? readExpression(scanner) : undefined;
  scanner.expect(close, 'to end the "for"');
  return { kind: "for", ...loop, key, value, condition, grouped, range: scanner.range(start) };
}
