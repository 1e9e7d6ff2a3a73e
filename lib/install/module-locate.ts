import { globSync } from "node:fs";
import { join, posix } from "node:path";
import { CairnError } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import { targetOf } from "../os/paths.ts";
import type { Project } from "../project/project.ts";
import { parseConstraint } from "../project/versions.ts";
import { LOCK_FILE, readLockedModules, tryUpdateLock } from "./lock-file.ts";
import { isOffline } from "./missing.ts";
import { cachedPackage, moduleCacheRoot } from "./module-cache.ts";
import type { InstalledModule } from "./module-install.ts";
import { fits, type ModulePin, pinKey } from "./module-lock.ts";
import { invalidModule, parseModuleSource } from "./module-source.ts";

export interface LocateModuleOptions {
  /** Whether a missing module is downloaded, and one that is not pinned is pinned. */
  install: boolean;
  /** Choose the version and trust the content afresh, whatever the lock says. */
  upgrade?: boolean;
  /** Leaves the lock file as it is, for the caller to record the pin. */
  deferPin?: boolean;
  emit?: Emit;
  stop?: AbortSignal;
}

export interface LocatedModule {
  packageDir: string;
  subdir: string;
  /** Absent for an absolute path, whose files are used where they are. */
  pin?: ModulePin;
}

/** The packages found for each project so far, so that calls of one package get it once and agree on it. */
const chosen = new WeakMap<Project, ModulePin[]>();

/** A registry may say `*` for the one directory at the top of an archive. */
function resolveSubdir(packageDir: string, pattern: string, id: string): string {
  if (!pattern.includes("*")) return pattern === "." ? "" : pattern;
  const found = globSync(pattern, { cwd: packageDir }).filter((path) =>
    targetOf(join(packageDir, path))?.isDirectory(),
  );
  if (found.length === 1) return found[0] as string;
  throw invalidModule(id, `has ${found.length} directories that match "${pattern}", and needs one`);
}

function missingModule(id: string, pin: ModulePin | undefined): CairnError {
  const name = pin ? `${[id, pin.version].join(" ").trim()} (pinned by ${LOCK_FILE})` : id;
  return new CairnError({
    code: "module_missing",
    message: `the module ${name} is not installed${isOffline() ? ", and CAIRN_OFFLINE is set" : ""}\nsearched: CAIRN_PLUGIN_PATH, the cache (${moduleCacheRoot()})`,
    hint: isOffline()
      ? `On a machine with a network, run "cairn provider mirror DIR", bring DIR and ${LOCK_FILE} here, and set CAIRN_PLUGIN_PATH to DIR.`
      : 'Run "cairn provider install".',
  });
}

/**
 * Finds a module that is not at a local path: in a bundle or the cache, else in a mirror, else by a download.
 * Whatever the lock file pins is checked against it.
 * @throws `module_missing`, `invalid_module`, `hash_mismatch`, and what a download throws.
 */
export async function locateModule(
  project: Project,
  { source, version: constraint }: { source: string; version?: string },
  { install, upgrade, deferPin, emit = () => {}, stop }: LocateModuleOptions,
): Promise<LocatedModule> {
  const address = parseModuleSource(source);
  const { id, from } = address;
  if (constraint !== undefined && from.kind !== "registry")
    throw invalidModule(
      source,
      "is not from a registry, so it has no version",
      from.kind === "git" ? "Put ?ref=TAG in its source." : undefined,
    );
  if (constraint !== undefined && !parseConstraint(constraint))
    throw invalidModule(
      source,
      `has the version "${constraint}", which is no constraint`,
      'Write one such as "~> 6.0".',
    );
  if (from.kind === "directory") return { packageDir: from.path, subdir: address.subdir };

  const pins = upgrade ? new Map<string, ModulePin>() : readLockedModules(project);
  const earlier = chosen.get(project) ?? [];
  const own = pins.get(pinKey({ source: id, constraint }));
  // A constraint that was edited keeps the version that it still allows, but takes no other call's.
  const unclaimed = [...pins.values()].filter((pin) => !earlier.some((other) => pinKey(other) === pinKey(pin)));
  const others = [...earlier.filter((pin) => pin.constraint === constraint), ...unclaimed];
  const locked = [...(own ? [own] : []), ...others].find((pin) => fits(pin, id, constraint));
  const cached = locked && cachedPackage(project, id, locked.hash);
  let found: InstalledModule | undefined = locked && cached ? { pin: locked, packageDir: cached } : undefined;
  if (!found && !project.supply) {
    const { installModule } = await import("./module-install.ts");
    found = await installModule(
      project,
      { address, constraint, pin: locked },
      { emit, stop, upgrade, download: install },
    );
  }
  if (!found) throw missingModule(id, locked);
  const { packageDir } = found;
  const pin = { ...found.pin, constraint };
  chosen.set(project, [...earlier, pin]);
  const subdir = resolveSubdir(packageDir, posix.join(pin.subdir ?? "", address.subdir), id);
  if (install && !own && !deferPin && !project.supply) {
    await tryUpdateLock(project, emit, (_, modules) => {
      if (!modules.has(pinKey(pin))) modules.set(pinKey(pin), pin);
    });
  }
  return { packageDir, subdir, pin };
}
