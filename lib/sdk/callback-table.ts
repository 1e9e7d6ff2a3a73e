import { CairnError } from "../model/errors.ts";
import type {
  Callback,
  Callbacks,
  ResourceHookRequest,
  TransformInvokeRequest,
  TransformInvokeResponse,
  TransformRequest,
  TransformResponse,
} from "../rpc/messages.ts";

type Handlers = { [Kind in keyof Callbacks]: (request: Parameters<Callbacks[Kind]>[1]) => ReturnType<Callbacks[Kind]> };

/** The program's functions that the monitor may call. */
export class CallbackTable implements Callbacks {
  readonly #handlers = new Map<string, Partial<Handlers>>();

  /** Gives the handler's token. */
  add<Kind extends keyof Callbacks>(kind: Kind, handler: Handlers[Kind]): string {
    const token = crypto.randomUUID();
    this.#handlers.set(token, { [kind]: handler });
    return token;
  }

  has(token: string): boolean {
    return this.#handlers.has(token);
  }

  /** Which method a token is for. Pulumi's `Callbacks` service does not say. */
  kindOf(token: string): keyof Callbacks | undefined {
    return Object.keys(this.#handlers.get(token) ?? {})[0] as keyof Callbacks | undefined;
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

  #find<Kind extends keyof Callbacks>(kind: Kind, { token }: Callback): Handlers[Kind] {
    const handler = this.#handlers.get(token)?.[kind];
    if (handler) return handler as Handlers[Kind];
    throw new CairnError({ code: "callback_failed", message: `the program has no ${kind} callback ${token}` });
  }
}
