import { MultiMap } from "../ledger/multi-map.ts";
import { Uses } from "../ledger/references.ts";
import type { Change } from "../model/plan.ts";
import type { ResourceState } from "../model/resource.ts";
import { describeUrn, parseUrn, STACK_TYPE, type Urn } from "../model/urn.ts";
import { partsOf } from "../model/urn-lists.ts";
import type { PlanContext } from "./context.ts";
import { about } from "./decision.ts";
import type { Doomed } from "./deleter.ts";
import type { Ending } from "./source.ts";

export type Staying = Change & { action: "deferred" | "skipped" };

/** What becomes of the objects that no goal keeps. */
export interface Leftovers {
  doomed: Doomed[];
  staying: Staying[];
}

/** Takes out of the doomed all that an object which stays, and has not been recorded anew in this run, still uses. */
export function spareWhatIsUsed(context: PlanContext, leftovers: Leftovers): Leftovers {
  const { ledger } = context;
  if (leftovers.doomed.length === 0) return leftovers;
  const doomed = new Map(leftovers.doomed.map((item) => [item.object.key, item]));
  const staying = new Map(leftovers.staying.map((change) => [change.key, change]));
  const standingOf = ({ urn }: ResourceState): string | undefined =>
    context.declared.get(context.aliased.get(urn) ?? urn)?.standing;
  const users = ledger
    .objects()
    .filter((object) => !doomed.has(object.key) && (object.retired || standingOf(object) !== "settled"));
  // An object that may have been made keeps its provider, which `recover` needs.
  for (const { operation, resource } of ledger.intents()) {
    if (operation === "create") users.push({ ...resource, dependencies: [], parent: undefined });
    else if (operation === "update" && !doomed.has(resource.key)) users.push(resource);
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
      if (!doomed.delete(used.key)) continue;
      const waits = (staying.get(user.key)?.action ?? standingOf(user)) === "deferred";
      staying.set(used.key, stay(used, waits ? "deferred" : "skipped", `${describeUrn(user.urn)} still depends on it`));
      users.push(ledger.intent(user.key)?.operation === "create" ? { ...used, dependencies: [] } : used);
    }
  }
  return { doomed: [...doomed.values()], staying: [...staying.values()] };
}

export function stay(object: ResourceState, action: Staying["action"], reason: string): Staying {
  return { ...about(object, object), action, reason };
}

/** A destroy that targets a resource takes all that depends on it too. */
export function outsideTheRun(
  context: PlanContext,
  candidates: ResourceState[],
): (object: ResourceState) => Staying | undefined {
  const { selection, ledger } = context;
  if (!selection.narrowed) return () => undefined;
  const targeted = new Set(candidates.filter(({ urn }) => selection.isTargeted(urn)).map(({ urn }) => urn));
  if (context.steering.mode === "destroy") addDependents(targeted, ledger.objects());
  return (object) => {
    if (selection.isExcluded(object.urn)) return stay(object, "skipped", "it is excluded");
    return targeted.has(object.urn) ? undefined : stay(object, "skipped", "it is not targeted");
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
): (object: ResourceState) => Staying | undefined {
  if (context.steering.mode === "destroy") return () => undefined;
  if (ending.skipped === "untracked") {
    // A default provider instance has no result: the program never asked for it.
    const unanswered =
      context.stage.live &&
      [...context.declared.values()].find(({ goal, result }) =>
        result ? result.status !== "done" : goal.kind !== "provider",
      );
    if (!unanswered) return () => undefined;
    const reason = `the program may declare it once it has the outputs of ${describeUrn(unanswered.goal.urn)}`;
    return (object) => stay(object, "skipped", reason);
  }
  const recorded = (urn: Urn): Urn => context.declared.get(urn)?.recordedAs ?? urn;
  const places = new Map<Urn, string | undefined>();
  const unbuilt = new Map<Urn, string>();
  for (const { at, waitedOn, under } of ending.skipped) {
    if (under && parseUrn(under).type === STACK_TYPE)
      unbuilt.set(under, `the program awaits a callback${at ? ` (${at})` : ""} that can't run yet`);
    else if (under) unbuilt.set(under, "the component that declares it can't be built yet");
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
    const standing = context.declared.get(context.aliased.get(awaited) ?? awaited)?.standing;
    const later = standing === "deferred" || (standing === "settled" && !context.stage.live);
    const at = places.get(awaited);
    const reason = `it is declared in a callback${at ? ` (${at})` : ""} that waits on ${describeUrn(awaited)}`;
    return stay(object, later ? "deferred" : "skipped", reason);
  };
}

/** Why a run that went on after a failure can't tell which objects the program has given up. */
export function doubtAfterFailure(context: PlanContext, { skipped, skippedElsewhere }: Ending): string | undefined {
  if (!context.stage.live || context.steering.mode !== "normal" || context.failed.length === 0) return undefined;
  const callback = skipped === "untracked" ? undefined : skipped.find(({ at }) => at !== undefined);
  if (callback) return `a callback (${callback.at}) did not run after a failure, and may declare it`;
  if (skippedElsewhere) return "a remote component may declare it in a callback that a failure kept from running";
  const renamed = [...context.declared.values()].find(({ goal, standing, recordedAs }) => {
    return standing === "failed" && goal.aliases?.length && !context.ledger.has(recordedAs);
  });
  return renamed && `it may be an earlier identity of ${describeUrn(renamed.goal.urn)}, which failed`;
}
