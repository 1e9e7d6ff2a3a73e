/**
 * The order of a run, as a pure function of a finished plan and the recorded state. It gives each replacement its
 * order, and marks the deletes that other steps wait for; all other deletes go last. Nothing here asks a provider.
 *
 * A delete never waits for a create or an update, unless it goes last. So the order has no cycle, whatever the edit.
 * Each rule is one pass over the graph, in the direction in which it spreads.
 */
import { DependencyGraph } from "../ledger/graph.ts";
import type { Problem } from "../model/errors.ts";
import type { Goal } from "../model/goal.ts";
import type { Change, PlanOptions } from "../model/plan.ts";
import type { ResourceState } from "../model/resource.ts";
import { markDisplaced } from "./order-displaced.ts";
import { Draft } from "./order-draft.ts";
import { markFreeDeletes } from "./order-free.ts";
import { spreadCreateFirst, spreadDeleteFirst } from "./order-replacements.ts";

interface OrderSpec {
  /** Each replacement has the order that it would have alone. */
  changes: Change[];
  /** The refreshed state before the changes. */
  recorded: ResourceState[];
  goals: Goal[];
  options: PlanOptions;
}

/** Whether there is anything to order, which saves building the graph. */
export function needsOrder(changes: Change[], { mode }: PlanOptions): boolean {
  const removes = ({ kind, action }: Change): boolean =>
    kind === "managed" && (action === "replace" || action === "delete");
  return mode === "normal" && changes.some(removes);
}

/** With problems, the changes can't be carried out in any order. */
export function orderChanges(spec: OrderSpec): { changes: Change[]; problems: Problem[] } {
  const { options } = spec;
  const draft = new Draft(new DependencyGraph(spec.recorded), spec.changes, spec.goals);
  const lingering = spreadCreateFirst(draft);
  spreadDeleteFirst(draft, lingering, options);
  markFreeDeletes(draft, "update", false);
  markFreeDeletes(draft, "create", options.deleteFirst === true);
  markDisplaced(draft, options.deleteFirst === true);
  return draft.finish();
}
