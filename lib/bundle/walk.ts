import { readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";

/**
 * The files at or under a path, with links followed. A link to a directory that is being walked already, a broken
 * link and a special file give nothing.
 */
export function filesUnder(
  path: string,
  skip: (name: string, path: string) => boolean,
  above: string[] = [],
): string[] {
  const entry = statSync(path, { throwIfNoEntry: false });
  if (!entry?.isDirectory()) return entry?.isFile() ? [path] : [];
  const real = realpathSync(path);
  if (above.includes(real)) return [];
  return readdirSync(path)
    .filter((name) => name !== ".git" && name !== ".cairn" && !skip(name, join(path, name)))
    .flatMap((name) => filesUnder(join(path, name), skip, [...above, real]));
}

/** A directory and those above it, nearest first. */
export function ancestors(directory: string): string[] {
  const parent = join(directory, "..");
  return parent === directory ? [directory] : [directory, ...ancestors(parent)];
}

export function isInside(path: string, directory: string): boolean {
  return path === directory || path.startsWith(join(directory, "/"));
}
