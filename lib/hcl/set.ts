/** Sets. Their order reaches resources through `tolist` and `for`, so it is the one that Terraform gives. */
import { compareNum, exactDecimal, generalText, isInfinite, numText, roundDecimal, sign } from "./number.ts";
import type { Type } from "./types.ts";
import { compareStrings, deepMarks, isWhollyKnown, type Sequence, unmarkDeep, type Value } from "./value.ts";

const ESCAPES = '\x07a\bb\ff\nn\rr\tt\vv""\\\\';

/** As Go's `%q` quotes a string. */
function quoted(text: string): string {
  const escaped = text.replace(/["\\]|[^\p{L}\p{M}\p{N}\p{P}\p{S} ]/gu, (character) => {
    const index = ESCAPES.indexOf(character);
    if (index >= 0) return `\\${ESCAPES[index + 1]}`;
    const point = character.codePointAt(0) ?? 0;
    const [letter, width] = point < 0x80 ? ["x", 2] : point < 0x10000 ? ["u", 4] : ["U", 8];
    return `\\${letter}${point.toString(16).padStart(width, "0")}`;
  });
  return `"${escaped}"`;
}

/** A text of a value. The one that orders items has only ten digits of each number. */
function spelling(value: Value, exact: boolean): string {
  switch (value.kind) {
    case "unknown":
      return "?";
    case "null":
      return "~";
    case "bool":
      return value.value ? "T" : "F";
    case "string":
      return quoted(value.value);
    case "number":
      if (exact || isInfinite(value.value)) return numText(value.value);
      return (sign(value.value) < 0 ? "-" : "") + generalText(roundDecimal(exactDecimal(value.value), 10), 10);
    case "map":
      return `{${Array.from(value.entries, ([key, item]) => `${quoted(key)}:${spelling(item, exact)};`).join("")}}`;
    case "object":
      return `<${Array.from(value.entries.values(), (item) => `${spelling(item, exact)};`).join("")}>`;
    default: {
      const items = value.items.map((item) => `${spelling(item, exact)};`).join("");
      return value.kind === "tuple" ? `<${items}>` : `[${items}]`;
    }
  }
}

/** Equal for two wholly known values of one type, if and only if they are equal. */
export function identityOf(value: Value): string {
  return value.kind === "string" ? `"${value.value}` : spelling(value, true);
}

const rank = (value: Value): number => (value.kind === "null" ? 2 : value.kind === "unknown" ? 1 : 0);

/** Every item must be of the type `element`. The items' marks go on the set. An item with an unknown equals no other. */
export function setValue(element: Type, given: readonly Value[]): Sequence {
  let marks = 0;
  const seen = new Set<string>();
  const members: { item: Value; key: string }[] = [];
  for (const marked of given) {
    marks |= deepMarks(marked);
    const item = unmarkDeep(marked);
    if (isWhollyKnown(item) && seen.size === seen.add(identityOf(item)).size) continue;
    members.push({ item, key: item.kind === "string" ? item.value : spelling(item, false) });
  }
  members.sort((a, b) => {
    if (a.item.kind === "number" && b.item.kind === "number") return compareNum(a.item.value, b.item.value);
    return rank(a.item) - rank(b.item) || compareStrings(a.key, b.key);
  });
  return { kind: "set", type: ["set", element], marks, items: members.map(({ item }) => item) };
}
