/** Operators, indexes and attributes, on values. Each throws a `ValueError` for operands that don't fit. */
import { convert } from "./convert.ts";
import { add, compareNum, divide, modulo, multiply, sameNum, subtract, toJsNumber } from "./number.ts";
import { identityOf } from "./set.ts";
import type { BinaryOperator } from "./syntax.ts";
import {
  attributeType,
  describeType,
  hasDynamic,
  innerTypes,
  isCollectionType,
  isObjectType,
  kindOf,
  sameType,
  type Type,
} from "./types.ts";
import {
  boolValue,
  childrenOf,
  deepMarks,
  isMapping,
  isSequence,
  isWhollyKnown,
  lengthBounds,
  mark,
  numberValue,
  SENSITIVE,
  UNKNOWN,
  type UnknownValue,
  unknownValue,
  type Value,
} from "./value.ts";

const UNKNOWN_BOOL = unknownValue("bool", { notNull: true });

export function maybeBool(value: boolean | undefined): Value {
  return value === undefined ? UNKNOWN_BOOL : boolValue(value);
}

/** Inclusive bounds on a number that may be unknown. */
export function numberBounds(value: Value): [number, number] {
  if (value.kind === "number") return [toJsNumber(value.value), toJsNumber(value.value)];
  return value.kind === "unknown" ? [value.min ?? -Infinity, value.max ?? Infinity] : [-Infinity, Infinity];
}

/** Whether a type is `pattern`, with any type where that has `dynamic`. */
function conforms(type: Type, pattern: Type): boolean {
  if (pattern === "dynamic") return true;
  const [inner, wanted] = [innerTypes(type), innerTypes(pattern)];
  if (kindOf(type) !== kindOf(pattern) || inner.length !== wanted.length) return false;
  if (!isObjectType(type) || !isObjectType(pattern))
    return inner.every((item, index) => conforms(item, wanted[index] as Type));
  return Object.entries(type[1]).every(
    ([name, item]) => Object.hasOwn(pattern[1], name) && conforms(item, pattern[1][name] as Type),
  );
}

function couldBe(unknown: UnknownValue, known: Value): boolean {
  if (known.kind === "null") return !unknown.notNull;
  if (!conforms(known.type, unknown.type)) return false;
  if (known.kind === "string") return known.value.startsWith(unknown.prefix ?? "");
  if (known.kind !== "number" && !isCollectionType(known.type)) return true;
  const [min, max] = known.kind === "number" ? numberBounds(known) : lengthBounds(known);
  return max >= (unknown.min ?? -Infinity) && min <= (unknown.max ?? Infinity);
}

function hasUnknownType(value: Value): boolean {
  return value.kind === "unknown"
    ? hasDynamic(value.type)
    : !isWhollyKnown(value) && childrenOf(value).some(hasUnknownType);
}

/** What `==` gives, whatever the marks. Undefined if that depends on an unknown. */
export function equals(a: Value, b: Value): boolean | undefined {
  if (a.kind === "unknown") return b.kind === "unknown" || couldBe(a, b) ? undefined : false;
  if (b.kind === "unknown") return equals(b, a);
  if (a.kind === "null" || b.kind === "null") return a.kind === b.kind;
  if (a.kind === "string" || a.kind === "bool") return a.kind === b.kind && a.value === b.value;
  if (a.kind === "number") return b.kind === "number" && sameNum(a.value, b.value);
  if (hasUnknownType(a) || hasUnknownType(b))
    return conforms(a.type, b.type) || conforms(b.type, a.type) ? undefined : false;
  if (!sameType(a.type, b.type)) return false;
  if (a.kind === "set") return isWhollyKnown(a) && isWhollyKnown(b) ? identityOf(a) === identityOf(b) : undefined;
  const [left, right] = [childrenOf(a), childrenOf(b)];
  if (left.length !== right.length) return false;
  if (isMapping(a) && isMapping(b) && a.entries.keys().some((key) => !b.entries.has(key))) return false;
  for (const [index, item] of left.entries()) {
    const same = equals(item, right[index] as Value);
    if (same !== true) return same;
  }
  return true;
}

const ARITHMETIC = { "+": add, "-": subtract, "*": multiply, "/": divide, "%": modulo };

