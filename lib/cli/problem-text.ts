import type { Problem } from "../model/errors.ts";
import type { Severity } from "../model/events.ts";
import { nameOf } from "./names.ts";
import { counted, indented, oneLine, paint, type Style } from "./text.ts";

const SHOWN = 50;
const SEVERITY_STYLES: Record<Severity, Style> = { debug: "dim", info: "cyan", warning: "yellow", error: "red" };

/** `error: random.Password "db": …`, with its place and what to do next on the lines below. */
export function problemText({ message, urn, at, hint }: Omit<Problem, "code">, severity: Severity = "error"): string {
  const subject = urn ? `${nameOf(urn)}: ` : "";
  const lines = [`${paint(SEVERITY_STYLES[severity], `${severity}:`)} ${subject}${message.trimEnd()}`];
  if (at) lines.push(paint("dim", `  at ${oneLine(at)}`));
  if (hint) lines.push(indented(hint.trimEnd(), "  "));
  return lines.join("\n");
}

export function problemsText(problems: readonly Problem[]): string {
  const lines = problems.slice(0, SHOWN).map((problem) => problemText(problem));
  if (problems.length > SHOWN) lines.push(`… and ${counted(problems.length - SHOWN, "more error")}; --json lists all.`);
  return lines.join("\n");
}
