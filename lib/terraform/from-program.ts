import { type Problem, throwProblems } from "../model/errors.ts";
import { formatPath, type PropertyPath } from "../model/path.ts";
import { plural } from "../model/plural.ts";
import { didYouMean, nearest } from "../model/suggest.ts";
import {
  getKey,
  isMap,
  isReference,
  isUnknown,
  type PropertyMap,
  reveal,
  setKey,
  TYPE_PREFIX,
  unwrap,
  type Value,
} from "../model/value.ts";
import { isInput, type ValueType } from "../schema/types.ts";
import { fromDouble, numberText, parseNumber } from "./number.ts";
import { absentValue, type CollectionShape, type Member, type ObjectShape, type Shape, shapeOfType } from "./shape.ts";
import { Dynamic, MAX_DEPTH, TF_UNKNOWN, type TfObject, type TfValue, toMap, toSet } from "./value.ts";

interface Conversion {
  /** Where the value lies, for messages. */
  path?: PropertyPath;
  /** Whether a list or an object may come as JSON text, as it does from stack config. */
  jsonText?: boolean;
  /** Whether a required attribute may be missing, which leaves it to the provider to object. */
  partial?: boolean;
  /** Whether an unknown inside a dynamic value is taken to be a string, as most are. Otherwise it has no type. */
  unknownStrings?: boolean;
}

/**
 * A program's value as a provider must get it. Strings, numbers and booleans convert as they do in Terraform.
 * No message quotes a value, since any may be a secret.
 * @throws `invalid_input`, for each fault
 */
export function fromProgram(shape: Shape, value: Value, conversion: Conversion = {}): TfValue {
  const stated = isMap(value) ? Object.entries(value).filter(([key]) => key.startsWith(TYPE_PREFIX)) : [];
  const converter = new Converter(
    conversion,
    Object.assign({}, ...stated.map(([, types]) => reveal(types)).filter(isMap)),
  );
  const result = converter.value(shape, value);
  throwProblems(converter.problems);
  return result;
}

const EXPECTED = {
  string: "a string",
  number: "a number",
  bool: "true or false",
  dynamic: "plain data",
  list: "a list",
  set: "a list",
  tuple: "a list",
  map: "an object",
  object: "an object",
} as const;

const BROKEN_TEXT = "It holds half of a surrogate pair, as a string does that was cut in the middle of a character.";

class Converter {
  readonly problems: Problem[] = [];
  readonly #path: PropertyPath;
  readonly #jsonText: boolean;
  readonly #partial: boolean;
  readonly #unknownType: ValueType;

  /** The types that Terraform's language has stated for dynamic values, by path. */
  readonly #types: Record<string, ValueType>;

  constructor(
    { path = [], jsonText = false, partial = false, unknownStrings }: Conversion,
    types: Record<string, ValueType> = {},
  ) {
    this.#unknownType = unknownStrings ? "string" : "dynamic";
    this.#types = types;
    this.#path = [...path];
    this.#jsonText = jsonText;
    this.#partial = partial;
  }

  value(shape: Shape, given: Value): TfValue {
    const value = this.#open(shape, given);
    if (value === null) return null;
    if (isUnknown(value)) return TF_UNKNOWN;
    const result = this.#convert(shape, value);
    if (result !== undefined) return result;
    const expected = "lone" in shape && shape.lone ? EXPECTED.object : EXPECTED[shape.kind];
    const hint = isReference(value) ? "Pass one of its outputs, such as its id." : undefined;
    return this.#fail(`must be ${expected}, not ${describe(value)}`, hint);
  }

  #open(shape: Shape, given: Value): Value {
    const value = unwrap(given);
    const structured = "item" in shape || shape.kind === "object" || shape.kind === "tuple";
    if (!this.#jsonText || !structured || typeof value !== "string") return value;
    try {
      return JSON.parse(value) as Value;
    } catch {
      return value;
    }
  }

