import { accessSync, constants, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";
import { codeOf } from "../model/errors.ts";

/** What a path leads to. Undefined if it leads nowhere, also where it runs through a file or round a loop of links. */
export function targetOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (codeOf(error) === "ENOTDIR" || codeOf(error) === "ELOOP") return undefined;
    throw error;
  }
}

/** False also for what can't be examined: a search path may name anything. */
export function isFile(path: string): boolean {
  try {
    return targetOf(path)?.isFile() === true;
  } catch {
    return false;
  }
}

/** False also on a file system that is mounted noexec. */
export function mayExecute(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Sorted. What can't be listed is empty. */
export function namesIn(directory: string): string[] {
  try {
    return readdirSync(directory).sort();
  } catch {
    return [];
  }
}

/**
 * The files at or under a path, but for the names that `skip` picks. A link to a directory that is being walked
 * already, a link that leads nowhere and a special file give nothing.
 */
export function filesThroughLinks(top: string, skip?: (name: string) => boolean): string[] {
  const walk = (path: string, above: string[]): string[] => {
    const entry = targetOf(path);
    if (!entry?.isDirectory()) return entry?.isFile() ? [path] : [];
    const real = realpathSync(path);
    if (above.includes(real)) return [];
    const trail = [...above, real];
    return readdirSync(path).flatMap((name) => (skip?.(name) ? [] : walk(join(path, name), trail)));
  };
  return walk(top, []);
}

/** A directory and those above it, nearest first. */
export function ancestors(directory: string): string[] {
  const parent = join(directory, "..");
  return parent === directory ? [directory] : [directory, ...ancestors(parent)];
}

export function isInside(path: string, directory: string): boolean {
  return path === directory || path.startsWith(join(directory, "/"));
}
