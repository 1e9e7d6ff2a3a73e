/** The provider behind `pulumi.dynamic`, which is a part of the project's own Pulumi SDK. */
import { delimiter, dirname, join } from "node:path";
import type { Provider } from "../engine/provider.ts";
import { fileDigest } from "../install/hashes.ts";
import { CairnError } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import { type PropertyMap, secret } from "../model/value.ts";
import { findInstalledSdk, requireNode } from "../monitor/installed-sdk.ts";
import type { Python } from "../monitor/python-environment.ts";
import { programConfig, type StackConfig } from "../project/config.ts";
import { type LocatedProvider, type Project, workDirOf } from "../project/project.ts";

const PYTHON = "pulumi-python";

/** @throws `provider_missing` or `runtime_missing` */
export async function locateDynamicProvider(project: Project, pkg: string): Promise<LocatedProvider> {
  const path = pkg === PYTHON ? (await pythonOf(project)).command : scriptOf(project);
  return {
    origin: { kind: "pulumi", source: pkg },
    path,
    get identity() {
      return fileDigest(path);
    },
  };
}

function scriptOf(project: Project): string {
  const sdk = findInstalledSdk(project.main);
  if (sdk) return join(sdk, "cmd", "dynamic-provider", "index.js");
  throw new CairnError({
    code: "provider_missing",
    message: "resources of pulumi.dynamic need the project's own @pulumi/pulumi, and node_modules has none",
    hint: "Install the project's packages, as with npm install.",
  });
}

async function pythonOf({ root, main, language }: Project): Promise<Python> {
  return (await import("../monitor/python-environment.ts")).findPython(root, dirname(main), language?.options ?? {});
}

/** @throws `node_missing` or `provider_start_failed` */
export async function startDynamicProvider(project: Project, pkg: string, path: string, emit: Emit): Promise<Provider> {
  const { startPulumiPlugin } = await import("../pulumi/provider.ts");
  const spec = { pkg, cwd: workDirOf(project), emit };
  const env = { PULUMI_NODEJS_PROJECT: project.name, PULUMI_PROJECT: project.name };
  if (pkg !== PYTHON) {
    return startPulumiPlugin({ ...spec, binary: requireNode("pulumi.dynamic", "Install Node.js."), args: [path], env });
  }
  // A provider's class may come from a module beside the program.
  const PYTHONPATH = [dirname(project.main), process.env.PYTHONPATH ?? []].flat().join(delimiter);
  const more = { ...env, ...(await pythonOf(project)).env, PYTHONPATH };
  return startPulumiPlugin({ ...spec, binary: path, args: ["-u", "-m", "pulumi.dynamic"], env: more });
}

/** A dynamic provider's `configure` sees all of the stack's config, under its full keys. */
export function dynamicProviderConfig(stackConfig: StackConfig): PropertyMap {
  const { config, secretConfigKeys } = programConfig({ ...stackConfig, problems: [] });
  const hidden = new Set(secretConfigKeys);
  return Object.fromEntries(Object.entries(config).map(([key, text]) => [key, hidden.has(key) ? secret(text) : text]));
}
