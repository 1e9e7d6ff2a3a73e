/**
 * What a program and the monitor say to each other, on any transport. The messages follow Pulumi's, with property
 * maps for its Structs. A field that protobuf would leave empty is absent here.
 */
import type { Alias, Extension, Hooks } from "../model/goal.ts";
import type { Urn } from "../model/urn.ts";
import type { PropertyMap, Value } from "../model/value.ts";

/** What the monitor can do, under the names of Pulumi's `SupportsFeature`. */
export const FEATURES = [
  "secrets",
  "resourceReferences",
  "outputValues",
  "aliasSpecs",
  "deletedWith",
  "transforms",
  "invokeTransforms",
  "resourceHooks",
  "invokeDependsOn",
  "replaceWith",
  "replacementTrigger",
  "errorHooks",
  "parameterization",
] as const;

export type Feature = (typeof FEATURES)[number];

/** The function that gives the target of a resource reference: from `{ urn }` to `{ urn, id, state }`. */
export const GET_RESOURCE = "pulumi:pulumi:getResource";
/** Gives one output that a stack reference has withheld, so that the other stack's key is needed only then. */
export const GET_STACK_OUTPUT = "cairn:cairn:getStackOutput";

/** The FIFOs of the synchronous channel. */
export const SYNC_REQUESTS = "invoke_req";
export const SYNC_RESPONSES = "invoke_res";

/** A provider instance as `URN::ID`. */
export type ProviderReference = string;

/** A function in a program. `target` is {@link PIPE_TARGET} or the address of a gRPC `Callbacks` service. */
export interface Callback {
  target: string;
  token: string;
}

export const PIPE_TARGET = "pipe";

export interface InvokeOptions {
  provider?: ProviderReference;
  version?: string;
  pluginDownloadURL?: string;
}

/** The resource options that a transform sees and may change. */
export interface ResourceOptions extends InvokeOptions {
  dependencies?: Urn[];
  /** By package. */
  providers?: Record<string, ProviderReference>;
  aliases?: Alias[];
  protect?: boolean;
  retainOnDelete?: boolean;
  deletedWith?: Urn;
  deleteBeforeReplace?: boolean;
  replaceWith?: Urn[];
  replacementTrigger?: Value;
  hideDiffs?: string[];
  replaceOnChanges?: string[];
  ignoreChanges?: string[];
  additionalSecretOutputs?: string[];
  importId?: string;
  createIfMissing?: boolean;
  /** `delay` is a duration, or a number of milliseconds. */
  retry?: { attempts: number; delay?: string | number };
  /** Durations such as `5m` or `1h30m`. */
  customTimeouts?: { create?: string; update?: string; delete?: string; read?: string };
  hooks?: Hooks;
}

/** A plugin, and the package that it is to serve in place of its own or beside it. */
export interface RegisterPackageRequest {
  name: string;
  version?: string;
  downloadUrl?: string;
  parameterization?: Extension;
  extension?: Extension;
}

export interface Packaged {
  /** What {@link Monitor.registerPackage} gave. It outranks `version` and `pluginDownloadURL`. */
  packageRef?: string;
}

export interface RegisterResourceRequest extends ResourceOptions, Packaged {
  type: string;
  name: string;
  parent?: Urn;
  custom?: boolean;
  remote?: boolean;
  ephemeral?: boolean;
  object: PropertyMap;
  propertyDependencies?: Record<string, Urn[]>;
  transforms?: Callback[];
  envVarMappings?: Record<string, string>;
  /** Where it was declared, such as `index.ts:6:18`. */
  at?: string;
  awaited?: Urn[];
  hcl?: HclOptions;
}

/** The options of a goal that only Terraform's language sets. No transform sees them. */
export interface HclOptions {
  deleteFirst?: boolean;
  sortsSets?: boolean;
  wantsNative?: boolean;
  preventDestroy?: boolean;
  provisioned?: boolean;
  replaceBecause?: string;
}

export interface ReadResourceRequest extends RegisterResourceRequest {
  /** The object to read. It may be unknown. */
  id: string;
  /** Set on a stack reference by an SDK that asks for each secret output only when it is used. */
  withholdSecrets?: boolean;
}

