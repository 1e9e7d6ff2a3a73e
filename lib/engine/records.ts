import type { Goal, GoalResult } from "../model/goal.ts";
import type { ProviderObject, ProviderRef, ResourceState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import { mapParts, oncePerPair, shared, union } from "../model/urn-lists.ts";
import type { PlanContext } from "./context.ts";
import { hasConcluded } from "./decision.ts";
import type { Entry } from "./journal.ts";
import type { Ledger } from "./ledger.ts";

export type SealedObject = ProviderObject & { secretId?: boolean };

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
  object: SealedObject,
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
    .map(([name, urns]): [string, Urn[]] => [name, recordedUrns(context, urns)])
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

/** Only what the provider knows of an object. */
export function objectOf({ id, inputs, outputs, native, claim, health, secretId }: SealedObject): SealedObject {
  const object: SealedObject = { id, inputs, outputs };
  if (native !== undefined) object.native = native;
  if (claim !== undefined) object.claim = claim;
  if (health) object.health = health;
  if (secretId) object.secretId = true;
  return object;
}

/** The record with another object in it. */
export function withObject(record: ResourceState, object: SealedObject): ResourceState {
  const { native: _native, claim: _claim, health: _health, secretId: _secretId, ...rest } = record;
  return { ...rest, ...objectOf(object) };
}

/** An object whose update has not surely succeeded may rely both on what it had and on what it was to get. */
export function inTransition(record: ResourceState, wanted: ResourceState): ResourceState {
  if (record.dependencies === wanted.dependencies) return record;
  return { ...record, dependencies: union([record.dependencies, wanted.dependencies]) };
}

/** What the program is told of a recorded object. */
export function resultOf(object: SealedObject): GoalResult {
  return { status: "done", id: object.id, secretId: object.secretId, outputs: object.outputs, complete: true };
}

/** The edits that make a record the current one of its URN. An object that it displaces stays, to be deleted. */
export function succeed(ledger: Ledger, record: ResourceState): Entry[] {
  const put: Entry = { op: "put", resource: record };
  const old = ledger.current(record.urn);
  if (!old || old.key === record.key) return [put];
  // A provider's record stays for as long as any other names it.
  if (old.kind !== "provider" && (old.absent || old.kind !== "managed")) return [put, { op: "remove", key: old.key }];
  const usedBy = ledger.keysMentioning(old.urn);
  const retainOnDelete = old.retainOnDelete || record.retainOnDelete;
  return [{ op: "put", resource: { ...old, retired: { usedBy }, ...(retainOnDelete && { retainOnDelete }) } }, put];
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
function recordedUrns(context: PlanContext, urns: Urn[]): Urn[] {
  return mapParts(urns, (part) => recordedPart(context, part));
}

function recordedPart(context: PlanContext, urns: Urn[]): Urn[] {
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
