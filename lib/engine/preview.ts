import { randomBytes } from "node:crypto";
import { cycleProblems } from "../ledger/integrity.ts";
import { Ledger } from "../ledger/ledger.ts";
import { diffProperties } from "../model/diff.ts";
import type { Problem } from "../model/errors.ts";
import type { Goal, GoalResult } from "../model/goal.ts";
import { inLanes } from "../model/limiter.ts";
import type { Change, Plan, PlanOptions } from "../model/plan.ts";
import { recordsOf } from "../model/records.ts";
import type { Intent, StackState } from "../model/resource.ts";
import { stackUrn, type Urn } from "../model/urn.ts";
import type { PropertyMap } from "../model/value.ts";
import { ChangeList, type Listed } from "./change-list.ts";
import { type Environment, PlanContext } from "./context.ts";
import { about, type Declared, type ManagedDecision } from "./decision.ts";
import { Deleter } from "./deleter.ts";
import { knownPart } from "./executor.ts";
import { readAhead, refresh, settleCreate } from "./refresh.ts";
import { renameHints } from "./renames.ts";
import { settle } from "./settle.ts";
import type { Ending, Source } from "./source.ts";
import { rehearsal } from "./stage.ts";
import { addressProblems } from "./targets.ts";
import { planLeftovers } from "./undeclared.ts";
import { walk } from "./walk.ts";

interface PreviewSpec {
  env: Environment;
  source: Source;
  /** The previous state, which a preview never changes. */
  state: StackState;
  steering: PlanOptions;
  /** Set to look behind the goals that a running apply holds. */
  during?: RunningApply;
}

interface RunningApply {
  round: number;
  seed: string;
  read: number[];
  /** What it has declared. A settled goal is answered as it was there, and a held one is planned from its real inputs. */
  declared: ReadonlyMap<Urn, Declared>;
}

export interface Preview {
  /** With problems, it holds what could be planned, and must not be applied. */
  plan: Plan;
  problems: Problem[];
  failed: Listed[];
  unchanged: Map<Urn, ManagedDecision>;
  /** The parent and dependencies of all that is declared or recorded. */
  graph(): Pick<Goal, "urn" | "kind" | "parent" | "dependencies">[];
}

/** Plans one round. Nothing outside this function's memory changes, and nothing is left running. */
export async function preview(spec: PreviewSpec): Promise<Preview> {
  const { env, source, steering, during } = spec;
  const round = during?.round ?? 1;
  const seed = during?.seed ?? randomBytes(16).toString("hex");
  const ledger = new Ledger(spec.state);
  const root = stackUrn(source.stack, source.project);
  const outputsBefore = ledger.current(root)?.outputs ?? {};
  const changes = new ChangeList();
  const list = (change: Change): void => {
    changes.set(change);
    env.emit({ event: "planned", urn: change.urn, action: change.action });
  };
  env.emit({ event: "phase", phase: "planning", round });
  const stage = rehearsal(ledger, list);
  await using context = new PlanContext({ env, source, steering, seed, ledger, stage, read: during?.read });

  readAhead(context);
  const ending = await walk(context, {
    dryRun: true,
    settle: during && ((goal) => settleBehind(context, during, goal)),
  });
  if (ending.complete) await settleInterrupted(context);
  const deleted =
    steering.mode === "refresh-only" ? await refreshAll(context, ending) : await previewDeletes(context, ending);
  if (ending.complete) await context.headStart;
  if (ending.complete && context.problems.length === 0 && !during)
    context.problems.push(...checkWhole(context, spec.state));
  if (!ending.complete && context.problems.length === 0) context.problems.push(unfinished(context));

  const destroyed = deleted.some(({ urn }) => urn === root);
  const exported: PropertyMap = destroyed ? {} : (ledger.current(root)?.outputs ?? {});
  // With no change to come, an output is unknown only because its resource is left out, and stays as it is.
  const toCome = [...context.declared.values()].some(({ changing, standing }) => changing || standing === "deferred");
  const outputs = toCome ? exported : knownPart(exported, outputsBefore);
  const plan: Plan = {
    round,
    steering,
    seed,
    changes: changes.all(),
    drift: [...context.drift],
    observations: [...context.observations],
    skippedCallbacks: steering.mode === "normal" && ending.skipped !== "untracked" ? ending.skipped : [],
    interrupted: interruptedCreates(ledger),
    renames: renameHints(changes.all(), deleted),
    outputs,
    outputDiff: diffProperties(outputsBefore, outputs),
  };
  const { problems, failed, unchanged, declared } = context;
  const graph: Preview["graph"] = () => {
    const nodes = [...spec.state.resources, ...[...declared.values()].map(({ goal }) => goal)];
    return [
      ...new Map(
        nodes.map(({ urn, kind, parent, dependencies }) => [urn, { urn, kind, parent, dependencies }]),
      ).values(),
    ];
  };
  return { plan, problems, failed: failed.map((change) => ({ ...change, failed: true })), unchanged, graph };
}

