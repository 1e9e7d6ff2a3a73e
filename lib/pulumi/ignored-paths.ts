import type { PlanRequest } from "../engine/provider.ts";
import { alignItems } from "../model/align-items.ts";
import { unclearItems } from "../model/pair-items.ts";
import { formatPath, type PropertyPath, pathsOverlap } from "../model/path.ts";

/**
 * The `ignoreChanges` paths to tell the provider of. It would copy old values by position, so a path into a list whose
 * items have moved is left out: the inputs already hold each item's own recorded values.
 * @throws `invalid_path` if it is unclear which recorded item of a list a declared one is.
 */
export function ignoredByProvider({ declared, prior, ignore }: PlanRequest): string[] {
  const moved: PropertyPath[] = [];
  alignItems(declared, prior?.inputs ?? {}, ignore, (path, { partners, unclear }, recordedLength) => {
    if (unclear) throw unclearItems(path);
    if (partners.some((was, is) => was !== (is < recordedLength ? is : undefined))) moved.push(path);
  });
  return ignore.filter((pattern) => !moved.some((list) => pathsOverlap(pattern, list))).map(formatPath);
}
