/** An alias may lead to the record of another type. Terraform's providers must convert it; Pulumi's take it as it is. */

import { withObject } from "../ledger/records.ts";
import { CairnError } from "../model/errors.ts";
import type { Goal } from "../model/goal.ts";
import { PROVIDER_KINDS } from "../model/provider-kinds.ts";
import type { ProviderOrigin, ResourceState } from "../model/resource.ts";
import { shortType } from "../model/urn.ts";
import type { PlanContext } from "./context.ts";
import type { Instance } from "./instance.ts";
import type { Deferral } from "./provider.ts";
import { markSecrets } from "./secrecy.ts";

type Parts = Pick<PlanContext, "env" | "ledger" | "providers" | "options">;

const isUntyped = (origin: ProviderOrigin | undefined): boolean => !origin || !PROVIDER_KINDS[origin.kind].typedState;

/** Whether the record must be converted before the goal's provider can work with it. */
export function needsRetyping({ ledger }: Parts, goal: Goal, instance: Instance, record: ResourceState): boolean {
  if (record.type === goal.type) return false;
  return !isUntyped(instance.origin) || !isUntyped(ledger.current(record.provider?.urn ?? "")?.origin);
}

/**
 * The record under the goal's type, as its object now is. Null if the object is gone.
 * @throws `move_unsupported`
 */
export async function retype(
  { env, ledger, providers, options }: Parts,
  goal: Goal,
  instance: Instance,
  record: ResourceState,
): Promise<ResourceState | null | Deferral> {
  const refuse = (cause: string, hint: string): never => {
    const message = `its alias names an object of the type ${shortType(record.type)}, ${cause}`;
    throw new CairnError({ code: "move_unsupported", message, hint });
  };
  if (ledger.all(record.urn).length > 1)
    refuse("whose replacement is unfinished", "Finish that with `up` under the old type first.");
  const { source } = (await providers.serving(record)).origin;
  const typeName = env.catalog.terraformType?.(record.type);
  const request = { urn: goal.urn, type: goal.type, inputs: goal.inputs, prior: record };
  const moved =
    typeName && (await providers.ask(instance, async (one) => one.move?.({ ...request, from: { source, typeName } })));
  if (!moved) {
    const hint = "To keep the object, forget it with `cairn state rm`, and adopt it with the option `import`.";
    return refuse("which its provider can't convert", hint);
  }
  const found = options.refresh ? await providers.ask(instance, (provider) => provider.read(goal, moved)) : moved;
  if (!found || "action" in found) return found;
  const object = markSecrets(env.secrets, { ...found, health: record.health }, goal.additionalSecretOutputs);
  return { ...withObject(record, object), type: goal.type };
}
