import { dirname, join } from "node:path";
import { CairnError } from "../model/errors.ts";
import { isPackaged } from "../model/provider-kinds.ts";
import { readJsonFile } from "../project/json.ts";
import type { Project } from "../project/project.ts";
import { downloadToCache, remoteFor, resolveVersion, withDownload } from "./download.ts";
import { chooseCopy, chooseEntry, type Installed, openCopy, openEntry, type Wanted } from "./find.ts";
import { compareHashes, directoryHash, fileDigest, type Hash } from "./hashes.ts";
import type { Transfer } from "./http.ts";
import { type Lock, mergeHashes, type Pin, type PlatformHashes, tryUpdateLock } from "./lock-file.ts";
import { isOffline, missingProvider } from "./missing.ts";
import { listedHashes } from "./network-mirror.ts";
import { type Platform, THIS_PLATFORM } from "./platform.ts";
import { type LocalCopy, localCopies } from "./plugin-path.ts";
import { mapIn } from "./remote.ts";
import { LAYOUTS, type Requirement, sourceOf } from "./requirement.ts";

interface InstallOptions extends Transfer {
  /** Other machines' platforms, whose packages are fetched so that the lock has every kind of hash for them. */
  platforms?: Platform[];
  /** Choose the version and trust the content afresh, whatever the lock says. */
  upgrade?: boolean;
}

/** The packaged providers that the project file names, or for a Pulumi project, the plugins that its lock file pins. */
export function requirementsOf(project: Project, lock: Lock): Requirement[] {
  const named = Object.entries(project.providers).flatMap(([pkg, spec]) => (isPackaged(spec) ? { ...spec, pkg } : []));
  if (project.flavor !== "pulumi") return named;
  return [...lock].flatMap(([pkg, { source, version, url }]): Requirement[] =>
    source.startsWith("pulumi:") ? [{ kind: "pulumi", pkg, source: source.slice("pulumi:".length), version, url }] : [],
  );
}

/** Downloads what a run is missing, or takes what it found in the cache, and pins that if nothing was pinned. */
export async function installForRun(
  project: Project,
  wanted: Wanted,
  cached: Installed | undefined,
  transfer: Transfer,
): Promise<Installed> {
  const { requirement } = wanted;
  const installed = cached ?? (await fetchPackage(wanted, transfer));
  if (wanted.pin || !(requirement.pkg in project.providers)) return installed;
  const pin = pinOf(project, wanted, installed);
  await tryUpdateLock(project, transfer.emit, (lock) => {
    if (!lock.has(requirement.pkg)) lock.set(requirement.pkg, pin);
  });
  return installed;
}

/**
 * Makes a provider available on this machine, and gives what the lock should hold for it. An existing pin gains
 * hashes only for a platform that it lacks, or that was asked for.
 * @throws `provider_missing`, `hash_mismatch`, and what a download throws.
 */
export async function installProvider(
  project: Project,
  requirement: Requirement,
  locked: Pin | undefined,
  options: InstallOptions,
): Promise<{ installed: Installed; pin: Pin }> {
  const before = options.upgrade ? undefined : locked;
  const wanted = lenient({ requirement, pin: before, platform: THIS_PLATFORM });
  const platforms = options.platforms ?? [];
  let pin = before;
  for (const platform of platforms) if (pin) pin = await withPlatform(project, { requirement, pin, platform }, options);
  const installed = await obtain(project, pin?.hashes.has(THIS_PLATFORM) ? { ...wanted, pin } : wanted, options);
  if (!pin) {
    pin = pinOf(project, wanted, installed);
    for (const platform of platforms) pin = await withPlatform(project, { requirement, pin, platform }, options);
  } else if (!pin.hashes.has(THIS_PLATFORM)) pin = withHashes(pin, THIS_PLATFORM, installed.hashes());
  return { installed, pin };
}

/** Turns a pin that has no hash for the platform into a plain requirement of its version, so that no hash is checked. */
export function lenient(wanted: Wanted): Wanted {
  const { requirement, pin, platform } = wanted;
  if (!pin || pin.hashes.has(platform)) return wanted;
  return { requirement: { ...requirement, version: pin.version }, pin: undefined, platform };
}

