/** A provider defers what it can't plan until something else changes. If nothing else will, that is an error. */
import { CairnError } from "../model/errors.ts";
import type { Change } from "../model/plan.ts";
import type { PlanContext } from "./context.ts";
import { decide } from "./planner.ts";

export function endlessDeferral(detail: string): CairnError {
  return new CairnError({
    code: "deferral_endless",
    message: `its provider defers it (${detail}), and the run has no other change that could end that`,
    hint: "Make what it needs first, or declare that in the program.",
  });
}

/** For a preview that changes no object: fails all that a provider has deferred, in the provider's words if it has any. */
export async function refuseEndlessDeferrals(context: PlanContext, changes: Change[]): Promise<void> {
  const changesObject = ({ kind, action }: Change): boolean =>
    kind === "managed" && !["same", "deferred", "skipped"].includes(action);
  if (context.options.mode === "refresh-only" || changes.some(changesObject)) return;
  for (const change of changes) {
    if (change.reason?.kind !== "provider-deferred") continue;
    const declared = context.options.mode === "normal" && !change.retired ? context.goals.get(change.urn) : undefined;
    try {
      if (!declared) throw endlessDeferral(change.reason.detail);
      context.goals.insist(declared);
      await decide(context, declared);
    } catch (error) {
      context.status.failResource(change, error, declared?.goal.at);
    }
  }
}
