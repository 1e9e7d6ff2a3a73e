import { isInfinite, numText } from "./number.ts";
import { readJson } from "./parse-json.ts";
import { Scanner } from "./scanner.ts";
import { fromText, ValueError } from "./source.ts";
import type { Expression } from "./syntax.ts";
import { checkLength, isMapping, NULL, objectValue, stringValue, tupleValue, type Value } from "./value.ts";

/** With the escapes of Go's encoder. */
export function jsonString(text: string): string {
  return JSON.stringify(text).replace(
    /[<>&\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/** What `jsonencode` gives, whatever the marks. Numbers keep every digit. @throws a `ValueError` for an unknown. */
export function jsonText(value: Value): string {
  switch (value.kind) {
    case "unknown":
      throw new ValueError("an unknown value has no JSON form");
    case "null":
      return "null";
    case "bool":
      return String(value.value);
    case "string":
      return jsonString(value.value);
    case "number":
      if (isInfinite(value.value)) throw new ValueError("an infinity has no JSON form");
      return numText(value.value);
  }
  let text = "";
  for (const [key, item] of isMapping(value) ? value.entries : value.items.entries()) {
    text += `${text === "" ? "" : ","}${typeof key === "string" ? `${jsonString(key)}:` : ""}${jsonText(item)}`;
    checkLength(text.length);
  }
  return isMapping(value) ? `{${text}}` : `[${text}]`;
}

function treeValue(node: Expression): Value {
  if (node.kind === "json-string") return stringValue(node.text);
  if (node.kind === "tuple") return tupleValue(node.items.map(treeValue));
  if (node.kind !== "object") return node.kind === "literal" ? node.value : NULL;
  return objectValue(
    node.items.map(({ key, value }) => [key.kind === "json-string" ? key.text : "", treeValue(value)]),
  );
}

/** What `jsondecode` gives: arrays are tuples, and numbers keep every digit. @throws a `ValueError`. */
export function jsonValue(text: string): Value {
  const file = { name: "JSON", text };
  return fromText(() => treeValue(readJson(new Scanner(text, { file, start: 0, end: text.length }))));
}
