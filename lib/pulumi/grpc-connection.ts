import { join } from "node:path";
import { CairnError, messageOf } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import { requirePulumiRange } from "../model/pulumi-version.ts";
import type { Child } from "../os/child.ts";
import { makePrivateDir } from "../os/private-dir.ts";
import type { GrpcClient } from "../rpc/grpc-client.ts";
import { readPort } from "../rpc/plugin-port.ts";
import { callPulumi, servePulumi } from "../rpc/pulumi-grpc.ts";
import { type Handlers, RefusedCall, SEVERITIES } from "../rpc/pulumi-services.ts";
import { ClientPool } from "./client-pool.ts";
import type { Connection, ProviderMethod, ProviderRequest, ProviderResponse } from "./connection.ts";
import { ProviderProcess } from "./process.ts";

/** A component's children are created through the same plugin, so these must not take up its places. */
const UNQUEUED = new Set<ProviderMethod>(["Construct", "Call", "Cancel"]);
const CHANGES = new Set<ProviderMethod>(["Create", "Update", "Delete"]);

export interface PluginProcess {
  /** The directory of its executable or its source. */
  directory: string;
  start(engineAddress: string): Child | Promise<Child>;
}

/**
 * Starts a plugin as Pulumi does: its argument is the address of an `Engine` service, and it prints its own port.
 * @throws `provider_start_failed` or `spawn_failed`
 */
export async function connectToPlugin(pkg: string, plugin: PluginProcess, emit: Emit): Promise<Connection> {
  await using opened = new AsyncDisposableStack();
  const directory = opened.use(makePrivateDir());
  const engine = await servePulumi(`unix://${join(directory.path, "engine")}`, { Engine: engineService(pkg, emit) });
  opened.defer(engine.close);
  const child = await plugin.start(engine.address);
  const running = new ProviderProcess(pkg, child, emit);
  opened.defer(() => running.stop(0));
  const port = await running.started(readPort(`the provider ${pkg}`, "provider_start_failed", child.stdout, emit));
  running.forward(child.stdout);
  const clients = opened.use(new ClientPool(`127.0.0.1:${port}`));

  const call: Connection["call"] = async (method, request) => {
    const send = (client: GrpcClient): Promise<ProviderResponse<typeof method>> =>
      callPulumi(client, "ResourceProvider", method, request, { urgent: UNQUEUED.has(method) });
    try {
      return await (CHANGES.has(method) ? clients.alone(send) : send(clients.shared));
    } catch (error) {
      if (error instanceof RefusedCall) throw error;
      if (!(error instanceof CairnError)) throw await running.lost(method, messageOf(error));
      // A request that is too large is never sent.
      throw error.code === "message_too_large" ? new RefusedCall({ message: error.message, code: error.code }) : error;
    }
  };
  const places = { engineAddress: engine.address, rootDirectory: plugin.directory, programDirectory: plugin.directory };
  const handshake = await running.started(shakeHands(pkg, port, call, places));
  const owned = opened.move();
  return { handshake, call, lacks: () => false, close: () => owned.disposeAsync() };
}

/** Undefined if the plugin is older than the handshake. */
async function shakeHands(
  pkg: string,
  port: number,
  call: Connection["call"],
  request: ProviderRequest<"Handshake">,
): Promise<Connection["handshake"]> {
  try {
    return await call("Handshake", {
      ...request,
      configureWithUrn: true,
      supportsRefreshBeforeUpdate: true,
      invokeWithPreview: true,
    });
  } catch (error) {
    if (error instanceof RefusedCall && error.refusal.unimplemented) return undefined;
    const fault =
      error instanceof RefusedCall
        ? "refused the handshake"
        : `does not serve Pulumi's protocol on the port it printed (${port})`;
    throw new CairnError({
      code: "provider_start_failed",
      message: `the provider ${pkg} ${fault}: ${messageOf(error)}`,
    });
  }
}

function engineService(pkg: string, emit: Emit): Handlers<"Engine"> {
  return {
    Log({ severity = 0, message = "", urn, ephemeral }) {
      const level = SEVERITIES[severity] ?? "info";
      emit({
        event: "log",
        severity: ephemeral && level === "info" ? "debug" : level,
        message: message.trimEnd(),
        urn,
      });
      return {};
    },
    RequirePulumiVersion({ range = "" }) {
      requirePulumiRange(range, `the provider ${pkg}`);
      return {};
    },
  };
}
