/** `format` and `formatlist`, with the verbs and flags of Go's `fmt`. */
import { convert } from "./convert.ts";
import {
  ANYTHING,
  bigIntOf,
  define,
  type FunctionTable,
  graphemes,
  numberOf,
  reject,
  STRINGS,
  textOf,
} from "./define.ts";
import { jsonString, jsonText } from "./json.ts";
import {
  exactDecimal,
  fixedText,
  generalText,
  isInfinite,
  type Num,
  numText,
  roundDecimal,
  scientificText,
  shortestDecimal,
  sign,
} from "./number.ts";
import { kindOf } from "./types.ts";
import {
  checkLength,
  isSequence,
  isWhollyKnown,
  lengthBounds,
  listValue,
  stringValue,
  unknownString,
  unknownValue,
  type Value,
} from "./value.ts";

interface Verb {
  letter: string;
  flags: string;
  width: number;
  precision: number | undefined;
}

const VERB = /%(?:(%)|([0#+ -]*)([1-9]\d*)?(?:\.(\d*))?(?:\[([1-9]\d*)\])?([A-Za-z]))?/g;
const RADIXES: Readonly<Record<string, number>> = { b: 2, o: 8, d: 10, x: 16, X: 16 };

function padText(text: string, { flags, width }: Verb): string {
  if (width === 0) return text;
  const padding = (flags.includes("0") ? "0" : " ").repeat(Math.max(0, width - graphemes(text).length));
  return flags.includes("-") ? text + padding : padding + text;
}

function padNumber(negative: boolean, prefix: string, digits: string, { flags, width }: Verb, zeros: boolean): string {
  const start = (negative ? "-" : flags.includes("+") ? "+" : flags.includes(" ") ? " " : "") + prefix;
  if (zeros && flags.includes("0")) return start + digits.padStart(width - start.length, "0");
  return flags.includes("-") ? (start + digits).padEnd(width) : (start + digits).padStart(width);
}

function formatInteger(whole: bigint, verb: Verb): string {
  const { letter, flags, precision } = verb;
  if (whole === 0n && precision === 0) return "";
  const digits = (whole < 0n ? -whole : whole).toString(RADIXES[letter]).padStart(precision ?? 0, "0");
  const prefix = !flags.includes("#") || letter === "d" ? "" : letter === "o" ? "0" : `0${letter}`;
  return padNumber(
    whole < 0n,
    prefix,
    letter === "X" ? digits.toUpperCase() : digits,
    verb,
    precision === undefined && !flags.includes("-"),
  );
}

/** Without the sign. */
function floatDigits(n: Num, letter: string, precision: number | undefined): string {
  const exact = exactDecimal(n);
  const places = precision ?? 6;
  if (letter === "f") return fixedText(roundDecimal(exact, exact.point + places), places);
  if (letter === "e") return scientificText(roundDecimal(exact, places + 1), places);
  if (precision === undefined) return generalText(shortestDecimal(n), 6);
  const rounded = roundDecimal(exact, precision || 1);
  return generalText(rounded, precision || 1);
}

function formatFloat(n: Num, verb: Verb): string {
  if (isInfinite(n)) return numText(n).padStart(verb.width);
  const digits = floatDigits(n, verb.letter.toLowerCase(), verb.precision);
  return padNumber(sign(n) < 0, "", /[EG]/.test(verb.letter) ? digits.toUpperCase() : digits, verb, true);
}

function formatOne(value: Value, verb: Verb): string {
  const { letter, precision } = verb;
  if (letter === "v") {
    const plain = !verb.flags.includes("#");
    if (plain && value.kind === "number")
      return padText(formatFloat(value.value, { letter: "g", flags: "", width: 0, precision: undefined }), verb);
    return padText(plain && value.kind === "string" ? value.value : jsonText(value), verb);
  }
  if (value.kind === "null") reject(`the value for %${letter} is null`);
  if (letter === "t") return jsonText(convert(value, "bool"));
  if (letter in RADIXES) return formatInteger(bigIntOf(convert(value, "number")), verb);
  if ("eEfgG".includes(letter)) return formatFloat(numberOf(convert(value, "number")), verb);
  if (letter !== "s" && letter !== "q") reject(`there is no verb %${letter}`);
  const whole = textOf(convert(value, "string"));
  const text = precision ? graphemes(whole).slice(0, precision).join("") : whole;
  return padText(letter === "q" ? jsonString(text) : text, verb);
}

function formatText(pattern: string, args: readonly Value[]): string {
  let [next, highest, length] = [1, 0, 0];
  const text = pattern.replace(VERB, (whole: string, ...groups: (string | undefined)[]) => {
    const [percent, flags = "", width = "0", precision, index, letter] = groups;
    if (percent) return "%";
    if (!letter) reject('a "%" starts no verb: for a percent sign, write "%%"');
    const position = index === undefined ? next : Number(index);
    next = position + 1;
    highest = Math.max(highest, position);
    const value = args[position - 1] ?? reject(`there is no value for ${whole}`);
    checkLength(Number(width) + Number(precision ?? 0));
    const part = formatOne(value, {
      letter,
      flags,
      width: Number(width),
      precision: precision === undefined ? undefined : Number(precision),
    });
    length += part.length;
    checkLength(length);
    return part;
  });
  return highest < args.length ? reject(`the format uses ${highest} of the ${args.length} values`) : text;
}

function format(pattern: Value, ...args: Value[]): Value {
  if (args.every(isWhollyKnown)) return stringValue(formatText(textOf(pattern), args));
  return unknownString(/^[^%]*(?=%)/.exec(textOf(pattern))?.[0] ?? "");
}

function formatList(pattern: Value, ...args: Value[]): Value {
  const lists = args.filter((value) => value.kind !== "null" && /list|set|tuple|dynamic/.test(kindOf(value.type)));
  const counted = lists.map(lengthBounds).filter(([min, max]) => min === max);
  const [count = 1, other] = new Set(counted.map(([length]) => length));
  if (other !== undefined) reject(`the lists have different lengths, ${count} and ${other}`);
  if (counted.length < lists.length || !lists.every(isSequence)) return unknownValue(STRINGS);
  const rows = Array.from({ length: count }, (_, index) =>
    args.map((value) => (isSequence(value) ? (value.items[index] as Value) : value)),
  );
  return listValue(
    "string",
    rows.map((row) => (row.every(isWhollyKnown) ? format(pattern, ...row) : unknownString(""))),
  );
}

export const FORMAT_FUNCTIONS: FunctionTable = {
  format: define(["string"], "string", format, { variadic: ANYTHING }),
  formatlist: define(["string"], STRINGS, formatList, { variadic: ANYTHING }),
};
