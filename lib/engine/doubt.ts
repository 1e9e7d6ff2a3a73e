/** What a program may have left undeclared only because it could not see a value. Doubt keeps objects. */
import type { Reason } from "../model/reason.ts";
import type { ResourceState } from "../model/resource.ts";
import { parseUrn, STACK_TYPE, type Urn } from "../model/urn.ts";
import { type BlockedDelete, stay } from "./blocked-deletes.ts";
import type { PlanContext } from "./context.ts";
import type { Declared } from "./goals.ts";
import { covering } from "./object-rules.ts";
import type { Ending } from "./source.ts";

/** Doubt about everything that is undeclared. With no `action`, the real run will tell, so a delete may not happen. */
export interface Doubt {
  reason: Reason;
  action?: BlockedDelete["action"];
}

/** A resource that is missing because the callback which declared it last time did not run is not deleted. */
export function behindSkippedCallbacks(
  { options, goals, ledger, stage }: PlanContext,
  { skipped }: Ending,
): (object: ResourceState) => BlockedDelete | undefined {
  if (options.mode === "destroy" || skipped === "untracked") return () => undefined;
  const recorded = (urn: Urn): Urn => goals.get(urn)?.recordedAs ?? urn;
  const places = new Map<Urn, string | undefined>();
  const unbuilt = new Map<Urn, Reason>();
  const blockOf = covering(skipped);
  for (const { at, waitedOn, under, block } of skipped) {
    if (block) continue;
    if (under)
      unbuilt.set(
        under,
        parseUrn(under).type === STACK_TYPE ? { kind: "program-waits", at } : { kind: "component-waits" },
      );
    else for (const urn of waitedOn) if (!places.has(recorded(urn))) places.set(recorded(urn), at);
  }
  for (const [urn, reason] of unbuilt) {
    for (const child of ledger.mentioning(urn)) if (child.parent === urn) unbuilt.set(child.urn, reason);
  }
  return (object) => {
    const unseen = unbuilt.get(object.urn);
    if (unseen) return stay(object, stage.live ? "skipped" : "deferred", unseen);
    const block = blockOf(object.urn);
    if (block) return stay(object, stage.live ? "skipped" : "deferred", { kind: "instances-unknown", at: block.at });
    const awaited = object.awaited?.find((urn) => places.has(urn));
    if (awaited === undefined) return undefined;
    const status = goals.of({ urn: awaited })?.status;
    const later = status === "deferred" || (status === "done" && !stage.live);
    return stay(object, later ? "deferred" : "skipped", { kind: "in-callback", at: places.get(awaited), urn: awaited });
  };
}

/**
 * Whether the program may yet declare anything at all, since a resource that has just been moved into a callback has
 * no record of that. If a failure or an exclusion is what hides the value, this run will never tell.
 */
export function doubtOf(context: PlanContext, ending: Ending): Doubt | undefined {
  if (context.options.mode !== "normal") return undefined;
  const all = context.goals.all();
  const reason = unseenValue(context, ending, all);
  if (!reason) return undefined;
  if (context.status.failures.length > 0 || all.some(hidesValues)) return { reason, action: "skipped" };
  if (!context.stage.live) return { reason };
  return { reason, action: all.some(({ status }) => status === "deferred") ? "deferred" : "skipped" };
}

function hidesValues({ goal, status, result }: Declared): boolean {
  return (status === "skipped" || status === "missing") && (goal.kind === "provider" || result?.status !== "done");
}

function unseenValue({ ledger, status }: PlanContext, ending: Ending, all: Declared[]): Reason | undefined {
  const { skipped, skippedElsewhere, unanswered } = ending;
  const callback =
    skipped === "untracked"
      ? undefined
      : skipped.find(({ at, under, block }) => !block && (at !== undefined || !under));
  if (callback) return { kind: "callback-skipped", at: callback.at };
  if (unanswered) return { kind: "call-skipped", token: unanswered };
  if (skipped === "untracked" || skippedElsewhere) {
    const unseen = all.find(({ changing, result }) => changing || (result && result.status !== "done"));
    const urn = unseen?.goal.urn ?? status.failures[0]?.urn;
    if (urn) return { kind: "outputs-unseen", urn };
  }
  const renamed = all.find(({ goal, status, recordedAs }) => {
    return status === "failed" && goal.aliases?.length && !ledger.has(recordedAs);
  });
  return renamed && { kind: "alias-of-failed", urn: renamed.goal.urn };
}
