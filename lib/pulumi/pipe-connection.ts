import { codeOf } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import { startChild } from "../os/child.ts";
import { selfCommand } from "../os/self.ts";
import { Pipe } from "../rpc/pipe.ts";
import type { PackageSpec } from "../rpc/program-messages.ts";
import {
  memberName,
  type ProviderDescription,
  type ProviderOwner,
  type ProviderSide,
} from "../rpc/provider-messages.ts";
import { RefusedCall } from "../rpc/pulumi-services.ts";
import type { Connection } from "./connection.ts";
import { ProviderProcess } from "./process.ts";

export interface ModuleSpec {
  pkg: string;
  /** The provider's file, as an absolute path. */
  file: string;
  cwd: string;
  /** Variables to set besides this process's. */
  env?: Record<string, string>;
  emit: Emit;
  /** What the file may import from `cairn/providers/`. */
  packages?(): Promise<Record<string, PackageSpec>>;
}

interface ModuleConnection extends Connection {
  description: ProviderDescription;
  /** Rejects, with the cause, once the process has ended. */
  failed(): Promise<never>;
}

/** How long a provider gets to run its `exit` listeners. */
const PATIENCE_MS = 1000;

/**
 * Starts a TypeScript provider, in a child that is this same tool.
 * @throws what is wrong with the module, or `provider_start_failed`
 */
export async function connectToModule(
  { pkg, file, cwd, env, emit, packages }: ModuleSpec,
  log: ProviderOwner["log"] = async ({ severity, message, urn }) => emit({ event: "log", severity, message, urn }),
): Promise<ModuleConnection> {
  const importable = (await packages?.()) ?? {};
  const child = startChild({ ...selfCommand("provider", []), env: { ...process.env, ...env }, cwd, channel: true });
  const running = new ProviderProcess(pkg, child, emit);
  running.forward(child.stdout);
  const pipe = new Pipe<ProviderSide>(child.channel, { log });
  const loaded = pipe.call("load", { file, packages: importable }).catch((error) =>
    // How the process ended says more than that the pipe has closed.
    codeOf(error) === "pipe_closed" ? new Promise<never>(() => {}) : Promise.reject(error),
  );
  const description = await running.started(loaded);
  // A process that the provider started may hold the pipe open after it.
  void child.exited.then(() => setTimeout(() => child.channel.destroy(), 200).unref());

  return {
    description,
    async call(method, request) {
      const answer = await pipe.call("call", method, request).catch(async (error) => {
        throw codeOf(error) === "pipe_closed" ? await running.lost(method, "it closed its pipe") : error;
      });
      if ("refusal" in answer) throw new RefusedCall(answer.refusal);
      return answer.response as never;
    },
    lacks(type, method) {
      const name = memberName(type) ?? "";
      return Object.hasOwn(description.resources, name) && !description.resources[name]?.includes(method);
    },
    async failed() {
      throw await running.ended();
    },
    async close() {
      child.channel.end();
      await running.stop(PATIENCE_MS);
      child.channel.destroy();
    },
  };
}
