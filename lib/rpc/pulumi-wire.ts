/** The messages of proto/pulumi.proto as plain JSON, with property maps for Structs, and their encoding. */
import { type PropertyMap, setKey } from "../model/value.ts";
import { pulumirpc } from "./pulumi.generated.js";
import { decodeStruct, encodeStruct } from "./struct.ts";

/** Every field of one of these names is a Struct, and no Struct lies deeper than a message's own fields. */
const STRUCT_FIELDS = [
  "args",
  "inputs",
  "newInputs",
  "newOutputs",
  "news",
  "object",
  "oldInputs",
  "oldOutputs",
  "olds",
  "outputs",
  "properties",
  "return",
  "state",
] as const;

type Plain<T> = T extends Uint8Array | string | number | boolean
  ? T
  : T extends (infer Item)[]
    ? Plain<Item>[]
    : { [Key in keyof T as Exclude<Key, "$unknowns">]: Plain<NonNullable<T[Key]>> };

export type MessageName = keyof typeof pulumirpc;

type Fields<Name extends MessageName> = NonNullable<ConstructorParameters<(typeof pulumirpc)[Name]>[0]>;

/** A field that is empty on the wire is absent. `randomSeed` is in base64. */
export type Message<Name extends MessageName> = {
  [Key in keyof Fields<Name> as Exclude<Key, "$unknowns">]?: Key extends (typeof STRUCT_FIELDS)[number]
    ? PropertyMap
    : Key extends "randomSeed"
      ? string
      : Plain<NonNullable<Fields<Name>[Key]>>;
};

interface Codec {
  encode(message: object): { finish(): Uint8Array };
  decode(bytes: Uint8Array): object;
}

export function encode<Name extends MessageName>(name: Name, message: Message<Name>): Uint8Array {
  const fields: Record<string, unknown> = { ...message };
  for (const key of STRUCT_FIELDS) if (fields[key]) fields[key] = encodeStruct(fields[key] as PropertyMap);
  return (pulumirpc[name] as Codec).encode(fields).finish();
}

/** @throws `invalid_value`, or an `Error` if the bytes are not such a message. */
export function decode<Name extends MessageName>(name: Name, bytes: Uint8Array): Message<Name> {
  const fields = plain((pulumirpc[name] as Codec).decode(bytes)) as Record<string, unknown>;
  for (const key of STRUCT_FIELDS) if (fields[key]) fields[key] = decodeStruct(fields[key] as Uint8Array);
  if (fields.randomSeed) fields.randomSeed = Buffer.from(fields.randomSeed as Uint8Array).toString("base64");
  return fields as Message<Name>;
}

function plain(value: unknown): unknown {
  if (typeof value !== "object" || value === null || value instanceof Uint8Array) return value;
  if (Array.isArray(value)) return value.map(plain);
  const isMapField = Object.getPrototypeOf(value) === Object.prototype;
  const result: Record<string, unknown> = {};
  for (const [key, item] of Object.entries(value)) {
    if (isMapField || (key !== "$unknowns" && !isEmptyCollection(item))) setKey(result, key, plain(item));
  }
  return result;
}

function isEmptyCollection(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return value instanceof Object && Object.getPrototypeOf(value) === Object.prototype && !Object.keys(value).length;
}
