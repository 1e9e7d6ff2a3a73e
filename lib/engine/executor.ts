import type { Entry } from "../ledger/journal.ts";
import { inTransition, type MarkedObject, succeed, withObject } from "../ledger/records.ts";
import { identical } from "../model/equality.ts";
import { throwProblems } from "../model/errors.ts";
import type { Goal, GoalResult } from "../model/goal.ts";
import type { ProviderRef, ResourceState } from "../model/resource.ts";
import { isDefaultProvider, type Urn } from "../model/urn.ts";
import { containsUnknown, type PropertyMap, UNKNOWN } from "../model/value.ts";
import type { PlanContext } from "./context.ts";
import { type Decision, isLive, type ManagedDecision, type ProviderDecision } from "./decision.ts";
import { openEphemeral, withoutEphemeral } from "./ephemeral.ts";
import { type Declared, undeclaredGoal } from "./goals.ts";
import { runHooks } from "./hooks.ts";
import type { Instance } from "./instance.ts";
import { providerDecision } from "./plan-provider.ts";
import type { Outcome } from "./provider.ts";
import { recordOf, resultOf } from "./records.ts";
import { performWithRetries } from "./retries.ts";
import { markSecrets } from "./secrecy.ts";
import type { Operation } from "./stage.ts";

/** Carries a decision out on the context's stage, and gives what the program is to be told. */
export async function execute(context: PlanContext, decision: Decision): Promise<GoalResult> {
  const { declared } = decision;
  switch (decision.kind) {
    case "leave": {
      const known = decision.status !== "deferred" && isLive(decision.prior);
      return known && decision.prior ? resultOf(decision.prior) : { status: "unknown" };
    }
    case "ephemeral":
      return openEphemeral(context, declared, decision.instance);
    case "component":
      return keepComponent(context, declared);
    case "provider":
      return keepProvider(context, decision);
    case "external": {
      if (!decision.object) return { status: "unknown" };
      const provider = decision.instance && (await recordedProvider(context, decision.instance));
      return resultOf(await keep(context, declared, decision.object, provider));
    }
    case "managed":
      return change(context, decision);
    default:
      return decision satisfies never;
  }
}

async function change(context: PlanContext, decision: ManagedDecision): Promise<GoalResult> {
  const { declared, plan, adopted, retyped } = decision;
  const { goal } = declared;
  const provider = await recordedProvider(context, decision.instance);
  const old = context.ledger.current(declared.recordedAs);
  if (retyped && isLive(old)) {
    // In one write, since neither provider could work with the record between the two.
    context.goals.moved(declared);
    const resource = { ...withObject(old, retyped), urn: goal.urn, type: goal.type, provider };
    await context.stage.record([
      { op: "move", from: old.urn, to: goal.urn },
      { op: "put", resource },
    ]);
  }
  if (adopted) context.twins.note(await keep(context, declared, adopted, provider));
  if (plan.action !== "same") return apply(context, decision, provider);
  const current = context.ledger.current(declared.recordedAs) as ResourceState;
  const object = { ...current, inputs: plan.inputs, outputs: plan.outputs };
  return resultOf(
    await keep(context, declared, markSecrets(context.env.secrets, object, goal.additionalSecretOutputs), provider),
  );
}

/** Creates or updates the object. */
async function apply(context: PlanContext, decision: ManagedDecision, provider: ProviderRef): Promise<GoalResult> {
  const { declared, plan } = decision;
  const { goal } = declared;
  const { urn, hooks } = goal;
  const { ledger, stage } = context;
  await move(context, declared);
  const prior = plan.action === "create" ? undefined : ledger.current(urn);
  const args = {
    urn,
    id: prior?.id ?? "",
    newInputs: plan.inputs,
    oldInputs: prior?.inputs,
    oldOutputs: prior?.outputs,
  };
  if (hooks) await runHooks(context, hooks, prior ? "beforeUpdate" : "beforeCreate", args);

  let key = -1;
  const { problems } = await performWithRetries(context, goal, args, () => {
    // Each attempt at a create has its own record, since a failed one may have left an object.
    key = prior?.key ?? ledger.newKey();
    return operationOf(context, decision, key, provider);
  });
  const record = ledger.get(key) as ResourceState;
  if (record) context.twins.note(record);
  const advice = problems.length > 0 && !prior && stage.order.adviceOnFailedCreate(goal);
  throwProblems(problems.map((one) => (advice ? { ...one, hint: one.hint ? `${one.hint} ${advice}` : advice } : one)));

  if (hooks)
    await runHooks(context, hooks, prior ? "afterUpdate" : "afterCreate", {
      ...args,
      id: record.id,
      newOutputs: record.outputs,
    });
  if (!prior && goal.provisioned)
    await put(context, withObject(ledger.get(key) ?? record, { ...record, health: undefined }));
  if (stage.live) return resultOf(record);
  const { id, secretId, outputs } = record;
  const native = goal.wantsNative ? plan.native?.() : undefined;
  return { status: "done", id, secretId, outputs, complete: plan.complete, native };
}

