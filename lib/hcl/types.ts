/**
 * A type, in the JSON form that providers' schemas and Terraform's state use. `dynamic` is `any` in a constraint, and
 * the type of a bare `null`. Only a constraint lists optional attributes.
 */
export type Type = "string" | "number" | "bool" | "dynamic" | CollectionType | ObjectType | TupleType;
export type CollectionType = readonly ["list" | "set" | "map", Type];
export type ObjectType = readonly ["object", Readonly<Record<string, Type>>, (readonly string[])?];
export type TupleType = readonly ["tuple", readonly Type[]];

export type TypeKind = "string" | "number" | "bool" | "dynamic" | "list" | "set" | "map" | "object" | "tuple";

export function kindOf(type: Type): TypeKind {
  return typeof type === "string" ? type : type[0];
}

export function isCollectionType(type: Type): type is CollectionType {
  return typeof type !== "string" && type[0] !== "object" && type[0] !== "tuple";
}

export function isObjectType(type: Type): type is ObjectType {
  return typeof type !== "string" && type[0] === "object";
}

export function isTupleType(type: Type): type is TupleType {
  return typeof type !== "string" && type[0] === "tuple";
}

export function attributeType(type: ObjectType, name: string): Type | undefined {
  return Object.hasOwn(type[1], name) ? type[1][name] : undefined;
}

/** The types directly inside a type. */
export function innerTypes(type: Type): readonly Type[] {
  if (typeof type === "string") return [];
  if (isCollectionType(type)) return [type[1]];
  return type[0] === "tuple" ? type[1] : Object.values(type[1]);
}

export function sameType(a: Type, b: Type): boolean {
  if (a === b) return true;
  if (kindOf(a) !== kindOf(b) || typeof a === "string") return false;
  if (isObjectType(a) && isObjectType(b)) {
    const names = Object.keys(a[1]);
    if (names.length !== Object.keys(b[1]).length || (a[2]?.length ?? 0) !== (b[2]?.length ?? 0)) return false;
    return names.every((name) => Object.hasOwn(b[1], name) && sameType(a[1][name] as Type, b[1][name] as Type));
  }
  const [left, right] = [innerTypes(a), innerTypes(b)];
  return left.length === right.length && left.every((type, index) => sameType(type, right[index] as Type));
}

export function hasDynamic(type: Type): boolean {
  return type === "dynamic" || innerTypes(type).some(hasDynamic);
}

export function mapAttributeTypes(type: ObjectType, change: (type: Type, name: string) => Type): ObjectType {
  return ["object", Object.fromEntries(Object.entries(type[1]).map(([name, inner]) => [name, change(inner, name)]))];
}

const valueTypes = new WeakMap<object, Type>();

/** The type that a value has once it is converted to a constraint. */
export function withoutOptional(type: Type): Type {
  if (typeof type === "string") return type;
  let plain = valueTypes.get(type);
  if (!plain) {
    if (isCollectionType(type)) plain = [type[0], withoutOptional(type[1])];
    else
      plain = type[0] === "tuple" ? ["tuple", type[1].map(withoutOptional)] : mapAttributeTypes(type, withoutOptional);
    if (sameType(plain, type)) plain = type;
    valueTypes.set(type, plain);
  }
  return plain;
}

/** For messages, such as `list of string`. */
export function describeType(type: Type): string {
  if (type === "dynamic") return "any type";
  return isCollectionType(type) ? `${type[0]} of ${describeType(type[1])}` : kindOf(type);
}
