import { MultiMap } from "../ledger/multi-map.ts";
import { Uses } from "../ledger/references.ts";
import type { Change } from "../model/plan.ts";
import type { Reason } from "../model/reason.ts";
import type { ResourceState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import { partsOf } from "../model/urn-lists.ts";
import type { PlanContext } from "./context.ts";
import { about } from "./decision.ts";
import type { PendingDelete } from "./deleter.ts";

export type BlockedDelete = Change & { action: "deferred" | "skipped" };

/** What becomes of the objects that no goal keeps. */
export interface Deletes {
  going: PendingDelete[];
  blocked: BlockedDelete[];
}

/** Blocks the delete of all that is still used by an object which stays and has not been recorded anew in this run. */
export function spareWhatIsUsed(context: PlanContext, deletes: Deletes): Deletes {
  const { ledger } = context;
  if (deletes.going.length === 0) return deletes;
  const going = new Map(deletes.going.map((item) => [item.object.key, item]));
  const blocked = new Map(deletes.blocked.map((change) => [change.key, change]));
  const statusOf = (object: ResourceState): string | undefined => context.goals.of(object)?.status;
  const dependents = ledger
    .objects()
    .filter((object) => !going.has(object.key) && (object.retired || statusOf(object) !== "done"));
  // An object that may have been made keeps its provider, which `recover` needs.
  for (const { operation, resource } of ledger.intents()) {
    if (operation === "create")
      dependents.push({ ...resource, dependencies: [], awaited: [], parent: undefined, deletedWith: undefined });
    else if (operation === "update" && !going.has(resource.key)) dependents.push(resource);
  }
  const uses = new Uses((urn) => ledger.all(urn));
  // An absent dependent spares less than one that exists, so a list is gone through once for each sort.
  const [seenAbsent, seenLive] = [new Set<Set<ResourceState>>(), new Set<Set<ResourceState>>()];
  for (const dependent of dependents) {
    const { own, common } = uses.of(dependent);
    const seen = dependent.absent ? seenAbsent : seenLive;
    const fresh = common.filter((list) => !seen.has(list)).flatMap((list) => [...list]);
    for (const list of common) seen.add(list);
    for (const used of [...fresh, ...own]) {
      if (dependent.absent && used.kind === "managed") continue;
      if (!going.delete(used.key)) continue;
      const waits = (blocked.get(dependent.key)?.action ?? statusOf(dependent)) === "deferred";
      blocked.set(used.key, stay(used, waits ? "deferred" : "skipped", { kind: "in-use", urn: dependent.urn }));
      dependents.push(
        ledger.intent(dependent.key)?.operation === "create" ? { ...used, dependencies: [], awaited: [] } : used,
      );
    }
  }
  return { going: [...going.values()], blocked: [...blocked.values()] };
}

export function stay(object: ResourceState, action: BlockedDelete["action"], reason: Reason): BlockedDelete {
  return { ...about(object, object), action, reason };
}

/** Gives why a recorded object is left alone by a run that is narrowed. */
export function outsideTheRun(context: PlanContext): (object: ResourceState) => BlockedDelete | undefined {
  const { selection, ledger, options, goals } = context;
  if (!selection.narrowed) return () => undefined;
  const objects = ledger.objects();
  const targeted = new Set(objects.filter(({ urn }) => selection.isTargeted(urn)).map(({ urn }) => urn));
  // A destroy can't delete a resource and leave what depends on it.
  if (options.mode === "destroy" || options.targetDependents) addDependents(targeted, objects);
  const excluded = new Set(objects.filter(({ urn }) => selection.isExcluded(urn)).map(({ urn }) => urn));
  // A resource that is skipped for depending on an excluded one may be the successor of an old object of its type.
  const skipped = goals.all().filter(({ goal, status }) => status === "skipped" && !selection.isExcluded(goal.urn));
  const skippedTypes = new Set(skipped.map(({ goal }) => goal.type));
  if (options.mode === "normal" && excluded.size > 0) addDependents(excluded, objects);
  return (object) => {
    if (selection.isExcluded(object.urn)) return stay(object, "skipped", { kind: "excluded" });
    if (excluded.has(object.urn) && skippedTypes.has(object.type))
      return stay(object, "skipped", { kind: "needs-excluded" });
    return targeted.has(object.urn) ? undefined : stay(object, "skipped", { kind: "untargeted" });
  };
}

/** Adds all but the components that rely on one of the URNs, at any remove. A list that many share is followed once. */
function addDependents(urns: Set<Urn>, objects: ResourceState[]): void {
  const dependents = objects.filter(({ kind }) => kind !== "component");
  const groups = new MultiMap<Urn, ResourceState[]>();
  for (const [list, group] of Map.groupBy(dependents, ({ dependencies }) => partsOf(dependencies)[0])) {
    for (const urn of list) groups.add(urn, group);
  }
  for (const dependent of dependents) {
    const [, more = []] = partsOf(dependent.dependencies);
    for (const urn of [...more, dependent.provider?.urn, dependent.deletedWith]) if (urn) groups.add(urn, [dependent]);
  }
  for (const [list = [], group] of Map.groupBy(dependents, ({ awaited }) => awaited)) {
    for (const urn of list) groups.add(urn, group);
  }
  for (const urn of urns)
    for (const group of groups.get(urn)) for (const dependent of group.splice(0)) urns.add(dependent.urn);
}
