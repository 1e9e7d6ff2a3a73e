import { randomBytes } from "node:crypto";
import { DependencyGraph } from "../ledger/graph.ts";
import { cycleProblems } from "../ledger/integrity.ts";
import type { Problem } from "../model/errors.ts";
import type { Goal, GoalResult } from "../model/goal.ts";
import { inLanes } from "../model/limiter.ts";
import type { Change, Plan, PlanOptions } from "../model/plan.ts";
import { recordsOf } from "../model/records.ts";
import type { StackState } from "../model/resource.ts";
import { STACK_TYPE } from "../model/urn.ts";
import { type Deletes, outsideTheRun } from "./blocked-deletes.ts";
import type { Listed } from "./change-list.ts";
import { PlanContext, type Unchanged } from "./context.ts";
import { about, type Decision } from "./decision.ts";
import { Deleter } from "./deleter.ts";
import { refuseEndlessDeferrals } from "./endless-deferrals.ts";
import type { Environment } from "./environment.ts";
import { ephemeralKeys } from "./ephemeral.ts";
import { knownPart } from "./executor.ts";
import type { Goals } from "./goals.ts";
import { needsOrder, orderChanges } from "./order.ts";
import type { RecordedSettings } from "./provider-pool.ts";
import { reconcile } from "./reconcile.ts";
import { refreshedState } from "./refresher.ts";
import { renameHints } from "./renames.ts";
import type { Ending, Source } from "./source.ts";
import { previewStage } from "./stage.ts";
import { addressProblems } from "./targets.ts";
import { couldBecome } from "./twins.ts";
import { planDeletes } from "./undeclared.ts";
import { walk } from "./walk.ts";

interface PreviewSpec {
  env: Environment;
  source: Source;
  /** The previous state, which a preview never changes. */
  state: StackState;
  options: PlanOptions;
  /** Is shown each decision. */
  inspect?(decision: Decision): void;
  /** Set when the plan is not the first that this run has of its state. */
  resuming?: Resumption;
}

interface Resumption {
  round: number;
  /** Absent if all that is drawn at random is to be new. */
  seed?: string;
  /** The keys of the objects that have been read. */
  read: number[];
  held?: Plan["held"];
  /** Set to look behind the goals that wait in a running apply. The changes then come back unordered. */
  running?: RunningApply;
}

interface RunningApply {
  /** A concluded goal is answered as it was there, and a waiting one is planned from its real inputs. */
  goals: Pick<Goals, "get">;
  settings: RecordedSettings;
}

export interface Preview {
  /** With problems, it holds what could be planned, and must not be applied. */
  plan: Plan;
  problems: Problem[];
  failed: Listed[];
  unchanged: Unchanged;
  /** Orders changes that were planned against the same state and goals. */
  order(changes: Change[]): { changes: Change[]; problems: Problem[] };
  /** The parent and dependencies of all that is declared or recorded. */
  graph(): Pick<Goal, "urn" | "kind" | "parent" | "dependencies">[];
}

/** Plans one round. Nothing outside this function's memory changes, and nothing is left running. */
export async function preview(spec: PreviewSpec): Promise<Preview> {
  const { env, source, options, state, inspect, resuming } = spec;
  const { round = 1, seed = randomBytes(16).toString("hex"), read, running } = resuming ?? {};
  env.emit({ event: "phase", phase: "planning", round });
  await using context = new PlanContext({
    ...{ env, source, options, seed, state, read, recordedSettings: running?.settings },
    stage: (ledger) => previewStage(ledger, inspect),
  });
  const { status, goals } = context;
  context.held.adopt(resuming?.held);

  if (!context.selection.narrowed && !source.partial) context.refresher.readAhead();
  const ending = await walk(context, {
    dryRun: true,
    reconcile: running && ((goal) => reconcileBehind(context, running, goal)),
  });
  if (ending.complete) await resolveInterrupted(context);
  const deleted =
    options.mode === "refresh-only" ? await refreshAll(context, ending) : await previewDeletes(context, ending);
  if (ending.complete) await context.refresher.idle();
  if (ending.complete && status.problems.length === 0 && !resuming) {
    status.add(checkWhole(context, state));
    await refuseEndlessDeferrals(context, context.changes());
  }
  if (!ending.complete && status.problems.length === 0) status.add([unfinished(env)]);

  const { plan, unchanged } = context.close(round, ending, (previous) => {
    const exported = deleted.some(({ type }) => type === STACK_TYPE) ? {} : (context.root?.outputs ?? {});
    // With no change to come, an output is unknown only because its resource is left out, and stays as it is.
    const toCome = goals.all().some((declared) => declared.changing || declared.status === "deferred");
    return toCome ? exported : knownPart(exported, previous);
  });
  const graph: Preview["graph"] = () => {
    const nodes = [...state.resources, ...goals.all().map(({ goal }) => goal)];
    return [
      ...new Map(
        nodes.map(({ urn, kind, parent, dependencies }) => [urn, { urn, kind, parent, dependencies }]),
      ).values(),
    ];
  };
  const order: Preview["order"] = (changes) => {
    if (!needsOrder(changes, options)) return { changes, problems: [] };
    const recorded = refreshedState(state, plan.observations).resources;
    return orderChanges({ changes, recorded, goals: goals.all().map(({ goal }) => goal), options });
  };
  const sound = status.problems.length === 0;
  const { changes, problems } = sound && !running ? order(plan.changes) : { changes: plan.changes, problems: [] };
  const renames = await renameHints(changes, deleted, async (old, urn) => {
    const goal = goals.get(urn)?.goal;
    if (!goal || !sound || (inspect && resuming)) return false;
    return couldBecome(context, old, goal.inputs, ephemeralKeys(goals, goal)).catch(() => false);
  });
  return {
    plan: { ...plan, changes, renames },
    problems: [...status.problems, ...problems],
    order,
    failed: status.failures.map((change) => ({ ...change, failed: true })),
    unchanged,
    graph,
  };
}

