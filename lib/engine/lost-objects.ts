/** Makes again the objects that a run's own deletes took with them. The program has ended, so it runs once more. */
import type { Problem } from "../model/errors.ts";
import { problemsOf } from "../model/errors.ts";
import type { Change, PlanOptions } from "../model/plan.ts";
import type { Urn } from "../model/urn.ts";
import type { Applied, ApplySpec } from "./apply.ts";
import { ChangeList } from "./change-list.ts";
import { preview } from "./preview.ts";

/** A delete can take an object only once, but making it again can replace others. */
const MOST_PASSES = 3;

export async function remakeLost(
  spec: ApplySpec,
  first: Applied,
  pass: (spec: ApplySpec) => Promise<Applied>,
): Promise<Applied> {
  const { env, source, approve } = spec;
  let last = first;
  for (let passes = 0; last.lost.length > 0 && last.problems.length === 0 && approve; passes++) {
    if (passes === MOST_PASSES) return { ...last, problems: last.lost.map(lostForGood) };
    const { state, outcome } = last;
    const lost = new Set(last.lost);
    const explained = <T extends Change>(change: T): T =>
      lost.has(change.urn) && change.action === "create" ? { ...change, reason: { kind: "lost" } } : change;
    const resuming = { round: outcome.round + 1, read: state.resources.map(({ key }) => key) };
    const next = await preview({ env, source, state, options: withoutReplaces(outcome.steering), resuming });
    if (next.problems.length > 0) return { ...last, problems: next.problems };
    const plan = { ...next.plan, changes: next.plan.changes.map(explained) };
    try {
      if (!(await approve(plan))) return last;
    } catch (error) {
      return { ...last, problems: problemsOf(error) };
    }
    const again = await pass({ ...spec, state, plan, unchanged: next.unchanged });
    const changes = new ChangeList();
    for (const change of outcome.changes) changes.set(change);
    for (const change of again.outcome.changes) if (change.action !== "same") changes.set(explained(change));
    const { steering, drift, outputDiff } = outcome;
    const diffs = new Map([...outputDiff, ...again.outcome.outputDiff].map((diff) => [String(diff.path), diff]));
    last = {
      ...again,
      outcome: { ...again.outcome, steering, drift, changes: changes.all(), outputDiff: [...diffs.values()] },
    };
  }
  return last;
}

/** What `--replace` names has been replaced, and stays in the run. */
function withoutReplaces(options: PlanOptions): PlanOptions {
  const { targets, replaces } = options;
  return { ...options, targets: targets.length > 0 ? [...targets, ...replaces] : [], replaces: [] };
}

function lostForGood(urn: Urn): Problem {
  return {
    code: "object_lost",
    urn,
    message: "each time it is made, a delete in the same run removes it",
    hint: "Another resource probably stands for the same object. Run `cairn up` to make it again, and look at what else is replaced.",
  };
}
