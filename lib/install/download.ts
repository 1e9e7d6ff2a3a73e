import { join } from "node:path";
import { CairnError } from "../model/errors.ts";
import type { PackagedKind } from "../model/provider-kinds.ts";
import { compareVersions } from "../project/versions.ts";
import { type CacheEntry, cacheEntries } from "./cache.ts";
import { chooseVersion, type Wanted } from "./find.ts";
import { compareHashes, type Hash } from "./hashes.ts";
import { shown, type Transfer } from "./http.ts";
import { mergeHashes, type PlatformHashes } from "./lock-file.ts";
import { NetworkMirror } from "./network-mirror.ts";
import { PluginServer } from "./plugin-server.ts";
import { Registry } from "./registry.ts";
import type { Release, Remote } from "./remote.ts";
import { archiveName, describe, type Requirement, sourceOf } from "./requirement.ts";
import { SeveralRemotes } from "./several-remotes.ts";
import { addToCache, type Unpacked, unpackInto, type Versioned, withStaging } from "./store.ts";
import { type Installation, installationFor } from "./terraform-settings.ts";
import { checkHashes, checkPin } from "./verify.ts";

/** A download that has passed every check. It lasts as long as its staging directory. */
interface Downloaded extends Unpacked {
  archive: string;
  /** For every platform that the source tells of, and this one. */
  offered: PlatformHashes;
}

/** `mirror` is `CAIRN_MIRROR`, which takes every download. */
const REMOTES: Record<PackagedKind, (mirror: URL | undefined, requirement: Requirement, transfer: Transfer) => Remote> =
  {
    terraform(mirror, requirement, transfer) {
      if (mirror) return new NetworkMirror(mirror, requirement, transfer);
      const installation = installationFor(requirement);
      return installation ? allowedRemote(installation, requirement, transfer) : new Registry(requirement, transfer);
    },
    pulumi: (mirror, requirement, transfer) => new PluginServer(mirror, requirement, transfer),
  };

/**
 * Where the provider is downloaded from.
 * @throws `invalid_url`, `invalid_settings`, `provider_missing`, `unsupported`
 */
export function remoteFor(requirement: Requirement, transfer: Transfer): Remote {
  return REMOTES[requirement.kind](mirrorUrl(), requirement, transfer);
}

/** The sources that Terraform's `provider_installation` block allows. */
function allowedRemote({ file, methods }: Installation, requirement: Requirement, transfer: Transfer): Remote {
  const [first, ...others] = methods.flatMap((method): Remote[] => {
    if (method.kind === "direct") return [new Registry(requirement, transfer)];
    if (method.kind !== "network_mirror") return [];
    return [new NetworkMirror(baseUrl(method.url, `the url of a network_mirror in ${file}`), requirement, transfer)];
  });
  if (first) return others.length > 0 ? new SeveralRemotes(first, others) : first;
  const hint =
    "Add a direct or network_mirror entry for it, or set TF_CLI_CONFIG_FILE=/dev/null to do without the file.";
  if (methods.some(({ kind }) => kind === "oci_mirror"))
    throw new CairnError({ code: "unsupported", message: `Cairn can't use the oci_mirror in ${file}`, hint });
  const dirs = methods.flatMap((method) => (method.kind === "filesystem_mirror" ? method.path : []));
  const message = `the provider ${describe(requirement)} is not ${dirs.length > 0 ? `in ${dirs.join(" or ")}` : "installed"}, and provider_installation in ${file} allows no download of it`;
  throw new CairnError({ code: "provider_missing", message, hint });
}

export function mirrorUrl(): URL | undefined {
  return process.env.CAIRN_MIRROR ? baseUrl(process.env.CAIRN_MIRROR, "CAIRN_MIRROR") : undefined;
}

function baseUrl(text: string, setting: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    const message = `${setting} must be an https:// or http:// address`;
    throw new CairnError({ code: "invalid_url", message, hint: "A mirror in a directory goes in CAIRN_PLUGIN_PATH." });
  }
  if (!url.pathname.endsWith("/")) url.pathname += "/";
  return url;
}

