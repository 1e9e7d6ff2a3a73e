/** Pulumi plugins that have a `PulumiPlugin.yaml` in place of an executable, and run from their source. */
import { existsSync, globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Provider } from "../engine/provider.ts";
import { fileDigest } from "../install/hashes.ts";
import { pluginPath, pulumiPluginDir } from "../install/plugin-path.ts";
import { CairnError } from "../model/errors.ts";
import { findInstalledSdk, requireNode } from "../monitor/installed-sdk.ts";
import { findPython } from "../monitor/python-environment.ts";
import { Fields } from "../project/fields.ts";
import type { LocatedProvider, Project } from "../project/project.ts";
import { checkPulumiVersion, type Runtime, readRuntime } from "../project/runtime.ts";
import { isVersion, laterInMajor, newestVersion } from "../project/versions.ts";
import { readYamlFile } from "../project/yaml.ts";
import { type PluginSpec, startPlugin, startPulumiPlugin } from "../pulumi/provider.ts";

const MANIFESTS = ["PulumiPlugin.yaml", "PulumiPlugin.yml"];

/** In the directory that the project names for it, or else where plugins are installed. Its `path` is its manifest. */
export function findSourcePlugin(
  project: Project,
  name: string,
  wanted: string | undefined,
): LocatedProvider | undefined {
  const manifestIn = (directory: string): string | undefined =>
    MANIFESTS.map((file) => join(directory, file)).find((path) => existsSync(path));
  const prefix = `resource-${name}-v`;
  const installed = new Map<string, string>();
  for (const directory of [...pluginPath(), pulumiPluginDir()].toReversed()) {
    for (const entry of existsSync(directory) ? globSync(`${prefix}*`, { cwd: directory }) : []) {
      const manifest = manifestIn(join(directory, entry));
      if (manifest && isVersion(entry.slice(prefix.length))) installed.set(entry.slice(prefix.length), manifest);
    }
  }
  const named = project.pluginDirs?.get(name);
  const later = wanted && laterInMajor(wanted);
  const version = named || installed.has(wanted ?? "") ? wanted : newestVersion(installed.keys(), later);
  const path = named ? manifestIn(named) : installed.get(version ?? "");
  if (!path) return undefined;
  return { origin: { kind: "pulumi", source: name, ...(version && { version }) }, path, identity: fileDigest(path) };
}

/**
 * `spec.binary` is the manifest. The plugin's own packages must be installed already.
 * @throws `invalid_project`, `sdk_missing`, `node_missing`, `runtime_missing` or `provider_start_failed`
 */
export async function startSourcePlugin(spec: PluginSpec): Promise<Provider> {
  const directory = dirname(spec.binary);
  const { language, nodeOptions } = readManifest(spec.binary);
  if (!language) return startPulumiPlugin(underNode(spec, directory, nodeOptions), directory);
  if (language.name === "python") {
    const { command, env } = findPython(directory, directory, language.options);
    const args = ["-u", ...pythonEntry(directory, spec.pkg)];
    return startPulumiPlugin({ ...spec, binary: command, args, env: { ...spec.env, ...env } }, directory);
  }
  const { startLanguageHost } = await import("../rpc/language-host.ts");
  const info = {
    rootDirectory: directory,
    programDirectory: directory,
    entryPoint: ".",
    runtimeOptions: language.options,
  };
  return startPlugin(spec, {
    directory,
    async start(engine) {
      const host = await startLanguageHost({ language: language.name, info, engine, emit: spec.emit });
      const env = Object.entries({ ...process.env, ...spec.env }).map(([name, value]) => `${name}=${value}`);
      return host.runPlugin({
        pwd: spec.cwd,
        program: directory,
        argv: [engine],
        env,
        kind: "resource",
        name: spec.pkg,
      });
    },
  });
}

function readManifest(path: string): Runtime {
  const file = readYamlFile(path, path);
  if (!file) throw new CairnError({ code: "provider_missing", message: `there is no ${path}` });
  const fields = new Fields(file, "invalid_project");
  const entries = fields.entries(file.root, file.name);
  if (!entries.has("runtime")) fields.fail(0, "the plugin names no runtime");
  checkPulumiVersion(fields, entries.get("requiredPulumiVersion")?.value);
  const runtime = readRuntime(fields, entries.get("runtime")?.value);
  fields.finish();
  return runtime;
}

function underNode(spec: PluginSpec, directory: string, options: Runtime["nodeOptions"] = {}): PluginSpec {
  const sdk = findInstalledSdk(join(directory, "index.js"));
  if (!sdk) {
    throw new CairnError({
      code: "sdk_missing",
      message: `the plugin ${spec.pkg} has no @pulumi/pulumi in node_modules`,
      hint: `Install its packages, as with npm install in ${directory}.`,
    });
  }
  const { typescript = true, tsconfig, args = [] } = options;
  const env = {
    PULUMI_NODEJS_TYPESCRIPT: String(typescript),
    ...(tsconfig && { PULUMI_NODEJS_TSCONFIG_PATH: tsconfig }),
  };
  const binary = requireNode(`the plugin ${spec.pkg}`, "Install Node.js.");
  return { ...spec, binary, args: [...args, join(sdk, "cmd", "run-plugin"), directory], env: { ...spec.env, ...env } };
}

/** Without a `__main__.py` it is a package that is installed in its own environment. */
function pythonEntry(directory: string, pkg: string): string[] {
  const project = join(directory, "pyproject.toml");
  if (existsSync(join(directory, "__main__.py")) || !existsSync(project)) return [directory];
  const name = /^\[project\][\s\S]*?^name\s*=\s*["']([^"']+)/m.exec(readFileSync(project, "utf8"))?.[1];
  return ["-m", "pulumi.run.plugin", name ?? pkg];
}
