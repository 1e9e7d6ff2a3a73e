import { join } from "node:path";
import type { Readable } from "node:stream";
import { CairnError, messageOf } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import { type ChildSpec, startChild } from "../os/child.ts";
import { makePrivateDir } from "../os/private-dir.ts";
import type { GrpcClient } from "../rpc/grpc-client.ts";
import { callPulumi, servePulumi } from "../rpc/pulumi-grpc.ts";
import { type Handlers, RefusedCall, SEVERITIES } from "../rpc/pulumi-services.ts";
import { ClientPool } from "./client-pool.ts";
import type { Connection, ProviderMethod, ProviderResponse } from "./connection.ts";
import { ProviderProcess } from "./process.ts";

/** A component's children are created through the same plugin, so these must not take up its places. */
const UNQUEUED = new Set<ProviderMethod>(["Construct", "Call", "Cancel"]);
const CHANGES = new Set<ProviderMethod>(["Create", "Update", "Delete"]);

/**
 * Starts a plugin as Pulumi does: its argument is the address of an `Engine` service, and it prints its own port.
 * @throws `provider_start_failed` or `spawn_failed`
 */
export async function connectToPlugin(pkg: string, spec: ChildSpec, emit: Emit): Promise<Connection> {
  await using opened = new AsyncDisposableStack();
  const directory = opened.use(makePrivateDir());
  const engine = await servePulumi(`unix://${join(directory.path, "engine")}`, { Engine: engineService(emit) });
  opened.defer(engine.close);
  const child = startChild({ ...spec, args: [...spec.args, engine.address] });
  const running = new ProviderProcess(pkg, child, emit);
  opened.defer(() => running.stop(0));
  const port = await running.started(readPort(pkg, child.stdout, emit));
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
  await running.started(greet(pkg, port, call));
  const owned = opened.move();
  return { call, lacks: () => false, close: () => owned.disposeAsync() };
}

async function greet(pkg: string, port: number, call: Connection["call"]): Promise<void> {
  try {
    await call("GetPluginInfo", {});
  } catch (error) {
    if (error instanceof RefusedCall) return;
    const message = `the provider ${pkg} does not serve Pulumi's protocol on the port it printed (${port})`;
    throw new CairnError({ code: "provider_start_failed", message: `${message}: ${messageOf(error)}` });
  }
}

function readPort(pkg: string, stdout: Readable, emit: Emit): Promise<number> {
  return new Promise((resolve, reject) => {
    let seen = "";
    const read = (text: string): void => {
      seen += text;
      const end = seen.indexOf("\n");
      if (end < 0 && seen.length < 1000) return;
      stdout.off("data", read);
      const line = (end < 0 ? seen : seen.slice(0, end)).trim();
      if (/^[1-9]\d{0,4}$/.test(line) && Number(line) < 65536) {
        if (seen.length > end + 1) emit({ event: "print", text: seen.slice(end + 1) });
        resolve(Number(line));
        return;
      }
      const printed = line.length > 200 ? `a line of ${line.length} characters` : JSON.stringify(line);
      reject(
        new CairnError({
          code: "provider_start_failed",
          message: `the provider ${pkg} printed ${printed} in place of its port`,
          hint: "A Pulumi plugin's first line on standard output must be the port that it listens on.",
        }),
      );
    };
    stdout.setEncoding("utf8").on("data", read);
  });
}

function engineService(emit: Emit): Handlers<"Engine"> {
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
    RequirePulumiVersion: () => ({}),
  };
}
