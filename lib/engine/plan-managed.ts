import { diffProperties, withHiddenValues } from "../model/diff.ts";
import { equal, identical } from "../model/equality.ts";
import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import type { Goal } from "../model/goal.ts";
import { formatPath, type PropertyPath, parsePath } from "../model/path.ts";
import type { Change, Planned, PropertyDiff } from "../model/plan.ts";
import { allReasons, describeReason, type Reason } from "../model/reason.ts";
import type { Intent, ProviderObject, ResourceState } from "../model/resource.ts";
import { packageOf } from "../model/urn.ts";
import { containsUnknown, getKey, isUnknown, unwrap } from "../model/value.ts";
import { holderOf, stakeClaim } from "./claims.ts";
import type { PlanContext } from "./context.ts";
import { about, type Decision, isLive, type ManagedDecision } from "./decision.ts";
import { endlessDeferral } from "./endless-deferrals.ts";
import { ephemeralKeys, refuseStoredEphemeral, withoutEphemeral } from "./ephemeral.ts";
import type { Declared } from "./goals.ts";
import { ignoreChanges } from "./ignore-changes.ts";
import { findImport, NothingToImport, refuseImportMismatch } from "./import.ts";
import type { Instance } from "./instance.ts";
import { lifted, refuseIfProtected, safeguardsOf } from "./protect.ts";
import type { Deferral, ProviderPlan } from "./provider.ts";
import { recordedChange } from "./records.ts";
import { forcedReason, ownOrder, replaceOnChanges } from "./replacement.ts";
import { needsRetyping, retype } from "./retype.ts";
import { markPlanned, remarked } from "./secrecy.ts";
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
  const outside = context.selection.narrowed ? await outsideSelection(context, declared) : undefined;
  const left = outside ?? blockedByDependency(context, declared);
  if (left) return left;
  const instance = await context.providers.chosen(packageOf(goal.type), goal);
  if (!instance?.known) return defer(context, declared, { kind: "provider-unknown", urn: goal.provider });
  if (context.stage.live && containsUnknown([goal.inputs, goal.replacementTrigger ?? null]))
    return defer(context, declared, { kind: "input-unknown" });
  const intents = context.refresher.interrupted(declared.recordedAs);
  if (intents.length > 0 && (await staysInterrupted(context, intents))) {
    return leave(context, declared, "skipped", { kind: "create-interrupted" }, "interrupted");
  }

  const recorded = context.ledger.current(declared.recordedAs);
  const managed = isLive(recorded) && recorded.kind === "managed" ? recorded : undefined;
  const retyping = managed && needsRetyping(context, goal, instance, managed);
  const retyped = retyping ? await retype(context, goal, instance, managed) : undefined;
  if (retyped && "action" in retyped)
    return putOff(context, declared, { kind: "provider-deferred", detail: retyped.reason });
  if (managed && retyped === null) await context.refresher.noteGone(managed, instance);
  const own = retyping ? undefined : managed;
  const conflicts = own ? await context.providers.conflicts(instance, own) : [];
  const unread = own && (await context.refresher.read(own, conflicts.length === 0 ? instance : undefined));
  if (unread) return putOff(context, declared, unread);

  const prior = context.ledger.current(declared.recordedAs);
  const planning = { context, declared, goal, instance, prior, ignore: (goal.ignoreChanges ?? []).map(parsePath) };
  const exists = isLive(prior) && prior.kind === "managed";
  if (exists && goal.adoptInputs)
    throw new CairnError({ code: "already_managed", message: "it is in the state already" });
  const decision = await (exists ? planExisting(planning, retyped ?? prior, conflicts) : planNew(planning));
  if ("reason" in decision) return putOff(context, declared, { kind: "provider-deferred", detail: decision.reason });
  if (decision.kind !== "managed") return decision;
  stakeClaim(context.goals, goal.urn, decision.plan.claim);
  return retyped ? { ...decision, retyped } : decision;
}

function putOff(context: PlanContext, declared: Declared, reason: Reason): Decision {
  if (declared.insisting && reason.kind === "provider-deferred") throw endlessDeferral(reason.detail);
  return defer(context, declared, reason);
}

async function staysInterrupted(context: PlanContext, intents: Intent[]): Promise<boolean> {
  for (const intent of intents) await context.refresher.recoverCreate(intent);
  return intents.some(({ resource }) => context.ledger.intent(resource.key));
}

async function planNew(planning: Planning): Promise<Decision | Deferral> {
  const { context, goal, prior } = planning;
  const deleted = prior && context.stage.order.deleted(prior.key);
  const id = prior?.absent === "replacing" ? undefined : goal.id;
  try {
    if (id !== undefined) return await planImport(planning, id);
  } catch (error) {
    if (!(goal.createIfMissing && error instanceof NothingToImport)) throw error;
  }
  const plan = await askPlan(planning, undefined);
  if (plan.action === "deferred") return plan;
  const base = { ...about(goal, prior), planned: plannedOf(planning, plan) };
  if (deleted) {
    const forcedBy = deleted.diff.filter((diff) => diff.forcesReplace).map(({ path }) => path);
    const diff = await diffOf(planning, prior, plan, forcedBy);
    const reason: Reason | undefined = "planned" in deleted ? deleted.reason : { kind: "deleted-for-replacement" };
    return decided(planning, plan, { ...base, action: "replace", order: "delete-first", diff, reason });
  }
  const unfound: Reason | undefined = id === undefined ? undefined : { kind: "none-to-import", id };
  const reason = prior?.absent ? context.refresher.absence(prior) : unfound;
  return decided(planning, plan, { ...base, action: "create", diff: diffProperties({}, plan.inputs), reason });
}

