import { Catalog } from "../catalog/catalog.ts";
import { apply } from "../engine/apply.ts";
import type { Listed } from "../engine/change-list.ts";
import type { Environment } from "../engine/environment.ts";
import { type Preview, preview } from "../engine/preview.ts";
import type { Source } from "../engine/source.ts";
import { emptySource } from "../engine/sources.ts";
import { preferExactAmong } from "../model/address-list.ts";
import { CairnError, type Problem, problemsOf } from "../model/errors.ts";
import type { Change, Plan, PlanMode, PlanOptions } from "../model/plan.ts";
import type { Report } from "../model/report.ts";
import { isDefaultProvider, STACK_TYPE } from "../model/urn.ts";
import { hashFile } from "../os/file-bytes.ts";
import type { StackConfig } from "../project/config.ts";
import { CorrectedDeletes } from "./corrected-deletes.ts";
import { requireKeyFor } from "./needed-key.ts";
import { environmentOf, programOf, sdkOf } from "./program.ts";
import { hasWork, reportOf } from "./report.ts";
import { askApproval, endingOf, releaseOf } from "./run-audit.ts";
import { openSession, type Session } from "./session.ts";
import { type CommonOptions, openWorkspace, type Workspace } from "./workspace.ts";

export interface RunOptions extends CommonOptions {
  mode?: PlanMode;
  targets?: string[];
  excludes?: string[];
  replaces?: string[];
  deleteFirst?: boolean;
  targetDependents?: boolean;
  excludeProtected?: boolean;
  /** By default, a Pulumi project does not refresh and any other does. */
  refresh?: boolean;
  /** False for a destroy or a refresh with the stored provider configuration. */
  program?: boolean;
  /** Asks the steps that are running to end. */
  abort?: AbortSignal;
}

export interface ApplyOptions extends RunOptions {
  planFile?: string;
  continueOnError?: boolean;
  /** Asked once a round, if there is something to approve. */
  approve(report: Report): Promise<boolean | "--approve">;
  /** Set when `approve` asks nobody, so that rounds need not look ahead. */
  unattended?: boolean;
}

/** All that planning or applying works with. */
export interface Run {
  workspace: Workspace;
  session: Session;
  catalog: Catalog;
  env: Environment;
  source: Source;
  /** Set for a destroy that runs the program. */
  corrections?: CorrectedDeletes;
}

/** How long a program must be idle before the goals that it has declared are taken to be a whole round. */
const IDLE_MS = { unattended: 2, asking: 100, saved: 2000 };

const COMMANDS: Record<PlanMode, string> = { normal: "up", destroy: "destroy", "refresh-only": "refresh" };

/** Plans one round, and changes nothing but the file `out`. Faults in the program or a provider are in the report. */
export async function plan(
  options: RunOptions & { out?: string; graph?: boolean },
): Promise<Report & { graph?: ReturnType<Preview["graph"]> }> {
  await using workspace = await openWorkspace(options);
  await using session = await openSession(workspace, { write: false, command: "plan" });
  const run = await prepareRun(workspace, session, options);
  const planned = await preview({ ...run, state: session.state, options: planOptionsOf(workspace, session, options) });
  const report = previewReport(run, planned, options);
  if (options.out !== undefined && report.ok) (await import("./saved-plan.ts")).savePlan(run, planned.plan, options);
  return options.graph ? { ...report, graph: planned.graph() } : report;
}

