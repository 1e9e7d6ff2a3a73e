/** Plans as format 1 of the plan file has them, with words in place of each reason. */
import type { Change, Drift, Plan } from "./plan.ts";
import { describeReason } from "./reason.ts";

export function toFormat1(plan: Plan): Plan {
  const worded = <T extends Change | Drift>(change: T): T =>
    ({ ...change, updates: undefined, reason: change.reason && describeReason(change.reason) }) as unknown as T;
  return { ...plan, changes: plan.changes.map(worded), drift: plan.drift.map(worded) };
}

export function fromFormat1(plan: Plan): Plan {
  const typed = <T extends Change | Drift>(change: T): T => {
    const text = change.reason as string | undefined;
    // An import had a reason exactly when an update followed it.
    const updates = change.action === "import" && { updates: text !== undefined };
    return { ...change, ...updates, reason: text === undefined ? undefined : { kind: "text", text } };
  };
  return { ...plan, changes: plan.changes.map(typed), drift: plan.drift.map(typed) };
}
