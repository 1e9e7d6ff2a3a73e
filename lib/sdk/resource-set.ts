import type { Resource } from "./resource.ts";

/** A union of no more than this many is listed at once, so that a long chain over a few resources stays flat. */
const SMALL = 32;

/**
 * A set of resources that never changes. A union refers to its parts and is listed only when asked: most Outputs
 * only lead to other Outputs, and a copy in each would cost the square of their number.
 */
export class ResourceSet {
  static readonly EMPTY: ResourceSet = new ResourceSet([]);
  #listed: readonly Resource[] | undefined;
  #parts: readonly ResourceSet[] | undefined;

  /** No resource may be in the list twice. */
  constructor(listed: readonly Resource[]) {
    this.#listed = listed;
  }

  static union(sets: Iterable<ResourceSet>): ResourceSet {
    const parts = [...new Set(sets)].filter((set) => set.#listed?.length !== 0);
    if (parts.length <= 1) return parts[0] ?? ResourceSet.EMPTY;
    const union = new ResourceSet([]);
    union.#listed = undefined;
    union.#parts = parts;
    if (parts.reduce((size, part) => size + (part.#listed?.length ?? Infinity), 0) <= SMALL) union.list();
    return union;
  }

  /** In the order in which they were first given. */
  list(): readonly Resource[] {
    if (this.#listed) return this.#listed;
    const resources = new Set<Resource>();
    const seen = new Set<ResourceSet>();
    const pending: ResourceSet[] = [this];
    for (let set = pending.pop(); set; set = pending.pop()) {
      if (seen.has(set)) continue;
      seen.add(set);
      for (const resource of set.#listed ?? []) resources.add(resource);
      for (const part of set.#parts?.toReversed() ?? []) pending.push(part);
    }
    this.#parts = undefined;
    this.#listed = [...resources];
    return this.#listed;
  }
}
