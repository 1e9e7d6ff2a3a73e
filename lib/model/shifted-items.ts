/**
 * Finds the items of a list that are still in it, perhaps at another index. Compared by index alone, closing port 80 and
 * opening 9000 beside 8443 would read as 80 → 8443 and 8443 → 9000.
 */
import { diffArrays } from "diff";
import { canonical } from "./canonical.ts";
import { getKey, isMap, isUnknown, type Value } from "./value.ts";

/** Beyond this many edits, finding the fewest would take long, and no item counts as kept. */
const MOST_EDITS = 500;

/** The old and the new index of each item that both lists have, in their common order. */
export function keptItems(old: Value[], next: Value[]): [from: number, to: number][] {
  const [before, after] = [old, next].map(identities) as [(string | undefined)[], (string | undefined)[]];
  const comparator = (a: string | undefined, b: string | undefined): boolean => a !== undefined && a === b;
  const kept: [number, number][] = [];
  let [from, to] = [0, 0];
  for (const { added, removed, count } of diffArrays(before, after, { comparator, maxEditLength: MOST_EDITS }) ?? []) {
    if (!added && !removed) for (let step = 0; step < count; step++) kept.push([from + step, to + step]);
    if (!added) from += count;
    if (!removed) to += count;
  }
  return kept;
}

/** An item is known by its `name`, or else by all of it. One that can't be told from another has no identity. */
function identities(items: Value[]): (string | undefined)[] {
  const texts = items.map((item) => {
    const name = isMap(item) ? getKey(item, "name") : undefined;
    return typeof name === "string" && name !== "" && !isUnknown(name) ? `name ${name}` : canonical(item);
  });
  const alike = Map.groupBy(texts, (text) => text);
  return texts.map((text) => (alike.get(text)?.length === 1 ? text : undefined));
}
