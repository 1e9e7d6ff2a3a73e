/** Values as a `terraform.tfstate` holds them, which is also what a provider's upgrade call reads. */
import { box, unbox } from "./boxing.ts";
import { BigNumber, fromDouble, numberText, parseNumber } from "./number.ts";
import { DYNAMIC, type Shape, shapeAt, shapeOfType, typeOfShape } from "./shape.ts";
import { Dynamic, MAX_DEPTH, MalformedValue, TF_UNKNOWN, type TfValue, toMap, toSet } from "./value.ts";

/** An unknown is written as null. */
export function toStateJson(shape: Shape, given: TfValue): string {
  const value = "boxed" in shape && shape.boxed ? box(shape, given) : given;
  if (value === TF_UNKNOWN) return "null";
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  if (value instanceof BigNumber) return value.finite ? value.text : JSON.stringify(value.text);
  if (value instanceof Dynamic) {
    const inner = toStateJson(shapeOfType(value.type, "as-typed"), value.value);
    return `{"value":${inner},"type":${JSON.stringify(value.type)}}`;
  }
  const inner = (item: TfValue, step: string | number): string => toStateJson(shapeAt(shape, step) ?? DYNAMIC, item);
  if (Array.isArray(value)) return `[${value.map(inner).join()}]`;
  const entries = Object.keys(value).map((key) => `${JSON.stringify(key)}:${inner(value[key] ?? null, key)}`);
  return `{${entries.join()}}`;
}

/**
 * An attribute that is missing is null, and one that the shape lacks is dropped.
 * @throws a {@link MalformedValue}
 */
export function fromStateJson(shape: Shape, text: string): TfValue {
  let parsed: unknown;
  try {
    // The reviver keeps every digit, and is slow enough to be worth avoiding where no number could need it.
    parsed = /\d[\d.]{15}|\de/i.test(text) ? JSON.parse(text, keepDigits) : JSON.parse(text);
  } catch {
    throw new MalformedValue("expected JSON");
  }
  return read(shape, parsed, 0);
}

function keepDigits(_key: string, value: unknown, context?: { source?: string }): unknown {
  return typeof value === "number" && context?.source ? (parseNumber(context.source) ?? value) : value;
}

function read(shape: Shape, json: unknown, depth: number): TfValue {
  if (json === null || json === undefined) return null;
  if (depth > MAX_DEPTH) throw new MalformedValue(`a value is nested more than ${MAX_DEPTH} deep`);
  if ("boxed" in shape && shape.boxed) return unbox(shape, read(DYNAMIC, json, depth + 1), DYNAMIC);
  const value = readKind(shape, json, (inner, item) => read(inner, item, depth + 1));
  if (value === undefined) throw new MalformedValue(`expected a ${shape.kind}`);
  return value;
}

function readKind(shape: Shape, json: unknown, inner: (shape: Shape, json: unknown) => TfValue): TfValue | undefined {
  const isNumber = typeof json === "number" || json instanceof BigNumber;
  const isRecord = typeof json === "object" && json !== null && !isNumber && !Array.isArray(json);
  const entries = isRecord ? new Map<string, unknown>(Object.entries(json)) : undefined;
  switch (shape.kind) {
    case "string":
      return typeof json === "string" ? json : isNumber ? numberText(json) : undefined;
    case "bool":
      return typeof json === "boolean" ? json : undefined;
    case "number":
      if (json instanceof BigNumber) return json;
      return typeof json === "number" ? fromDouble(json) : typeof json === "string" ? parseNumber(json) : undefined;
    case "dynamic": {
      const actual = shapeOfType(entries?.get("type"), "as-typed");
      const value = inner(actual, entries?.get("value"));
      return value === null || value instanceof Dynamic ? value : new Dynamic(typeOfShape(actual), value);
    }
    case "list":
    case "set": {
      const items = Array.isArray(json) ? json.map((item) => inner(shape.item, item)) : undefined;
      return items && shape.kind === "set" ? toSet(items) : items;
    }
    case "tuple":
      return Array.isArray(json) ? shape.items.map((item, index) => inner(item, json[index])) : undefined;
    case "map":
      return entries && toMap([...entries].map(([key, item]) => [key, inner(shape.item, item)]));
    case "object":
      return (
        entries && Object.fromEntries(shape.members.map(({ name, shape }) => [name, inner(shape, entries.get(name))]))
      );
  }
}
