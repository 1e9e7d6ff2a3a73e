import { throwProblems } from "../model/errors.ts";
import type { Change, Plan } from "../model/plan.ts";
import { allReasons } from "../model/reason.ts";
import { ChangeList } from "./change-list.ts";
import type { PlanContext } from "./context.ts";
import { type Preview, preview } from "./preview.ts";
import type { Waiting } from "./rounds.ts";

/**
 * The plan for the waiting goals, from their real inputs. With `lookAhead`, a second copy of the program is previewed
 * against the state as it now is, to show what lies behind them. Then nobody is asked once for each level, and the
 * round can be ordered.
 */
export async function planNextRound(
  context: PlanContext,
  last: Plan,
  waiting: Waiting[],
  lookAhead: boolean,
): Promise<Plan> {
  const ahead = lookAhead ? await previewBehind(context, last) : undefined;
  const round = ahead?.plan ?? roundOf(last, []);
  const changes = new ChangeList();
  const isOpen = ({ urn }: Change): boolean => context.goals.get(urn)?.result === undefined;
  for (const change of round.changes) if (isOpen(change) || change.retired) changes.set(change);
  for (const { decision, reason } of waiting) {
    const { change } = decision;
    const news = reason.kind === "unplanned" ? undefined : reason;
    // An import's own reason says that an update follows, and a change of nothing needs none.
    const keepsReason = change.action === "import" || change.action === "same";
    changes.set(keepsReason ? change : { ...change, reason: allReasons(change.reason, news) });
  }
  const ordered = ahead?.order(changes.all()) ?? { changes: changes.all(), problems: [] };
  throwProblems(ordered.problems);
  // The old object of a replacement that has been made is news only if it now goes early.
  return { ...round, changes: ordered.changes.filter((change) => isOpen(change) || change.goesBefore) };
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

async function previewBehind(context: PlanContext, last: Plan): Promise<Preview> {
  const { env, source, options, seed, ledger, goals, providers } = context;
  const made = ledger.objects().filter(({ key }) => ledger.isNew(key));
  const read = [...context.refresher.keysRead(), ...made.map(({ key }) => key)];
  const resuming = {
    round: last.round + 1,
    seed,
    read,
    held: context.held.all(),
    running: { goals, settings: providers.recordedSettings },
  };
  const ahead = await preview({ env, source, options, state: ledger.state(), resuming });
  throwProblems(ahead.problems);
  return ahead;
}