function operationOf(context: PlanContext, decision: ManagedDecision, key: number, provider: ProviderRef): Operation {
  const { declared, plan, instance } = decision;
  const { goal } = declared;
  const { urn, kind, type, timeouts, additionalSecretOutputs: secretOutputs } = goal;
  const prior = context.ledger.get(key);
  const operation = prior ? "update" : "create";
  const asked = { id: "", inputs: plan.inputs, outputs: {}, claim: plan.claim };
  const wanted = recordOf(context.goals, goal, key, asked, provider);
  return {
    step: { urn, kind, action: decision.change.action, operation },
    pkg: instance.pkg,
    intent: { operation, resource: prior ? inTransition(prior, wanted) : wanted },
    predicted: { object: { ...asked, id: plan.id ?? prior?.id ?? UNKNOWN, outputs: plan.outputs }, problems: [] },
    priorKey: decision.prior?.key,
    finishing: decision.prior !== undefined && context.stage.order.deleted(decision.prior.key) !== undefined,
    async prepare() {
      const configured = await instance.configured();
      return () => configured.apply({ urn, type, plan, prior, timeout: timeouts?.[operation], secretOutputs });
    },
    entries: (outcome) => outcomeEntries(context, goal, key, outcome, provider),
  };
}

function outcomeEntries(
  context: PlanContext,
  goal: Goal,
  key: number,
  outcome: Outcome,
  provider: ProviderRef,
): Entry[] {
  if (!outcome.object) return [];
  const prior = context.ledger.get(key);
  const failed = outcome.problems.length > 0;
  const unprovisioned = !prior && goal.provisioned ? "tainted" : undefined;
  const health = failed ? (outcome.object.health ?? (prior ? prior.health : "tainted")) : unprovisioned;
  const object = markSecrets(context.env.secrets, { ...outcome.object, health }, goal.additionalSecretOutputs);
  const record = recordOf(context.goals, goal, key, object, provider);
  return succeed(context.ledger, failed && prior ? inTransition(withObject(prior, object), record) : record);
}

async function keepComponent(context: PlanContext, declared: Declared): Promise<GoalResult> {
  const prior = context.ledger.current(declared.recordedAs);
  const outputs = prior?.kind === "component" ? prior.outputs : {};
  const inputs = knownPart(withoutEphemeral(context.goals, declared.goal, declared.goal.inputs), prior?.inputs);
  if (prior && context.source.partial) return resultOf(prior);
  await keep(context, declared, {
    id: "",
    inputs,
    outputs,
    native: prior?.kind === "component" ? prior.native : undefined,
  });
  return { status: "done", outputs: {}, complete: true };
}

async function keepProvider(context: PlanContext, decision: ProviderDecision): Promise<GoalResult> {
  const { declared, instance, change: planned } = decision;
  if (context.stage.live && !instance.known) return { status: "unknown" };
  await move(context, declared);
  const prior = context.ledger.current(declared.goal.urn);
  const key = prior && (planned.action === "same" || planned.action === "update") ? prior.key : context.ledger.newKey();
  const { stored: inputs, origin, unstored } = instance;
  const object = { id: instance.ref.id, inputs, outputs: inputs };
  const { urn, hooks } = declared.goal;
  const step = planned.action === "same" ? undefined : planned.action === "update" ? "Update" : "Create";
  const args = { urn, id: object.id, newInputs: inputs, oldInputs: prior?.inputs, oldOutputs: prior?.outputs };
  if (step) await runHooks(context, hooks, `before${step}`, args);
  const record = recordOf(context.goals, declared.goal, key, object);
  await put(context, { ...record, origin, ...(unstored.length > 0 && { unstored }) });
  if (step) await runHooks(context, hooks, `after${step}`, { ...args, newOutputs: inputs });
  context.providers.declare(instance, declared.goal.urn);
  return resultOf({ ...object, outputs: instance.config });
}

/** The one recording of each default instance. */
const recordings = new WeakMap<Instance, Promise<void>>();

/** A default instance is recorded along with the first resource that it serves. */
async function recordedProvider(context: PlanContext, instance: Instance): Promise<ProviderRef> {
  const { urn } = instance.ref;
  if (context.goals.get(urn) || !isDefaultProvider(urn)) return instance.ref;
  if (!recordings.has(instance)) recordings.set(instance, recordDefault(context, urn));
  await recordings.get(instance);
  return instance.ref;
}

async function recordDefault(context: PlanContext, urn: Urn): Promise<void> {
  const setup = await context.providers.default(urn);
  const decision = providerDecision(context.goals, undeclaredGoal(setup.goal), setup);
  await keepProvider(context, decision);
  context.goals.adopt({ ...decision.declared, status: "done" });
  context.report(decision.change);
}

/** Records an object that no provider call changes. */
async function keep(
  context: PlanContext,
  declared: Declared,
  object: MarkedObject,
  provider?: ProviderRef,
): Promise<ResourceState> {
  await move(context, declared);
  const prior = context.ledger.current(declared.goal.urn);
  const key = isLive(prior) && prior.kind === declared.goal.kind ? prior.key : context.ledger.newKey();
  const record = recordOf(context.goals, declared.goal, key, object, provider);
  await put(context, record);
  return record;
}

async function put(context: PlanContext, record: ResourceState): Promise<void> {
  const prior = context.ledger.get(record.key);
  if (identical(prior as unknown as PropertyMap, record as unknown as PropertyMap)) return;
  await context.stage.record(succeed(context.ledger, record));
}

function move(context: PlanContext, declared: Declared): Promise<void> | undefined {
  const from = declared.recordedAs;
  if (from === declared.goal.urn) return undefined;
  context.goals.moved(declared);
  return context.stage.record([{ op: "move", from, to: declared.goal.urn }]);
}

/** The values, with what is recorded in place of each that is not known. */
export function knownPart(values: PropertyMap, recorded: PropertyMap = {}): PropertyMap {
  if (!containsUnknown(values)) return values;
  const entries = Object.entries(values).flatMap(([key, value]) => {
    if (!containsUnknown(value)) return [[key, value]];
    return Object.hasOwn(recorded, key) ? [[key, recorded[key]]] : [];
  });
  return Object.fromEntries(entries);
}
