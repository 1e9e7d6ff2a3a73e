import { resolve } from "node:path";
import { writeEditorTypes } from "../editor/editor-types.ts";
import { usablePin } from "../install/find.ts";
import { installProvider, requirementsOf } from "../install/install.ts";
import { locateProvider } from "../install/locate.ts";
import { type Pin, readLock, updateLock } from "../install/lock-file.ts";
import { addModuleToMirror } from "../install/module-mirror.ts";
import { parsePlatform, THIS_PLATFORM } from "../install/platform.ts";
import { type Requirement, sourceOf } from "../install/requirement.ts";
import { addToMirror } from "../install/write-mirror.ts";
import { CairnError, type Problem, problemsOf, throwProblems } from "../model/errors.ts";
import { isPackaged, PROVIDER_KINDS } from "../model/provider-kinds.ts";
import { exclusively } from "../os/exclusive.ts";
import type { Project } from "../project/project.ts";
import { parseAddition, setProvider } from "../project/provider-edit.ts";
import type { ProviderSpec } from "../project/provider-spec.ts";
import { compatibleWith } from "../project/versions.ts";
import { findProject, modulesOf, readProject } from "./find-project.ts";
import { installModules } from "./install-modules.ts";
import { requireEditable, saveEdit } from "./project-files.ts";
import type { CommonOptions } from "./workspace.ts";

/** A provider of the project, as it stands on this machine. */
export interface ProviderStatus {
  name: string;
  kind: ProviderSpec["kind"];
  source: string;
  /** What the project file allows. */
  constraint?: string;
  /** The version that a run would use. */
  version?: string;
  /** The platforms that the lock file has hashes for; none if it does not pin the provider. */
  platforms: string[];
  /** Its executable or file, if it is there and passes its checks. */
  path?: string;
  /** Why it has no path. */
  problem?: Problem;
}

interface MirroredPackage {
  name: string;
  version: string;
  platform: string;
  path: string;
}

/** Installs a provider, and only then names it in the project file and pins it. */
export async function addProvider(
  options: CommonOptions,
  input: { source: string; name?: string; url?: string; platform: string[] },
): Promise<ProviderStatus> {
  const project = await findProject(options);
  requireEditable(project);
  const platforms = input.platform.map(parsePlatform);
  const { pkg, spec } = parseAddition(project, input);
  // What its modules ask for narrows what is installed, and does not belong in the project file.
  const own = parseAddition(await readProject(options), input).spec;
  const extended = { ...project, providers: { ...project.providers, [pkg]: spec } };
  let pin: Pin | undefined;
  if (isPackaged(spec) && isPackaged(own)) {
    const requirement = { ...spec, pkg };
    const locked = usablePin(readLock(project), requirement);
    ({ pin } = await installProvider(extended, requirement, locked, { ...options, platforms }));
    own.version ??= PROVIDER_KINDS[spec.kind].ranges ? compatibleWith(pin.version) : pin.version;
  } else {
    await locateProvider(extended, pkg, { ...options, install: false });
  }
  {
    using _ = await exclusively(project.file ?? project.root, options.stop);
    const edit = setProvider(project, pkg, own);
    await updateLock(project, (lock) => void (pin && lock.set(pkg, pin)));
    if (edit) saveEdit(edit);
  }
  const edited = await findProject(options);
  await writeEditorTypes(edited, options, (await modulesOf(edited, { install: false }))?.named);
  return statusOf(edited, pkg, own, options);
}

interface InstallInput {
  upgrade?: boolean;
  platform: string[];
}

interface InstallResult {
  providers: ProviderStatus[];
  lockChanged: boolean;
}

/** Installs every module and provider of the project. No provider is pinned unless all could be installed. */
export async function installProviders(options: CommonOptions, input: InstallInput): Promise<InstallResult> {
  const project = await readProject(options);
  requireEditable(project, "A bundle carries its providers.");
  return installProject(project, options, input);
}

