/** A number that a double cannot hold. Programs see its digits as a string. */
export class BigNumber {
  /** In one spelling for each number; `+Inf` and `-Inf` too. */
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }

  get finite(): boolean {
    return !this.text.endsWith("Inf");
  }
}

const DECIMAL = /^([+-]?)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,9}))?$/i;

/** More zeros than this are written as an exponent, so that a short text never makes a huge one. */
const MAX_ZEROS = 400;

/** The number that a text spells: a double if that gives the same digits back. Undefined if it spells none. */
export function parseNumber(text: string): number | BigNumber | undefined {
  if (/^[+-]?Inf$/.test(text)) return new BigNumber(text.startsWith("-") ? "-Inf" : "+Inf");
  const digits = spell(text);
  if (digits === undefined) return undefined;
  const double = Number(digits);
  const exact = Math.abs(double) <= Number.MAX_SAFE_INTEGER && spell(String(double)) === digits;
  return exact ? double : new BigNumber(digits);
}

/** The number that a double is usually printed as. Undefined for NaN. */
export function fromDouble(double: number): number | BigNumber | undefined {
  if (Math.abs(double) <= Number.MAX_SAFE_INTEGER) return double === 0 ? 0 : double;
  return parseNumber(String(double).replace("Infinity", "Inf"));
}

export function numberText(value: number | BigNumber): string {
  if (value instanceof BigNumber) return value.text;
  return Number.isInteger(value) ? String(value) : (spell(String(value)) ?? String(value));
}

/** One spelling for each number. */
function spell(text: string): string | undefined {
  const [, sign, whole = "", fraction = "", power = "0"] = DECIMAL.exec(text) ?? [];
  if (whole + fraction === "") return undefined;
  const significant = (whole + fraction).replace(/^0+/, "");
  let end = significant.length;
  while (significant[end - 1] === "0") end--;
  if (end === 0) return "0";
  const digits = significant.slice(0, end);
  const exponent = Number(power) - fraction.length + significant.length - end;
  const point = digits.length + exponent;
  const minus = sign === "-" ? "-" : "";
  if (exponent > MAX_ZEROS || point < -MAX_ZEROS) return `${minus}${digits}e${exponent}`;
  if (exponent >= 0) return minus + digits + "0".repeat(exponent);
  return point > 0
    ? `${minus}${digits.slice(0, point)}.${digits.slice(point)}`
    : `${minus}0.${"0".repeat(-point)}${digits}`;
}
