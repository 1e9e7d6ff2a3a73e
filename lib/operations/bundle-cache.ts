import { existsSync, realpathSync } from "node:fs";
import { cacheDirectories, type Pruned, pruneCache } from "../bundle/cache.ts";
import { ownBundle } from "../bundle/own.ts";
import { cacheEntries } from "../bundle/unpack.ts";
import { startDirectory } from "../project/load.ts";
import { writing } from "./bundle-output.ts";
import type { CommonOptions } from "./workspace.ts";

/**
 * Empties the directories that bundles unpack into, except for what running bundles need. With `all`, this bundle's own
 * entries go too.
 */
export function pruneCaches({ dir }: CommonOptions, { all = false }): Pruned {
  const site = startDirectory(dir);
  const own = all ? undefined : ownBundle();
  const caches = new Set(cacheDirectories(site).flatMap((path) => (existsSync(path) ? realpathSync(path) : [])));
  const results = [...caches].map((cache) =>
    writing(cache, () => pruneCache(cache, own ? cacheEntries(own, site) : [])),
  );
  return {
    removed: results.flatMap(({ removed }) => removed),
    kept: results.flatMap(({ kept }) => kept),
    bytes: results.reduce((sum, { bytes }) => sum + bytes, 0),
  };
}
