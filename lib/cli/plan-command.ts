import type { Report } from "../model/report.ts";
import type { Call, Command } from "./command.ts";
import { EXIT } from "./exit-codes.ts";
import { STEERING_OPTIONS } from "./global-flags.ts";
import { planMarkdown } from "./report-markdown.ts";
import { reportOutcome } from "./report-outcome.ts";
import { planText } from "./report-text.ts";
import { FULL, MODE_OPTIONS, NO_PROGRAM, type RunFlags, runOptions, SETTLED_BY_PLAN } from "./run-flags.ts";
import { oneLine } from "./text.ts";

interface PlanFlags extends RunFlags {
  out?: string;
  show?: string;
  detailedExitcode?: boolean;
  markdown?: boolean;
}

async function reportOf(call: Call<PlanFlags>): Promise<Report> {
  const { show, out } = call.input;
  if (show !== undefined) {
    return (await import("../operations/saved-plan.ts")).showPlan({ ...call.common, planFile: show });
  }
  return (await import("../operations/run.ts")).plan({ ...runOptions(call), out });
}

export const plan: Command<PlanFlags> = {
  details: "It changes no state, config or object. An address is a name, type::name or a URN; * matches any text.",
  options: [
    { flags: "-o, --out <file>", help: "save the plan, for up --plan" },
    { flags: "--show <file>", help: "show a saved plan", conflicts: ["out", ...SETTLED_BY_PLAN] },
    { flags: "--detailed-exitcode", help: "exit with 2 if there is anything to do" },
    { flags: "--markdown", help: "print the plan for a pull request", conflicts: ["json"] },
    FULL,
    ...MODE_OPTIONS,
    NO_PROGRAM,
    ...Object.values(STEERING_OPTIONS),
  ],
  examples: [
    "cairn plan",
    "cairn plan -s prod --out prod.plan --detailed-exitcode",
    "cairn plan --show prod.plan --markdown",
    "cairn plan --target 'web-*' --replace web-1",
  ],
  async run(call) {
    const { out, markdown, full, detailedExitcode } = call.input;
    const report = await reportOf(call);
    const saved = out === undefined || !report.ok ? "" : `\nSaved to ${oneLine(out)}; "cairn up --plan" applies it.`;
    const text = (): string => (markdown ? planMarkdown(report, full) : planText(report, full) + saved);
    return reportOutcome(call.ui, report, text, detailedExitcode && report.pending ? EXIT.changes : EXIT.done);
  },
};
