import { alignItems } from "../model/align-items.ts";
import { expandPath, getPath, type PropertyPath, setPaths } from "../model/path.ts";
import { isUnknown, type PropertyMap, unwrap } from "../model/value.ts";

/** The inputs, with what `ignoreChanges` names put back as it was. */
export function ignoreChanges(inputs: PropertyMap, recorded: PropertyMap, patterns: PropertyPath[]): PropertyMap {
  const prior = alignItems(inputs, recorded, patterns);
  let result = inputs;
  for (const pattern of patterns) {
    const paths = expandPath(pattern, [prior, result]);
    const kept = paths.filter((path) => getPath(prior, path) !== undefined && fits(result, pattern, path));
    // Later items go first, so that removing one does not move the next.
    const dropped = paths.filter((path) => getPath(prior, path) === undefined && fits(prior, pattern, path)).reverse();
    result = setPaths(result, [...kept, ...dropped], (path) => getPath(prior, path)) as PropertyMap;
  }
  return result;
}

/** `rules[*].port` speaks of the rules that both sides have: it neither brings back a rule nor strips a new one. */
function fits(side: PropertyMap, pattern: PropertyPath, path: PropertyPath): boolean {
  const last = pattern.slice(0, -1).lastIndexOf("*");
  if (last < 0) return true;
  const holder = unwrap(getPath(side, path.slice(0, last + 1)));
  return holder !== undefined && !isUnknown(holder);
}
