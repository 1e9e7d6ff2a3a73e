import { diffProperties } from "../model/diff.ts";
import { equal, identical } from "../model/equality.ts";
import { CairnError } from "../model/errors.ts";
import type { Goal } from "../model/goal.ts";
import { formatPath, type PropertyPath, parsePath } from "../model/path.ts";
import type { Change, Planned, PropertyDiff } from "../model/plan.ts";
import { allReasons, describeReason, type Reason } from "../model/reason.ts";
import type { ProviderObject, ResourceState } from "../model/resource.ts";
import { packageOf } from "../model/urn.ts";
import { containsUnknown, getKey, isUnknown, unwrap } from "../model/value.ts";
import { holderOf, stakeClaim } from "./claims.ts";
import type { PlanContext } from "./context.ts";
import { about, type Decision, isLive, type ManagedDecision } from "./decision.ts";
import { ephemeralKeys, refuseStoredEphemeral, withoutEphemeral } from "./ephemeral.ts";
import type { Declared } from "./goals.ts";
import { ignoreChanges } from "./ignore-changes.ts";
import { findImport, refuseImportMismatch } from "./import.ts";
import type { Instance } from "./instance.ts";
import { lifted, refuseIfProtected, safeguardsOf } from "./protect.ts";
import type { Deferral, ProviderPlan } from "./provider.ts";
import { recordedChange } from "./records.ts";
import { ownOrder, replacedContainer, replaceOnChanges } from "./replacement.ts";
import { markSecrets, secrecyChanges } from "./secrecy.ts";
import { blockedByDependency, defer, leave, outsideSelection } from "./waiting.ts";

/** A goal on its way through the planner. */
interface Planning {
  context: PlanContext;
  declared: Declared;
  goal: Goal;
  instance: Instance;
  ignore: PropertyPath[];
  prior?: ResourceState;
}

/** Decides what becomes of a resource that a provider manages. */
export async function planManaged(context: PlanContext, declared: Declared): Promise<Decision> {
  const { goal } = declared;
  const left = (await outsideSelection(context, declared)) ?? blockedByDependency(context, declared);
  if (left) return left;
  const instance = await context.providers.chosen(packageOf(goal.type), goal);
  if (!instance?.known) return defer(context, declared, { kind: "provider-unknown", urn: goal.provider });
  if (context.stage.live && containsUnknown(goal.inputs)) return defer(context, declared, { kind: "input-unknown" });
  if (await isInterrupted(context, declared)) {
    return leave(context, declared, "skipped", { kind: "create-interrupted" }, "interrupted");
  }

  const recorded = context.ledger.current(declared.recordedAs);
  const managed = isLive(recorded) && recorded.kind === "managed" ? recorded : undefined;
  const conflicts = managed ? await context.providers.conflicts(instance, managed) : [];
  const unread = managed && (await context.refresher.read(managed, conflicts.length === 0 ? instance : undefined));
  if (unread) return defer(context, declared, unread);

  const prior = context.ledger.current(declared.recordedAs);
  const planning = { context, declared, goal, instance, prior, ignore: (goal.ignoreChanges ?? []).map(parsePath) };
  const exists = isLive(prior) && prior.kind === "managed";
  if (exists && goal.adoptInputs)
    throw new CairnError({ code: "already_managed", message: "it is in the state already" });
  const decision = await (exists ? planExisting(planning, prior, conflicts) : planNew(planning));
  if ("reason" in decision) return defer(context, declared, { kind: "provider-deferred", detail: decision.reason });
  if (decision.kind === "managed") stakeClaim(context.goals, goal.urn, decision.plan.claim);
  return decision;
}

async function isInterrupted(context: PlanContext, { recordedAs }: Declared): Promise<boolean> {
  const intents = context.refresher.interrupted(recordedAs);
  for (const intent of intents) await context.refresher.recoverCreate(intent);
  return intents.some(({ resource }) => context.ledger.intent(resource.key));
}

