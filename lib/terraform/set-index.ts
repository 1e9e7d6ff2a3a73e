/** A set's items have no place, so finding the one that matches another would take a pass over all of them. */
import { Dynamic, fingerprint, isTfObject, TF_UNKNOWN, type TfValue } from "./value.ts";

/**
 * Makes a search that narrows the items down: those that it gives, in their order, include each one that holds every
 * string, number and boolean of `wanted` under the same attribute. The first search builds the index.
 */
export function indexItems(items: TfValue[]): (wanted: TfValue) => TfValue[] {
  let holders: Map<string, TfValue[]> | undefined;
  return (wanted) => {
    holders ??= holdersByLeaf(items);
    let fewest = items;
    for (const leaf of leavesOf(wanted)) {
      const holding = holders.get(leaf) ?? [];
      if (holding.length < fewest.length) fewest = holding;
    }
    return fewest;
  };
}

function holdersByLeaf(items: TfValue[]): Map<string, TfValue[]> {
  const holders = new Map<string, TfValue[]>();
  for (const item of items) {
    for (const leaf of leavesOf(item)) {
      const holding = holders.get(leaf);
      if (holding) holding.push(item);
      else holders.set(leaf, [item]);
    }
  }
  return holders;
}

/** A place has no indexes, since the items of an inner set move too. */
function leavesOf(value: TfValue, place = "", leaves = new Set<string>()): Set<string> {
  if (value instanceof Dynamic) leavesOf(value.value, place, leaves);
  else if (Array.isArray(value)) for (const item of value) leavesOf(item, place, leaves);
  else if (isTfObject(value))
    for (const [key, item] of Object.entries(value)) leavesOf(item, `${place}.${key}`, leaves);
  else if (value !== null && value !== TF_UNKNOWN) leaves.add(`${place}=${fingerprint(value)}`);
  return leaves;
}
