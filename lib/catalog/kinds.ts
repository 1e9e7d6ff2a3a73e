/** How each kind of provider is started and imported. A kind's code is loaded only by a run that uses it. */
import type { Provider } from "../engine/provider.ts";
import type { Emit } from "../model/events.ts";
import type { KnownSecrets } from "../model/known-secrets.ts";
import type { Kind } from "../model/provider-kinds.ts";
import type { ProviderOrigin } from "../model/resource.ts";
import type { PropertyMap } from "../model/value.ts";
import { ORGANIZATION, type PackageSpec } from "../monitor/spec.ts";
import type { LocatedProvider } from "../project/project.ts";
import type { LoadedSchema } from "../terraform/schema-cache.ts";
import { withTerraformBuiltIns } from "./terraform-built-ins.ts";

export type Packages = Record<string, PackageSpec>;

interface Launch {
  pkg: string;
  origin: ProviderOrigin;
  path: string;
  cwd: string;
  /** A bundle's working directory. `cwd` may be a temporary stand-in for it. */
  site?: string;
  env: Record<string, string>;
  /** The stack's config. Empty if the run uses the stored provider configuration. */
  config: PropertyMap;
  emit: Emit;
  secrets: KnownSecrets | undefined;
  packages(): Promise<Packages>;
}

interface Driver {
  start(launch: Launch): Promise<Provider>;
  /** What a program's process needs to make the module `cairn/providers/<pkg>`. */
  packageSpec(pkg: string, path: string): Promise<PackageSpec>;
}

const DRIVERS: Record<Kind, Driver> = {
  builtin: {
    async start({ pkg, cwd, site = cwd, emit, secrets }) {
      if (pkg === "pulumi") return (await import("../builtin/stash.ts")).stashProvider();
      const { builtinProvider } = await import("../builtin/provider.ts");
      return withTerraformBuiltIns(builtinProvider({ root: site, readRoot: cwd, emit, secrets }), cwd);
    },
    packageSpec: (pkg) => Promise.reject(new Error(`${pkg} is built in, so no project names it as a provider`)),
  },
  terraform: {
    start: async ({ pkg, path, cwd, env, emit }) =>
      (await import("../terraform/provider.ts")).startTerraformProvider({ pkg, binary: path, cwd, env, emit }),
    packageSpec: async (pkg, path) => ({ kind: "terraform", index: (await schemaOf(pkg, path)).indexPath }),
  },
  pulumi: {
    async start({ path, config, ...launch }) {
      const namer = (await import("../pulumi/autonaming.ts")).namerFrom(config, ORGANIZATION);
      const spec = { ...launch, binary: path, namer };
      if (/\/PulumiPlugin\.ya?ml$/.test(path)) return (await import("./source-plugin.ts")).startSourcePlugin(spec);
      return (await import("../pulumi/provider.ts")).startPulumiPlugin(spec);
    },
    packageSpec: async () => ({ kind: "pulumi" }),
  },
  typescript: {
    start: async ({ path, ...launch }) =>
      (await import("../pulumi/provider.ts")).startTypeScriptProvider({ ...launch, file: path }),
    packageSpec: async (_, file) => ({ kind: "typescript", file }),
  },
};

export function startProvider(launch: Launch): Promise<Provider> {
  return DRIVERS[launch.origin.kind].start(launch);
}

export function specOf(pkg: string, { origin, path }: LocatedProvider): Promise<PackageSpec> {
  return DRIVERS[origin.kind].packageSpec(pkg, path);
}

/** A Terraform provider's schema. */
export async function schemaOf(pkg: string, binary: string): Promise<LoadedSchema> {
  return (await import("../terraform/schema-cache.ts")).loadSchema({ pkg, binary });
}
