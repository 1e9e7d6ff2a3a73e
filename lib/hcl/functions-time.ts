import { define, type FunctionTable, onStrings, reject, textOf } from "./define.ts";
import { numberValue } from "./value.ts";

interface Time {
  /** Since 1970, in UTC. */
  readonly nanoseconds: bigint;
  /** In minutes east of UTC. */
  readonly offset: number;
}

const TIMESTAMP = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d+))?(?:Z|([+-])([01]\d|2[0-3]):([0-5]\d))$/;
const MONTHS = "January February March April May June July August September October November December".split(" ");
const DAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
const SECOND = 1_000_000_000n;
const UNITS: Readonly<Record<string, bigint>> = {
  ns: 1n,
  us: 1000n,
  µs: 1000n,
  μs: 1000n,
  ms: 1_000_000n,
  s: SECOND,
  m: 60n * SECOND,
  h: 3600n * SECOND,
};

const padded = (n: number, width = 2): string => String(n).padStart(width, "0");

function parseTime(text: string): Time {
  const [, clock, fraction = "", sign, hours = 0, minutes = 0] = TIMESTAMP.exec(text) ?? [];
  const date = new Date(`${clock}Z`);
  if (date.toJSON()?.slice(0, 19) !== clock || !clock)
    reject(`"${text}" is not an RFC 3339 timestamp, such as 2024-01-31T09:30:00Z`);
  const offset = (Number(hours) * 60 + Number(minutes)) * (sign === "-" ? -1 : 1);
  return {
    nanoseconds: BigInt(date.getTime() / 1000 - offset * 60) * SECOND + BigInt(fraction.slice(0, 9).padEnd(9, "0")),
    offset,
  };
}

function parseDuration(text: string): bigint {
  if (/^[+-]?0$/.test(text)) return 0n;
  let total = 0n;
  const rest = text
    .replace(/^[+-]/, "")
    .replace(/(?=\.?\d)(\d*)(?:\.(\d*))?(ns|[uµμm]?s|m|h)/gy, (_, whole: string, fraction = "", unit: string) => {
      total += (BigInt(whole + fraction) * (UNITS[unit] as bigint)) / 10n ** BigInt(fraction.length);
      return "";
    });
  if (rest !== "" || !/\d/.test(text) || total >= 2n ** 63n) reject(`"${text}" is not a duration, such as 1h30m`);
  return text.startsWith("-") ? -total : total;
}

function zone(offset: number, separator: string): string {
  return `${offset < 0 ? "-" : "+"}${padded(Math.floor(Math.abs(offset) / 60))}${separator}${padded(Math.abs(offset) % 60)}`;
}

function formatTime(pattern: string, { nanoseconds, offset }: Time): string {
  const seconds = (nanoseconds - (((nanoseconds % SECOND) + SECOND) % SECOND)) / SECOND;
  const date = new Date((Number(seconds) + offset * 60) * 1000);
  const [year, month, day, hour] = [
    date.getUTCFullYear(),
    MONTHS[date.getUTCMonth()],
    DAYS[date.getUTCDay()],
    date.getUTCHours(),
  ];
  const short = (n: number): string[] => [String(n), padded(n)];
  /** For each letter, what one, two, three… of it give. */
  const forms: Record<string, (string | undefined)[]> = {
    Y: [undefined, padded(year % 100), undefined, padded(year, 4)],
    M: [...short(date.getUTCMonth() + 1), month?.slice(0, 3), month],
    D: short(date.getUTCDate()),
    E: [undefined, undefined, day?.slice(0, 3), day],
    h: short(hour),
    H: short(hour % 12 || 12),
    A: [undefined, hour < 12 ? "AM" : "PM"],
    a: [undefined, hour < 12 ? "am" : "pm"],
    m: short(date.getUTCMinutes()),
    s: short(date.getUTCSeconds()),
    Z: [
      offset === 0 ? "Z" : zone(offset, ":"),
      undefined,
      offset === 0 ? "UTC" : zone(offset, ""),
      zone(offset, ""),
      zone(offset, ":"),
    ],
  };
  return pattern.replace(/''|'((?:[^']|'')+)'|'|([A-Za-z])\2*/g, (token: string, quoted?: string, letter?: string) => {
    if (letter)
      return (
        forms[letter]?.[token.length - 1] ??
        reject(`"${token}" is not a date format: put plain letters in single quotes`)
      );
    return token === "'" ? reject("a single quote is not closed") : (quoted ?? token).replaceAll("''", "'");
  });
}

const rfc3339 = (time: Time): string => formatTime("YYYY-MM-DD'T'hh:mm:ssZ", time);

/** In RFC 3339 form, to the second. */
export function timestampText(date: Date): string {
  return rfc3339({ nanoseconds: BigInt(date.getTime()) * 1_000_000n, offset: 0 });
}

export const TIME_FUNCTIONS: FunctionTable = {
  formatdate: onStrings((pattern, time) => formatTime(pattern, parseTime(time))),
  timeadd: onStrings((text, duration) => {
    const { nanoseconds, offset } = parseTime(text);
    return rfc3339({ nanoseconds: nanoseconds + parseDuration(duration), offset });
  }),
  timecmp: define(["string", "string"], "number", (a, b) =>
    numberValue(Math.sign(Number(parseTime(textOf(a)).nanoseconds - parseTime(textOf(b)).nanoseconds))),
  ),
};