async function planImport(planning: Planning, id: string): Promise<Decision | Deferral> {
  const { context, declared, instance, prior } = planning;
  if (isUnknown(id)) return defer(context, declared, { kind: "import-id-unknown" });
  const adopted = await findImport(context, planning.goal, instance, id);
  if ("action" in adopted) return adopted;
  const goal = planning.goal.adoptInputs ? { ...planning.goal, inputs: adopted.inputs } : planning.goal;
  const asked = await askPlan({ ...planning, goal }, adopted).catch((error: unknown): ProviderPlan => {
    // An object may not tell all that its program needs, as a Helm release does not tell where its chart is.
    if (!goal.adoptInputs || !/^(invalid_input|provider_error)$/.test(codeOf(error) ?? "")) throw error;
    const message = `the inputs that were read from it are not enough, so complete them in the program: ${messageOf(error)}`;
    if (context.stage.live) context.env.emit({ event: "log", severity: "warning", urn: goal.urn, message });
    const { inputs, outputs } = adopted;
    return { action: "same", inputs, outputs, complete: true, forcedBy: [], order: "delete-first", compare: "outputs" };
  });
  if (asked.action === "deferred") return asked;
  refuseImportMismatch(asked);
  // Without a program that asks for a change, an import only reads.
  const postponed = goal.adoptInputs && asked.action !== "same";
  const plan: ProviderPlan = postponed
    ? { ...asked, action: "same", inputs: adopted.inputs, outputs: adopted.outputs }
    : asked;
  const names = postponed ? namesOf((await diffOf(planning, adopted, asked)).map(({ path }) => path)) : undefined;
  const diff = plan.action === "same" ? [] : await diffOf(planning, adopted, plan);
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
  const forced = forcedReason(context, goal, prior, conflicts);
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
    const change = {
      order,
      retains,
      planned: plannedOf(planning, plan),
      diff: await diffOf(planning, prior, plan, forcedBy),
    };
    return decided(planning, plan, { ...base, ...change, action: "replace", reason: reasons });
  }
  const planned = plannedOf(planning, first);
  if (first.action === "update") {
    const reason = updateReason(prior, goal, prior.health === "incomplete" ? { kind: "incomplete" } : undefined);
    return decided(planning, first, {
      ...base,
      action: "update",
      planned,
      diff: await diffOf(planning, prior, first),
      reason,
    });
  }
  const names = remarked(goal, prior, first);
  if (names.length > 0) {
    const reason = updateReason(prior, goal, { kind: "secrecy", names });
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

/** The preview's finding that nothing changes, if nothing that it rests on has. */
function stillUnchanged({ context, goal, instance }: Planning, prior: ResourceState): ProviderPlan | undefined {
  const earlier = context.stage.live ? context.foundUnchanged(goal.urn) : undefined;
  if (earlier?.prior?.outputs !== prior.outputs || earlier.prior.inputs !== prior.inputs) return undefined;
  const { inputs, ignoreChanges: ignored } = earlier.declared.goal;
  const same = identical(inputs, goal.inputs) && equal(ignored, goal.ignoreChanges);
  return same && equal(earlier.instance.config, instance.config) ? earlier.plan : undefined;
}

async function askPlan(
  { context, declared, goal, instance, ignore, prior: recorded }: Planning,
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
      hasErrorHook: goal.hooks?.onError !== undefined,
      ephemeral,
      insisting: declared.insisting,
      claimHolder: (claim) => holderOf(context.ledger, claim),
    }),
  );
  if (plan.action === "deferred") return plan;
  refuseStoredEphemeral(goal, ephemeral, plan.inputs);
  const outputs = markPlanned(context.env.secrets, goal, prior === recorded ? recorded : undefined, plan);
  return outputs === plan.outputs ? plan : { ...plan, outputs };
}

function plannedOf({ context, goal, instance }: Planning, plan: ProviderPlan): Planned {
  const inputs = withoutEphemeral(context.goals, goal, goal.inputs);
  const planned: Planned = { inputs, outputs: plan.outputs, provider: instance.ref.urn };
  if (!identical(inputs, plan.inputs)) planned.checked = plan.inputs;
  if (plan.writeOnly?.length) planned.writeOnly = plan.writeOnly;
  const safeguards = safeguardsOf(goal);
  if (safeguards.length > 0) planned.safeguards = safeguards;
  if (goal.additionalSecretOutputs?.length) planned.secretOutputs = true;
  return planned;
}

async function diffOf(
  { goal, instance }: Planning,
  prior: ProviderObject,
  plan: ProviderPlan,
  forcedBy: PropertyPath[] = [],
): Promise<PropertyDiff[]> {
  const provider = await instance.started();
  const isSet = (path: PropertyPath): boolean => provider.isSet?.(goal.type, path) === true;
  const all = diffProperties(prior[plan.compare], plan[plan.compare], { forcedBy, isSet });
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
  const { hideDiffs } = declared.goal;
  const shown = hideDiffs ? { ...change, diff: withHiddenValues(change.diff, hideDiffs.map(parsePath)) } : change;
  return { kind: "managed", declared, change: shown, prior, instance, plan, ignore };
}
