import { formatPath, type PropertyPath } from "../model/path.ts";
import { setKey } from "../model/value.ts";

/** A result that is there at once where it can be: most values hold nothing to wait for. */
export type Soon<T> = T | Promise<T>;

export function andThen<T, U>(value: Soon<T>, next: (value: T) => Soon<U>): Soon<U> {
  return value instanceof Promise ? value.then(next) : next(value);
}

/** How deep a value may nest. */
export const DEPTH_LIMIT = 500;

/** The way from a root down to a value: the last container on it, and the key in that container. */
export interface Trail {
  above: Trail | undefined;
  container: object;
  key: string | number;
  depth: number;
}

export function passesThrough(trail: Trail | undefined, container: object): boolean {
  for (let step = trail; step; step = step.above) if (step.container === container) return true;
  return false;
}

/** The trail as a property path, cut short if it is very long. */
export function describeTrail(trail: Trail | undefined): string {
  const path: PropertyPath = [];
  for (let step = trail; step; step = step.above) path.push(step.key);
  path.reverse();
  return path.length > 20 ? `${formatPath(path.slice(0, 20))}…` : formatPath(path);
}

type Visit<T> = (item: unknown, trail: Trail) => Soon<T>;

function visitAll<T>(
  container: object,
  keys: (string | number)[],
  above: Trail | undefined,
  visit: Visit<T>,
): Soon<T[]> {
  const depth = (above?.depth ?? 0) + 1;
  const items = container as Record<string | number, unknown>;
  const results = keys.map((key) => visit(items[key], { above, container, key, depth }));
  return results.some((result) => result instanceof Promise) ? Promise.all(results) : (results as T[]);
}

/** A copy of an array, with each item replaced. */
export function mapItems<T>(items: unknown[], above: Trail | undefined, visit: Visit<T>): Soon<T[]> {
  return visitAll(items, [...items.keys()], above, visit);
}

/** A plain copy of an object's fields, each replaced. With `compact`, those that come out undefined are left out. */
export function mapFields<T>(
  object: object,
  above: Trail | undefined,
  visit: Visit<T>,
  { keys = Object.keys(object), compact = false } = {},
): Soon<Record<string, T>> {
  return andThen(visitAll(object, keys, above, visit), (results) => {
    const copy: Record<string, T> = {};
    for (const [index, key] of keys.entries()) {
      if (!compact || results[index] !== undefined) setKey(copy, key, results[index] as T);
    }
    return copy;
  });
}
