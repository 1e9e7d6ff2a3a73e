import {
  getKey,
  isMap,
  isSecret,
  type PropertyMap,
  secret,
  setKey,
  UNKNOWN,
  unwrap,
  type Value,
} from "../model/value.ts";
import { BigNumber } from "./number.ts";
import { DYNAMIC, type ObjectShape, type Shape, shapeAt } from "./shape.ts";
import { Dynamic, TF_UNKNOWN, type TfValue } from "./value.ts";

/** A provider's value as programs see it. Attributes that are null are left out, and sensitive ones are secret. */
export function toProgram(shape: Shape, value: TfValue): Value {
  if (value === TF_UNKNOWN) return UNKNOWN;
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof BigNumber) return value.text;
  if (value instanceof Dynamic) return toProgram(DYNAMIC, value.value);
  if (Array.isArray(value)) {
    const items = value.map((item, index) => toProgram(shapeAt(shape, index) ?? DYNAMIC, item));
    // A provider that breaks its own limit has all of its items shown, not the first alone.
    return "lone" in shape && shape.lone && items.length <= 1 ? (items[0] ?? null) : items;
  }
  const map: PropertyMap = {};
  if (shape.kind !== "object") {
    for (const key of Object.keys(value))
      setKey(map, key, toProgram(shapeAt(shape, key) ?? DYNAMIC, value[key] ?? null));
    return map;
  }
  for (const member of shape.members) {
    const item = toProgram(member.shape, value[member.name] ?? null);
    if (item !== null) setKey(map, member.key, member.field?.sensitive ? secret(item) : item);
  }
  return map;
}

export function toProperties(shape: ObjectShape, value: TfValue): PropertyMap {
  const properties = toProgram(shape, value);
  return isMap(properties) ? properties : {};
}

/**
 * `after`, except that an attribute that only went from null to empty, or back, stays as it is in `before`. Providers
 * on the legacy SDK cannot tell null from `""`, `0`, `false`, `[]` or `{}`, and switch between them from one call
 * to the next, which would show as drift.
 */
export function steadyEmpties(shape: ObjectShape, before: PropertyMap, after: PropertyMap): PropertyMap {
  const result: PropertyMap = {};
  for (const { key, shape: inner, field } of shape.members) {
    const was = unwrap(getKey(before, key));
    const is = getKey(after, key);
    if (is === undefined) {
      if (was !== undefined && isEmpty(inner, was)) setKey(result, key, field?.sensitive ? secret(was) : was);
    } else if (was !== undefined) setKey(result, key, steadyInside(inner, was, is));
    else if (!isEmpty(inner, unwrap(is))) setKey(result, key, is);
  }
  return result;
}

function steadyInside(shape: Shape, before: Value, after: Value): Value {
  if (isSecret(after)) return secret(steadyInside(shape, before, after.value));
  if (shape.kind === "object" && isMap(before) && isMap(after)) return steadyEmpties(shape, before, after);
  if (shape.kind !== "list" && shape.kind !== "set") return after;
  if (!Array.isArray(after)) return steadyInside(shape.item, before, after);
  if (!Array.isArray(before) || before.length !== after.length) return after;
  return after.map((item, index) => steadyInside(shape.item, unwrap(before[index] ?? null), item));
}

function isEmpty(shape: Shape, value: Value): boolean {
  if (Array.isArray(value)) return value.length === 0;
  if (isMap(value)) return shape.kind === "map" && Object.keys(value).length === 0;
  return value === "" || value === 0 || value === false;
}
