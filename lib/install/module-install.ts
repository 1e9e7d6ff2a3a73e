/** Gets a package that is not on this machine into the cache: from a mirror, or else from its own source. */
import { join } from "node:path";
import { CairnError } from "../model/errors.ts";
import { targetOf } from "../os/paths.ts";
import { readJsonFile } from "../project/json.ts";
import type { Project } from "../project/project.ts";
import { compareVersions, isVersion, satisfies } from "../project/versions.ts";
import type { Transfer } from "./http.ts";
import { isOffline } from "./missing.ts";
import { addPackage, copyPackage } from "./module-cache.ts";
import { downloadModule } from "./module-download.ts";
import { checkModuleHash, fits, type ModulePin } from "./module-lock.ts";
import { directoryMirrors, type ModuleMirror, networkMirror } from "./module-mirror.ts";
import { type ModuleAddress, parseModuleSource } from "./module-source.ts";
import { listIn, mapIn } from "./remote.ts";
import { unpack } from "./unpack.ts";

export interface WantedModule {
  address: ModuleAddress;
  constraint: string | undefined;
  /** With one, only its content will do. */
  pin: ModulePin | undefined;
}

export interface InstalledModule {
  pin: ModulePin;
  packageDir: string;
}

/**
 * What `terraform init` left for this call. Terraform pins no module, so this is the only record of the version that
 * a state was made with.
 */
function usedByTerraform(
  { terraformRoot }: Project,
  { address, constraint }: WantedModule,
): { version?: string; dir: string } | undefined {
  if (terraformRoot === undefined) return undefined;
  const modules = join(terraformRoot, ".terraform/modules");
  for (const item of listIn(mapIn(readJsonFile(join(modules, "modules.json"))).Modules)) {
    const { Key: key, Source: source, Version: given } = mapIn(item);
    const version = typeof given === "string" && isVersion(given) ? given : undefined;
    if (typeof key !== "string" || typeof source !== "string" || (version && !satisfies(version, constraint))) continue;
    try {
      if (parseModuleSource(source).id === address.id) return { version, dir: join(modules, key) };
    } catch (error) {
      if (!(error instanceof CairnError)) throw error;
    }
  }
  return undefined;
}

async function fromMirror(
  mirror: ModuleMirror,
  wanted: WantedModule,
  { stop }: Transfer,
): Promise<InstalledModule | undefined> {
  const { id } = wanted.address;
  const listed = (await mirror.pins()).filter((each) =>
    wanted.pin ? each.hash === wanted.pin.hash : fits(each, id, wanted.constraint),
  );
  const newest = listed.sort((a, b) => compareVersions(a.version ?? "0.0.0", b.version ?? "0.0.0")).at(-1);
  if (!newest) return undefined;
  const pin = wanted.pin ?? newest;
  const fill = async (dir: string, scratch: string): Promise<void> => {
    const archive = await mirror.archive(pin, scratch);
    if (!archive)
      throw new CairnError({
        code: "module_not_found",
        message: `${mirror.name} lists the module ${id}, and lacks its archive`,
      });
    await unpack(archive, dir, `the archive of the module ${id} from ${mirror.name}`);
  };
  return { pin, packageDir: (await addPackage(id, stop, fill, (hash) => checkModuleHash(pin, hash, mirror.name))).dir };
}

async function fromSource({ address, constraint, pin }: WantedModule, transfer: Transfer): Promise<InstalledModule> {
  const { id } = address;
  const { dir, hash, result } = await addPackage(
    id,
    transfer.stop,
    (dir, scratch) =>
      downloadModule(address, {
        ...transfer,
        dir,
        scratch,
        constraint: pin?.version ?? constraint,
        commit: pin?.commit,
      }),
    (hash) => pin && checkModuleHash(pin, hash, "its source"),
  );
  transfer.emit({
    event: "log",
    severity: "info",
    message: `Downloaded the module ${id} ${result.version ?? ""}`.trim(),
  });
  return { pin: pin ?? { source: id, ...result, hash }, packageDir: dir };
}

/**
 * Undefined if the package can't be had without a download, and `download` is false or Cairn is offline.
 * @throws `hash_mismatch`, `module_not_found`, and what a download throws.
 */
export async function installModule(
  project: Project,
  given: WantedModule,
  options: Transfer & { download: boolean; upgrade?: boolean },
): Promise<InstalledModule | undefined> {
  const { id } = given.address;
  const used = options.upgrade ? undefined : usedByTerraform(project, given);
  const wanted = { ...given, constraint: used?.version ?? given.constraint };
  for (const mirror of directoryMirrors()) {
    const found = await fromMirror(mirror, wanted, options);
    if (found) return found;
  }
  if (isOffline() && used && targetOf(used.dir)?.isDirectory() && (!given.pin || given.pin.version === used.version)) {
    const { dir, hash } = await addPackage(
      id,
      options.stop,
      async (to) => copyPackage(used.dir, to, id),
      (found) => given.pin && checkModuleHash(given.pin, found, used.dir),
    );
    return { pin: given.pin ?? { source: id, version: used.version, hash }, packageDir: dir };
  }
  if (isOffline() || !options.download) return undefined;
  const mirror = networkMirror(options);
  if (!mirror) return fromSource(wanted, options);
  const found = await fromMirror(mirror, wanted, options);
  if (found) return found;
  throw new CairnError({
    code: "module_not_found",
    message: `${mirror.name} does not have the module ${id} ${wanted.pin?.version ?? wanted.constraint ?? ""}`.trim(),
    hint: 'CAIRN_MIRROR takes every download. Add the module to it with "cairn provider mirror DIR".',
  });
}
