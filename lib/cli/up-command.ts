import type { Report } from "../model/report.ts";
import { up as apply } from "../operations/run.ts";
import { APPROVE, notApproved, parseApproved, unapproved } from "./approve-flag.ts";
import { type Call, type Command, type Option, type Outcome, usageError, YES } from "./command.ts";
import { EXIT } from "./exit-codes.ts";
import { PLAN_OPTIONS } from "./global-flags.ts";
import { reportOutcome } from "./report-outcome.ts";
import { planText, resultText } from "./report-text.ts";
import { FIXED_BY_PLAN, FULL, MODE_OPTIONS, NO_PROGRAM, POLICY, type RunFlags, runOptions } from "./run-flags.ts";
import { oneLine, paint } from "./text.ts";

interface ApplyFlags extends RunFlags {
  yes?: boolean;
  approve?: string[];
  plan?: string;
  continueOnError?: boolean;
}

const CONTINUE: Option = {
  flags: "--continue-on-error",
  help: "after a failure, go on with all that does not need it",
};
const { target, targetDependents, exclude, excludeProtected, refresh: withRefresh, noRefresh } = PLAN_OPTIONS;

function question({ mode, round, stack }: Report): string {
  if (mode === "destroy") return `Delete these from ${oneLine(stack)}?`;
  if (mode === "refresh-only") return "Record these changes?";
  return round > 1 ? `Apply round ${round}?` : "Apply these changes?";
}

async function run(call: Call<ApplyFlags>): Promise<Outcome> {
  const { input, ui } = call;
  ui.backlog.enabled = true;
  let approved = input.plan !== undefined;
  const allowed = parseApproved(input.approve ?? []);
  if (allowed.size > 0 && (input.yes || input.plan !== undefined))
    throw usageError("--approve does not go with --yes or --plan, which approve every action");
  const report = await apply({
    ...runOptions(call),
    planFile: input.plan,
    continueOnError: input.continueOnError,
    unattended: input.yes,
    brief: !ui.json,
    async approve(planned) {
      const text = (): string => `${planText(planned, input.full)}\n\n`;
      if (approved && !ui.json) ui.note("\n");
      const beyond = allowed.size > 0 ? unapproved(planned, allowed) : undefined;
      if (!input.yes && beyond?.length !== 0 && ui.interactive) ui.present(text());
      else if (!ui.json) ui.print(text());
      if (beyond?.length && !ui.interactive) throw notApproved(planned, beyond);
      const agreed =
        beyond?.length === 0 ? "--approve" : input.yes || (await ui.confirm(paint("bold", question(planned))));
      approved ||= agreed !== false;
      return agreed;
    },
  });
  if (approved && !ui.json) ui.note("\n");
  // With nothing approved, the counts of a failed run are those of a plan, and must not read as work done.
  const text = (): string => (approved || report.ok ? resultText(report, { full: input.full, idle: !approved }) : "");
  return reportOutcome(ui, report, text, report.pending ? EXIT.roundRemains : EXIT.done);
}

export const up: Command<ApplyFlags> = {
  details:
    "What can't be planned yet comes as another round, with its own approval. Exit 3 means that a round remains.",
  options: [
    { ...YES, help: "approve every round without asking" },
    APPROVE,
    { flags: "--plan <file>", help: "do what a saved plan holds, and no more", conflicts: FIXED_BY_PLAN },
    CONTINUE,
    POLICY,
    FULL,
    ...MODE_OPTIONS,
    ...Object.values(PLAN_OPTIONS),
  ],
  examples: ["cairn up", "cairn up --yes -s prod -c replicas=3", "cairn up --plan prod.plan", "cairn up --replace db"],
  run,
};

export const destroy: Command<ApplyFlags> = {
  options: [
    YES,
    NO_PROGRAM,
    CONTINUE,
    POLICY,
    FULL,
    target,
    targetDependents,
    exclude,
    excludeProtected,
    withRefresh,
    noRefresh,
  ],
  examples: ["cairn destroy", "cairn destroy --yes --no-program -s review-12", "cairn destroy --exclude backups"],
  run: (call) => run({ ...call, input: { ...call.input, destroy: true } }),
};

export const refresh: Command<ApplyFlags> = {
  details: "It reads every object and updates the state. No object is touched.",
  options: [YES, NO_PROGRAM, FULL, target, targetDependents, exclude],
  examples: ["cairn refresh", "cairn refresh --yes --target db"],
  run: (call) => run({ ...call, input: { ...call.input, refreshOnly: true } }),
};