async function planNew(planning: Planning): Promise<Decision | Deferral> {
  const { context, goal, prior } = planning;
  const deleted = prior && context.stage.order.deleted(prior.key);
  if (goal.id !== undefined && prior?.absent !== "replacing") return planImport(planning, goal.id);
  const plan = await askPlan(planning, undefined);
  if (plan.action === "deferred") return plan;
  const base = { ...about(goal, prior), planned: plannedOf(planning, plan) };
  if (deleted) {
    const forcedBy = deleted.diff.filter((diff) => diff.forcesReplace).map(({ path }) => path);
    const diff = diffOf(prior, plan, forcedBy);
    const reason: Reason | undefined = "planned" in deleted ? deleted.reason : { kind: "deleted-for-replacement" };
    return decided(planning, plan, { ...base, action: "replace", order: "delete-first", diff, reason });
  }
  const reason = prior?.absent && context.refresher.absence(prior);
  return decided(planning, plan, { ...base, action: "create", diff: diffProperties({}, plan.inputs), reason });
}

async function planImport(planning: Planning, id: string): Promise<Decision | Deferral> {
  const { context, declared, instance, prior } = planning;
  if (isUnknown(id)) return defer(context, declared, { kind: "import-id-unknown" });
  const adopted = await findImport(context, planning.goal, instance, id);
  if ("action" in adopted) return adopted;
  const goal = planning.goal.adoptInputs ? { ...planning.goal, inputs: adopted.inputs } : planning.goal;
  const asked = await askPlan({ ...planning, goal }, adopted);
  if (asked.action === "deferred") return asked;
  refuseImportMismatch(asked);
  // Without a program that asks for a change, an import only reads.
  const postponed = goal.adoptInputs && asked.action !== "same";
  const plan: ProviderPlan = postponed
    ? { ...asked, action: "same", inputs: adopted.inputs, outputs: adopted.outputs }
    : asked;
  const names = postponed ? namesOf(diffOf(adopted, asked, []).map(({ path }) => path)) : undefined;
  const diff = plan.action === "same" ? [] : diffOf(adopted, plan, []);
  const planned = plannedOf({ ...planning, goal }, plan);
  const updates = plan.action !== "same";
  const reason: Reason | undefined = updates
    ? { kind: "updated-after-import" }
    : names && { kind: "updated-later", names };
  return {
    ...decided(planning, plan, { ...about(goal, prior), action: "import", id, updates, planned, diff, reason }),
    adopted,
  };
}

async function planExisting(
  planning: Planning,
  prior: ResourceState,
  conflicts: string[],
): Promise<Decision | Deferral> {
  const { context, goal, instance } = planning;
  const first = stillUnchanged(planning, prior) ?? (await askPlan(planning, prior));
  if (first.action === "deferred") return first;
  const forcedBy = [...first.forcedBy, ...replaceOnChanges(goal.replaceOnChanges, prior, first)];
  const forced = forcedReason(planning, prior, conflicts);
  const base = about(goal, prior);

  if (forced || first.action === "replace" || forcedBy.length > 0) {
    const reason: Reason =
      forced ?? (forcedBy.length > 0 ? { kind: "forced", names: namesOf(forcedBy) } : { kind: "provider-requires" });
    refuseIfProtected(prior, `would be replaced: ${describeReason(reason)}`, goal);
    const plan = await askPlan(planning, undefined, first);
    if (plan.action === "deferred") return plan;
    const order = ownOrder(
      goal,
      prior,
      first,
      conflicts.length > 0 ? context.goals.get(instance.ref.urn)?.goal : undefined,
    );
    const retains = goal.retainOnDelete || prior.retainOnDelete;
    const reasons = allReasons(reason, retains ? { kind: "old-retained" } : undefined);
    const change = { order, retains, planned: plannedOf(planning, plan), diff: diffOf(prior, plan, forcedBy) };
    return decided(planning, plan, { ...base, ...change, action: "replace", reason: reasons });
  }
  const planned = plannedOf(planning, first);
  if (first.action === "update") {
    const reason = updateReason(prior, goal, prior.health === "incomplete" ? { kind: "incomplete" } : undefined);
    return decided(planning, first, { ...base, action: "update", planned, diff: diffOf(prior, first, []), reason });
  }
  const remarked = secrecyChanges(prior.inputs, first.inputs);
  if (!equal(goal.additionalSecretOutputs ?? [], prior.additionalSecretOutputs ?? [])) remarked.push("its outputs");
  if (remarked.length > 0) {
    const reason = updateReason(prior, goal, { kind: "secrecy", names: remarked });
    return decided(planning, first, { ...base, action: "update", planned, reason });
  }
  const reason = recordedChange(context.goals, goal, prior, instance.ref.urn);
  return decided(planning, first, { ...base, action: "same", planned, reason });
}