  #convert(shape: Shape, value: Value): TfValue | undefined {
    switch (shape.kind) {
      case "string":
        if (typeof value === "number") return numberText(value);
        return typeof value === "object" ? undefined : this.#text(String(value));
      case "number":
        if (typeof value === "number") return fromDouble(value);
        return typeof value === "string" ? parseNumber(value) : undefined;
      case "bool":
        if (typeof value === "boolean") return value;
        return value === "true" || value === "false" ? value === "true" : undefined;
      case "dynamic": {
        const [type, inner] = this.#stated(value) ?? this.#infer(value);
        return new Dynamic(type, inner);
      }
      case "list":
      case "set":
        return this.#items(shape, value);
      case "tuple":
        if (!Array.isArray(value)) return undefined;
        if (value.length !== shape.items.length) return this.#fail(`must have ${count(shape.items.length)}`);
        return shape.items.map((item, index) => this.#at(index, () => this.value(item, value[index] ?? null)));
      case "map":
        if (!isMap(value)) return undefined;
        return toMap(
          Object.entries(value).map(([key, item]) => [this.#key(key), this.#at(key, () => this.#item(shape, item))]),
        );
      case "object":
        return isMap(value) ? this.#object(shape, value) : undefined;
    }
  }

  #items(shape: CollectionShape, value: Value): TfValue | undefined {
    if (isMap(value) && shape.item.kind === "object") return [this.value(shape.item, value)];
    if (!Array.isArray(value)) return undefined;
    const items = value.map((item, index) => this.#at(index, () => this.#item(shape, item)));
    return shape.kind === "set" ? toSet(items) : items;
  }

  #item({ item }: CollectionShape, value: Value): TfValue {
    // Providers crash on a null block, which Terraform's language cannot express.
    const nested = item.kind === "object" && item.members.every((member) => member.field);
    return nested && unwrap(value) === null ? this.#fail("must be an object, not null") : this.value(item, value);
  }

  #object(shape: ObjectShape, value: PropertyMap): TfObject {
    const meant = new Set<string>();
    for (const key of Object.keys(value)) {
      if (shape.byKey.has(key) || (this.#path.length === 0 && key.startsWith(TYPE_PREFIX))) continue;
      const inputs = shape.members.filter(({ field }) => !field || isInput(field)).map((member) => member.key);
      const near = nearest(key, inputs);
      if (near) meant.add(near);
      const all = inputs.length > 0 && inputs.length <= 20 ? `The properties are ${inputs.join(", ")}.` : undefined;
      this.#at(key, () => this.#fail("is not a known property", didYouMean(key, inputs) ?? all));
    }
    const object: TfObject = {};
    for (const member of shape.members) {
      const given = unwrap(getKey(value, member.key) ?? null);
      const required = member.field?.required && (member.field.block || !this.#partial);
      // A misspelled property is one fault, not also a missing one.
      if (given === null && required && !meant.has(member.key)) {
        this.#at(member.key, () => this.#fail("is required"));
      }
      setKey(
        object,
        member.name,
        given === null ? absentValue(member) : this.#at(member.key, () => this.#member(member, given)),
      );
    }
    return object;
  }

  #member({ field, shape }: Member, given: Value): TfValue {
    if (field && !isInput(field)) return this.#fail("is set by the provider, and cannot be given");
    const value = this.value(shape, given);
    if (!field?.block || !Array.isArray(value)) return value;
    const { minItems = 0, maxItems = Number.POSITIVE_INFINITY } = field;
    if (value.length < minItems) return this.#fail(`must have at least ${count(minItems)}`);
    return value.length > maxItems ? this.#fail(`must have at most ${count(maxItems)}`) : value;
  }

  /** A transform may have made the value into one of another type. */
  #stated(value: Value): [ValueType, TfValue] | undefined {
    const path = formatPath(this.#path);
    const type = Object.hasOwn(this.#types, path) ? this.#types[path] : undefined;
    const inner = new Converter({ path: this.#path });
    const converted = type && inner.value(shapeOfType(type, "as-typed"), value);
    return type && inner.problems.length === 0 ? [type, converted ?? null] : undefined;
  }

  /** A list is a tuple, and a map an object, as they are when written in Terraform's language. */
  #infer(given: Value): [ValueType, TfValue] {
    const value = unwrap(given);
    if (this.#path.length > MAX_DEPTH / 2) return ["dynamic", this.#fail(`is nested more than ${MAX_DEPTH / 2} deep`)];
    if (value === null) return ["dynamic", null];
    if (isUnknown(value)) return [this.#unknownType, TF_UNKNOWN];
    if (typeof value === "string") return ["string", this.#text(value)];
    if (typeof value === "boolean") return ["bool", value];
    if (typeof value === "number") return ["number", this.value({ kind: "number" }, value)];
    if (Array.isArray(value)) {
      const items = value.map((item, index) => this.#at(index, () => this.#infer(item)));
      return [["tuple", items.map(([type]) => type)], items.map(([, item]) => item)];
    }
    if (!isMap(value)) return ["dynamic", this.#fail(`must be plain data, not ${describe(value)}`)];
    const keys = Object.keys(value).sort();
    const entries = keys.map((key) => [this.#key(key), this.#at(key, () => this.#infer(value[key] ?? null))] as const);
    return [
      ["object", Object.fromEntries(entries.map(([key, [type]]) => [key, type]))],
      Object.fromEntries(entries.map(([key, [, item]]) => [key, item])),
    ];
  }

  /** Providers take UTF-8, in which half a character would arrive as another one. */
  #text(text: string): TfValue {
    return text.isWellFormed() ? text : this.#fail("is not valid Unicode", BROKEN_TEXT);
  }

  #key(key: string): string {
    if (!key.isWellFormed()) this.#fail("has a key that is not valid Unicode", BROKEN_TEXT);
    return key;
  }

  #at<T>(step: string | number, convert: () => T): T {
    this.#path.push(step);
    const result = convert();
    this.#path.pop();
    return result;
  }

  #fail(fault: string, hint?: string): null {
    const message = `${formatPath(this.#path.slice(0, 20))} ${fault}`;
    this.problems.push({ code: "invalid_input", message, ...(hint && { hint }) });
    return null;
  }
}

function describe(value: Value): string {
  if (Array.isArray(value)) return "a list";
  if (typeof value !== "object") return Number.isNaN(value) ? "NaN" : `a ${typeof value}`;
  return isMap(value) ? "an object" : isReference(value) ? "a resource" : "an asset or archive";
}

function count(items: number): string {
  return `${items} ${plural(items, "item")}`;
}
