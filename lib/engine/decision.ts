import type { Goal, GoalResult } from "../model/goal.ts";
import type { PropertyPath } from "../model/path.ts";
import type { Change } from "../model/plan.ts";
import type { ProviderObject, ResourceState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import type { PropertyMap } from "../model/value.ts";
import type { Instance } from "./instance.ts";
import type { ProviderPlan } from "./provider.ts";
import type { Closable } from "./tracker.ts";

/**
 * Where a declared resource stands in a run.
 * - `untargeted`: left alone, and others may build on what is recorded of it.
 * - `missing`: left alone, and there is nothing to build on.
 * - `skipped`: held back by an exclusion or a failure, as is all that depends on it.
 */
export type Standing = "pending" | "settled" | "deferred" | "untargeted" | "missing" | "skipped" | "failed";

/** A goal, and what has come of it so far. */
export interface Declared {
  goal: Goal;
  standing: Standing;
  /** The URN that its object has in the state: an alias's, until it is moved. */
  recordedAs: Urn;
  /** Its earlier URNs, which its children inherit. */
  aliases: Urn[];
  result?: GoalResult;
  /** Why it is not settled, as the end of a sentence about what depends on it. */
  cause?: string;
  /** In a preview: its object is still to be changed, so it is too early to read what depends on it. */
  changing?: boolean;
  /** An ephemeral resource's open lease. */
  lease?: Closable;
}

/** Whether a goal has been answered. Its standing and its `recordedAs` then stay as they are. */
export function hasConcluded(declared: Declared | undefined): declared is Declared {
  return declared?.result !== undefined && declared.standing !== "pending";
}

/** An object that must go before a delete-first replacement can delete what it was made from. */
export interface Victim {
  object: ResourceState;
  change: Change;
}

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
  victims: Victim[];
}

export interface ProviderDecision extends DecisionBase {
  kind: "provider";
  instance: Instance;
  /** The configuration as it is recorded. */
  inputs: PropertyMap;
  /** For a default instance: its one recording, once a resource has needed that. */
  recorded?: Promise<void>;
}

/** A {@link Change} with all that carrying it out takes. It lives in memory, for one run. */
export type Decision =
  | ManagedDecision
  | ProviderDecision
  | (DecisionBase & { kind: "component" })
  /** Without an object or an instance, its outputs are not known yet. */
  | (DecisionBase & { kind: "external"; object?: ProviderObject; instance?: Instance })
  | (DecisionBase & { kind: "ephemeral"; instance?: Instance })
  | (DecisionBase & { kind: "leave"; standing: Standing; cause: string; providerAsked?: boolean });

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
