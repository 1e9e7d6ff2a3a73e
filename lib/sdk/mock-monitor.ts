import { makeUrn, type Urn } from "../model/urn.ts";
import type { PropertyMap } from "../model/value.ts";
import {
  type Callback,
  type CallRequest,
  type CallResponse,
  GET_RESOURCE,
  type InvokeRequest,
  type InvokeResponse,
  type LogRequest,
  type Monitor,
  type ReadResourceRequest,
  type RegisterResourceOutputsRequest,
  type RegisterResourceRequest,
  type ResourceResponse,
} from "../rpc/messages.ts";
import { Transforms } from "../rpc/transforms.ts";
import { deserializeProperties } from "./deserialize.ts";
import { SdkError } from "./errors.ts";
import type { Untyped } from "./input-types.ts";
import { andThen, type Soon } from "./nested.ts";
import { type SerializeOptions, serializeProperties } from "./serialize.ts";
import type { Store } from "./store.ts";

export interface MockResourceArgs {
  type: string;
  name: string;
  /** A property with a secret in it is an object whose `value` holds it. */
  inputs: Untyped;
  /** The explicit provider instance, as `URN::ID`. */
  provider?: string;
  /** False for a component. */
  custom?: boolean;
  /** The ID to read or to import. */
  id?: string;
}

export type MockResourceResult = { id: string | undefined; state: Record<string, unknown> };

export interface MockCallArgs {
  token: string;
  inputs: Untyped;
  provider?: string;
}

export type MockCallResult = Record<string, unknown>;

/** Stands in for the engine and every provider. */
export interface Mocks {
  /** Gives a resource's ID and outputs. */
  newResource(args: MockResourceArgs): MockResourceResult | Promise<MockResourceResult>;
  /** Gives the result of a function, a data source or a remote component's method. */
  call(args: MockCallArgs): MockCallResult | Promise<MockCallResult>;
}

/** A monitor with no engine behind it. Without mocks, a resource's outputs are its inputs, and it has no ID. */
export class MockMonitor implements Monitor {
  readonly #store: Store;
  readonly #mocks: Partial<Mocks> | undefined;
  readonly #transforms: Transforms;
  readonly #resources = new Map<Urn, PropertyMap>();

  constructor(store: Store, mocks: Partial<Mocks> | undefined) {
    this.#store = store;
    this.#mocks = mocks;
    this.#transforms = new Transforms(store.callbacks);
  }

  async registerResource(given: RegisterResourceRequest & { id?: string }): Promise<ResourceResponse> {
    const { options } = this.#store;
    const urn = makeUrn({ ...options, type: given.type, name: given.name, parent: given.parent });
    const request = await this.#transforms.ofResource(urn, given);
    const answer = { urn, complete: !options.dryRun, status: "done" } as const;
    if (!this.#mocks?.newResource) {
      this.#resources.set(urn, { urn, id: "", state: request.object });
      return { ...answer, object: request.object };
    }
    const { type, name, custom, provider = "" } = request;
    const inputs = deserializeProperties(request.object);
    const result = await this.#mocks.newResource({
      type,
      name,
      inputs,
      provider,
      custom,
      id: given.id ?? request.importId ?? "",
    });
    if (typeof result !== "object" || result === null) throw badMock(`newResource gave no { id, state } for ${type}`);
    const { properties } = await serializeProperties(result.state ?? {});
    this.#resources.set(urn, { urn, id: result.id ?? "", state: properties });
    return { ...answer, id: result.id || undefined, object: properties };
  }

  /** What the mocks answered for each resource so far, as `{ urn, id, state }`. */
  getRegisteredResources(): Map<Urn, Untyped> {
    return new Map(this.#resources);
  }

  async readResource(request: ReadResourceRequest): Promise<ResourceResponse> {
    return { ...(await this.registerResource(request)), id: request.id };
  }

  async registerResourceOutputs({ urn, outputs }: RegisterResourceOutputsRequest): Promise<void> {
    const known = this.#resources.get(urn);
    if (known && Object.keys(outputs).length > 0) known.state = outputs;
  }

  async invoke(request: InvokeRequest): Promise<InvokeResponse> {
    if (request.tok !== GET_RESOURCE) return this.answer(await this.#transforms.ofInvoke(request));
    const known = this.#resources.get(String(request.args.urn));
    if (known) return { return: known };
    throw badMock(`no resource has the URN ${request.args.urn}`);
  }

  async call(request: CallRequest): Promise<CallResponse> {
    return this.answer(request);
  }

  /** The mock's answer to a function: at once, if the mock gives it so. */
  answer({ tok, args, provider = "" }: InvokeRequest, how?: SerializeOptions): Soon<InvokeResponse> {
    if (!this.#mocks?.call) throw badMock(`nothing answers ${tok}: give runtime.setMocks a call function`);
    const result = this.#mocks.call({ token: tok, inputs: deserializeProperties(args), provider });
    const serialized = andThen(result, (result) => serializeProperties(result ?? {}, how));
    return andThen(serialized, ({ properties }) => ({ return: properties }));
  }

  async registerStackTransform(callback: Callback): Promise<void> {
    this.#transforms.forStack.push(callback);
  }

  async registerStackInvokeTransform(callback: Callback): Promise<void> {
    this.#transforms.forInvokes.push(callback);
  }

  /** Nothing is changed under mocks, so no hook runs. */
  async registerResourceHook(): Promise<void> {}

  async registerErrorHook(): Promise<void> {}

  async registerPackage(): Promise<string> {
    return "mocked";
  }

  async log({ severity, message }: LogRequest): Promise<void> {
    if (severity !== "debug") console.error(`${severity}: ${message}`);
  }
}

function badMock(message: string): SdkError {
  return new SdkError({ code: "mock_failed", message });
}
