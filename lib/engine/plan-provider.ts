import { diffProperties } from "../model/diff.ts";
import { equal } from "../model/equality.ts";
import type { Change } from "../model/plan.ts";
import { seedFor } from "../model/seed.ts";
import { packageOf } from "../model/urn.ts";
import type { PlanContext } from "./context.ts";
import { about, type Declared, isLive, type ProviderDecision } from "./decision.ts";
import { leasesBehind, withoutEphemeral } from "./ephemeral.ts";
import { recordedChange } from "./records.ts";
import { joinSecrecy } from "./secrecy.ts";

/** Plans a provider instance. It is replaced only if its own diff of the configuration says so. */
export async function planProvider(context: PlanContext, declared: Declared): Promise<ProviderDecision> {
  const { goal } = declared;
  const prior = context.ledger.current(declared.recordedAs);
  const kept = isLive(prior) && prior.kind === "provider" ? prior : undefined;
  const inUse = kept && context.ledger.mentioning(kept.urn).some((user) => user.provider?.id === kept.id);
  const origin = await context.env.catalog.origin(packageOf(goal.type), goal, inUse ? kept.origin : undefined);
  const fresh = { urn: goal.urn, id: instanceId(context.seed, goal.urn) };
  const ref = kept ? { urn: goal.urn, id: kept.id } : fresh;
  const instance = context.instances.create({ ref, origin, config: goal.inputs, needs: leasesBehind(context, goal) });

  const sameProgram = kept?.origin?.version === origin.version;
  if (kept && sameProgram && equal(kept.inputs, goal.inputs)) {
    // It needs no second check, but only the first knew what the provider calls sensitive.
    instance.config = joinSecrecy(kept.inputs, goal.inputs);
  } else {
    instance.config = await (await instance.started()).checkConfig(goal.urn, goal.inputs, kept?.inputs);
    context.env.secrets.learn(instance.config);
  }
  const inputs = withoutEphemeral(context, goal, instance.config);
  const base = {
    ...about(goal, prior),
    planned: { inputs: withoutEphemeral(context, goal, goal.inputs), outputs: {} },
  };
  const decide = (change: Change): ProviderDecision => ({
    kind: "provider",
    declared,
    change,
    prior,
    instance,
    inputs,
  });

  if (!kept) return decide({ ...base, action: "create", diff: diffProperties({}, inputs) });
  if (equal(kept.inputs, inputs))
    return decide({ ...base, action: "same", reason: recordedChange(context, goal, kept) });
  const keys = await (await instance.started()).diffConfig(goal.urn, kept.inputs, inputs);
  const forcedBy = keys.map((key) => [key]);
  const diff = diffProperties(kept.inputs, inputs, forcedBy);
  if (keys.length === 0) return decide({ ...base, action: "update", diff });
  instance.ref = fresh;
  return decide({ ...base, action: "replace", order: "create-first", diff });
}

/** An ID in the form of a UUID, the same in a plan and its apply. */
function instanceId(seed: string, urn: string): string {
  return seedFor(seed, urn).replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5");
}
