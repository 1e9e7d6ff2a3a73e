/** A module with all that it calls, at any depth. */
import { realpathSync } from "node:fs";
import { join, posix } from "node:path";
import { HclError, type Range } from "../hcl/source.ts";
import { CairnError } from "../model/errors.ts";
import { isLocalSource, type ModulePackages, type ModuleSource, moduleKey } from "../model/module-key.ts";
import { terraformFiles } from "../project/terraform-root.ts";
import { BUILT_IN_SOURCE, type Module } from "./blocks.ts";
import { Faults } from "./content.ts";
import { readModule } from "./read-module.ts";

const MAX_DEPTH = 50;
const MAX_CALLS = 10_000;

interface Place {
  directory: string;
  /** The value of `path.module`: relative to the project, and the same on every machine. */
  path: string;
  /** The installed package that it is part of, and where a copy of that belongs in the project. */
  installed?: { directory: string; path: string };
}

export interface ModuleTree extends Place {
  module: Module;
  /** By the name of the call. */
  children: Map<string, ModuleTree>;
}

type Call = ModuleSource & { range?: Range };

/** Reads the modules of one project, each directory once. */
export class TreeLoader {
  /** The calls that a partial loader has left out, by {@link moduleKey}. */
  readonly missing: Map<string, Call> = new Map();
  readonly #packages: ModulePackages;
  readonly #partial: boolean;
  readonly #modules = new Map<string, Module>();
  #calls = 0;
  #copies = "";

  /** A `partial` loader leaves out the calls of modules that are not installed. */
  constructor(packages: ModulePackages, { partial = false } = {}) {
    this.#packages = packages;
    this.#partial = partial;
  }

  /**
   * A root module. Installed modules have the paths that Terraform gives them, since those end up in states.
   * @throws an `HclError` with the faults of all the modules.
   */
  loadRoot(directory: string): ModuleTree {
    [this.#calls, this.#copies] = [0, ".terraform/modules"];
    return this.#load({ directory, path: "." }, [], []);
  }

  /**
   * A module that the project file names. Undefined only from a partial loader.
   * @throws `module_missing`, or an `HclError`.
   */
  loadNamed(filesDir: string, name: string, call: ModuleSource): ModuleTree | undefined {
    [this.#calls, this.#copies] = [0, ".cairn/modules"];
    const place = this.#place({ directory: filesDir, path: "." }, call, [name]);
    return place && this.#load(place, [name], []);
  }

  #load(place: Place, names: string[], above: string[]): ModuleTree {
    const real = realpathSync(place.directory);
    const module = this.#modules.get(real) ?? readModule(real, place.path);
    this.#modules.set(real, module);
    const children = new Map<string, ModuleTree>();
    const faults = new Faults();
    const chain = [...above, real];
    for (const call of module.calls.values()) {
      if (++this.#calls > MAX_CALLS) throw limit(call.range, `there are more than ${MAX_CALLS} module calls in all`);
      if (chain.length > MAX_DEPTH) throw limit(call.range, `modules are nested more than ${MAX_DEPTH} deep`);
      faults.attempt(() => {
        const inner = this.#place(place, call, [...names, call.name]);
        if (inner && chain.includes(realpathSync(inner.directory)))
          throw limit(call.range, `the module in ${inner.path} calls itself, so it would never end`);
        if (inner) children.set(call.name, this.#load(inner, [...names, call.name], chain));
      });
      if (this.#calls > MAX_CALLS) break;
    }
    faults.throwAll();
    return { ...place, module, children };
  }

  #place(from: Place, call: Call, names: string[]): Place | undefined {
    const { source, version, range } = call;
    const refuse = (message: string, hint?: string): never => {
      throw range ? new HclError({ message, range, hint }) : new CairnError({ code: "module_missing", message, hint });
    };
    const within = (outer: Place, steps: string): Place => {
      const place = { ...outer, directory: join(outer.directory, steps), path: posix.join(outer.path, steps, ".") };
      return terraformFiles(place.directory).length > 0 ? place : refuse(`there are no .tf files in ${place.path}`);
    };
    if (isLocalSource(source)) {
      if (version !== undefined) refuse("a module at a local path has no version");
      return within(from, source.replaceAll("\\", "/"));
    }
    const found = this.#packages[moduleKey(call)];
    if (found) {
      const installed = { directory: found.packageDir, path: `${this.#copies}/${names.join(".")}` };
      return within({ ...installed, installed }, found.subdir);
    }
    if (!this.#partial) refuse(`the module ${source} is not installed`, 'Run "cairn provider install".');
    this.missing.set(moduleKey(call), call);
    return undefined;
  }
}

function limit(range: Range, message: string): HclError {
  return new HclError({ message, range, code: "hcl_limit" });
}

/** The tree and all under it, parents first. */
export function* treesIn(tree: ModuleTree): Generator<ModuleTree> {
  yield tree;
  for (const child of tree.children.values()) yield* treesIn(child);
}

/** The providers that the modules need, by source, each with the first name and all the constraints given for it. */
export function providersOf(trees: ModuleTree[]): Map<string, { name: string; versions: Set<string> }> {
  const found = new Map<string, { name: string; versions: Set<string> }>();
  for (const { module } of trees.flatMap((tree) => [...treesIn(tree)])) {
    for (const [name, { source, version }] of module.requirements) {
      if (source === BUILT_IN_SOURCE) continue;
      const entry = found.get(source) ?? { name, versions: new Set<string>() };
      if (version) entry.versions.add(version);
      found.set(source, entry);
    }
  }
  return found;
}
