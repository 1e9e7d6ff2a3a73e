import { convert } from "./convert.ts";
import { define, type FunctionTable, integerOf, integerValue, numberOf, reject, textOf, wrongType } from "./define.ts";
import { add, compareNum, floor, fromDouble, type Num, negate, sign, toJsNumber } from "./number.ts";
import type { HclFunction } from "./scope.ts";
import { LimitError } from "./source.ts";
import { isSequence, isWhollyKnown, listValue, numberValue, UNKNOWN, unknownValue, type Value } from "./value.ts";

/** Terraform's own limit. */
const MAX_RANGE = 1024;
const MAX_DIGITS = 10_000;
const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

const onNumber = (call: (n: Num) => Num): HclFunction =>
  define(["number"], "number", (n) => numberValue(call(numberOf(n))));

function onDoubles(call: (a: number, b: number) => number): HclFunction {
  return define(["number", "number"], "number", (a, b) =>
    numberValue(fromDouble(call(toJsNumber(numberOf(a)), toJsNumber(numberOf(b))))),
  );
}

function extreme(direction: 1 | -1): HclFunction {
  const better = (a: Value, b: Value): Value => (compareNum(numberOf(b), numberOf(a)) * direction > 0 ? b : a);
  return define(["number"], "number", (...all) => all.reduce(better), { variadic: "number" });
}

const LOG_SERIES = [
  0.6666666666666735, 0.3999999999940942, 0.2857142874366239, 0.22222198432149784, 0.1818357216161805,
  0.15313837699209373, 0.14798198605116586,
] as const;
const [LN2_HIGH, LN2_LOW] = [0.6931471803691238, 1.9082149292705877e-10];

/** By fdlibm's series, as in Go. `Math.log` can differ in the last bit, which `ceil(log(n, 3))` shows. */
function naturalLog(n: number): number {
  if (!(n > 1e-300 && n < 1e300)) return Math.log(n);
  const twos = Math.round(Math.log2(n));
  const excess = n / 2 ** twos - 1;
  const ratio = excess / (2 + excess);
  const square = ratio * ratio;
  const fourth = square * square;
  const terms = (parity: number): number =>
    LOG_SERIES.reduceRight<number>((sum, term, index) => (index % 2 === parity ? term + fourth * sum : sum), 0);
  const half = 0.5 * excess * excess;
  return (
    twos * LN2_HIGH - (half - (ratio * (half + (square * terms(0) + fourth * terms(1))) + twos * LN2_LOW) - excess)
  );
}

/** The whole part of the exponent is taken by squaring, as Go does, which rounds differently from `Math.pow`. */
function power(base: number, exponent: number): number {
  const direct = base ** exponent;
  if (base === 1) return 1;
  if (!(Math.abs(direct) > 1e-290 && Math.abs(direct) < 1e290)) return direct;
  if (Math.abs(exponent) === 0.5) return exponent > 0 ? Math.sqrt(base) : 1 / Math.sqrt(base);
  let whole = Math.ceil(Math.abs(exponent) - 0.5);
  const fraction = Math.abs(exponent) - whole;
  let result = fraction === 0 ? 1 : Math.exp(fraction * naturalLog(base));
  for (let square = base; whole > 0; whole = Math.floor(whole / 2), square *= square)
    if (whole % 2 === 1) result *= square;
  return exponent < 0 ? 1 / result : result;
}

function parseInteger(given: Value, baseValue: Value): Value {
  if (given.kind !== "string") wrongType("a string", given);
  const base = integerOf(baseValue);
  if (base < 2 || base > 62) reject("the base must be from 2 to 62");
  const text = textOf(given);
  if (text.length > MAX_DIGITS) throw new LimitError("the number is too large");
  const digits = Array.from((base <= 36 ? text.toLowerCase() : text).replace(/^[+-]/, ""), (digit) =>
    DIGITS.indexOf(digit),
  );
  if (digits.length === 0 || digits.some((digit) => digit < 0 || digit >= base))
    reject(`"${text}" is not a whole number in base ${base}`);
  const whole = digits.reduce((sum, digit) => sum * BigInt(base) + BigInt(digit), 0n);
  return integerValue(text.startsWith("-") ? -whole : whole);
}

function range(...args: Value[]): Value {
  if (args.length > 3) reject("it takes 1, 2 or 3 arguments");
  const [start = 0, end = 0, given] = (args.length === 1 ? [numberValue(0), ...args] : args).map(numberOf);
  const step = given ?? (compareNum(end, start) < 0 ? -1 : 1);
  if (step === 0) reject("the step must not be zero");
  if (compareNum(end, start) * sign(step) < 0) reject("the step leads away from the end");
  const items: Value[] = [];
  for (let next = start; compareNum(end, next) * sign(step) > 0; next = add(next, step)) {
    if (items.push(numberValue(next)) > MAX_RANGE) reject(`a range has at most ${MAX_RANGE} items`);
  }
  return listValue("number", items);
}

function sum(list: Value): Value {
  if (!isSequence(list)) wrongType("a list, a set or a tuple", list);
  if (list.items.length === 0) reject("the list is empty");
  if (!isWhollyKnown(list)) return unknownValue("number");
  const numbers = list.items.map((item) =>
    item.kind === "null" ? reject("an item is null") : numberOf(convert(item, "number")),
  );
  return numberValue(numbers.reduce(add));
}

export const NUMBER_FUNCTIONS: FunctionTable = {
  abs: onNumber((n) => (sign(n) < 0 ? negate(n) : n)),
  ceil: onNumber((n) => negate(floor(negate(n)))),
  floor: onNumber(floor),
  log: onDoubles((n, base) => naturalLog(n) / naturalLog(base)),
  max: extreme(1),
  min: extreme(-1),
  parseint: define(
    ["dynamic", "number"],
    ([text = UNKNOWN]) => (text.type === "string" ? "number" : wrongType("a string", text)),
    parseInteger,
  ),
  pow: onDoubles(power),
  range: define(["number"], ["list", "number"], range, { variadic: "number" }),
  signum: define(["number"], "number", (n) => numberValue(Math.sign(integerOf(n)))),
  sum: define(["dynamic"], "number", sum),
};
