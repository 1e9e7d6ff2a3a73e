/**
 * Finds the prior items of a set that a configured item does not contradict. A slot is the path of one attribute
 * inside an item. The index is a tree: each level divides the items by their value in one slot, and is built when a
 * search first passes through it. Items that set the same attributes share the levels, so each is built once.
 */
import type { Shape } from "./shape.ts";
import { child, fingerprint, isTfObject, type TfValue } from "./value.ts";

/** The fingerprint of the value in each slot. */
type Slots = Map<string, string>;

interface Entry {
  position: number;
  item: TfValue;
  slots: Slots;
}

interface Group {
  entries: Entry[];
  /** Those of `entries`, kept so that a search which ends in one large group need not copy it. */
  items: TfValue[];
  /** The subgroups for each slot, by its value. Under `undefined` are the items that lack the slot's block. */
  splits: Map<string, Map<string | undefined, Group>>;
}

/**
 * Makes a search that gives, in their order, the items that agree with a configured one in every slot that both have.
 * A computed attribute that the configuration leaves null agrees with any value.
 */
export function indexSlots(shape: Shape, items: TfValue[]): (config: TfValue) => TfValue[] {
  const root = groupOf(items.map((item, position) => ({ position, item, slots: slotsOf(shape, item, "prior") })));
  return (config) => {
    let groups = [root];
    for (const [slot, value] of slotsOf(shape, config, "config")) {
      groups = groups.flatMap((group) => {
        const parts = split(group, slot);
        return [parts.get(value), parts.get(undefined)].filter((part) => part !== undefined);
      });
    }
    const [only, second] = groups;
    if (only && !second) return only.items;
    return groups
      .flatMap(({ entries }) => entries)
      .sort((a, b) => a.position - b.position)
      .map(({ item }) => item);
  };
}

function groupOf(entries: Entry[]): Group {
  return { entries, items: entries.map(({ item }) => item), splits: new Map() };
}

function split({ entries, splits }: Group, slot: string): Map<string | undefined, Group> {
  let parts = splits.get(slot);
  if (!parts) {
    const byValue = Map.groupBy(entries, ({ slots }) => slots.get(slot));
    parts = new Map(Array.from(byValue, ([value, alike]) => [value, groupOf(alike)]));
    splits.set(slot, parts);
  }
  return parts;
}

/** An inner set is one slot. A map of blocks has none: each item could have its own keys, and so its own levels. */
function slotsOf(root: Shape, item: TfValue, role: "prior" | "config"): Slots {
  const slots: Slots = new Map();
  const visit = (shape: Shape, value: TfValue, path: string): void => {
    if (shape.kind === "list" && Array.isArray(value)) {
      for (const [index, block] of value.entries()) visit(shape.item, block, `${path}[${index}]`);
    } else if (shape.kind === "object" && isTfObject(value)) {
      for (const { name, field, shape: inner } of shape.members) {
        const held = child(value, name);
        if (role === "config" && field?.computed && held === null) continue;
        if (field?.fields && inner.kind !== "set") visit(inner, held, `${path}.${name}`);
        else slots.set(`${path}.${name}`, fingerprint(held));
      }
    }
  };
  visit(root, item, "");
  return slots;
}