/** {@link installProviders}, for a project that comes from `readProject`. */
export async function installProject(
  project: Project,
  options: CommonOptions,
  input: InstallInput,
): Promise<InstallResult> {
  const { modules, lockChanged: modulesChanged } = await installModules(project, options, input.upgrade);
  const settings = { ...options, upgrade: input.upgrade, platforms: input.platform.map(parsePlatform) };
  const lockChanged = await pinEach(project, async (requirement, pin) => {
    return (await installProvider(project, requirement, pin, settings)).pin;
  });
  // Each is pinned now, so the version in Terraform's lock file no longer narrows it.
  Object.assign(project.providers, modules?.required);
  const providers = await statusesOf(project, options);
  throwProblems(providers.flatMap(({ problem }) => problem ?? []));
  await writeEditorTypes(project, options, modules?.named);
  return { providers, lockChanged: lockChanged || modulesChanged };
}

/** Copies every provider and installed module of the project to a directory, for each platform; by default, this one. */
export async function mirrorProviders(
  options: CommonOptions,
  input: { dir: string; platform: string[] },
): Promise<{ dir: string; packages: MirroredPackage[] }> {
  const project = await readProject(options);
  requireEditable(project, "A bundle carries its providers, and needs no mirror.");
  const { modules } = await installModules(project, options);
  const dir = resolve(input.dir);
  const platforms = input.platform.length > 0 ? new Set(input.platform.map(parsePlatform)) : [THIS_PLATFORM];
  const packages: MirroredPackage[] = [];
  await pinEach(project, async (requirement, locked) => {
    let pin = locked;
    for (const platform of platforms) {
      const added = await addToMirror(project, dir, { requirement, pin, platform }, options);
      pin = added.pin;
      packages.push({ name: requirement.pkg, version: pin.version, platform, path: added.path });
    }
    return pin;
  });
  for (const { pin, packageDir } of Object.values(modules?.packages ?? {})) {
    if (!pin || packages.some(({ name, version }) => name === pin.source && version === (pin.version ?? ""))) continue;
    const path = await addModuleToMirror(dir, pin, packageDir);
    packages.push({ name: pin.source, version: pin.version ?? "", platform: "any platform", path });
  }
  return { dir, packages };
}

/** Works on all packaged providers at once, reports their faults together, and then records the pins. */
async function pinEach(
  project: Project,
  work: (requirement: Requirement, pin: Pin | undefined) => Promise<Pin | undefined>,
): Promise<boolean> {
  const before = readLock(project);
  const requirements = requirementsOf(project, before);
  const results = await Promise.allSettled(requirements.map((each) => work(each, usablePin(before, each))));
  const failures = results.flatMap((result) => (result.status === "rejected" ? [result.reason] : []));
  const unexpected = failures.find((error) => !(error instanceof CairnError));
  if (unexpected) throw unexpected;
  throwProblems([...new Set(failures)].flatMap((error) => problemsOf(error)));
  return updateLock(project, (lock) => {
    // Programs run with -f share their directory's lock, so what one does not use may be another's.
    if (project.flavor === "cairn") lock.clear();
    for (const [index, { pkg }] of requirements.entries()) {
      const result = results[index];
      if (result?.status === "fulfilled" && result.value) lock.set(pkg, result.value);
    }
  });
}

/** Downloads nothing, and changes no file of the project. */
export async function listProviders(options: CommonOptions): Promise<ProviderStatus[]> {
  return statusesOf(await findProject(options), options);
}

function statusesOf(project: Project, options: CommonOptions): Promise<ProviderStatus[]> {
  const specs = new Map<string, ProviderSpec>(Object.entries(project.providers));
  for (const requirement of requirementsOf(project, readLock(project))) specs.set(requirement.pkg, requirement);
  return Promise.all([...specs].map(([pkg, spec]) => statusOf(project, pkg, spec, options)));
}

async function statusOf(
  project: Project,
  name: string,
  spec: ProviderSpec,
  options: CommonOptions,
): Promise<ProviderStatus> {
  const packaged = isPackaged(spec) ? { ...spec, pkg: name } : undefined;
  const pin = packaged && usablePin(readLock(project), packaged);
  const known = {
    name,
    kind: spec.kind,
    source: packaged ? sourceOf(packaged) : spec.source,
    constraint: packaged?.version,
    version: pin?.version,
    platforms: [...(pin?.hashes.keys() ?? [])],
  };
  try {
    const { origin, path } = await locateProvider(project, name, { ...options, install: false, version: pin?.version });
    return { ...known, version: origin.version, path };
  } catch (error) {
    if (!(error instanceof CairnError)) throw error;
    return { ...known, problem: error.problems[0] };
  }
}
