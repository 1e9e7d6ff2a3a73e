import type { ResourceState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import { membersOf, partsOf } from "../model/urn-lists.ts";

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

/**
 * The objects that an object relies on. A dependency on a replaced resource means the old object until the dependent
 * has been recorded anew, which a retired dependent never is; a current one may mean either, so it counts for both.
 */
export function objectsUsedBy(objectsOf: (urn: Urn) => ResourceState[], dependent: ResourceState): ResourceState[] {
  const used = [...new Set(needsOf(dependent))].flatMap((urn) => meantBy(dependent, objectsOf(urn)));
  return used.filter(({ key }) => key !== dependent.key);
}

/**
 * For many dependents, in a state that does not change meanwhile: {@link objectsUsedBy}, and also their containers
 * and what the callbacks that declared them waited on.
 */
export class Uses {
  readonly #objectsOf: (urn: Urn) => ResourceState[];
  readonly #lists = new Map<Urn[], { common: Set<ResourceState>; unclear: Urn[] }>();

  constructor(objectsOf: (urn: Urn) => ResourceState[]) {
    this.#objectsOf = objectsOf;
  }

  /** Each of `common` is one set for all that share a list: what that list means to every one of them. */
  of(dependent: ResourceState): { own: ResourceState[]; common: Set<ResourceState>[] } {
    const { dependencies, awaited, parent, provider, deletedWith } = dependent;
    const urns = new Set([parent, provider?.urn, deletedWith].filter((urn) => urn !== undefined));
    const common: Set<ResourceState>[] = [];
    for (const list of awaited ? [...partsOf(dependencies), ...partsOf(awaited)] : partsOf(dependencies)) {
      const split = list.length > 1 ? this.#split(list) : undefined;
      const shares = split && !split.common.has(dependent);
      if (shares) common.push(split.common);
      for (const urn of shares ? split.unclear : list) urns.add(urn);
    }
    const own = [...urns].flatMap((urn) => meantBy(dependent, this.#objectsOf(urn)));
    return { own: own.filter(({ key }) => key !== dependent.key), common };
  }

  #split(urns: Urn[]): { common: Set<ResourceState>; unclear: Urn[] } {
    let split = this.#lists.get(urns);
    if (split) return split;
    split = { common: new Set(), unclear: [] };
    for (const urn of urns) {
      const [only, other] = this.#objectsOf(urn);
      if (only && !other && !only.retired && only.kind !== "provider") split.common.add(only);
      else split.unclear.push(urn);
    }
    this.#lists.set(urns, split);
    return split;
  }
}

/** Which of the objects of one URN a reference from `dependent` means. */
export function meantBy(dependent: ResourceState, candidates: ResourceState[]): ResourceState[] {
  if (candidates[0]?.urn === dependent.provider?.urn)
    return candidates.filter(({ id }) => id === dependent.provider?.id);
  const retired = candidates.filter((object) => object.retired && membersOf(object.retired.usedBy).has(dependent.key));
  return dependent.retired && retired.length > 0
    ? retired
    : [...retired, ...candidates.filter((object) => !object.retired)];
}
