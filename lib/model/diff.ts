import { canonical } from "./canonical.ts";
import { equal } from "./equality.ts";
import { type PropertyPath, pathsOverlap } from "./path.ts";
import type { PropertyDiff } from "./plan.ts";
import { keptItems } from "./shifted-items.ts";
import {
  containsSecret,
  containsUnknown,
  getKey,
  isMap,
  mapProperties,
  type PropertyMap,
  reveal,
  rewrite,
  secret,
  unwrap,
  type Value,
} from "./value.ts";

/** How a resource's properties are compared. */
export interface Comparison {
  forcedBy?: PropertyPath[];
  /** Whether the list at a path has no order. A member of one is removed or added whole. */
  isSet?(path: PropertyPath): boolean;
}

/**
 * The properties that differ, each at its deepest path. A secret is compared whole, except that with a `comparison`,
 * which is for resources, a secret map tells which of its keys changed, and a list's items are followed as they shift.
 */
export function diffProperties(before: PropertyMap, after: PropertyMap, comparison?: Comparison): PropertyDiff[] {
  const { forcedBy = [], isSet } = comparison ?? {};
  const diffs: PropertyDiff[] = [];
  const visit = (path: PropertyPath, old: Value | undefined, next: Value | undefined): void => {
    if (equal(old, next) && !containsUnknown(next)) return;
    if (isMap(old) && isMap(next)) {
      for (const key of keysOf(old, next)) visit([...path, key], getKey(old, key), getKey(next, key));
    } else if (comparison && isMap(unwrap(old)) && isMap(unwrap(next))) {
      const [was, is] = [old, next].map((map) => mapProperties(unwrap(map) as PropertyMap, secret)) as [
        PropertyMap,
        PropertyMap,
      ];
      for (const key of keysOf(was, is)) compareWhole([...path, key], getKey(was, key), getKey(is, key));
    } else if (Array.isArray(old) && Array.isArray(next) && isSet?.(path)) {
      for (const index of unmatched(old, next)) compareWhole([...path, index], old[index], undefined);
      for (const index of unmatched(next, old)) compareWhole([...path, index], undefined, next[index]);
    } else if (Array.isArray(old) && Array.isArray(next)) {
      // A provider names the cause of a replacement by index.
      const byIndex = !comparison || forcedBy.some((forced) => pathsOverlap(forced, path));
      let [from, to] = [0, 0];
      for (const [was, is] of byIndex ? [] : keptItems(old, next)) {
        visitByIndex(path, old.slice(from, was), next.slice(to, is), from, to);
        visit([...path, is], old[was], next[is]);
        [from, to] = [was + 1, is + 1];
      }
      visitByIndex(path, old.slice(from), next.slice(to), from, to);
    } else compareWhole(path, old, next);
  };
  /** Compares a stretch of each list, which begin at `from` and `to`. Only an item that goes has its old index. */
  const visitByIndex = (path: PropertyPath, old: Value[], next: Value[], from: number, to: number): void => {
    const tail = commonTail(old, next);
    const [dropped, added] = [old, next].map((items) => items.slice(0, items.length - tail)) as [Value[], Value[]];
    for (let index = 0; index < Math.max(dropped.length, added.length); index++) {
      visit([...path, (index < added.length ? to : from) + index], dropped[index], added[index]);
    }
  };
  const compareWhole = (path: PropertyPath, old: Value | undefined, next: Value | undefined): void => {
    if (!equal(old, next) || containsUnknown(next))
      diffs.push(leaf(path, old ?? undefined, next ?? undefined, forcedBy));
  };
  visit([], before, after);
  return diffs;
}

function keysOf(old: PropertyMap, next: PropertyMap): string[] {
  const keys = Object.keys(next);
  for (const key of Object.keys(old)) if (!Object.hasOwn(next, key)) keys.push(key);
  return keys.sort();
}

/** The places of the members that the other set lacks. Providers turn an absent value into an empty one and back. */
function unmatched(members: Value[], others: Value[]): number[] {
  const isEmpty = (value: Value): boolean => !value || (typeof value === "object" && Object.keys(value).length === 0);
  const filled = (member: Value): Value =>
    rewrite(member, (item) =>
      isMap(item)
        ? Object.fromEntries(
            Object.entries(item).flatMap(([key, inner]) => (isEmpty(inner) ? [] : [[key, filled(inner)]])),
          )
        : undefined,
    );
  const nameOf = (member: Value): string => canonical(filled(reveal(member)));
  const names = new Set(others.map(nameOf));
  return members.flatMap((member, index) => (names.has(nameOf(member)) ? [] : [index]));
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
