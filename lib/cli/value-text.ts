import { UNKNOWN_TEXT } from "../model/report.ts";
import {
  ARCHIVE_SIG,
  ASSET_SIG,
  isMap,
  isObject,
  isReference,
  MASK,
  type PropertyMap,
  SIG,
  type Value,
} from "../model/value.ts";
import { nameOf } from "./names.ts";
import { counted, oneLine, paint } from "./text.ts";

const INLINE_WIDTH = 72;
export const LONGEST_LINE = 200;
const MOST_LINES = 40;
const MOST_COUNTED = 100_000;

function keyText(key: string): string {
  return /^[A-Za-z_$][\w$-]*$/.test(key) ? key : oneLine(JSON.stringify(key));
}

/** One line of text. Unless `full`, a long one is cut, and says by how much. */
export function clipped(text: string, full: boolean, show: (kept: string) => string = (kept) => kept): string {
  if (full || text.length <= LONGEST_LINE) return oneLine(show(text));
  const rest = counted(text.length - LONGEST_LINE, "more character");
  return `${oneLine(show(text.slice(0, LONGEST_LINE)))}${paint("dim", `… ${rest}`)}`;
}

/** Text that reads better as lines than as one quoted string. */
export function isLongText(value: Value): value is string {
  return typeof value === "string" && value.trimEnd().includes("\n");
}

/** A masked value on one line; undefined if it needs more. */
export function inlineValue(value: Value, full: boolean): string | undefined {
  if (value === UNKNOWN_TEXT || value === MASK) return paint("dim", value);
  if (typeof value === "string") return isLongText(value) ? undefined : clipped(value, full, JSON.stringify);
  if (typeof value !== "object" || value === null) return String(value);
  if (isReference(value)) return nameOf(value.urn);
  if (isObject(value) && (value[SIG] === ASSET_SIG || value[SIG] === ARCHIVE_SIG)) {
    const facts = [value.path ?? value.uri, typeof value.hash === "string" ? value.hash.slice(0, 12) : undefined];
    const known = facts.filter((fact) => typeof fact === "string").join(", ");
    return `${value[SIG] === ASSET_SIG ? "asset" : "archive"}(${oneLine(known)})`;
  }
  const parts: string[] = [];
  let width = 0;
  for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    const text = isMap(item) && Object.keys(item).length > 0 ? undefined : inlineValue(item, full);
    if (text === undefined) return undefined;
    const part = typeof key === "string" ? `${keyText(key)}: ${text}` : text;
    width += part.length + 2;
    if (width > INLINE_WIDTH) return undefined;
    parts.push(part);
  }
  if (Array.isArray(value)) return `[${parts.join(", ")}]`;
  return parts.length === 0 ? "{}" : `{ ${parts.join(", ")} }`;
}

function* allLines(label: string, value: Value, full: boolean, margin: string): Generator<string> {
  const inline = inlineValue(value, full);
  if (inline !== undefined) yield `${margin}${label}${inline}`;
  else if (typeof value === "string") {
    yield `${margin}${label}${paint("dim", "|")}`;
    for (const line of value.replace(/\n$/, "").split("\n")) yield `${margin}  ${clipped(line, full)}`;
  } else if (Array.isArray(value)) {
    yield `${margin}${label}[`;
    for (const item of value) yield* allLines("", item, full, `${margin}  `);
    yield `${margin}]`;
  } else if (isObject(value)) {
    yield `${margin}${label}{`;
    for (const [key, item] of Object.entries(value)) yield* allLines(`${keyText(key)}: `, item, full, `${margin}  `);
    yield `${margin}}`;
  }
}

/** A masked value, after a label such as `tags: `. Unless `full`, the end of a long one is folded. */
export function valueLines(label: string, value: Value, full: boolean): string[] {
  const lines: string[] = [];
  let more = 0;
  for (const line of allLines(label, value, full, "")) {
    if (full || lines.length < MOST_LINES) lines.push(line);
    else if (++more > MOST_COUNTED) break;
  }
  if (more > 0)
    lines.push(
      paint("dim", `  … ${more > MOST_COUNTED ? "many more lines" : counted(more, "more line")} (--full shows all)`),
    );
  return lines;
}

/** Masked values, each after its name. */
export function propertyLines(values: PropertyMap, full: boolean): string[] {
  return Object.entries(values).flatMap(([key, value]) => valueLines(`${keyText(key)}: `, value, full));
}

/** A value as a script takes it: text bare, and anything else as JSON. */
export function bareText(value: Value, indent?: number): string {
  return typeof value === "string" ? value : JSON.stringify(value, null, indent);
}
