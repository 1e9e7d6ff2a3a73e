import { futimesSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import { fillFileAtomic } from "../os/atomic-file.ts";
import { hashFile, type Range } from "../os/file-bytes.ts";
import { cairnHome } from "../os/home.ts";
import { mayExecute, targetOf } from "../os/paths.ts";
import { makePrivateDir } from "../os/private-dir.ts";
import { clearAtExit } from "../os/reaper.ts";
import { type Bundle, checkPart, providerLabel } from "./container.ts";
import type { Part, ProviderEntry } from "./manifest.ts";

/** The time that each unpacked provider is given, in seconds. One with another time has been written to since. */
const UNTOUCHED = 946_684_800;

/**
 * The directory that holds the bundle's files, all checked in the bundle and in the directory.
 * @throws `bundle_damaged`, `bundle_unpack`
 */
export function unpackFiles(bundle: Bundle, root: string): string {
  for (const file of bundle.files) checkPart(bundle, file, file.path);
  return inFirstUsable(root, "the program", (cache) => {
    const tree = join(cache, "files", bundle.id.slice(0, 32));
    for (const file of bundle.files) {
      const path = join(tree, file.path);
      if (hashIfFile(path) !== file.sha256) extract(bundle, file, file.path, path, { executable: file.executable });
    }
    return tree;
  });
}

/**
 * The path of a provider's executable. It is checked when it is unpacked, which is once for all bundles that hold it.
 * @throws `bundle_damaged`, `bundle_unpack`
 */
export function unpackProvider(bundle: Bundle, provider: ProviderEntry & Range, root: string): string {
  const label = providerLabel(provider);
  return inFirstUsable(root, label, (cache) => {
    const path = join(cache, "providers", provider.sha256, provider.name);
    const found = targetOf(path);
    if (found?.size !== provider.size || found.mtimeMs !== UNTOUCHED * 1000) {
      extract(bundle, provider, label, path, { executable: true, trusted: true });
    }
    if (mayExecute(path)) return path;
    throw new Error("programs may not run there; is it mounted noexec?");
  });
}

/** Undefined if there is no such file. */
export function hashIfFile(path: string): string | undefined {
  return targetOf(path)?.isFile() ? hashFile(path) : undefined;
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
function inFirstUsable(root: string, what: string, unpack: (cache: string) => string): string {
  const places = [() => join(cairnHome(), "bundles"), () => join(root, ".cairn/bundles"), () => makePrivateDir().path];
  const refusals: string[] = [];
  for (const place of places) {
    let cache = "a temporary directory";
    try {
      cache = place();
      mkdirSync(cache, { recursive: true, mode: 0o700 });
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
