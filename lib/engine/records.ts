import { copyExtras, type MarkedObject } from "../ledger/records.ts";
import type { Goal, GoalResult } from "../model/goal.ts";
import type { Reason } from "../model/reason.ts";
import type { ProviderRef, ResourceState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import { oncePerPair, type UrnList } from "../model/urn-lists.ts";
import { containsUnknown } from "../model/value.ts";
import type { Goals } from "./goals.ts";
import { hasTrigger } from "./replacement.ts";

const sameMembers = oncePerPair((distinct, others) => {
  if (distinct === others) return true;
  if (distinct.length > others.length) return false;
  const members = new Set(others);
  return distinct.length === members.size && distinct.every((urn) => members.has(urn));
});

/** The record of an object that meets a goal. */
export function recordOf(
  goals: Goals,
  goal: Goal,
  key: number,
  object: MarkedObject,
  provider?: ProviderRef,
): ResourceState {
  if (goal.kind === "ephemeral") throw new Error("an ephemeral resource is never recorded");
  const dependencies = goals.recordedUrns(goal.dependencies);
  const { id, inputs, outputs } = object;
  const record: ResourceState = {
    key,
    urn: goal.urn,
    kind: goal.kind,
    type: goal.type,
    id,
    inputs,
    outputs,
    dependencies,
  };
  copyExtras(object, record);
  const parent = recordedParent(goals, goal.parent);
  if (parent) record.parent = parent;
  if (provider) record.provider = provider;
  const byProperty = goal.propertyDependencies && recordedLists(goals, goal.propertyDependencies);
  if (byProperty) record.propertyDependencies = byProperty;
  if (goal.awaited?.length) record.awaited = goals.recordedUrns(goal.awaited);
  if (goal.protect) record.protect = true;
  if (goal.deleteBeforeReplace === false) record.createFirst = true;
  if (goal.deleteFirst) record.deleteFirst = true;
  if (goal.retainOnDelete) record.retainOnDelete = true;
  const container = goal.deletedWith && goals.recordedUrn(goal.deletedWith);
  if (container) record.deletedWith = container;
  if (goal.ignoreChanges?.length) record.ignoreChanges = goal.ignoreChanges;
  if (goal.replaceOnChanges?.length) record.replaceOnChanges = goal.replaceOnChanges;
  if (goal.additionalSecretOutputs?.length) record.additionalSecretOutputs = goal.additionalSecretOutputs;
  if (goal.timeouts) record.timeouts = goal.timeouts;
  if (goal.hooks) record.hooks = goal.hooks;
  if (goal.retry && goal.kind === "managed") record.retry = goal.retry;
  if (goal.replaceWith) record.replaceWith = goal.replaceWith;
  if (goal.kind === "managed" && goal.id !== undefined && !goal.adoptInputs) record.importId = goal.id;
  if (goal.hideDiffs) record.hideDiffs = goal.hideDiffs;
  if (hasTrigger(goal) && !containsUnknown(goal.replacementTrigger))
    record.replacementTrigger = goal.replacementTrigger;
  return record;
}

/** What the program is told of a recorded object. */
export function resultOf(object: MarkedObject): GoalResult {
  const { id, secretId, outputs, native } = object;
  return { status: "done", id, secretId, outputs, complete: true, native };
}

/** What changes in the record of an object that itself stays as it is, if anything worth telling does. */
export function recordedChange(goals: Goals, goal: Goal, prior: ResourceState, provider?: Urn): Reason | undefined {
  const names = [
    Boolean(goal.protect) !== Boolean(prior.protect) && "protect",
    Boolean(goal.retainOnDelete) !== Boolean(prior.retainOnDelete) && "retainOnDelete",
    (goal.deletedWith && goals.recordedUrn(goal.deletedWith)) !== prior.deletedWith && "deletedWith",
    hasTrigger(goal) !== hasTrigger(prior) && "replacementTrigger",
    provider !== prior.provider?.urn && "provider",
    !sameMembers(goals.recordedUrns(goal.dependencies), prior.dependencies) && "dependencies",
  ].filter((name) => name !== false);
  return names.length > 0 ? { kind: "recorded", names } : undefined;
}

function recordedLists(goals: Goals, lists: Record<string, UrnList>): Record<string, UrnList> | undefined {
  const entries = Object.entries(lists)
    .map(([name, urns]): [string, UrnList] => [name, goals.recordedUrns(urns)])
    .filter(([, urns]) => urns.length > 0);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function recordedParent(goals: Goals, parent: Urn | undefined): Urn | undefined {
  for (let at = parent; at !== undefined; at = goals.get(at)?.goal.parent) {
    const recorded = goals.recordedUrn(at);
    if (recorded) return recorded;
  }
  return undefined;
}
