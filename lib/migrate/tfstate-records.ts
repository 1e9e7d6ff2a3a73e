/** A Terraform state as the records that running the same `.tf` files would have left. */
import { MODULE_TYPE } from "../blocks/address.ts";
import { providerKey } from "../blocks/blocks.ts";
import { canonicalSource } from "../blocks/decode-settings.ts";
import type { ModuleTree } from "../blocks/tree.ts";
import { CairnError } from "../model/errors.ts";
import type { ProviderObject, ProviderOrigin, ResourceState } from "../model/resource.ts";
import { makeUrn, providerType, STACK_TYPE, stackUrn, type Urn } from "../model/urn.ts";
import type { PropertyMap } from "../model/value.ts";
import { defined } from "./field.ts";
import { addressOf, type TfInstance } from "./read-tfstate.ts";
import { dependencyResolver } from "./tfstate-dependencies.ts";

export interface AdoptedObject {
  instance: TfInstance;
  type: string;
  object: ProviderObject & Pick<ResourceState, "secretId">;
  pkg: string;
  origin: ProviderOrigin;
}

type Draft = Pick<ResourceState, "kind" | "type"> & Partial<ResourceState>;

/**
 * Provider instances get their settings from the first run of the configuration.
 * @throws `invalid_state_file` if an object's provider configuration is no longer declared.
 */
export function recordsFor(
  adopted: AdoptedObject[],
  tree: ModuleTree,
  outputs: Pick<ResourceState, "outputs" | "native">,
  place: { stack: string; project: string },
): ResourceState[] {
  const records: ResourceState[] = [];
  const shared = new Map<Urn, ResourceState>();
  const add = (urn: Urn, draft: Draft): ResourceState => {
    const blank = { id: "", inputs: {} as PropertyMap, outputs: {}, dependencies: [] };
    records.push(defined({ key: records.length + 1, urn, ...blank, ...draft }));
    return records.at(-1) as ResourceState;
  };
  const once = (name: string, draft: Draft): ResourceState => {
    const urn = makeUrn({ ...place, type: draft.type, name, parent: draft.parent });
    if (!shared.has(urn)) shared.set(urn, add(urn, draft));
    return shared.get(urn) as ResourceState;
  };
  const root = add(stackUrn(place.stack, place.project), { kind: "component", type: STACK_TYPE, ...outputs }).urn;
  const moduleAt = (modules: string[]): Urn =>
    modules.length === 0
      ? root
      : once(modules.join("."), { kind: "component", type: MODULE_TYPE, parent: moduleAt(modules.slice(0, -1)) }).urn;

  const placed = adopted.map(({ instance, type, object, pkg, origin }) => {
    const { modules, alias, key } = instance.provider.block;
    const provider: Draft = { kind: "provider", type: providerType(pkg), id: crypto.randomUUID(), origin };
    const served = isConfigured(tree, instance)
      ? once([...modules, pkg, ...(alias ? [alias] : [])].join(".") + key, { ...provider, parent: moduleAt(modules) })
      : once("default", provider);
    const parent = moduleAt(instance.modules);
    const urn = makeUrn({ ...place, type, name: [...instance.modules, instance.name].join("."), parent });
    const record = add(urn, {
      ...object,
      kind: "managed",
      type,
      parent,
      provider: { urn: served.urn, id: served.id },
      health: instance.tainted ? "tainted" : undefined,
      deleteFirst: true,
      createFirst: instance.createBeforeDestroy || undefined,
      retainOnDelete: instance.skipDestroy || undefined,
      retired: instance.deposed ? { usedBy: [] } : undefined,
    });
    return { instance, record };
  });
  const dependenciesOf = dependencyResolver(placed.filter(({ instance }) => !instance.deposed));
  for (const { instance, record } of placed) record.dependencies = dependenciesOf(instance);
  return records;
}

/** Whether a provider block configures the object's provider. Any other instance might be for another account. */
function isConfigured(root: ModuleTree, instance: TfInstance): boolean {
  const { modules, alias } = instance.provider.block;
  const tree = modules.reduce<ModuleTree | undefined>((outer, name) => outer?.children.get(name), root);
  const source = canonicalSource(instance.provider.source);
  const block = [...(tree?.module.requirements ?? [])]
    .flatMap(
      ([name, required]) =>
        (required.source === source && tree?.module.providers.get(providerKey({ name, alias }))) || [],
    )
    .at(0);
  if (block) return !block.empty || alias !== undefined;
  if (modules.length === 0 && alias === undefined) return false;
  throw new CairnError({
    code: "invalid_state_file",
    message: `${addressOf(instance)} belongs to the provider configuration ${instance.provider.alias}, which is not declared`,
    hint: "Put that provider block back, and import again.",
  });
}
