/**
 * A thousand resources that each depend on a component of a thousand have one list of dependencies between them. It is
 * one array in memory, so what is known of it can be kept by its identity, and it is spelled out once in a stream.
 * No list is ever changed in place.
 */
import { sha256 } from "./sha256.ts";
import type { Urn } from "./urn.ts";

/** Shorter lists cost less to repeat than to share. */
const LONG = 16;

/** A request, a goal or a record. */
interface Listing {
  dependencies?: Urn[];
  propertyDependencies?: Record<string, Urn[]>;
  awaited?: Urn[];
}

/** What stands for a long list in a stream. Only its first mention has the URNs. */
interface Mention {
  list: number;
  urns?: Urn[];
}

/** Weak, or a list that is rewritten a thousand times would stay in memory in each of its forms. */
const byDigest = new Map<string, WeakRef<Urn[]>>();
const byIdentity = new WeakMap<Urn[], Urn[]>();

/** The one array for all long lists of this content. */
export function shared(urns: Urn[]): Urn[] {
  if (urns.length < LONG) return urns;
  let first = byIdentity.get(urns);
  if (!first) {
    const digest = sha256(JSON.stringify(urns));
    first = byDigest.get(digest)?.deref() ?? urns;
    if (first === urns) byDigest.set(digest, new WeakRef(urns));
    byIdentity.set(urns, first);
  }
  return first;
}

/** A function of two lists that is worked out once for each pair, where one of them is long. */
export function oncePerPair<T>(work: (a: Urn[], b: Urn[]) => T): (a: Urn[], b: Urn[]) => T {
  const known = new WeakMap<Urn[], WeakMap<Urn[], T>>();
  return (a, b) => {
    if (a.length < LONG && b.length < LONG) return work(a, b);
    const withA = known.get(a) ?? new WeakMap<Urn[], T>();
    if (!withA.has(b)) known.set(a, withA.set(b, work(a, b)));
    return withA.get(b) as T;
  };
}

/** The item with each of its lists replaced. It is the same object when none changes. */
export function mapLists<T extends Listing>(item: T, change: (urns: Urn[]) => Urn[]): T {
  let result = item;
  for (const field of ["dependencies", "awaited"] as const) {
    const before = item[field];
    const after = before && change(before);
    if (after !== before) result = { ...result, [field]: after };
  }
  if (!item.propertyDependencies) return result;
  const before = Object.entries(item.propertyDependencies);
  const after = before.map(([name, urns]) => [name, change(urns)] as const);
  const same = after.every(([, urns], index) => urns === before[index]?.[1]);
  return same ? result : { ...result, propertyDependencies: Object.fromEntries(after) };
}

/** The writing end of one stream. What it gives is only for turning into JSON. */
export class ListPacker {
  readonly #numbers = new Map<Urn[], number>();

  pack<T extends Listing>(item: T): T {
    return mapLists(item, (urns) => (urns.length < LONG ? urns : (this.#mention(shared(urns)) as unknown as Urn[])));
  }

  #mention(urns: Urn[]): Mention {
    const known = this.#numbers.get(urns);
    if (known !== undefined) return { list: known };
    this.#numbers.set(urns, this.#numbers.size);
    return { list: this.#numbers.size - 1, urns };
  }
}

/** The reading end. It must be given the items in the order in which they were packed. */
export class ListUnpacker {
  readonly #lists = new Map<number, Urn[]>();
  readonly #lost: () => Urn[];

  /** `lost` gives, or throws, what becomes of a list whose first mention did not arrive. */
  constructor(lost: () => Urn[]) {
    this.#lost = lost;
  }

  unpack<T extends Listing>(item: T): T {
    return mapLists(item, (packed: Urn[] | Mention) => {
      if (Array.isArray(packed)) return shared(packed);
      if (packed.urns) this.#lists.set(packed.list, shared(packed.urns));
      return this.#lists.get(packed.list) ?? this.#lost();
    });
  }
}