/** Why a run did not get to its end, where nothing else has said so. */
export function unfinished(env: Environment): Problem {
  return env.stop.aborted
    ? { code: "cancelled", message: "the run was interrupted" }
    : { code: "program_failed", message: "the program did not finish" };
}

function reconcileBehind(context: PlanContext, running: RunningApply, goal: Goal): Promise<GoalResult> {
  const real = running.goals.get(goal.urn);
  const reopens = goal.kind === "provider" || goal.kind === "ephemeral";
  if (!real?.result || reopens || context.goals.get(goal.urn)) return reconcile(context, real?.goal ?? goal);
  context.goals.adopt(real);
  return Promise.resolve(real.result);
}

async function resolveInterrupted(context: PlanContext): Promise<void> {
  const recovering = context.refresher.interrupted().map(async (intent) => {
    await context.refresher
      .recoverCreate(intent)
      .catch((error: unknown) => context.status.fail(error, { urn: intent.resource.urn }));
  });
  await Promise.all(recovering);
  // Nothing else would read an object that the run leaves alone, and its intent would stay for ever.
  const unresolved = context.ledger.intents().flatMap(({ resource }) => context.ledger.get(resource.key) ?? []);
  if (context.selection.narrowed || context.source.partial) return;
  const reading = unresolved
    .filter(({ retainOnDelete }) => retainOnDelete)
    .map((object) =>
      context.refresher.read(object).catch((error: unknown) => context.status.fail(error, { urn: object.urn })),
    );
  await Promise.all(reading);
}

async function refreshAll(context: PlanContext, ending: Ending): Promise<[]> {
  const outside = outsideTheRun(context);
  const objects = ending.complete
    ? context.ledger.objects().filter(({ kind, absent }) => kind === "managed" && !absent)
    : [];
  await inLanes(objects, context.window, async (object) => {
    const subject = about(object, object);
    const left = outside(object);
    if (left) return context.report(left);
    try {
      const deferral = await context.refresher.read(object);
      if (deferral) context.report({ ...subject, action: "deferred", reason: deferral });
      else context.report({ ...subject, action: "same", planned: { inputs: {}, outputs: {} } });
    } catch (error) {
      context.status.failResource({ ...subject, action: "skipped" }, error);
    }
  });
  return [];
}

async function previewDeletes(context: PlanContext, ending: Ending): Promise<StackState["resources"]> {
  if (!ending.complete) return [];
  const { going, blocked } = await planDeletes(context, ending).catch((error: unknown): Deletes => {
    context.status.fail(error);
    return { going: [], blocked: [] };
  });
  for (const { change } of going) context.report(change);
  for (const change of blocked) if (change.kind === "managed") context.report(change);
  if (going.some(({ object }) => object.hooks)) {
    await new Deleter(context, going).run(new DependencyGraph(context.ledger.objects()).nodes, {
      gone: () => {},
      kept: ({ object }, _reason, error) => error !== undefined && context.status.fail(error, { urn: object.urn }),
    });
  }
  return going.map(({ object }) => object);
}

/** The faults that show only once the whole program has been seen. */
function checkWhole(context: PlanContext, previous: StackState): Problem[] {
  const { options, selection } = context;
  if (!selection.narrowed && options.replaces.length === 0) return [];
  const fromState = options.mode !== "normal";
  const goals = fromState ? [] : context.goals.all().map(({ goal }) => goal);
  const recorded = recordsOf(previous);
  const all = [...recorded.filter(({ urn }) => fromState || !context.goals.isAliased(urn)), ...goals].map(
    ({ urn }) => urn,
  );
  // What a skipped callback declared last time is no goal yet, and can be replaced all the same.
  const deferred = recorded.filter(
    ({ urn }) => context.reported({ urn })?.action === "deferred" && !context.goals.get(urn),
  );
  const replaceable = [...goals, ...deferred].filter(({ kind }) => kind === "managed").map(({ urn }) => urn);
  return [...addressProblems(options, all, replaceable), ...(fromState ? [] : cycleProblems(context.ledger))];
}
