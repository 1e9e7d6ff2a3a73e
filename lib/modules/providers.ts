/** `provider` blocks as explicit provider instances, and the search for the one that serves a resource. */
import { type InstanceKey, keyText, nameAt } from "../blocks/address.ts";
import type { ProviderBlock, ProviderUse } from "../blocks/blocks.ts";
import { convert } from "../hcl/convert.ts";
import { evaluate } from "../hcl/evaluate.ts";
import type { Scope } from "../hcl/scope.ts";
import { fail, located, placeOf } from "../hcl/source.ts";
import { deepMarks, EPHEMERAL, isMapping, NULL, type Value } from "../hcl/value.ts";
import { providerType } from "../model/urn.ts";
import type { UrnList } from "../model/urn-lists.ts";
import { UNKNOWN } from "../model/value.ts";
import type { ProviderReference } from "../rpc/messages.ts";
import type { ObjectShape } from "../terraform/shape.ts";
import { type CheckedBody, evaluateBody } from "./body.ts";
import { type Each, expand } from "./expand.ts";
import type { ModuleInstance } from "./instance.ts";
import { type Node, providerStep } from "./link.ts";
import { withCalls } from "./provider-functions.ts";
import { allEnded, type Result, type Run } from "./run.ts";
import { toInputs } from "./to-provider.ts";

interface Configured extends Result {
  instances: Map<InstanceKey | undefined, ProviderReference>;
}

/** An instance's name after that of its module: `aws`, `aws.west` or `aws.by_region["eu"]`. */
function providerName(module: string, pkg: string, alias: string | undefined, key?: InstanceKey): string {
  return [module, pkg, alias].filter(Boolean).join(".") + keyText(key);
}

/** The inputs that hold an ephemeral value, each with the ephemeral resources that it may have come from. */
export function ephemeralInputs(
  run: Run,
  shape: ObjectShape,
  config: Value,
  needs: UrnList,
): Record<string, string[]> | undefined {
  if (!isMapping(config) || !(deepMarks(config) & EPHEMERAL)) return undefined;
  const sources = needs.filter((urn) => run.ephemerals.has(urn));
  const marked = [...config.entries].filter(([, value]) => deepMarks(value) & EPHEMERAL);
  return Object.fromEntries(marked.map(([name]) => [shape.byName.get(name)?.key ?? name, sources]));
}

export async function computeProvider(instance: ModuleInstance, key: string, node: Node): Promise<Configured> {
  const { run, linked, spec } = instance;
  const { name, alias, range, repetition } = linked.tree.module.providers.get(key) as ProviderBlock;
  const source = linked.tree.module.requirements.get(name)?.source ?? name;
  const pkg = run.schemas.packageOf(source);
  const shape = run.schemas.config(source, range);
  const inputs = await instance.inputs(node);
  const all = await withCalls(() => expand(repetition, instance.scope(inputs)));
  if (!all) fail(repetition?.expression.range ?? range, "the for_each of a provider must be known in the plan");
  const declare = async (each: Each): Promise<[InstanceKey | undefined, ProviderReference]> => {
    const body = linked.providers.get(key) as CheckedBody;
    const config = await withCalls(() => evaluateBody(body, instance.scope(inputs, each), false));
    const { urn, id } = await run.monitor.registerResource({
      type: providerType(pkg),
      name: run.outside.prefix + providerName(nameAt(instance.address), pkg, alias, each.key),
      parent: spec.urn,
      custom: true,
      object: toInputs(shape, config),
      dependencies: inputs.needs,
      propertyDependencies: ephemeralInputs(run, shape, config, inputs.needs),
      at: placeOf(range),
    });
    return [each.key, `${urn}::${id ?? UNKNOWN}`];
  };
  return { value: NULL, needs: [], instances: new Map(await allEnded(all.map(declare))) };
}

/** The instance that serves a use of a provider; undefined for the package's default one. */
export async function providerFor(
  instance: ModuleInstance,
  use: ProviderUse,
  scope: Scope,
  source: string = instance.linked.tree.module.requirements.get(use.name)?.source ?? use.name,
): Promise<ProviderReference | undefined> {
  const { run, linked, spec } = instance;
  const step = providerStep(linked, use, source);
  if (step.kind === "own") {
    const { instances } = (await instance.get(`provider.${step.key}`)) as Configured;
    const { key } = use;
    const given = key && located(key.range, "invalid key: ", () => convert(evaluate(key, scope), "string"));
    if (given && given.kind !== "string")
      fail(use.range, "the key of a provider must be known in the plan, and not null");
    const hint = "Keep a provider's instance until the resources that it serves are gone.";
    return instances.get(given?.value) ?? fail(use.range, `the provider ${step.key} has no such instance`, hint);
  }
  if (step.kind === "outside" || !spec.caller) return run.outside.provider(run.schemas.packageOf(source), use);
  const { instance: caller, inputs, each } = spec.caller;
  return providerFor(caller, step.use, caller.scope(inputs, each), source);
}
