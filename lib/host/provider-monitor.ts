/** How a remote component reaches the monitor of the run that asked for it, be that Cairn's or Pulumi's. */
import { join } from "node:path";
import { CairnError, messageOf } from "../model/errors.ts";
import { isUnknown } from "../model/value.ts";
import { makePrivateDir } from "../os/private-dir.ts";
import { answerCallback } from "../rpc/grpc-callbacks.ts";
import { GrpcClient } from "../rpc/grpc-client.ts";
import { type Callback, type Callbacks, FEATURES, type Feature, type Monitor } from "../rpc/messages.ts";
import { aliasToWire, RESULT } from "../rpc/monitor-wire.ts";
import { callPulumi, servePulumi } from "../rpc/pulumi-grpc.ts";
import { fromUrnLists, type Method, type Request, type Response, toUrnLists } from "../rpc/pulumi-services.ts";

const ACCEPTS = { acceptSecrets: true, acceptResources: true };

/** One run's monitor. Its constructions share the connection, and nothing else. */
export class RemoteMonitor {
  readonly #client: GrpcClient;
  #features: Promise<Feature[]> | undefined;

  constructor(address: string) {
    this.#client = new GrpcClient(address);
  }

  features(): Promise<Feature[]> {
    this.#features ??= Promise.all(FEATURES.map((id) => this.#call("SupportsFeature", { id }))).then((answers) =>
      FEATURES.filter((_, index) => answers[index]?.hasSupport),
    );
    return this.#features;
  }

  /** The monitor for one construction or call. */
  session(dryRun: boolean, callbacks: Callbacks, log: Monitor["log"]): Monitor {
    return {
      log,
      registerResource: async ({ propertyDependencies, aliases, transforms = [], ephemeral, ...request }) => {
        if (ephemeral) {
          throw new CairnError({
            code: "unsupported",
            message: "a remote component cannot open an ephemeral resource",
          });
        }
        const response = await this.#call("RegisterResource", {
          ...request,
          ...ACCEPTS,
          propertyDependencies: toUrnLists(propertyDependencies),
          aliases: aliases?.map(aliasToWire),
          aliasSpecs: true,
          transforms: await Promise.all(transforms.map((callback) => expose(callbacks, "transform", callback))),
          deleteBeforeReplaceDefined: request.deleteBeforeReplace !== undefined,
          supportsPartialValues: true,
          supportsResultReporting: true,
        });
        const { urn = "", id, object = {}, result } = response;
        const status = result === RESULT.failed ? "failed" : result || response.unknown ? "unknown" : "done";
        const dependencies = fromUrnLists(response.propertyDependencies);
        return { urn, id: id || undefined, object, complete: !dryRun, propertyDependencies: dependencies, status };
      },
      readResource: async ({ object, ...request }) => {
        const { urn = "", properties = {} } = await this.#call("ReadResource", {
          ...request,
          ...ACCEPTS,
          properties: object,
        });
        const status = isUnknown(request.id) ? "unknown" : "done";
        return { urn, id: status === "done" ? request.id : undefined, object: properties, complete: !dryRun, status };
      },
      registerResourceOutputs: async (request) => void (await this.#call("RegisterResourceOutputs", request)),
      invoke: async (request) => {
        const response = failUnlessFine(await this.#call("Invoke", { ...request, ...ACCEPTS }));
        return response.unknown ? {} : { return: response.return ?? {} };
      },
      call: async (request) => {
        const asked = { ...request, argDependencies: toUrnLists(request.argDependencies) };
        const response = failUnlessFine(await this.#call("Call", asked));
        return { return: response.return, returnDependencies: fromUrnLists(response.returnDependencies) };
      },
      registerStackTransform: async (callback) =>
        void (await this.#call("RegisterStackTransform", await expose(callbacks, "transform", callback))),
      registerStackInvokeTransform: async (callback) =>
        void (await this.#call("RegisterStackInvokeTransform", await expose(callbacks, "transformInvoke", callback))),
      registerResourceHook: async (request) => {
        await this.#call("RegisterResourceHook", {
          ...request,
          callback: await expose(callbacks, "hook", request.callback),
        });
      },
      registerErrorHook: async ({ name, callback }) =>
        void (await this.#call("RegisterErrorHook", {
          name,
          callback: await expose(callbacks, "errorHook", callback),
        })),
      registerPackage: async (request) => (await this.#call("RegisterPackage", request)).ref ?? "",
    };
  }

  /** Calls skip the client's queue: the monitor may not answer one until it has a later one, or a user's approval. */
  async #call<M extends Method<"ResourceMonitor">>(
    method: M,
    request: Request<"ResourceMonitor", M>,
  ): Promise<Response<"ResourceMonitor", M>> {
    try {
      return await callPulumi(this.#client, "ResourceMonitor", method, request, { urgent: true });
    } catch (error) {
      throw error instanceof CairnError ? error : new CairnError({ code: "provider_error", message: messageOf(error) });
    }
  }
}

function failUnlessFine<T extends { failures?: { property?: string; reason?: string }[] }>(response: T): T {
  if (!response.failures) return response;
  const reasons = response.failures.map(({ property, reason }) => (property ? `${property}: ${reason}` : reason));
  throw new CairnError({ code: "invalid_input", message: reasons.join("; ") });
}

const exposed: ((request: Uint8Array) => Promise<Uint8Array>)[] = [];
let callbackServer: Promise<{ address: string }> | undefined;

/** Makes a callback reachable over gRPC, for as long as this process lives. */
async function expose(callbacks: Callbacks, kind: keyof Callbacks, callback: Callback): Promise<Callback> {
  const token = String(exposed.push((request) => answerCallback(callbacks, kind, callback, request)) - 1);
  callbackServer ??= servePulumi(`unix://${join(makePrivateDir().path, "callbacks")}`, {
    Callbacks: {
      Invoke: async ({ token, request = new Uint8Array() }) => ({ response: await exposed[Number(token)]?.(request) }),
    },
  });
  return { target: (await callbackServer).address, token };
}
