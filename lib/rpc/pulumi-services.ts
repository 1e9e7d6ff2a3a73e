/** Pulumi's services, apart from any transport: their methods, and how a call fails. */
import type { ErrorCode } from "../model/error-codes.ts";
import { setKey } from "../model/value.ts";
import type { Message, MessageName } from "./pulumi-wire.ts";

/** The request and the response of each method. */
export const SERVICES = {
  ResourceProvider: {
    Handshake: ["HandshakeRequest", "HandshakeResponse"],
    Parameterize: ["ParameterizeRequest", "ParameterizeResponse"],
    GetPluginInfo: ["Empty", "PluginInfo"],
    Attach: ["PluginAttach", "Empty"],
    GetSchema: ["Empty", "GetSchemaResponse"],
    CheckConfig: ["CheckRequest", "CheckResponse"],
    DiffConfig: ["DiffRequest", "DiffResponse"],
    Configure: ["ConfigureRequest", "ConfigureResponse"],
    Check: ["CheckRequest", "CheckResponse"],
    Diff: ["DiffRequest", "DiffResponse"],
    Create: ["CreateRequest", "CreateResponse"],
    Read: ["ReadRequest", "ReadResponse"],
    Update: ["UpdateRequest", "UpdateResponse"],
    Delete: ["DeleteRequest", "Empty"],
    Invoke: ["InvokeRequest", "InvokeResponse"],
    Construct: ["ConstructRequest", "ConstructResponse"],
    Call: ["CallRequest", "CallResponse"],
    Cancel: ["Empty", "Empty"],
  },
  ResourceMonitor: {
    GetDeploymentInfo: ["Empty", "DeploymentInfo"],
    SupportsFeature: ["SupportsFeatureRequest", "SupportsFeatureResponse"],
    RegisterResource: ["RegisterResourceRequest", "RegisterResourceResponse"],
    RegisterResourceOutputs: ["RegisterResourceOutputsRequest", "Empty"],
    ReadResource: ["ReadResourceRequest", "ReadResourceResponse"],
    Invoke: ["ResourceInvokeRequest", "InvokeResponse"],
    Call: ["ResourceCallRequest", "CallResponse"],
    RegisterStackTransform: ["Callback", "Empty"],
    RegisterStackInvokeTransform: ["Callback", "Empty"],
    RegisterResourceHook: ["RegisterResourceHookRequest", "Empty"],
    RegisterErrorHook: ["RegisterResourceHookRequest", "Empty"],
    RegisterPackage: ["RegisterPackageRequest", "RegisterPackageResponse"],
    ExistsResource: ["Empty", "Empty"],
    SignalAndWaitForShutdown: ["Empty", "Empty"],
  },
  Engine: {
    Log: ["LogRequest", "Empty"],
    GetRootResource: ["Empty", "RootResource"],
    SetRootResource: ["RootResource", "Empty"],
    RequirePulumiVersion: ["VersionRange", "Empty"],
  },
  Callbacks: {
    Invoke: ["CallbackInvokeRequest", "CallbackInvokeResponse"],
  },
} as const satisfies Record<string, Record<string, readonly [MessageName, MessageName]>>;

export type ServiceName = keyof typeof SERVICES;
export type Method<Service extends ServiceName> = keyof (typeof SERVICES)[Service] & string;

type Side<Pair, Index extends 0 | 1> = Pair extends readonly [MessageName, MessageName] ? Message<Pair[Index]> : never;
export type Request<Service extends ServiceName, M extends Method<Service>> = Side<(typeof SERVICES)[Service][M], 0>;
export type Response<Service extends ServiceName, M extends Method<Service>> = Side<(typeof SERVICES)[Service][M], 1>;

/** A service's implementation. A method that is left out is answered as unimplemented. */
export type Handlers<Service extends ServiceName> = {
  [M in Method<Service>]?: (request: Request<Service, M>) => Response<Service, M> | Promise<Response<Service, M>>;
};

/** Why a peer refused a call. It is plain JSON. */
export interface Refusal {
  message: string;
  /** The code of the problem, where the peer is Cairn. */
  code?: ErrorCode;
  /** The peer has no such method. */
  unimplemented?: boolean;
  /** The object that a failed create or update left behind. */
  partial?: Message<"ErrorResourceInitFailed">;
  /** The inputs or settings at fault. */
  failures?: Message<"CheckFailure">[];
  /** The place in a TypeScript provider that threw. */
  at?: string;
  hint?: string;
  /** Set when the call may have had its effect all the same. */
  uncertain?: boolean;
}

/** A call that the peer received, and answered with a failure. */
export class RefusedCall extends Error {
  readonly refusal: Refusal;

  constructor(refusal: Refusal) {
    super(refusal.message);
    this.name = "RefusedCall";
    this.refusal = refusal;
  }
}

/** Whether it is the package of `pulumi.dynamic`, in Node.js or in Python. */
export function isDynamicPackage(pkg: string): boolean {
  return pkg === "pulumi-nodejs" || pkg === "pulumi-python";
}

/** `DiffResponse.changes`. */
export const DIFF = { unknown: 0, none: 1, some: 2 } as const;

/** In the order of `LogRequest.severity`. */
export const SEVERITIES = ["debug", "info", "warning", "error"] as const;

type UrnLists = Record<string, { urns?: string[] }>;

export function toUrnLists(dependencies: Record<string, string[]> = {}): UrnLists {
  const lists: UrnLists = {};
  for (const [key, urns] of Object.entries(dependencies)) setKey<UrnLists[string]>(lists, key, { urns });
  return lists;
}

/** Properties with no dependencies are left out. */
export function fromUrnLists(lists: UrnLists = {}): Record<string, string[]> {
  const dependencies: Record<string, string[]> = {};
  for (const [key, { urns }] of Object.entries(lists)) if (urns?.length) setKey(dependencies, key, urns);
  return dependencies;
}
