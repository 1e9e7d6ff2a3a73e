import type { Report } from "../model/report.ts";
import type { Outcome } from "./command.ts";
import { exitCodeOf } from "./exit-codes.ts";
import { problemsText } from "./problem-text.ts";
import type { Ui } from "./ui.ts";

/** The end of a run: its text, then its errors. A failure outranks the exit code that is given. */
export function reportOutcome(ui: Ui, report: Report, text: () => string, exit: number): Outcome {
  if (report.ok) return { json: report, text, exit };
  if (!ui.json) ui.print(text());
  ui.note(problemsText(report.errors));
  return { json: report, exit: exitCodeOf(report.errors) };
}