/** The search path comes first. With no pin, the source is asked for its newest version before the cache is used. */
async function obtain(project: Project, wanted: Wanted, transfer: Transfer): Promise<Installed> {
  const copy = chooseCopy(project, wanted);
  const entry = copy?.version === undefined ? chooseEntry(wanted) : undefined;
  if (copy && !entry) return openCopy(wanted, copy);
  const pinned = wanted.pin?.hashes.get(wanted.platform) ?? [];
  if (entry && (isOffline() || compareHashes(entry.hashes, pinned) === "match")) return openEntry(wanted, entry);
  if (isOffline()) throw missingProvider(project, wanted);
  return fetchPackage(wanted, transfer);
}

async function fetchPackage(wanted: Wanted, transfer: Transfer): Promise<Installed> {
  const remote = remoteFor(wanted.requirement, transfer);
  return openEntry(wanted, await downloadToCache(remote, wanted, await resolveVersion(remote, wanted), transfer));
}

async function withPlatform(project: Project, wanted: Wanted & { pin: Pin }, transfer: Transfer): Promise<Pin> {
  const { requirement, pin, platform } = wanted;
  const pinned = pin.hashes.get(platform) ?? [];
  if (pinned.some((hash) => !hash.startsWith("zh:"))) return pin;
  const copy = chooseCopy(project, wanted);
  // An unpacked copy can't be checked against an archive's hash, so then the archive itself is needed.
  if (copy && (copy.form === "archive" || pinned.length === 0)) {
    return withHashes(pin, platform, (await openCopy(lenient(wanted), copy)).hashes());
  }
  if (isOffline()) throw missingProvider(project, wanted);
  const remote = remoteFor(requirement, transfer);
  return withHashes(pin, platform, await withDownload(remote, wanted, pin.version, transfer, ({ hashes }) => hashes));
}

export function withHashes(pin: Pin, platform: Platform, hashes: Hash[]): Pin {
  return { ...pin, hashes: mergeHashes(pin.hashes, new Map([[platform, hashes]])) };
}

/** A pin with the hashes that the package's source offers, for every platform that it has. */
export function pinOf(project: Project, { requirement, platform }: Wanted, installed: Installed): Pin {
  const { version, source } = installed;
  if (version === undefined) {
    throw new CairnError({
      code: "version_required",
      message: `${installed.executable} does not say which version it is, so it can't be pinned`,
      hint: `Run "cairn provider add ${sourceOf(requirement)}@VERSION".`,
    });
  }
  const offered = "entry" in source ? source.entry.offered : localHashes(project, requirement, version, source.copy);
  const hashes = mergeHashes(offered ?? new Map(), new Map([[platform, installed.hashes()]]));
  return newPin(project, requirement, version, hashes);
}

export function newPin(project: Project, requirement: Requirement, version: string, hashes: PlatformHashes): Pin {
  const url = project.flavor === "pulumi" && requirement.kind === "pulumi" ? requirement.url : undefined;
  return { source: sourceOf(requirement), version, url, hashes };
}

/** The hashes for other platforms: of their copies on the search path, and those that a mirror's own document lists. */
function localHashes(project: Project, requirement: Requirement, version: string, used: LocalCopy): PlatformHashes {
  const hashes: PlatformHashes = new Map();
  const platform = used.platform ?? THIS_PLATFORM;
  for (const { form, path, ...copy } of localCopies(project, requirement)) {
    if (copy.version !== version || !copy.platform || copy.platform === platform || hashes.has(copy.platform)) continue;
    hashes.set(copy.platform, [form === "archive" ? `zh:${fileDigest(path)}` : directoryHash(path)]);
  }
  if (used.form !== "archive" || !LAYOUTS[requirement.kind].indexed) return hashes;
  const listed = listedHashes(mapIn(readJsonFile(join(dirname(used.path), `${version}.json`))));
  listed.delete(platform);
  return mergeHashes(listed, hashes);
}
