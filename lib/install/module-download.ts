/** Gets a module's package from its own source. */
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { CairnError } from "../model/errors.ts";
import { compareVersions, newestVersion } from "../project/versions.ts";
import { HttpClient, shown, type Transfer } from "./http.ts";
import { copyPackage } from "./module-cache.ts";
import { checkOut } from "./module-git.ts";
import type { ModulePin } from "./module-lock.ts";
import { followPointer, ModuleRegistry } from "./module-registry.ts";
import { type ArchiveSource, invalidModule, type ModuleAddress, parseModuleSource } from "./module-source.ts";
import { unpack } from "./unpack.ts";

const MAX_POINTERS = 10;
const CHECKSUMS: Readonly<Record<number, string>> = { 32: "md5", 40: "sha1", 64: "sha256", 128: "sha512" };

export interface Download extends Transfer {
  /** Empty, for the package's files. */
  dir: string;
  scratch: string;
  /** A registry module's versions that will do. */
  constraint: string | undefined;
  /** The commit to take, wherever its branch or tag has moved. */
  commit: string | undefined;
}

type Found = Omit<ModulePin, "source" | "constraint" | "hash">;

/** The client for a URL: one that is already in use keeps its login for its own host. */
function clientFor(url: URL, transfer: Transfer, earlier: HttpClient | undefined): HttpClient {
  return earlier?.trusts(url) && !url.username ? earlier : new HttpClient(url, transfer);
}

async function getArchive(
  { url, format, checksum }: ArchiveSource,
  id: string,
  client: HttpClient,
  download: Download,
): Promise<void> {
  const path = join(download.scratch, `archive.${format}`);
  if ((await client.download(url, path, id)) === undefined)
    throw new CairnError({ code: "module_not_found", message: `there is no archive at ${shown(url)}` });
  if (checksum !== undefined) {
    const digits = /^(?:(?:md5|sha\d+):)?([\da-f]+)$/.exec(checksum.toLowerCase())?.[1] ?? "";
    const algorithm = CHECKSUMS[digits.length];
    if (!algorithm) throw invalidModule(id, "has a checksum that is not MD5, SHA-1, SHA-256 or SHA-512 in hexadecimal");
    if (createHash(algorithm).update(readFileSync(path)).digest("hex") !== digits)
      throw new CairnError({
        code: "hash_mismatch",
        message: `hash mismatch: ${shown(url)} does not have the checksum that its source gives`,
      });
  }
  await unpack(path, download.dir, `the archive of the module ${id}`);
}

async function get({ from, id }: ModuleAddress, download: Download, earlier?: HttpClient, hops = 0): Promise<Found> {
  const follow = async (location: string, client: HttpClient): Promise<Found> => {
    const next = parseModuleSource(location);
    if (next.from.kind === "registry" || next.from.kind === "directory" || hops === MAX_POINTERS)
      throw invalidModule(id, "does not lead to a git repository or an archive");
    const found = await get(next, download, client, hops + 1);
    return { ...found, subdir: posix.join(found.subdir ?? "", next.subdir).replace(/^\.$/, "") || undefined };
  };
  switch (from.kind) {
    case "registry": {
      const registry = new ModuleRegistry(from, download);
      const versions = await registry.versions();
      const version = newestVersion(versions.keys(), download.constraint);
      if (version !== undefined)
        return {
          ...(await follow(await registry.location(versions.get(version) ?? version), registry.client)),
          version,
        };
      throw new CairnError({
        code: "version_not_found",
        message: `${from.host} has no version of the module ${from.path} that meets "${download.constraint ?? ">= 0"}"`,
        hint:
          versions.size > 0
            ? `Its newest are ${[...versions.keys()].sort(compareVersions).slice(-5).join(", ")}.`
            : undefined,
      });
    }
    case "pointer": {
      const client = clientFor(from.url, download, earlier);
      const url = new URL(from.url);
      url.searchParams.set("terraform-get", "1");
      return follow(await followPointer(client, url), client);
    }
    case "archive":
      await getArchive(from, id, clientFor(from.url, download, earlier), download);
      return {};
    case "git": {
      const checkout = join(download.scratch, "checkout");
      mkdirSync(checkout);
      const commit = await checkOut({ ...from, ref: download.commit ?? from.ref }, checkout, download.stop);
      copyPackage(checkout, download.dir, id);
      return { commit };
    }
    case "directory":
      copyPackage(from.path, download.dir, id);
      return {};
  }
}

/** @throws `module_not_found`, `version_not_found`, `hash_mismatch`, and what a download throws. */
export function downloadModule(address: ModuleAddress, download: Download): Promise<Found> {
  return get(address, download);
}
