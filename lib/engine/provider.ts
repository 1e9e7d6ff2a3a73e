import type { Problem } from "../model/errors.ts";
import type { ProviderChoice, ResourceKind, Timeouts } from "../model/goal.ts";
import type { PropertyPath } from "../model/path.ts";
import type { ReplaceOrder, SkippedCallback } from "../model/plan.ts";
import type { ProviderObject, ProviderOrigin } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import type { PropertyMap, Value } from "../model/value.ts";

export interface Subject {
  urn: Urn;
  type: string;
  timeouts?: Timeouts;
}

export interface PlanRequest extends Subject {
  /** The inputs, with ignored changes put back to what `prior.inputs` holds. They may hold unknowns. */
  inputs: PropertyMap;
  /** The inputs as the program wrote them. */
  declared: PropertyMap;
  /** The `ignoreChanges` patterns. */
  ignore: PropertyPath[];
  /** Absent for a create, and for the new object of a replacement. */
  prior?: ProviderObject;
  /** For the new object of a replacement: the plan that was made against the old one. */
  replaces?: ProviderPlan;
  /** The same in a plan and its apply. Mix it with the URN for a resource's own seed. */
  seed: string;
  /** Whether the plan is only to be shown, so that it is worth an extra call to predict outputs. */
  preview: boolean;
  /** Whether a hook may have a failed step repeated. */
  hasErrorHook?: boolean;
  /** The inputs that come from ephemeral resources. They must reach no plan and no state. */
  ephemeral: string[];
  /** Set when nothing is left to wait for, so that the provider is to give its error in place of a deferral. */
  insisting?: boolean;
  /** A recorded object that holds this claim, in which case taking it over overwrites nothing unmanaged. */
  claimHolder(claim: string): ProviderObject | undefined;
}

export interface ProviderPlan {
  /** `create` exactly when the request had no prior object. Secrecy alone changes nothing. */
  action: "create" | "same" | "update" | "replace";
  /** The checked inputs, as they are to be recorded. */
  inputs: PropertyMap;
  /** The outputs after the change, with unknowns. For `same`, the prior outputs with today's secrecy. */
  outputs: PropertyMap;
  /** Whether `outputs` lists every output. If not, the absent ones are unknown. */
  complete: boolean;
  /** The ID after the change, if that is known. */
  id?: string;
  claim?: string;
  /** The properties that force a replacement. */
  forcedBy: PropertyPath[];
  /** The inputs that the provider is given, and that are never recorded. */
  writeOnly?: PropertyPath[];
  /** How it is replaced unless the program says otherwise. */
  order: ReplaceOrder;
  /** Which side of the prior object and this plan to compare for the diff that users see. */
  compare: "inputs" | "outputs";
  /** Set when the provider is not held to the outputs that it predicted. */
  lenient?: boolean;
  /** The planned object in the provider's own form. */
  native?(): Value;
  /** The provider's own notes for `apply`. They stay in memory. */
  detail?: unknown;
}

/** The provider cannot plan or read this yet. */
export interface Deferral {
  action: "deferred";
  reason: string;
}

export interface ApplyRequest extends Subject {
  /** A `create` or `update` from this instance's `plan`, whose inputs were all known. */
  plan: ProviderPlan;
  prior?: ProviderObject;
  /** In seconds. */
  timeout?: number;
  /** The outputs that the program wants secret, and that an error must therefore not quote. */
  secretOutputs?: string[];
}

export interface MoveRequest extends Subject {
  /** The record of the other type. */
  prior: ProviderObject;
  /** The Terraform provider that wrote it, and its name for the type. */
  from: { source: string; typeName: string };
  /** What the program declares under the new type. */
  inputs: PropertyMap;
}

export interface DeleteRequest extends Subject {
  prior: ProviderObject;
  timeout?: number;
  secretOutputs?: string[];
}

/**
 * The provider's answer to a change. With problems, `object` is whatever exists now, and its absence means that
 * nothing changed. Without problems, a create or update has an object and a delete has none.
 */
export interface Outcome {
  object?: ProviderObject;
  problems: Problem[];
}

/** An open ephemeral resource. It renews itself until it is closed. */
export interface Lease {
  outputs: PropertyMap;
  close(): Promise<void>;
}

/** What building a remote component, or calling its method, needs to know of the program's run. */
export interface RemoteContext {
  project: string;
  stack: string;
  organization: string;
  config: Record<string, string>;
  secretConfigKeys: string[];
  dryRun: boolean;
  parallel: number;
  /** The gRPC address of the resource monitor. */
  monitor: string;
}

