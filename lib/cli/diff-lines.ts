import { diffArrays } from "diff";
import { identical } from "../model/equality.ts";
import { formatPath, type PropertyPath } from "../model/path.ts";
import { type ReportedDiff, UNKNOWN_TEXT } from "../model/report.ts";
import { getKey, isMap, MASK, type Value } from "../model/value.ts";
import type { Line, Sign } from "./line.ts";
import { counted, oneLine, paint } from "./text.ts";
import { clipped, inlineValue, isLongText, LONGEST_LINE, valueLines } from "./value-text.ts";

const CONTEXT = 2;
const MOST_CHANGED_LINES = 200;
/** Beyond this many edits, finding the fewest would take long, and the whole middle is shown as changed. */
const MOST_EDITS = 1000;
/** Longer values are easier to compare one above the other. */
const LONGEST_BESIDE = 40;
const DEEPEST_JSON = 64;
const INDENT = "    ";

interface Run<T> {
  sign: "+" | "-" | " ";
  items: T[];
}

/** The lines that show how properties differ. Unless `full`, what is long or unchanged is folded. */
export function diffLines(diffs: ReportedDiff[], margin: string, full: boolean): Line[] {
  return diffs.flatMap(({ path, kind, before, after, forcesReplace }) => {
    const lines =
      kind === "update"
        ? updateLines(path, before, after, margin, full)
        : wholeLines(kind === "add" ? "+" : "-", labelOf(path), kind === "add" ? after : before, margin, full);
    const [first] = lines;
    if (first && forcesReplace) first.text += paint("magenta", "  (forces replacement)");
    return lines;
  });
}

function labelOf(path: PropertyPath): string {
  return path.length === 0 ? "" : `${oneLine(formatPath(path))}: `;
}

function wholeLines(sign: Sign, label: string, value: Value, margin: string, full: boolean): Line[] {
  // As one line, a new access policy would be cut off in its first statement.
  const json = !full && typeof value === "string" && value.length > LONGEST_LINE ? parsedJson(value) : undefined;
  const lines = json ? valueLines(`${label}${paint("dim", "(JSON)")} `, json, full) : valueLines(label, value, full);
  return lines.map((text) => ({ sign, margin, text }));
}

function remark(text: string, margin: string): Line {
  return { sign: " ", margin, text: paint("dim", text) };
}

function updateLines(path: PropertyPath, before: Value, after: Value, margin: string, full: boolean): Line[] {
  const label = labelOf(path);
  const heading = (what: string): Line => ({ sign: "~", margin, text: label + paint("dim", what) });
  if (typeof before === "string" && typeof after === "string" && ![before, after].some(isHidden)) {
    const [old, next] = [parsedJson(before), parsedJson(after)];
    if (old && next && Array.isArray(old) === Array.isArray(next) && !identical(old, next)) {
      return [heading("(JSON)"), ...keyLines(old, next, margin + INDENT, full)];
    }
    if (before !== after && (isLongText(before) || isLongText(after))) {
      return [heading("|"), ...textLines(before, after, margin + INDENT, full)];
    }
    if (!full && Math.max(before.length, after.length) > LONGEST_LINE) {
      const [from, to] = fromDifference(before, after).map((text) => clipped(text, full, JSON.stringify));
      return [
        { sign: "-", margin, text: label + from },
        { sign: "+", margin, text: label + to },
      ];
    }
  }
  if (!full && after === UNKNOWN_TEXT && isLongText(before)) {
    return [heading(`(${counted(before.trimEnd().split("\n").length, "line")}) → ${UNKNOWN_TEXT}`)];
  }
  if (alike(before, after) && !identical(before, after)) {
    return [heading(""), ...keyLines(before, after, margin + INDENT, full)];
  }
  const [from, to] = [inlineValue(before, full), inlineValue(after, full)];
  if (from !== undefined && to !== undefined && Math.min(from.length, to.length) <= LONGEST_BESIDE) {
    return [{ sign: "~", margin, text: `${label}${from} → ${to}` }];
  }
  return [...wholeLines("-", label, before, margin, full), ...wholeLines("+", label, after, margin, full)];
}

function isHidden(text: string): boolean {
  return text === UNKNOWN_TEXT || text === MASK;
}

function alike(before: Value | undefined, after: Value | undefined): boolean {
  return (isMap(before) && isMap(after)) || (Array.isArray(before) && Array.isArray(after));
}

