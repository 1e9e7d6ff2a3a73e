/** A project's Terraform modules: installing them, and adding the providers that they need to the project's. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { canonicalSource } from "../blocks/decode-settings.ts";
import { type ModuleTree, providersOf, TreeLoader } from "../blocks/tree.ts";
import { placeOf } from "../hcl/source.ts";
import { readLock } from "../install/lock-file.ts";
import { type LocatedModule, type LocateModuleOptions, locateModule } from "../install/module-locate.ts";
import { CairnError, codeOf, problemsOf, throwProblems } from "../model/errors.ts";
import { sha256 } from "../model/sha256.ts";
import type { Project } from "../project/project.ts";
import { type ProviderSpec, packageNameFault } from "../project/provider-spec.ts";
import { satisfies } from "../project/versions.ts";
import { lockedByTerraform } from "./terraform-lock.ts";

/** Signs that Terraform has deployed a directory. */
const STATE_FILES = ["terraform.tfstate", "terraform.tfstate.d", ".terraform/terraform.tfstate"];

export interface ProjectModules {
  root?: ModuleTree;
  /** Those that the project file names. */
  named: Map<string, ModuleTree>;
  packages: Record<string, LocatedModule>;
  /** The project's name for each Terraform provider, by its source. */
  providers: Record<string, string>;
  /**
   * The providers that the modules require, by name, with every version that is allowed. Until one is pinned,
   * `project.providers` narrows it to the version in Terraform's lock file.
   */
  required: Record<string, ProviderSpec>;
}

/** Without `install`, a module that is not installed is left out. */
export type LoadOptions = LocateModuleOptions;

const loaded = new WeakMap<Project, ProjectModules>();

/**
 * Reads all of a project's modules, and adds the providers that they require to `project.providers`.
 * @throws `module_missing`, an `HclError`, and what installing a module throws.
 */
export async function loadModules(project: Project, options: LoadOptions): Promise<ProjectModules> {
  const known = loaded.get(project);
  if (known) return known;
  const packages: ProjectModules["packages"] = {};
  const loader = new TreeLoader(packages, { partial: true });
  const absent = new Set<string>();
  for (;;) {
    loader.missing.clear();
    const root = project.terraformRoot === undefined ? undefined : loader.loadRoot(project.terraformRoot);
    const named = new Map<string, ModuleTree>();
    for (const [name, source] of Object.entries(project.modules ?? {})) {
      const tree = loader.loadNamed(project.filesDir, name, source);
      if (tree) named.set(name, tree);
    }
    const wanted = [...loader.missing].filter(([key]) => !absent.has(key));
    for (const [key, { source, version, range }] of wanted) {
      try {
        packages[key] = await locateModule(project, { source, version }, options);
      } catch (error) {
        if (!options.install && codeOf(error) === "module_missing") absent.add(key);
        else if (error instanceof CairnError) throwProblems(problemsOf(error, { at: range && placeOf(range) }));
        else throw error;
      }
    }
    if (wanted.length > 0) continue;
    const added = addProviders(project, [...(root ? [root] : []), ...named.values()]);
    if (root)
      project.mayBeLive =
        root.module.backend !== undefined || STATE_FILES.some((name) => existsSync(join(root.directory, name)));
    const modules = { root, named, packages, ...added };
    if (absent.size === 0) loaded.set(project, modules);
    return modules;
  }
}

/** A module gets the project's provider of the same source, within its own constraints, or else one is added. */
function addProviders(project: Project, trees: ModuleTree[]): Pick<ProjectModules, "providers" | "required"> {
  const required: ProjectModules["required"] = {};
  const names: Record<string, string> = {};
  for (const [pkg, spec] of Object.entries(project.providers))
    if (spec.kind === "terraform") names[canonicalSource(spec.source) ?? spec.source] ??= pkg;
  const locked = project.terraformRoot === undefined ? undefined : lockedByTerraform(project.terraformRoot);
  for (const [source, { name, versions }] of providersOf(trees)) {
    const [type = name, namespace] = source.split("/").reverse();
    const isFree = (each: string): boolean => !(each in project.providers) && !packageNameFault(each);
    const pkg =
      names[source] ?? [type, `${namespace}-${type}`].find(isFree) ?? `terraform-${sha256(source).slice(0, 8)}`;
    const own = project.providers[pkg];
    const constraints = [own?.kind === "terraform" ? (own.version ?? "") : "", ...versions].flatMap((text) =>
      text.split(","),
    );
    const version = [...new Set(constraints.map((text) => text.trim()).filter(Boolean))].join(", ") || undefined;
    const spec: ProviderSpec = { ...own, kind: "terraform", source: own?.source ?? source, version };
    const used = locked?.get(source);
    const keepsUsed = used && !readLock(project).has(pkg) && (version === undefined || satisfies(used, version));
    required[pkg] = spec;
    project.providers[pkg] = keepsUsed ? { ...spec, version: used } : spec;
    names[source] = pkg;
  }
  return { providers: names, required };
}
