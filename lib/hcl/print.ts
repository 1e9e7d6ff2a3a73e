/** Values as HCL source, and the functions of the built-in `terraform` provider, which write and read it. */
import { define, type FunctionTable, reject, textOf, wrongType } from "./define.ts";
import { evaluateConstant } from "./evaluate.ts";
import { numText } from "./number.ts";
import { parseFile } from "./parse.ts";
import { isName } from "./scanner.ts";
import { fail, fromText } from "./source.ts";
import {
  checkLength,
  isMapping,
  isWhollyKnown,
  type Mapping,
  objectValue,
  stringValue,
  unknownValue,
  type Value,
} from "./value.ts";

const ESCAPES: Readonly<Record<string, string>> = {
  "\n": "\\n",
  "\r": "\\r",
  "\t": "\\t",
  '"': '\\"',
  "\\": "\\\\",
  $: "$$",
  "%": "%%",
};

function quoted(text: string): string {
  const escaped = text.replace(/["\\]|[$%](?=\{)|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, (character) => {
    const hex = (character.codePointAt(0) ?? 0).toString(16);
    return ESCAPES[character] ?? (hex.length > 4 ? `\\U${hex.padStart(8, "0")}` : `\\u${hex.padStart(4, "0")}`);
  });
  return `"${escaped}"`;
}

/** One line each. The equals signs of neighbours line up, except at a value of several lines. */
function assignments({ entries }: Mapping, indent: string): string {
  const rows = Array.from(entries, ([key, item]) => ({
    name: isName(key) ? key : quoted(key),
    text: expressionText(item, indent),
  }));
  const groups: (typeof rows)[] = [[]];
  for (const row of rows) {
    if (row.text.includes("\n")) groups.push([row], []);
    else groups.at(-1)?.push(row);
  }
  const lines = groups.flatMap((group) => {
    const width = group.reduce((widest, { name }) => Math.max(widest, name.length), 0);
    return group.map(({ name, text }) => `${indent}${name.padEnd(width)} = ${text}\n`);
  });
  checkLength(lines.reduce((length, line) => length + line.length, 0));
  return lines.join("");
}

/** The source of a wholly known value, whatever its marks. */
export function expressionText(value: Value, indent = ""): string {
  if (value.kind === "null" || value.kind === "unknown") return "null";
  if (value.kind === "string") return quoted(value.value);
  if (value.kind === "number") return numText(value.value);
  if (value.kind === "bool") return String(value.value);
  if (isMapping(value)) return value.entries.size === 0 ? "{}" : `{\n${assignments(value, `${indent}  `)}${indent}}`;
  const text = `[${value.items.map((item) => expressionText(item, indent)).join(", ")}]`;
  checkLength(text.length);
  return text;
}

function encodeTfvars(object: Value): Value {
  if (object.kind !== "object") wrongType("an object", object);
  for (const name of object.entries.keys()) if (!isName(name)) reject(`"${name}" can't be the name of a variable`);
  return isWhollyKnown(object) ? stringValue(assignments(object, "")) : unknownValue("string");
}

function decodeTfvars(text: string): Value {
  const body = parseFile({ name: "tfvars", text });
  const { attributes, blocks } = body.kind === "native" ? body : reject("native syntax is required");
  if (blocks[0]) fail(blocks[0].range, "a file of variables has no blocks");
  return objectValue(Array.from(attributes, ([name, { expression }]) => [name, evaluateConstant(expression)]));
}

export const TERRAFORM_PROVIDER_FUNCTIONS: FunctionTable = {
  "provider::terraform::decode_tfvars": define(
    ["string"],
    "dynamic",
    (text) => fromText(() => decodeTfvars(textOf(text))),
    { nullable: true },
  ),
  "provider::terraform::encode_expr": define(
    [{ type: "dynamic", allowNull: true }],
    "string",
    (value) => (isWhollyKnown(value) ? stringValue(expressionText(value)) : unknownValue("string")),
    { nullable: true },
  ),
  "provider::terraform::encode_tfvars": define(["dynamic"], "string", encodeTfvars, { nullable: true }),
};
