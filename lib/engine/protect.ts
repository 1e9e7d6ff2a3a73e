import { type Problem, throwProblems } from "../model/errors.ts";
import type { Goal } from "../model/goal.ts";
import type { Safeguard } from "../model/plan.ts";
import type { ResourceState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";

/** @throws `protected` if the state or the program protects an object that would be destroyed for this reason. */
export function refuseIfProtected(object: ResourceState, why: string, goal?: Goal): void {
  throwProblems(protectionProblems(object, why, goal));
}

export function protectionProblems(object: ResourceState, why: string, goal?: Goal): Problem[] {
  if (goal?.preventDestroy) return [preventedDestroy(goal.urn, why, goal.at)];
  if (!object.protect && !goal?.protect) return [];
  const hint = object.protect
    ? "To allow that, take `protect` out of the program and run `cairn state unprotect` on it."
    : "To allow that, take `protect` out of the program.";
  return [{ code: "protected", message: `it is protected, and ${why}`, urn: goal?.urn ?? object.urn, hint }];
}

export function preventedDestroy(urn: Urn, why: string, at: string | undefined): Problem {
  const hint = "To allow that, take `prevent_destroy` out of its lifecycle block.";
  return { code: "protected", message: `it has prevent_destroy, and ${why}`, urn, at, hint };
}

export function safeguardsOf(resource: Goal | ResourceState | undefined): Safeguard[] {
  return (["protect", "retainOnDelete"] as const).filter((option) => resource?.[option]);
}

/** Those of the safeguards that a goal does without. */
export function lifted(safeguards: Safeguard[], goal: Goal): Safeguard[] {
  return safeguards.filter((option) => !goal[option]);
}
