/** The file system, as a module's functions see it. */
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, posix, resolve } from "node:path";
import type { ModuleTree } from "../blocks/tree.ts";
import type { FunctionHost } from "../hcl/builtins.ts";
import { ValueError } from "../hcl/source.ts";
import { MAX_STRING } from "../hcl/value.ts";
import { codeOf, messageOf } from "../model/errors.ts";
import { filesRoot, type Store } from "../sdk/store.ts";

/** In a copy of an installed package, this file names the directory that it was copied from. */
const ORIGIN_FILE = ".cairn-origin";

export class ModuleFiles implements FunctionHost {
  readonly preview: boolean;
  readonly planTime: Date;
  readonly #root: string;
  readonly #filesDir: string;
  /** The directories of the installed packages that have been asked for, by their paths in the project. */
  readonly #packages = new Map<string, string>();

  constructor(store: Store, planTime: Date) {
    this.preview = store.options.dryRun;
    this.planTime = planTime;
    this.#root = store.options.rootDirectory;
    this.#filesDir = filesRoot(store);
  }

  /**
   * The value of `path.module`. Providers and commands open that path too, so an installed package is copied there.
   * It is a copy since modules write into it. One that Terraform put there is left as it is.
   */
  pathOf({ path, installed }: ModuleTree): string {
    if (!installed || this.#packages.has(installed.path)) return path;
    const copy = resolve(this.#root, installed.path);
    const origin = join(copy, ORIGIN_FILE);
    const isStale = existsSync(origin) && readFileSync(origin, "utf8") !== installed.directory;
    if (isStale || !existsSync(copy)) {
      const staging = `${copy}.${process.pid}`;
      mkdirSync(dirname(copy), { recursive: true });
      cpSync(installed.directory, staging, { recursive: true, verbatimSymlinks: true });
      writeFileSync(join(staging, ORIGIN_FILE), installed.directory);
      if (isStale) rmSync(copy, { recursive: true, force: true });
      try {
        renameSync(staging, copy);
      } catch (error) {
        // Another run has just made the same copy.
        if (!existsSync(copy)) throw error;
        rmSync(staging, { recursive: true });
      }
    }
    this.#packages.set(installed.path, installed.directory);
    return path;
  }

  /** A package's own files are read where they were verified, and a bundle's from the bundle if they are not here. */
  #locate(path: string): string {
    const here = resolve(this.#root, path);
    if (isAbsolute(path)) return here;
    const normal = posix.normalize(path);
    for (const [prefix, directory] of this.#packages) {
      const verified = `${normal}/`.startsWith(`${prefix}/`) ? join(directory, normal.slice(prefix.length)) : undefined;
      if (verified && existsSync(verified)) return verified;
    }
    return this.#filesDir === this.#root || existsSync(here) ? here : resolve(this.#filesDir, path);
  }

  readFile(path: string): Uint8Array | undefined {
    const file = this.#locate(path);
    try {
      const stat = statSync(file);
      if (!stat.isFile()) throw new Error("it is not a regular file");
      if (stat.size > 16 * MAX_STRING) throw new Error("it is too large");
      return readFileSync(file);
    } catch (error) {
      if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
      throw new ValueError(`the file can't be read: ${codeOf(error) ?? messageOf(error)}`);
    }
  }

  fileKind(path: string): "file" | "other" | "missing" {
    return kindAt(this.#locate(path));
  }

  listFiles(directory: string, depth: number): string[] {
    const list = (at: string, left: number): string[] =>
      (kindAt(at) === "other" && left > 0 ? readdirSync(at, { withFileTypes: true }) : []).flatMap((entry) => {
        const path = join(at, entry.name);
        if (kindAt(path) === "file") return [entry.name];
        // A link to a directory is followed only as far as the pattern spells out, or it could lead in a circle.
        const enters = entry.isDirectory() || (entry.isSymbolicLink() && Number.isFinite(left));
        return enters ? list(path, left - 1).map((inner) => `${entry.name}/${inner}`) : [];
      });
    try {
      return list(this.#locate(directory), depth);
    } catch (error) {
      throw new ValueError(`the directory can't be listed: ${codeOf(error) ?? messageOf(error)}`);
    }
  }

  absolutePath(path: string): string {
    return resolve(this.#root, path);
  }

  homeDirectory(): string {
    return homedir();
  }
}

function kindAt(path: string): "file" | "other" | "missing" {
  try {
    return statSync(path).isFile() ? "file" : "other";
  } catch {
    return "missing";
  }
}
