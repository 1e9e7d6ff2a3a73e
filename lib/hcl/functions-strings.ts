import {
  define,
  type FunctionTable,
  graphemes,
  integerOf,
  itemsOf,
  onStrings,
  reject,
  STRINGS,
  stringList,
  textOf,
} from "./define.ts";
import { maybeBool } from "./operators.ts";
import { replaceMatches } from "./regex.ts";
import type { HclFunction } from "./scope.ts";
import {
  boolValue,
  checkCount,
  checkLength,
  compareStrings,
  isWhollyKnown,
  lengthBounds,
  refined,
  stringValue,
  unknownValue,
  type Value,
} from "./value.ts";

function test(call: (text: string, part: string) => boolean): HclFunction {
  return define(["string", "string"], "bool", (text, part) => boolValue(call(textOf(text), textOf(part))));
}

/** Each character becomes one character, whatever its neighbours: `ß` stays, where JavaScript gives `SS`. */
function changeCase(text: string, change: (text: string) => string): string {
  if (/^\p{ASCII}*$/u.test(text)) return change(text);
  const single = (character: string): string => {
    const changed = change(character);
    return character === "İ" ? (changed[0] as string) : [...changed].length === 1 ? changed : character;
  };
  return Array.from(text, single).join("");
}

const upper = (text: string): string => changeCase(text, (part) => part.toUpperCase());

function trimWhile(text: string, dropped: (character: string) => boolean): string {
  const characters = [...text];
  const kept = (character: string): boolean => !dropped(character);
  return characters.slice(Math.max(0, characters.findIndex(kept)), characters.findLastIndex(kept) + 1).join("");
}

function split(text: string, separator: string): string[] {
  const parts = separator === "" ? [...text] : text.split(separator);
  checkCount(parts.length);
  return parts;
}

function joined(parts: readonly string[], separator: string): string {
  checkLength(parts.reduce((length, part) => length + part.length + separator.length, 0));
  return parts.join(separator);
}

function replace(text: string, wanted: string, replacement: string): string {
  if (/^\/.*\/$/s.test(wanted)) return replaceMatches(text, wanted.slice(1, -1), replacement);
  return joined(wanted === "" ? ["", ...text, ""] : text.split(wanted), replacement);
}

function substring(text: Value, offsetValue: Value, lengthValue: Value): Value {
  const characters = graphemes(textOf(text));
  const [offset, length] = [integerOf(offsetValue), integerOf(lengthValue)];
  // With a negative offset, Terraform takes a length of 0 to mean the rest.
  const whole = length < 0 || (length === 0 && offset < 0);
  return stringValue(
    characters
      .slice(offset)
      .slice(0, whole ? undefined : length)
      .join(""),
  );
}

function startsWith(text: Value, start: Value): Value {
  const known = text.kind === "unknown" ? (text.prefix ?? "") : textOf(text);
  const wanted = textOf(start);
  return maybeBool(text.kind === "unknown" && known.length < wanted.length ? undefined : known.startsWith(wanted));
}

function sort(list: Value): Value {
  if (isWhollyKnown(list)) return stringList(itemsOf(list).map(textOf).sort(compareStrings));
  const [min, max] = lengthBounds(list);
  return refined(STRINGS, { notNull: true, min, max });
}

function indent(count: Value, text: Value): Value {
  const width = integerOf(count);
  if (width < 0) reject("the number of spaces must not be negative");
  checkLength(width);
  return stringValue(joined(textOf(text).split("\n"), `\n${" ".repeat(width)}`));
}

function join(separator: Value, ...lists: Value[]): Value {
  if (!lists.every(isWhollyKnown)) return unknownValue("string");
  return stringValue(joined(lists.flatMap(itemsOf).map(textOf), textOf(separator)));
}

function chomp(text: string): string {
  let end = text.length;
  while (text[end - 1] === "\n" || text[end - 1] === "\r") end--;
  return text.slice(0, end);
}

export const STRING_FUNCTIONS: FunctionTable = {
  chomp: onStrings(chomp),
  endswith: test((text, end) => text.endsWith(end)),
  indent: define(["number", "string"], "string", indent),
  join: define(["string", STRINGS], "string", join, { variadic: STRINGS }),
  lower: onStrings((text) => changeCase(text, (part) => part.toLowerCase())),
  replace: onStrings(replace),
  sort: define([{ type: STRINGS, allowUnknown: true }], STRINGS, sort),
  split: define(["string", "string"], STRINGS, (separator, text) => stringList(split(textOf(text), textOf(separator)))),
  startswith: define([{ type: "string", allowUnknown: true }, "string"], "bool", startsWith),
  strcontains: { ...test((text, part) => text.includes(part)), nullable: true },
  strrev: onStrings((text) => graphemes(text).reverse().join("")),
  substr: define(["string", "number", "number"], "string", substring),
  title: onStrings((text) => text.replace(/(?<=^|\p{White_Space}|[^\w\P{ASCII}])\p{L}/gu, upper)),
  trim: onStrings((text, set) => trimWhile(text, (character) => set.includes(character))),
  trimprefix: onStrings((text, start) => (text.startsWith(start) ? text.slice(start.length) : text)),
  trimspace: onStrings((text) => trimWhile(text, (character) => /\p{White_Space}/u.test(character))),
  trimsuffix: onStrings((text, end) => (text.endsWith(end) ? text.slice(0, text.length - end.length) : text)),
  upper: onStrings(upper),
};
