import { diffProperties } from "../model/diff.ts";
import { equal } from "../model/equality.ts";
import type { Goal } from "../model/goal.ts";
import { type PropertyPath, parsePath, pathsOverlap } from "../model/path.ts";
import type { ReplaceOrder } from "../model/plan.ts";
import type { Reason } from "../model/reason.ts";
import type { ProviderObject, ResourceState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import { membersOf } from "../model/urn-lists.ts";
import { containsUnknown, unwrap } from "../model/value.ts";
import type { PlanContext } from "./context.ts";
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

/**
 * The order that a replacement has by itself: the program's choice, or else the provider's.
 * An old object that is retained need not make way. `cause` is the provider instance, if that is what replaces it.
 */
export function ownOrder(goal: Goal, prior: ResourceState, plan: ProviderPlan, cause?: Goal): ReplaceOrder {
  if (goal.retainOnDelete || prior.retainOnDelete) return "create-first";
  const deleteFirst = goal.deleteBeforeReplace ?? (cause?.deleteBeforeReplace || undefined);
  return deleteFirst === undefined ? plan.order : deleteFirst ? "delete-first" : "create-first";
}

/** Why an object is replaced whatever its provider plans. `conflicts` are the provider's settings that force that. */
export function forcedReason(
  context: Pick<PlanContext, "goals" | "ledger" | "selection">,
  goal: Goal,
  prior: ResourceState,
  conflicts: string[],
): Reason | undefined {
  if (prior.health === "tainted") return { kind: "tainted" };
  if (conflicts.length > 0) return { kind: "provider-changes", names: conflicts };
  const container = replacedContainer(context, goal, prior);
  if (container) return { kind: "container-goes", urn: container };
  if (goal.replaceBecause) return { kind: "triggered", cause: goal.replaceBecause };
  const partner = goal.replaceWith?.find((urn) => context.goals.get(urn)?.renewed);
  if (partner) return { kind: "replaced-with", urn: partner };
  if (hasTrigger(goal) && hasTrigger(prior) && !equal(goal.replacementTrigger, prior.replacementTrigger))
    return { kind: "trigger-changes", known: !containsUnknown(goal.replacementTrigger) };
  return context.selection.mustReplace(goal.urn) ? { kind: "requested" } : undefined;
}

export function hasTrigger({ replacementTrigger = null }: Goal | ResourceState): boolean {
  return unwrap(replacementTrigger) !== null;
}

/** The container that takes the object with it, because it is replaced in this run or was in an unfinished one. */
function replacedContainer(
  { goals, ledger }: Pick<PlanContext, "goals" | "ledger">,
  goal: Goal,
  prior: ResourceState,
): Urn | undefined {
  const container = goal.deletedWith && goals.get(goal.deletedWith);
  if (!container) return undefined;
  const { recordedAs, replaced } = container;
  const wasInside = replaced && (prior.deletedWith === recordedAs || membersOf(prior.dependencies).has(recordedAs));
  const holdsIt = ({ kind, retired, retainOnDelete, absent }: ResourceState): boolean =>
    kind === "managed" && !!retired && !retainOnDelete && !absent && membersOf(retired.usedBy).has(prior.key);
  return wasInside || ledger.all(recordedAs).some(holdsIt) ? container.goal.urn : undefined;
}
