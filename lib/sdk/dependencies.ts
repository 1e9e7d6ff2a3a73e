import type { Urn } from "../model/urn.ts";
import { UNKNOWN } from "../model/value.ts";
import type { ProviderReference } from "../rpc/messages.ts";
import { SdkError } from "./errors.ts";
import { isComponent, isCustom, isOutput, isResource } from "./marks.ts";
import { andThen, type Soon } from "./nested.ts";
import { stateOf } from "./output.ts";
import type { ProviderResource, Resource } from "./resource.ts";

/** A resource's URN, once the engine has answered for it. */
export function urnOf(resource: Resource): Soon<Urn> {
  return resource.__urn ?? andThen(stateOf(resource.urn), (state) => state.value as Urn);
}

export async function providerReference(provider: ProviderResource): Promise<ProviderReference> {
  const urn = await urnOf(provider);
  const id = await stateOf(provider.id);
  return `${urn}::${(id.known && id.value) || UNKNOWN}`;
}

/** The resources that `dependsOn` names, with those that its Outputs came from. */
export async function explicitDependencies(dependsOn: unknown, blockers: object[] = []): Promise<Set<Resource>> {
  const resources = new Set<Resource>();
  const queue = [dependsOn];
  for (const item of queue) {
    if (isResource(item)) resources.add(item);
    else if (Array.isArray(item)) for (const inner of item) queue.push(inner);
    else if (item instanceof Promise) queue.push(await item);
    else if (isOutput(item)) {
      blockers.push(item);
      const state = await stateOf(item);
      queue.push(state.known ? state.value : undefined, state.resources);
    } else if (item) {
      throw new SdkError({
        code: "invalid_option",
        message: "'dependsOn' was passed a value that was not a Resource",
        hint: "Pass the resource itself, and not one of its outputs.",
      });
    }
  }
  return resources;
}

/** What depending on the resources means: a local component stands for all under it. `dependent` and all under it are left out. */
export async function dependencyTargets(resources: Iterable<Resource>, dependent?: Resource): Promise<Resource[]> {
  const reached = new Set(resources);
  const targets: Resource[] = [];
  for (const resource of reached) {
    if (resource === dependent) continue;
    if (isComponent(resource)) {
      await resource.__data;
      for (const child of resource.__childResources ?? []) reached.add(child);
    }
    if (isCustom(resource) || (isComponent(resource) && resource.__remote)) targets.push(resource);
  }
  return targets;
}

/** The URNs of the {@link dependencyTargets}, once the engine has answered for each. */
export async function dependencyUrns(
  resources: Iterable<Resource>,
  dependent?: Resource,
  blockers?: object[],
): Promise<Urn[]> {
  const urns = new Set<Urn>();
  for (const target of await dependencyTargets(resources, dependent)) {
    if (target.__urn === undefined) blockers?.push(target);
    urns.add(target.__urn ?? (await urnOf(target)));
  }
  return [...urns];
}
