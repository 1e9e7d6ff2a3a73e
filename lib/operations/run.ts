import { Catalog } from "../catalog/catalog.ts";
import { apply } from "../engine/apply.ts";
import type { Listed } from "../engine/change-list.ts";
import { checkEarlyDeletes, checkPlan } from "../engine/check-plan.ts";
import type { Environment } from "../engine/environment.ts";
import { type Preview, preview } from "../engine/preview.ts";
import type { Source } from "../engine/source.ts";
import { emptySource } from "../engine/sources.ts";
import { preferExactAmong } from "../model/address-list.ts";
import { CairnError, type Problem, problemsOf, throwProblems } from "../model/errors.ts";
import type { Change, Plan, PlanMode, PlanOptions } from "../model/plan.ts";
import type { Report } from "../model/report.ts";
import { isDefaultProvider } from "../model/urn.ts";
import type { StackConfig } from "../project/config.ts";
import { CorrectedDeletes } from "./corrected-deletes.ts";
import { requireKeyFor } from "./needed-key.ts";
import type { Policies } from "./policies.ts";
import { environmentOf, programOf, sdkOf } from "./program.ts";
import { hasWork, type ReportOptions, reportOf } from "./report.ts";
import { rootOutputs } from "./root-outputs.ts";
import { askApproval, endingOf, releaseOf } from "./run-audit.ts";
import { openSession, type Session } from "./session.ts";
import type { Decisions, TerraformJson } from "./terraform-json.ts";
import { WholeObjects } from "./whole-objects.ts";
import { type CommonOptions, openWorkspace, type Workspace } from "./workspace.ts";

export interface RunOptions extends CommonOptions {
  mode?: PlanMode;
  targets?: string[];
  excludes?: string[];
  replaces?: string[];
  deleteFirst?: boolean;
  targetDependents?: boolean;
  excludeProtected?: boolean;
  /** Policy files besides the project's. */
  policies?: string[];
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
  /** Set when the outcome need not list the values of the changes that were carried out. */
  brief?: boolean;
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
  objects: WholeObjects;
  policies?: Policies;
}

export interface PlanCommandOptions extends RunOptions {
  out?: string;
  graph?: boolean;
  showSecrets?: boolean;
  terraformJson?: boolean;
}

/**
 * A program that can't report that it is idle is taken to have declared a whole round once it has been silent for this
 * long.
 */
const IDLE_MS = { unattended: 2, asking: 100, saved: 2000 };

const COMMANDS: Record<PlanMode, string> = { normal: "up", destroy: "destroy", "refresh-only": "refresh" };

/** Plans one round, and changes nothing but the file `out`. Faults in the program or a provider are in the report. */
export async function plan(
  options: PlanCommandOptions,
): Promise<Report & { graph?: ReturnType<Preview["graph"]>; terraform?: TerraformJson }> {
  await using workspace = await openWorkspace(options);
  await using session = await openSession(workspace, { write: false, command: "plan" });
  await using policies = await policiesFor(workspace, options);
  const run = { ...(await prepareRun(workspace, session, options)), policies };
  const { out } = options;
  const decisions: Decisions | undefined = options.terraformJson || out !== undefined ? new Map() : undefined;
  const planned = await preview({
    ...run,
    state: session.state,
    options: planOptionsOf(workspace, session, options),
    inspect: decisions && ((decision) => decisions.set(decision.change.urn, decision)),
  });
  const report = await previewReport(run, planned, options);
  const terraform =
    decisions && (await import("./terraform-json.ts")).terraformJson(run, planned.plan, decisions, !report.ok);
  if (out !== undefined && terraform && report.ok)
    report.planHash = (await import("./saved-plan.ts")).savePlan(run, planned.plan, terraform, { ...options, out });
  return { ...report, ...(options.graph && { graph: planned.graph() }), ...(options.terraformJson && { terraform }) };
}

/** Plans, asks, and applies, round after round. A destroy and a refresh are modes of it. */
export async function up(options: ApplyOptions): Promise<Report> {
  await using workspace = await openWorkspace(options);
  const { mode = "normal" } = options;
  const deploys = mode !== "refresh-only";
  await using session = await openSession(workspace, { write: true, command: COMMANDS[mode], deploys });
  await using policies = await policiesFor(workspace, options);
  if (options.planFile === undefined) {
    const run = { ...(await prepareRun(workspace, session, options)), policies };
    return await planAndApply(run, planOptionsOf(workspace, session, options), options);
  }
  const saved = await (await import("./saved-plan.ts")).resumePlan(workspace, session, options.planFile, options);
  const { plan, planHash } = saved;
  const run = { ...saved.run, policies };
  const checked = await checkPlan({ ...run, state: session.state, plan });
  const problems = checked.problems.length > 0 ? checked.problems : await violationsIn(run, plan);
  if (problems.length > 0) return { ...withNothingDone(run, plan, problems), planHash };
  session.noteApproval({ round: plan.round, how: "saved plan", plan: planHash });
  return { ...(await carryOut(run, plan, checked.unchanged, options)), planHash };
}

async function policiesFor(workspace: Workspace, { policies = [], mode }: RunOptions): Promise<Policies | undefined> {
  if (mode === "refresh-only" || policies.length + (workspace.project.policies?.length ?? 0) === 0) return undefined;
  return (await import("./policies.ts")).Policies.start(workspace, policies);
}

async function violationsIn({ policies, objects }: Run, plan: Plan): Promise<Problem[]> {
  objects.observe(plan);
  return (plan.steering.mode !== "refresh-only" && (await policies?.check(plan.changes, objects))) || [];
}

