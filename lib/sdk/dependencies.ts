import type { Urn } from "../model/urn.ts";
import { union } from "../model/urn-lists.ts";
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

/** What depending on some resources has been found to mean. */
interface Expansion {
  roots: Resource[];
  /** How many children each component had when it was looked into. */
  sizes: Map<Resource, number>;
  /** The resources that it has had to wait for, in the form of a blocker. */
  waits: { resources(): Resource[] };
  urns: Promise<Urn[]>;
}

/** By the first root, so that many resources that depend on one large component go through it once. */
const expansions = new WeakMap<Resource, Expansion>();

/** What depending on the resources means: a local component stands for all under it. `dependent` and all under it are left out. */
export async function dependencyTargets(
  resources: Iterable<Resource>,
  dependent?: Resource,
  sizes?: Expansion["sizes"],
): Promise<Resource[]> {
  const reached = new Set(resources);
  const targets: Resource[] = [];
  for (const resource of reached) {
    if (resource === dependent) continue;
    if (isComponent(resource)) {
      await resource.__data;
      sizes?.set(resource, childCount(resource));
      for (const child of resource.__childResources ?? []) reached.add(child);
    }
    if (isCustom(resource) || (isComponent(resource) && resource.__remote)) targets.push(resource);
  }
  return targets;
}

/** The URNs of the {@link dependencyTargets}, once the engine has answered for each. Others may be given the same list. */
export function dependencyUrns(
  resources: ReadonlySet<Resource> | readonly Resource[],
  dependent?: Resource,
  blockers: object[] = [],
): Promise<Urn[]> {
  const roots = [...resources];
  const [first] = roots;
  if (!first || (roots.length === 1 && !isComponent(first)) || isAmongOrUnder(dependent, roots)) {
    return urnsOf(dependencyTargets(roots, dependent), blockers);
  }
  const components = roots.filter(isComponent);
  if (components.length > 0 && components.length < roots.length) {
    // Others may depend on the same components, and on something else besides.
    const apart = [roots.filter((root) => !isComponent(root)), components];
    return Promise.all(apart.map((some) => dependencyUrns(some, dependent, blockers))).then(union);
  }
  let expansion = expansions.get(first);
  if (!expansion || !stillHolds(expansion, roots)) {
    const sizes = new Map<Resource, number>();
    const waited: Resource[] = [];
    const urns = urnsOf(dependencyTargets(roots, undefined, sizes), waited);
    expansion = { roots, sizes, waits: { resources: () => waited }, urns };
    expansions.set(first, expansion);
  }
  blockers.push(expansion.waits);
  return expansion.urns;
}

async function urnsOf(targets: Promise<Resource[]>, blockers: object[]): Promise<Urn[]> {
  const urns = new Set<Urn>();
  for (const target of await targets) {
    if (target.__urn === undefined) blockers.push(target);
    urns.add(target.__urn ?? (await urnOf(target)));
  }
  return [...urns];
}

function isAmongOrUnder(resource: Resource | undefined, roots: Resource[]): boolean {
  for (let at = resource; at; at = at.__parentResource) if (roots.includes(at)) return true;
  return false;
}

function stillHolds(expansion: Expansion, roots: Resource[]): boolean {
  if (expansion.roots.length !== roots.length || roots.some((root, at) => root !== expansion.roots[at])) return false;
  return expansion.sizes.entries().every(([component, size]) => childCount(component) === size);
}

function childCount(component: Resource): number {
  return component.__childResources?.size ?? 0;
}
