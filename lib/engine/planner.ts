import { CairnError } from "../model/errors.ts";
import type { Goal } from "../model/goal.ts";
import type { ProviderObject } from "../model/resource.ts";
import { describeUrn, packageOf, STACK_REFERENCE_TYPE } from "../model/urn.ts";
import { containsSecret, containsUnknown, isUnknown, unwrap } from "../model/value.ts";
import type { PlanContext } from "./context.ts";
import { about, type Decision, isLive } from "./decision.ts";
import type { Declared } from "./goals.ts";
import { readById } from "./import.ts";
import type { Instance } from "./instance.ts";
import { planManaged } from "./plan-managed.ts";
import { planProvider } from "./plan-provider.ts";
import { recordedChange } from "./records.ts";
import { blockedByDependency } from "./waiting.ts";

/** Decides what becomes of a goal. It reads and asks, and changes no object. */
export async function decide(context: PlanContext, declared: Declared): Promise<Decision> {
  const { kind } = declared.goal;
  switch (kind) {
    case "managed":
      return planManaged(context, declared);
    case "component":
      return planComponent(context, declared);
    case "provider":
      return blockedByDependency(context, declared) ?? planProvider(context, declared);
    case "external":
      return blockedByDependency(context, declared) ?? planExternal(context, declared);
    case "ephemeral":
      return blockedByDependency(context, declared) ?? planEphemeral(context, declared);
    default:
      return kind satisfies never;
  }
}

function planComponent(context: PlanContext, declared: Declared): Decision {
  const { goal } = declared;
  const prior = context.ledger.current(declared.recordedAs);
  const base = { ...about(goal, prior), planned: { inputs: {}, outputs: {} } };
  const exists = isLive(prior) && prior.kind === "component";
  const reason = exists ? recordedChange(context.goals, goal, prior) : undefined;
  return { kind: "component", declared, prior, change: { ...base, action: exists ? "same" : "create", reason } };
}

async function planExternal(context: PlanContext, declared: Declared): Promise<Decision> {
  const { goal } = declared;
  const prior = context.ledger.current(declared.recordedAs);
  const change = { ...about(goal, prior), action: "read" as const, planned: { inputs: {}, outputs: {} } };
  const decision = { kind: "external" as const, declared, prior, change };
  const noted = (object: ProviderObject | undefined): ProviderObject | undefined => {
    if (object && !context.stage.live) context.refresher.noteRead(describeUrn(goal.urn), goal.urn, object.outputs);
    return object;
  };
  if (goal.type === STACK_REFERENCE_TYPE) return { ...decision, object: noted(await readStack(context, goal)) };
  const instance = await readyInstance(context, goal);
  if (!instance || goal.id === undefined || isUnknown(goal.id)) return decision;
  const object = await readById(context, goal, instance, goal.id);
  return "action" in object ? decision : { ...decision, object: noted(object), instance };
}

async function planEphemeral(context: PlanContext, declared: Declared): Promise<Decision> {
  const change = { ...about(declared.goal), action: "read" as const, planned: { inputs: {}, outputs: {} } };
  return { kind: "ephemeral", declared, change, instance: await readyInstance(context, declared.goal) };
}

/** The goal's provider, if all that a read depends on is in place. */
async function readyInstance(context: PlanContext, goal: Goal): Promise<Instance | undefined> {
  const instance = await context.providers.chosen(packageOf(goal.type), goal);
  const ready = instance?.known && !containsUnknown(goal.inputs) && !context.goals.anyChanging(goal.dependencies);
  return ready ? instance : undefined;
}

async function readStack(context: PlanContext, goal: Goal): Promise<ProviderObject | undefined> {
  const name = unwrap(goal.inputs.name);
  if (isUnknown(name)) return undefined;
  if (typeof name !== "string") {
    throw new CairnError({ code: "invalid_input", message: `${describeUrn(goal.urn)} needs a stack's name` });
  }
  const outputs = await context.env.stackOutputs(name);
  context.env.secrets.learn(outputs);
  const secretOutputNames = Object.keys(outputs).filter((key) => containsSecret(outputs[key]));
  return { id: name, inputs: { name }, outputs: { name, outputs, secretOutputNames } };
}
