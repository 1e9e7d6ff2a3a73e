/** The provider behind `pulumi.dynamic`, which is a part of the project's own `@pulumi/pulumi`. */
import { join } from "node:path";
import type { Provider } from "../engine/provider.ts";
import { fileDigest } from "../install/hashes.ts";
import { CairnError } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import { type PropertyMap, secret } from "../model/value.ts";
import { findInstalledSdk, requireNode } from "../monitor/installed-sdk.ts";
import { programConfig, type StackConfig } from "../project/config.ts";
import type { LocatedProvider, Project } from "../project/project.ts";
import { DYNAMIC_PACKAGE } from "../rpc/pulumi-services.ts";

/** @throws `provider_missing` */
export async function locateDynamicProvider(project: Project): Promise<LocatedProvider> {
  const sdk = findInstalledSdk(project.main);
  if (!sdk) {
    throw new CairnError({
      code: "provider_missing",
      message: "resources of pulumi.dynamic need the project's own @pulumi/pulumi, and node_modules has none",
      hint: "Install the project's packages, as with npm install.",
    });
  }
  const path = join(sdk, "cmd", "dynamic-provider", "index.js");
  return {
    origin: { kind: "pulumi", source: DYNAMIC_PACKAGE },
    path,
    get identity() {
      return fileDigest(path);
    },
  };
}

/** @throws `node_missing` or `provider_start_failed` */
export async function startDynamicProvider(project: Project, path: string, emit: Emit): Promise<Provider> {
  const binary = requireNode("pulumi.dynamic", "Install Node.js.");
  const env = { PULUMI_NODEJS_PROJECT: project.name, PULUMI_PROJECT: project.name };
  const { startPulumiPlugin } = await import("../pulumi/provider.ts");
  return startPulumiPlugin({ pkg: DYNAMIC_PACKAGE, binary, args: [path], env, cwd: project.root, emit });
}

/** A dynamic provider's `configure` sees all of the stack's config, under its full keys. */
export function dynamicProviderConfig(stackConfig: StackConfig): PropertyMap {
  const { config, secretConfigKeys } = programConfig({ ...stackConfig, problems: [] });
  const hidden = new Set(secretConfigKeys);
  return Object.fromEntries(Object.entries(config).map(([key, text]) => [key, hidden.has(key) ? secret(text) : text]));
}
