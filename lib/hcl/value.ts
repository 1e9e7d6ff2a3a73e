/**
 * HCL's values. Each is immutable and carries its type, also when it is null or unknown. Make them with the functions
 * here, which keep strings normalised and keys in order; sets are made by `setValue` in set.ts.
 */
import { fromJsNumber, type Num } from "./number.ts";
import { LimitError } from "./source.ts";
import { innerTypes, isCollectionType, type Type } from "./types.ts";

/** A union of the marks below. A mark on a collection covers all that is in it. */
export type Marks = number;
export const SENSITIVE: Marks = 1;
export const EPHEMERAL: Marks = 2;
/** A secret of Cairn's that Terraform would not call sensitive. It spreads alike, and `issensitive` ignores it. */
export const CONCEALED: Marks = 4;
const ALL_MARKS: Marks = SENSITIVE | EPHEMERAL | CONCEALED;

/** What is known of an unknown value. */
export interface Refinements {
  readonly notNull?: boolean;
  /** Of a string. */
  readonly prefix?: string;
  /** Inclusive bounds on a number, or on the length of a collection. */
  readonly min?: number;
  readonly max?: number;
}

interface Typed<Kind> {
  readonly kind: Kind;
  readonly type: Type;
  readonly marks: Marks;
}

export type NullValue = Typed<"null">;
export type UnknownValue = Typed<"unknown"> & Refinements;
export type StringValue = Typed<"string"> & { readonly value: string };
export type NumberValue = Typed<"number"> & { readonly value: Num };
export type BoolValue = Typed<"bool"> & { readonly value: boolean };
export type Sequence = Typed<"list" | "set" | "tuple"> & { readonly items: readonly Value[] };
/** The keys are in the order of their code points. */
export type Mapping = Typed<"map" | "object"> & { readonly entries: ReadonlyMap<string, Value> };

export type Value = NullValue | UnknownValue | StringValue | NumberValue | BoolValue | Sequence | Mapping;

/** The most items that one expansion may make, and the most characters in one string. */
const MAX_ITEMS = 1_000_000;
export const MAX_STRING = 64 * 1024 * 1024;

export const TRUE: BoolValue = { kind: "bool", type: "bool", marks: 0, value: true };
export const FALSE: BoolValue = { kind: "bool", type: "bool", marks: 0, value: false };
/** A bare `null`. */
export const NULL: NullValue = { kind: "null", type: "dynamic", marks: 0 };
/** A value of which not even the type is known. */
export const UNKNOWN: UnknownValue = { kind: "unknown", type: "dynamic", marks: 0 };

export function nullValue(type: Type): NullValue {
  return { kind: "null", type, marks: 0 };
}

export function unknownValue(type: Type, refinements?: Refinements): UnknownValue {
  return type === "dynamic" ? UNKNOWN : { ...refinements, kind: "unknown", type, marks: 0 };
}

export function checkLength(characters: number): void {
  if (characters > MAX_STRING) throw new LimitError(`the string would be longer than ${MAX_STRING} characters`);
}

export function checkCount(items: number): void {
  if (items > MAX_ITEMS) throw new LimitError(`the result would have more than ${MAX_ITEMS} items`);
}

export function stringValue(text: string): StringValue {
  checkLength(text.length);
  return { kind: "string", type: "string", marks: 0, value: text.normalize() };
}

export function numberValue(value: Num): NumberValue {
  return { kind: "number", type: "number", marks: 0, value: typeof value === "number" ? fromJsNumber(value) : value };
}

export function boolValue(value: boolean): BoolValue {
  return value ? TRUE : FALSE;
}

/** Every item must be of the type `element`. */
export function listValue(element: Type, items: readonly Value[]): Sequence {
  return { kind: "list", type: ["list", element], marks: 0, items };
}

export function tupleValue(items: readonly Value[]): Sequence {
  return { kind: "tuple", type: ["tuple", items.map((item) => item.type)], marks: 0, items };
}

type Entries = Iterable<readonly [string, Value]>;

/** Of two entries with one key, the later stays. */
function sorted(entries: Entries): Map<string, Value> {
  const pairs = Array.from(entries, ([key, value]): [string, Value] => [key.normalize(), value]);
  return new Map(pairs.sort((a, b) => compareStrings(a[0], b[0])));
}

/** Every entry must be of the type `element`. */
export function mapValue(element: Type, entries: Entries): Mapping {
  return { kind: "map", type: ["map", element], marks: 0, entries: sorted(entries) };
}

export function objectValue(attributes: Entries): Mapping {
  const entries = sorted(attributes);
  const types = Object.fromEntries(Array.from(entries, ([name, value]) => [name, value.type]));
  return { kind: "object", type: ["object", types], marks: 0, entries };
}