/** No diff shows that an update also lifts a safeguard, so its reason does. */
function updateReason(prior: ResourceState, goal: Goal, reason: Reason | undefined): Reason | undefined {
  const losses = lifted(safeguardsOf(prior), goal).map((option): Reason => ({ kind: "loses-safeguard", option }));
  return allReasons(reason, ...losses);
}

function forcedReason({ context, goal }: Planning, prior: ResourceState, conflicts: string[]): Reason | undefined {
  if (prior.health === "tainted") return { kind: "tainted" };
  if (conflicts.length > 0) return { kind: "provider-changes", names: conflicts };
  const container = replacedContainer(context, goal, prior);
  if (container) return { kind: "container-goes", urn: container };
  return context.selection.mustReplace(goal.urn) ? { kind: "requested" } : undefined;
}

/** The preview's finding that nothing changes, if nothing that it rests on has. */
function stillUnchanged({ context, goal, instance }: Planning, prior: ResourceState): ProviderPlan | undefined {
  const earlier = context.stage.live ? context.foundUnchanged(goal.urn) : undefined;
  if (earlier?.prior?.outputs !== prior.outputs || earlier.prior.inputs !== prior.inputs) return undefined;
  const { inputs, ignoreChanges: ignored } = earlier.declared.goal;
  const same = identical(inputs, goal.inputs) && equal(ignored, goal.ignoreChanges);
  return same && equal(earlier.instance.config, instance.config) ? earlier.plan : undefined;
}

async function askPlan(
  { context, goal, instance, ignore, prior: recorded }: Planning,
  prior: ProviderObject | undefined,
  replaces?: ProviderPlan,
): Promise<ProviderPlan | Deferral> {
  const replaced = replaces || (recorded && context.stage.order.deleted(recorded.key)) ? recorded : undefined;
  const kept = prior ?? replaced;
  const ephemeral = ephemeralKeys(context.goals, goal);
  const plan = await context.providers.ask(instance, (provider) =>
    provider.plan({
      urn: goal.urn,
      type: goal.type,
      inputs: kept ? ignoreChanges(goal.inputs, kept.inputs, ignore) : goal.inputs,
      declared: goal.inputs,
      ignore,
      prior,
      replaces,
      seed: context.seed,
      preview: !context.stage.live,
      ephemeral,
      claimHolder: (claim) => holderOf(context.ledger, claim),
    }),
  );
  if (plan.action === "deferred") return plan;
  refuseStoredEphemeral(goal, ephemeral, plan.inputs);
  const predicted = { id: plan.id ?? "", inputs: plan.inputs, outputs: plan.outputs };
  const { outputs } = markSecrets(context.env.secrets, predicted, goal.additionalSecretOutputs);
  return outputs === plan.outputs ? plan : { ...plan, outputs };
}

function plannedOf({ context, goal, instance }: Planning, plan: ProviderPlan): Planned {
  const inputs = withoutEphemeral(context.goals, goal, goal.inputs);
  const planned: Planned = { inputs, outputs: plan.outputs, provider: instance.ref.urn };
  if (!identical(inputs, plan.inputs)) planned.checked = plan.inputs;
  const safeguards = safeguardsOf(goal);
  if (safeguards.length > 0) planned.safeguards = safeguards;
  if (goal.additionalSecretOutputs?.length) planned.secretOutputs = true;
  return planned;
}

function diffOf(prior: ProviderObject, plan: ProviderPlan, forcedBy: PropertyPath[]): PropertyDiff[] {
  const all = diffProperties(prior[plan.compare], plan[plan.compare], forcedBy);
  const isInput = (key: string): boolean => (getKey(plan.inputs, key) ?? getKey(prior.inputs, key) ?? null) !== null;
  // That computed outputs will be computed again says nothing, unless it is all there is to say.
  const telling = all.filter(
    ({ path, after, forcesReplace }) => forcesReplace || !isUnknown(unwrap(after)) || isInput(String(path[0])),
  );
  return telling.length > 0 ? telling : all;
}

function namesOf(paths: PropertyPath[]): string[] {
  return [...new Set(paths.map((path) => formatPath(path.slice(0, 1))))];
}

function decided({ declared, instance, ignore, prior }: Planning, plan: ProviderPlan, change: Change): ManagedDecision {
  return { kind: "managed", declared, change, prior, instance, plan, ignore };
}
