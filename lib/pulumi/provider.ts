import type { Provider } from "../engine/provider.ts";
import type { Emit } from "../model/events.ts";
import type { ProviderDescription } from "../rpc/provider-messages.ts";
import { adapt } from "./adapter.ts";
import { connectToModule, type ModuleSpec } from "./pipe-connection.ts";

export interface PluginSpec {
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
export async function startPulumiPlugin({ pkg, binary, args = [], env, cwd, emit }: PluginSpec): Promise<Provider> {
  const { connectToPlugin } = await import("./grpc-connection.ts");
  return adapt(pkg, await connectToPlugin(pkg, { command: binary, args, env: { ...process.env, ...env }, cwd }, emit));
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
