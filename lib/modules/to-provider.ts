/** From HCL's values to the form in which programs give inputs, which transforms, policies and plans also see. */
import { numText } from "../hcl/number.ts";
import { childrenOf, isMapping, isSequence, isWhollyKnown, type Value } from "../hcl/value.ts";
import { formatPath, type PropertyPath } from "../model/path.ts";
import { type Value as Plain, type PropertyMap, secret, setKey, TYPE_PREFIX, UNKNOWN } from "../model/value.ts";
import { parseNumber } from "../terraform/number.ts";
import { DYNAMIC, holdsDynamic, type Shape, shapeAt } from "../terraform/shape.ts";

/** Keys stay as they are. A marked value is a secret, and a number that a double can't hold is its digits. */
export function toPlain(value: Value): Plain {
  return encode(DYNAMIC, value, [], undefined);
}

/** An object of a provider's schema, with the types of the dynamic values in it where they can't be inferred. */
export function toInputs(shape: Shape, value: Value): PropertyMap {
  const types = new Map<string, Plain>();
  const inputs = encode(shape, value, [], types) as PropertyMap;
  for (const [key, stated] of types) inputs[TYPE_PREFIX + key] = stated;
  return inputs;
}

function encode(shape: Shape, value: Value, path: PropertyPath, types: Map<string, Plain> | undefined): Plain {
  const opensDynamic = types !== undefined && shape.kind === "dynamic";
  if (types && (opensDynamic || value.kind === "unknown")) noteType(shape, value, path, types);
  const plain = encodeKind(shape, value, path, opensDynamic ? undefined : types);
  return value.marks === 0 || plain === null ? plain : secret(plain);
}

function encodeKind(shape: Shape, value: Value, path: PropertyPath, types: Map<string, Plain> | undefined): Plain {
  if (value.kind === "null") return null;
  if (value.kind === "unknown") return UNKNOWN;
  if (value.kind === "string" || value.kind === "bool") return value.value;
  if (value.kind === "number") return plainNumber(numText(value.value));
  const inner = (item: Value, step: string | number, key: string | number | undefined): Plain =>
    encode(shapeAt(shape, step) ?? DYNAMIC, item, types && key !== undefined ? [...path, key] : path, types);
  if (isSequence(value)) {
    const [only] = value.items;
    if ("lone" in shape && shape.lone && only && value.items.length === 1) return inner(only, 0, undefined);
    return value.items.map((item, index) => inner(item, index, index));
  }
  const map: PropertyMap = {};
  for (const [name, item] of value.entries) {
    const member = shape.kind === "object" ? shape.byName.get(name) : undefined;
    if (!member || item.kind !== "null") setKey(map, member?.key ?? name, inner(item, name, member?.key ?? name));
  }
  return map;
}

function plainNumber(text: string): number | string {
  const number = parseNumber(text);
  return typeof number === "number" ? number : text;
}

/** The type of an unknown value is noted as unknown too, so that the apply is not checked against a guess. */
function noteType(shape: Shape, value: Value, path: PropertyPath, types: Map<string, Plain>): void {
  const key = String(path[0]);
  const noted = types.get(key) ?? {};
  if (!isWhollyKnown(value)) {
    if (holdsDynamic(shape)) types.set(key, UNKNOWN);
  } else if (noted !== UNKNOWN && value.kind !== "null" && !isInferable(value))
    types.set(key, { ...(noted as PropertyMap), [formatPath(path)]: value.type as Plain });
}

function isInferable(value: Value): boolean {
  if (value.kind === "null") return value.type === "dynamic";
  if (value.kind === "number") return typeof plainNumber(numText(value.value)) === "number";
  if (!isSequence(value) && !isMapping(value)) return true;
  return (value.kind === "tuple" || value.kind === "object") && childrenOf(value).every(isInferable);
}
