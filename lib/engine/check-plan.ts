/** Checks a saved plan whole, by a preview against it, so that it is refused before its first change or not at all. */
import type { Problem } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import type { Change, Plan } from "../model/plan.ts";
import { describeReason, type Reason } from "../model/reason.ts";
import type { StackState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import { reveal } from "../model/value.ts";
import { Approvals } from "./approval.ts";
import type { Unchanged } from "./context.ts";
import type { Decision } from "./decision.ts";
import type { Environment } from "./environment.ts";
import { type Preview, preview } from "./preview.ts";
import { refreshedState } from "./refresher.ts";
import type { Source } from "./source.ts";

export const SAME_VALUES_HINT =
  "The program must give the same values when it runs again: look for the time, or for randomness. Then make a new plan.";

interface Difference {
  urn: Urn;
  reason: Reason;
  /** Set if the plan can still be carried out, with the difference left for a later run. */
  harmless?: boolean;
}

interface CheckSpec {
  env: Environment;
  source: Source;
  state: StackState;
  plan: Plan;
}

/** With no problems, the plan may be applied. */
export async function checkPlan(spec: CheckSpec): Promise<{ problems: Problem[]; unchanged?: Unchanged }> {
  const { plan } = spec;
  if (plan.steering.mode !== "normal") return { problems: [] };
  const approvals = new Approvals();
  approvals.add(plan.changes);
  const differences: Difference[] = [];
  const inspect = (decision: Decision): void => {
    const reason = approvals.objection(decision)?.reason;
    if (reason) differences.push({ urn: decision.change.urn, reason, harmless: reason.kind === "unplanned" });
  };
  const now = await previewAgain(spec, inspect);
  differences.push(...changedDeletes(plan.changes, now.plan.changes));

  const moved = movedOn(plan, now.plan);
  if (moved.length > 0 && (differences.length > 0 || now.problems.length > 0)) {
    const message = `the plan is stale: ${moved.join(", ")} no longer gives what it gave when the plan was made`;
    return { problems: [{ code: "plan_stale", message, hint: "Make a new one with `cairn plan --out FILE`." }] };
  }
  const mismatches = differences
    .filter(({ harmless }) => !harmless)
    .map(({ urn, reason }): Problem => {
      return { code: "plan_mismatch", urn, message: describeReason(reason), hint: SAME_VALUES_HINT };
    });
  return { problems: [...now.problems, ...mismatches], unchanged: now.unchanged };
}

/**
 * An object that goes before another step is deleted before the program declares it, so nothing would notice that the
 * program has been edited, while a person was asked, to keep or protect it. A preview tells.
 */
export async function checkEarlyDeletes(spec: CheckSpec): Promise<Problem[]> {
  const early = spec.plan.changes.filter(({ goesBefore }) => goesBefore);
  if (early.length === 0) return [];
  const now = await previewAgain(spec, () => {});
  if (now.problems.length > 0) return now.problems;
  return changedDeletes(early, now.plan.changes).map(({ urn, reason }) => {
    const hint = "The program has changed since the plan was shown. Nothing was changed; run up again.";
    return { code: "plan_mismatch", urn, message: describeReason(reason), hint };
  });
}

function previewAgain(
  { env, source, state, plan }: CheckSpec,
  inspect: (decision: Decision) => void,
): Promise<Preview> {
  // What the program logs and prints is shown when it runs for real.
  const emit: Emit = (event) => {
    if (event.event === "download" || (event.event === "log" && event.severity === "error")) env.emit(event);
  };
  return preview({
    env: { ...env, emit },
    source,
    state: refreshedState(state, plan.observations),
    options: plan.steering,
    resuming: { round: plan.round, seed: plan.seed, read: plan.observations.map(({ key }) => key), held: plan.held },
    inspect,
  });
}

/** Where the two plans differ in what they delete or declare. No delete may go ahead that is no longer wanted. */
function changedDeletes(approved: Change[], now: Change[]): Difference[] {
  const nameOf = ({ key, urn }: Change): number | Urn => key ?? urn;
  const actions = new Map(now.map((change) => [nameOf(change), change.action]));
  return approved.flatMap((change): Difference[] => {
    const action = actions.get(nameOf(change));
    if (change.kind !== "managed" || action === change.action) return [];
    const reason: Reason = { kind: "harsher", approved: change.action, now: action ?? "nothing" };
    const deletes = change.action === "delete" || change.action === "replace";
    return [{ urn: change.urn, reason, harmless: !deletes }];
  });
}

/** The names of the functions and objects that now read otherwise. */
function movedOn(approved: Plan, now: Plan): string[] {
  if (!approved.reads) return [];
  const known = new Set(approved.reads.map(({ digest }) => reveal(digest)));
  const names = new Set(approved.reads.map(({ name }) => name));
  const changed = (now.reads ?? []).filter(({ name, digest }) => names.has(name) && !known.has(reveal(digest)));
  return [...new Set(changed.map(({ name }) => name))];
}
