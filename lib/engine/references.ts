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
export function withoutReferences(resource: ResourceState, gone: ResourceState): ResourceState {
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
