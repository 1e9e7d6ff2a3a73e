/**
 * `ignoreChanges: ["rules[*].cidr"]` keeps each rule's recorded `cidr`, so it must know which recorded rule each
 * declared one is. Position alone would hand a removed rule's value to its neighbour, or to the rule that takes its
 * place. Items are therefore paired by what is not ignored in them: first those that are equal there, then those that
 * lack only defaults, then those that were plainly edited.
 */
import { CairnError } from "./errors.ts";
import { formatPath, type PropertyPath } from "./path.ts";

/** An item's plain values, each as `place=value`: those that are ignored, and the rest. */
export interface Leaves {
  ignored: Set<string>;
  rest: Set<string>;
}

export interface PairingRules {
  /** Whether it is a list, where a place has a meaning, and not a set. */
  ordered: boolean;
  /** Whether an item that was edited is known by its index, by what it still has in common, or not at all. */
  edited: "by-index" | "by-likeness" | "never";
}

export interface Pairing {
  /** For each declared item, the index of the recorded item that it is. An item with none is new. */
  partners: (number | undefined)[];
  /** Set when an item without a partner may yet be a recorded one, whose ignored values it would then overwrite. */
  unclear: boolean;
}

/** A leaf directly in an item that by its key says which item it is. */
const NAMING_LEAF = /^\/"(id|key|name|\w+Name|\w+_name)"=/;

const textOf = (leaves: Set<string>): string => [...leaves].sort().join("\n");

/** Finds the recorded item that each declared item is. */
export function pairItems(declared: Leaves[], recorded: Leaves[], { ordered, edited }: PairingRules): Pairing {
  const partners: Pairing["partners"] = declared.map(() => undefined);
  const free = new Set(recorded.keys());
  const now = (is: number): Leaves => declared[is] as Leaves;
  const before = (was: number): Leaves => recorded[was] as Leaves;
  const agree = (was: number, is: number): boolean => agreeOnIgnored(before(was), now(is));
  const pair = (is: number, was: number | undefined): void => {
    if (was !== undefined && free.delete(was)) partners[is] = was;
  };
  const unpaired = (indexes: Iterable<number>): number[] => [...indexes].filter((is) => partners[is] === undefined);
  let unclear = false;

  /** Pairs items that differ, if at all, only in what is ignored. */
  const pairAlike = (group: number[], alike: number[]): void => {
    const left = (): number[] => alike.filter((was) => free.has(was));
    if (group.length !== left().length) {
      const agreeing = (is: number): number | undefined => alike.find((was) => free.has(was) && agree(was, is));
      for (const is of group) pair(is, agreeing(is));
    }
    const [wanting, offered] = [unpaired(group), left()];
    if (wanting.length === offered.length || (ordered && offered.every((was, place) => wanting[place] === was))) {
      for (const [place, is] of wanting.entries()) pair(is, offered[place]);
    } else unclear ||= wanting.length > 0 && offered.length > 0;
  };

  const recordedByKey = Map.groupBy(recorded.keys(), (was) => textOf(before(was).rest));
  const groups = Map.groupBy(declared.keys(), (is) => textOf(now(is).rest));
  for (const [key, group] of groups) pairAlike(group, recordedByKey.get(key) ?? []);

  const loose = [...groups.values()].map(unpaired).flatMap((group) => {
    const [sample] = group;
    if (sample === undefined) return [];
    return { group, alike: [...free].filter((was) => now(sample).rest.isSubsetOf(before(was).rest)) };
  });
  // The item that says most about itself has the fewest candidates, and chooses first.
  for (const { group, alike } of loose.sort((a, b) => a.alike.length - b.alike.length)) pairAlike(group, alike);

  const inPlace = (): boolean =>
    declared.length === recorded.length && unpaired(declared.keys()).every((is) => free.has(is));
  if (edited === "by-index" && inPlace()) for (const is of unpaired(declared.keys())) pair(is, is);
  if (edited !== "never") for (const [is, was] of plainEdits(declared, recorded, partners)) pair(is, was);
  if (ordered && inPlace()) for (const is of unpaired(declared.keys())) if (agree(is, is)) pair(is, is);

  const left = unpaired(declared.keys());
  // In a set, an item that is like no recorded one is new.
  const mayBeEdited = ordered && left.some((is) => [...free].some((was) => !agree(was, is)));
  return { partners, unclear: left.length > 0 && (unclear || mayBeEdited) };
}

/** Whether the two are equal at the ignored paths, so that pairing them changes nothing. */
export function agreeOnIgnored(a: Leaves, b: Leaves): boolean {
  return a.ignored.size === b.ignored.size && a.ignored.isSubsetOf(b.ignored);
}

/**
 * The unpaired items that are one recorded item, edited: the two share a value that no other item has, and either that
 * is their name, or they share most of their values.
 */
function plainEdits(declared: Leaves[], recorded: Leaves[], partners: Pairing["partners"]): [number, number][] {
  if (!partners.includes(undefined)) return [];
  const holders = (items: Leaves[]): Map<string, { index: number }[]> =>
    Map.groupBy(
      items.flatMap(({ rest }, index) => [...rest].map((leaf) => ({ leaf, index }))),
      ({ leaf }) => leaf,
    );
  const [inDeclared, inRecorded, taken] = [holders(declared), holders(recorded), new Set(partners)];
  const edits = declared.flatMap(({ rest }, is): [number, number][] => {
    if (partners[is] !== undefined) return [];
    const candidates = new Set<number>();
    for (const leaf of rest) {
      const [holder, other] = inRecorded.get(leaf) ?? [];
      if (!holder || other || inDeclared.get(leaf)?.length !== 1 || taken.has(holder.index)) continue;
      const shared = rest.intersection((recorded[holder.index] as Leaves).rest).size;
      if (NAMING_LEAF.test(leaf) || shared * 2 > rest.size) candidates.add(holder.index);
    }
    return candidates.size === 1 ? [[is, [...candidates][0] as number]] : [];
  });
  return [...Map.groupBy(edits, ([, was]) => was).values()].filter(({ length }) => length === 1).flat();
}

/** The refusal of an edit whose {@link Pairing} is unclear. `path` leads to the collection. */
export function unclearItems(path: PropertyPath): CairnError {
  return new CairnError({
    code: "invalid_path",
    message: `ignoreChanges can't tell which recorded item of ${formatPath(path)} each declared item is`,
    hint:
      "Remove items in one run and add others in the next. For an item of a list that is edited in place, write its " +
      "index instead of [*]. Or take the path out of ignoreChanges for one run.",
  });
}
