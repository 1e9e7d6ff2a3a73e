import type { ResourceState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import { mapLists, mapParts, shared } from "../model/urn-lists.ts";
import { isReference, mapProperties, type PropertyMap, rewrite } from "../model/value.ts";

type Removal = Pick<ResourceState, "parent" | "dependencies">;

/** What takes a URN's place in the records that name it: its new URN, or what it relied on before it was removed. */
export type ReferenceRewrite = { movedTo: Urn } | Removal;

interface Rewritten {
  urns: Urn[];
  members: Set<Urn>;
  /** How many rewrites it takes account of. */
  seen: number;
}

/** Any number of moves and removals, to be applied to a record in one pass. No URN among them may be in use again. */
export class ReferenceRewrites {
  readonly #next = new Map<Urn, ReferenceRewrite>();
  readonly #order: Urn[] = [];
  readonly #rewritten = new WeakMap<Urn[], Rewritten>();

  get size(): number {
    return this.#next.size;
  }

  has(urn: Urn): boolean {
    return this.#next.has(urn);
  }

  add(urn: Urn, replacement: ReferenceRewrite): this {
    this.#next.set(urn, replacement);
    this.#order.push(urn);
    return this;
  }

  /** The record with its references brought up to date. Those among its values follow the moves of what it names. */
  applyTo(record: ResourceState): ResourceState {
    const next = { ...mapLists(record, (urns) => mapParts(urns, (part) => this.#listFor(record.urn, part))) };
    if (next.parent) next.parent = this.#parent(next.parent);
    if (next.deletedWith) {
      const container = this.#moved(next.deletedWith);
      next.deletedWith = this.has(container) ? undefined : container;
    }
    if (next.provider) next.provider = { ...next.provider, urn: this.#moved(next.provider.urn) };
    let named: Set<Urn> | undefined;
    return withValueReferences(next, (urn) => {
      if (!this.has(urn)) return urn;
      // Which other moves are here when a record is rewritten is a matter of timing, and must not show.
      named ??= this.#everNamedBy(record);
      return named.has(urn) ? this.#moved(urn) : urn;
    });
  }

  /** All that the record would have named at some time, had it been rewritten at each move or removal. */
  #everNamedBy({ dependencies, awaited = [], parent, provider, deletedWith }: ResourceState): Set<Urn> {
    const follow = (starts: (Urn | undefined)[], heirsOf: (gone: Removal) => (Urn | undefined)[]): Urn[] => {
      const reached = new Set(starts);
      for (const urn of reached) {
        const next = urn === undefined ? undefined : this.#next.get(urn);
        if (next) for (const heir of "movedTo" in next ? [next.movedTo] : heirsOf(next)) reached.add(heir);
      }
      return [...reached].filter((urn) => urn !== undefined);
    };
    return new Set([
      ...follow([...dependencies, ...awaited], (gone) => gone.dependencies),
      ...follow([parent], (gone) => [gone.parent]),
      ...follow([provider?.urn, deletedWith], () => []),
    ]);
  }

  #moved(start: Urn): Urn {
    let urn = start;
    for (let next = this.#next.get(urn); next && "movedTo" in next; next = this.#next.get(urn)) urn = next.movedTo;
    return urn;
  }

  #parent(start: Urn): Urn | undefined {
    const seen = new Set<Urn>();
    for (let urn: Urn | undefined = start; urn !== undefined && !seen.has(urn); ) {
      const next = this.#next.get(urn);
      if (!next) return urn;
      seen.add(urn);
      urn = "movedTo" in next ? next.movedTo : next.parent;
    }
    return undefined;
  }

  /** Nothing inherits a dependency on itself. */
  #listFor(owner: Urn, original: Urn[]): Urn[] {
    if (original.length === 0) return original;
    const { urns, members } = this.#list(original);
    return urns !== original && members.has(owner) ? urns.filter((urn) => urn !== owner) : urns;
  }

  /** Records that share a list share what becomes of it. */
  #list(original: Urn[]): Rewritten {
    const seen = this.#order.length;
    const known = this.#rewritten.get(original);
    if (known && seen - known.seen <= original.length) {
      if (!this.#order.slice(known.seen).some((urn) => known.members.has(urn))) return Object.assign(known, { seen });
    }
    const members = new Set<Urn>();
    const followed = new Set<Urn>();
    const stack = original.toReversed();
    for (let urn = stack.pop(); urn !== undefined; urn = stack.pop()) {
      const next = this.#next.get(urn);
      if (!next) members.add(urn);
      else if (!followed.has(urn)) {
        followed.add(urn);
        for (const heir of "movedTo" in next ? [next.movedTo] : next.dependencies.toReversed()) stack.push(heir);
      }
    }
    const rewritten = { urns: followed.size > 0 ? shared([...members]) : original, members, seen };
    this.#rewritten.set(original, rewritten);
    return rewritten;
  }
}

/** The record with each resource reference among its inputs and outputs pointed at what `change` gives. */
export function withValueReferences(record: ResourceState, change: (urn: Urn) => Urn): ResourceState {
  const values = (map: PropertyMap): PropertyMap =>
    mapProperties(map, (value) =>
      rewrite(value, (item) => {
        if (!isReference(item)) return undefined;
        const urn = change(item.urn);
        return urn === item.urn ? undefined : { ...item, urn };
      }),
    );
  return { ...record, inputs: values(record.inputs), outputs: values(record.outputs) };
}

/** The record without its references to these URNs. */
export function withoutReferences(record: ResourceState, urns: Urn[]): ResourceState {
  const rewrites = new ReferenceRewrites();
  for (const urn of urns) rewrites.add(urn, { dependencies: [] });
  return urns.length === 0 ? record : rewrites.applyTo(record);
}
