import { diffProperties } from "../model/diff.ts";
import { CairnError } from "../model/errors.ts";
import { type PropertyPath, parsePath } from "../model/path.ts";
import type { Change } from "../model/plan.ts";
import type { ResourceState } from "../model/resource.ts";
import { describeUrn, type Urn } from "../model/urn.ts";
import { mapProperties, type PropertyMap, UNKNOWN } from "../model/value.ts";
import type { PlanContext } from "./context.ts";
import { about, type Decision, type ManagedDecision, type Victim } from "./decision.ts";
import { ignoreChanges } from "./ignore-changes.ts";
import { refuseIfProtected } from "./protect.ts";
import { meantBy } from "./references.ts";
import { refresh } from "./refresh.ts";
import { replaceOnChanges } from "./replacement.ts";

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
  const reason = `it is made from ${describeUrn(prior.urn)}, which is deleted first`;
  const isDoomed = (user: ResourceState, urn: Urn): boolean =>
    meantBy(user, context.ledger.all(urn)).some(({ key }) => doomed.has(key));

  for (let level = [prior]; level.length > 0; ) {
    const users = new Map(level.flatMap(({ urn }) => context.ledger.mentioning(urn)).map((user) => [user.key, user]));
    for (const user of users.values()) if (!doomed.has(user.key)) await lock(user.urn);
    const found = await everyResult(
      [...users.keys()]
        .filter((key) => !doomed.has(key))
        .map((key) => examine(context, key, { doomedUrns, isDoomed, reason })),
    );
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
  reason: string;
}

/** What is known of a dependent, so that one with many replaced dependencies is not studied anew for each. */
export interface Dependent {
  inputsFrom: Map<Urn, string[]>;
  /** The sets of unknown inputs that were found not to replace it. */
  survives: Set<string>;
}

function dependentOf(context: PlanContext, user: ResourceState): Dependent {
  let dependent = context.dependents.get(user);
  if (!dependent) {
    dependent = { inputsFrom: new Map(), survives: new Set() };
    for (const [name, urns] of Object.entries(user.propertyDependencies ?? {})) {
      for (const urn of urns) dependent.inputsFrom.set(urn, [...(dependent.inputsFrom.get(urn) ?? []), name]);
    }
    context.dependents.set(user, dependent);
  }
  return dependent;
}

async function examine(
  context: PlanContext,
  key: number,
  { doomedUrns, isDoomed, reason }: Search,
): Promise<Victim | undefined> {
  const user = context.ledger.get(key);
  if (!user || user.absent || (user.kind !== "managed" && user.kind !== "provider")) return undefined;
  if (!user.retired && context.declared.get(user.urn)?.standing === "settled") return undefined;
  const { inputsFrom, survives } = dependentOf(context, user);
  const sources = [...(doomedUrns.size < inputsFrom.size ? doomedUrns : inputsFrom.keys())];
  const lost = [
    ...new Set(
      sources.flatMap((urn) => (inputsFrom.has(urn) && isDoomed(user, urn) ? (inputsFrom.get(urn) ?? []) : [])),
    ),
  ];
  const question = JSON.stringify(lost.sort());
  const goesAlong = [user.deletedWith, user.provider?.urn].some((urn) => urn !== undefined && isDoomed(user, urn));
  if (!goesAlong && (lost.length === 0 || survives.has(question))) return undefined;

  await refresh(context, user);
  const object = context.ledger.get(key);
  if (!object || object.absent) return undefined;
  const inputs = mapProperties(object.inputs, (value, name) => (lost.includes(name) ? UNKNOWN : value));
  const forcedBy = goesAlong ? [] : await forcedByUnknowns(context, object, inputs);
  if (!forcedBy) {
    survives.add(question);
    return undefined;
  }
  const base = { ...about(object, object), reason };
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
    const instance = await context.instances.serving({ ...object, provider: { urn, id: object.id } });
    const keys = await (await instance.started()).diffConfig(urn, object.inputs, declared);
    return keys.length > 0 ? keys.map((key) => [key]) : undefined;
  }
  const instance = await context.instances.serving(object);
  if (!instance.known) return undefined;
  const ignore = (object.ignoreChanges ?? []).map(parsePath);
  const inputs = ignoreChanges(declared, object.inputs, ignore);
  const request = { urn, type, inputs, declared, ignore, prior: object, seed: context.seed, ephemeral: [] };
  const plan = await context.ask(instance, (provider) =>
    provider.plan({ ...request, preview: true, claimHolder: () => object }),
  );
  if (plan.action === "deferred") return undefined;
  const forcedBy = [...plan.forcedBy, ...replaceOnChanges(object.replaceOnChanges, object, plan)];
  return plan.action === "replace" || forcedBy.length > 0 ? forcedBy : undefined;
}

function refuseIfUntouchable(context: PlanContext, object: ResourceState, reason: string): void {
  if (object.kind !== "managed") return;
  refuseIfProtected(object, `would be replaced: ${reason}`);
  const urn = context.aliased.get(object.urn) ?? object.urn;
  const standing = context.declared.get(urn)?.standing ?? "pending";
  const inRun = context.selection.isTargeted(urn) && !context.selection.isExcluded(urn);
  if (!inRun || (!object.retired && (standing === "skipped" || standing === "failed")))
    throw strandedVictim(urn, reason);
}

/** The error for an object that a replacement would take down, and that this run would not bring back. */
export function strandedVictim(urn: Urn, reason: string | undefined): CairnError {
  return new CairnError({
    code: "target_incomplete",
    message: `this run leaves it out, but it must be replaced: ${reason}`,
    urn,
    hint: "Include it, and all that it depends on, in the run.",
  });
}

/** Like `Promise.all`, but nothing is still running when it throws. */
async function everyResult<T>(promises: Promise<T>[]): Promise<T[]> {
  await Promise.allSettled(promises);
  return Promise.all(promises);
}
