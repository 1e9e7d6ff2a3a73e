import { paint, type Style } from "./text.ts";

export type Sign = "+" | "-" | "~" | "±" | ">" | "?" | "!" | " ";

/** One line of a plan, before it is laid out for a terminal or for Markdown. */
export interface Line {
  sign: Sign;
  /** What stands before the sign: indentation, and the guides of the components above. */
  margin: string;
  text: string;
}

export const SIGN_STYLES: Record<Sign, Style> = {
  "+": "green",
  "-": "red",
  "~": "yellow",
  "±": "magenta",
  ">": "cyan",
  "?": "cyan",
  "!": "red",
  " ": "dim",
};

export function linesText(lines: Line[]): string {
  return lines
    .map(({ sign, margin, text }) => `${margin}${sign === " " ? sign : paint(SIGN_STYLES[sign], sign)} ${text}`)
    .join("\n");
}
