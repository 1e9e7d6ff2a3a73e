import type { Report } from "../model/report.ts";
import type { TerraformJson } from "../operations/terraform-json.ts";
import { type Call, type Command, usageError } from "./command.ts";
import { EXIT } from "./exit-codes.ts";
import { PLAN_OPTIONS } from "./global-flags.ts";
import { problemText } from "./problem-text.ts";
import { planMarkdown } from "./report-markdown.ts";
import { reportOutcome } from "./report-outcome.ts";
import { planText } from "./report-text.ts";
import { FIXED_BY_PLAN, FULL, MODE_OPTIONS, NO_PROGRAM, POLICY, type RunFlags, runOptions } from "./run-flags.ts";
import { oneLine } from "./text.ts";

interface PlanFlags extends RunFlags {
  out?: string;
  show?: string;
  detailedExitcode?: boolean;
  markdown?: boolean;
  showSecrets?: boolean;
  terraformJson?: boolean;
}

async function reportOf(call: Call<PlanFlags>): Promise<Report & { terraform?: TerraformJson }> {
  const { show, out, showSecrets, terraformJson, policy = [] } = call.input;
  if (show !== undefined && policy.length > 0)
    throw usageError("--policy does not go with --show", "Give it to `plan` or to `up --plan`.");
  if (show !== undefined) {
    return (await import("../operations/saved-plan.ts")).showPlan({
      ...call.common,
      planFile: show,
      showSecrets,
      terraformJson,
    });
  }
  return (await import("../operations/run.ts")).plan({ ...runOptions(call), out, showSecrets, terraformJson });
}

export const plan: Command<PlanFlags> = {
  details: "It changes no state, config or object. An address is a name, type::name or a URN; * matches any text.",
  options: [
    { flags: "-o, --out <file>", help: "save the plan, for up --plan" },
    { flags: "--show <file>", help: "show a saved plan", conflicts: ["out", ...FIXED_BY_PLAN] },
    { flags: "--detailed-exitcode", help: "exit with 2 if there is anything to do" },
    { flags: "--markdown", help: "print the plan for a pull request", conflicts: ["json"] },
    {
      flags: "--terraform-json",
      help: "print the plan in the form of tofu show -json",
      conflicts: ["markdown", "showSecrets"],
    },
    { flags: "--show-secrets", help: "show secrets in plain text" },
    POLICY,
    FULL,
    ...MODE_OPTIONS,
    NO_PROGRAM,
    ...Object.values(PLAN_OPTIONS),
  ],
  examples: [
    "cairn plan",
    "cairn plan -s prod --out prod.plan --detailed-exitcode",
    "cairn plan --show prod.plan --markdown",
    "cairn plan --target 'web-*' --replace web-1",
  ],
  async run(call) {
    const { out, markdown, full, detailedExitcode, showSecrets } = call.input;
    const { terraform, ...report } = await reportOf(call);
    const exit = detailedExitcode && report.pending ? EXIT.changes : EXIT.done;
    if (terraform) {
      if (terraform.warning) call.ui.note(problemText({ message: terraform.warning }, "warning"));
      const json = { ...terraform.document, plan_hash: report.planHash };
      const outcome = reportOutcome(call.ui, report, () => "", exit);
      return { exit: outcome.exit, json, text: () => JSON.stringify(json), raw: true, reveal: true };
    }
    const saved = out === undefined || !report.ok ? "" : `\nSaved to ${oneLine(out)}; "cairn up --plan" applies it.`;
    const text = (): string => (markdown ? planMarkdown(report, full) : planText(report, full) + saved);
    return { ...reportOutcome(call.ui, report, text, exit), reveal: showSecrets && report.ok };
  },
};
