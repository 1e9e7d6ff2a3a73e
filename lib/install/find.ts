import { CairnError } from "../model/errors.ts";
import { PROVIDER_KINDS } from "../model/provider-kinds.ts";
import { mayExecute } from "../os/paths.ts";
import type { Project } from "../project/project.ts";
import { compareVersions, newestVersion, satisfies } from "../project/versions.ts";
import { type CacheEntry, cacheEntries, entryDir, intactPackage, readEntry } from "./cache.ts";
import { compareHashes, directoryHash, fileDigest, type Hash } from "./hashes.ts";
import { LOCK_FILE, type Lock, type Pin } from "./lock-file.ts";
import { type Platform, THIS_PLATFORM } from "./platform.ts";
import { type LocalCopy, localCopies } from "./plugin-path.ts";
import { describe, type Requirement, sourceOf } from "./requirement.ts";
import { checkPin, findExecutable, type Subject } from "./verify.ts";

/** A provider's package on this machine. */
export interface Installed {
  version: string | undefined;
  executable: string;
  /** The directory of the package, unless it is a lone executable. */
  dir?: string;
  /** Computed on demand: with no lock to check against, nothing is hashed. */
  hashes(): Hash[];
  /** Where it was found. */
  source: { copy: LocalCopy } | { entry: CacheEntry };
}

/** What to look for. With a pin, only its version will do, and only with its content. */
export interface Wanted {
  requirement: Requirement;
  pin: Pin | undefined;
  platform: Platform;
}

/** The lock's pin, unless the project now asks for another source or version. */
export function usablePin(lock: Lock, requirement: Requirement): Pin | undefined {
  const { pkg, version } = requirement;
  const pin = lock.get(pkg);
  const fits = pin?.source === sourceOf(requirement) && (version === undefined || satisfies(pin.version, version));
  return fits ? pin : undefined;
}

/** @throws `lock_outdated` if the project now asks for something else. */
export function requirePin(lock: Lock, requirement: Requirement): Pin | undefined {
  const pin = lock.get(requirement.pkg);
  if (!pin || usablePin(lock, requirement)) return pin;
  throw new CairnError({
    code: "lock_outdated",
    message: `${LOCK_FILE} pins ${requirement.pkg} to ${pin.source} ${pin.version}, and the project asks for ${describe(requirement)}`,
    hint: `Run "cairn provider install" to bring ${LOCK_FILE} up to date.`,
  });
}

/** The pinned version, or else the newest of `versions` that is allowed. */
export function chooseVersion({ requirement, pin }: Wanted, versions: string[]): string | undefined {
  if (pin) return versions.find((version) => version === pin.version);
  if (PROVIDER_KINDS[requirement.kind].ranges || requirement.version)
    return newestVersion(versions, requirement.version);
  return versions.toSorted(compareVersions).at(-1);
}

/** The best copy outside the cache. One whose name gives no version comes last, and stands for any. */
export function chooseCopy(project: Project, wanted: Wanted): LocalCopy | undefined {
  const copies = localCopies(project, wanted.requirement).filter(
    (copy) => (copy.platform ?? THIS_PLATFORM) === wanted.platform,
  );
  const version = chooseVersion(
    wanted,
    copies.flatMap((copy) => copy.version ?? []),
  );
  return copies.find((copy) => copy.version === version);
}

/**
 * The wanted package from the search path, or else from the cache, checked against its pin.
 * @throws `hash_mismatch`, `hash_missing`, and what unpacking an archive throws.
 */
export async function findInstalled(project: Project, wanted: Wanted): Promise<Installed | undefined> {
  const copy = chooseCopy(project, wanted);
  const entry = copy?.version === undefined ? chooseEntry(wanted) : undefined;
  return entry ? openEntry(wanted, entry) : copy && openCopy(wanted, copy);
}

/** Without a pin, only a download counts: a local archive is there only while the search path names it. */
export function chooseEntry(wanted: Wanted): CacheEntry | undefined {
  const pinned = wanted.pin?.hashes.get(wanted.platform) ?? [];
  const entries = cacheEntries(wanted.requirement, wanted.platform).filter((entry) => wanted.pin || entry.offered);
  const version = chooseVersion(
    wanted,
    entries.map((entry) => entry.version),
  );
  const builds = entries.filter((entry) => entry.version === version);
  return builds.find((entry) => compareHashes(entry.hashes, pinned) === "match") ?? builds[0];
}

export function openEntry({ requirement, pin, platform }: Wanted, entry: CacheEntry): Installed {
  const subject = { requirement, version: entry.version, platform, from: `the cache (${entry.dir})` };
  if (pin) checkPin(subject, entry.hashes, pin);
  const dir = intactPackage(requirement, entry);
  const executable = findExecutable(dir, subject);
  return { version: entry.version, executable, dir, hashes: () => entry.hashes, source: { entry } };
}

export async function openCopy(wanted: Wanted, copy: LocalCopy): Promise<Installed> {
  const { requirement, pin, platform } = wanted;
  const version = copy.version ?? pin?.version ?? requirement.version;
  const subject = { requirement, version, platform, from: copy.path };
  if (copy.form === "archive") {
    const entry = await cacheArchive({ ...subject, version: version ?? "" }, pin);
    return { ...openEntry({ ...wanted, pin: undefined }, entry), source: { copy } };
  }
  const dir = copy.form === "directory" ? copy.path : undefined;
  const hashes = (): Hash[] => [dir === undefined ? `exe:${fileDigest(copy.path)}` : directoryHash(dir)];
  const executable = dir === undefined ? copy.path : findExecutable(dir, subject);
  if (pin) checkPin(subject, withArchiveHashes(wanted, hashes()), pin);
  if (platform === THIS_PLATFORM) requireExecutable(executable);
  return { version, executable, dir: dir ?? copy.dir, hashes, source: { copy } };
}

/** A lock may know only an archive's hash. A cached archive with the same content shows that an unpacked copy matches it. */
function withArchiveHashes({ requirement, pin, platform }: Wanted, content: Hash[]): Hash[] {
  const pinned = pin?.hashes.get(platform) ?? [];
  if (compareHashes(content, pinned) !== "unverifiable") return content;
  const bridges = (entry: CacheEntry): boolean =>
    compareHashes(entry.hashes, pinned) === "match" && compareHashes(content, entry.hashes) === "match";
  return [...content, ...(cacheEntries(requirement, platform).find(bridges)?.hashes ?? [])];
}

async function cacheArchive(subject: Subject & { version: string }, pin: Pin | undefined): Promise<CacheEntry> {
  const { requirement, version, platform, from } = subject;
  const hash = `zh:${fileDigest(from)}`;
  const check = <T extends { hashes: Hash[] } | undefined>(found: T): T => {
    if (found && pin) checkPin(subject, found.hashes, pin);
    return found;
  };
  if (pin?.hashes.get(platform)?.some((each) => each.startsWith("zh:"))) check({ hashes: [hash] });
  const cached = (): CacheEntry | undefined =>
    check(readEntry(entryDir(requirement, version, platform, hash), version, platform));
  const present = cached();
  if (present) return present;
  const { addToCache, unpackInto, withStaging } = await import("./store.ts");
  return withStaging(subject, undefined, async (staging) => {
    return cached() ?? addToCache(subject, check(await unpackInto(staging, subject, from, hash)));
  });
}

function requireExecutable(path: string): void {
  if (mayExecute(path)) return;
  throw new CairnError({
    code: "invalid_package",
    message: `the provider ${path} is not executable`,
    hint: "Run chmod +x on it, and keep it on a file system that is not mounted noexec.",
  });
}
