import { join } from "node:path";
import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import { writeFileAtomic } from "../os/atomic-file.ts";
import { exclusively } from "../os/exclusive.ts";
import { Fields } from "../project/fields.ts";
import type { Project } from "../project/project.ts";
import { isVersion } from "../project/versions.ts";
import { readYamlFile, type YamlNode } from "../project/yaml.ts";
import { type Hash, isHash } from "./hashes.ts";
import { formatModulePins, type ModulePins, readModulePins } from "./module-lock.ts";
import { isPlatform, type Platform } from "./platform.ts";

export const LOCK_FILE = "cairn.lock";
const FORMAT = 1;
const HEADING = '# Written by "cairn provider install". Commit it: it pins the version and content of each provider.';

export type PlatformHashes = Map<Platform, Hash[]>;

export interface Pin {
  source: string;
  version: string;
  /** Where a Pulumi plugin's archives are, if the project file can't say. */
  url?: string;
  hashes: PlatformHashes;
}

/** By package name. */
export type Lock = Map<string, Pin>;

/**
 * Empty if there is no lock file.
 * @throws `invalid_yaml`, `invalid_lock`, `format_too_new`
 */
export function readLock(project: Project): Lock {
  return readLockFile(project).lock;
}

export function readLockedModules(project: Project): ModulePins {
  return readLockFile(project).modules;
}

function readLockFile(project: Project): { lock: Lock; modules: ModulePins } {
  const lock: Lock = new Map();
  const file = readYamlFile(join(project.filesDir, LOCK_FILE), LOCK_FILE);
  if (!file) return { lock, modules: new Map() };
  const fields = new Fields(file, "invalid_lock");
  fields.checkFormat(FORMAT);
  const top = fields.record(file.root, LOCK_FILE, ["format", "providers", "modules"]);
  for (const [pkg, { keyOffset, value }] of fields.entries(top.providers, "providers")) {
    const nodes = fields.record(value, pkg, ["source", "version", "url", "hashes"]);
    const [source, version = ""] = [fields.text(nodes.source, "source"), fields.text(nodes.version, "version")];
    if (source !== undefined && isVersion(version)) {
      lock.set(pkg, { source, version, url: fields.text(nodes.url, "url"), hashes: readHashes(fields, nodes.hashes) });
    } else fields.fail(keyOffset, `${pkg} needs a source and one exact version in ${LOCK_FILE}`, RESTORE);
  }
  const modules = readModulePins(fields, top.modules, RESTORE);
  fields.finish();
  return { lock, modules };
}

const RESTORE = `Restore ${LOCK_FILE} from version control, or remove it and run "cairn provider install".`;

function readHashes(fields: Fields, node: YamlNode | undefined): PlatformHashes {
  const hashes: PlatformHashes = new Map();
  for (const [platform, { keyOffset, value }] of fields.entries(node, "hashes")) {
    const list = fields.texts(value, platform);
    if (isPlatform(platform) && list.every(isHash)) hashes.set(platform, list);
    else fields.fail(keyOffset, `a hash for ${platform} in ${LOCK_FILE} is damaged`, RESTORE);
  }
  return hashes;
}

export function formatLock(lock: Lock, modules: ModulePins = new Map()): string {
  const lines = [HEADING, `format: ${FORMAT}`, "providers:"];
  for (const [pkg, { source, version, url, hashes }] of byKey(lock)) {
    lines.push(`  ${pkg}:`, `    source: ${source}`, `    version: ${version}`);
    if (url !== undefined) lines.push(`    url: ${JSON.stringify(url)}`);
    lines.push("    hashes:");
    for (const [platform, list] of byKey(hashes)) {
      lines.push(`      ${platform}:`, ...[...new Set(list)].sort().map((hash) => `        - ${hash}`));
    }
  }
  return `${[...lines, ...formatModulePins(modules)].join("\n")}\n`;
}

function byKey<T>(map: Map<string, T>): [string, T][] {
  return [...map].sort(([a], [b]) => (a < b ? -1 : 1));
}

/**
 * Changes the lock as it stands on disk. A lock that still means the same is not rewritten.
 * @returns whether it was written
 * @throws `lock_unwritable`
 */
export async function updateLock(
  project: Project,
  change: (lock: Lock, modules: ModulePins) => void,
): Promise<boolean> {
  const path = join(project.filesDir, LOCK_FILE);
  using _ = await exclusively(path);
  const { lock, modules } = readLockFile(project);
  const before = formatLock(lock, modules);
  change(lock, modules);
  const after = formatLock(lock, modules);
  if (after === before) return false;
  try {
    writeFileAtomic(path, after, { sync: true });
    return true;
  } catch (error) {
    throw new CairnError({ code: "lock_unwritable", message: `cannot write ${path}: ${messageOf(error)}` });
  }
}

/** {@link updateLock} for a run, which only warns if the project's directory can't be written. */
export async function tryUpdateLock(
  project: Project,
  emit: Emit,
  change: (lock: Lock, modules: ModulePins) => void,
): Promise<void> {
  try {
    await updateLock(project, change);
  } catch (error) {
    if (codeOf(error) !== "lock_unwritable") throw error;
    emit({ event: "log", severity: "warning", message: messageOf(error) });
  }
}

/** The union of the hashes, by platform. */
export function mergeHashes(...all: PlatformHashes[]): PlatformHashes {
  const merged: PlatformHashes = new Map();
  for (const [platform, hashes] of all.flatMap((each) => [...each])) {
    if (hashes.length > 0) merged.set(platform, [...new Set([...(merged.get(platform) ?? []), ...hashes])]);
  }
  return merged;
}
