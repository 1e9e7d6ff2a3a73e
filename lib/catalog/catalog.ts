import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Provider, ProviderCatalog } from "../engine/provider.ts";
import { type Located, locateProvider } from "../install/locate.ts";
import { CairnError } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import type { ProviderChoice } from "../model/goal.ts";
import type { KnownSecrets } from "../model/known-secrets.ts";
import type { ProviderOrigin } from "../model/resource.ts";
import type { PropertyMap } from "../model/value.ts";
import type { PackageSpec } from "../monitor/spec.ts";
import { Waits } from "../os/waits.ts";
import { providerConfig, type StackConfig } from "../project/config.ts";
import type { Project } from "../project/project.ts";
import { DYNAMIC_PACKAGE } from "../rpc/pulumi-services.ts";
import { withDescriptions } from "./describe-providers.ts";
import { dynamicProviderConfig, locateDynamicProvider, startDynamicProvider } from "./dynamic-provider.ts";
import { withTerraformBuiltIns } from "./terraform-built-ins.ts";
import { watched } from "./watched-provider.ts";

/** The part of a workspace that finding and starting providers takes. */
interface Workspace {
  project: Project;
  options: { emit: Emit; stop: AbortSignal; secrets?: KnownSecrets };
}

type Packages = Record<string, PackageSpec>;

interface Launch {
  pkg: string;
  path: string;
  cwd: string;
  /** The working directory, where `cwd` is a stand-in for it. */
  site?: string;
  emit: Emit;
  secrets: KnownSecrets | undefined;
  packages(): Promise<Packages>;
}

/** How each kind of provider is started. Its code is loaded only by a run that uses it. */
const KINDS: Record<ProviderOrigin["kind"], (launch: Launch) => Promise<Provider>> = {
  builtin: async ({ cwd, site = cwd, emit, secrets }) =>
    withTerraformBuiltIns(
      (await import("../builtin/provider.ts")).builtinProvider({ root: site, readRoot: cwd, emit, secrets }),
      cwd,
    ),
  terraform: async ({ pkg, path, cwd, emit }) =>
    (await import("../terraform/provider.ts")).startTerraformProvider({ pkg, binary: path, cwd, emit }),
  pulumi: async ({ pkg, path, cwd, emit }) =>
    (await import("../pulumi/provider.ts")).startPulumiPlugin({ pkg, binary: path, cwd, emit }),
  typescript: async ({ path, ...launch }) =>
    (await import("../pulumi/provider.ts")).startTypeScriptProvider({ ...launch, file: path }),
};

const BUILTIN: ProviderOrigin = { kind: "builtin", source: "builtin" };

/** The providers of a project, each looked for once. */
export class Catalog implements ProviderCatalog {
  readonly #workspace: Workspace;
  readonly #config: StackConfig | undefined;
  readonly #searches = new Map<string, Promise<Located>>();
  readonly #found = new Map<string, Located & { pkg: string }>();
  readonly #waits: Waits;
  #importable: Promise<Packages> | undefined;

  /** Without `config`, no default instance is configured anew: the stored configuration serves. */
  constructor(workspace: Workspace, config: StackConfig | undefined) {
    this.#workspace = workspace;
    this.#config = config;
    this.#waits = new Waits(workspace.options.emit);
    workspace.project.prepare?.();
  }

  async origin(pkg: string, choice: ProviderChoice, recorded?: ProviderOrigin): Promise<ProviderOrigin> {
    if (pkg === "builtin") return BUILTIN;
    const { origin } = await this.locate(pkg, choice.version, recorded);
    if (recorded && !this.#isSameProvider(origin, recorded)) {
      throw new CairnError({
        code: "provider_changed",
        message: `the resources of "${pkg}" were made by ${describe(recorded)}, and that name now means ${describe(origin)}`,
        hint: "Put the old source back under this name, and give the new provider a name of its own.",
      });
    }
    return origin;
  }

  async start(pkg: string, origin: ProviderOrigin): Promise<Provider> {
    return watched(
      await this.#waits.during(() => `the provider ${pkg} to start`, this.#launch(pkg, origin)),
      pkg,
      this.#waits,
    );
  }

  async #launch(pkg: string, origin: ProviderOrigin): Promise<Provider> {
    const { project, options } = this.#workspace;
    const located = this.#found.get(identify(pkg, origin));
    const path = origin.kind === "builtin" ? "" : (located ?? (await this.locate(pkg, origin.version, origin))).path;
    if (pkg === DYNAMIC_PACKAGE) return startDynamicProvider(project, path, options.emit);
    // With no program to run, a provider that is missing must not keep another from starting.
    const packages = (): Promise<Packages> => (this.#importable ??= this.#specs(true));
    return KINDS[origin.kind]({
      pkg,
      path,
      cwd: project.root,
      site: project.bundle?.site,
      emit: options.emit,
      secrets: options.secrets,
      packages,
    });
  }

  defaultConfig(pkg: string): PropertyMap | undefined {
    if (!this.#config) return undefined;
    if (pkg === DYNAMIC_PACKAGE) return dynamicProviderConfig(this.#config);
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

  locate(pkg: string, version?: string, recorded?: ProviderOrigin): Promise<Located> {
    const { project, options } = this.#workspace;
    const name = pkg in project.providers ? pkg : JSON.stringify([pkg, version, recorded]);
    let search = this.#searches.get(name);
    if (!search) {
      const { emit, stop } = options;
      const locating =
        pkg === DYNAMIC_PACKAGE
          ? locateDynamicProvider(project)
          : locateProvider(project, pkg, { install: true, version, recorded, emit, stop });
      search = locating.then((located) => {
        this.#found.set(identify(pkg, located.origin), Object.assign(located, { pkg }));
        return located;
      });
      this.#searches.set(name, search);
    }
    return search;
  }

  /** All that has been located so far. */
  found(): (Located & { pkg: string })[] {
    return [...this.#found.values()];
  }

  /** A TypeScript provider's file may be moved: it is another provider only while the old file is still there. */
  #isSameProvider(origin: ProviderOrigin, recorded: ProviderOrigin): boolean {
    if (origin.kind !== recorded.kind) return false;
    if (origin.kind !== "typescript") return origin.source === recorded.source;
    const [now, before] = [origin, recorded].map(({ source }) => resolve(this.#workspace.project.filesDir, source));
    return now === before || !existsSync(before ?? "");
  }
}

export async function specOf(pkg: string, { origin, path }: Located): Promise<PackageSpec> {
  if (origin.kind === "typescript") return { kind: "typescript", file: path };
  if (origin.kind !== "terraform") return { kind: "pulumi" };
  const { loadSchema } = await import("../terraform/schema-cache.ts");
  return { kind: "terraform", index: (await loadSchema({ pkg, binary: path })).indexPath };
}

function identify(pkg: string, { kind, source, version }: ProviderOrigin): string {
  return JSON.stringify([pkg, kind, source, version]);
}

function describe({ kind, source }: ProviderOrigin): string {
  const what = { builtin: "built-in", terraform: "Terraform provider", pulumi: "Pulumi plugin", typescript: "file" }[
    kind
  ];
  return `the ${what} ${source}`;
}
