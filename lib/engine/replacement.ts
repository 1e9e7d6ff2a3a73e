import { diffProperties } from "../model/diff.ts";
import type { Goal } from "../model/goal.ts";
import { type PropertyPath, parsePath, pathsOverlap } from "../model/path.ts";
import type { ReplaceOrder } from "../model/plan.ts";
import type { ProviderObject, ResourceState } from "../model/resource.ts";
import type { ProviderPlan } from "./provider.ts";

/** The changed inputs that `replaceOnChanges` names. A change that the provider sees as none does not count. */
export function replaceOnChanges(patterns: string[] = [], prior: ProviderObject, plan: ProviderPlan): PropertyPath[] {
  if (patterns.length === 0) return [];
  const parsed = patterns.map(parsePath);
  if (plan.action === "same") return [];
  return diffProperties(prior.inputs, plan.inputs)
    .map(({ path }) => path)
    .filter((path) => parsed.some((pattern) => pathsOverlap(pattern, path)));
}

/** The program's choice, or else the provider's. An old object that is retained need not make way. */
export function replaceOrder(goal: Goal, prior: ResourceState, plan: ProviderPlan): ReplaceOrder {
  if (goal.retainOnDelete || prior.retainOnDelete) return "create-first";
  if (plan.orderIsFixed || goal.deleteBeforeReplace === undefined) return plan.order;
  return goal.deleteBeforeReplace ? "delete-first" : "create-first";
}
