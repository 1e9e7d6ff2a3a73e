/** What a provider's answer to `Diff` means. */
import { equal } from "../model/equality.ts";
import { formatPath, type PropertyPath, parsePath } from "../model/path.ts";
import { containsUnknown, getKey, type PropertyMap } from "../model/value.ts";
import { DIFF } from "../rpc/pulumi-services.ts";
import type { ProviderResponse } from "./connection.ts";

export type Diff = ProviderResponse<"Diff">;

export function actionOf(diff: Diff, before: PropertyMap, after: PropertyMap): "same" | "update" | "replace" {
  const cannotTell = (diff.changes ?? DIFF.unknown) === DIFF.unknown;
  const changed = cannotTell ? containsUnknown(after) || !equal(before, after) : diff.changes === DIFF.some;
  if (!changed) return "same";
  return replacedPaths(diff).length > 0 ? "replace" : "update";
}

/** The properties that force a replacement, as exactly as the provider names them. */
export function replacedPaths(diff: Diff): PropertyPath[] {
  const detailed = Object.entries(diff.detailedDiff ?? {})
    .filter(([, { kind = 0 }]) => kind % 2 === 1)
    .map(([path]) => pathOf(path));
  const named = (diff.replaces ?? []).map(pathOf).filter(([key]) => !detailed.some(([first]) => first === key));
  return [...new Map([...detailed, ...named].map((path) => [formatPath(path), path])).values()];
}

/** The top-level properties that differ. */
export function changedKeys(before: PropertyMap, after: PropertyMap): string[] {
  return Object.keys({ ...before, ...after }).filter((key) => !equal(getKey(before, key), getKey(after, key)));
}

/** Providers also give bare keys that are no valid path. */
function pathOf(text: string): PropertyPath {
  try {
    return parsePath(text);
  } catch {
    return [text];
  }
}
