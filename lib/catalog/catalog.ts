import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Provider, ProviderCatalog } from "../engine/provider.ts";
import { type Located, locateProvider } from "../install/locate.ts";
import { CairnError, codeOf } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import type { ProviderChoice } from "../model/goal.ts";
import type { KnownSecrets } from "../model/known-secrets.ts";
import { builtInOrigin, PROVIDER_KINDS } from "../model/provider-kinds.ts";
import type { ProviderOrigin } from "../model/resource.ts";
import { packageOf } from "../model/urn.ts";
import type { PropertyMap } from "../model/value.ts";
import { Waits } from "../os/waits.ts";
import { providerConfig, type StackConfig } from "../project/config.ts";
import { type Project, workDirOf } from "../project/project.ts";
import { isDynamicPackage } from "../rpc/pulumi-services.ts";
import { entryFor } from "../schema/package-index.ts";
import type { TypeSchema } from "../schema/types.ts";
import { TERRAFORM_DATA, terraformDataSchema } from "../terraform/built-in-schemas.ts";
import type { LoadedSchema } from "../terraform/schema-cache.ts";
import { withDescriptions } from "./describe-providers.ts";
import { dynamicProviderConfig, locateDynamicProvider, startDynamicProvider } from "./dynamic-provider.ts";
import { type Packages, schemaOf, specOf, startProvider } from "./kinds.ts";
import { mappedVariables, originFor } from "./origins.ts";
import { watched } from "./watched-provider.ts";

/** The part of a workspace that finding and starting providers takes. */
interface Workspace {
  project: Project;
  options: { emit: Emit; stop: AbortSignal; secrets?: KnownSecrets };
}

/** The providers of a project, each looked for once. */
export class Catalog implements ProviderCatalog {
  readonly #workspace: Workspace;
  readonly #config: StackConfig | undefined;
  readonly #searches = new Map<string, Promise<Located>>();
  readonly #found = new Map<string, Located & { pkg: string }>();
  readonly #schemas = new Map<string, LoadedSchema>();
  readonly #waits: Waits;
  #importable: Promise<Packages> | undefined;

  /** Without `config`, no default instance is configured anew: the stored configuration serves. */
  constructor(workspace: Workspace, config: StackConfig | undefined) {
    this.#workspace = workspace;
    this.#config = config;
    this.#waits = new Waits(workspace.options.emit);
    workspace.project.prepare?.();
    // The site of a bundle has only the directories that hold included files.
    if (workspace.project.supply) mkdirSync(workDirOf(workspace.project), { recursive: true });
  }

  async origin(pkg: string, choice: ProviderChoice, recorded?: ProviderOrigin): Promise<ProviderOrigin> {
    const builtIn = builtInOrigin(pkg);
    if (builtIn) return builtIn;
    const { plugin = pkg, pluginVersion } = choice.parameterized ?? { pluginVersion: choice.version };
    const { origin, path } = await this.locate(
      plugin,
      pluginVersion,
      recorded,
      choice.downloadUrl ?? recorded?.downloadUrl,
    );
    if (recorded && !this.#isSameProvider(origin, recorded)) {
      throw new CairnError({
        code: "provider_changed",
        message: `the resources of "${pkg}" were made by ${describe(recorded)}, and that name now means ${describe(origin)}`,
        hint: "Put the old source back under this name, and give the new provider a name of its own.",
      });
    }
    if (origin.kind === "terraform") this.#schemas.set(pkg, await schemaOf(pkg, path));
    const spec = this.#workspace.project.providers[pkg];
    return originFor(origin, choice, spec?.kind === "pulumi" ? spec.version : undefined);
  }