export interface ResourceResponse {
  urn: Urn;
  /** Absent for a component, and while it is unknown. */
  id?: string;
  secretId?: boolean;
  object: PropertyMap;
  /** Whether an output that `object` lacks has no value. Otherwise it is unknown. */
  complete: boolean;
  /** For a remote component. */
  propertyDependencies?: Record<string, Urn[]>;
  /** For Terraform's language: the object in its provider's own form, if it was asked for. */
  native?: Value;
  /** For Terraform's language: the outputs before the step, if that is an update or a replacement. */
  previous?: PropertyMap;
  /** Unless it is `done`, the ID and all outputs are unknown, and the engine has reported why. */
  status: "done" | "unknown" | "failed";
}

export interface RegisterResourceOutputsRequest {
  urn: Urn;
  outputs: PropertyMap;
  dependencies?: Urn[];
  /** The types of a root module's outputs, which an export needs. */
  native?: Value;
}

export interface InvokeRequest extends InvokeOptions, Packaged {
  tok: string;
  args: PropertyMap;
  dependsOn?: Urn[];
  /** The resource whose providers serve, unless `provider` is given. */
  parent?: Urn;
  /** Set by the synchronous channel: the program can do nothing until it has the answer. */
  blocking?: boolean;
  /** Names the caller, if the apply is to give it the result that it had in the plan. */
  holdAs?: string;
}

export interface InvokeResponse {
  /** Absent while an argument, a dependency or the provider's configuration is unknown. */
  return?: PropertyMap;
}

export interface CallRequest extends InvokeOptions, Packaged {
  tok: string;
  args: PropertyMap;
  argDependencies?: Record<string, Urn[]>;
}

export interface CallResponse extends InvokeResponse {
  returnDependencies?: Record<string, Urn[]>;
}

export interface RegisterResourceHookRequest {
  name: string;
  callback: Callback;
  onDryRun?: boolean;
  ignoreErrors?: boolean;
}

export interface LogRequest {
  severity: "debug" | "info" | "warning" | "error";
  message: string;
  urn?: Urn;
  at?: string;
}

/** Pulumi's `ResourceMonitor` and `Engine` services. Methods reject with `CairnError`s. */
export interface Monitor {
  registerResource(request: RegisterResourceRequest): Promise<ResourceResponse>;
  readResource(request: ReadResourceRequest): Promise<ResourceResponse>;
  registerResourceOutputs(request: RegisterResourceOutputsRequest): Promise<void>;
  invoke(request: InvokeRequest): Promise<InvokeResponse>;
  call(request: CallRequest): Promise<CallResponse>;
  registerStackTransform(callback: Callback): Promise<void>;
  registerStackInvokeTransform(callback: Callback): Promise<void>;
  registerResourceHook(request: RegisterResourceHookRequest): Promise<void>;
  registerErrorHook(request: RegisterResourceHookRequest): Promise<void>;
  registerPackage(request: RegisterPackageRequest): Promise<string>;
  /** An `error` fails the run, once the program has ended. */
  log(request: LogRequest): Promise<void>;
}

export interface TransformResponse {
  properties: PropertyMap;
  options: ResourceOptions;
}

export interface TransformRequest extends TransformResponse {
  type: string;
  name: string;
  custom: boolean;
  parent?: Urn;
}

export interface TransformInvokeResponse {
  args: PropertyMap;
  options: InvokeOptions;
}

export interface TransformInvokeRequest extends TransformInvokeResponse {
  token: string;
}

export interface ResourceHookRequest {
  urn: Urn;
  id: string;
  name: string;
  type: string;
  newInputs?: PropertyMap;
  oldInputs?: PropertyMap;
  newOutputs?: PropertyMap;
  oldOutputs?: PropertyMap;
}

export interface ErrorHookRequest extends Omit<ResourceHookRequest, "newOutputs"> {
  /** `create`, `update` or `delete`. */
  failedOperation: string;
  /** Why each attempt so far failed, the latest first. */
  errors: string[];
}

/** Calls back into a program. A method rejects with what the callback threw. */
export interface Callbacks {
  transform(callback: Callback, request: TransformRequest): Promise<TransformResponse>;
  transformInvoke(callback: Callback, request: TransformInvokeRequest): Promise<TransformInvokeResponse>;
  hook(callback: Callback, request: ResourceHookRequest): Promise<void>;
  /** Gives whether to try again. */
  errorHook(callback: Callback, request: ErrorHookRequest): Promise<boolean>;
}

/** The URN in a provider reference. */
export function providerUrn(reference: ProviderReference): Urn {
  return reference.slice(0, reference.lastIndexOf("::"));
}
