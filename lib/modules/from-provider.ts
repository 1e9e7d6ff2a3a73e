/** From what the engine answers to HCL's values. */
import { parseNum } from "../hcl/number.ts";
import { setValue } from "../hcl/set.ts";
import type { Type } from "../hcl/types.ts";
import {
  boolValue,
  CONCEALED,
  isMapping,
  isSequence,
  listValue,
  type Marks,
  mapChildren,
  mapValue,
  mark,
  NULL,
  nullValue,
  numberValue,
  objectValue,
  SENSITIVE,
  stringValue,
  tupleValue,
  UNKNOWN,
  unknownValue,
  type Value,
} from "../hcl/value.ts";
import { containsSecret, getKey, isMap, isSecret, isUnknown, type Value as Plain, unwrap } from "../model/value.ts";
import { decodeValue } from "../terraform/msgpack-decode.ts";
import { BigNumber } from "../terraform/number.ts";
import {
  absentValue,
  DYNAMIC,
  type Member,
  type Shape,
  shapeAt,
  shapeOfType,
  typeOfShape,
} from "../terraform/shape.ts";
import { fromStateJson } from "../terraform/state-json.ts";
import { child, Dynamic, TF_UNKNOWN, type TfValue } from "../terraform/value.ts";

const types = new WeakMap<Shape, Type>();

export function typeOf(shape: Shape): Type {
  const type = types.get(shape) ?? typeOfShape(shape);
  types.set(shape, type);
  return type;
}

function sequenceOf(shape: Shape, items: Value[]): Value {
  if (!("item" in shape) || shape.boxed) return tupleValue(items);
  return (shape.kind === "set" ? setValue : listValue)(items[0]?.type ?? typeOf(shape.item), items);
}

function mappingOf(shape: Shape, entries: [string, Value][]): Value {
  if (shape.kind !== "map" || shape.boxed) return objectValue(entries);
  return mapValue(entries[0]?.[1].type ?? typeOf(shape.item), entries);
}

function objectOf(members: Member[], valueOfMember: (member: Member) => Value): Value {
  return objectValue(
    members.map((member) => [member.name, mark(valueOfMember(member), member.field?.sensitive ? SENSITIVE : 0)]),
  );
}

function digits(text: string): Value {
  return numberValue(parseNum(text) ?? (text.startsWith("-") ? -Infinity : Infinity));
}

/** What the schema calls sensitive is marked so. */
function fromProvider(shape: Shape, value: TfValue): Value {
  if (value === null) return nullValue(typeOf(shape));
  if (value === TF_UNKNOWN) return unknownValue(typeOf(shape));
  if (typeof value === "string") return stringValue(value);
  if (typeof value === "boolean") return boolValue(value);
  if (typeof value === "number") return numberValue(value);
  if (value instanceof BigNumber) return digits(value.text);
  if (value instanceof Dynamic) return fromProvider(shapeOfType(value.type, "as-typed"), value.value);
  const inner = (item: TfValue, step: string | number): Value => fromProvider(shapeAt(shape, step) ?? DYNAMIC, item);
  if (Array.isArray(value)) return sequenceOf(shape, value.map(inner));
  if (shape.kind === "object") return objectOf(shape.members, ({ name }) => inner(child(value, name), name));
  return mappingOf(
    shape,
    Object.entries(value).map(([key, item]) => [key, inner(item, key)]),
  );
}

/** A planned value, or the `native` part of a record if the schema of `version` wrote it. */
export function fromExact(shape: Shape, given: Plain | undefined, version?: number): Value | undefined {
  const exact = unwrap(given);
  if (!isMap(exact)) return undefined;
  const [msgpack, state] = [unwrap(exact.msgpack), unwrap(exact.state)];
  if (typeof msgpack === "string") return fromProvider(shape, decodeValue(shape, Buffer.from(msgpack, "base64")));
  return typeof state === "string" && exact.version === version
    ? fromProvider(shape, fromStateJson(shape, state))
    : undefined;
}

/** A value in a program's form, without its secrecy. While it is `pending`, what the provider computes is unknown. */
export function fromProperties(shape: Shape, given: Plain | undefined, pending = false): Value {
  const value = unwrap(given) ?? null;
  if (value === null) return nullValue(typeOf(shape));
  if (isUnknown(value)) return unknownValue(typeOf(shape));
  if (typeof value !== "object") return shape.kind === "number" ? digits(String(value)) : fromProvider(shape, value);
  const inner = (item: Plain, step: string | number): Value =>
    fromProperties(shapeAt(shape, step) ?? DYNAMIC, item, pending);
  if (Array.isArray(value)) return sequenceOf(shape, value.map(inner));
  if (shape.kind === "list" || shape.kind === "set") return sequenceOf(shape, [inner(value, 0)]);
  if (shape.kind !== "object")
    return mappingOf(
      shape,
      Object.entries(value).map(([key, item]) => [key, inner(item, key)]),
    );
  return objectOf(shape.members, (member) => {
    const item = getKey(value, member.key) ?? null;
    if (unwrap(item) !== null) return inner(item, member.name);
    return fromProvider(member.shape, pending && member.field?.computed ? TF_UNKNOWN : absentValue(member));
  });
}

/** The value, marked wherever the same value in a program's form is secret. */
export function markedLike(shape: Shape, value: Value, properties: Plain | undefined, marks: Marks): Value {
  if (!containsSecret(properties)) return value;
  const seen = isMap(properties) && isSequence(value) ? [properties] : properties;
  const inPlace = Array.isArray(seen) ? isSequence(value) && value.kind !== "set" : isMapping(value);
  if (isSecret(seen) || !inPlace) return mark(value, marks);
  return mapChildren(value, (item, step) => {
    const key = shape.kind === "object" ? (shape.byName.get(String(step))?.key ?? step) : step;
    const inside = Array.isArray(seen) ? seen[Number(key)] : isMap(seen) ? getKey(seen, String(key)) : undefined;
    return markedLike(shapeAt(shape, step) ?? DYNAMIC, item, inside, marks);
  });
}

/** A TypeScript program's or the config's value. Its secrets stay secret, and are not `sensitive` to the module. */
export function fromPlain(given: Plain | undefined): Value {
  if (isSecret(given)) return mark(fromPlain(given.value), CONCEALED);
  if (given === undefined || given === null) return NULL;
  if (isUnknown(given)) return UNKNOWN;
  if (typeof given !== "object") return fromProvider(DYNAMIC, given);
  if (Array.isArray(given)) return tupleValue(given.map(fromPlain));
  return objectValue(Object.entries(given).map(([key, item]) => [key, fromPlain(item)]));
}
