/** JSON as a syntax tree. `JSON.parse` would round numbers, drop repeated keys and lose the positions. */
import { parseNum } from "./number.ts";
import type { Scanner } from "./scanner.ts";
import { located } from "./source.ts";
import type { Expression, ObjectItem } from "./syntax.ts";
import { FALSE, NULL, numberValue, TRUE } from "./value.ts";

const SPACE = /[ \t\r\n]*/y;
const STRING_PART = /[^"\\\n]+|\\./y;
const SCALAR = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
const WORDS = { true: TRUE, false: FALSE, null: NULL };

function take(scanner: Scanner, token: string): boolean {
  scanner.match(SPACE, scanner.offset);
  if (scanner.text[scanner.offset] !== token) return false;
  scanner.offset++;
  return true;
}

function unexpected(scanner: Scanner, wanted: string): never {
  if (/[#/]/.test(scanner.text[scanner.offset] ?? ""))
    scanner.fail(scanner.range(scanner.offset), "JSON has no comments");
  scanner.unexpected(wanted);
}

/** After the opening quote. */
function readString(scanner: Scanner): Expression {
  const start = scanner.offset - 1;
  while (scanner.match(STRING_PART, scanner.offset) !== undefined);
  if (scanner.text[scanner.offset] !== '"') scanner.fail(scanner.range(start), "this string has no closing quote");
  const range = scanner.range(start, ++scanner.offset);
  try {
    const text: string = JSON.parse(scanner.text.slice(start, scanner.offset));
    return { kind: "json-string", text: text.toWellFormed(), range };
  } catch {
    scanner.fail(range, "this string has a control character, or an escape that JSON does not have");
  }
}

function readItems<T>(scanner: Scanner, close: string, readItem: () => T): T[] {
  const items: T[] = [];
  if (take(scanner, close)) return items;
  scanner.descend();
  items.push(readItem());
  while (take(scanner, ",")) {
    const comma = scanner.range(scanner.offset - 1);
    if (take(scanner, close)) scanner.fail(comma, "JSON has no comma after the last item");
    items.push(readItem());
  }
  if (!take(scanner, close)) unexpected(scanner, `"," or "${close}"`);
  scanner.depth--;
  return items;
}

function readProperty(scanner: Scanner): ObjectItem {
  const key = take(scanner, '"') ? readString(scanner) : unexpected(scanner, "a name in double quotes");
  if (!take(scanner, ":")) unexpected(scanner, '":" after the name');
  return { key, value: readValue(scanner) };
}

function readValue(scanner: Scanner): Expression {
  if (take(scanner, '"')) return readString(scanner);
  const start = scanner.offset;
  if (take(scanner, "["))
    return { kind: "tuple", items: readItems(scanner, "]", () => readValue(scanner)), range: scanner.range(start) };
  if (take(scanner, "{"))
    return { kind: "object", items: readItems(scanner, "}", () => readProperty(scanner)), range: scanner.range(start) };
  const text = scanner.match(SCALAR, start) ?? unexpected(scanner, "a JSON value");
  const range = scanner.range(start);
  const value = WORDS[text as keyof typeof WORDS] ?? located(range, "", () => numberValue(parseNum(text) ?? 0));
  return { kind: "literal", value, range };
}

/** The rest of the text. */
export function readJson(scanner: Scanner): Expression {
  const value = readValue(scanner);
  scanner.match(SPACE, scanner.offset);
  if (scanner.offset < scanner.text.length) unexpected(scanner, "the end of the JSON");
  return value;
}
