import { join } from "node:path";
import { makePrivateDir } from "../os/private-dir.ts";
import { grpcCallbacks } from "../rpc/grpc-callbacks.ts";
import { servePulumi } from "../rpc/pulumi-grpc.ts";
import type { Handlers } from "../rpc/pulumi-services.ts";
import { engineService, monitorService } from "./grpc-service.ts";
import type { GrpcMonitor, ProgramContext } from "./spec.ts";

/**
 * Serves the monitor and the engine's log at one address: a socket in a private directory, since whoever can
 * connect can read secrets. `more` adds methods, and `address` is for an SDK that needs a port.
 */
export async function serveGrpc(
  context: ProgramContext,
  more: Handlers<"ResourceMonitor"> = {},
  address?: string,
): Promise<GrpcMonitor> {
  await using opened = new AsyncDisposableStack();
  const server = await servePulumi(address ?? `unix://${join(opened.use(makePrivateDir()).path, "monitor")}`, {
    ResourceMonitor: { ...monitorService(context), ...more },
    Engine: engineService(context),
  });
  opened.defer(server.close);
  const callbacks = grpcCallbacks();
  opened.defer(callbacks.close);
  const owned = opened.move();
  return { address: server.address, callbacks, close: () => owned.disposeAsync() };
}
