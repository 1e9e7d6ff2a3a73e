/** Property values as the bytes of a `google.protobuf.Struct`, with no message objects in between. */
import protobuf from "protobufjs/minimal.js";
import { CairnError } from "../model/errors.ts";
import { formatPath, type PropertyPath } from "../model/path.ts";
import { type PropertyMap, setKey, UNKNOWN, type Value } from "../model/value.ts";

/** The tags of a `google.protobuf.Value`'s fields. */
const NULL = 8;
const NUMBER = 17;
const STRING = 26;
const BOOLEAN = 32;
const STRUCT = 42;
const LIST = 50;
/** The tag of a Struct's entries, of a list's items, and of an entry's key. */
const FIRST = 10;
/** The tag of an entry's value. */
const SECOND = 18;

const MAX_DEPTH = 1000;

/** Go plugins mark an unknown by its type: boolean, number, array, asset, archive or object. */
const TYPED_UNKNOWNS = new Set([
  "1c4a061d-8072-4f0a-a4cb-0ff528b18fe7",
  "3eeb2bf0-c639-47a8-9e75-3b44932eb421",
  "6a19a0b0-7e62-4c92-b797-7f8e31da9cc2",
  "030794c1-ac77-496b-92df-f27374a8bd58",
  "e48ece36-62e2-4504-bad9-02848725956a",
  "dd056dcd-154b-4c76-9bd3-c8f88648b5ff",
]);

export function encodeStruct(map: PropertyMap): Uint8Array {
  return writeStruct(protobuf.Writer.create(), map).finish();
}

/** @throws `invalid_value`, with the path of a number that JSON cannot hold; or an `Error` if the bytes are damaged. */
export function decodeStruct(bytes: Uint8Array): PropertyMap {
  return readStruct(protobuf.Reader.create(bytes), bytes.length, []);
}

/** A lone `google.protobuf.Value`. */
export function encodeValue(value: Value): Uint8Array {
  return writeValue(protobuf.Writer.create(), value).finish();
}

/** @throws as {@link decodeStruct} does. `name` stands for the value in the path. */
export function decodeValue(bytes: Uint8Array, name: string): Value {
  return readValue(protobuf.Reader.create(protobuf.Writer.create().bytes(bytes).finish()), [], name);
}

function writeStruct(writer: protobuf.Writer, map: PropertyMap): protobuf.Writer {
  for (const key of Object.keys(map)) {
    const value = map[key];
    if (value === undefined) continue;
    writer.uint32(FIRST).fork().uint32(FIRST).string(key.toWellFormed()).uint32(SECOND).fork();
    writeValue(writer, value).ldelim().ldelim();
  }
  return writer;
}

function writeValue(writer: protobuf.Writer, value: Value): protobuf.Writer {
  if (value === null) return writer.uint32(NULL).int32(0);
  if (typeof value === "number") return writer.uint32(NUMBER).double(value);
  if (typeof value === "string") return writer.uint32(STRING).string(value.toWellFormed());
  if (typeof value === "boolean") return writer.uint32(BOOLEAN).bool(value);
  if (!Array.isArray(value)) return writeStruct(writer.uint32(STRUCT).fork(), value).ldelim();
  writer.uint32(LIST).fork();
  for (const item of value) writeValue(writer.uint32(FIRST).fork(), item ?? null).ldelim();
  return writer.ldelim();
}

/** Reads a length, and gives the position at which that much has been read. */
function endOfField(reader: protobuf.Reader): number {
  const end = reader.uint32() + reader.pos;
  if (end > reader.len) throw new RangeError("a Struct is cut short");
  return end;
}

function readStruct(reader: protobuf.Reader, end: number, path: PropertyPath): PropertyMap {
  const map: PropertyMap = {};
  while (reader.pos < end) {
    const tag = reader.uint32();
    if (tag === FIRST) readEntry(reader, map, path);
    else reader.skipType(tag & 7);
  }
  return map;
}

function readEntry(reader: protobuf.Reader, map: PropertyMap, path: PropertyPath): void {
  const end = endOfField(reader);
  let key = "";
  let value: Value = null;
  while (reader.pos < end) {
    const tag = reader.uint32();
    if (tag === FIRST) key = reader.string();
    else if (tag === SECOND) value = readValue(reader, path, key);
    else reader.skipType(tag & 7);
  }
  setKey(map, key, value);
}

function readList(reader: protobuf.Reader, end: number, path: PropertyPath): Value[] {
  const items: Value[] = [];
  while (reader.pos < end) {
    const tag = reader.uint32();
    if (tag === FIRST) items.push(readValue(reader, path, items.length));
    else reader.skipType(tag & 7);
  }
  return items;
}

function readValue(reader: protobuf.Reader, path: PropertyPath, step: string | number): Value {
  if (path.push(step) > MAX_DEPTH) throw invalid(path.slice(0, 3), `is nested more than ${MAX_DEPTH} levels deep`);
  const end = endOfField(reader);
  let value: Value = null;
  while (reader.pos < end) {
    const tag = reader.uint32();
    if (tag === NUMBER) value = reader.double();
    else if (tag === STRING) value = reader.string();
    else if (tag === BOOLEAN) value = reader.bool();
    else if (tag === STRUCT) value = readStruct(reader, endOfField(reader), path);
    else if (tag === LIST) value = readList(reader, endOfField(reader), path);
    else reader.skipType(tag & 7);
  }
  if (typeof value === "number" && !Number.isFinite(value)) throw invalid(path, `is ${value}, which cannot be stored`);
  path.pop();
  return typeof value === "string" && value.length === UNKNOWN.length && TYPED_UNKNOWNS.has(value) ? UNKNOWN : value;
}

function invalid(path: PropertyPath, fault: string): CairnError {
  return new CairnError({ code: "invalid_value", message: `the value at ${formatPath(path)} ${fault}` });
}