function lessThan(a: Value, b: Value): boolean | undefined {
  if (a.kind === "number" && b.kind === "number") return compareNum(a.value, b.value) < 0;
  const [[aMin, aMax], [bMin, bMax]] = [numberBounds(a), numberBounds(b)];
  return aMax < bMin ? true : aMin > bMax ? false : undefined;
}

function atMost(a: Value, b: Value): boolean | undefined {
  const [less, same] = [lessThan(a, b), equals(a, b)];
  return less || same ? true : less === undefined || same === undefined ? undefined : false;
}

/** The operands are of the operator's type, and only those of `==` and `!=` may be null. */
export function operate(operator: Exclude<BinaryOperator, "&&" | "||">, a: Value, b: Value): Value {
  const marks = a.marks | b.marks;
  switch (operator) {
    case "==":
    case "!=": {
      const same = equals(a, b);
      const result = maybeBool(same === undefined ? same : same === (operator === "=="));
      return mark(result, deepMarks(a) | deepMarks(b));
    }
    case "<":
      return mark(maybeBool(lessThan(a, b)), marks);
    case ">":
      return mark(maybeBool(lessThan(b, a)), marks);
    case "<=":
      return mark(maybeBool(atMost(a, b)), marks);
    case ">=":
      return mark(maybeBool(atMost(b, a)), marks);
    default:
      if (a.kind !== "number" || b.kind !== "number") return mark(unknownValue("number", { notNull: true }), marks);
      return mark(numberValue(ARITHMETIC[operator](a.value, b.value)), marks);
  }
}

/** `source.name`, or why there is none. The reason is not thrown, since `try` makes this the common case. */
export function attributeOf(source: Value, name: string, hidden = false): Value | string {
  const { type, marks } = source;
  if (source.kind === "null") return `this value is null, so it has no attribute${hidden ? "s" : ` "${name}"`}`;
  if (type === "dynamic") return source;
  if (!isObjectType(type) && kindOf(type) !== "map") {
    const advice = typeof type === "string" ? "" : `: take one item with [0], or each with [*].${name}`;
    return `a ${describeType(type)} has no attributes${advice}`;
  }
  if (isMapping(source)) {
    const found = source.entries.get(name);
    if (found) return mark(found, marks);
  } else {
    const inner = isObjectType(type) ? attributeType(type, name) : innerTypes(type)[0];
    if (inner) return mark(unknownValue(inner), marks);
  }
  const what = isObjectType(type) ? "this object has no attribute" : "this map has no key";
  return hidden ? `${what} of that name` : `${what} "${name}"`;
}

/** `source[key]`, or why there is none. */
export function itemOf(source: Value, given: Value): Value | string {
  const marks = source.marks | given.marks;
  const kind = kindOf(source.type);
  if (source.kind === "null") return "this value is null, so it has no items";
  if (given.kind === "null") return "an index can't be null";
  if (kind === "dynamic" || given.type === "dynamic") return mark(UNKNOWN, marks);
  if (kind === "set") return "a set has no indexes: use tolist, one or a for expression";
  if (typeof source.type === "string") return `a ${kind} has no items`;
  const key = convert(given, kind === "map" || kind === "object" ? "string" : "number");
  const element = isCollectionType(source.type) ? source.type[1] : "dynamic";
  if (key.kind === "string") {
    const found =
      kind === "object" && source.kind === "unknown" ? UNKNOWN : attributeOf(source, key.value, key.marks !== 0);
    // Terraform does not pass a key's sensitivity on to an object's attribute.
    return typeof found === "string"
      ? found
      : mark(found, kind === "object" ? source.marks | (key.marks & ~SENSITIVE) : marks);
  }
  if (key.kind !== "number" || (kind === "list" && source.kind === "unknown"))
    return mark(unknownValue(element), marks);
  if (typeof key.value !== "number" || key.value < 0) return "an index is a whole number, from 0";
  const items = isSequence(source) ? source.items : innerTypes(source.type).map((type) => unknownValue(type));
  const found = items[key.value];
  if (found) return mark(found, marks);
  return marks
    ? "the index is out of range"
    : `the index ${key.value} is out of range: the ${kind}'s length is ${items.length}`;
}
