import { join } from "node:path";
import type { ModuleSource } from "../model/module-key.ts";
import type { ProviderOrigin } from "../model/resource.ts";
import type { PropertyMap, Value } from "../model/value.ts";
import type { ProviderSpec } from "./provider-spec.ts";

export const PROJECT_FILE = "cairn.yaml";
export const DEFAULT_BACKEND = ".cairn/state";

/** A project, whichever way it was described. Paths are absolute unless they say otherwise. */
export interface Project {
  name: string;
  /** `cairn.yaml`, `Pulumi.yaml`, or one program file. */
  flavor: "cairn" | "pulumi" | "file";
  /** Where the program runs. Resource paths and a local backend are relative to it. */
  root: string;
  /** The directory of a Pulumi project's `main`, relative to `root`. The program and the providers run there. */
  workDir?: string;
  /** Where the project file, the lock file and TypeScript providers are. It is `root`, except in a bundle. */
  filesDir: string;
  /** Where the stack config files are. In a bundle, they are the site's own. */
  configDir: string;
  /** The project file; absent for one program file. */
  file?: string;
  /** The program's entry file. It may not exist: a destroy can do without. */
  main: string;
  /** As written, or the default. */
  backend: string;
  /** What is encrypted at rest, if the project file says. */
  encrypt?: "all" | "secrets";
  /** As written: more files for a bundle to carry, relative to `filesDir`. */
  include: string[];
  /** By package name. It has no prototype, so any name can be looked up. */
  providers: Record<string, ProviderSpec>;
  /** The Terraform modules that a program can import, by name. */
  modules?: Record<string, ModuleSource>;
  /** Set when the program is a directory of `.tf` files. */
  terraformRoot?: string;
  /** Set when Terraform may have deployed that directory. */
  mayBeLive?: boolean;
  /** `nodejs` where a Pulumi project says so. */
  runtime: "cairn" | "nodejs";
  /** A Pulumi project's `runtime.options`, for its own SDK. `args` are for `node`. */
  nodeOptions?: { typescript?: boolean; tsconfig?: string; args?: string[] };
  /** Set for a language other than TypeScript and JavaScript, with its `runtime.options`. */
  language?: { name: string; options: PropertyMap };
  /** The files of its policies, relative to `filesDir`. */
  policies?: string[];
  /** What the project file says of config, by full key. */
  config: Map<string, ConfigDeclaration>;
  /** Directories that a Pulumi project names for its plugins, by plugin name. */
  pluginDirs?: Map<string, string>;
  /** Set by a bundle. It is asked before any other place; undefined means that it carries no such provider. */
  supply?: (pkg: string, version?: string) => Promise<LocatedProvider | undefined>;
  /**
   * Set by a bundle. Called before a program or a provider starts, so that `root` has the included files. Unless the
   * command deploys, `root` becomes a stand-in for the working directory if the files there are another bundle's.
   */
  prepare?: () => void;
  bundle?: BundleOrigin;
}

/** The bundle that a project came out of. */
export interface BundleOrigin {
  id: string;
  release?: string;
  /** The default stack. */
  stack?: string;
  /** Where the config files that it carries are. The site's values go above theirs. */
  configDir: string;
  /** The working directory. It is `root`, unless a stand-in has taken that place. */
  site: string;
  /** Has `prepare` put the included files into the working directory itself. */
  deploy(): IncludedFiles;
}

export interface IncludedFiles {
  keep(): void;
  /** Puts back what the working directory had before, unless `keep` was called. */
  takeBack(): void;
}

export interface ConfigType {
  type?: "string" | "integer" | "boolean" | "array" | "object";
  items?: ConfigType;
}

export interface ConfigDeclaration extends ConfigType {
  /** Without one, each stack must set the key. */
  default?: Value;
  secret: boolean;
}

/** A provider that can be started. */
export interface LocatedProvider {
  origin: ProviderOrigin;
  /** The executable, or the TypeScript file. */
  path: string;
  /** The SHA-256 of that file in hex. It is computed when first read, and remembered while the file is unchanged. */
  readonly identity: string;
}

/** Where the program and the providers run. */
export function workDirOf({ root, workDir = "" }: Project): string {
  return join(root, workDir);
}

/** Why a project or a stack can't have this name, if it can't. Names become parts of URNs and of file names. */
export function nameFault(what: "project" | "stack", name: string): string | undefined {
  if (/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]{0,99}$/u.test(name)) return undefined;
  return `${JSON.stringify(name)} is not a ${what} name: it has up to 100 letters, digits, -, _ and ., and does not start with - or .`;
}

/** A valid project name that is near to a file's or directory's name. */
export function projectNameFrom(text: string): string {
  const name = text
    .normalize()
    .replace(/[^\p{L}\p{M}\p{N}_.-]+/gu, "-")
    .replace(/^[\p{M}.-]+|-+$/gu, "");
  return [...name].slice(0, 100).join("") || "project";
}
