/**
 * The directories that bundles unpack into. `files/` has a tree for each bundle, `providers/` and `included/` have
 * large files by their hash, and `runs/` has a note from each running bundle of the entries that it needs.
 */
import { lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf } from "../model/errors.ts";
import { cairnHome } from "../os/home.ts";
import { namesIn } from "../os/paths.ts";

const AREAS = ["files", "providers", "included"];
const noted = new Set<string>();

/** In order of preference. */
export function cacheDirectories(root: string): [home: string, site: string] {
  return [join(cairnHome(), "bundles"), join(root, ".cairn/bundles")];
}

/** Keeps the entries from being pruned while this process lives. */
export function noteInUse(cache: string, entries: string[]): void {
  const note = join(cache, "runs", String(process.pid));
  try {
    mkdirSync(join(cache, "runs"), { recursive: true });
    writeFileSync(note, entries.join("\n"));
    if (!noted.has(note)) process.on("exit", () => rmSync(note, { force: true }));
    noted.add(note);
  } catch {
    // A cache that can't be written can't be pruned either, and what it holds is still of use.
  }
}

export interface Pruned {
  removed: string[];
  kept: string[];
  bytes: number;
}

/** Removes every entry that is not in `keep`, and that no running bundle needs. */
export function pruneCache(cache: string, keep: string[]): Pruned {
  const pruned: Pruned = { removed: [], kept: [], bytes: 0 };
  for (const entry of AREAS.flatMap((area) => namesIn(join(cache, area)).map((name) => `${area}/${name}`))) {
    const path = join(cache, entry);
    if (keep.includes(entry) || entriesInUse(cache).includes(entry)) pruned.kept.push(path);
    else {
      pruned.bytes += sizeOf(path);
      rmSync(path, { recursive: true, force: true });
      pruned.removed.push(path);
    }
  }
  return pruned;
}

function entriesInUse(cache: string): string[] {
  return namesIn(join(cache, "runs")).flatMap((pid) => {
    const note = join(cache, "runs", pid);
    try {
      if (isRunning(Number(pid))) return readFileSync(note, "utf8").split("\n");
    } catch (error) {
      if (codeOf(error) !== "ENOENT") throw error;
    }
    rmSync(note, { force: true });
    return [];
  });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

function sizeOf(path: string): number {
  const entry = lstatSync(path, { throwIfNoEntry: false });
  if (!entry?.isDirectory()) return entry?.size ?? 0;
  return readdirSync(path).reduce((sum, name) => sum + sizeOf(join(path, name)), 0);
}
