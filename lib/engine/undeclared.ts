import { inLanes } from "../model/limiter.ts";
import type { Change } from "../model/plan.ts";
import type { ResourceState } from "../model/resource.ts";
import { describeUrn, parseUrn, STACK_TYPE, type Urn } from "../model/urn.ts";
import { partsOf } from "../model/urn-lists.ts";
import { heirOf } from "./claims.ts";
import type { PlanContext } from "./context.ts";
import { about } from "./decision.ts";
import type { Doomed } from "./deleter.ts";
import { anyChanging } from "./held-back.ts";
import { MultiMap } from "./multi-map.ts";
import { refuseIfProtected } from "./protect.ts";
import { Uses } from "./references.ts";
import { refresh } from "./refresh.ts";
import type { Ending } from "./source.ts";
import { Halted } from "./stage.ts";

type Staying = Change & { action: "deferred" | "skipped" };

/** What becomes of the objects that no goal keeps. */
export interface Leftovers {
  doomed: Doomed[];
  staying: Staying[];
}

/**
 * Plans the deletes that end a run: old objects of replacements, and, if the source has declared all that it meant
 * to, whatever it left out. Nothing is deleted that a remaining object still uses.
 */
export async function planLeftovers(context: PlanContext, ending: Ending): Promise<Leftovers> {
  const { ledger } = context;
  const candidates = ledger.objects().filter((object) => isLeftOver(context, object, ending));
  const staying = new Map<number, Staying>();
  const outside = outsideTheRun(context, candidates);
  const unreached = behindSkippedCallbacks(context, ending);
  const doubt = doubtAfterFailure(context, ending);
  for (const object of candidates) {
    const change =
      outside(object) ??
      (object.retired ? undefined : (unreached(object) ?? (doubt ? stay(object, "skipped", doubt) : undefined)));
    if (change) staying.set(object.key, change);
  }
  await inLanes(candidates, context.window, async (object) => {
    const change = staying.has(object.key) ? undefined : await readForDelete(context, object);
    if (change) staying.set(object.key, change);
  });
  const wanted = candidates.filter(({ key }) => !staying.has(key)).map(({ key }) => ledger.get(key) as ResourceState);
  const keys = new Set(wanted.map(({ key }) => key));
  // A resource that has just been moved into a callback has no record of waiting on anything.
  const unsure =
    (isUntracked(ending) && anyChanging(context, [...context.declared.keys()])) ||
    (ending.skipped !== "untracked" && !context.stage.live && ending.skipped.some(({ at }) => at !== undefined));
  const doomed = wanted.map((object) => ({
    object,
    change: deletion(context, object, keys, unsure && context.steering.mode === "normal"),
  }));
  const leftovers = spareWhatIsUsed(context, { doomed, staying: [...staying.values()] });
  for (const { object } of leftovers.doomed) {
    try {
      if (!object.absent) refuseIfProtected(object, "would be deleted");
    } catch (error) {
      context.fail(error);
      context.failed.push(stay(object, "skipped", "it is protected"));
    }
  }
  return leftovers;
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

function isUntracked({ skipped, skippedElsewhere }: Ending): boolean {
  return skipped === "untracked" || skippedElsewhere === true;
}

function isLeftOver(context: PlanContext, object: ResourceState, ending: Ending): boolean {
  if (context.source.partial) return false;
  if (object.retired) return true;
  if (!ending.complete) return false;
  return context.steering.mode === "destroy" || !(context.declared.has(object.urn) || context.aliased.has(object.urn));
}

/** A destroy that targets a resource takes all that depends on it too. */
function outsideTheRun(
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
function behindSkippedCallbacks(context: PlanContext, ending: Ending): (object: ResourceState) => Staying | undefined {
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
function doubtAfterFailure(context: PlanContext, { skipped, skippedElsewhere }: Ending): string | undefined {
  if (!context.stage.live || context.steering.mode !== "normal" || context.failed.length === 0) return undefined;
  const callback = skipped === "untracked" ? undefined : skipped.find(({ at }) => at !== undefined);
  if (callback) return `a callback (${callback.at}) did not run after a failure, and may declare it`;
  if (skippedElsewhere) return "a remote component may declare it in a callback that a failure kept from running";
  const renamed = [...context.declared.values()].find(({ goal, standing, recordedAs }) => {
    return standing === "failed" && goal.aliases?.length && !context.ledger.has(recordedAs);
  });
  return renamed && `it may be an earlier identity of ${describeUrn(renamed.goal.urn)}, which failed`;
}

/** Reads an object before its delete is planned, and gives why it has to stay if that can't be done. */
async function readForDelete(context: PlanContext, object: ResourceState): Promise<Staying | undefined> {
  if (object.kind !== "managed" || object.absent || object.retainOnDelete) return undefined;
  try {
    const known = (await context.instances.serving(object)).known;
    if (!known) return stay(object, "deferred", "its provider's configuration is not known yet");
    const deferral = await refresh(context, object);
    return deferral && stay(object, "deferred", `its provider asked to defer it: ${deferral.reason}`);
  } catch (error) {
    if (error instanceof Halted) return stay(object, "skipped", context.halted ?? "");
    context.fail(error, { urn: object.urn });
    const change = stay(object, "skipped", "it could not be read");
    context.failed.push(change);
    return change;
  }
}

function deletion(context: PlanContext, object: ResourceState, doomed: Set<number>, unsure: boolean): Change {
  const base = about(object, object);
  const takenDown = context.takenDown.get(object.key);
  if (object.kind === "external") return { ...base, action: "forget" };
  if (object.kind !== "managed") return { ...base, action: "delete" };
  if (object.retainOnDelete) return { ...base, action: "forget", reason: "retainOnDelete leaves the object" };
  if (takenDown) return { ...base, action: "delete", reason: takenDown.reason };
  if (object.absent) return { ...base, action: "forget", reason: "it no longer exists" };
  const successor = object.retired && context.ledger.current(object.urn);
  if (successor && successor.kind === "external" && successor.id === object.id) {
    return { ...base, action: "forget", reason: "the program now only reads it" };
  }
  const heir = heirOf(context, object, doomed);
  if (heir && heir !== object.urn)
    return { ...base, action: "delete", reason: `${describeUrn(heir)} takes over what it made` };
  if (object.retired) return { ...base, action: "delete", reason: "an earlier replacement left it behind" };
  return {
    ...base,
    action: "delete",
    reason: unsure ? "this may not happen: an apply callback may still declare it" : undefined,
  };
}
