import type { ResourceState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import { membersOf, partsOf, shared } from "../model/urn-lists.ts";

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
export function objectsUsedBy(objectsOf: (urn: Urn) => ResourceState[], user: ResourceState): ResourceState[] {
  const used = [...new Set(needsOf(user))].flatMap((urn) => meantBy(user, objectsOf(urn)));
  return used.filter(({ key }) => key !== user.key);
}

/** {@link objectsUsedBy} for many users, in a state that does not change meanwhile. */
export class Uses {
  readonly #objectsOf: (urn: Urn) => ResourceState[];
  readonly #lists = new Map<Urn[], { common: Set<ResourceState>; unclear: Urn[] }>();

  constructor(objectsOf: (urn: Urn) => ResourceState[]) {
    this.#objectsOf = objectsOf;
  }

  /** `common` is one set for all users that share a list of dependencies: what that list means to each of them. */
  of(user: ResourceState): { own: ResourceState[]; common?: Set<ResourceState> } {
    const [main, more = []] = partsOf(user.dependencies);
    const split = main.length > 1 ? this.#split(main) : undefined;
    if (!split || split.common.has(user)) return { own: objectsUsedBy(this.#objectsOf, user) };
    return {
      own: objectsUsedBy(this.#objectsOf, { ...user, dependencies: shared([...split.unclear, ...more]) }),
      common: split.common,
    };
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

/** Which of the objects of one URN a reference from `user` means. */
export function meantBy(user: ResourceState, candidates: ResourceState[]): ResourceState[] {
  if (candidates[0]?.urn === user.provider?.urn) return candidates.filter(({ id }) => id === user.provider?.id);
  const retired = candidates.filter((object) => object.retired && membersOf(object.retired.usedBy).has(user.key));
  return user.retired && retired.length > 0 ? retired : [...retired, ...candidates.filter((object) => !object.retired)];
}
