/** Regular expressions are RE2's, whose syntax differs from JavaScript's and whose time is linear. */
import { RE2JS, RE2JSException } from "re2js";
import { define, type FunctionTable, reject, textOf } from "./define.ts";
import type { Type } from "./types.ts";
import {
  checkCount,
  checkLength,
  listValue,
  nullValue,
  objectValue,
  stringValue,
  tupleValue,
  type Value,
} from "./value.ts";

interface Match {
  start: number;
  end: number;
  /** The whole match, and then each group. */
  groups: (string | null)[];
}

const MAX_COMPILED = 256;
const compiled = new Map<string, RE2JS>();

/** @throws a `ValueError` for bad syntax. */
export function compile(pattern: string): RE2JS {
  let regex = compiled.get(pattern);
  if (regex) return regex;
  try {
    regex = RE2JS.compile(pattern);
  } catch (error) {
    if (error instanceof RE2JSException) reject(error.message);
    throw error;
  }
  if (compiled.size === MAX_COMPILED) compiled.clear();
  compiled.set(pattern, regex);
  return regex;
}

/** As in Go, an empty match directly after another match does not count. */
function* matches(regex: RE2JS, text: string): Generator<Match> {
  const matcher = regex.matcher(text);
  for (let [from, previousEnd, count] = [0, -1, 0]; from <= text.length && matcher.find(from); checkCount(++count)) {
    const [start, end] = [matcher.start(), matcher.end()];
    if (end > start || start !== previousEnd)
      yield { start, end, groups: Array.from({ length: regex.groupCount() + 1 }, (_, index) => matcher.group(index)) };
    previousEnd = end;
    from = end > start ? end : end + ((text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1);
  }
}

/** A string, a tuple of the groups, or an object of the named groups. */
function resultOf(regex: RE2JS, groups: readonly (string | null | undefined)[]): Value {
  const group = (index: number): Value => {
    const text = groups[index];
    return typeof text === "string" ? stringValue(text) : nullValue("string");
  };
  const names = Object.entries<number>(regex.namedGroups());
  const count = regex.groupCount();
  if (count === 0) return group(0);
  if (names.length === 0) return tupleValue(Array.from({ length: count }, (_, index) => group(index + 1)));
  if (names.length < count) reject("the pattern has both named and unnamed groups");
  return objectValue(names.map(([name, index]) => [name, group(index)]));
}

const resultType = ([pattern]: readonly Value[]): Type =>
  pattern?.kind === "string" ? resultOf(compile(pattern.value), []).type : "dynamic";

/** In the replacement, `$1`, `$name` and `${name}` are groups, and `$$` is a dollar sign. */
export function replaceMatches(text: string, pattern: string, replacement: string): string {
  const regex = compile(pattern);
  const names = new Map(Object.entries<number>(regex.namedGroups()));
  let [result, copied] = ["", 0];
  for (const { start, end, groups } of matches(regex, text)) {
    const expanded = replacement.replace(
      /\$(?:\$|\{([\p{L}\p{Nd}_]+)\}|([\p{L}\p{Nd}_]+))/gu,
      (_, braced?: string, bare?: string) => {
        const name = braced ?? bare;
        return name === undefined
          ? "$"
          : (groups[/^(?:0|[1-9]\d*)$/.test(name) ? Number(name) : (names.get(name) ?? -1)] ?? "");
      },
    );
    result += text.slice(copied, start) + expanded;
    checkLength(result.length);
    copied = end;
  }
  return result + text.slice(copied);
}

export const REGEX_FUNCTIONS: FunctionTable = {
  regex: define(["string", "string"], resultType, (pattern, text) => {
    const regex = compile(textOf(pattern));
    const [first] = matches(regex, textOf(text));
    return first ? resultOf(regex, first.groups) : reject("the pattern does not match");
  }),
  regexall: define(
    ["string", "string"],
    (args) => ["list", resultType(args)],
    (pattern, text) => {
      const regex = compile(textOf(pattern));
      return listValue(
        resultType([pattern]),
        Array.from(matches(regex, textOf(text)), ({ groups }) => resultOf(regex, groups)),
      );
    },
  ),
};
