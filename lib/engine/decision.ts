import type { Goal } from "../model/goal.ts";
import type { PropertyPath } from "../model/path.ts";
import type { Change } from "../model/plan.ts";
import type { Obstacle, Reason } from "../model/reason.ts";
import type { ProviderObject, ResourceState } from "../model/resource.ts";
import type { Conclusion, Declared } from "./goals.ts";
import type { Instance } from "./instance.ts";
import type { ProviderPlan } from "./provider.ts";

interface DecisionBase {
  declared: Declared;
  change: Change;
  /** The recorded object that it was made against. Once that has changed, it is made again. */
  prior?: ResourceState;
}

export interface ManagedDecision extends DecisionBase {
  kind: "managed";
  instance: Instance;
  /** The plan for the object that will be there afterwards. */
  plan: ProviderPlan;
  ignore: PropertyPath[];
  /** The existing object that an import takes over. */
  adopted?: ProviderObject;
  /** Its record, converted from the type that an alias names. */
  retyped?: ResourceState;
}

export interface ProviderDecision extends DecisionBase {
  kind: "provider";
  instance: Instance;
}

/** Nothing is done about the goal in this round. */
export interface LeaveDecision extends DecisionBase {
  kind: "leave";
  change: Change & { reason: Reason };
  status: Exclude<Conclusion["status"], "done" | "failed">;
  obstacle: Obstacle;
}

/** A {@link Change} with all that carrying it out takes. It lives in memory, for one run. */
export type Decision =
  | ManagedDecision
  | ProviderDecision
  | (DecisionBase & { kind: "component" })
  /** Without an object or an instance, its outputs are not known yet. */
  | (DecisionBase & { kind: "external"; object?: ProviderObject; instance?: Instance })
  | (DecisionBase & { kind: "ephemeral"; instance?: Instance })
  | LeaveDecision;

/** The parts of a change that say what it is about. */
export function about(subject: Goal | ResourceState, prior?: ResourceState): Omit<Change, "action"> {
  const change: Omit<Change, "action"> = { urn: subject.urn, kind: subject.kind, type: subject.type, diff: [] };
  if (subject.parent) change.parent = subject.parent;
  if (prior) change.key = prior.key;
  if (prior?.retired) change.retired = true;
  if (prior && prior.urn !== subject.urn) change.movedFrom = prior.urn;
  return change;
}

/** Whether the record stands for an object that exists. */
export function isLive(object: ResourceState | undefined): object is ResourceState {
  return object !== undefined && !object.absent;
}
