import { setKey } from "../model/value.ts";
import type { ValueType } from "../schema/types.ts";
import { BigNumber } from "./number.ts";

/** A value that only applying can tell. */
export const TF_UNKNOWN: unique symbol = Symbol("unknown");

/**
 * A value as providers see it. Its shape is always at hand, so it carries no type. An object has every attribute
 * of its shape, and a set is in the order of {@link toSet}, so that equal values are equal item by item.
 */
export type TfValue = null | boolean | number | string | BigNumber | typeof TF_UNKNOWN | Dynamic | TfValue[] | TfObject;

export interface TfObject {
  [name: string]: TfValue;
}

/** A value whose type the schema leaves open, with the type that it has. */
export class Dynamic {
  readonly type: ValueType;
  readonly value: TfValue;

  constructor(type: ValueType, value: TfValue) {
    this.type = type;
    this.value = value;
  }
}

/** Far deeper than any real value, and far short of the stack. */
export const MAX_DEPTH = 200;

/** Bytes or JSON that are not a value of the shape asked for. */
export class MalformedValue extends Error {}

export function isTfObject(value: TfValue | undefined): value is TfObject {
  if (typeof value !== "object" || value === null) return false;
  return !(Array.isArray(value) || value instanceof BigNumber || value instanceof Dynamic);
}

/** An attribute, an entry or an item. Null where there is none. */
export function child(value: TfValue, step: string | number): TfValue {
  if (typeof step === "number") return Array.isArray(value) ? (value[step] ?? null) : null;
  return isTfObject(value) && Object.hasOwn(value, step) ? (value[step] ?? null) : null;
}

export function mapEntries(map: TfObject, change: (value: TfValue, key: string) => TfValue): TfObject {
  const result: TfObject = {};
  for (const key of Object.keys(map)) setKey(result, key, change(map[key] ?? null, key));
  return result;
}

/** A map with its keys in order: providers send them in any. */
export function toMap(entries: [string, TfValue][]): TfObject {
  return Object.fromEntries(entries.sort(([a], [b]) => order(a, b)));
}

export function isWhollyKnown(value: TfValue): boolean {
  if (typeof value !== "object" || value === null || value instanceof BigNumber) return value !== TF_UNKNOWN;
  if (value instanceof Dynamic) return isWhollyKnown(value.value);
  return (Array.isArray(value) ? value : Object.values(value)).every(isWhollyKnown);
}

export function unknownAsNull(value: TfValue): TfValue {
  if (value === TF_UNKNOWN) return null;
  if (value instanceof Dynamic) return new Dynamic(value.type, unknownAsNull(value.value));
  if (Array.isArray(value)) return value.map(unknownAsNull);
  return isTfObject(value) ? mapEntries(value, unknownAsNull) : value;
}

/** Whether two values of one shape are alike. An unknown is like any other unknown. */
export function sameValue(a: TfValue, b: TfValue): boolean {
  if (a === b) return true;
  if (a instanceof BigNumber) return b instanceof BigNumber && a.text === b.text;
  if (a instanceof Dynamic)
    return b instanceof Dynamic && sameValue(a.type as TfValue, b.type as TfValue) && sameValue(a.value, b.value);
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => sameValue(item, b[index] ?? null));
  }
  if (!isTfObject(a) || !isTfObject(b)) return false;
  const keys = Object.keys(a);
  if (keys.length !== Object.keys(b).length) return false;
  return keys.every((key) => Object.hasOwn(b, key) && sameValue(a[key] ?? null, b[key] ?? null));
}

/**
 * A text that two values of one shape share exactly when they are alike. A `loose` one leaves out what is null or
 * empty in an object.
 */
export function fingerprint(value: TfValue, loose = false): string {
  if (value === TF_UNKNOWN) return "~";
  if (value instanceof BigNumber) return value.text;
  if (value instanceof Dynamic) return `<${fingerprint(value.type as TfValue)}>${fingerprint(value.value, loose)}`;
  if (Array.isArray(value)) return `[${value.map((item) => fingerprint(item, loose)).join()}]`;
  if (!isTfObject(value)) return JSON.stringify(value);
  const keys = Object.keys(value).filter((key) => !loose || !isEmpty(value[key] ?? null));
  return `{${keys
    .sort()
    .map((key) => `${JSON.stringify(key)}:${fingerprint(value[key] ?? null, loose)}`)
    .join()}}`;
}

/** Whether it is null, `""`, `0`, `false`, or has no items. */
export function isEmpty(value: TfValue): boolean {
  if (isTfObject(value)) return Object.keys(value).length === 0;
  return Array.isArray(value) ? value.length === 0 : !value;
}

/**
 * The items in a fixed order, each once. Items that hold unknowns may yet differ, so they all stay. The order holds
 * when a legacy provider turns a null into an empty value.
 */
export function toSet(items: TfValue[]): TfValue[] {
  if (items.length < 2) return items;
  if (items.every((item) => typeof item === "string") || items.every((item) => typeof item === "number")) {
    return [...new Set<string | number>(items)].sort(order);
  }
  const keyed = items
    .map((item): { item: TfValue; key: string } => ({ item, key: `${fingerprint(item, true)} ${fingerprint(item)}` }))
    .sort((a, b) => order(a.key, b.key));
  return keyed
    .filter(({ item, key }, index) => key !== keyed[index - 1]?.key || !isWhollyKnown(item))
    .map(({ item }) => item);
}

function order(a: string | number, b: string | number): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