export function interruptedCreates(ledger: Ledger): Intent[] {
  return ledger.intents().filter(({ operation }) => operation === "create");
}

/** Why a run did not get to its end, where nothing else has said so. */
export function unfinished(context: PlanContext): Problem {
  return context.env.stop.aborted
    ? { code: "cancelled", message: "the run was interrupted" }
    : { code: "program_failed", message: "the program did not finish" };
}

function settleBehind(context: PlanContext, during: RunningApply, goal: Goal): Promise<GoalResult> {
  const real = during.declared.get(goal.urn);
  const reopens = goal.kind === "provider" || goal.kind === "ephemeral";
  if (!real?.result || reopens || context.declared.has(goal.urn)) return settle(context, real?.goal ?? goal);
  context.declared.set(goal.urn, { ...real });
  if (real.recordedAs !== goal.urn) context.aliased.set(real.recordedAs, goal.urn);
  return Promise.resolve(real.result);
}

async function settleInterrupted(context: PlanContext): Promise<void> {
  const settling = [...context.interrupted.values()].flat().map(async (intent) => {
    await settleCreate(context, intent).catch((error: unknown) => context.fail(error, { urn: intent.resource.urn }));
  });
  await Promise.all(settling);
  // Nothing else would read an object that the run leaves alone, and its intent would stay for ever.
  const unsettled = context.ledger.intents().flatMap(({ resource }) => context.ledger.get(resource.key) ?? []);
  if (context.selection.narrowed || context.source.partial) return;
  const reading = unsettled
    .filter(({ retainOnDelete }) => retainOnDelete)
    .map((object) => refresh(context, object).catch((error: unknown) => context.fail(error, { urn: object.urn })));
  await Promise.all(reading);
}

async function refreshAll(context: PlanContext, ending: Ending): Promise<[]> {
  const { selection, stage } = context;
  const objects = ending.complete
    ? context.ledger.objects().filter(({ kind, absent }) => kind === "managed" && !absent)
    : [];
  await inLanes(objects, context.window, async (object) => {
    const subject = about(object, object);
    if (!selection.isTargeted(object.urn) || selection.isExcluded(object.urn)) {
      const reason = selection.isExcluded(object.urn) ? "it is excluded" : "it is not targeted";
      return stage.report({ ...subject, action: "skipped", reason });
    }
    try {
      const deferral = await refresh(context, object);
      if (deferral) stage.report({ ...subject, action: "deferred", reason: deferral.reason });
      else stage.report({ ...subject, action: "same", planned: { inputs: {}, outputs: {} } });
    } catch (error) {
      context.fail(error, { urn: object.urn });
      context.failed.push({ ...subject, action: "skipped" });
    }
  });
  return [];
}

async function previewDeletes(context: PlanContext, ending: Ending): Promise<StackState["resources"]> {
  if (!ending.complete) return [];
  const { doomed, staying } = await planLeftovers(context, ending);
  for (const { change } of doomed) context.stage.report(change);
  for (const change of staying) if (change.kind === "managed") context.stage.report(change);
  if (doomed.some(({ object }) => object.hooks)) {
    await new Deleter(context, doomed).run({
      gone: () => {},
      kept: ({ object }, _reason, error) => error !== undefined && context.fail(error, { urn: object.urn }),
    });
  }
  return doomed.map(({ object }) => object);
}

/** The faults that show only once the whole program has been seen. */
function checkWhole(context: PlanContext, previous: StackState): Problem[] {
  const { steering, selection, aliased, declared } = context;
  if (!selection.narrowed && steering.replaces.length === 0) return [];
  const surveyed = steering.mode !== "normal";
  const goals = surveyed ? [] : [...declared.values()].map(({ goal }) => goal);
  const recorded = recordsOf(previous);
  const all = [...recorded.filter(({ urn }) => surveyed || !aliased.has(urn)), ...goals].map(({ urn }) => urn);
  const replaceable = goals.filter(({ kind }) => kind === "managed").map(({ urn }) => urn);
  return [...addressProblems(steering, all, replaceable), ...(surveyed ? [] : cycleProblems(context.ledger))];
}
