import { resolve } from "node:path";
import { CairnError } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import { isPackaged, PROVIDER_KINDS } from "../model/provider-kinds.ts";
import type { ProviderOrigin } from "../model/resource.ts";
import { isFile } from "../os/paths.ts";
import type { LocatedProvider, Project } from "../project/project.ts";
import { type ProviderSpec, packageNameFault } from "../project/provider-spec.ts";
import { isVersion, laterInMajor } from "../project/versions.ts";
import { findInstalled, type Installed, requirePin, usablePin, type Wanted } from "./find.ts";
import { fileDigest } from "./hashes.ts";
import { readLock } from "./lock-file.ts";
import { isOffline, missingProvider } from "./missing.ts";
import { type Platform, THIS_PLATFORM } from "./platform.ts";
import { originOf, type Requirement } from "./requirement.ts";

export interface LocateOptions {
  /** Whether a missing Terraform provider is downloaded, unless `CAIRN_OFFLINE` is set. A plugin never is. */
  install: boolean;
  /** The plugin version that the program asks for. The project file's own choice outranks it. */
  version?: string;
  /** Where the program or the state says that such a plugin can be downloaded. */
  url?: string;
  /** What state records for the package. It counts if the project no longer names the package. */
  recorded?: ProviderOrigin;
  /** Another machine's, for a bundle. */
  platform?: Platform;
  emit: Emit;
  stop?: AbortSignal;
}

/** `dir` is the whole package, where the executable has companions. */
export type Located = LocatedProvider & { dir?: string };

/**
 * Finds a package's provider: in a bundle, else on the search path, else in the cache, else by a download.
 * Whatever the lock file pins is checked against it. A package that nothing names is taken for a Pulumi plugin.
 * @throws `provider_missing`, `hash_mismatch`, `hash_missing`, `lock_outdated`, and what a download throws.
 */
export async function locateProvider(project: Project, pkg: string, options: LocateOptions): Promise<Located> {
  const supplied = await project.supply?.(pkg, options.version);
  if (supplied) return supplied;
  const spec = project.providers[pkg] ?? impliedSpec(pkg, options);
  if (!isPackaged(spec)) return locateFile(project, pkg, spec.source);
  const choices = choicesFor(project, { ...spec, pkg }, options.platform ?? THIS_PLATFORM);
  const [first] = choices;
  let installed: Installed | undefined;
  for (const wanted of choices) installed ??= await findInstalled(project, wanted);
  if (options.install && PROVIDER_KINDS[spec.kind].installedByRun && !isOffline() && !project.supply) {
    if (!installed || (!first.pin && "entry" in installed.source && pkg in project.providers)) {
      installed = await (await import("./install.ts")).installForRun(project, first, installed, options);
    }
  }
  if (!installed) throw missingProvider(project, first);
  return located(originOf(first.requirement, installed.version), installed.executable, installed.dir);
}

/** A package that the project does not name is what state records, or else a Pulumi plugin at the program's version. */
function impliedSpec(pkg: string, { recorded, version, url }: LocateOptions): ProviderSpec {
  const { kind, source }: ProviderOrigin = recorded ?? { kind: "pulumi", source: pkg };
  if (kind !== "pulumi" && kind !== "builtin") return { kind, source, version: recorded?.version };
  const fault = packageNameFault(pkg);
  if (fault) throw new CairnError({ code: "provider_missing", message: fault });
  const asked = (version || recorded?.version)?.replace(/^v/, "");
  return { kind: "pulumi", source, version: asked !== undefined && isVersion(asked) ? asked : undefined, url };
}

/** What will do, best first. A version that the project does not state is a preference: a later one serves too. */
function choicesFor(project: Project, requirement: Requirement, platform: Platform): [Wanted, ...Wanted[]] {
  const lock = readLock(project);
  if (requirement.pkg in project.providers) return [{ requirement, pin: requirePin(lock, requirement), platform }];
  const choice = (version: string | undefined): Wanted => {
    const each = { ...requirement, version };
    return { requirement: each, pin: usablePin(lock, each), platform };
  };
  const { version } = requirement;
  if (version === undefined) return [choice(undefined)];
  return [choice(version), choice(laterInMajor(version))];
}

function locateFile(project: Project, pkg: string, source: string): Located {
  const path = resolve(project.filesDir, source);
  if (isFile(path)) return located({ kind: "typescript", source }, path);
  throw new CairnError({
    code: "provider_missing",
    message: `the provider ${pkg} is the file ${source}, and there is no ${path}`,
    hint: `Put the file back, or correct the source of "${pkg}" in the project file.`,
  });
}

function located(origin: ProviderOrigin, path: string, dir?: string): Located {
  let identity: string | undefined;
  return {
    origin,
    path,
    dir,
    get identity(): string {
      identity ??= fileDigest(path);
      return identity;
    },
  };
}
