import { type MarkedObject, objectOf } from "../ledger/records.ts";
import type { Goal, GoalResult } from "../model/goal.ts";
import type { ProviderRef, ResourceState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import { mapParts, oncePerPair, shared, type UrnList } from "../model/urn-lists.ts";
import type { PlanContext } from "./context.ts";
import { hasConcluded } from "./decision.ts";

const sameMembers = oncePerPair((distinct, others) => {
  if (distinct === others) return true;
  if (distinct.length > others.length) return false;
  const members = new Set(others);
  return distinct.length === members.size && distinct.every((urn) => members.has(urn));
});

/** The record of an object that meets a goal. */
export function recordOf(
  context: PlanContext,
  goal: Goal,
  key: number,
  object: MarkedObject,
  provider?: ProviderRef,
): ResourceState {
  if (goal.kind === "ephemeral") throw new Error("an ephemeral resource is never recorded");
  const dependencies = recordedUrns(context, goal.dependencies);
  const record: ResourceState = {
    key,
    urn: goal.urn,
    kind: goal.kind,
    type: goal.type,
    ...objectOf(object),
    dependencies,
  };
  const parent = recordedParent(context, goal.parent);
  if (parent) record.parent = parent;
  if (provider) record.provider = provider;
  const byProperty = Object.entries(goal.propertyDependencies ?? {})
    .map(([name, urns]): [string, UrnList] => [name, recordedUrns(context, urns)])
    .filter(([, urns]) => urns.length > 0);
  if (byProperty.length > 0) record.propertyDependencies = Object.fromEntries(byProperty);
  if (goal.awaited?.length) record.awaited = recordedUrns(context, goal.awaited);
  if (goal.protect) record.protect = true;
  if (goal.retainOnDelete) record.retainOnDelete = true;
  const container = goal.deletedWith && recordedUrn(context, goal.deletedWith);
  if (container) record.deletedWith = container;
  if (goal.ignoreChanges?.length) record.ignoreChanges = goal.ignoreChanges;
  if (goal.replaceOnChanges?.length) record.replaceOnChanges = goal.replaceOnChanges;
  if (goal.additionalSecretOutputs?.length) record.additionalSecretOutputs = goal.additionalSecretOutputs;
  if (goal.timeouts) record.timeouts = goal.timeouts;
  if (goal.hooks) record.hooks = goal.hooks;
  return record;
}

/** What the program is told of a recorded object. */
export function resultOf(object: MarkedObject): GoalResult {
  return { status: "done", id: object.id, secretId: object.secretId, outputs: object.outputs, complete: true };
}

/** What changes in the record of an object that itself stays as it is, if anything worth telling does. */
export function recordedChange(
  context: PlanContext,
  goal: Goal,
  prior: ResourceState,
  provider?: Urn,
): string | undefined {
  const changed = [
    Boolean(goal.protect) !== Boolean(prior.protect) && "protect",
    Boolean(goal.retainOnDelete) !== Boolean(prior.retainOnDelete) && "retainOnDelete",
    (goal.deletedWith && recordedUrn(context, goal.deletedWith)) !== prior.deletedWith && "deletedWith",
    provider !== prior.provider?.urn && "provider",
    !sameMembers(recordedUrns(context, goal.dependencies), prior.dependencies) && "dependencies",
  ].filter(Boolean);
  return changed.length > 0 ? `records a change of ${changed.join(", ")}` : undefined;
}

/** The URN under which the state holds a declared resource, if it does. */
function recordedUrn(context: PlanContext, urn: Urn): Urn | undefined {
  const recorded = context.declared.get(urn)?.recordedAs ?? urn;
  return context.ledger.has(recorded) ? recorded : undefined;
}

/** The same for a list. An ephemeral resource is never recorded, so what it depends on stands in for it. */
function recordedUrns(context: PlanContext, urns: UrnList): UrnList {
  return mapParts(urns, (part) => recordedPart(context, part));
}

function recordedPart(context: PlanContext, urns: UrnList): UrnList {
  if (urns.length === 0) return urns;
  const known = context.recordedLists.get(urns);
  if (known) return known;
  let lasting = true;
  const found = new Set<Urn>();
  const wanted = new Set(urns);
  for (const urn of wanted) {
    const declared = context.declared.get(urn);
    const goal = declared?.goal;
    // A goal that was left alone may have only retired objects, which a take-down can remove.
    lasting &&=
      hasConcluded(declared) && (declared.standing === "settled" || !!context.ledger.current(declared.recordedAs));
    if (goal?.kind === "ephemeral") for (const behind of goal.dependencies) wanted.add(behind);
    else found.add(recordedUrn(context, urn) ?? "");
  }
  found.delete("");
  const recorded = shared([...found].sort());
  if (lasting && urns.length > 1) context.recordedLists.set(urns, recorded);
  return recorded;
}

function recordedParent(context: PlanContext, parent: Urn | undefined): Urn | undefined {
  for (let at = parent; at !== undefined; at = context.declared.get(at)?.goal.parent) {
    const recorded = recordedUrn(context, at);
    if (recorded) return recorded;
  }
  return undefined;
}
