/** `yamlencode`. Its text is stored in resources, so the quoting, folding and indentation are exactly Terraform's. */
import { numText } from "./number.ts";
import { checkLength, childrenOf, isMapping, isSequence, type Value } from "./value.ts";

const WIDTH = 80;
const MAX_KEY_BYTES = 128;
const UNPRINTABLE = /[^\n -~\xA0-\uD7FF\uE000-\uFEFE\uFF00-\uFFFD]/u;
const BREAK = /[\r\n\x85\u2028\u2029]/;
const ESCAPES = new Map(
  Array.from('\0\x07\b\t\n\v\f\r\x1B"\\\x85\u2028\u2029', (character, index) => [character, '0abtnvfre"\\NLP'[index]]),
);

function escaped(character: string): string {
  const short = ESCAPES.get(character);
  if (short) return `\\${short}`;
  if (!UNPRINTABLE.test(character)) return character;
  const point = character.codePointAt(0) ?? 0;
  const [letter, width] = point <= 0xff ? ["x", 2] : point <= 0xffff ? ["u", 4] : ["U", 8];
  return `\\${letter}${point.toString(16).toUpperCase().padStart(width, "0")}`;
}

/** A quoted string that starts at `column`. Past the width, it goes on at `indent` from the next space. */
function quoted(text: string, column: number, indent: number): string {
  const characters = [...text];
  let [result, at] = ['"', column + 1];
  for (const [index, character] of characters.entries()) {
    const folds =
      character === " " && at > WIDTH && index > 0 && index < characters.length - 1 && characters[index - 1] !== " ";
    const part = folds ? " ".repeat(indent) + (characters[index + 1] === " " ? "\\" : "") : escaped(character);
    result += folds ? `\n${part}` : part;
    at = (folds ? 0 : at) + part.length;
  }
  return `${result}"`;
}

function literal(text: string, indent: number): string {
  const chomping = !text.endsWith("\n") ? "-" : text === "\n" || text.endsWith("\n\n") ? "+" : "";
  const lines = text
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => (line === "" ? "" : " ".repeat(indent) + line));
  return `|${/^[ \n]/.test(text) ? "2" : ""}${chomping}\n${lines.join("\n")}`;
}

/** A value that starts at `column`. Its later lines are at `indent`. */
function inline(value: Value, column: number, indent: number): string {
  if (value.kind === "string") {
    const block = value.value.includes("\n") && !/ \n| $/.test(value.value) && !UNPRINTABLE.test(value.value);
    return block ? literal(value.value, indent || 2) : quoted(value.value, column, indent || 2);
  }
  if (value.kind === "number") return numText(value.value);
  if (!isMapping(value) && !isSequence(value)) return value.kind === "bool" ? String(value.value) : "null";
  if (childrenOf(value).length === 0) return isMapping(value) ? "{}" : "[]";
  let text = "";
  for (const [key, item] of isMapping(value) ? value.entries : value.items.entries()) {
    if (text !== "") text += `\n${" ".repeat(indent)}`;
    text += typeof key === "string" ? entry(key, item, indent) : `- ${inline(item, indent + 2, indent + 2)}`;
    checkLength(text.length);
  }
  return text;
}

function entry(key: string, value: Value, indent: number): string {
  const deeper = indent + 2;
  if (BREAK.test(key) || Buffer.byteLength(key) > MAX_KEY_BYTES) {
    const name = inline({ kind: "string", type: "string", marks: 0, value: key }, deeper, deeper);
    return `? ${name}\n${" ".repeat(indent)}: ${inline(value, deeper, deeper)}`;
  }
  const name = `${quoted(key, -Infinity, 0)}:`;
  if (childrenOf(value).length === 0) return `${name} ${inline(value, indent + name.length + 1, deeper)}`;
  const inner = isMapping(value) ? deeper : indent;
  return `${name}\n${" ".repeat(inner)}${inline(value, inner, inner)}`;
}

/** The value must be wholly known. */
export function yamlText(value: Value): string {
  const bare = value.kind === "null" || value.kind === "bool" || value.kind === "number";
  return `${inline(value, 0, 0)}\n${bare ? "...\n" : ""}`;
}