  terraformType(type: string): string | undefined {
    if (type === TERRAFORM_DATA) return terraformDataSchema.name;
    return entryFor(this.#schemas.get(packageOf(type))?.index.resources ?? {}, type)?.name;
  }

  /** Like {@link terraformType}, with the type's whole schema. */
  terraformSchema(type: string): TypeSchema | undefined {
    if (type === TERRAFORM_DATA) return terraformDataSchema;
    return this.#schemas.get(packageOf(type))?.resource(this.terraformType(type) ?? "");
  }

  callLimit(pkg: string): number | undefined {
    return this.#workspace.project.providers[pkg]?.parallel;
  }

  async start(pkg: string, origin: ProviderOrigin): Promise<Provider> {
    return watched(
      await this.#waits.during(() => `the provider ${pkg} to start`, this.#launch(pkg, origin)),
      pkg,
      this.#waits,
      this.#workspace.options.emit,
    );
  }

  async #launch(pkg: string, origin: ProviderOrigin): Promise<Provider> {
    const { project, options } = this.#workspace;
    const plugin = origin.parameterized?.plugin ?? pkg;
    const located = this.#found.get(identify(plugin, origin));
    const isEmbedded = PROVIDER_KINDS[origin.kind].form === "embedded";
    const path = isEmbedded ? "" : (located ?? (await this.locate(plugin, origin.version, origin))).path;
    if (isDynamicPackage(pkg)) return startDynamicProvider(project, pkg, path, options.emit);
    // With no program to run, a provider that is missing must not keep another from starting.
    const packages = (): Promise<Packages> => (this.#importable ??= this.#specs(true));
    return startProvider({
      pkg,
      origin,
      path,
      cwd: workDirOf(project),
      site: project.bundle?.site && join(project.bundle.site, project.workDir ?? ""),
      env: mappedVariables(origin),
      config: this.#config?.values ?? {},
      emit: options.emit,
      secrets: options.secrets,
      packages,
    });
  }

  defaultConfig(pkg: string): PropertyMap | undefined {
    if (!this.#config) return undefined;
    if (isDynamicPackage(pkg)) return dynamicProviderConfig(this.#config);
    const { project } = this.#workspace;
    const config = providerConfig(project, this.#config, pkg);
    return pkg === "builtin" || pkg in project.providers || Object.keys(config).length > 0 ? config : undefined;
  }

  /** What a program can import from `cairn/providers/`. It installs what is missing, or names it. */
  packages(): Promise<Packages> {
    this.#importable = this.#specs(false);
    return this.#importable;
  }

  async #specs(lenient: boolean): Promise<Packages> {
    const { providers, root } = this.#workspace.project;
    const entries = Object.keys(providers).map(async (pkg) => [[pkg, await specOf(pkg, await this.locate(pkg))]]);
    const found = await Promise.all(lenient ? entries.map((entry) => entry.catch(() => [])) : entries);
    const described = withDescriptions(Object.fromEntries(found.flat()), root, lenient);
    return this.#waits.during(() => "the TypeScript providers to load", described);
  }

  locate(pkg: string, version?: string, recorded?: ProviderOrigin, url?: string): Promise<Located> {
    const { project, options } = this.#workspace;
    const name = pkg in project.providers ? pkg : JSON.stringify([pkg, version, recorded]);
    let search = this.#searches.get(name);
    if (!search) {
      const { emit, stop } = options;
      const locating = isDynamicPackage(pkg)
        ? locateDynamicProvider(project, pkg)
        : locateProvider(project, pkg, { install: true, version, url, recorded, emit, stop }).catch((error) =>
            this.#locateSource(pkg, version ?? recorded?.version, error),
          );
      search = locating.then((located) => {
        this.#found.set(identify(pkg, located.origin), Object.assign(located, { pkg }));
        return located;
      });
      this.#searches.set(name, search);
    }
    return search;
  }

  /** As in Pulumi, a plugin runs from its source only where it has no executable. */
  async #locateSource(pkg: string, version: string | undefined, error: unknown): Promise<Located> {
    const { project } = this.#workspace;
    const spec = project.providers[pkg] ?? { kind: "pulumi", source: pkg, version: version?.replace(/^v/, "") };
    if (codeOf(error) !== "provider_missing" || spec.kind !== "pulumi" || project.supply) throw error;
    const found = (await import("./source-plugin.ts")).findSourcePlugin(project, spec.source, spec.version);
    if (found) return found;
    throw error;
  }

  /** All that has been located so far. */
  found(): (Located & { pkg: string })[] {
    return [...this.#found.values()];
  }

  /** A TypeScript provider's file may be moved: it is another provider only while the old file is still there. */
  #isSameProvider(origin: ProviderOrigin, recorded: ProviderOrigin): boolean {
    if (origin.kind !== recorded.kind) return false;
    if (PROVIDER_KINDS[origin.kind].form !== "file") return origin.source === recorded.source;
    const [now, before] = [origin, recorded].map(({ source }) => resolve(this.#workspace.project.filesDir, source));
    return now === before || !existsSync(before ?? "");
  }
}

function identify(pkg: string, { kind, source, version }: ProviderOrigin): string {
  return JSON.stringify([pkg, kind, source, version]);
}

function describe({ kind, source }: ProviderOrigin): string {
  return `the ${PROVIDER_KINDS[kind].noun} ${source}`;
}
