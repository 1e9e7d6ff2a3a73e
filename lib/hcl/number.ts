/**
 * Terraform's numbers are binary floats with 512 bits of precision, printed with the fewest digits that identify them.
 * The digits reach resources as text, so they are computed here the same way. Whole numbers that a double holds
 * exactly, which are nearly all, stay JavaScript numbers.
 */
import { LimitError, ValueError } from "./source.ts";

/** A safe integer, an infinity, or a {@link Float}. Each number has one form. */
export type Num = number | Float;

/** `mantissa * 2 ** exponent`. */
export interface Float {
  readonly mantissa: bigint;
  readonly exponent: number;
  /** In bits: 512, or 53 for the result of `pow` or `log`. */
  readonly precision: number;
}

const PRECISION = 512;
/** About 1e±19,000. Printing takes time in proportion to the square of the exponent. */
const MAX_EXPONENT = 65_536;

const magnitude = (n: bigint): bigint => (n < 0n ? -n : n);
const bitLength = (n: bigint): number => magnitude(n).toString(2).length;

/** Rounds to the nearest, and a tie to even. */
function round(signed: bigint, power: number, precision: number): Num {
  if (signed === 0n) return 0;
  let [mantissa, exponent] = [magnitude(signed), power];
  const excess = bitLength(mantissa) - precision;
  if (excess > 0) {
    const half = 1n << BigInt(excess - 1);
    const rest = mantissa & (half * 2n - 1n);
    mantissa >>= BigInt(excess);
    if (rest > half || (rest === half && (mantissa & 1n) === 1n)) mantissa++;
    exponent += excess;
  }
  const zeros = bitLength(mantissa & -mantissa) - 1;
  mantissa >>= BigInt(zeros);
  exponent += zeros;
  if (Math.abs(exponent) > MAX_EXPONENT) throw new LimitError("the number is too large or too small");
  if (signed < 0n) mantissa = -mantissa;
  if (exponent >= 0 && bitLength(mantissa) + exponent <= 53) return Number(mantissa << BigInt(exponent));
  return { mantissa, exponent, precision };
}

function toFloat(n: Num): Float {
  return typeof n === "number" ? { mantissa: BigInt(n), exponent: 0, precision: PRECISION } : n;
}

function quotient(top: bigint, bottom: bigint, exponent: number, precision: number): Num {
  const shift = Math.max(0, precision + 2 + bitLength(bottom) - bitLength(top));
  const scaled = magnitude(top) << BigInt(shift);
  // One more bit records a remainder, so that a value just past a tie is not rounded as one.
  const bits = ((scaled / magnitude(bottom)) << 1n) | (scaled % bottom === 0n ? 0n : 1n);
  return round(top < 0n !== bottom < 0n ? -bits : bits, exponent - shift - 1, precision);
}

export const isInfinite = (n: Num): boolean => n === Infinity || n === -Infinity;
export const isInteger = (n: Num): boolean => (typeof n === "number" ? Number.isFinite(n) : n.exponent >= 0);
export const sign = (n: Num): number => Math.sign(typeof n === "number" ? n : Number(n.mantissa));

export function fromBigInt(n: bigint): Num {
  return round(n, 0, Math.max(PRECISION, bitLength(n)));
}

