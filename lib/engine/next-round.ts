import { throwProblems } from "../model/errors.ts";
import type { Change, Plan } from "../model/plan.ts";
import { allReasons } from "../model/reason.ts";
import { ChangeList } from "./change-list.ts";
import type { PlanContext } from "./context.ts";
import { preview } from "./preview.ts";
import type { Waiting } from "./rounds.ts";

/**
 * The plan for the waiting goals, from their real inputs. With `lookAhead`, a second copy of the program is previewed
 * against the state as it now is, to show what lies behind them, so that nobody is asked once for each level.
 */
export async function planNextRound(
  context: PlanContext,
  last: Plan,
  waiting: Waiting[],
  lookAhead: boolean,
): Promise<Plan> {
  const round = lookAhead ? await previewBehind(context, last) : roundOf(last, []);
  const changes = new ChangeList();
  const isOpen = ({ urn }: Change): boolean => context.goals.get(urn)?.result === undefined;
  for (const change of round.changes) if (isOpen(change)) changes.set(change);
  for (const { decision } of waiting) {
    for (const { change } of decision.kind === "managed" ? decision.victims : []) {
      const listed = changes.get(change);
      if (!(listed?.action === "delete" || (listed?.action === "replace" && listed.order === "delete-first")))
        changes.set(change);
    }
  }
  for (const { decision, reason } of waiting) {
    const { change } = decision;
    const news = reason.kind === "unplanned" ? undefined : reason;
    // An import's own reason says that an update follows, and a change of nothing needs none.
    const keepsReason = change.action === "import" || change.action === "same";
    changes.set(keepsReason ? change : { ...change, reason: allReasons(change.reason, news) });
  }
  return { ...round, changes: changes.all() };
}

/** The round after `last`, with these changes and nothing else. */
export function roundOf(last: Plan, changes: Change[]): Plan {
  const nothing = { drift: [], observations: [], skippedCallbacks: [], interrupted: [], renames: [], outputDiff: [] };
  return { ...last, ...nothing, round: last.round + 1, changes };
}

/** How many provider calls the changes take, for showing progress. */
export function countSteps(changes: Change[]): number {
  let steps = 0;
  for (const { kind, action, diff } of changes) {
    if (kind !== "managed") continue;
    if (action === "replace") steps += 2;
    else if (action === "create" || action === "delete") steps++;
    else if ((action === "update" || action === "import") && diff.length > 0) steps++;
  }
  return steps;
}

async function previewBehind(context: PlanContext, last: Plan): Promise<Plan> {
  const { env, source, options, seed, ledger, goals } = context;
  const made = ledger.objects().filter(({ key }) => ledger.isNew(key));
  const read = [...context.refresher.keysRead(), ...made.map(({ key }) => key)];
  const during = { round: last.round + 1, seed, read, goals };
  const { plan, problems } = await preview({ env, source, options, state: ledger.state(), during });
  throwProblems(problems);
  return plan;
}
