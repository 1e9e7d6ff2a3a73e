/** The shape of a provider that is written in TypeScript. */
import type { Untyped } from "./input-types.ts";

/** Properties whose types nobody has stated. Annotate a method's parameter, and the editor checks them. */
export type Properties = Record<string, Untyped>;

type Awaitable<T> = T | Promise<T>;

/** The last argument of each method of a resource. */
export interface ResourceContext {
  urn: string;
  /** The resource's name in the program. */
  name: string;
  /** Aborted when the run is stopped at once, or the resource's timeout has passed. */
  signal: AbortSignal;
}

export interface CheckContext extends ResourceContext {
  /** 64 hex digits that are the same in a plan and its apply. Make generated names from them. */
  seed: string;
}

export interface CheckFailure {
  property: string;
  reason: string;
}

export interface CheckResult<Inputs = Properties> {
  /** The inputs to use, with defaults filled in. By default, those that were given. */
  inputs?: Inputs;
  failures?: readonly CheckFailure[];
}

export interface DiffResult {
  /** Left out, the inputs are compared. */
  changes?: boolean;
  /** The properties whose change needs a new object. */
  replaces?: readonly string[];
  /** The outputs that an update leaves as they are, so that a plan can show them. */
  stables?: readonly string[];
  /** Whether the old object must go before the new one is made. */
  deleteBeforeReplace?: boolean;
}

export interface CreateResult<Outputs = Properties> {
  id: string;
  outs?: Outputs;
}

/** With no `id`, the object is gone. */
export interface ReadResult<Outputs = Properties, Inputs = Properties> {
  id?: string;
  props?: Outputs;
  /** The inputs that would make the object as it is now. */
  inputs?: Inputs;
}

export interface UpdateResult<Outputs = Properties> {
  /** By default, the old outputs with the new inputs over them. */
  outs?: Outputs;
}

/** A kind of resource, with the methods of Pulumi's dynamic `ResourceProvider`. Secrets arrive as plain values. */
export interface ResourceDefinition<Inputs = Properties, Outputs = Properties> {
  /** Outputs that are always secret. */
  secretOutputs?: readonly string[];
  /** Validates inputs and fills in defaults. In a plan a value may not be known yet: see `isUnknown`. */
  check?(olds: Inputs, news: Inputs, context: CheckContext): Awaitable<CheckResult<Inputs>>;
  /** Compares the recorded outputs with the checked inputs. */
  diff?(id: string, olds: Outputs, news: Inputs, context: ResourceContext): Awaitable<DiffResult>;
  /** If the object exists though this fails, throw an error that has its `id` and `properties`. */
  create(inputs: Inputs, context: ResourceContext): Awaitable<CreateResult<Outputs>>;
  /** The object as it is now. `props` is empty for an import, and the given state for `get`. */
  read?(
    id: string,
    props: Outputs,
    context: ResourceContext,
  ): Awaitable<ReadResult<Outputs, Inputs> | null | undefined>;
  /** Without it, any change replaces the object, and deletes the old one first. */
  update?(
    id: string,
    olds: Outputs,
    news: Inputs,
    context: ResourceContext,
  ): Awaitable<UpdateResult<Outputs> | undefined> | Promise<void>;
  delete?(id: string, outs: Outputs, context: ResourceContext): unknown;
}

/** Declared as a method, so that a function may state a narrower type for its arguments. */
export type FunctionDefinition = { call(args: Properties): Awaitable<object> }["call"];

/** A class that extends `ComponentResource`, and whose constructor takes a name, arguments and options. */
export type ComponentDefinition = new (name: string, args: never, opts: never) => { urn: unknown };

export interface ProviderDefinition {
  /** Called once for each instance, with its configuration, before all else. */
  configure?(config: Properties): unknown;
  /** Names the settings whose change means that the instance's objects must be made anew. By default, none. */
  diffConfig?(olds: Properties, news: Properties): Awaitable<{ replaces?: readonly string[] }>;
  resources?: Record<string, ResourceDefinition>;
  functions?: Record<string, FunctionDefinition>;
  components?: Record<string, ComponentDefinition>;
}