/** By code point, where JavaScript's `<` compares UTF-16 units. */
export function compareStrings(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let index = 0; index < shared; index++) {
    if (a.charCodeAt(index) !== b.charCodeAt(index)) return (a.codePointAt(index) ?? 0) - (b.codePointAt(index) ?? 0);
  }
  return a.length - b.length;
}

export function isSequence(value: Value): value is Sequence {
  return value.kind === "list" || value.kind === "set" || value.kind === "tuple";
}

export function isMapping(value: Value): value is Mapping {
  return value.kind === "map" || value.kind === "object";
}

/** The keys and items that `for` visits. A set's keys are its items. */
export function pairsOf(value: Sequence | Mapping): [Value, Value][] {
  if (isMapping(value)) return Array.from(value.entries, ([key, item]) => [stringValue(key), item]);
  return value.items.map((item, index) => [value.kind === "set" ? item : numberValue(index), item]);
}

export function childrenOf(value: Value): readonly Value[] {
  return isSequence(value) ? value.items : isMapping(value) ? [...value.entries.values()] : [];
}

const HOLDS_UNKNOWN = 8;
/** Remembered, so that a function called in a loop does not search the same large argument each time. */
const summaries = new WeakMap<object, number>();

/** The marks anywhere in a value, and whether an unknown is. */
function summary(value: Value): number {
  if (value.kind === "unknown") return value.marks | HOLDS_UNKNOWN;
  const inside = isSequence(value) ? value.items : isMapping(value) ? value.entries : undefined;
  if (!inside) return value.marks;
  let found = summaries.get(inside);
  if (found === undefined) {
    found = 0;
    for (const item of inside.values()) found |= summary(item);
    summaries.set(inside, found);
  }
  return found | value.marks;
}

export function isWhollyKnown(value: Value): boolean {
  return (summary(value) & HOLDS_UNKNOWN) === 0;
}

/** The marks of a value and of all that is in it. */
export function deepMarks(value: Value): Marks {
  return summary(value) & ~HOLDS_UNKNOWN;
}

/** Adds marks. */
export function mark<V extends Value>(value: V, marks: Marks): V {
  return (value.marks | marks) === value.marks ? value : { ...value, marks: value.marks | marks };
}

/** Removes marks, by default all, from the value itself and not from what is in it. */
export function unmark<V extends Value>(value: V, marks: Marks = ALL_MARKS): V {
  return (value.marks & marks) === 0 ? value : { ...value, marks: value.marks & ~marks };
}

export function unmarkDeep(value: Value, marks: Marks = ALL_MARKS): Value {
  if ((deepMarks(value) & marks) === 0) return value;
  return mapChildren(unmark(value, marks), (item) => unmarkDeep(item, marks));
}

/** Changes each item or entry. `change` must keep its type, and a set's items must keep their order. */
export function mapChildren(value: Value, change: (item: Value, key: string | number) => Value): Value {
  if (isSequence(value)) return { ...value, items: value.items.map(change) };
  if (!isMapping(value)) return value;
  return { ...value, entries: new Map(Array.from(value.entries, ([key, item]) => [key, change(item, key)])) };
}

/** The least and the most items that a collection may have. Unknown items of a set may turn out to be equal. */
export function lengthBounds(value: Value): [number, number] {
  if (value.kind === "unknown" && (value.type === "dynamic" || isCollectionType(value.type)))
    return [value.min ?? 0, value.max ?? Infinity];
  const length = isSequence(value)
    ? value.items.length
    : isMapping(value)
      ? value.entries.size
      : innerTypes(value.type).length;
  return [value.kind === "set" && !isWhollyKnown(value) ? 1 : length, length];
}

/** An unknown, or a known value if the refinements leave only one shape: a list of known length has unknown items. */
export function refined(type: Type, refinements: Refinements): Value {
  const { notNull, min, max } = refinements;
  if (!notNull || min === undefined || min !== max) return unknownValue(type, refinements);
  if (type === "number") return numberValue(min);
  if (!isCollectionType(type)) return unknownValue(type, refinements);
  if (type[0] === "map") return min === 0 ? mapValue(type[1], []) : unknownValue(type, refinements);
  if (type[0] === "set" && min > 1) return unknownValue(type, refinements);
  return { kind: type[0], type, marks: 0, items: Array.from({ length: min }, () => unknownValue(type[1])) };
}

/** An unknown string that is not null and starts with `start`. */
export function unknownString(start: string): UnknownValue {
  // What follows may combine with a last letter, as an accent does.
  const prefix = start
    .normalize()
    .slice(0, 128)
    .replace(/[^-_:;/\\,.(){}[\]|?!~ \t@#$%^&*+"']$/u, "");
  return unknownValue("string", { notNull: true, prefix });
}
