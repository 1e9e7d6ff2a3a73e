/** `yamldecode`. The library parses; scalars are read here, since Terraform's rules are neither YAML 1.1's nor 1.2's. */
import { isAlias, isMap, isScalar, isSeq, parseDocument, type Scalar } from "yaml";
import { convert } from "./convert.ts";
import { integerValue, reject, textOf } from "./define.ts";
import { timestampText } from "./functions-time.ts";
import { parseNum } from "./number.ts";
import {
  FALSE,
  isMapping,
  NULL,
  numberValue,
  objectValue,
  stringValue,
  TRUE,
  tupleValue,
  type Value,
} from "./value.ts";

const spelled = (words: string, value: Value): [string, Value][] => words.split(" ").map((word) => [word, value]);
const WORDS: ReadonlyMap<string, Value> = new Map([
  ...spelled("y Y yes Yes YES true True TRUE on On ON", TRUE),
  ...spelled("n N no No NO false False FALSE off Off OFF", FALSE),
  ...spelled(" ~ null Null NULL", NULL),
  ...spelled(".inf .Inf .INF +.inf +.Inf +.INF", numberValue(Infinity)),
  ...spelled("-.inf -.Inf -.INF", numberValue(-Infinity)),
]);
const DECIMAL = /^[-+]?(?:\.\d+|\d+(?:\.\d*)?)(?:[eE][-+]?\d+)?$/;
const TIMESTAMP = /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt ])(\d\d?):(\d\d?):(\d\d?)(?:\.\d+)?(Z|[+-]\d\d:\d\d)?)?$/;

function timestamp(text: string): Value | undefined {
  const [, year, month, day, separator = " ", hour, minute, second, zone] = TIMESTAMP.exec(text) ?? [];
  if (!year || (separator === " ") !== (zone === undefined)) return undefined;
  const two = (digits = "0"): string => digits.padStart(2, "0");
  const clock = `${year}-${two(month)}-${two(day)}T${two(hour)}:${two(minute)}:${two(second)}`;
  const date = new Date(`${clock}Z`);
  if (Number.isNaN(date.getTime()) || timestampText(date) !== `${clock}Z`) return undefined;
  return stringValue(clock + (zone ?? "Z").replace(/[+-]00:00/, "Z"));
}

function number(text: string): Value | undefined {
  if (/^(?:0o[0-7]+|0x[\da-fA-F]+)$/.test(text)) return integerValue(BigInt(text));
  return DECIMAL.test(text) ? numberValue(parseNum(text) ?? 0) : undefined;
}

function scalarValue(node: Scalar): Value {
  const text = String(node.source ?? "");
  const tag = node.tag?.replace("tag:yaml.org,2002:", "");
  if (tag !== undefined && !/^(?:str|binary|bool|int|float|null|timestamp)$/.test(tag))
    reject(`the tag ${node.tag} is not supported`);
  if (tag === "str" || tag === "binary" || node.type?.startsWith("QUOTE")) return stringValue(text);
  if (/^\.(?:nan|NaN|NAN)$/.test(text)) reject("NaN is not a value");
  const found =
    WORDS.get(text) ?? timestamp(text) ?? number(tag === "int" || tag === "float" ? text.replaceAll("_", "") : text);
  return (
    found ??
    (tag === undefined ? stringValue(text) : tag === "null" ? NULL : reject(`"${text}" is not a valid !!${tag}`))
  );
}

export function yamlValue(text: string): Value {
  const document = parseDocument(text, {
    schema: "failsafe",
    uniqueKeys: false,
    logLevel: "error",
    resolveKnownTags: false,
  });
  const [error] = document.errors;
  if (error)
    reject(error.code === "MULTIPLE_DOCS" ? "only one YAML document is allowed" : error.message.replace(/:?\n.*/s, ""));
  if (document.contents === null) reject("the text has no YAML document");
  const anchors = new Map<string, Value>();

  function entriesOf(key: unknown, value: unknown): Iterable<[string, Value]> {
    const name = isScalar(key) ? nodeValue(key) : NULL;
    if (name.kind === "null") reject("a key must be a string");
    const item = nodeValue(value);
    if (!(isScalar(key) && key.type === "PLAIN" && key.source === "<<"))
      return [[textOf(convert(name, "string")), item]];
    return isMapping(item) ? item.entries : reject('"<<" merges one mapping');
  }

  function nodeValue(node: unknown): Value {
    if (isAlias(node))
      return anchors.get(node.source) ?? reject(`the anchor "${node.source}" is not defined before its use`);
    if (!isScalar(node) && !isSeq(node) && !isMap(node)) return NULL;
    if (!isScalar(node) && node.tag && !node.tag.endsWith(isSeq(node) ? ":seq" : ":map"))
      reject(`the tag ${node.tag} is not supported`);
    let value: Value;
    if (isScalar(node)) value = scalarValue(node);
    else if (isSeq(node)) value = tupleValue(node.items.map(nodeValue));
    else value = objectValue(node.items.flatMap((pair) => [...entriesOf(pair.key, pair.value)]));
    if (node.anchor) anchors.set(node.anchor, value);
    return value;
  }

  return nodeValue(document.contents);
}
