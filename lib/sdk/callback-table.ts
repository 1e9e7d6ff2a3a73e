import { CairnError } from "../model/errors.ts";
import {
  type Callback,
  type Callbacks,
  type ErrorHookRequest,
  PIPE_TARGET,
  type ResourceHookRequest,
  type TransformInvokeRequest,
  type TransformInvokeResponse,
  type TransformRequest,
  type TransformResponse,
} from "../rpc/messages.ts";

type Handlers = { [Kind in keyof Callbacks]: (request: Parameters<Callbacks[Kind]>[1]) => ReturnType<Callbacks[Kind]> };

/** The program's functions that the monitor may call. */
export class CallbackTable implements Callbacks {
  readonly #handlers = new Map<string, Partial<Handlers>>();

  /** A remote component's monitor puts a gRPC address in place of the target. */
  add<Kind extends keyof Callbacks>(kind: Kind, handler: Handlers[Kind]): Callback {
    const token = crypto.randomUUID();
    this.#handlers.set(token, { [kind]: handler });
    return { target: PIPE_TARGET, token };
  }

  async transform(callback: Callback, request: TransformRequest): Promise<TransformResponse> {
    return this.#find("transform", callback)(request);
  }

  async transformInvoke(callback: Callback, request: TransformInvokeRequest): Promise<TransformInvokeResponse> {
    return this.#find("transformInvoke", callback)(request);
  }

  async hook(callback: Callback, request: ResourceHookRequest): Promise<void> {
    return this.#find("hook", callback)(request);
  }

  async errorHook(callback: Callback, request: ErrorHookRequest): Promise<boolean> {
    return this.#find("errorHook", callback)(request);
  }

  #find<Kind extends keyof Callbacks>(kind: Kind, { token }: Callback): Handlers[Kind] {
    const handler = this.#handlers.get(token)?.[kind];
    if (handler) return handler as Handlers[Kind];
    throw new CairnError({ code: "callback_failed", message: `the program has no ${kind} callback ${token}` });
  }
}
