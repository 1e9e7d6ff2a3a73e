import { meantBy } from "../ledger/references.ts";
import { diffProperties } from "../model/diff.ts";
import { CairnError } from "../model/errors.ts";
import { type PropertyPath, parsePath } from "../model/path.ts";
import type { Change } from "../model/plan.ts";
import { describeReason, type Reason } from "../model/reason.ts";
import type { ResourceState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import { membersOf } from "../model/urn-lists.ts";
import { mapProperties, type PropertyMap, UNKNOWN } from "../model/value.ts";
import type { PlanContext } from "./context.ts";
import { about, type Decision, type ManagedDecision, type Victim } from "./decision.ts";
import { ignoreChanges } from "./ignore-changes.ts";
import { Locks } from "./locks.ts";
import { refuseIfProtected } from "./protect.ts";
import { replaceOnChanges } from "./replacement.ts";

/** What the delete-first replacements of one pass share. */
export class TakeDowns {
  readonly locks = new Locks();
  /** The changes that list what was taken down, by the object's key. */
  readonly done = new Map<number, Change>();
  /** For a dependent: the sets of unknown inputs that were found not to replace it. */
  readonly survivals = new WeakMap<ResourceState, Set<string>>();
}

type DeleteFirst = ManagedDecision & { prior: ResourceState };

/** Whether the decision deletes an object before making its successor. */
export function deletesFirst(decision: Decision): decision is DeleteFirst {
  const { change, prior } = decision;
  return (
    decision.kind === "managed" && change.action === "replace" && change.order === "delete-first" && !prior?.absent
  );
}

/**
 * The objects that can't outlive the one that is replaced: each dependent is planned with the inputs that it got
 * from a doomed object unknown, and is doomed too if that would replace it. `lock` keeps a dependent as it is.
 * @throws `protected` or `target_incomplete` if one of them may not be touched.
 */
export async function findVictims(
  context: PlanContext,
  { prior }: DeleteFirst,
  lock: (urn: Urn) => Promise<void>,
): Promise<Victim[]> {
  const victims = new Map<number, Victim>();
  const doomed = new Set([prior.key]);
  const doomedUrns = new Set([prior.urn]);
  const reason: Reason = { kind: "made-from", urn: prior.urn };
  const isDoomed = (user: ResourceState, urn: Urn): boolean =>
    meantBy(user, context.ledger.all(urn)).some(({ key }) => doomed.has(key));

  const search = { doomedUrns, isDoomed, reason };
  // One that is being worked on is waited for, since its record is about to change.
  const matters = (user: ResourceState): boolean =>
    !doomed.has(user.key) &&
    (context.takeDowns.locks.isHeld(user.urn) || threatTo(context, user, search) !== undefined);

  for (let level = [prior]; level.length > 0; ) {
    const keys = new Set<number>();
    for (const { urn } of level) for (const key of context.ledger.keysMentioning(urn)) keys.add(key);
    const users = [...keys].map((key) => context.ledger.get(key) as ResourceState).filter(matters);
    for (const user of users) await lock(user.urn);
    const found = await everyResult(users.map(({ key }) => examine(context, key, search)));
    level = [];
    for (const victim of found) {
      if (!victim) continue;
      refuseIfUntouchable(context, victim.object, reason);
      victims.set(victim.object.key, victim);
      doomed.add(victim.object.key);
      doomedUrns.add(victim.object.urn);
      level.push(victim.object);
    }
  }
  return [...victims.values()];
}

interface Search {
  doomedUrns: Set<Urn>;
  isDoomed(user: ResourceState, urn: Urn): boolean;
  reason: Reason;
}

/** How what is doomed bears on a dependent. */
interface Threat {
  /** The inputs that came from doomed objects, sorted. */
  lost: string[];
  /** Whether its container or its provider is doomed. */
  goesAlong: boolean;
}

/** Undefined if the dependent is sure to stay, which takes no call to tell. */
function threatTo(context: PlanContext, user: ResourceState, { doomedUrns, isDoomed }: Search): Threat | undefined {
  if (user.absent || (user.kind !== "managed" && user.kind !== "provider")) return undefined;
  const isLost = (urn: Urn | undefined): boolean => urn !== undefined && doomedUrns.has(urn) && isDoomed(user, urn);
  const anyLost = (urns: Urn[]): boolean =>
    urns.length <= doomedUrns.size
      ? urns.some(isLost)
      : doomedUrns.values().some((urn) => membersOf(urns).has(urn) && isLost(urn));
  const lost: string[] = [];
  for (const [name, urns] of Object.entries(user.propertyDependencies ?? {})) if (anyLost(urns)) lost.push(name);
  lost.sort();
  const goesAlong = isLost(user.deletedWith) || isLost(user.provider?.urn);
  if (!goesAlong && (lost.length === 0 || context.takeDowns.survivals.get(user)?.has(JSON.stringify(lost))))
    return undefined;
  return !user.retired && context.goals.get(user.urn)?.status === "done" ? undefined : { lost, goesAlong };
}

async function examine(context: PlanContext, key: number, search: Search): Promise<Victim | undefined> {
  const user = context.ledger.get(key);
  const threat = user && threatTo(context, user, search);
  if (!threat) return undefined;
  const { lost, goesAlong } = threat;

  await context.refresher.read(user);
  const object = context.ledger.get(key);
  if (!object || object.absent) return undefined;
  const inputs = mapProperties(object.inputs, (value, name) => (lost.includes(name) ? UNKNOWN : value));
  const forcedBy = goesAlong ? [] : await forcedByUnknowns(context, object, inputs);
  if (!forcedBy) {
    context.takeDowns.survivals.set(
      user,
      (context.takeDowns.survivals.get(user) ?? new Set<string>()).add(JSON.stringify(lost)),
    );
    return undefined;
  }
  const base = { ...about(object, object), reason: search.reason };
  const change: Change = object.retired
    ? { ...base, action: object.retainOnDelete ? "forget" : "delete" }
    : { ...base, action: "replace", order: "delete-first", diff: diffProperties(object.inputs, inputs, forcedBy) };
  return { object, change };
}

/** What would force the object's replacement; undefined if it can be updated. */
async function forcedByUnknowns(
  context: PlanContext,
  object: ResourceState,
  declared: PropertyMap,
): Promise<PropertyPath[] | undefined> {
  const { urn, type } = object;
  if (object.kind === "provider") {
    const instance = await context.providers.serving({ ...object, provider: { urn, id: object.id } });
    const keys = await (await instance.started()).diffConfig(urn, object.inputs, declared);
    return keys.length > 0 ? keys.map((key) => [key]) : undefined;
  }
  const instance = await context.providers.serving(object);
  if (!instance.known) return undefined;
  const ignore = (object.ignoreChanges ?? []).map(parsePath);
  const inputs = ignoreChanges(declared, object.inputs, ignore);
  const request = { urn, type, inputs, declared, ignore, prior: object, seed: context.seed, ephemeral: [] };
  const plan = await context.providers.ask(instance, (provider) =>
    provider.plan({ ...request, preview: true, claimHolder: () => object }),
  );
  if (plan.action === "deferred") return undefined;
  const forcedBy = [...plan.forcedBy, ...replaceOnChanges(object.replaceOnChanges, object, plan)];
  return plan.action === "replace" || forcedBy.length > 0 ? forcedBy : undefined;
}

function refuseIfUntouchable(context: PlanContext, object: ResourceState, reason: Reason): void {
  if (object.kind !== "managed") return;
  refuseIfProtected(object, `would be replaced: ${describeReason(reason)}`);
  const urn = context.goals.of(object)?.goal.urn ?? object.urn;
  const status = context.goals.get(urn)?.status ?? "pending";
  const inRun = context.selection.isTargeted(urn) && !context.selection.isExcluded(urn);
  if (!inRun || (!object.retired && (status === "skipped" || status === "failed"))) throw strandedVictim(urn, reason);
}

/** The error for an object that a replacement would take down, and that this run would not bring back. */
export function strandedVictim(urn: Urn, reason: Reason | undefined): CairnError {
  return new CairnError({
    code: "target_incomplete",
    message: `this run leaves it out, but it must be replaced: ${reason && describeReason(reason)}`,
    urn,
    hint: "Include it, and all that it depends on, in the run.",
  });
}

/** Like `Promise.all`, but nothing is still running when it throws. */
async function everyResult<T>(promises: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}
