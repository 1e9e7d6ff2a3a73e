import { isUtf8 } from "node:buffer";
import { gunzipSync } from "node:zlib";
import { codeOf } from "../model/errors.ts";
import { ANYTHING, define, type FunctionTable, onStrings, reject, textOf } from "./define.ts";
import { gzip } from "./gzip.ts";
import { jsonText, jsonValue } from "./json.ts";
import { LimitError } from "./source.ts";
import { kindOf } from "./types.ts";
import {
  isWhollyKnown,
  listValue,
  MAX_STRING,
  objectValue,
  stringValue,
  unknownString,
  unknownValue,
  type Value,
} from "./value.ts";
import { yamlValue } from "./yaml-decode.ts";
import { yamlText } from "./yaml-encode.ts";

export function fromBase64(text: string): Buffer {
  const compact = text.replace(/[\r\n]/g, "");
  return compact.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(compact)
    ? Buffer.from(compact, "base64")
    : reject("this is not Base64");
}

export function utf8Text(bytes: Uint8Array, otherwise: string): string {
  return isUtf8(bytes) ? Buffer.from(bytes).toString() : reject(otherwise);
}

function gunzip(text: string): string {
  const packed = fromBase64(text);
  try {
    return gunzipSync(packed, { maxOutputLength: MAX_STRING }).toString();
  } catch (error) {
    throw codeOf(error) === "ERR_BUFFER_TOO_LARGE"
      ? new LimitError(`the text is longer than ${MAX_STRING} bytes`)
      : reject("this is not gzip data");
  }
}

/** `TextDecoder` takes these names to mean windows-1252, and IANA does not. */
const LATIN_1 = /^(?:iso[-_]8859-1(?::1987)?|latin1|l1|ibm819|cp819)$/i;
const ASCII = /^(?:us-ascii|us|ansi_x3\.4-1968)$/i;

function decoderFor(name: string): (bytes: Buffer) => string {
  if (LATIN_1.test(name)) return (bytes) => bytes.toString("latin1");
  if (ASCII.test(name)) return (bytes) => bytes.toString("latin1").replace(/\P{ASCII}/gu, "\uFFFD");
  if (/^utf-16$/i.test(name))
    return (bytes) => new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-16be").decode(bytes);
  try {
    const decoder = new TextDecoder(name as "utf-8", { ignoreBOM: true });
    return (bytes) => decoder.decode(bytes);
  } catch {
    reject(`"${name}" is not a supported encoding`);
  }
}

function encodeText(text: string, name: string): Buffer {
  if (/^utf-8$/i.test(name)) return Buffer.from(text);
  if (/^utf-16le$/i.test(name)) return Buffer.from(text, "utf16le");
  if (/^utf-16(?:be)?$/i.test(name))
    return Buffer.from(/be$/i.test(name) || text === "" ? text : `\uFEFF${text}`, "utf16le").swap16();
  // The runtime has only decoders, so each character's bytes are found by decoding every code of one or two bytes.
  const decode = decoderFor(name);
  const codes = new Map<string, Buffer>();
  const missing = new Set(text);
  for (let code = 0; code < 0x10000 && missing.size > 0; code = code === 0xff ? 0x8100 : code + 1) {
    const bytes = Buffer.from(code < 0x100 ? [code] : [code >> 8, code & 0xff]);
    const character = decode(bytes);
    if (character !== "\uFFFD" && missing.delete(character)) codes.set(character, bytes);
  }
  return Buffer.concat(
    Array.from(text, (character) => codes.get(character) ?? reject(`the text has a character that ${name} lacks`)),
  );
}

function decodeText(encoded: string, name: string): string {
  const text = decoderFor(name)(fromBase64(encoded));
  return text.includes("\uFFFD") ? reject(`the bytes are not valid ${name}`) : text;
}

function urlEncode(text: string): string {
  const escaped = encodeURIComponent(text.toWellFormed()).replaceAll("%20", "+");
  return escaped.replace(/[!'()*]/g, (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`);
}

function urlDecode(text: string): string {
  if (/%(?![\da-f]{2})/i.test(text)) reject('a "%" is not followed by two hexadecimal digits');
  return text
    .replaceAll("+", " ")
    .replace(/(?:%..)+/g, (run) => Buffer.from(run.replaceAll("%", ""), "hex").toString());
}

const CSV_FIELD = /(?:"([^"]*(?:""[^"]*)*)"|([^",\n]*))(,|\n+|$)/y;

function csvRows(given: string): string[][] {
  // A spreadsheet's byte order mark is not part of the first column's name.
  const text = given
    .replace(/^\uFEFF/, "")
    .replace(/\r(\n|$)/g, "$1")
    .replace(/^\n+/, "");
  const rows: string[][] = [];
  let row: string[] = [];
  for (CSV_FIELD.lastIndex = 0; CSV_FIELD.lastIndex < text.length || row.length > 0; ) {
    const [, quoted, bare = "", end] =
      CSV_FIELD.exec(text) ?? reject(`record ${rows.length + 1} has a misplaced quote`);
    row.push(quoted?.replaceAll('""', '"') ?? bare);
    if (end === ",") continue;
    rows.push(row);
    row = [];
  }
  return rows;
}

function csvDecode(text: Value): Value {
  const [names = reject("there is no header line"), ...rows] = csvRows(textOf(text));
  if (new Set(names).size < names.length) reject("two columns have the same name");
  const record = (fields: string[], index: number): Value => {
    if (fields.length !== names.length)
      reject(`record ${index + 2} has ${fields.length} fields, and the header has ${names.length}`);
    return objectValue(names.map((name, column) => [name, stringValue(fields[column] as string)]));
  };
  return listValue(record(names, 0).type, rows.map(record));
}

const JSON_STARTS: Readonly<Record<string, string>> = {
  string: '"',
  map: "{",
  object: "{",
  list: "[",
  set: "[",
  tuple: "[",
};

function jsonEncode(value: Value): Value {
  if (isWhollyKnown(value)) return stringValue(jsonText(value));
  return unknownString(value.kind === "unknown" && !value.notNull ? "" : (JSON_STARTS[kindOf(value.type)] ?? ""));
}

export const ENCODING_FUNCTIONS: FunctionTable = {
  base64decode: onStrings((text) => utf8Text(fromBase64(text), "the decoded bytes are not UTF-8")),
  base64encode: onStrings((text) => Buffer.from(text).toString("base64")),
  base64gunzip: onStrings(gunzip),
  base64gzip: onStrings((text) => gzip(Buffer.from(text)).toString("base64")),
  csvdecode: define(["string"], "dynamic", csvDecode),
  jsondecode: define(["string"], "dynamic", (text) => jsonValue(textOf(text).replace(/^\uFEFF/, "")), {
    nullable: true,
  }),
  jsonencode: define([ANYTHING], "string", jsonEncode),
  textdecodebase64: onStrings(decodeText),
  textencodebase64: onStrings((text, name) => encodeText(text, name).toString("base64")),
  urldecode: onStrings(urlDecode),
  urlencode: onStrings(urlEncode),
  yamldecode: define(["string"], "dynamic", (text) => yamlValue(textOf(text)), { nullable: true }),
  yamlencode: define(
    [{ ...ANYTHING, allowUnknown: false }],
    "string",
    (value) => (isWhollyKnown(value) ? stringValue(yamlText(value)) : unknownValue("string")),
    { nullable: true },
  ),
};
