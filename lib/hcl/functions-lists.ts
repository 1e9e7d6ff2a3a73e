import { convert } from "./convert.ts";
import {
  ANY_LIST,
  ANYTHING,
  define,
  type FunctionTable,
  firstType,
  graphemes,
  integerOf,
  itemsOf,
  MARKED,
  reject,
  STRINGS,
  wrongType,
} from "./define.ts";
import { equals, maybeBool } from "./operators.ts";
import { identityOf } from "./set.ts";
import { innerTypes, kindOf, type Type } from "./types.ts";
import { unify } from "./unify.ts";
import {
  boolValue,
  checkCount,
  isSequence,
  isWhollyKnown,
  lengthBounds,
  listValue,
  mark,
  nullValue,
  numberValue,
  refined,
  tupleValue,
  UNKNOWN,
  unknownValue,
  type Value,
} from "./value.ts";

/** The types of the items of a sequence, which may be unknown: one for a list or a set. */
function itemTypes(value: Value, sets: boolean): readonly Type[] {
  const kind = kindOf(value.type);
  if (kind === "list" || kind === "tuple" || (sets && kind === "set")) return innerTypes(value.type);
  wrongType(sets ? "a list, a set or a tuple" : "a list or a tuple", value);
}

function checkedItems(value: Value, sets: boolean): readonly Value[] {
  itemTypes(value, sets);
  return itemsOf(value);
}

const isTuple = (value: Value): boolean => kindOf(value.type) === "tuple";
const elementType = (value: Value): Type => innerTypes(value.type)[0] ?? "dynamic";

/** A tuple or a list, as `model` is, with its marks. */
function alike(model: Value, items: readonly Value[]): Value {
  return mark(isTuple(model) ? tupleValue(items) : listValue(elementType(model), items), model.marks);
}

function hasKnownLength(value: Value): boolean {
  const [min, max] = lengthBounds(value);
  return min === max;
}

function length(value: Value): Value {
  if (value.type === "number" || value.type === "bool") wrongType("a string or a collection", value);
  if (value.kind === "string") return mark(numberValue(graphemes(value.value).length), value.marks);
  if (value.type === "dynamic") return mark(unknownValue("number"), value.marks);
  const [min, max] =
    value.kind === "unknown" && value.type === "string"
      ? [graphemes(value.prefix ?? "").length, Infinity]
      : lengthBounds(value);
  return mark(refined("number", { notNull: true, min, max }), value.marks);
}

function wrapped<T>(items: readonly T[], index: Value): T {
  return items.at(integerOf(index) % items.length) ?? reject("the list is empty");
}

function elementResult([list = UNKNOWN, index = UNKNOWN]: readonly Value[]): Type {
  const types = itemTypes(list, false);
  return !isTuple(list) ? elementType(list) : index.kind === "unknown" ? "dynamic" : wrapped(types, index);
}

function coalesce(...args: Value[]): Value {
  const type = unify(args.map((value) => value.type)) ?? reject("the arguments have no type in common");
  for (const given of args) {
    const value = convert(given, type);
    if (value.kind === "unknown") return unknownValue(type);
    if (value.kind !== "null" && !(value.kind === "string" && value.value === "")) return value;
  }
  reject("every argument is null or an empty string");
}

function coalesceList(...args: Value[]): Value {
  const unknownAt = args.findIndex((value) => value.kind === "unknown");
  const known = unknownAt < 0 ? args : args.slice(0, unknownAt);
  for (const value of known) itemTypes(value, false);
  return (
    known.find((value) => isSequence(value) && value.items.length > 0) ??
    (unknownAt < 0 ? reject("every list is empty") : UNKNOWN)
  );
}

function commonListType(args: readonly Value[]): Type | undefined {
  return args.every((value) => kindOf(value.type) === "list") ? unify(args.map((value) => value.type)) : undefined;
}

function concatResult(args: readonly Value[]): Type {
  const common = commonListType(args);
  if (common) return common;
  let types: Type[] = [];
  for (const value of args) {
    const own = itemTypes(value, false);
    if (value.kind === "unknown" && !isTuple(value)) return "dynamic";
    types = types.concat(isTuple(value) ? own : itemsOf(value).map((item) => item.type));
  }
  return ["tuple", types];
}

function concat(...args: Value[]): Value {
  const common = commonListType(args);
  checkCount(args.reduce((count, value) => count + checkedItems(value, false).length, 0));
  const items = args.flatMap((value) => itemsOf(common ? convert(value, common) : value));
  const marks = args.reduce((all, value) => all | value.marks, 0);
  return mark(common ? listValue(innerTypes(common)[0] as Type, items) : tupleValue(items), marks);
}

function contains(list: Value, wanted: Value): Value {
  let found: boolean | undefined = false;
  for (const item of checkedItems(list, true)) {
    const same = equals(wanted, item);
    if (same) return boolValue(true);
    if (same === undefined) found = undefined;
  }
  return maybeBool(found);
}

function indexOf(list: Value, wanted: Value): Value {
  for (const [index, item] of checkedItems(list, false).entries()) {
    const same = equals(item, wanted);
    if (same !== false) return same ? numberValue(index) : unknownValue("number");
  }
  reject("the list has no such item");
}

function filtered(list: Value, keep: (item: Value, index: number) => boolean): Value {
  return isWhollyKnown(list) ? alike(list, itemsOf(list).filter(keep)) : unknownValue(list.type);
}

function distinct(list: Value): Value {
  const seen = new Set<string>();
  return filtered(list, (item) => seen.size < seen.add(identityOf(item)).size);
}

