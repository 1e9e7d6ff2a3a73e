/** Plans as format 1 of the plan file has them, with words in place of each reason. */
import type { Change, Drift, Plan } from "./plan.ts";

/** The plan in today's form. Only one of format 1 lacks `reads`. */
export function upgradePlan(plan: Plan): Plan {
  if (plan.reads) return plan;
  const typed = <T extends Change | Drift>(change: T): T => {
    const text = change.reason as string | undefined;
    // An import had a reason exactly when an update followed it.
    const updates = change.action === "import" && { updates: text !== undefined };
    return { ...change, ...updates, reason: text === undefined ? undefined : { kind: "text", text } };
  };
  return { ...plan, changes: plan.changes.map(typed), drift: plan.drift.map(typed) };
}

/** Whether it is a plan of format 1 that deletes first: it guessed what goes with that, and holds no order. */
export function lacksOrder({ reads, changes }: Plan): boolean {
  return !reads && changes.some((change) => change.action === "replace" && change.order === "delete-first");
}
