import { diffProperties } from "../model/diff.ts";
import { equal } from "../model/equality.ts";
import type { Change } from "../model/plan.ts";
import type { PlanContext } from "./context.ts";
import { about, isLive, type ProviderDecision } from "./decision.ts";
import { ephemeralKeys, leasesBehind, withoutEphemeral } from "./ephemeral.ts";
import type { Declared, Goals } from "./goals.ts";
import type { ProviderSetup } from "./provider-pool.ts";
import { recordedChange } from "./records.ts";

/** Plans a provider instance that the program declares. */
export async function planProvider(context: PlanContext, declared: Declared): Promise<ProviderDecision> {
  const { goals, ledger, providers } = context;
  const { goal } = declared;
  const ephemeral = { keys: ephemeralKeys(goals, goal), leases: leasesBehind(goals, goal) };
  return providerDecision(goals, declared, await providers.setUp(goal, ledger.current(declared.recordedAs), ephemeral));
}

export function providerDecision(goals: Goals, declared: Declared, setup: ProviderSetup): ProviderDecision {
  const { prior, instance, inputs } = setup;
  return { kind: "provider", declared, change: changeOf(goals, setup), prior, instance, inputs };
}

function changeOf(goals: Goals, { goal, prior, inputs, forcedBy }: ProviderSetup): Change {
  const base = { ...about(goal, prior), planned: { inputs: withoutEphemeral(goals, goal, goal.inputs), outputs: {} } };
  if (!isLive(prior) || prior.kind !== "provider")
    return { ...base, action: "create", diff: diffProperties({}, inputs) };
  if (equal(prior.inputs, inputs)) return { ...base, action: "same", reason: recordedChange(goals, goal, prior) };
  const paths = forcedBy.map((key) => [key]);
  const diff = diffProperties(prior.inputs, inputs, paths);
  return paths.length > 0
    ? { ...base, action: "replace", order: "create-first", diff }
    : { ...base, action: "update", diff };
}