function chunks(list: Value, sizeValue: Value): Value {
  const items = itemsOf(list);
  const size = integerOf(sizeValue) || items.length || 1;
  if (size < 0) reject("the size must not be negative");
  const chunk = (_: unknown, index: number): Value =>
    listValue(elementType(list), items.slice(index * size, (index + 1) * size));
  return mark(listValue(list.type, Array.from({ length: Math.ceil(items.length / size) }, chunk)), list.marks);
}

function flatten(list: Value): Value {
  itemTypes(list, true);
  const items: Value[] = [];
  let [marks, known] = [0, true];
  const visit = (value: Value): void => {
    if (value.kind === "null" || !/list|set|tuple|dynamic/.test(kindOf(value.type))) checkCount(items.push(value));
    else {
      marks |= value.marks;
      if (isSequence(value) && hasKnownLength(value)) value.items.forEach(visit);
      else known = false;
    }
  };
  visit(list);
  return mark(known ? tupleValue(items) : UNKNOWN, marks);
}

function keyType(lists: readonly Value[]): Type {
  return unify(lists.map((list) => list.type)) ?? reject("the keys and the search set have no type in common");
}

function matchKeys(values: Value, keys: Value, wanted: Value): Value {
  const type = keyType([keys, wanted]);
  if (itemsOf(values).length !== itemsOf(keys).length) reject("the values and the keys have different lengths");
  if (itemsOf(wanted).length === 0 || itemsOf(keys).length === 0) return alike(values, []);
  if (!isWhollyKnown(keys) || !isWhollyKnown(wanted)) return unknownValue(values.type);
  const identities = new Set(itemsOf(convert(wanted, type)).map(identityOf));
  const converted = itemsOf(convert(keys, type));
  return filtered(values, (_, index) => identities.has(identityOf(converted[index] as Value)));
}

function oneResult([list = UNKNOWN]: readonly Value[]): Type {
  return itemTypes(list, true).length > 1 ? reject("the list has more than one item") : elementType(list);
}

function one(list: Value): Value {
  const type = oneResult([list]);
  if (!hasKnownLength(list)) return unknownValue(type);
  return itemsOf(list).length > 1 ? reject("the list has more than one item") : (itemsOf(list)[0] ?? nullValue(type));
}

function sliceBounds(list: Value, ...given: Value[]): (number | undefined)[] {
  itemTypes(list, false);
  const [min, max] = lengthBounds(list);
  const [start, end] = given.map((index) => (index.kind === "unknown" ? undefined : integerOf(index)));
  for (const index of [start ?? 0, end ?? 0]) {
    if (index < 0 || (min === max && index > max)) reject(`the index ${index} is outside the list`);
  }
  return start !== undefined && end !== undefined && start > end ? reject("the start is after the end") : [start, end];
}

function sliceResult([list = UNKNOWN, ...indexes]: readonly Value[]): Type {
  const bounds = sliceBounds(list, ...indexes);
  return !isTuple(list)
    ? list.type
    : bounds.includes(undefined)
      ? "dynamic"
      : ["tuple", innerTypes(list.type).slice(...bounds)];
}

function reverseResult([list = UNKNOWN]: readonly Value[]): Type {
  const types = itemTypes(list, true);
  return isTuple(list) ? ["tuple", types.toReversed()] : ["list", elementType(list)];
}

function allTrue(list: Value): Value {
  const other = itemsOf(list).find((item) => item.kind !== "bool" || !item.value);
  return maybeBool(other?.kind === "unknown" ? undefined : other === undefined);
}

export const LIST_FUNCTIONS: FunctionTable = {
  alltrue: define([["list", "bool"]], "bool", allTrue),
  anytrue: define([["list", "bool"]], "bool", (list) => contains(list, boolValue(true))),
  chunklist: define([{ type: ANY_LIST, allowMarked: true }, "number"], (args) => ["list", firstType(args)], chunks),
  coalesce: define([ANYTHING], "dynamic", coalesce, { variadic: ANYTHING }),
  coalescelist: define([ANYTHING], "dynamic", coalesceList, { variadic: ANYTHING }),
  compact: define([STRINGS], STRINGS, (list) => filtered(list, (item) => item.kind === "string" && item.value !== "")),
  concat: define([MARKED], concatResult, concat, { variadic: MARKED }),
  contains: define(["dynamic", "dynamic"], "bool", contains),
  distinct: define([ANY_LIST], firstType, distinct),
  element: define(
    [MARKED, "number"],
    elementResult,
    (list, index) => mark(wrapped(checkedItems(list, false), index), list.marks),
    { nullable: true },
  ),
  flatten: define([MARKED], "dynamic", flatten),
  index: define(["dynamic", "dynamic"], "number", indexOf),
  length: define([{ ...MARKED, allowUnknown: true, allowDynamic: true }], "number", length),
  matchkeys: define([ANY_LIST, ANY_LIST, ANY_LIST], (args) => keyType(args.slice(1)) && firstType(args), matchKeys),
  one: define(["dynamic"], oneResult, one, { nullable: true }),
  reverse: define([MARKED], reverseResult, (list) => {
    const items = checkedItems(list, true);
    return hasKnownLength(list)
      ? alike(list, items.toReversed())
      : mark(unknownValue(reverseResult([list])), list.marks);
  }),
  slice: define([MARKED, "number", "number"], sliceResult, (list, ...indexes) => {
    const bounds = sliceBounds(list, ...indexes);
    return alike(list, itemsOf(list).slice(...bounds));
  }),
};
