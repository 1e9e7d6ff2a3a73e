import type { ResourceState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import { isReference, mapProperties, type PropertyMap, rewrite } from "../model/value.ts";

/** The URNs that must outlive an object: its dependencies, parent and provider. */
export function needsOf(resource: ResourceState): Urn[] {
  const needs = [...resource.dependencies];
  if (resource.parent) needs.push(resource.parent);
  if (resource.provider) needs.push(resource.provider.urn);
  return needs;
}

/** Every URN that an object's record names. */
export function mentionsOf(resource: ResourceState): Urn[] {
  const mentions = needsOf(resource);
  if (resource.deletedWith) mentions.push(resource.deletedWith);
  return resource.awaited ? mentions.concat(resource.awaited) : mentions;
}

/** The record with every reference to one URN, also those among its values, pointed at another. */
export function redirect(resource: ResourceState, from: Urn, to: Urn): ResourceState {
  const values = (map: PropertyMap): PropertyMap =>
    mapProperties(map, (value) =>
      rewrite(value, (item) => (isReference(item) && item.urn === from ? { ...item, urn: to } : undefined)),
    );
  const next = {
    ...replaceInLists(resource, from, [to]),
    inputs: values(resource.inputs),
  };
  next.outputs = values(resource.outputs);
  if (next.parent === from) next.parent = to;
  if (next.deletedWith === from) next.deletedWith = to;
  if (next.provider?.urn === from) next.provider = { ...next.provider, urn: to };
  return next;
}

/** The record with its references to a removed object replaced by that object's own. */
export function withoutReferences(
  resource: ResourceState,
  gone: Pick<ResourceState, "urn" | "parent" | "dependencies">,
): ResourceState {
  const inherited = gone.dependencies.filter((urn) => urn !== resource.urn);
  const next = replaceInLists(resource, gone.urn, inherited);
  if (next.parent === gone.urn) next.parent = gone.parent;
  if (next.deletedWith === gone.urn) next.deletedWith = undefined;
  return next;
}

function replaceInLists(resource: ResourceState, from: Urn, to: Urn[]): ResourceState {
  const replace = (urns: Urn[]): Urn[] =>
    urns.includes(from) ? [...new Set(urns.flatMap((urn) => (urn === from ? to : urn)))] : urns;
  const next = { ...resource, dependencies: replace(resource.dependencies) };
  if (resource.awaited) next.awaited = replace(resource.awaited);
  if (resource.propertyDependencies) {
    const entries = Object.entries(resource.propertyDependencies);
    next.propertyDependencies = Object.fromEntries(entries.map(([key, urns]) => [key, replace(urns)]));
  }
  return next;
}

const usersOfRetired = new WeakMap<number[], Set<number>>();

/**
 * The objects that an object relies on. A dependency on a replaced resource means the old object until the dependent
 * has been recorded anew, which a retired dependent never is; a current one may mean either, so it counts for both.
 */
export function objectsUsedBy(objectsOf: (urn: Urn) => ResourceState[], user: ResourceState): ResourceState[] {
  const used = [...new Set(needsOf(user))].flatMap((urn) => meantBy(user, objectsOf(urn)));
  return used.filter(({ key }) => key !== user.key);
}

/** Which of the objects of one URN a reference from `user` means. */
export function meantBy(user: ResourceState, candidates: ResourceState[]): ResourceState[] {
  if (candidates[0]?.urn === user.provider?.urn) return candidates.filter(({ id }) => id === user.provider?.id);
  const retired = candidates.filter((object) => object.retired && usersOf(object.retired.usedBy).has(user.key));
  return user.retired && retired.length > 0 ? retired : [...retired, ...candidates.filter((object) => !object.retired)];
}

function usersOf(keys: number[]): Set<number> {
  const users = usersOfRetired.get(keys) ?? new Set(keys);
  usersOfRetired.set(keys, users);
  return users;
}
