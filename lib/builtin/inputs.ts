import { type Problem, throwProblems } from "../model/errors.ts";
import { didYouMean, nearest } from "../model/suggest.ts";
import {
  getKey,
  isMap,
  isObject,
  isSecret,
  isUnknown,
  type PropertyMap,
  secret,
  unwrap,
  type Value,
} from "../model/value.ts";

/** Says how a known value is wrong, as the rest of a sentence about the input. It never repeats the value. */
export type Rule = (value: Value) => string | undefined;

interface Field {
  rule: Rule;
  required?: boolean;
  fallback?: Value;
}

export type Fields = Record<string, Field>;

/**
 * The inputs with defaults filled in and nulls left out. Unknowns pass.
 * @throws `invalid_input`, for each fault.
 */
export function checkInputs(fields: Fields, inputs: PropertyMap): PropertyMap {
  const names = Object.keys(fields);
  const problems: Problem[] = [];
  const misspelled = new Set<string | undefined>();
  for (const name of Object.keys(inputs)) {
    if (Object.hasOwn(fields, name)) continue;
    misspelled.add(nearest(name, names));
    const hint =
      didYouMean(name, names) ?? (names.length > 0 ? `The inputs are ${names.join(", ")}.` : "It takes no inputs.");
    problems.push({ code: "invalid_input", message: `there is no input ${JSON.stringify(name)}`, hint });
  }
  const checked: PropertyMap = {};
  for (const [name, { rule, required, fallback }] of Object.entries(fields)) {
    const given = getKey(inputs, name) ?? null;
    const value = unwrap(given);
    if (value === null) {
      if (fallback !== undefined) checked[name] = fallback;
      else if (required && !misspelled.has(name)) {
        problems.push({ code: "invalid_input", message: `${name} is required` });
      }
      continue;
    }
    const fault = isUnknown(value) ? undefined : rule(value);
    if (fault) problems.push({ code: "invalid_input", message: `${name} ${fault}` });
    checked[name] = given;
  }
  throwProblems(problems);
  return checked;
}

/** A checked string input, with its secrecy opened. Undefined if it is absent or unknown. */
export function knownText(inputs: PropertyMap, name: string): string | undefined {
  const value = unwrap(inputs[name]);
  return typeof value === "string" && !isUnknown(value) ? value : undefined;
}

/** `value`, as secret as `source` is. */
export function secretLike(source: Value | undefined, value: Value): Value {
  return isSecret(source) ? secret(value) : value;
}

export function mustBe(wanted: string, value: Value): string {
  return `must be ${wanted}, not ${kindOf(value)}`;
}

function kindOf(value: Value): string {
  if (value === null) return "null";
  if (Array.isArray(value)) return "an array";
  if (isObject(value)) return isMap(value) ? "an object" : "a resource or an asset";
  return `a ${typeof value}`;
}

export const text: Rule = (value) => (typeof value === "string" ? undefined : mustBe("a string", value));

/** A string that the operating system is given, and so one that a NUL would cut short. */
export const systemText: Rule = (value) =>
  text(value) ?? (String(value).includes("\0") ? "must not hold a NUL character" : undefined);

export const pathText: Rule = (value) => systemText(value) ?? (value === "" ? "must not be empty" : undefined);

export const modeText: Rule = (value) => {
  const wanted = 'a string of octal digits, such as "0600"';
  if (typeof value !== "string") return mustBe(wanted, value);
  return /^0?[0-7]{3,4}$/.test(value) ? undefined : `must be ${wanted}`;
};

/** Applies a rule to each known item of a list or map. */
export function eachItem(items: [label: string, item: Value][], rule: Rule): string | undefined {
  for (const [label, item] of items) {
    const fault = isUnknown(unwrap(item)) ? undefined : rule(unwrap(item));
    if (fault) return `${label} ${fault}`;
  }
  return undefined;
}
