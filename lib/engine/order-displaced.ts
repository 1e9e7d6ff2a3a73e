/**
 * When a list is renumbered, one resource gives up a name that another takes. The new object can't be made beside the
 * old one, or overwrites it and then goes with it, so its create waits for that delete.
 */
import { canonical } from "../model/canonical.ts";
import { conforms } from "../model/equality.ts";
import { getPath, type PropertyPath } from "../model/path.ts";
import type { PropertyDiff } from "../model/plan.ts";
import type { ResourceState } from "../model/resource.ts";
import { containsUnknown, getKey } from "../model/value.ts";
import { type Draft, deletesFirst } from "./order-draft.ts";

/** Bounds the work: a type is rarely replaced for more than a few combinations of properties. */
const MOST_SHAPES = 8;

/** The old objects of one type that are replaced for the same properties, by the values that they give up. */
interface Shape {
  paths: PropertyPath[];
  byValues: Map<string, ResourceState[]>;
}

/** The changes that force a replacement. If the provider blames only what it computes itself, the changed inputs. */
function namingDiffs(diffs: PropertyDiff[], { inputs }: ResourceState): PropertyDiff[] {
  const isInput = ({ path }: PropertyDiff): boolean => (getKey(inputs, String(path[0])) ?? null) !== null;
  const forced = diffs.filter(({ forcesReplace }) => forcesReplace);
  const telling = forced.some((diff) => isInput(diff) || !diff.unknown);
  return telling || forced.length === 0 ? forced : diffs.filter((diff) => isInput(diff) && !diff.unknown);
}

/** Unless `eager`, or the old object's record asks for it, only a create with all the same inputs waits. */
export function markDisplaced(draft: Draft, eager: boolean): void {
  const shapes = new Map<string, Map<string, Shape>>();
  for (const node of draft.graph.nodes) {
    const change = draft.changeOf(node);
    if (!change || !node.object || !deletesFirst(change)) continue;
    const forced = namingDiffs(change.diff, node.object);
    if (forced.length === 0) continue;
    const paths = forced.map(({ path }) => path);
    const ofType = shapes.get(change.type) ?? new Map<string, Shape>();
    const shape = ofType.get(JSON.stringify(paths)) ?? { paths, byValues: new Map() };
    if (ofType.size < MOST_SHAPES) shapes.set(change.type, ofType.set(JSON.stringify(paths), shape));
    const values = canonical(forced.map(({ before }) => before ?? null));
    if (!shape.byValues.get(values)?.push(node.object)) shape.byValues.set(values, [node.object]);
  }
  for (const [place, change] of draft.changes.entries()) {
    if ((change.action !== "create" && change.action !== "replace") || !change.planned) continue;
    const { outputs, inputs, checked = inputs } = change.planned;
    const displaces = [...(shapes.get(change.type)?.values() ?? [])].flatMap(({ paths, byValues }) => {
      const values = paths.map((path) => getPath(checked, path) ?? getPath(outputs, path) ?? null);
      const [old, rival] = values.some(containsUnknown) ? [] : (byValues.get(canonical(values)) ?? []);
      // A value that several objects have is no name.
      if (!old || rival || old.key === change.key) return [];
      return eager || old.deleteFirst || conforms(checked, old.inputs) ? [old.key] : [];
    });
    if (displaces.length > 0) draft.changes[place] = { ...change, displaces };
  }
}