/** Plans, asks, and applies, round after round. A destroy and a refresh are modes of it. */
export async function up(options: ApplyOptions): Promise<Report> {
  await using workspace = await openWorkspace(options);
  await using session = await openSession(workspace, { write: true, command: COMMANDS[options.mode ?? "normal"] });
  if (options.planFile !== undefined) {
    const saved = await (await import("./saved-plan.ts")).resumePlan(workspace, session, options.planFile, options);
    const { checkPlan } = await import("../engine/check-plan.ts");
    const { problems, unchanged } = await checkPlan({ ...saved.run, state: session.state, plan: saved.plan });
    if (problems.length > 0) return withNothingDone(saved.run, saved.plan, problems);
    session.noteApproval({ round: saved.plan.round, how: "saved plan", plan: hashFile(options.planFile) });
    return await carryOut(saved.run, saved.plan, unchanged, options);
  }
  return await planAndApply(
    await prepareRun(workspace, session, options),
    planOptionsOf(workspace, session, options),
    options,
  );
}

export async function prepareRun(
  workspace: Workspace,
  session: Session,
  options: RunOptions,
  config: StackConfig = session.config,
): Promise<Run> {
  const stored = options.program === false;
  if (stored && (options.mode ?? "normal") === "normal") {
    throw new CairnError({ code: "usage", message: "--no-program goes only with a destroy or a refresh" });
  }
  const catalog = new Catalog(workspace, stored ? undefined : config);
  // Pulumi's SDKs are slow to run, and Pulumi itself destroys without the program.
  const pulumiLike = workspace.project.flavor === "pulumi" || sdkOf(workspace) === "installed";
  const source =
    stored || (options.mode === "destroy" && pulumiLike && !needsProgram(session, "destroy"))
      ? emptySource({ project: workspace.project.name, stack: workspace.stack })
      : await programOf(workspace, catalog, config);
  const env = environmentOf(workspace, catalog, options.abort);
  const corrections = options.mode === "destroy" && !stored ? new CorrectedDeletes(source, options.emit) : undefined;
  return { workspace, session, catalog, source: corrections?.source ?? source, env, corrections };
}

export async function planAndApply(run: Run, steering: PlanOptions, options: ApplyOptions): Promise<Report> {
  const planned = await preview({ ...run, state: run.session.state, options: steering });
  const report = previewReport(run, planned, options);
  if (!report.ok) return withNothingDone(run, planned.plan, report.errors, planned.failed);
  const blocked = steering.mode === "normal" && !run.source.partial ? interruptions(planned.plan) : [];
  if (blocked.length > 0) return withNothingDone(run, planned.plan, blocked);
  if (hasWork(planned.plan) && !(await askApproval(run, report, options))) {
    return withNothingDone(run, planned.plan, [
      { code: "not_approved", message: "the plan was not approved, so nothing was changed" },
    ]);
  }
  return carryOut(run, planned.plan, planned.unchanged, options);
}

async function carryOut(
  run: Run,
  plan: Plan,
  unchanged: Preview["unchanged"] | undefined,
  options: ApplyOptions,
): Promise<Report> {
  const { session, env } = run;
  const { mode } = plan.steering;
  const saved = options.planFile !== undefined;
  if (saved && mode === "normal" && plan.interrupted.length > 0) return withNothingDone(run, plan, interruptions(plan));
  await requireKeyFor(run, plan);
  const approve = async (next: Plan): Promise<boolean> => {
    await requireKeyFor(run, next);
    return askApproval(run, report(run, next), options);
  };
  const applied = await apply({
    env,
    source: needsProgram(session, mode) ? run.source : emptySource(run.source),
    state: run.corrections?.applyTo(session.state) ?? session.state,
    plan,
    unchanged,
    journal: session.journal,
    continueOnError: options.continueOnError,
    approve: saved ? undefined : approve,
    lookAhead: !options.unattended,
    idleMs: IDLE_MS[saved ? "saved" : options.unattended ? "unattended" : "asking"],
  });
  const { outcome, problems, pending } = applied;
  if (mode === "destroy" && problems.length === 0) problems.push(...interruptions(outcome));
  const result = report(run, outcome, problems, pending);
  try {
    await session.commit(applied.state, {
      stamp: mode === "normal" && !run.source.partial ? run.source.stamp : undefined,
      counts: result.summary,
      ending: endingOf(result, plan.steering),
    });
    return result;
  } catch (error) {
    return report(run, outcome, [...problems, ...problemsOf(error)], pending);
  }
}

