import { propertyKeys } from "../schema/names.ts";
import { type Field, isLoneBlock, type NestedField, type ValueType } from "../schema/types.ts";
import {
  child,
  isTfObject,
  MAX_DEPTH,
  MalformedValue,
  mapEntries,
  type TfObject,
  type TfValue,
  toSet,
} from "./value.ts";

/** A schema's blocks, nested attributes and plain types in one form, which every walk over a value follows. */
export type Shape =
  | { kind: "string" | "number" | "bool" | "dynamic" }
  | CollectionShape
  | { kind: "tuple"; items: Shape[] }
  | ObjectShape;

export interface CollectionShape {
  kind: "list" | "set" | "map";
  item: Shape;
  /** Programs see its one item, or nothing. */
  lone?: boolean;
  /** Blocks with a dynamic attribute can differ in type, so they travel as one dynamic tuple or object. */
  boxed?: boolean;
}

export interface ObjectShape {
  kind: "object";
  members: Member[];
  byName: Map<string, Member>;
  byKey: Map<string, Member>;
}

export interface Member {
  name: string;
  key: string;
  shape: Shape;
  /** Absent for an attribute of a plain object type, of which the schema says nothing more. */
  field?: Field;
}

const PRIMITIVES = {
  string: { kind: "string" },
  number: { kind: "number" },
  bool: { kind: "bool" },
  dynamic: { kind: "dynamic" },
} as const satisfies Record<string, Shape>;

export const DYNAMIC: Shape = PRIMITIVES.dynamic;

const shapes = new WeakMap<Field[], ObjectShape>();

export function shapeOfFields(fields: Field[]): ObjectShape {
  let shape = shapes.get(fields);
  if (!shape) {
    shape = objectOf(
      fields.map((field) => ({
        name: field.name,
        key: field.key,
        shape: field.fields ? shapeOfNested(field) : shapeOfType(field.type, "camel"),
        field,
      })),
    );
    shapes.set(fields, shape);
  }
  return shape;
}

/**
 * The keys inside a dynamic value stay `as-typed`.
 * @throws a {@link MalformedValue} if it is not a type.
 */
export function shapeOfType(type: unknown, keys: "camel" | "as-typed", depth = 0): Shape {
  if (type === "string" || type === "number" || type === "bool" || type === "dynamic") return PRIMITIVES[type];
  if (depth > MAX_DEPTH) throw new MalformedValue(`a type is nested more than ${MAX_DEPTH} deep`);
  const [kind, inner]: unknown[] = Array.isArray(type) ? type : [];
  const shapeOf = (item: unknown): Shape => shapeOfType(item, keys, depth + 1);
  if (kind === "list" || kind === "set" || kind === "map") return { kind, item: shapeOf(inner) };
  if (kind === "tuple" && Array.isArray(inner)) return { kind, items: inner.map(shapeOf) };
  if (kind !== "object" || typeof inner !== "object" || inner === null || Array.isArray(inner)) {
    throw new MalformedValue("a type is not in Terraform's notation");
  }
  const attributes = new Map(Object.entries(inner));
  const names = [...attributes.keys()].sort();
  const spelled = keys === "camel" ? propertyKeys(names) : undefined;
  return objectOf(
    names.map((name) => ({ name, key: spelled?.get(name) ?? name, shape: shapeOf(attributes.get(name)) })),
  );
}

/** The inverse of {@link shapeOfType}. */
export function typeOfShape(shape: Shape): ValueType {
  switch (shape.kind) {
    case "list":
    case "set":
    case "map":
      return shape.boxed ? "dynamic" : [shape.kind, typeOfShape(shape.item)];
    case "tuple":
      return ["tuple", shape.items.map(typeOfShape)];
    case "object":
      return ["object", Object.fromEntries(shape.members.map(({ name, shape }) => [name, typeOfShape(shape)]))];
    default:
      return shape.kind;
  }
}

/** What a field is when a program leaves it out. */
export function absentValue({ field, shape }: Member): TfValue {
  if (!field?.block || field.nesting === "single") return null;
  if (shape.kind === "object") return emptyObject(shape);
  return shape.kind === "map" ? {} : [];
}

export function emptyObject(shape: ObjectShape): TfObject {
  return Object.fromEntries(shape.members.map((member) => [member.name, absentValue(member)]));
}

/** The value with each field, at any depth and from the inside out, replaced by what `change` gives for it. */
export function mapFields(shape: Shape, value: TfValue, change: (member: Member, value: TfValue) => TfValue): TfValue {
  if ("item" in shape) {
    const each = (item: TfValue): TfValue => mapFields(shape.item, item, change);
    if (Array.isArray(value)) return shape.kind === "set" ? toSet(value.map(each)) : value.map(each);
    return isTfObject(value) ? mapEntries(value, each) : value;
  }
  if (shape.kind !== "object" || !isTfObject(value)) return value;
  const result: TfObject = {};
  for (const member of shape.members) {
    const inner = child(value, member.name);
    result[member.name] = change(member, member.field?.fields ? mapFields(member.shape, inner, change) : inner);
  }
  return result;
}

export function withoutWriteOnly(shape: Shape, value: TfValue): TfValue {
  return mapFields(shape, value, ({ field }, inner) => (field?.writeOnly ? null : inner));
}

/** Whether the test holds for any field, at any depth. */
export function someField(fields: Field[], test: (field: Field) => boolean): boolean {
  return fields.some((field) => test(field) || (field.fields !== undefined && someField(field.fields, test)));
}

function shapeOfNested(field: NestedField): Shape {
  const item = shapeOfFields(field.fields);
  if (field.nesting === "single" || field.nesting === "group") return item;
  const boxed = field.block === true && field.nesting !== "set" && holdsDynamic(item);
  return { kind: field.nesting, item, lone: isLoneBlock(field), boxed };
}

export function holdsDynamic(shape: Shape): boolean {
  if ("item" in shape) return shape.boxed === true || holdsDynamic(shape.item);
  if (shape.kind === "tuple") return shape.items.some(holdsDynamic);
  return shape.kind === "object"
    ? shape.members.some((member) => holdsDynamic(member.shape))
    : shape.kind === "dynamic";
}

function objectOf(members: Member[]): ObjectShape {
  return {
    kind: "object",
    members,
    byName: new Map(members.map((member) => [member.name, member])),
    byKey: new Map(members.map((member) => [member.key, member])),
  };
}

/** The shape of an attribute, an entry or an item. */
export function shapeAt(shape: Shape, step: string | number): Shape | undefined {
  if ("item" in shape) return shape.item;
  if (shape.kind === "tuple") return shape.items[Number(step)];
  return shape.kind === "object" ? shape.byName.get(String(step))?.shape : undefined;
}