/** The number that a decimal text spells, or undefined. */
export function parseNum(text: string): Num | undefined {
  if (/^-?\d{1,15}$/.test(text)) return Number(text) + 0;
  if (/^[+-]?[Ii]nf$/.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  const [, minus, whole = "", fraction = "", base, power = "0"] =
    /^(?:\+|(-))?(\d*)(?:\.(\d*))?(?:([eEpP])([+-]?\d+))?$/.exec(text) ?? [];
  if (whole + fraction === "") return undefined;
  const binary = base === "p" || base === "P";
  const tens = (binary ? 0 : Number(power)) - fraction.length;
  if (Math.abs(tens) + whole.length > MAX_EXPONENT / 3) throw new LimitError("the number is too large or too small");
  const digits = BigInt((minus ?? "") + whole + fraction);
  const twos = binary ? Number(power) : 0;
  if (tens >= 0) return round(digits * 10n ** BigInt(tens), twos, PRECISION);
  return quotient(digits, 10n ** BigInt(-tens), twos, PRECISION);
}

/** The number that a double is printed as: 0.1 is a tenth. */
export function fromJsNumber(double: number): Num {
  if (Number.isSafeInteger(double) || isInfinite(double)) return double + 0;
  const parsed = parseNum(String(double));
  if (parsed === undefined) throw new ValueError("the result is not a number");
  return parsed;
}

/** A double's exact value, with a double's precision. */
export function fromDouble(double: number): Num {
  if (!Number.isFinite(double)) return fromJsNumber(double);
  let [scaled, exponent] = [double, 0];
  for (; !Number.isInteger(scaled); exponent--) scaled *= 2;
  return round(BigInt(scaled), exponent, 53);
}

export function toJsNumber(n: Num): number {
  return typeof n === "number" ? n : Number(numText(n));
}

/** Drops the fraction. */
export function toBigInt(n: Num): bigint {
  if (isInfinite(n)) throw new ValueError("a finite number is required");
  const { mantissa, exponent } = toFloat(n);
  return exponent >= 0 ? mantissa << BigInt(exponent) : mantissa / (1n << BigInt(-exponent));
}

export function negate(n: Num): Num {
  return typeof n === "number" ? 0 - n : { ...n, mantissa: -n.mantissa };
}

/** Arithmetic with an infinity, where only the other operand's sign matters. */
function unbounded(result: number): Num {
  if (Number.isNaN(result)) throw new ValueError("the result is not a number");
  return result + 0;
}
const signOrInfinity = (n: Num): number => (isInfinite(n) ? (n as number) : sign(n));

export function add(a: Num, b: Num): Num {
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a + b)) return a + b;
  if (isInfinite(a) || isInfinite(b)) return unbounded(signOrInfinity(a) + signOrInfinity(b));
  const [x, y] = [toFloat(a), toFloat(b)];
  const exponent = Math.min(x.exponent, y.exponent);
  const sum = (x.mantissa << BigInt(x.exponent - exponent)) + (y.mantissa << BigInt(y.exponent - exponent));
  return round(sum, exponent, Math.max(x.precision, y.precision));
}

export function subtract(a: Num, b: Num): Num {
  return add(a, negate(b));
}

export function multiply(a: Num, b: Num): Num {
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a * b)) return a * b + 0;
  if (isInfinite(a) || isInfinite(b)) return unbounded(signOrInfinity(a) * signOrInfinity(b));
  const [x, y] = [toFloat(a), toFloat(b)];
  const product = round(x.mantissa * y.mantissa, x.exponent + y.exponent, PRECISION);
  if (typeof product === "number") return product;
  return { ...product, precision: Math.max(x.precision, y.precision, bitLength(product.mantissa)) };
}

export function divide(a: Num, b: Num): Num {
  if (b === 0 || isInfinite(a) || isInfinite(b)) return unbounded(signOrInfinity(a) / signOrInfinity(b));
  if (typeof a === "number" && typeof b === "number" && a % b === 0) return a / b + 0;
  const [x, y] = [toFloat(a), toFloat(b)];
  return quotient(x.mantissa, y.mantissa, x.exponent - y.exponent, Math.max(x.precision, y.precision));
}

export function modulo(a: Num, b: Num): Num {
  if (isInfinite(a) || isInfinite(b)) return multiply(a, b);
  if (b === 0) return a;
  if (typeof a === "number" && typeof b === "number") return (a % b) + 0;
  return subtract(a, multiply(b, fromBigInt(toBigInt(divide(a, b)))));
}

/** Negative, zero or positive. */
export function compareNum(a: Num, b: Num): number {
  if (typeof a === "number" && typeof b === "number") return a < b ? -1 : a > b ? 1 : 0;
  return sign(subtract(a, b));
}

/** Fractions are equal if they print alike, whatever their precision. */
export function sameNum(a: Num, b: Num): boolean {
  if (typeof a === "number" || typeof b === "number") return a === b;
  return isInteger(a) || isInteger(b) ? compareNum(a, b) === 0 : numText(a) === numText(b);
}

