import { asCopy, isCopy } from "../model/secret-copies.ts";
import {
  ARCHIVE_SIG,
  ASSET_SIG,
  isMap,
  isObject,
  isSecret,
  mapProperties,
  type PropertyMap,
  REFERENCE_SIG,
  rewrite,
  SECRET_SIG,
  SIG,
  secret,
  type Value,
} from "../model/value.ts";
import type { Field } from "./field.ts";

/** Turns a secret's JSON into its ciphertext, or back. */
export type Cipher = (text: string) => string;

const PLAIN_KINDS: (Value | undefined)[] = [undefined, ASSET_SIG, ARCHIVE_SIG, REFERENCE_SIG];

/** Properties as a deployment holds them. With no cipher, secrets keep their mark and show their `plaintext`. */
export function writeProperties(map: PropertyMap, encrypt: Cipher | undefined): PropertyMap {
  return mapProperties(map, (value) => writeValue(value, encrypt));
}

/** Properties that are hidden whole, because a name holds a secret's text. A deployment can hide only each value. */
export function byProperty(map: PropertyMap): PropertyMap {
  const whole: Value = map;
  if (!isCopy(whole) || !isMap(whole.value)) return map;
  return mapProperties(whole.value, (value) => (isSecret(value) ? value : asCopy(value)));
}

export function writeValue(value: Value, encrypt: Cipher | undefined): Value {
  return rewrite(value, (item): Value | undefined => {
    if (!isSecret(item)) return undefined;
    const plaintext = JSON.stringify(writeValue(item.value, undefined));
    const mark: PropertyMap = isCopy(item) ? { [SIG]: SECRET_SIG, unmarked: true } : { [SIG]: SECRET_SIG };
    return encrypt ? { ...mark, ciphertext: encrypt(plaintext) } : { ...mark, plaintext };
  });
}

export function readProperties(field: Field, decrypt: Cipher): PropertyMap {
  return mapProperties(field.map(), (_, key) => readValue(field.get(key), decrypt));
}

export function readValue(field: Field, decrypt: Cipher): Value {
  return rewrite(field.value ?? null, (item) => {
    if (!isObject(item) || PLAIN_KINDS.includes(item[SIG])) return undefined;
    if (item[SIG] !== SECRET_SIG) field.fail("holds a kind of value that Cairn lacks, such as raw bytes or NaN");
    const { ciphertext, plaintext } = item;
    const text = typeof ciphertext === "string" ? decrypt(ciphertext) : plaintext;
    if (typeof text !== "string") return field.fail("holds a secret with neither ciphertext nor plaintext");
    // Pulumi encrypts once: the `ciphertext` of a secret inside a secret is plain.
    return (isCopy(item) ? asCopy : secret)(readValue(field.holding(parseSecret(text, field)), (inner) => inner));
  });
}

function parseSecret(text: string, field: Field): Value {
  try {
    return JSON.parse(text);
  } catch {
    return field.fail("holds a secret whose plain text is not JSON");
  }
}
