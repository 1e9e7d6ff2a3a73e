/** Which types convert to which, and the one type that several convert to. */
import {
  attributeType,
  innerTypes,
  isCollectionType,
  isObjectType,
  isTupleType,
  kindOf,
  mapAttributeTypes,
  type ObjectType,
  sameType,
  type Type,
  type TypeKind,
} from "./types.ts";

/** The element type that a tuple or an object gets as a collection of `wanted`. */
export function elementTypeFor(from: Type, wanted: Type): Type | undefined {
  const inner = innerTypes(from);
  if (wanted !== "dynamic" || inner.length === 0) return wanted;
  const common = unify(inner);
  return common === "dynamic" && isTupleType(from) && inner.some((type) => type !== "dynamic") ? undefined : common;
}

/** Whether some values of one type convert to another. */
export function convertible(from: Type, to: Type): boolean {
  if (from === to || from === "dynamic" || to === "dynamic") return true;
  if (typeof from === "string" || typeof to === "string")
    return typeof from === typeof to && (from === "string" || to === "string");
  if (to[0] === "tuple") {
    if (from[0] !== "tuple" || from[1].length !== to[1].length) return false;
    return from[1].every((type, index) => convertible(type, to[1][index] as Type));
  }
  const keyed = from[0] === "map" || from[0] === "object";
  if (keyed !== (to[0] === "map" || to[0] === "object")) return false;
  if (to[0] === "object") {
    return Object.entries(to[1]).every(([name, wanted]) => {
      const optional = to[2]?.includes(name) === true;
      if (!isObjectType(from)) return optional || convertible(from[1] as Type, wanted);
      const given = attributeType(from, name);
      return given === undefined ? optional : convertible(given, wanted);
    });
  }
  if (isCollectionType(from)) return convertible(from[1], to[1]);
  const element = elementTypeFor(from, to[1]);
  return element !== undefined && innerTypes(from).every((type) => convertible(type, element));
}

const GENERALITY: Readonly<Record<TypeKind, number>> = {
  string: 0,
  list: 0,
  map: 0,
  number: 1,
  bool: 1,
  tuple: 1,
  object: 1,
  set: 2,
  dynamic: 3,
};

/** Negative if `a` is the better type for both. */
function preference(a: Type, b: Type): number {
  if (isCollectionType(a) && isCollectionType(b) && a[0] === b[0]) return preference(a[1], b[1]);
  return GENERALITY[kindOf(a)] - GENERALITY[kindOf(b)];
}

function asCollection(kind: "list" | "set" | "map", types: readonly Type[]): Type | undefined {
  const element = unify(types.flatMap(innerTypes));
  if (element === undefined) return undefined;
  return types.every((type) => convertible(type, [kind, element])) ? [kind, element] : undefined;
}

function unifyObjects(types: readonly ObjectType[]): Type | undefined {
  const first = types[0] as ObjectType;
  const names = Object.keys(first[1]);
  const alike = (type: ObjectType): boolean =>
    Object.keys(type[1]).length === names.length && names.every((name) => Object.hasOwn(type[1], name));
  if (!types.every(alike)) return asCollection("map", types);
  const common = new Map(names.map((name) => [name, unify(types.map((type) => type[1][name] as Type))]));
  if ([...common.values()].includes(undefined)) return undefined;
  return mapAttributeTypes(first, (_, name) => common.get(name) as Type);
}

function unifyTuples(types: readonly Type[]): Type | undefined {
  const rows = types.map(innerTypes);
  const [first = []] = rows;
  if (rows.some((row) => row.length !== first.length)) return asCollection("list", types);
  const common = first.map((_, index) => unify(rows.map((row) => row[index] as Type)));
  return common.includes(undefined) ? undefined : ["tuple", common as Type[]];
}

/** The type that all of these convert to, if there is one. A string wins over a number, and a list over a tuple. */
export function unify(given: readonly Type[]): Type | undefined {
  const [first] = given;
  if (first === undefined || given.every((type) => sameType(type, first))) return first;
  const types = [...new Set(given)];
  const kinds = new Set(types.map(kindOf));
  const open = kinds.delete("dynamic");
  const kind = kindOf(first);
  if (kinds.size === 1 && types.some((type) => typeof type !== "string")) {
    if (open) return "dynamic";
    if (kind === "object") return unifyObjects(types as ObjectType[]);
    return kind === "tuple" ? unifyTuples(types) : asCollection(kind as "list" | "set" | "map", types);
  }
  if (kinds.has("object") && kinds.has("tuple")) return undefined;
  for (const [collection, structure] of [
    ["map", "object"],
    ["list", "tuple"],
  ] as const) {
    if (kinds.size !== 2 || !kinds.has(collection) || !kinds.has(structure)) continue;
    const merged = asCollection(
      collection,
      types.filter((type) => kindOf(type) === structure),
    );
    const common = merged && unify(types.map((type) => (kindOf(type) === structure ? merged : type)));
    if (common && kindOf(common) === collection) return common;
  }
  return types.toSorted(preference).find((wanted) => types.every((type) => convertible(type, wanted)));
}