export interface ConstructRequest extends RemoteContext {
  type: string;
  name: string;
  parent?: Urn;
  inputs: PropertyMap;
  inputDependencies: Record<string, Urn[]>;
  /** The remaining resource options, under the field names of Pulumi's `ConstructRequest`. */
  options: Record<string, unknown>;
}

export interface CallRequest extends RemoteContext {
  token: string;
  args: PropertyMap;
  argDependencies: Record<string, Urn[]>;
}

export interface RemoteResult {
  outputs: PropertyMap;
  dependencies: Record<string, Urn[]>;
  /** The `apply` callbacks that the provider skipped, if it can tell. */
  skipped?: SkippedCallback[];
}

/**
 * One provider instance. Values arrive and leave with their secrets marked, and an output that repeats a secret
 * input is secret. Methods throw `CairnError`s, whose resource and place the engine fills in, and report warnings
 * as events. `apply` and `delete` throw only when the outcome is unknown, as when the provider dies in the call.
 */
export interface Provider {
  /** Validates a configuration, which may hold unknowns, and gives it back as it is to be recorded. */
  checkConfig(urn: Urn, config: PropertyMap, prior?: PropertyMap): Promise<PropertyMap>;
  /** The keys whose change means that objects made under `prior` must be replaced. Needs no `configure`. */
  diffConfig(urn: Urn, prior: PropertyMap, config: PropertyMap, priorOrigin?: ProviderOrigin): Promise<string[]>;
  /** Called once, with no unknowns, before any method below. */
  configure(urn: Urn, config: PropertyMap, id?: string): Promise<void>;
  plan(request: PlanRequest): Promise<ProviderPlan | Deferral>;
  apply(request: ApplyRequest): Promise<Outcome>;
  delete(request: DeleteRequest): Promise<Outcome>;
  /** The object as it is now; null only if it is surely gone. Its `health` is the engine's to keep. */
  read(subject: Subject, prior: ProviderObject): Promise<ProviderObject | null | Deferral>;
  /** An existing object, with inputs that would plan no change; null if there is none. `hints` are the program's. */
  import(
    subject: Subject & { kind?: ResourceKind },
    id: string,
    hints: PropertyMap,
  ): Promise<ProviderObject | null | Deferral>;
  /** Calls a function or reads a data source. The arguments are all known. */
  invoke(token: string, args: PropertyMap, preview?: boolean): Promise<PropertyMap>;
  /** What came of an interrupted create: its object, null if it made none, or undefined if that can't be told. */
  recoverCreate?(subject: Subject, inputs: PropertyMap): Promise<ProviderObject | null | undefined>;
  /** The object of another type as one of this, with no change to it. Undefined if there is no such move. */
  move?(request: MoveRequest): Promise<ProviderObject | undefined>;
  /** Whether the list at a path has no order, so that it is compared by member. */
  isSet?(type: string, path: PropertyPath): boolean;
  /** What tells an object from the others of its type, where its ID does not. It needs no `configure`. */
  identify?(object: ProviderObject & Pick<Subject, "type">): string | undefined;
  open?(subject: Subject, inputs: PropertyMap): Promise<Lease | Deferral>;
  construct?(request: ConstructRequest): Promise<RemoteResult & { urn: Urn }>;
  call?(request: CallRequest): Promise<RemoteResult>;
  /** Asks the calls in flight to end early. Never throws. */
  cancel(): Promise<void>;
  /** Ends the instance and its process. Never throws. */
  close(): Promise<void>;
}

/** The providers that a project can use. */
export interface ProviderCatalog {
  /**
   * Where a package's provider comes from today, or else `recorded` if that can still be run.
   * @throws `provider_missing`
   */
  origin(pkg: string, choice: ProviderChoice, recorded?: ProviderOrigin): Promise<ProviderOrigin>;
  /** A new instance that is not yet configured. */
  start(pkg: string, origin: ProviderOrigin): Promise<Provider>;
  /** The stack config of the package's default instance; undefined if the project no longer names the package. */
  defaultConfig(pkg: string): PropertyMap | undefined;
  /** The most calls at once to all of the package's instances, if the project sets a limit. */
  callLimit?(pkg: string): number | undefined;
  /** Terraform's name for a type, once the origin of its package has been asked for. */
  terraformType?(type: string): string | undefined;
}
