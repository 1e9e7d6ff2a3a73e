import type { ResourceState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import { partsOf } from "../model/urn-lists.ts";
import { MultiMap } from "./multi-map.ts";

/**
 * Which records name each URN, and which of them name one that has since moved or gone. A list is indexed once, however
 * many records share it.
 */
export class ReverseReferences {
  /** By parent, provider and container. */
  readonly #linked = new MultiMap<Urn, number>();
  readonly #lists = new MultiMap<Urn, Urn[]>();
  readonly #holders = new MultiMap<Urn[], number>();
  readonly #outdatedKeys = new Set<number>();
  readonly #outdatedLists = new Set<Urn[]>();

  /** Takes one record's place with another of the same key. Either may be absent. */
  replace(before: ResourceState | undefined, after: ResourceState | undefined): void {
    const [lost, gained] = [listsOf(before), listsOf(after)];
    if (before) {
      for (const urn of linksOf(before)) this.#linked.delete(urn, before.key);
      for (const list of lost) if (!gained.includes(list)) this.#release(list, before.key);
      this.#outdatedKeys.delete(before.key);
    }
    if (after) {
      for (const urn of linksOf(after)) this.#linked.add(urn, after.key);
      for (const list of gained) this.#hold(list, after.key);
    }
  }

  has(urn: Urn): boolean {
    return this.#linked.has(urn) || this.#lists.has(urn);
  }

  keys(urn: Urn): number[] {
    return this.#keysIn(this.#linked.get(urn), this.#lists.get(urn));
  }

  /** Marks all that names the URN. */
  outdate(urn: Urn): void {
    for (const key of this.#linked.get(urn)) this.#outdatedKeys.add(key);
    for (const list of this.#lists.get(urn)) this.#outdatedLists.add(list);
  }

  isOutdated(record: ResourceState): boolean {
    return this.#outdatedKeys.has(record.key) || listsOf(record).some((list) => this.#outdatedLists.has(list));
  }

  outdated(): number[] {
    return this.#keysIn([...this.#outdatedKeys], [...this.#outdatedLists]);
  }

  #keysIn(keys: number[], lists: Urn[][]): number[] {
    const groups = [keys, ...lists.map((list) => this.#holders.get(list))].filter((group) => group.length > 0);
    return groups.length > 1 ? [...new Set(groups.flat())] : (groups[0] ?? []);
  }

  #hold(list: Urn[], key: number): void {
    if (!this.#holders.has(list)) for (const urn of list) this.#lists.add(urn, list);
    this.#holders.add(list, key);
  }

  #release(list: Urn[], key: number): void {
    this.#holders.delete(list, key);
    if (this.#holders.has(list)) return;
    for (const urn of list) this.#lists.delete(urn, list);
    this.#outdatedLists.delete(list);
  }
}

function linksOf({ parent, provider, deletedWith }: ResourceState): Urn[] {
  return [parent, provider?.urn, deletedWith].filter((urn) => urn !== undefined);
}

function listsOf(record: ResourceState | undefined): Urn[][] {
  const lists: Urn[][] = [];
  for (const urns of [record?.dependencies, record?.awaited]) if (urns?.length) lists.push(...partsOf(urns));
  return lists;
}
