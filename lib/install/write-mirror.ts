import { cpSync, existsSync, mkdirSync, realpathSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import type { PropertyMap } from "../model/value.ts";
import { draftBeside, writeFileAtomic } from "../os/atomic-file.ts";
import { readJsonFile } from "../project/json.ts";
import type { Project } from "../project/project.ts";
import { remoteFor, resolveVersion, withDownload } from "./download.ts";
import { chooseCopy, findInstalled, type Installed, type Wanted } from "./find.ts";
import type { Hash } from "./hashes.ts";
import type { Transfer } from "./http.ts";
import { lenient, newPin, pinOf, withHashes } from "./install.ts";
import type { Pin } from "./lock-file.ts";
import { isOffline, missingProvider } from "./missing.ts";
import type { Platform } from "./platform.ts";
import { mapIn } from "./remote.ts";
import { archiveName, LAYOUTS, type Requirement } from "./requirement.ts";

interface Target {
  mirror: string;
  requirement: Requirement;
  version: string;
  platform: Platform;
}

/**
 * Puts one package in a mirror directory, checked against its pin. An archive is filed with the documents that a
 * network mirror serves; a package that is here only unpacked is copied so.
 * @returns where it went, and the pin with its hashes
 * @throws `mirror_unwritable`, and what installing throws.
 */
export async function addToMirror(
  project: Project,
  mirror: string,
  wanted: Wanted,
  transfer: Transfer,
): Promise<{ path: string; pin: Pin }> {
  const { requirement, pin, platform } = wanted;
  const local = lenient(wanted);
  if (isOffline() || chooseCopy(project, local)) {
    const installed = await findInstalled(project, local);
    if (!installed) throw missingProvider(project, wanted);
    const pinned = pin ? withHashes(pin, platform, installed.hashes()) : pinOf(project, wanted, installed);
    const target = { mirror, requirement, version: pinned.version, platform };
    return { path: writing(mirror, () => fileInstalled(target, installed)), pin: pinned };
  }
  const remote = remoteFor(requirement, transfer);
  const version = await resolveVersion(remote, wanted);
  return withDownload(remote, wanted, version, transfer, ({ archive, hashes, offered }) => ({
    path: writing(mirror, () => fileArchive({ mirror, requirement, version, platform }, archive, hashes)),
    pin: pin ? withHashes(pin, platform, hashes) : newPin(project, requirement, version, offered),
  }));
}

function writing<T>(mirror: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof CairnError || codeOf(error) === undefined) throw error;
    throw new CairnError({ code: "mirror_unwritable", message: `cannot write to ${mirror}: ${messageOf(error)}` });
  }
}

function providerDir({ mirror, requirement }: Target): string {
  return join(mirror, ...LAYOUTS[requirement.kind].mirrorFolder(requirement));
}

function fileInstalled(target: Target, { source, dir, executable, hashes }: Installed): string {
  const { requirement, version, platform } = target;
  if ("copy" in source && source.copy.form === "archive") return fileArchive(target, source.copy.path, hashes());
  const folder = LAYOUTS[requirement.kind].unpackedFolder(requirement, version, platform);
  if (folder) return place(dir ?? executable, join(providerDir(target), ...folder));
  const message = `the plugin ${requirement.source} for ${platform} is here only unpacked, and a mirror needs its archive`;
  throw new CairnError({ code: "provider_missing", message, hint: "Run this where its download URL can be reached." });
}

function fileArchive(target: Target, archive: string, hashes: Hash[]): string {
  const { requirement, version, platform } = target;
  const [dir, name] = [providerDir(target), archiveName(requirement, version, platform)];
  const path = place(archive, join(dir, name));
  if (LAYOUTS[requirement.kind].indexed) {
    addToDocument(join(dir, `${version}.json`), "archives", { [platform]: { url: name, hashes } });
    addToDocument(join(dir, "index.json"), "versions", { [version]: {} });
  }
  return path;
}

function addToDocument(path: string, section: string, entries: PropertyMap): void {
  const document = mapIn(readJsonFile(path));
  const merged = { ...document, [section]: { ...mapIn(document[section]), ...entries } };
  writeFileAtomic(path, `${JSON.stringify(merged, null, 2)}\n`);
}

/** Copies a file or a directory, so that a reader of the mirror never finds half of it. */
function place(from: string, to: string): string {
  if (existsSync(to) && realpathSync(to) === realpathSync(from)) return to;
  mkdirSync(dirname(to), { recursive: true });
  const draft = draftBeside(to);
  try {
    cpSync(from, draft, { recursive: true, dereference: true });
    rmSync(to, { recursive: true, force: true });
    renameSync(draft, to);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return to;
}
