import type { Report } from "../model/report.ts";
import type { Line } from "./line.ts";
import { problemText } from "./problem-text.ts";
import { planFacts, planSections, planSummary, planTitle } from "./report-text.ts";
import { counted, unpainted } from "./text.ts";

/** A comment on GitHub holds 65,536 characters. */
const LONGEST = 60_000;
const MOST_OPEN_LINES = 60;

function escaped(text: string): string {
  return unpainted(text).replace(/[\\`*_[\]<>&|~#@$]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A block that nothing inside it can close. */
function fenced(language: string, text: string): string {
  let longest = 2;
  for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  const fence = "`".repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** The sign goes first, where highlighters look for it; they colour `!` and not `~`. */
function diffLine({ sign, margin, text }: Line): string {
  return `${sign === "~" || sign === "±" ? "!" : sign} ${margin}${unpainted(text)}`;
}

/** A plan as a comment for a pull request. Unless `full`, it is cut to fit one, and says so. */
export function planMarkdown(report: Report, full = false): string {
  const parts = [`### ${escaped(planTitle(report))}`, `**${escaped(planSummary(report))}**`];
  parts.splice(1, 0, ...planFacts(report).map(escaped));
  const errors = report.errors.flatMap((problem) => unpainted(problemText(problem)).split("\n"));
  const sections = [
    ...(errors.length > 0 ? [{ title: "Errors", language: "text", lines: errors }] : []),
    ...planSections(report, full).map(({ title, lines }) => ({ title, language: "diff", lines: lines.map(diffLine) })),
  ];
  // Short sections are served first, so that a long list of changes never pushes a warning out.
  let room = full ? Number.POSITIVE_INFINITY : LONGEST;
  const kept = new Map<string, string[]>();
  for (const { title, lines } of sections.toSorted((a, b) => a.lines.length - b.lines.length)) {
    const fitting: string[] = [];
    for (const line of lines) {
      if (line.length >= room) break;
      room -= line.length + 1;
      fitting.push(line);
    }
    kept.set(title, fitting);
  }
  for (const { title, language, lines } of sections) {
    const shown = kept.get(title) ?? [];
    const open = lines.length <= MOST_OPEN_LINES ? " open" : "";
    parts.push(
      `<details${open}><summary>${escaped(title)}</summary>`,
      fenced(language, shown.join("\n")),
      "</details>",
    );
    const cut = lines.length - shown.length;
    if (cut > 0) parts.push(`**${counted(cut, "more line")} did not fit.** \`--full\` prints all.`);
  }
  return parts.join("\n\n");
}
