/**
 * Reads a `.terraformrc`, or its JSON form. The file is in version 1 of HCL, which has only literal values, and allows
 * quoted keys and several attributes on a line. The parser of `.tf` files refuses both.
 */
import { CairnError } from "../model/errors.ts";
import { isMap, type Value } from "../model/value.ts";
import { SETTINGS_BYTES } from "../os/bounded-read.ts";
import { parseJson } from "../project/json.ts";
import { placeOf, readTextFile, type TextFile } from "../project/text-file.ts";

/** An attribute, with its string or strings, or a block. A block's label is a block inside it. */
export interface Setting {
  key: string;
  texts: string[];
  inner: Setting[];
}

const TOKEN = /[\s,]+|(?:#|\/\/).*|\/\*[\s\S]*?\*\/|("(?:[^"\\\n]|\\.)*"|[\w.-]+|[\s\S])/gy;
const MOST_DEPTH = 20;

/** @throws `invalid_settings`, `invalid_json`, and what reading a file throws */
export function readSettingsFile(path: string): Setting[] {
  const file = readTextFile(path, path, SETTINGS_BYTES);
  if (!file) return [];
  return file.text.trimStart().startsWith("{") ? fromJson(parseJson(file.text, path)) : fromNative(file);
}

function fromJson(value: Value): Setting[] {
  if (Array.isArray(value)) return value.flatMap(fromJson);
  return Object.entries(isMap(value) ? value : {}).flatMap(([key, given]) => {
    const items = [given].flat();
    const texts = items.filter((item) => typeof item === "string");
    return texts.length > 0 ? { key, texts, inner: [] } : items.map((item) => ({ key, texts, inner: fromJson(item) }));
  });
}

function fromNative(file: TextFile): Setting[] {
  const tokens = [...file.text.matchAll(TOKEN)].filter(([, token]) => token !== undefined);
  let next = 0;
  // The token is never quoted: it may be a credential.
  const expected = (what: string): CairnError =>
    new CairnError({
      code: "invalid_settings",
      message: `Terraform's CLI configuration can't be read: expected ${what}`,
      at: placeOf(file, tokens[next]?.index ?? file.text.length),
      hint: "Correct the file, or set TF_CLI_CONFIG_FILE=/dev/null to do without it.",
    });
  const take = (mark: string): boolean => tokens[next]?.[0] === mark && ++next > 0;
  const word = (what: string): string => {
    const token = tokens[next]?.[0] ?? "";
    if (!/^("[\s\S]+|[\w.-]+)$/.test(token)) throw expected(what);
    next++;
    return token.startsWith('"') ? token.slice(1, -1).replace(/\\(["\\])/g, "$1") : token;
  };
  const setting = (depth: number): Setting => {
    if (depth > MOST_DEPTH) throw expected("=");
    const found: Setting = { key: word("a name"), texts: [], inner: [] };
    const assigned = take("=");
    if (take("{")) while (!take("}")) found.inner.push(setting(depth + 1));
    else if (!assigned) found.inner.push(setting(depth + 1));
    else if (take("[")) while (!take("]")) found.texts.push(word("a string or ]"));
    else found.texts.push(word("a value"));
    return found;
  };
  const settings: Setting[] = [];
  while (next < tokens.length) settings.push(setting(0));
  return settings;
}
