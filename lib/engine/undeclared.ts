import { inLanes } from "../model/limiter.ts";
import type { Change } from "../model/plan.ts";
import type { ResourceState } from "../model/resource.ts";
import { describeUrn } from "../model/urn.ts";
import { heirOf } from "./claims.ts";
import type { PlanContext } from "./context.ts";
import { about } from "./decision.ts";
import { anyChanging } from "./held-back.ts";
import { refuseIfProtected } from "./protect.ts";
import { refresh } from "./refresh.ts";
import type { Ending } from "./source.ts";
import { Halted } from "./stage.ts";
import {
  behindSkippedCallbacks,
  doubtAfterFailure,
  type Leftovers,
  outsideTheRun,
  type Staying,
  spareWhatIsUsed,
  stay,
} from "./staying.ts";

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

function isUntracked({ skipped, skippedElsewhere }: Ending): boolean {
  return skipped === "untracked" || skippedElsewhere === true;
}

function isLeftOver(context: PlanContext, object: ResourceState, ending: Ending): boolean {
  if (context.source.partial) return false;
  if (object.retired) return true;
  if (!ending.complete) return false;
  return context.steering.mode === "destroy" || !(context.declared.has(object.urn) || context.aliased.has(object.urn));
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
