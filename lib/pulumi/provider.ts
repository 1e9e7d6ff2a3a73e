import { dirname } from "node:path";
import type { Provider } from "../engine/provider.ts";
import type { Emit } from "../model/events.ts";
import { startChild } from "../os/child.ts";
import type { ProviderDescription } from "../rpc/provider-messages.ts";
import { adapt } from "./adapter.ts";
import { parameterize, withExtensions } from "./extensions.ts";
import type { PluginProcess } from "./grpc-connection.ts";
import type { PluginSettings } from "./instance.ts";
import { connectToModule, type ModuleSpec } from "./pipe-connection.ts";

export interface PluginSpec extends PluginSettings {
  pkg: string;
  binary: string;
  /** Arguments before the engine's address. */
  args?: string[];
  /** Variables to set besides this process's. */
  env?: Record<string, string>;
  cwd: string;
  emit: Emit;
}

/**
 * Starts a `pulumi-resource-*` program.
 * @throws `provider_start_failed` or `spawn_failed`
 */
export function startPulumiPlugin(spec: PluginSpec, directory: string = dirname(spec.binary)): Promise<Provider> {
  const { binary: command, args = [], env, cwd } = spec;
  return startPlugin(spec, {
    directory,
    start: (engine) => startChild({ command, args: [...args, engine], env: { ...process.env, ...env }, cwd }),
  });
}

/** The same for a plugin that is started in any other way. */
export async function startPlugin(
  { pkg, origin, namer, emit }: Omit<PluginSpec, "binary">,
  plugin: PluginProcess,
): Promise<Provider> {
  const { connectToPlugin } = await import("./grpc-connection.ts");
  const connection = await connectToPlugin(pkg, plugin, emit);
  try {
    const { parameterized, packageVersion: version = "" } = origin ?? {};
    if (parameterized) await parameterize(connection, { name: pkg, version, parameter: parameterized.parameter });
  } catch (error) {
    await connection.close();
    throw error;
  }
  return withExtensions(adapt(pkg, connection, { origin, namer, emit }), connection);
}

/**
 * Starts a provider that is written with `cairn/provider`.
 * @throws what is wrong with its module, or `provider_start_failed`
 */
export async function startTypeScriptProvider(spec: ModuleSpec): Promise<Provider> {
  return adapt(spec.pkg, await connectToModule(spec));
}

/** What such a provider has. A process of its own loads the file, so that its code never runs in a program. */
export async function describeTypeScriptProvider(spec: Omit<ModuleSpec, "emit">): Promise<ProviderDescription> {
  // What it prints as it loads is shown when an instance starts.
  const connection = await connectToModule({ ...spec, emit: () => {} });
  await connection.close();
  return connection.description;
}
