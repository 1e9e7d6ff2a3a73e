import { chmodSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { writeFileAtomic } from "../os/atomic-file.ts";
import { type CacheEntry, entryDir, formatManifest, MANIFEST, PACKAGE, readEntry } from "./cache.ts";
import { contentHash, type Hash, rememberDigest } from "./hashes.ts";
import type { PlatformHashes } from "./lock-file.ts";
import { archiveName, describe, LAYOUTS } from "./requirement.ts";
import { inStagingDir } from "./staging.ts";
import { unpack } from "./unpack.ts";
import { findExecutable, type Subject } from "./verify.ts";

export type Versioned = Subject & { version: string };

/** An archive that was unpacked outside the cache. */
export interface Unpacked {
  dir: string;
  hashes: Hash[];
  digests: Map<string, string>;
}

/**
 * Runs `work` in an empty directory beside the cache, while no other run works on the same package.
 * @throws `cache_unwritable`, and what `work` throws.
 */
export function withStaging<T>(
  { requirement, version, platform }: Versioned,
  stop: AbortSignal | undefined,
  work: (dir: string) => Promise<T>,
): Promise<T> {
  const key = `${requirement.source} ${archiveName(requirement, version, platform)}`;
  return inStagingDir({ key, what: describe(requirement, version) }, stop, work);
}

/** @throws `unsafe_archive`, `invalid_archive`, `invalid_package`, `platform_mismatch` */
export async function unpackInto(staging: string, subject: Versioned, archive: string, hash: Hash): Promise<Unpacked> {
  const dir = join(staging, "entry");
  const files = join(dir, PACKAGE);
  const what = `the archive of ${describe(subject.requirement, subject.version)} from ${subject.from}`;
  const contents = await unpack(archive, files, what);
  const executable = findExecutable(files, subject);
  chmodSync(executable, 0o755);
  const others = LAYOUTS[subject.requirement.kind].otherHashes(contents, relative(files, executable));
  return { dir, hashes: [hash, contentHash(contents.digests), ...others], digests: contents.digests };
}

/** Moves a package that has passed every check into the cache. Call it while the staging directory is held. */
export function addToCache(
  subject: Versioned,
  { dir, hashes, digests }: Unpacked,
  offered?: PlatformHashes,
): CacheEntry {
  const { requirement, version, platform } = subject;
  const target = entryDir(requirement, version, platform, hashes[0] ?? "");
  const present = readEntry(target, version, platform);
  const entry = { dir: target, version, platform, hashes, offered: offered ?? present?.offered };
  writeFileAtomic(join(present ? target : dir, MANIFEST), formatManifest(entry), { sync: true });
  if (present) return entry;
  mkdirSync(dirname(target), { recursive: true });
  rmSync(target, { recursive: true, force: true });
  renameSync(dir, target);
  for (const [name, digest] of digests) rememberDigest(join(target, PACKAGE, name), digest);
  return entry;
}
