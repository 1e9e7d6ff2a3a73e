/** What the files of built-in functions share. An accessor takes a known argument of the type that its parameter names. */
import { fromBigInt, isInteger, type Num, toBigInt } from "./number.ts";
import type { HclFunction, Parameter } from "./scope.ts";
import { ValueError } from "./source.ts";
import { describeType, type Type } from "./types.ts";
import {
  listValue,
  type NumberValue,
  numberValue,
  type Sequence,
  type StringValue,
  stringValue,
  type Value,
} from "./value.ts";

export type FunctionTable = Readonly<Record<string, HclFunction>>;

export const STRINGS: Type = ["list", "string"];
export const ANY_LIST: Type = ["list", "dynamic"];
/** A collection whose items keep their own marks. */
export const MARKED: Parameter = { type: "dynamic", allowMarked: true };
/** Every value reaches the function. */
export const ANYTHING: Parameter = { type: "dynamic", allowNull: true, allowUnknown: true, allowDynamic: true };

const asParameter = (given: Type | Parameter): Parameter =>
  typeof given === "object" && "type" in given ? given : { type: given };

export function define(
  parameters: readonly (Type | Parameter)[],
  returns: HclFunction["returns"],
  call: (...args: Value[]) => Value,
  { variadic, nullable }: { variadic?: Type | Parameter; nullable?: boolean } = {},
): HclFunction {
  return {
    parameters: parameters.map(asParameter),
    variadic: variadic && asParameter(variadic),
    returns,
    nullable,
    call: (args) => call(...args),
  };
}

/** A function from as many strings as `call` takes, to a string. */
export function onStrings(call: (...texts: string[]) => string): HclFunction {
  return define(Array<Type>(call.length).fill("string"), "string", (...args) => stringValue(call(...args.map(textOf))));
}

export function reject(message: string): never {
  throw new ValueError(message);
}

export function wrongType(wanted: string, value: Value): never {
  reject(
    `${wanted} is required, not ${value.type === "dynamic" ? "null" : `a value of type ${describeType(value.type)}`}`,
  );
}

export function textOf(value: Value): string {
  return value.kind === "null" ? reject("an item is null, where a string is required") : (value as StringValue).value;
}

export const numberOf = (value: Value): Num => (value as NumberValue).value;
export const itemsOf = (value: Value): readonly Value[] => (value as Sequence).items;

export function bigIntOf(value: Value): bigint {
  return isInteger(numberOf(value)) ? toBigInt(numberOf(value)) : reject("a whole number is required");
}

/** A whole number of 64 bits. One past 53 bits is rounded. */
export function integerOf(value: Value): number {
  const whole = bigIntOf(value);
  return BigInt.asIntN(64, whole) === whole ? Number(whole) : reject("the number is too large");
}

export const integerValue = (whole: bigint): Value => numberValue(fromBigInt(whole));
export const stringList = (texts: readonly string[]): Value => listValue("string", texts.map(stringValue));

/** The type of the first argument, as a function's result. */
export const firstType = ([first]: readonly Value[]): Type => first?.type ?? "dynamic";

let segmenter: Intl.Segmenter | undefined;

/** The characters that a reader sees: a letter with its accents is one. */
export function graphemes(text: string): string[] {
  if (/^[ -~\t\n]*$/.test(text)) return text.split("");
  segmenter ??= new Intl.Segmenter("und");
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}
