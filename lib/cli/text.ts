/**
 * Text for a terminal. Styles travel as Unicode noncharacters and become escape sequences only as they are written,
 * after every other control character has been made visible. So no name or value can move the cursor.
 */
import { plural } from "../model/plural.ts";

const STYLES = { reset: 0, bold: 1, dim: 2, red: 31, green: 32, yellow: 33, magenta: 35, cyan: 36 } as const;
const NAMES = Object.keys(STYLES) as (keyof typeof STYLES)[];
const FIRST_MARK = 0xfdd0;
const MARKS = /[\ufdd0-\ufdd7]/g;
const UNMARKED = /[^\ufdd0-\ufdd7]+/g;
/** Control characters but for tab and newline, and those that reorder or break a line. */
const CONTROLS = /[^\P{Cc}\t\n]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

export type Style = Exclude<keyof typeof STYLES, "reset">;

export function paint(style: Style, text: string): string {
  return text === "" ? "" : `${String.fromCharCode(FIRST_MARK + NAMES.indexOf(style)) + text}\ufdd0`;
}

export function unpainted(text: string): string {
  return text.replace(MARKS, "");
}

/** Applies a change to each stretch of text between styles. */
export function betweenStyles(text: string, change: (stretch: string) => string): string {
  return text.replace(UNMARKED, change);
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** The text with its control characters spelled out as JSON spells them, so JSON stays the same document. */
export function neutralised(text: string): string {
  return text.replace(CONTROLS, escaped);
}

/** A name or a value for a place that holds one line. */
export function oneLine(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  return neutralised(text).replace(MARKS, escaped).replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}

/** What is written for painted text. */
export function forTerminal(text: string, color: boolean): string {
  return neutralised(text.replaceAll("\r\n", "\n")).replace(MARKS, (mark) =>
    color ? `\x1b[${STYLES[NAMES[mark.charCodeAt(0) - FIRST_MARK] ?? "reset"]}m` : "",
  );
}

const WIDE = /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\u{20000}-\u{3fffd}]/u;

function columnsOf(character: string): number {
  if (character < "\u0300") return 1;
  if (/[\p{Mn}\p{Cf}\ufdd0-\ufdd7]/u.test(character)) return 0;
  return WIDE.test(character) || /\p{Emoji_Presentation}/u.test(character) ? 2 : 1;
}

export function widthOf(line: string): number {
  let width = 0;
  for (const character of line) width += columnsOf(character);
  return width;
}

/** The line, cut to a number of columns. */
export function fit(line: string, columns: number): string {
  if (widthOf(line) <= columns) return line;
  let kept = "";
  let width = 0;
  for (const character of line) {
    width += columnsOf(character);
    if (width >= columns) break;
    kept += character;
  }
  return `${kept}…\ufdd0`;
}

/** Rows in aligned columns, under a heading if one is given. Cells are plain text. */
export function table(rows: string[][], heading?: string[]): string {
  const cells = (heading ? [heading, ...rows] : rows).map((row) => row.map(oneLine));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, widthOf(cell));
  }
  return cells
    .map((row) => row.map((cell, index) => cell + " ".repeat((widths[index] ?? 0) - widthOf(cell))))
    .map((row, index) => (heading && index === 0 ? paint("bold", row.join("  ").trimEnd()) : row.join("  ").trimEnd()))
    .join("\n");
}

export function indented(text: string, by: string): string {
  return text.replace(/^(?=.)/gm, by);
}

/** `1 resource`, `2,000 resources`. */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${plural(count, noun)}`;
}

/** Without `Intl`, which takes longer to start than the rest of a short command. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** An ISO 8601 time in UTC, to the second: `2026-01-31 09:30:00Z`. */
export function timeText(time: string): string {
  return `${time.slice(0, 10)} ${time.slice(11, 19)}Z`;
}

export function duration(ms: number): string {
  if (ms < 9950) return `${(ms / 1000).toFixed(1)}s`;
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? `${seconds}s` : `${Math.floor(seconds / 60)}m${String(seconds % 60).padStart(2, "0")}s`;
}

/** The line with which a program imports a provider or a module of this name. */
export function importLine(folder: "providers" | "modules", name: string): string {
  const variable = name.replace(/-(.?)/g, (_, next: string) => next.toUpperCase()).replace(/^null$/, "nulls");
  return `import * as ${variable} from "cairn/${folder}/${name}";`;
}
