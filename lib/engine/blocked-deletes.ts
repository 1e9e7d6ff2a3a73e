import { MultiMap } from "../ledger/multi-map.ts";
import { Uses } from "../ledger/references.ts";
import type { Change } from "../model/plan.ts";
import type { Reason } from "../model/reason.ts";
import type { ResourceState } from "../model/resource.ts";
import { parseUrn, STACK_TYPE, type Urn } from "../model/urn.ts";
import { partsOf } from "../model/urn-lists.ts";
import type { PlanContext } from "./context.ts";
import { about } from "./decision.ts";
import type { PendingDelete } from "./deleter.ts";
import type { Ending } from "./source.ts";

export type BlockedDelete = Change & { action: "deferred" | "skipped" };

/** What becomes of the objects that no goal keeps. */
export interface Deletes {
  going: PendingDelete[];
  blocked: BlockedDelete[];
}

/** Takes out of the going all that an object which stays, and has not been recorded anew in this run, still uses. */
export function spareWhatIsUsed(context: PlanContext, deletes: Deletes): Deletes {
  const { ledger } = context;
  if (deletes.going.length === 0) return deletes;
  const going = new Map(deletes.going.map((item) => [item.object.key, item]));
  const blocked = new Map(deletes.blocked.map((change) => [change.key, change]));
  const statusOf = (object: ResourceState): string | undefined => context.goals.of(object)?.status;
  const users = ledger
    .objects()
    .filter((object) => !going.has(object.key) && (object.retired || statusOf(object) !== "done"));
  // An object that may have been made keeps its provider, which `recover` needs.
  for (const { operation, resource } of ledger.intents()) {
    if (operation === "create") users.push({ ...resource, dependencies: [], parent: undefined });
    else if (operation === "update" && !going.has(resource.key)) users.push(resource);
  }
  const uses = new Uses((urn) => ledger.all(urn));
  // An absent user spares less than one that exists, so a list is gone through once for each sort.
  const [seenAbsent, seenLive] = [new Set<Set<ResourceState>>(), new Set<Set<ResourceState>>()];
  for (const user of users) {
    const { own, common } = uses.of(user);
    const seen = user.absent ? seenAbsent : seenLive;
    const fresh = common && !seen.has(common) ? [...common] : [];
    if (common) seen.add(common);
    for (const used of [...fresh, ...own]) {
      if (user.absent && used.kind === "managed") continue;
      if (!going.delete(used.key)) continue;
      const waits = (blocked.get(user.key)?.action ?? statusOf(user)) === "deferred";
      blocked.set(used.key, stay(used, waits ? "deferred" : "skipped", { kind: "in-use", urn: user.urn }));
      users.push(ledger.intent(user.key)?.operation === "create" ? { ...used, dependencies: [] } : used);
    }
  }
  return { going: [...going.values()], blocked: [...blocked.values()] };
}

export function stay(object: ResourceState, action: BlockedDelete["action"], reason: Reason): BlockedDelete {
  return { ...about(object, object), action, reason };
}

/** A destroy that targets a resource takes all that depends on it too. */
export function outsideTheRun(
  context: PlanContext,
  candidates: ResourceState[],
): (object: ResourceState) => BlockedDelete | undefined {
  const { selection, ledger } = context;
  if (!selection.narrowed) return () => undefined;
  const targeted = new Set(candidates.filter(({ urn }) => selection.isTargeted(urn)).map(({ urn }) => urn));
  if (context.options.mode === "destroy") addDependents(targeted, ledger.objects());
  return (object) => {
    if (selection.isExcluded(object.urn)) return stay(object, "skipped", { kind: "excluded" });
    return targeted.has(object.urn) ? undefined : stay(object, "skipped", { kind: "untargeted" });
  };
}

/** Adds all but the components that rely on one of the URNs, at any remove. A list that many share is followed once. */
function addDependents(urns: Set<Urn>, objects: ResourceState[]): void {
  const users = objects.filter(({ kind }) => kind !== "component");
  const groups = new MultiMap<Urn, ResourceState[]>();
  for (const [list, group] of Map.groupBy(users, ({ dependencies }) => partsOf(dependencies)[0])) {
    for (const urn of list) groups.add(urn, group);
  }
  for (const user of users) {
    const [, more = []] = partsOf(user.dependencies);
    for (const urn of [...more, user.provider?.urn, user.deletedWith]) if (urn) groups.add(urn, [user]);
  }
  for (const urn of urns) for (const group of groups.get(urn)) for (const user of group.splice(0)) urns.add(user.urn);
}

/** A resource that is missing because the callback which declares it did not run is not deleted. */
export function behindSkippedCallbacks(
  context: PlanContext,
  ending: Ending,
): (object: ResourceState) => BlockedDelete | undefined {
  if (context.options.mode === "destroy") return () => undefined;
  if (ending.skipped === "untracked") {
    // A default provider instance has no result: the program never asked for it.
    const unanswered =
      context.stage.live &&
      context.goals.all().find(({ goal, result }) => (result ? result.status !== "done" : goal.kind !== "provider"));
    if (!unanswered) return () => undefined;
    const reason: Reason = { kind: "outputs-unseen", urn: unanswered.goal.urn };
    return (object) => stay(object, "skipped", reason);
  }
  const recorded = (urn: Urn): Urn => context.goals.get(urn)?.recordedAs ?? urn;
  const places = new Map<Urn, string | undefined>();
  const unbuilt = new Map<Urn, Reason>();
  for (const { at, waitedOn, under } of ending.skipped) {
    if (under && parseUrn(under).type === STACK_TYPE) unbuilt.set(under, { kind: "program-waits", at });
    else if (under) unbuilt.set(under, { kind: "component-waits" });
    else for (const urn of waitedOn) if (!places.has(recorded(urn))) places.set(recorded(urn), at);
  }
  for (const [urn, reason] of unbuilt) {
    for (const child of context.ledger.mentioning(urn)) if (child.parent === urn) unbuilt.set(child.urn, reason);
  }
  return (object) => {
    const unseen = unbuilt.get(object.urn);
    if (unseen) return stay(object, context.stage.live ? "skipped" : "deferred", unseen);
    const awaited = object.awaited?.find((urn) => places.has(urn));
    if (awaited === undefined) return undefined;
    const status = context.goals.of({ urn: awaited })?.status;
    const later = status === "deferred" || (status === "done" && !context.stage.live);
    const at = places.get(awaited);
    const reason: Reason = { kind: "in-callback", at, urn: awaited };
    return stay(object, later ? "deferred" : "skipped", reason);
  };
}

/** Why a run that went on after a failure can't tell which objects the program has given up. */
export function doubtAfterFailure(context: PlanContext, { skipped, skippedElsewhere }: Ending): Reason | undefined {
  if (!context.stage.live || context.options.mode !== "normal" || context.status.failures.length === 0)
    return undefined;
  const callback = skipped === "untracked" ? undefined : skipped.find(({ at }) => at !== undefined);
  if (callback) return { kind: "callback-skipped", at: callback.at };
  if (skippedElsewhere) return { kind: "remote-callback-skipped" };
  const renamed = context.goals.all().find(({ goal, status, recordedAs }) => {
    return status === "failed" && goal.aliases?.length && !context.ledger.has(recordedAs);
  });
  return renamed && { kind: "alias-of-failed", urn: renamed.goal.urn };
}