export function floor(n: Num): Num {
  return typeof n === "number" || n.exponent >= 0 ? n : fromBigInt(n.mantissa >> BigInt(-n.exponent));
}

/** A magnitude as `0.digits * 10 ** point`, with no zero at either end of `digits`. Zero has no digits. */
export interface Decimal {
  digits: string;
  point: number;
}

function trimmed(digits: string, point: number): Decimal {
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  return { digits: digits.slice(0, end), point: end === 0 ? 0 : point };
}

export function exactDecimal(n: Num): Decimal {
  const { mantissa, exponent } = toFloat(n);
  const whole = magnitude(mantissa) * (exponent >= 0 ? 2n ** BigInt(exponent) : 5n ** BigInt(-exponent));
  const digits = whole.toString();
  return trimmed(digits, digits.length + Math.min(exponent, 0));
}

/** Keeps `count` digits. The default rounds to the nearest, and a tie to even. */
export function roundDecimal({ digits, point }: Decimal, count: number, upward?: boolean): Decimal {
  if (count >= digits.length) return { digits, point };
  if (count < 0) return { digits: "", point: 0 };
  const kept = BigInt(digits.slice(0, count));
  const rest = digits.slice(count);
  if (!(upward ?? (rest === "5" ? kept % 2n === 1n : rest > "5"))) return trimmed(digits.slice(0, count), point);
  const raised = String(kept + 1n);
  return trimmed(raised, point + raised.length - count);
}

/** The fewest digits that are nearer to this number than to its neighbours. */
export function shortestDecimal(n: Num): Decimal {
  const exact = exactDecimal(n);
  if (typeof n === "number") return exact;
  const shift = n.precision + 1 - bitLength(n.mantissa);
  const scaled = magnitude(n.mantissa) << BigInt(shift);
  const halfway = (step: bigint): string =>
    exactDecimal({ ...n, mantissa: scaled + step, exponent: n.exponent - shift }).digits;
  const [lower, upper] = [halfway(-1n), halfway(1n)];
  const inclusive = (scaled & 2n) === 0n;
  for (let index = 0; index < exact.digits.length; index++) {
    const [low, digit, high] = [lower, exact.digits, upper].map((digits) => Number(digits[index] ?? 0));
    const down = low !== digit || (inclusive && index + 1 === lower.length);
    const up = digit !== high && (inclusive || Number(digit) + 1 < Number(high) || index + 1 < upper.length);
    if (down || up) return roundDecimal(exact, index + 1, down && up ? undefined : up);
  }
  return exact;
}

/** With at least `places` digits after the point. */
export function fixedText({ digits, point }: Decimal, places = 0): string {
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, "0") : "0";
  const fraction = (point >= 0 ? digits.slice(point) : "0".repeat(-point) + digits).padEnd(places, "0");
  return fraction === "" ? whole : `${whole}.${fraction}`;
}

/** As `tostring` gives it: no exponent. The infinities are `+Inf` and `-Inf`. */
export function numText(n: Num): string {
  if (typeof n === "number") return Number.isFinite(n) ? String(n) : n > 0 ? "+Inf" : "-Inf";
  return (n.mantissa < 0n ? "-" : "") + fixedText(shortestDecimal(n));
}

/** As `1.50e+03`, with at least `places` digits after the point. */
export function scientificText({ digits, point }: Decimal, places = 0): string {
  const exponent = digits === "" ? 0 : point - 1;
  const power = String(Math.abs(exponent)).padStart(2, "0");
  return `${fixedText({ digits, point: 1 }, places).replace(/^0+(?=\d)/, "")}e${exponent < 0 ? "-" : "+"}${power}`;
}

/** Go's `%g`: with an exponent if that is under -4 or at least `threshold`. */
export function generalText(decimal: Decimal, threshold: number): string {
  const exponent = decimal.point - 1;
  return decimal.digits !== "" && (exponent < -4 || exponent >= threshold)
    ? scientificText(decimal)
    : fixedText(decimal);
}
