/** Plans provider instances. Their secret settings are credentials: a new one is no change, and is not held to a plan. */
import { diffProperties } from "../model/diff.ts";
import { equal } from "../model/equality.ts";
import type { Change } from "../model/plan.ts";
import { isSecret, mapProperties, mask, type PropertyMap, rewrite, UNKNOWN } from "../model/value.ts";
import type { PlanContext } from "./context.ts";
import { about, isLive, type ProviderDecision } from "./decision.ts";
import { ephemeralKeys, leasesBehind, withoutEphemeral } from "./ephemeral.ts";
import type { Declared, Goals } from "./goals.ts";
import { refuseIfProtected } from "./protect.ts";
import type { ProviderSetup } from "./provider-pool.ts";
import { recordedChange } from "./records.ts";
import { joinSecrecy } from "./secrecy.ts";

/**
 * Plans an instance that the program declares.
 * @throws `protected`
 */
export async function planProvider(context: PlanContext, declared: Declared): Promise<ProviderDecision> {
  const { goals, ledger, providers, options } = context;
  const { goal } = declared;
  const ephemeral = { keys: ephemeralKeys(goals, goal), leases: leasesBehind(goals, goal) };
  const setup = await providers.setUp(goal, ledger.current(declared.recordedAs), ephemeral);
  if (setup.prior && setup.forcedBy.length > 0 && options.mode === "normal")
    refuseIfProtected(setup.prior, `would be replaced: its ${setup.forcedBy.join(", ")} changes`, goal);
  return providerDecision(goals, declared, setup);
}

export function providerDecision(goals: Goals, declared: Declared, setup: ProviderSetup): ProviderDecision {
  const { prior, instance } = setup;
  return { kind: "provider", declared, change: changeOf(goals, setup), prior, instance };
}

/** Planned settings as they are held to the plan: any value may stand in the place of a secret. */
export function withOpenCredentials(settings: PropertyMap): PropertyMap {
  return mapProperties(settings, (value) => rewrite(value, (item) => (isSecret(item) ? UNKNOWN : undefined)));
}

function changeOf(goals: Goals, { goal, prior, instance, forcedBy }: ProviderSetup): Change {
  const { stored } = instance;
  const inputs = joinSecrecy(stored, withoutEphemeral(goals, goal, goal.inputs));
  const base = { ...about(goal, prior), planned: { inputs, outputs: {} } };
  if (!isLive(prior) || prior.kind !== "provider")
    return { ...base, action: "create", diff: diffProperties({}, stored) };
  const paths = forcedBy.map((key) => [key]);
  const diff = diffProperties(prior.inputs, stored, { forcedBy: paths });
  if (paths.length > 0) return { ...base, action: "replace", order: "create-first", diff };
  if (diff.length > 0 && !equal(mask(prior.inputs), mask(stored))) return { ...base, action: "update", diff };
  return { ...base, action: "same", reason: recordedChange(goals, goal, prior) };
}
