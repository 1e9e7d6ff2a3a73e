import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cairnHome } from "../os/home.ts";
import { namesIn } from "../os/paths.ts";
import { isVersion } from "../project/versions.ts";
import { directoryHash, type Hash } from "./hashes.ts";
import type { PlatformHashes } from "./lock-file.ts";
import type { Platform } from "./platform.ts";
import { LAYOUTS, type Requirement } from "./requirement.ts";
import { checkHashes } from "./verify.ts";

const FORMAT = 1;
export const MANIFEST = "manifest.json";
export const PACKAGE = "package";

/**
 * An unpacked archive. It is named by the archive's hash, appears whole by one rename, and never changes, so that
 * runs share it without a lock, and two builds of one version don't displace each other.
 */
export interface CacheEntry {
  dir: string;
  version: string;
  platform: Platform;
  /** Of the archive, and of its content when it was unpacked. */
  hashes: Hash[];
  /** What the source that it was downloaded from offered for each platform. Absent for a local archive. */
  offered?: PlatformHashes;
}

interface Manifest {
  format: number;
  hashes: Hash[];
  offered?: [Platform, Hash[]][];
}

export function cacheRoot(): string {
  return join(cairnHome(), "providers");
}

function providerDir(requirement: Requirement): string {
  return join(cacheRoot(), ...LAYOUTS[requirement.kind].cacheFolder(requirement));
}

export function entryDir(requirement: Requirement, version: string, platform: Platform, archive: Hash): string {
  return join(providerDir(requirement), version, `${platform}-${archive.slice("zh:".length).slice(0, 16)}`);
}

export function formatManifest({ hashes, offered }: Pick<CacheEntry, "hashes" | "offered">): string {
  return JSON.stringify({ format: FORMAT, hashes, offered: offered && [...offered] } satisfies Manifest);
}

/** The cached packages for a platform. An entry that this release can't read counts as absent. */
export function cacheEntries(requirement: Requirement, platform: Platform): CacheEntry[] {
  const root = providerDir(requirement);
  return namesIn(root)
    .filter(isVersion)
    .flatMap((version) =>
      namesIn(join(root, version))
        .filter((name) => name.startsWith(`${platform}-`))
        .flatMap((name) => readEntry(join(root, version, name), version, platform) ?? []),
    );
}

export function readEntry(dir: string, version: string, platform: Platform): CacheEntry | undefined {
  try {
    const { format, hashes, offered }: Manifest = JSON.parse(readFileSync(join(dir, MANIFEST), "utf8"));
    if (format !== FORMAT || !Array.isArray(hashes)) return undefined;
    return { dir, version, platform, hashes, offered: offered && new Map(offered) };
  } catch {
    return undefined;
  }
}

/**
 * The directory of the package's files, once they are seen to be as they were unpacked.
 * @throws `hash_mismatch`
 */
export function intactPackage(requirement: Requirement, { dir, version, platform, hashes }: CacheEntry): string {
  const files = join(dir, PACKAGE);
  const actual = namesIn(files).length > 0 ? directoryHash(files) : "h1:(no files)";
  const hint = `It was changed after it was installed. Remove ${dir}, and run "cairn provider install".`;
  checkHashes({ requirement, version, platform, from: "the cache" }, [actual], hashes, "its archive", hint);
  return files;
}
