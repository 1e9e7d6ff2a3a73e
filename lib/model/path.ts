import { CairnError } from "./errors.ts";
import { getKey, isMap, isSecret, type PropertyMap, secret, setKey, unwrap, type Value } from "./value.ts";

/** The way to a value inside a resource's properties. In a pattern, {@link WILDCARD} is any key or index. */
export type PropertyPath = (string | number)[];

export const WILDCARD = "*";

const STEP = /(^|\.)([^.[\]"]+)|\.?\[(?:(\d{1,9})|(\*)|("(?:[^"\\]|\\.)*"))\]/sy;

/**
 * Reads `tags.owner`, `rules[0].port`, `tags["a.b"]` or `rules[*].port`.
 * @throws `invalid_path`
 */
export function parsePath(text: string): PropertyPath {
  const path: PropertyPath = [];
  let at = 0;
  do {
    STEP.lastIndex = at;
    const match = at === 0 && text.startsWith(".") ? null : STEP.exec(text);
    if (!match) {
      throw new CairnError({
        code: "invalid_path",
        message: `${JSON.stringify(text)} is not a property path: it goes wrong at character ${at + 1}`,
        hint: 'Write it like tags.owner, rules[0].port, tags["a.b"] or rules[*].port.',
      });
    }
    const [, , name, index, star, quoted] = match;
    if (index !== undefined) path.push(Number(index));
    else path.push(name ?? star ?? (quoted ?? "").slice(1, -1).replace(/\\(["\\])/g, "$1"));
    at = STEP.lastIndex;
  } while (at < text.length);
  return path;
}

/** The inverse of {@link parsePath}. */
export function formatPath(path: PropertyPath): string {
  return path
    .map((step, index) => {
      if (typeof step === "number") return `[${step}]`;
      if (/^([A-Za-z_$][\w$-]*|\*)$/.test(step)) return index === 0 ? step : `.${step}`;
      return `["${step.replace(/["\\]/g, "\\$&")}"]`;
    })
    .join("");
}

/** Whether one of the two lies at or inside the other. `pattern` may hold wildcards. */
export function pathsOverlap(pattern: PropertyPath, path: PropertyPath): boolean {
  return pattern.every((step, index) => index >= path.length || step === WILDCARD || step === path[index]);
}

/** The value at a path. What lies inside a secret is secret. */
export function getPath(root: Value | undefined, path: PropertyPath): Value | undefined {
  let value = root;
  let hidden = false;
  for (const step of path) {
    hidden ||= isSecret(value);
    value = childOf(unwrap(value), step);
  }
  return hidden && value !== undefined ? secret(value) : value;
}

function childOf(value: Value | undefined, step: string | number): Value | undefined {
  if (typeof step === "number") return Array.isArray(value) ? value[step] : undefined;
  return isMap(value) ? getKey(value, step) : undefined;
}

/**
 * A copy with the value at a path set, or removed if `value` is undefined. Missing maps on the way are made.
 * Where the path does not fit the value's shape, nothing changes.
 */
export function setPath(root: Value | undefined, path: PropertyPath, value: Value | undefined): Value | undefined {
  return setPaths(root, [path], () => value);
}

/** {@link setPath} for each of several paths of one length in turn, with one copy of each list or map on their way. */
export function setPaths(
  root: Value | undefined,
  paths: PropertyPath[],
  valueAt: (path: PropertyPath) => Value | undefined,
  depth = 0,
): Value | undefined {
  const [first] = paths;
  if (!first) return root;
  if (first.length === depth) return valueAt(first);
  if (isSecret(root)) return secret(setPaths(root.value, paths, valueAt, depth) ?? null);
  let items: Value[] | undefined;
  let map: PropertyMap | undefined;
  for (const [step, group] of Map.groupBy(paths, (path) => path[depth] ?? "")) {
    const before = childOf(items ?? root, step);
    const after = setPaths(before, group, valueAt, depth + 1);
    if (after === before) continue;
    if (typeof step === "number") {
      if (!Array.isArray(root) || step > (items ?? root).length) continue;
      items ??= [...root];
      if (after === undefined) items.splice(step, 1);
      else items[step] = after;
    } else if (root === undefined || root === null || isMap(root)) {
      map ??= { ...root };
      if (after === undefined) delete map[step];
      else setKey(map, step, after);
    }
  }
  return items ?? map ?? root;
}

/** The paths that a pattern names in any of the values. */
export function expandPath(pattern: PropertyPath, values: (Value | undefined)[]): PropertyPath[] {
  if (!pattern.includes(WILDCARD)) return [pattern];
  const [step = WILDCARD, ...rest] = pattern;
  const open = values.map((value) => unwrap(value));
  const steps = step === WILDCARD ? new Set(open.flatMap(stepsInto)) : [step];
  return [...steps].flatMap((next) => {
    const children = open.map((value) => childOf(value, next));
    return expandPath(rest, children).map((tail) => [next, ...tail]);
  });
}

function stepsInto(value: Value | undefined): PropertyPath {
  if (Array.isArray(value)) return [...value.keys()];
  return isMap(value) ? Object.keys(value) : [];
}
