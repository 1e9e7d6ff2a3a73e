/** Transforms and hooks that live in another process, behind Pulumi's `Callbacks` service. */
import { messageOf } from "../model/errors.ts";
import { GrpcClient } from "./grpc-client.ts";
import type { Callback, Callbacks } from "./messages.ts";
import { optionsFromWire, optionsToWire, withoutEmpty } from "./monitor-wire.ts";
import { callPulumi } from "./pulumi-grpc.ts";
import { decode, encode } from "./pulumi-wire.ts";

/** The callbacks of any number of gRPC targets. */
export function grpcCallbacks(): Callbacks & { close(): void } {
  const clients = new Map<string, GrpcClient>();
  const invoke = async ({ target, token }: Callback, request: Uint8Array): Promise<Uint8Array> => {
    const client = clients.get(target) ?? new GrpcClient(target);
    clients.set(target, client);
    // A callback may declare resources, whose own callbacks must not wait behind it.
    const { response } = await callPulumi(client, "Callbacks", "Invoke", { token, request }, { urgent: true });
    return response ?? new Uint8Array();
  };
  return {
    async transform(callback, request) {
      const asked = encode("TransformRequest", { ...request, options: optionsToWire(request.options) });
      const { properties, options } = decode("TransformResponse", await invoke(callback, asked));
      return {
        properties: properties ?? request.properties,
        options: options ? optionsFromWire(options) : request.options,
      };
    },
    async transformInvoke(callback, request) {
      const reply = await invoke(callback, encode("TransformInvokeRequest", request));
      const { args = request.args, options = request.options } = decode("TransformInvokeResponse", reply);
      return { args, options: withoutEmpty(options) };
    },
    async hook(callback, request) {
      const { error } = decode("ResourceHookResponse", await invoke(callback, encode("ResourceHookRequest", request)));
      if (error) throw new Error(error);
    },
    async errorHook(callback, request) {
      const reply = await invoke(callback, encode("ErrorHookRequest", request));
      const { error, retry = false } = decode("ErrorHookResponse", reply);
      if (error) throw new Error(error);
      return retry;
    },
    close() {
      for (const client of clients.values()) client.close();
    },
  };
}

/** The other end: answers one encoded request for a callback of the given kind. */
export async function answerCallback(
  callbacks: Callbacks,
  kind: keyof Callbacks,
  callback: Callback,
  bytes: Uint8Array,
): Promise<Uint8Array> {
  switch (kind) {
    case "transform": {
      const { type = "", name = "", custom = false, properties = {}, ...rest } = decode("TransformRequest", bytes);
      const request = { type, name, custom, properties, parent: rest.parent, options: optionsFromWire(rest.options) };
      const response = await callbacks.transform(callback, request);
      return encode("TransformResponse", { ...response, options: optionsToWire(response.options) });
    }
    case "transformInvoke": {
      const { token = "", args = {}, options = {} } = decode("TransformInvokeRequest", bytes);
      return encode("TransformInvokeResponse", await callbacks.transformInvoke(callback, { token, args, options }));
    }
    case "hook": {
      const request = { urn: "", id: "", name: "", type: "", ...decode("ResourceHookRequest", bytes) };
      const error = await callbacks.hook(callback, request).then(() => undefined, messageOf);
      return encode("ResourceHookResponse", { error });
    }
    case "errorHook": {
      const blank = { urn: "", id: "", name: "", type: "", failedOperation: "", errors: [] };
      const response = await callbacks.errorHook(callback, { ...blank, ...decode("ErrorHookRequest", bytes) }).then(
        (retry) => ({ retry }),
        (error) => ({ error: messageOf(error) }),
      );
      return encode("ErrorHookResponse", response);
    }
  }
}
