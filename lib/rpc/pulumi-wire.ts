/** The messages of proto/pulumi.proto as plain JSON, with property maps for Structs, and their encoding. */
import { type PropertyMap, setKey, type Value } from "../model/value.ts";
import { pulumirpc } from "./pulumi.generated.js";
import { decodeStruct, decodeValue, encodeStruct, encodeValue } from "./struct.ts";

/** Every field of one of these names is a Struct. */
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
  "runtimeOptions",
  "state",
] as const;

/** Bytes that are text in base64 on this side, which is also how protobufjs takes them. */
const BASE64_FIELDS = ["randomSeed", "parameter"] as const;

/** The fields that hold a message with such fields of its own. */
const NESTED_FIELDS = ["options", "info", "value", "parameterization", "extension"] as const;

type Plain<T> = T extends Uint8Array | string | number | boolean
  ? T
  : T extends (infer Item)[]
    ? Plain<Item>[]
    : { [Key in keyof T as Exclude<Key, "$unknowns">]: string extends Key ? Plain<T[Key]> : Field<Key, T[Key]> };

type Field<Key, T> = Key extends (typeof STRUCT_FIELDS)[number]
  ? PropertyMap
  : Key extends (typeof BASE64_FIELDS)[number]
    ? string
    : Key extends "replacementTrigger"
      ? Value
      : Plain<NonNullable<T>>;

export type MessageName = keyof typeof pulumirpc;

type Fields<Name extends MessageName> = NonNullable<ConstructorParameters<(typeof pulumirpc)[Name]>[0]>;

/** A field that is empty on the wire is absent. */
export type Message<Name extends MessageName> = {
  [Key in keyof Fields<Name> as Exclude<Key, "$unknowns">]?: Field<Key, Fields<Name>[Key]>;
};

interface Codec {
  encode(message: object): { finish(): Uint8Array };
  decode(bytes: Uint8Array): object;
}

export function encode<Name extends MessageName>(name: Name, message: Message<Name>): Uint8Array {
  return (pulumirpc[name] as Codec).encode(withBytes(message)).finish();
}

/** @throws `invalid_value`, or an `Error` if the bytes are not such a message. */
export function decode<Name extends MessageName>(name: Name, bytes: Uint8Array): Message<Name> {
  return withValues(plain((pulumirpc[name] as Codec).decode(bytes)) as Record<string, unknown>) as Message<Name>;
}

function withBytes(message: object): object {
  const fields: Record<string, unknown> = { ...message };
  for (const key of STRUCT_FIELDS) if (fields[key]) fields[key] = encodeStruct(fields[key] as PropertyMap);
  for (const key of NESTED_FIELDS) if (fields[key]) fields[key] = withBytes(fields[key]);
  if (fields.replacementTrigger !== undefined)
    fields.replacementTrigger = encodeValue(fields.replacementTrigger as Value);
  return fields;
}

function withValues(fields: Record<string, unknown>): object {
  for (const key of STRUCT_FIELDS) if (fields[key]) fields[key] = decodeStruct(fields[key] as Uint8Array);
  for (const key of NESTED_FIELDS) if (fields[key]) withValues(fields[key] as Record<string, unknown>);
  for (const key of BASE64_FIELDS)
    if (fields[key]) fields[key] = Buffer.from(fields[key] as Uint8Array).toString("base64");
  // A null trigger is how the SDKs say that there is none.
  if (fields.replacementTrigger)
    fields.replacementTrigger = decodeValue(fields.replacementTrigger as Uint8Array, "replacementTrigger") ?? undefined;
  return fields;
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
