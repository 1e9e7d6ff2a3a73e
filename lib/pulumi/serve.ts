/** A TypeScript provider as a plugin for Pulumi itself. */
import { parseUrn } from "../model/urn.ts";
import { GrpcClient } from "../rpc/grpc-client.ts";
import type { LogRequest } from "../rpc/messages.ts";
import type { ProviderDescription } from "../rpc/provider-messages.ts";
import { callPulumi, servePulumi } from "../rpc/pulumi-grpc.ts";
import { DIFF, type Handlers, SERVICES, SEVERITIES } from "../rpc/pulumi-services.ts";
import type { Connection, ProviderMethod, ProviderRequest } from "./connection.ts";
import { actionOf, changedKeys, type Diff } from "./diff.ts";
import { connectToModule, type ModuleSpec } from "./pipe-connection.ts";

interface ServedProvider extends AsyncDisposable {
  port: number;
  /** Rejects, with the cause, if the provider's process ends by itself. */
  failed(): Promise<never>;
}

/** Serves on a free port of the loopback address, as Pulumi requires. `engine` is where Pulumi takes log lines. */
export async function serveModule(spec: ModuleSpec, engine: string | undefined): Promise<ServedProvider> {
  await using opened = new AsyncDisposableStack();
  let logger = engine === undefined ? undefined : new GrpcClient(engine);
  opened.defer(() => logger?.close());
  const log = async ({ severity, message, urn }: LogRequest): Promise<void> => {
    if (!logger) return spec.emit({ event: "log", severity, message, urn });
    await callPulumi(logger, "Engine", "Log", { severity: SEVERITIES.indexOf(severity), message, urn }).catch(() => {});
  };
  const connection = await connectToModule(spec, log);
  opened.defer(connection.close);

  const methods = Object.keys(SERVICES.ResourceProvider) as ProviderMethod[];
  const passedOn = methods.map((method) => [method, (request: object) => connection.call(method, request)]);
  const handlers: Handlers<"ResourceProvider"> = {
    ...Object.fromEntries(passedOn),
    GetPluginInfo: () => ({}),
    GetSchema: () => ({ schema: JSON.stringify(schemaOf(spec.pkg, connection.description)) }),
    Attach({ address }) {
      logger?.close();
      logger = address === undefined ? undefined : new GrpcClient(address);
      return {};
    },
    Diff: (request) => diff(connection, request),
  };
  const server = await servePulumi("127.0.0.1:0", { ResourceProvider: handlers });
  opened.defer(server.close);
  const owned = opened.move();
  const port = Number(server.address.split(":")[1]);
  return { port, failed: connection.failed, [Symbol.asyncDispose]: () => owned.disposeAsync() };
}

/** As under Cairn, a resource that cannot be updated is replaced. */
async function diff(connection: Connection, request: ProviderRequest<"Diff">): Promise<Diff> {
  const answer = await connection.call("Diff", request);
  const { urn = "", oldInputs, news = {} } = request;
  if (!oldInputs || !connection.lacks(parseUrn(urn).type, "update")) return answer;
  if (actionOf(answer, oldInputs, news) !== "update") return answer;
  const keys = changedKeys(oldInputs, news);
  return { changes: DIFF.some, replaces: keys.length > 0 ? keys : ["id"], deleteBeforeReplace: true };
}

/** The members by name. Their properties' types exist only for the TypeScript compiler. */
function schemaOf(pkg: string, { resources, functions, components }: ProviderDescription): object {
  const entries = (names: string[], schema: object): [string, object][] =>
    names.map((name) => [`${pkg}:index:${name}`, schema]);
  return {
    name: pkg,
    resources: Object.fromEntries([
      ...entries(Object.keys(resources), {}),
      ...entries(Object.keys(components), { isComponent: true }),
    ]),
    functions: Object.fromEntries(entries(functions, {})),
  };
}
