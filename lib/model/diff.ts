import { equal } from "./equality.ts";
import { type PropertyPath, pathsOverlap } from "./path.ts";
import type { PropertyDiff } from "./plan.ts";
import { containsSecret, containsUnknown, getKey, isMap, type PropertyMap, secret, type Value } from "./value.ts";

/** The properties that differ, each at its deepest path. A secret is compared whole, so its keys stay hidden too. */
export function diffProperties(before: PropertyMap, after: PropertyMap, forcedBy: PropertyPath[] = []): PropertyDiff[] {
  const diffs: PropertyDiff[] = [];
  const visit = (path: PropertyPath, old: Value | undefined, next: Value | undefined): void => {
    if (equal(old, next) && !containsUnknown(next)) return;
    if (isMap(old) && isMap(next)) {
      const keys = [...new Set([...Object.keys(old), ...Object.keys(next)])].sort();
      for (const key of keys) visit([...path, key], getKey(old, key), getKey(next, key));
    } else if (Array.isArray(old) && Array.isArray(next)) {
      const tail = commonTail(old, next);
      const [dropped, added] = [old, next].map((items) => items.slice(0, items.length - tail)) as [Value[], Value[]];
      for (let index = 0; index < Math.max(dropped.length, added.length); index++) {
        visit([...path, index], dropped[index], added[index]);
      }
    } else diffs.push(leaf(path, old ?? undefined, next ?? undefined, forcedBy));
  };
  visit([], before, after);
  return diffs;
}

/** What the option `hideDiffs` leaves of a value. */
const HIDDEN = "[hidden]";

/** The same changes, with those at or around each of the paths as one that shows no value. */
export function withHiddenValues(diffs: PropertyDiff[], paths: PropertyPath[]): PropertyDiff[] {
  const hidden = new Map<string, PropertyDiff>();
  return diffs.flatMap((diff) => {
    const pattern = paths.find((path) => pathsOverlap(path, diff.path));
    if (!pattern) return [diff];
    const path = diff.path.slice(0, pattern.length);
    const earlier = hidden.get(JSON.stringify(path));
    if (earlier) earlier.forcesReplace ||= diff.forcesReplace;
    const kind = path.length < diff.path.length ? "update" : diff.kind;
    const sides = { before: kind === "add" ? undefined : HIDDEN, after: kind === "delete" ? undefined : HIDDEN };
    const summary = earlier ?? { ...diff, path, kind, ...sides };
    hidden.set(JSON.stringify(path), summary);
    return earlier ? [] : [summary];
  });
}

/** How many items at the end have only shifted, so that one insertion does not read as a change of all after it. */
function commonTail(old: Value[], next: Value[]): number {
  const most = old.length === next.length ? 0 : Math.min(old.length, next.length);
  let count = 0;
  while (count < most && equal(old.at(-1 - count), next.at(-1 - count)) && !containsUnknown(next.at(-1 - count)))
    count++;
  return count;
}

function leaf(
  path: PropertyPath,
  before: Value | undefined,
  after: Value | undefined,
  forcedBy: PropertyPath[],
): PropertyDiff {
  const diff: PropertyDiff = {
    path,
    kind: before === undefined ? "add" : after === undefined ? "delete" : "update",
    unknown: containsUnknown(after),
    secret: containsSecret(before) || containsSecret(after),
    forcesReplace: forcedBy.some((forced) => pathsOverlap(forced, path)),
  };
  // One side of a changed secret gives away much of the other.
  const hide = diff.secret && diff.kind === "update";
  if (before !== undefined) diff.before = hide ? secret(before) : before;
  if (after !== undefined) diff.after = hide ? secret(after) : after;
  return diff;
}
