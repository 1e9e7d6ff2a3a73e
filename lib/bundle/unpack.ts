import { futimesSync, mkdirSync, readlinkSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import { sha256 } from "../model/sha256.ts";
import { draftBeside, fillFileAtomic } from "../os/atomic-file.ts";
import { hashFile, type Range } from "../os/file-bytes.ts";
import { isCode } from "../os/imports.ts";
import { mayExecute, targetOf } from "../os/paths.ts";
import { makePrivateDir } from "../os/private-dir.ts";
import { clearAtExit } from "../os/reaper.ts";
import { cacheDirectories, noteInUse } from "./cache.ts";
import { type Bundle, checkPart, providerLabel } from "./container.ts";
import type { FileEntry, Part, ProviderEntry } from "./manifest.ts";

/** The time that each large unpacked file is given, in seconds. One with another time has been written to since. */
const UNTOUCHED = 946_684_800;
/** From this size, a file is hashed when it is unpacked, and not by every command. */
const LARGE_BYTES = 1 << 20;

/** An included file, with its name in the working directory. */
export type Included = FileEntry & Range & { name: string };

/** Where each bundle's files are, by the bundle's ID and the working directory. */
const unpacked = new Map<string, { cache: string; tree: string }>();

export function includedFiles({ files, manifest }: Bundle): Included[] {
  return files
    .filter(({ role }) => role === "include")
    .map((file) => ({ ...file, name: relative(join("/", manifest.directory), join("/", file.path)) }));
}

/** Whether the tree holds only a link to the file's copy in the working directory. Code would resolve imports there. */
export function isLinked({ role, size, path }: FileEntry): boolean {
  return role === "include" && size >= LARGE_BYTES && !isCode(path);
}

/** The entries of a cache that the bundle uses in this working directory, its tree first. */
export function cacheEntries({ id, files, providers }: Bundle, root: string): [string, ...string[]] {
  const linked = files.filter(isLinked);
  return [
    `files/${(linked.length > 0 ? sha256(`${id} ${root}`) : id).slice(0, 32)}`,
    ...providers.map((provider) => `providers/${provider.sha256}`),
    ...linked.map((file) => `included/${file.sha256}`),
  ];
}

/**
 * The directory that holds the bundle's files. The small ones are checked both in the bundle and in the directory.
 * @throws `bundle_damaged`, `bundle_unpack`
 */
export function unpackFiles(bundle: Bundle, root: string): string {
  const files = bundle.files.filter((file) => file.role !== "licence" && !isLinked(file));
  for (const file of files) if (file.size < LARGE_BYTES) checkPart(bundle, file, file.path);
  return inFirstUsable(bundle, root, "the program", (cache) => {
    const tree = join(cache, cacheEntries(bundle, root)[0]);
    for (const file of files) {
      const path = join(tree, file.path);
      if (file.size >= LARGE_BYTES) extractOnce(bundle, file, file.path, path, file.executable);
      else if (!targetOf(path)?.isFile() || hashFile(path) !== file.sha256)
        extract(bundle, file, file.path, path, file);
    }
    unpacked.set(`${bundle.id} ${root}`, { cache, tree });
    return tree;
  });
}

/**
 * Completes the tree with links to the large included files, and gives it. Those that are `absent` from the working
 * directory are kept in the cache until they are placed there.
 * @throws `bundle_damaged`, `bundle_unpack`
 */
export function linkIncluded(bundle: Bundle, root: string, absent: Included[]): string {
  const known = unpacked.get(`${bundle.id} ${root}`);
  if (!known) {
    unpackFiles(bundle, root);
    return linkIncluded(bundle, root, absent);
  }
  for (const file of includedFiles(bundle).filter(isLinked)) {
    const [link, staged] = [join(known.tree, file.path), join(known.cache, "included", file.sha256)];
    const isAbsent = absent.some(({ name }) => name === file.name);
    if (isAbsent) extractOnce(bundle, file, file.path, staged, file.executable);
    const target = isAbsent ? staged : join(root, file.name);
    if (targetOf(link) && readlinkSync(link) === target) continue;
    mkdirSync(dirname(link), { recursive: true });
    const draft = draftBeside(link);
    symlinkSync(target, draft);
    renameSync(draft, link);
    if (!isAbsent) rmSync(staged, { force: true });
  }
  return known.tree;
}

/**
 * The path of a provider's executable. It is checked when it is unpacked, which is once for all bundles that hold it.
 * @throws `bundle_damaged`, `bundle_unpack`
 */
export function unpackProvider(bundle: Bundle, provider: ProviderEntry & Range, root: string): string {
  const label = providerLabel(provider);
  return inFirstUsable(bundle, root, label, (cache) => {
    const path = join(cache, "providers", provider.sha256, provider.name);
    extractOnce(bundle, provider, label, path, true);
    if (mayExecute(path)) return path;
    throw new Error("programs may not run there; is it mounted noexec?");
  });
}

function extractOnce(bundle: Bundle, part: Part & Range, label: string, path: string, executable?: boolean): void {
  const found = targetOf(path);
  if (found?.size === part.size && found.mtimeMs === UNTOUCHED * 1000) return;
  extract(bundle, part, label, path, { executable, trusted: true });
}

/**
 * Copies a part out. It takes its name only once it is whole and checked, so runs may race for it freely.
 * A `trusted` copy is not hashed again, so it must be on the disk before it has its name.
 */
export function extract(
  bundle: Bundle,
  part: Part & Range,
  label: string,
  path: string,
  { executable, trusted }: { executable?: boolean; trusted?: boolean },
): void {
  mkdirSync(dirname(path), { recursive: true });
  const fill = (fd: number): void => {
    checkPart(bundle, part, label, (piece) => writeFileSync(fd, piece));
    if (trusted) futimesSync(fd, UNTOUCHED, UNTOUCHED);
  };
  fillFileAtomic(path, fill, { mode: executable ? 0o755 : 0o644, sync: trusted, watch: clearAtExit });
}

/** Tries the home, then the working directory, then a temporary directory that lasts for this run. */
function inFirstUsable(bundle: Bundle, root: string, what: string, unpack: (cache: string) => string): string {
  const places = [...cacheDirectories(root).map((path) => () => path), () => makePrivateDir().path];
  const refusals: string[] = [];
  for (const place of places) {
    let cache = "a temporary directory";
    try {
      cache = place();
      mkdirSync(cache, { recursive: true, mode: 0o700 });
      noteInUse(cache, cacheEntries(bundle, root));
      return unpack(cache);
    } catch (error) {
      if (codeOf(error) === "bundle_damaged") throw error;
      refusals.push(`\n  ${cache}: ${messageOf(error).split(",", 1)[0]}`);
    }
  }
  throw new CairnError({
    code: "bundle_unpack",
    message: `there is nowhere to unpack ${what}:${refusals.join("")}`,
    hint: "Set CAIRN_HOME to a directory that is writable, has room, and is not mounted noexec.",
  });
}