/** The object or array that a string spells, if reading it loses no digit. */
function parsedJson(text: string): Value | undefined {
  if (!/^\s*[[{]/.test(text) || /[[:,]\s*-?[\d.]{16}/.test(text)) return undefined;
  try {
    const value: Value = JSON.parse(text);
    return deeperThan(value, DEEPEST_JSON) ? undefined : value;
  } catch {
    return undefined;
  }
}

function deeperThan(value: Value, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((item) => deeperThan(item, levels - 1));
}

/** Cuts the common start off two long lines, up to a little before their first difference. */
function fromDifference(before: string, after: string): string[] {
  let at = 0;
  while (at < before.length && before[at] === after[at]) at++;
  return [before, after].map((text) => (at < LONGEST_LINE / 2 ? text : `…${text.slice(at - 20)}`));
}

/** Two maps or two lists, by the paths at which they differ. */
function keyLines(before: Value, after: Value, margin: string, full: boolean): Line[] {
  const groups: Line[][] = [];
  let unchanged = 0;
  const compare = (path: PropertyPath, old: Value | undefined, next: Value | undefined): void => {
    if (old === undefined) groups.push(wholeLines("+", labelOf(path), next ?? null, margin, full));
    else if (next === undefined) groups.push(wholeLines("-", labelOf(path), old, margin, full));
    else if (identical(old, next)) unchanged++;
    else if (isMap(old) && isMap(next)) {
      for (const key of new Set([...Object.keys(old), ...Object.keys(next)])) {
        compare([...path, key], getKey(old, key), getKey(next, key));
      }
    } else if (Array.isArray(old) && Array.isArray(next)) {
      const runs = runsOf(old, next, identical);
      let [from, to] = [0, 0];
      for (let at = 0; at < runs.length; at++) {
        const { sign, items } = runs[at] as Run<Value>;
        // Removed items that are directly followed by added ones are compared with those, pair by pair.
        const others = sign === "-" && runs[at + 1]?.sign === "+" ? (runs[++at]?.items ?? []) : [];
        const [gone, come] = [sign === "+" ? [] : items, sign === "-" ? others : items];
        for (let index = 0; index < Math.max(gone.length, come.length); index++) {
          compare([...path, (index < come.length ? to : from) + index], gone[index], come[index]);
        }
        from += gone.length;
        to += come.length;
      }
    } else groups.push(updateLines(path, old, next, margin, full));
  };
  compare([], before, after);
  const lines = folded(groups.flat(), margin, full);
  return unchanged > 0 ? [...lines, remark(`… ${unchanged} unchanged`, margin)] : lines;
}

function textLines(before: string, after: string, margin: string, full: boolean): Line[] {
  const bothEnd = before.endsWith("\n") && after.endsWith("\n");
  const split = (text: string): string[] => (bothEnd ? text.slice(0, -1) : text).split("\n");
  const runs = runsOf(split(before), split(after), (a, b) => a === b);
  const lines = runs.flatMap(({ sign, items }, at): Line[] => {
    const line = (text: string): Line => ({ sign, margin, text: clipped(text, full) });
    if (sign !== " ") {
      const others = runs[at + (sign === "-" ? 1 : -1)];
      const paired = !full && others?.sign === (sign === "-" ? "+" : "-") ? others.items : [];
      return items.map((text, index) => {
        const other = text.length > LONGEST_LINE ? paired[index] : undefined;
        return line(other === undefined ? text : (fromDifference(text, other)[0] ?? text));
      });
    }
    const [head, tail] = [at === 0 ? 0 : CONTEXT, at === runs.length - 1 ? 0 : CONTEXT];
    const hidden = items.length - head - tail;
    if (full || hidden < 2) return items.map(line);
    const fold = remark(`… ${counted(hidden, "unchanged line")}`, margin);
    return [...items.slice(0, head).map(line), fold, ...items.slice(head + hidden).map(line)];
  });
  return folded(lines, margin, full);
}

function folded(lines: Line[], margin: string, full: boolean): Line[] {
  if (full || lines.length <= MOST_CHANGED_LINES) return lines;
  const rest = counted(lines.length - MOST_CHANGED_LINES, "more line");
  return [...lines.slice(0, MOST_CHANGED_LINES), remark(`… ${rest} (--full shows all)`, margin)];
}

/** The runs of kept, removed and added items that turn one list into the other. */
function runsOf<T>(before: T[], after: T[], same: (a: T, b: T) => boolean): Run<T>[] {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && same(before[head] as T, after[head] as T)) head++;
  while (head + tail < shorter && same(before.at(-1 - tail) as T, after.at(-1 - tail) as T)) tail++;
  const [old, next] = [before.slice(head, before.length - tail), after.slice(head, after.length - tail)];
  const edits = diffArrays(old, next, { comparator: same, maxEditLength: MOST_EDITS });
  const middle: Run<T>[] = edits?.map(({ added, removed, value }) => ({
    sign: added ? "+" : removed ? "-" : " ",
    items: value,
  })) ?? [
    { sign: "-", items: old },
    { sign: "+", items: next },
  ];
  const kept = (items: T[]): Run<T> => ({ sign: " ", items });
  return [kept(before.slice(0, head)), ...middle, kept(before.slice(before.length - tail))].filter(
    ({ items }) => items.length > 0,
  );
}
