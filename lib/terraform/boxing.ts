/** Blocks that hold a dynamic attribute travel as one dynamic value. Everywhere else they are a plain collection. */
import type { ValueType } from "../schema/types.ts";
import { type CollectionShape, type Shape, shapeAt, shapeOfType, typeOfShape } from "./shape.ts";
import { child, Dynamic, isTfObject, MalformedValue, mapEntries, TF_UNKNOWN, type TfValue } from "./value.ts";

export function box(shape: CollectionShape, value: TfValue): TfValue {
  const item = typeOfShape(shape.item);
  const inner = (block: TfValue): TfValue => boxInside(shape.item, block);
  if (Array.isArray(value)) return new Dynamic(["tuple", value.map(() => item)], value.map(inner));
  if (!isTfObject(value)) return value;
  const type: ValueType = ["object", Object.fromEntries(Object.keys(value).map((key) => [key, item]))];
  return new Dynamic(type, mapEntries(value, inner));
}

/** A box's type names the boxes inside it as dynamic, so they are made at the same time. */
function boxInside(shape: Shape, value: TfValue): TfValue {
  if ("item" in shape && shape.boxed) return box(shape, value);
  if (Array.isArray(value)) return value.map((item, index) => boxInside(shapeAt(shape, index) ?? shape, item));
  return isTfObject(value) ? mapEntries(value, (item, key) => boxInside(shapeAt(shape, key) ?? shape, item)) : value;
}

/**
 * A value of the shape `actual` as one of the shape `wanted`, which is the same but for what is dynamic.
 * @throws a {@link MalformedValue} if they differ in more than that.
 */
export function unbox(wanted: Shape | undefined, value: TfValue, actual: Shape | undefined): TfValue {
  if (!wanted || !actual) throw new MalformedValue("a block has an attribute that its schema lacks");
  if (value === null || value === TF_UNKNOWN) return value;
  if (wanted.kind === "dynamic") return value instanceof Dynamic ? value : new Dynamic(typeOfShape(actual), value);
  if (value instanceof Dynamic) return unbox(wanted, value.value, shapeOfType(value.type, "as-typed"));
  const inner = (item: TfValue, step: string | number): TfValue =>
    unbox(shapeAt(wanted, step), item, shapeAt(actual, step));
  if (Array.isArray(value) && (wanted.kind === "list" || wanted.kind === "set" || wanted.kind === "tuple")) {
    return value.map(inner);
  }
  if (isTfObject(value) && wanted.kind === "map") return mapEntries(value, inner);
  if (isTfObject(value) && wanted.kind === "object") {
    return Object.fromEntries(wanted.members.map(({ name }) => [name, inner(child(value, name), name)]));
  }
  if (wanted.kind !== actual.kind) throw new MalformedValue(`a ${actual.kind} stands where a ${wanted.kind} must`);
  return value;
}
