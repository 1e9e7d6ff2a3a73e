import { inLanes } from "../model/limiter.ts";
import type { Change } from "../model/plan.ts";
import type { ResourceState } from "../model/resource.ts";
import {
  type BlockedDelete,
  behindSkippedCallbacks,
  type Deletes,
  doubtAfterFailure,
  outsideTheRun,
  spareWhatIsUsed,
  stay,
} from "./blocked-deletes.ts";
import { heirOf } from "./claims.ts";
import type { PlanContext } from "./context.ts";
import { about } from "./decision.ts";
import { refuseIfProtected } from "./protect.ts";
import { Halted } from "./run-status.ts";
import type { Ending } from "./source.ts";

/**
 * Plans the deletes that end a run: old objects of replacements, and, if the source has declared all that it meant
 * to, whatever it left out. Nothing is deleted that a remaining object still uses.
 */
export async function planDeletes(context: PlanContext, ending: Ending): Promise<Deletes> {
  const { ledger } = context;
  const candidates = ledger.objects().filter((object) => isLeftOver(context, object, ending));
  const blocked = new Map<number, BlockedDelete>();
  const outside = outsideTheRun(context, candidates);
  const unreached = behindSkippedCallbacks(context, ending);
  const doubt = doubtAfterFailure(context, ending);
  for (const object of candidates) {
    const change =
      outside(object) ??
      (object.retired ? undefined : (unreached(object) ?? (doubt ? stay(object, "skipped", doubt) : undefined)));
    if (change) blocked.set(object.key, change);
  }
  await inLanes(candidates, context.window, async (object) => {
    const change = blocked.has(object.key) ? undefined : await readForDelete(context, object);
    if (change) blocked.set(object.key, change);
  });
  const wanted = candidates.filter(({ key }) => !blocked.has(key)).map(({ key }) => ledger.get(key) as ResourceState);
  const keys = new Set(wanted.map(({ key }) => key));
  // A resource that has just been moved into a callback has no record of waiting on anything.
  const unsure =
    (isUntracked(ending) && context.goals.anyChanging()) ||
    (ending.skipped !== "untracked" && !context.stage.live && ending.skipped.some(({ at }) => at !== undefined));
  const going = wanted.map((object) => ({
    object,
    change: deletion(context, object, keys, unsure && context.options.mode === "normal"),
  }));
  const deletes = spareWhatIsUsed(context, { going, blocked: [...blocked.values()] });
  for (const { object } of deletes.going) {
    try {
      if (!object.absent) refuseIfProtected(object, "would be deleted");
    } catch (error) {
      context.status.failResource(stay(object, "skipped", { kind: "protected" }), error);
    }
  }
  return deletes;
}

function isUntracked({ skipped, skippedElsewhere }: Ending): boolean {
  return skipped === "untracked" || skippedElsewhere === true;
}

function isLeftOver(context: PlanContext, object: ResourceState, ending: Ending): boolean {
  if (context.source.partial) return false;
  if (object.retired) return true;
  if (!ending.complete) return false;
  return context.options.mode === "destroy" || !context.goals.of(object);
}

/** Reads an object before its delete is planned, and gives why it has to stay if that can't be done. */
async function readForDelete(context: PlanContext, object: ResourceState): Promise<BlockedDelete | undefined> {
  if (object.kind !== "managed" || object.absent || object.retainOnDelete) return undefined;
  try {
    const known = (await context.providers.serving(object)).known;
    if (!known) return stay(object, "deferred", { kind: "provider-unknown" });
    const deferral = await context.refresher.read(object);
    return deferral && stay(object, "deferred", deferral);
  } catch (error) {
    if (error instanceof Halted) return stay(object, "skipped", context.status.halted ?? { kind: "unreached" });
    const change = stay(object, "skipped", { kind: "unreadable" });
    context.status.failResource(change, error);
    return change;
  }
}

function deletion(context: PlanContext, object: ResourceState, going: Set<number>, unsure: boolean): Change {
  const base = about(object, object);
  const takenDown = context.takeDowns.done.get(object.key);
  if (object.kind === "external") return { ...base, action: "forget" };
  if (object.kind !== "managed") return { ...base, action: "delete" };
  if (object.retainOnDelete) return { ...base, action: "forget", reason: { kind: "retained" } };
  if (takenDown) return { ...base, action: "delete", reason: takenDown.reason };
  if (object.absent) return { ...base, action: "forget", reason: { kind: "gone" } };
  const successor = object.retired && context.ledger.current(object.urn);
  if (successor && successor.kind === "external" && successor.id === object.id) {
    return { ...base, action: "forget", reason: { kind: "only-read" } };
  }
  const heir = heirOf(context.ledger, object, going);
  if (heir && heir !== object.urn) return { ...base, action: "delete", reason: { kind: "taken-over", urn: heir } };
  if (object.retired) return { ...base, action: "delete", reason: { kind: "left-behind" } };
  return {
    ...base,
    action: "delete",
    reason: unsure ? { kind: "uncertain" } : undefined,
  };
}
