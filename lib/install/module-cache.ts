/**
 * A module's package is a directory named by the hash of its files, in the cache and in a bundle. It holds only files:
 * a link within the package has become a copy, and no other link is followed.
 */
import { chmodSync, copyFileSync, existsSync, mkdirSync, readdirSync, realpathSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { CairnError } from "../model/errors.ts";
import { exclusively } from "../os/exclusive.ts";
import { cairnHome } from "../os/home.ts";
import { isInside, targetOf } from "../os/paths.ts";
import type { Project } from "../project/project.ts";
import { directoryHash, type Hash } from "./hashes.ts";
import { inStagingDir } from "./staging.ts";
import { ARCHIVE_LIMITS } from "./unpack.ts";

/** A hash as a file's name. */
export const hashName = (hash: Hash): string => Buffer.from(hash.slice("h1:".length), "base64").toString("hex");

export const moduleCacheRoot = (): string => join(cairnHome(), "modules");

/** Where a bundle's tree has a package. */
export function bundledPackageDir(project: Project, hash: Hash): string {
  return join(project.filesDir, ".cairn/packages", hashName(hash));
}

/**
 * The package with this hash, if it is on this machine.
 * @throws `hash_mismatch`
 */
export function cachedPackage(project: Project, id: string, hash: Hash): string | undefined {
  const dir = project.supply ? bundledPackageDir(project, hash) : join(moduleCacheRoot(), hashName(hash));
  if (!existsSync(dir)) return undefined;
  if (directoryHash(dir) === hash) return dir;
  throw new CairnError({
    code: "hash_mismatch",
    message: `hash mismatch: the files of the module ${id} were changed after it was installed`,
    hint: `Remove ${dir}, and run the command again.`,
  });
}

/** Copies a checkout without git's own files. @throws `unsafe_archive` */
export function copyPackage(from: string, to: string, id: string): void {
  const top = realpathSync(from);
  let count = 0;
  const visit = (path: string, target: string, above: string[]): void => {
    const found = targetOf(path);
    const real = found && realpathSync(path);
    if (!real || !isInside(real, top) || above.includes(real) || real.slice(top.length).split("/").includes(".git"))
      return;
    if (++count > ARCHIVE_LIMITS.files)
      throw new CairnError({
        code: "unsafe_archive",
        message: `the module ${id} has more than ${ARCHIVE_LIMITS.files} files`,
      });
    if (found.isDirectory())
      for (const name of readdirSync(real)) visit(join(real, name), join(target, name), [...above, real]);
    if (!found.isFile()) return;
    mkdirSync(dirname(target), { recursive: true });
    copyFileSync(real, target);
    chmodSync(target, found.mode & 0o100 ? 0o755 : 0o644);
  };
  mkdirSync(to, { recursive: true });
  visit(top, to, []);
}

/**
 * Has `fill` put a package's files in `dir`, and moves them into the cache if it accepts their hash.
 * @throws `cache_unwritable`, and what the callbacks throw.
 */
export function addPackage<T>(
  id: string,
  stop: AbortSignal | undefined,
  fill: (dir: string, scratch: string) => Promise<T>,
  check: (hash: Hash) => void,
): Promise<{ dir: string; hash: Hash; result: T }> {
  return inStagingDir({ key: `module ${id}`, what: `the module ${id}` }, stop, async (scratch) => {
    const files = join(scratch, "package");
    mkdirSync(files, { recursive: true });
    const result = await fill(files, scratch);
    const hash = directoryHash(files);
    check(hash);
    const dir = join(moduleCacheRoot(), hashName(hash));
    using _ = await exclusively(dir, stop);
    if (!existsSync(dir) || directoryHash(dir) !== hash) {
      mkdirSync(moduleCacheRoot(), { recursive: true });
      rmSync(dir, { recursive: true, force: true });
      renameSync(files, dir);
    }
    return { dir, hash, result };
  });
}