/** A destroy needs the program only for the provider instances and the delete hooks that it declares. */
function needsProgram(session: Session, mode: PlanMode): boolean {
  if (mode !== "destroy") return mode === "normal";
  return session.state.resources.some(
    ({ kind, urn, hooks }) =>
      hooks?.beforeDelete || hooks?.afterDelete || hooks?.onError || (kind === "provider" && !isDefaultProvider(urn)),
  );
}

function planOptionsOf({ project }: Workspace, { state }: Session, options: RunOptions): PlanOptions {
  const { mode = "normal", targets = [], excludes = [], replaces = [] } = options;
  if (mode !== "normal" && replaces.length > 0) {
    throw new CairnError({ code: "usage", message: "--replace does not go with a destroy or a refresh" });
  }
  const refresh = mode === "refresh-only" || (options.refresh ?? project.flavor !== "pulumi");
  const urns = state.resources.map(({ urn }) => urn);
  const exact = (addresses: string[]): string[] => preferExactAmong(addresses, urns);
  return {
    mode,
    refresh,
    targets: exact(targets),
    excludes: exact(excludes),
    replaces: exact(replaces),
    deleteFirst: options.deleteFirst,
    targetDependents: options.targetDependents,
    excludeProtected: options.excludeProtected,
  };
}

function interruptions({ interrupted, steering }: Plan): Problem[] {
  const consequence =
    steering.mode === "destroy" ? "so its object may remain" : "and nothing can tell whether it made an object";
  return interrupted.map(({ resource }) => ({
    code: "interrupted_create",
    urn: resource.urn,
    message: `its create was interrupted, ${consequence}`,
    hint: "Look for the object. If it exists, run `cairn recover --adopt ADDRESS ID`; if not, `cairn recover --retry`.",
  }));
}

function previewReport(run: Run, { plan, problems, failed }: Preview, options: RunOptions): Report {
  run.corrections?.announce(run.session.state);
  const optional = plan.steering.mode !== "normal" && options.program !== false;
  const hint = "Fix the program, or pass --no-program to use the provider configuration that is stored.";
  const hinted = problems.map((problem) =>
    optional && !problem.urn && /^(program|config|syntax|output_missing)/.test(problem.code)
      ? { ...problem, hint }
      : problem,
  );
  return report(run, { ...plan, changes: withFailures(plan.changes, failed) }, hinted);
}

/** The report of an apply that stopped before its first change. */
function withNothingDone(run: Run, plan: Plan, problems: Problem[], failed: Listed[] = []): Report {
  const changes = plan.changes.map((change): Listed => {
    if (change.action === "same") return { ...change, reason: undefined, movedFrom: undefined };
    const { urn, kind, type, parent, key } = change;
    const reason: Change["reason"] = change.action === "skipped" ? change.reason : { kind: "unstarted" };
    return { urn, kind, type, parent, key, diff: [], action: "skipped", reason };
  });
  const outputs = run.session.state.resources.find(({ type }) => type === STACK_TYPE)?.outputs ?? {};
  const managed = withFailures(changes, failed).filter(({ kind, failed }) => failed || kind === "managed");
  return report(run, { ...plan, changes: managed, outputs, outputDiff: [] }, problems, false);
}

function withFailures(changes: Listed[], failed: Listed[]): Listed[] {
  if (failed.length === 0) return changes;
  const byUrn = new Map(failed.map((change) => [change.urn, change]));
  return [...changes.filter(({ urn }) => !byUrn.has(urn)), ...byUrn.values()];
}

function report(run: Run, plan: Plan, problems?: Problem[], pending?: boolean): Report {
  const { project, stack } = run.source;
  const release = releaseOf(run, plan.steering);
  return { ...reportOf({ project, stack, plan, secrets: run.env.secrets, problems, pending }), release };
}
