/** Between HCL's values and JavaScript's. */
import { fromBigInt, toJsNumber } from "./number.ts";
import { ValueError } from "./source.ts";
import { boolValue, isMapping, NULL, numberValue, objectValue, stringValue, tupleValue, type Value } from "./value.ts";

/** A function, or an instance of a class such as an Output, where a value is required. */
export class NotDataError extends ValueError {}

/** Arrays become tuples. An attribute that is undefined is left out. @throws a {@link NotDataError}. */
export function fromPlain(plain: unknown): Value {
  if (plain === null || plain === undefined) return NULL;
  if (typeof plain === "string") return stringValue(plain);
  if (typeof plain === "boolean") return boolValue(plain);
  if (typeof plain === "number") return numberValue(plain);
  if (typeof plain === "bigint") return numberValue(fromBigInt(plain));
  if (Array.isArray(plain)) return tupleValue(Array.from(plain, fromPlain));
  if (typeof plain !== "object" || ![null, Object.prototype].includes(Object.getPrototypeOf(plain)))
    throw new NotDataError("only strings, numbers, booleans, null, arrays and plain objects are values");
  const given = Object.entries(plain).filter(([, item]) => item !== undefined);
  return objectValue(given.map(([name, item]) => [name, fromPlain(item)]));
}

/** Drops types and marks, and rounds numbers to doubles. @throws a `ValueError` for an unknown. */
export function toPlain(value: Value): unknown {
  if (value.kind === "unknown") throw new ValueError("the value is not known yet");
  if (value.kind === "null") return null;
  if (value.kind === "number") return toJsNumber(value.value);
  if (value.kind === "string" || value.kind === "bool") return value.value;
  if (!isMapping(value)) return value.items.map(toPlain);
  return Object.fromEntries(Array.from(value.entries, ([name, item]) => [name, toPlain(item)]));
}
