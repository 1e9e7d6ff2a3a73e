import { CairnError } from "../model/errors.ts";
import { inLanes } from "../model/limiter.ts";
import type { Change, ObjectRule } from "../model/plan.ts";
import type { ResourceState } from "../model/resource.ts";
import { type BlockedDelete, type Deletes, outsideTheRun, spareWhatIsUsed, stay } from "./blocked-deletes.ts";
import { heirOf } from "./claims.ts";
import type { PlanContext } from "./context.ts";
import { about } from "./decision.ts";
import type { PendingDelete } from "./deleter.ts";
import { behindSkippedCallbacks, doubtOf } from "./doubt.ts";
import { covering } from "./object-rules.ts";
import { preventedDestroy, refuseIfProtected } from "./protect.ts";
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
  const outside = outsideTheRun(context);
  const unreached = behindSkippedCallbacks(context, ending);
  const doubt = candidates.length > 0 ? doubtOf(context, ending) : undefined;
  const ruleFor = covering(ending.rules);
  const ruleOf = (object: ResourceState): ObjectRule | undefined => {
    const found = object.kind === "managed" && !object.absent ? ruleFor(object.urn) : undefined;
    return object.retired && found?.rule !== "forget" ? undefined : found;
  };
  for (const object of candidates) {
    const doubted = (): BlockedDelete | undefined => doubt?.action && stay(object, doubt.action, doubt.reason);
    const change =
      outside(object) ?? (object.retired ? awaitingSuccessor(context, object) : (unreached(object) ?? doubted()));
    const isProtected = (object.protect && !object.absent) || ruleOf(object)?.rule === "prevent-destroy";
    if (change) blocked.set(object.key, change);
    else if (isProtected && context.options.excludeProtected)
      blocked.set(object.key, stay(object, "skipped", { kind: "protected" }));
  }
  await inLanes(candidates, context.window, async (object) => {
    const untouched = blocked.has(object.key) || ruleOf(object)?.rule === "forget";
    const change = untouched ? undefined : await readForDelete(context, object);
    if (change) blocked.set(object.key, change);
  });
  const wanted = candidates.filter(({ key }) => !blocked.has(key)).map(({ key }) => ledger.get(key) as ResourceState);
  const keys = new Set(wanted.map(({ key }) => key));
  const going = wanted.map((object): PendingDelete => {
    const { rule, at } = ruleOf(object) ?? {};
    if (rule !== "forget") return { object, change: deletion(context, object, keys, doubt !== undefined) };
    return { object, change: { ...about(object, object), action: "forget", reason: { kind: "released", at } } };
  });
  const deletes = spareWhatIsUsed(context, { going, blocked: [...blocked.values()] });
  for (const { object } of deletes.going) {
    try {
      const { rule, at } = ruleOf(object) ?? {};
      if (rule === "prevent-destroy") throw new CairnError(preventedDestroy(object.urn, "would be deleted", at));
      if (!object.absent) refuseIfProtected(object, "would be deleted");
    } catch (error) {
      context.status.failResource(stay(object, "skipped", { kind: "protected" }), error);
    }
  }
  if (context.status.problems.length > 0 && !context.stage.live) return deletes;
  return { ...deletes, going: await context.twins.withHeirs(deletes.going) };
}

function isLeftOver(context: PlanContext, object: ResourceState, ending: Ending): boolean {
  if (context.source.partial) return false;
  if (object.retired) return true;
  if (!ending.complete) return false;
  if (context.options.mode === "destroy") return true;
  // A default instance that serves only functions has no goal.
  return !context.goals.of(object) && !context.providers.isWanted(object.urn);
}

/** An old object may be the only one that works, if its successor was made and then failed a hook or a check. */
function awaitingSuccessor({ goals }: PlanContext, object: ResourceState): BlockedDelete | undefined {
  const failed = object.kind === "managed" && goals.of(object)?.status === "failed";
  return failed ? stay(object, "skipped", { kind: "successor-failed" }) : undefined;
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

function deletion(context: PlanContext, object: ResourceState, going: Set<number>, uncertain: boolean): Change {
  const base = about(object, object);
  if (object.kind === "external") return { ...base, action: "forget" };
  if (object.kind !== "managed") return { ...base, action: "delete" };
  if (object.retainOnDelete) return { ...base, action: "forget", reason: { kind: "retained" } };
  if (context.stage.order.deleted(object.key)) return { ...base, action: "delete" };
  if (object.absent) return { ...base, action: "forget", reason: context.refresher.absence(object) };
  const successor = object.retired && context.ledger.current(object.urn);
  if (successor && successor.kind === "external" && successor.id === object.id) {
    return { ...base, action: "forget", reason: { kind: "only-read" } };
  }
  const heir = heirOf(context.ledger, object, going);
  if (heir && heir !== object.urn) return { ...base, action: "delete", reason: { kind: "taken-over", urn: heir } };
  if (object.retired) return { ...base, action: "delete", reason: { kind: "left-behind" } };
  return { ...base, action: "delete", ...(uncertain && { uncertain, reason: { kind: "uncertain" } }) };
}
