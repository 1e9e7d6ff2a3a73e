/** A mirror's modules: `modules/index.json` lists pins, and `modules/HASH.tar.gz` holds the files of each. */
import { mkdirSync, renameSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import type { Value } from "../model/value.ts";
import { draftBeside, writeFileAtomic } from "../os/atomic-file.ts";
import { filesThroughLinks, isFile } from "../os/paths.ts";
import { readJsonFile } from "../project/json.ts";
import { mirrorUrl } from "./download.ts";
import { HttpClient, shown, type Transfer } from "./http.ts";
import { hashName } from "./module-cache.ts";
import { type ModulePin, toPin } from "./module-lock.ts";
import { pluginPath } from "./plugin-path.ts";
import { listIn, mapIn } from "./remote.ts";

const INDEX = "modules/index.json";
const archivePath = (pin: ModulePin): string => `modules/${hashName(pin.hash)}.tar.gz`;

export interface ModuleMirror {
  name: string;
  /** The most recently added last. */
  pins(): Promise<ModulePin[]>;
  /** The path of the pin's archive, which may be downloaded into `scratch`. Undefined if the mirror has none. */
  archive(pin: ModulePin, scratch: string): Promise<string | undefined>;
}

function pinsIn(index: Value | undefined): ModulePin[] {
  return listIn(mapIn(index).modules).flatMap((item) => toPin((name) => mapIn(item)[name]) ?? []);
}

/** The mirrors in the directories of `CAIRN_PLUGIN_PATH`. */
export function directoryMirrors(): ModuleMirror[] {
  return pluginPath().map((dir) => ({
    name: dir,
    pins: async () => (isFile(join(dir, INDEX)) ? pinsIn(readJsonFile(join(dir, INDEX))) : []),
    archive: async (pin) => (isFile(join(dir, archivePath(pin))) ? join(dir, archivePath(pin)) : undefined),
  }));
}

/** The mirror that `CAIRN_MIRROR` names. */
export function networkMirror(transfer: Transfer): ModuleMirror | undefined {
  const base = mirrorUrl();
  if (!base) return undefined;
  const client = new HttpClient(base, transfer);
  return {
    name: shown(base),
    pins: async () => pinsIn((await client.json(new URL(INDEX, base)))?.body),
    async archive(pin, scratch) {
      const path = join(scratch, "archive.tar.gz");
      return (await client.download(new URL(archivePath(pin), base), path, pin.source)) && path;
    },
  };
}

/**
 * Files a package in a mirror directory, and gives its archive's path.
 * @throws `mirror_unwritable`
 */
export async function addModuleToMirror(
  mirror: string,
  { constraint: _, ...pin }: ModulePin,
  packageDir: string,
): Promise<string> {
  const { create } = await import("tar/create");
  const path = join(mirror, archivePath(pin));
  const draft = draftBeside(path);
  try {
    mkdirSync(join(mirror, "modules"), { recursive: true });
    const files = filesThroughLinks(packageDir).map((file) => `./${relative(packageDir, file)}`);
    create({ file: draft, cwd: packageDir, gzip: true, portable: true, noMtime: true, sync: true }, files);
    renameSync(draft, path);
    const others = pinsIn(readJsonFile(join(mirror, INDEX))).filter(
      ({ source, version, hash }) => source !== pin.source || version !== pin.version || hash !== pin.hash,
    );
    writeFileAtomic(join(mirror, INDEX), `${JSON.stringify({ modules: [...others, pin] }, null, 2)}\n`);
    return path;
  } catch (error) {
    if (error instanceof CairnError || codeOf(error) === undefined) throw error;
    if (isFile(draft)) rmSync(draft);
    throw new CairnError({ code: "mirror_unwritable", message: `cannot write to ${mirror}: ${messageOf(error)}` });
  }
}
