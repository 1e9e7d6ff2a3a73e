import type { Provider } from "../engine/provider.ts";
import type { Emit } from "../model/events.ts";
import { adapt } from "./adapter.ts";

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