/**
 * The pinned version, or the newest that meets the constraint. One that speaks an unknown protocol is taken only
 * if there is no other, so that its download names the cause.
 * @throws `version_not_found`
 */
export async function resolveVersion(remote: Remote, wanted: Wanted): Promise<string> {
  if (wanted.pin) return wanted.pin.version;
  const listed = await remote.versions();
  const all = listed.map(({ version }) => version).sort(compareVersions);
  const usable = listed.filter((item) => item.usable).map(({ version }) => version);
  const version = chooseVersion(wanted, usable) ?? chooseVersion(wanted, all);
  if (version !== undefined) return version;
  const { requirement } = wanted;
  throw new CairnError({
    code: "version_not_found",
    message: `${remote.name} has no version of ${sourceOf(requirement)} that meets "${requirement.version ?? ">= 0"}"`,
    hint: all.length > 0 ? `Its newest are ${all.slice(-5).join(", ")}.` : undefined,
  });
}

/** Downloads a package into the cache, unless the cache has that very archive, as it may after waiting for another run. */
export function downloadToCache(
  remote: Remote,
  wanted: Wanted,
  version: string,
  transfer: Transfer,
): Promise<CacheEntry> {
  const { requirement, platform } = wanted;
  const subject = { requirement, version, platform, from: remote.name };
  return withStaging(subject, transfer.stop, async (staging) => {
    const release = await remote.release(version, platform);
    const promised = release.hashes.get(platform) ?? [];
    const cached = cacheEntries(requirement, platform).find(
      (entry) => entry.version === version && entry.offered && compareHashes(entry.hashes, promised) === "match",
    );
    if (cached) return { ...cached, offered: mergeHashes(release.hashes, new Map([[platform, cached.hashes]])) };
    const downloaded = await download(remote, release, wanted, subject, staging, transfer);
    return addToCache(subject, downloaded, downloaded.offered);
  });
}

/** Downloads and checks a package without touching the cache, and lends it to `use`. */
export function withDownload<T>(
  remote: Remote,
  wanted: Wanted,
  version: string,
  transfer: Transfer,
  use: (downloaded: Downloaded) => T,
): Promise<T> {
  const subject = { requirement: wanted.requirement, version, platform: wanted.platform, from: remote.name };
  return withStaging(subject, transfer.stop, async (staging) => {
    const release = await remote.release(version, wanted.platform);
    return use(await download(remote, release, wanted, subject, staging, transfer));
  });
}

async function download(
  remote: Remote,
  release: Release,
  { pin }: Wanted,
  subject: Versioned,
  staging: string,
  { emit }: Transfer,
): Promise<Downloaded> {
  const { requirement, version, platform } = subject;
  const what = describe(requirement, version);
  const archive = join(staging, archiveName(requirement, version, platform));
  const hash = await remote.client.download(release.url, archive, `${what} (${platform})`);
  if (hash === undefined) {
    throw new CairnError({
      code: "provider_not_found",
      message: `${remote.name} has no archive of ${what} for the platform ${platform}: there is nothing at ${shown(release.url)}`,
    });
  }
  const check = (hashes: Hash[]): void => {
    const hint = "Nothing was installed. The download was cut off or tampered with, or the source is at fault.";
    checkHashes(subject, hashes, release.hashes.get(platform) ?? [], "its source", hint);
    if (pin && compareHashes(hashes, pin.hashes.get(platform) ?? []) !== "unverifiable") checkPin(subject, hashes, pin);
  };
  // An archive is opened only once its own hash has passed.
  check([hash]);
  const unpacked = await unpackInto(staging, subject, archive, hash);
  check(unpacked.hashes);
  const signed = release.signer === undefined ? "" : `, signed by the key ${release.signer}`;
  emit({ event: "log", severity: "info", message: `Downloaded ${what} for ${platform} from ${remote.name}${signed}` });
  return { ...unpacked, archive, offered: mergeHashes(release.hashes, new Map([[platform, unpacked.hashes]])) };
}
