/**
 * A thousand resources that each depend on a component of a thousand have one list of dependencies between them. It is
 * one array in memory, so what is known of it can be kept by its identity, and it is spelled out once in a stream.
 * Where each also depends on something of its own, its list is that shared one and a few more: see {@link partsOf}.
 * No list is ever changed in place.
 */
import { sha256 } from "./sha256.ts";
import type { Urn } from "./urn.ts";

/** Shorter lists cost less to repeat than to share. */
export const LONG = 16;

declare const sharing: unique symbol;

/**
 * A list that has kept its sharing: it came from this file, or is empty. A copy such as `[...list]` does not have
 * this type, since ten thousand records would each hold one; pass it through {@link shared}.
 */
export type UrnList = Urn[] & ({ readonly [sharing]: true } | never[]);

/** A request, a goal or a record. */
export interface Listing {
  dependencies?: Urn[];
  propertyDependencies?: Record<string, Urn[]>;
  awaited?: Urn[];
}

/** Weak, or a list that is rewritten a thousand times would stay in memory in each of its forms. */
const byDigest = new Map<string, WeakRef<Urn[]>>();
const byIdentity = new WeakMap<Urn[], Urn[]>();
const parts = new WeakMap<Urn[], [main: Urn[], more: Urn[]]>();
const extensions = new WeakMap<Urn[], Map<string, Urn[]>>();
const sets = new WeakMap<unknown[], Set<unknown>>();

/** The one array for all long lists of this content. */
export function shared(urns: Urn[]): UrnList {
  if (urns.length < LONG || parts.has(urns)) return urns as UrnList;
  let first = byIdentity.get(urns);
  if (!first) {
    const digest = sha256(JSON.stringify(urns));
    first = byDigest.get(digest)?.deref() ?? urns;
    if (first === urns) byDigest.set(digest, new WeakRef(urns));
    byIdentity.set(urns, first);
  }
  return first as UrnList;
}

/**
 * A list as the one that others share, and what it has besides. Going by the parts only saves time: the list itself
 * holds all of both.
 */
export function partsOf(urns: Urn[]): [main: Urn[], ...more: Urn[][]] {
  return parts.get(urns) ?? [urns];
}

/** The one array for a shared list followed by a few URNs that are not in it. */
export function extended(main: Urn[], more: Urn[]): UrnList {
  const known = extensions.get(main) ?? new Map<string, Urn[]>();
  const key = JSON.stringify(more);
  let urns = known.get(key);
  if (!urns) {
    urns = main.concat(more);
    parts.set(urns, [main, more]);
    extensions.set(main, known.set(key, urns));
  }
  return urns as UrnList;
}

const merged = oncePerPair((a, b) => shared([...new Set([...a, ...b])]));

/** The URNs of all the lists, none of which has one twice, each once. */
export function union(lists: Urn[][]): UrnList {
  if (lists.length === 1) return lists[0] as UrnList;
  const all = lists.flatMap(partsOf);
  // Beside a very long list, more count as a few: spelling them out each time costs less than a new long list would.
  const many = Math.max(LONG, 2 * Math.sqrt(all.reduce((most, { length }) => Math.max(most, length), 0)));
  const few = [...new Set(all.filter((urns) => urns.length < many).flat())];
  const long = [...new Set(all.filter((urns) => urns.length >= many).map(shared))];
  if (long.length === 0) return few as UrnList;
  const main = long.reduce(merged);
  const more = few.filter((urn) => !membersOf(main).has(urn));
  if (more.length === 0) return main;
  return more.length < many ? extended(main, more) : shared(main.concat(more));
}

/** The list with each of its parts replaced. It is the same list when none changes. */
export function mapParts<List extends Urn[]>(urns: List, change: (part: List) => List): List | UrnList {
  const before = parts.get(urns) as List[] | undefined;
  if (!before) return change(urns);
  const after = before.map(change);
  return after.every((part, index) => part === before[index]) ? urns : union(after);
}

/** A list as a set, made once. */
export function membersOf<T>(list: T[]): ReadonlySet<T> {
  if (!sets.has(list)) sets.set(list, new Set(list));
  return sets.get(list) as Set<T>;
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
