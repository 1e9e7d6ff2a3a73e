/** The `provider` role: serves a TypeScript provider's module on the pipe, with Pulumi's provider messages. */
import { relative } from "node:path";
import { pathToFileURL } from "node:url";
import { CairnError, throwProblems } from "../model/errors.ts";
import { openChannel } from "../os/child.ts";
import type { Monitor } from "../rpc/messages.ts";
import { Pipe } from "../rpc/pipe.ts";
import type { ProviderOwner, ProviderSide } from "../rpc/provider-messages.ts";
import type { Handlers } from "../rpc/pulumi-services.ts";
import { currentStore } from "../sdk/store.ts";
import { problemsOfLoad } from "./load-errors.ts";
import { serveModules } from "./modules.ts";
import type { Components } from "./provider-components.ts";
import { checkDefinition, describe } from "./provider-definition.ts";
import { resourceHandlers } from "./provider-resources.ts";
import { watchForStall } from "./provider-stall.ts";
import { refusalOf } from "./provider-values.ts";

export function main(): void {
  const exit = process.exit.bind(process);
  const channel = openChannel();
  let handlers: Handlers<"ResourceProvider"> = {};
  let components: Components | undefined;

  const watched = watchForStall(channel, () => {
    const message = "the component waits on a promise that never settles";
    for (const store of components?.active ?? []) store.fail(new CairnError({ code: "provider_error", message }));
  });

  const side: ProviderSide = {
    async load({ file, packages }) {
      serveModules(packages);
      const loaded = await import(pathToFileURL(file).href).catch((error) =>
        throwProblems(problemsOfLoad(error, process.cwd(), Object.keys(packages))),
      );
      const definition = checkDefinition(loaded.default, relative(process.cwd(), file));
      // Only components need gRPC, which is slow to load.
      const builder = async (): Promise<Components> => {
        const { Components } = await import("./provider-components.ts");
        components ??= new Components(definition, log);
        return components;
      };
      handlers = {
        ...resourceHandlers(definition),
        Construct: async (request) => (await builder()).construct(request),
        Call: async (request) => (await builder()).call(request),
      };
      return describe(definition);
    },

    async call(method, request) {
      const handle = handlers[method] as ((request: object) => object) | undefined;
      if (!handle) return { refusal: { message: `there is no method ${method}`, unimplemented: true } };
      return watched(method === "Construct" || method === "Call" ? "component" : "other", async () => {
        try {
          return { response: await handle(request) };
        } catch (error) {
          return { refusal: refusalOf(error) };
        }
      });
    },
  };
  const pipe = new Pipe<ProviderOwner>(channel, side, { closed: () => exit(0) });
  const log: Monitor["log"] = (line) => watched("other", () => pipe.call("log", line)).catch(() => {});
  currentStore().monitor = logOnly(log);

  const onStray = (error: unknown): void => {
    const active = components?.active ?? new Set();
    const suspects = active.has(currentStore()) ? [currentStore()] : [...active];
    for (const store of suspects) store.fail(error);
    // What the monitor refused has already failed its construction, and may still echo through Outputs.
    if (suspects.length > 0 || error instanceof CairnError) return;
    const { message, at } = refusalOf(error);
    process.stderr.write(`uncaught error: ${message}${at ? ` (at ${at})` : ""}\n`, () => exit(1));
  };
  process.on("uncaughtException", onStray);
  process.on("unhandledRejection", onStray);
}

/** Outside a component, a provider may use `log`, and no more of the SDK's link to the engine. */
function logOnly(log: Monitor["log"]): Monitor {
  const refuse = (): never => {
    throw new Error("in a provider, only a component can declare resources or call functions");
  };
  return new Proxy({} as Monitor, { get: (_, method) => (method === "log" ? log : refuse) });
}
