import { convert } from "./convert.ts";
import {
  ANYTHING,
  define,
  type FunctionTable,
  itemsOf,
  MARKED,
  reject,
  STRINGS,
  stringList,
  textOf,
  wrongType,
} from "./define.ts";
import type { Parameter } from "./scope.ts";
import { attributeType, innerTypes, isObjectType, kindOf, sameType, type Type } from "./types.ts";
import {
  childrenOf,
  compareStrings,
  isMapping,
  isSequence,
  isWhollyKnown,
  listValue,
  type Mapping,
  mapValue,
  mark,
  objectValue,
  stringValue,
  tupleValue,
  UNKNOWN,
  unknownValue,
  type Value,
} from "./value.ts";

/** The element type of a map, which may be unknown or null. Undefined for an object. */
function mapElement(value: Value): Type | undefined {
  if (isObjectType(value.type)) return undefined;
  return kindOf(value.type) === "map" ? innerTypes(value.type)[0] : wrongType("a map or an object", value);
}

const attributesOf = (type: Type): [string, Type][] =>
  isObjectType(type) ? Object.entries(type[1]).sort(([a], [b]) => compareStrings(a, b)) : [];

function keys(map: Value): Value {
  if (!mapElement(map)) return mark(tupleValue(attributesOf(map.type).map(([name]) => stringValue(name))), map.marks);
  return mark(isMapping(map) ? stringList([...map.entries.keys()]) : unknownValue(STRINGS), map.marks);
}

function valuesResult([map = UNKNOWN]: readonly Value[]): Type {
  const element = mapElement(map);
  return element ? ["list", element] : ["tuple", attributesOf(map.type).map(([, type]) => type)];
}

function values(map: Value): Value {
  const element = mapElement(map);
  return mark(element ? listValue(element, childrenOf(map)) : tupleValue(childrenOf(map)), map.marks);
}

function lookupResult([map = UNKNOWN, key = UNKNOWN, fallback, extra]: readonly Value[]): Type {
  if (extra) reject("it takes 2 or 3 arguments");
  const element = mapElement(map);
  if (element && fallback) convert(fallback, element);
  if (element || key.kind !== "string" || !isObjectType(map.type)) return element ?? "dynamic";
  return attributeType(map.type, key.value) ?? fallback?.type ?? reject(`there is no key "${key.value}"`);
}

function lookup(...args: Value[]): Value {
  const type = lookupResult(args);
  const [map, key, fallback] = args as [Mapping, Value, Value?];
  const found =
    map.entries.get(textOf(key)) ?? (fallback ? convert(fallback, type) : reject(`there is no key "${textOf(key)}"`));
  return mark(found, map.marks);
}

/** The one type of all the arguments, if they have one. */
function sharedType(args: readonly Value[]): Type | undefined {
  // After a bare null, Terraform lets an empty list pass for a map.
  const untyped = args.findIndex((value) => value.type === "dynamic");
  for (const [index, value] of args.entries()) {
    if (
      untyped < 0 ||
      index < untyped ||
      (args[untyped]?.kind === "null" && (isSequence(value) ? value.items.length > 0 : "value" in value))
    )
      mapElement(value);
  }
  const type = args[0]?.type;
  return type && args.every((value) => sameType(value.type, type)) ? type : undefined;
}

function mergeResult(args: readonly Value[]): Type {
  const shared = sharedType(args);
  if (shared) return shared;
  if (args.some((value) => value.type === "dynamic" || (value.kind === "unknown" && mapElement(value))))
    return "dynamic";
  const attributes = args.flatMap((value): [string, Type][] => {
    if (isMapping(value)) return Array.from(value.entries, ([name, item]) => [name, item.type]);
    return value.kind === "null" ? [] : attributesOf(value.type);
  });
  return ["object", Object.fromEntries(attributes)];
}

function merge(...args: Value[]): Value {
  const shared = sharedType(args);
  const maps = args.filter(isMapping);
  const entries = maps.flatMap((map) => [...map.entries]);
  const marks = maps.reduce((all, map) => all | map.marks, 0);
  return mark(
    shared && kindOf(shared) === "map" ? mapValue(innerTypes(shared)[0] as Type, entries) : objectValue(entries),
    marks,
  );
}

function zipResult([names = UNKNOWN, items = UNKNOWN]: readonly Value[]): Type {
  const types = innerTypes(items.type);
  if (kindOf(items.type) === "list") return ["map", types[0] as Type];
  if (kindOf(items.type) !== "tuple") wrongType("a list or a tuple of values", items);
  return isWhollyKnown(names)
    ? objectValue(
        pairs(
          names,
          types.map((type) => unknownValue(type)),
        ),
      ).type
    : "dynamic";
}

function pairs(names: Value, items: readonly Value[]): [string, Value][] {
  const { length } = itemsOf(names);
  if (length !== items.length) reject(`there are ${length} keys and ${items.length} values`);
  return itemsOf(names).map((name, index) => [textOf(name), items[index] as Value]);
}

function zip(names: Value, items: Value): Value {
  const type = zipResult([names, items]);
  if (!isWhollyKnown(names)) return mark(unknownValue(type), items.marks);
  const entries = pairs(names, itemsOf(items));
  return mark(
    items.kind === "list" ? mapValue(innerTypes(type)[0] as Type, entries) : objectValue(entries),
    items.marks,
  );
}

const LISTS_BY_KEY: Type = ["map", STRINGS];

function transpose(map: Value): Value {
  if (!isMapping(map) || !isWhollyKnown(map)) return unknownValue(LISTS_BY_KEY);
  const members = Array.from(map.entries).flatMap(([key, list]) =>
    isSequence(list)
      ? list.items.map((item) => ({ key, item: textOf(item) }))
      : reject(`the list for "${key}" is null`),
  );
  const groups = Map.groupBy(members, ({ item }) => item);
  return mapValue(
    STRINGS,
    Array.from(groups, ([item, group]) => [item, stringList(group.map(({ key }) => key))]),
  );
}

const MERGED: Parameter = { ...MARKED, allowNull: true, allowDynamic: true };

export const MAP_FUNCTIONS: FunctionTable = {
  keys: define([{ ...MARKED, allowUnknown: true }], "dynamic", keys),
  lookup: define([MARKED, "string"], lookupResult, lookup, {
    variadic: { ...ANYTHING, allowMarked: true },
    nullable: true,
  }),
  merge: define([], mergeResult, merge, { variadic: MERGED }),
  transpose: define([LISTS_BY_KEY], LISTS_BY_KEY, transpose),
  values: define([MARKED], valuesResult, values),
  zipmap: define([STRINGS, MARKED], zipResult, zip),
};
