import { equal } from "../model/equality.ts";
import { CairnError, messageOf } from "../model/errors.ts";
import type { Goal, GoalResult } from "../model/goal.ts";
import { describeUrn, type Urn } from "../model/urn.ts";
import { containsUnknown, getKey, mapProperties, type PropertyMap, secret, unwrap } from "../model/value.ts";
import type { PlanContext } from "./context.ts";
import type { Declared, Goals } from "./goals.ts";
import type { Instance } from "./instance.ts";
import type { Closable } from "./tracker.ts";

/** Opens an ephemeral resource, which the tracker closes. Its outputs are secret, and unknown until it can open. */
export async function openEphemeral(
  context: PlanContext,
  declared: Declared,
  instance?: Instance,
): Promise<GoalResult> {
  const { goal } = declared;
  if (!instance || containsUnknown(goal.inputs)) return { status: "unknown" };
  const lease = await context.providers.ask(instance, (provider) => {
    if (provider.open) return provider.open(goal, goal.inputs);
    throw new CairnError({ code: "unknown_type", message: "its provider has no ephemeral resources" });
  });
  if ("action" in lease) return { status: "unknown" };
  const closable: Closable = {
    needs: [instance, ...leasesBehind(context.goals, goal)],
    close: () =>
      lease.close().catch((error: unknown) => {
        context.env.emit({ event: "log", severity: "warning", urn: goal.urn, message: messageOf(error) });
      }),
  };
  context.goals.opened(declared, closable);
  context.providers.tracker.opened(closable);
  context.env.secrets.learn(lease.outputs, goal.inputs);
  return { status: "done", id: "", outputs: mapProperties(lease.outputs, secret), complete: true };
}

/** The open ephemeral resources that a goal depends on. */
export function leasesBehind(goals: Goals, goal: Goal): Closable[] {
  return goal.dependencies.flatMap((urn) => goals.get(urn)?.lease ?? []);
}

/** The inputs that came from an ephemeral resource. */
export function ephemeralKeys(goals: Goals, goal: Goal): string[] {
  if (!goal.propertyDependencies || !goals.hasEphemeral) return [];
  return Object.entries(goal.propertyDependencies)
    .filter(([, urns]) => goals.ephemeralAmong(urns))
    .map(([key]) => key);
}

export function withoutEphemeral(goals: Goals, goal: Goal, inputs: PropertyMap): PropertyMap {
  return withoutKeys(inputs, ephemeralKeys(goals, goal));
}

export function withoutKeys(inputs: PropertyMap, keys: string[]): PropertyMap {
  return keys.length === 0 ? inputs : Object.fromEntries(Object.entries(inputs).filter(([key]) => !keys.includes(key)));
}

/** @throws `ephemeral_value` if the provider means to record an input that came from an ephemeral resource. */
export function refuseStoredEphemeral(goal: Goal, keys: string[], checked: PropertyMap): void {
  const stored = keys.find((key) => {
    const value = getKey(checked, key) ?? null;
    return unwrap(value) !== null && equal(value, getKey(goal.inputs, key));
  });
  if (stored === undefined) return;
  throw new CairnError({
    code: "ephemeral_value",
    message: `${stored} comes from an ephemeral resource, and would be stored`,
    hint: "Pass an ephemeral value only to a write-only attribute, a provider or another ephemeral resource.",
  });
}

/** @throws `ephemeral_value` if outputs that would be recorded came from an ephemeral resource. */
export function refuseEphemeralOutputs(goals: Goals, dependencies: Urn[]): void {
  const source = goals.ephemeralAmong(dependencies);
  if (source === undefined) return;
  throw new CairnError({
    code: "ephemeral_value",
    message: `an output comes from the ephemeral resource ${describeUrn(source)}, and would be stored`,
    hint: "Remove that output.",
  });
}
