import { existsSync, globSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { LOCK_FILE } from "../install/lock-file.ts";
import { CairnError } from "../model/errors.ts";
import { PROVIDER_KINDS } from "../model/provider-kinds.ts";
import { readFileRange } from "../os/file-bytes.ts";
import { resolveImport } from "../os/imports.ts";
import { ancestors, filesThroughLinks, isFile, isInside } from "../os/paths.ts";
import { configPath, configuredStacks } from "../project/config-file.ts";
import type { Project } from "../project/project.ts";
import type { FileEntry, ModuleEntry } from "./manifest.ts";
import { isNeverCarried, type PlacedPackage, packageFiles, placePackages } from "./packages.ts";
import { traceSources } from "./sources.ts";
import type { Contents, Loose } from "./write.ts";

const SSH_KEY_PREFIX = "-----BEGIN OPENSSH PRIVATE KEY-----";

interface Collected extends Pick<Contents, "directory" | "main" | "files" | "modules"> {
  packages: PlacedPackage[];
}

/** A Terraform module on this machine. `place` is where a bundle's run looks for it, relative to the project. */
export interface LooseModule extends Omit<ModuleEntry, "directory"> {
  dir: string;
  place: string;
  /** A local module's files, which may be outside `dir`. Without them it is an installed package, and goes whole. */
  files?: string[];
}

interface CollectOptions {
  /** The one stack whose config is carried. Nothing else may sweep up another stack's. */
  onlyStack?: string;
  modules?: LooseModule[];
  /** Files and directories that neither `include:` nor a package may sweep up: keys, state, and the bundle itself. */
  withheld: string[];
  /** A file that begins with this is withheld too: a key that `secrets add-key` made may lie anywhere. */
  keyPrefix: string;
  warn(message: string): void;
}

/**
 * All the files that a project needs, each with its path in the bundle's tree.
 * @throws `syntax_error`, `bundle_incomplete`
 */
export function collectFiles(project: Project, options: CollectOptions): Collected {
  if (project.language) {
    const message = `a bundle carries TypeScript and JavaScript, and this project's runtime is ${project.language.name}`;
    throw new CairnError({ code: "unsupported", message });
  }
  const home = project.filesDir;
  const main = project.terraformRoot ?? entryFile(project.main, "the program");
  const sources = traceSources(
    [...(project.terraformRoot ? [] : [main]), ...providerFiles(project), ...policyFiles(project)],
    home,
    options.warn,
  );
  const { onlyStack, modules = [] } = options;
  const configs = configuredStacks(project).map((stack) => configPath(project, stack));
  const stacks = onlyStack === undefined ? configs : [configPath(project, onlyStack)];
  const foreign = configs.filter((path) => !stacks.includes(path));
  const imported = foreign.find((path) => sources.files.has(path));
  if (imported) throw incomplete(`the program imports ${relative(home, imported)}, which --only-stack leaves out`);
  const settings = [project.file ?? [], join(home, LOCK_FILE), stacks].flat().filter((path) => existsSync(path));
  const own = [
    ...sources.files,
    ...settings,
    ...modules.flatMap(({ place, files = [] }) => [resolve(home, place), ...files]),
  ];
  const top = ancestors(home).find((above) => own.every((path) => isInside(path, above))) ?? "/";
  const packages = placePackages(sources.uses, top);

  const files = new Map<string, Loose<FileEntry>>();
  const add = (role: FileEntry["role"], from: string, to: string = from): void => {
    const executable = (statSync(from).mode & 0o100) !== 0 || undefined;
    files.set(to, { path: relative(top, to), role, executable, from });
  };
  const screen = screenFor(home, options, foreign);
  for (const placed of packages) {
    const { name, real, place } = placed;
    for (const path of screen(`the package ${name}`, packageFiles(placed)))
      add("package", path, join(place, relative(real, path)));
  }
  for (const { name, dir, place, files: local } of modules) {
    for (const path of local ? screen(`the module ${name}`, local) : filesThroughLinks(dir))
      add("module", path, resolve(home, place, relative(dir, path)));
  }
  for (const path of sources.files) add("program", path);
  for (const pattern of project.include) {
    for (const path of included(pattern, home, screen)) {
      add("include", path);
      // It may be a key to deploy, or the one that ssh-keygen is about to sign this bundle with.
      if (path !== resolve(home, pattern) && beginsWith(path, SSH_KEY_PREFIX)) {
        const named = `include: ${JSON.stringify(pattern)}`;
        options.warn(`${named} puts the private SSH key ${relative(home, path)} into the bundle`);
      }
    }
  }
  for (const path of settings) add("config", path);
  const inTree = (path: string): string => relative(top, resolve(home, path)) || ".";
  const placed = modules.map(({ name, source, version, place }) => ({
    name,
    source,
    version,
    directory: inTree(place),
  }));
  return {
    directory: inTree(home),
    main: inTree(main),
    files: [...files.values()],
    packages,
    modules: placed.length > 0 ? placed : undefined,
  };
}

function incomplete(message: string, hint?: string): CairnError {
  return new CairnError({ code: "bundle_incomplete", message, hint });
}

function entryFile(path: string, what: string): string {
  const file = isFile(path) ? path : resolveImport(path, dirname(path));
  if (file) return file;
  throw incomplete(`${what}, ${path}, does not exist`);
}

function providerFiles({ providers, filesDir }: Project): string[] {
  return Object.entries(providers).flatMap(([pkg, { kind, source }]) => {
    if (PROVIDER_KINDS[kind].form !== "file") return [];
    if (!isAbsolute(source)) return entryFile(resolve(filesDir, source), `the provider ${pkg}`);
    throw incomplete(`the provider ${pkg} has an absolute path`, "Write its source relative to the project.");
  });
}

function policyFiles({ policies = [], filesDir }: Project): string[] {
  return policies.map((file) => {
    if (!isAbsolute(file)) return entryFile(resolve(filesDir, file), "a policy");
    throw incomplete(`the policy ${file} has an absolute path`, "Write it relative to the project.");
  });
}

function included(pattern: string, home: string, screen: Screen): string[] {
  const named = `include: ${JSON.stringify(pattern)}`;
  const literal = resolve(home, pattern);
  const paths = existsSync(literal) ? [literal] : globSync(pattern, { cwd: home }).map((path) => resolve(home, path));
  if (paths.length === 0) throw incomplete(`${named} matches no file`);
  if (!paths.every((path) => isInside(path, home))) {
    throw incomplete(`${named} is outside the project`, "Copy or link it into the project's directory.");
  }
  return screen(
    named,
    paths.flatMap((path) => filesThroughLinks(path, isNeverCarried)),
  );
}

/** Gives those of the files that may be carried. `source` says in a warning what swept up the others. */
type Screen = (source: string, files: string[]) => string[];

function screenFor(home: string, { withheld, keyPrefix, warn }: CollectOptions, foreign: string[]): Screen {
  // By real paths, so that no link leads round the guard.
  const inside = withheld
    .flatMap((path) => (existsSync(path) ? realpathSync(path) : []))
    .filter((path) => !isInside(realpathSync(home), path));
  const isWithheld = (path: string): boolean => {
    const real = realpathSync(path);
    return inside.some((other) => isInside(real, other)) || beginsWith(real, keyPrefix);
  };
  const others = new Set(foreign.map((path) => realpathSync(path)));
  return (source, all) => {
    const files = others.size === 0 ? all : all.filter((path) => !others.has(realpathSync(path)));
    if (files.length < all.length) warn(`${source} covers another stack's config, which is left out`);
    const kept = files.filter((path) => !isWithheld(path));
    if (kept.length < files.length) warn(`${source} covers a key, state or the bundle itself, which is left out`);
    return kept;
  };
}

function beginsWith(path: string, text: string): boolean {
  return readFileRange(path, { offset: 0, size: text.length }).toString() === text;
}