/** A run of a source that has been made already. */
export function runOf(parts: Pick<Run, "workspace" | "session" | "catalog" | "source">, abort?: AbortSignal): Run {
  const { workspace, session, catalog } = parts;
  const objects = new WholeObjects(session.state, (type) => catalog.terraformType(type));
  return { ...parts, objects, env: environmentOf(workspace, catalog, abort) };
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
  const corrections = options.mode === "destroy" && !stored ? new CorrectedDeletes(source, options.emit) : undefined;
  return {
    ...runOf({ workspace, session, catalog, source: corrections?.source ?? source }, options.abort),
    corrections,
  };
}

export async function planAndApply(run: Run, planOptions: PlanOptions, options: ApplyOptions): Promise<Report> {
  const planned = await preview({ ...run, state: run.session.state, options: planOptions });
  using _warm =
    planned.problems.length === 0 && needsProgram(run.session, planOptions.mode) ? run.source.warmUp?.() : undefined;
  const report = await previewReport(run, planned, options);
  if (!report.ok) return withNothingDone(run, planned.plan, report.errors, planned.failed);
  const blocked = planOptions.mode === "normal" && !run.source.partial ? interruptions(planned.plan) : [];
  if (blocked.length > 0) return withNothingDone(run, planned.plan, blocked);
  if (hasWork(planned.plan) && !(await askApproval(run, report, options))) {
    return withNothingDone(run, planned.plan, [
      { code: "not_approved", message: "the plan was not approved, so nothing was changed" },
    ]);
  }
  const outdated = options.unattended
    ? []
    : await checkEarlyDeletes({ ...run, state: run.session.state, plan: planned.plan });
  if (outdated.length > 0) return withNothingDone(run, planned.plan, outdated);
  return await carryOut(run, planned.plan, planned.unchanged, options);
}

async function carryOut(
  run: Run,
  plan: Plan,
  unchanged: Preview["unchanged"] | undefined,
  options: ApplyOptions,
): Promise<Report> {
  const { session, env, policies, objects } = run;
  const { mode } = plan.steering;
  const saved = options.planFile !== undefined;
  if (saved && mode === "normal" && plan.interrupted.length > 0) return withNothingDone(run, plan, interruptions(plan));
  await requireKeyFor(run, plan);
  const approve = async (next: Plan): Promise<boolean> => {
    throwProblems(await violationsIn(run, next));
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
    vet: policies && ((change) => policies.vet(change, objects)),
    lookAhead: !options.unattended,
    patient: saved || !options.unattended,
    idleMs: IDLE_MS[saved ? "saved" : options.unattended ? "unattended" : "asking"],
  });
  const { outcome, problems, pending } = applied;
  objects.applied(applied.state);
  if (mode === "destroy" && problems.length === 0) problems.push(...interruptions(outcome));
  const { brief } = options;
  const result = report(run, outcome, { problems, pending, brief });
  try {
    await session.commit(applied.state, {
      stamp: mode === "normal" && !run.source.partial ? run.source.stamp : undefined,
      counts: result.summary,
      ending: endingOf(result, plan.steering),
    });
    return result;
  } catch (error) {
    return report(run, outcome, { problems: [...problems, ...problemsOf(error)], pending, brief });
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

async function previewReport(
  run: Run,
  { plan, problems, failed }: Preview,
  options: PlanCommandOptions,
): Promise<Report> {
  run.corrections?.announce(run.session.state);
  const optional = plan.steering.mode !== "normal" && options.program !== false;
  const hint = "Fix the program, or pass --no-program to use the provider configuration that is stored.";
  const hinted = problems.map((problem) =>
    optional && !problem.urn && /^(program|config|syntax|output_missing)/.test(problem.code)
      ? { ...problem, hint }
      : problem,
  );
  const errors = problems.length > 0 ? hinted : await violationsIn(run, plan);
  return report(
    run,
    { ...plan, changes: withFailures(plan.changes, failed) },
    { problems: errors, showSecrets: options.showSecrets },
  );
}

/** The report of an apply that stopped before its first change. */
function withNothingDone(run: Run, plan: Plan, problems: Problem[], failed: Listed[] = []): Report {
  const changes = plan.changes.map((change): Listed => {
    if (change.action === "same") return { ...change, reason: undefined, movedFrom: undefined };
    const { urn, kind, type, parent, key } = change;
    const reason: Change["reason"] = change.action === "skipped" ? change.reason : { kind: "unstarted" };
    return { urn, kind, type, parent, key, diff: [], action: "skipped", reason };
  });
  const outputs = rootOutputs(run.session.state);
  const managed = withFailures(changes, failed).filter(({ kind, failed }) => failed || kind === "managed");
  return report(run, { ...plan, changes: managed, outputs, outputDiff: [] }, { problems, pending: false });
}

function withFailures(changes: Listed[], failed: Listed[]): Listed[] {
  if (failed.length === 0) return changes;
  const byUrn = new Map(failed.map((change) => [change.urn, change]));
  return [...changes.filter(({ urn }) => !byUrn.has(urn)), ...byUrn.values()];
}

export function report(run: Run, plan: Plan, options: ReportOptions = {}): Report {
  const { source, env, objects, policies } = run;
  return {
    ...reportOf({ ...source, plan, secrets: env.secrets, objects, ...options }),
    release: releaseOf(run, plan.steering),
    warnings: policies && [...policies.warnings],
  };
}
