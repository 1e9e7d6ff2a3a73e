import type { ResourceHookBinding } from "./hooks.ts";
import type { Input, Inputs } from "./input-types.ts";
import type { ProviderResource, Resource } from "./resource.ts";

/** What a provider calls an object. */
export type ID = string;

/** A resource's identity: `urn:pulumi:STACK::PROJECT::TYPE::NAME`. */
export type URN = string;

/** An earlier identity of a resource. What it leaves out is as it is today. */
export interface Alias {
  name?: Input<string>;
  type?: Input<string>;
  /** `rootStackResource` says that it had no parent. */
  parent?: Resource | Input<URN>;
  stack?: Input<string>;
  project?: Input<string>;
}

/** Durations such as `90s`, `5m` or `1h30m`. */
export interface CustomTimeouts {
  create?: string;
  update?: string;
  delete?: string;
  read?: string;
}

export interface ResourceOptions {
  /** The component that it belongs to. It takes that one's providers, protection and transforms. */
  parent?: Resource;
  /** More resources to wait for. A component stands for all that is under it. */
  dependsOn?: Input<Input<Resource>[]> | Input<Resource>;
  /** The provider instance to use in place of the package's default one. */
  provider?: ProviderResource;
  /** Refuses any plan that would delete it. */
  protect?: boolean;
  /** A delete only forgets the object. */
  retainOnDelete?: boolean;
  /** When that resource is deleted too, this one needs no delete of its own. */
  deletedWith?: Resource;
  /** Property paths whose changes are not applied, such as `tags.owner` or `rules[*].port`. */
  ignoreChanges?: string[];
  /** Property paths whose changes force a replacement. */
  replaceOnChanges?: string[];
  /** It is replaced whenever one of these is. */
  replaceWith?: Resource[];
  /** It is replaced when this value changes. Adding or removing the option replaces nothing. */
  replacementTrigger?: Input<unknown>;
  /** Property paths whose changes are applied, but whose values a plan does not show. */
  hideDiffs?: string[];
  /**
   * Repeats a failed step that is known to have changed nothing, such as `{ attempts: 3, delay: "5s" }`. A number as
   * the delay is in milliseconds. Children inherit it.
   */
  retry?: { attempts: number; delay?: string | number };
  /** For a provider instance: `{ EAST_TOKEN: "TOKEN" }` gives its process the value of `EAST_TOKEN` as `TOKEN`. */
  envVarMappings?: Record<string, string>;
  /** Its earlier identities, so that a rename or a move replaces nothing. */
  aliases?: Input<URN | Alias>[];
  customTimeouts?: CustomTimeouts;
  /** Functions that rewrite it, and each resource under it, in the constructor. */
  transformations?: ResourceTransformation[];
  /** Functions that rewrite it and each resource under it, those of remote components too, once inputs have settled. */
  transforms?: ResourceTransform[];
  /** Functions to run around its changes. */
  hooks?: ResourceHookBinding;
  /** Reads the existing object with this ID, and does not manage it. */
  id?: Input<ID>;
  /** Stands for the resource of this run that has this URN. */
  urn?: URN;
  /** The version of a Pulumi plugin. */
  version?: string;
  pluginDownloadURL?: string;
}

export interface CustomResourceOptions extends ResourceOptions {
  /** Whether a replacement deletes the old object first. By default, the provider says. */
  deleteBeforeReplace?: boolean;
  /** Outputs to treat as secret, besides those that the provider marks. */
  additionalSecretOutputs?: string[];
  /** Adopts the existing object with this ID, in place of creating one. */
  import?: ID;
  /** With `import`: creates the object if there is none with that ID. */
  createIfMissing?: boolean;
}

export interface ComponentResourceOptions extends ResourceOptions {
  /** The provider instances for the resources under it. */
  providers?: Record<string, ProviderResource> | ProviderResource[];
}

export interface ResourceTransformResult {
  props: Inputs;
  opts: ResourceOptions;
}

export type ResourceTransformationResult = ResourceTransformResult;

export interface ResourceTransformationArgs extends ResourceTransformResult {
  resource: Resource;
  type: string;
  name: string;
}

export interface ResourceTransformArgs extends ResourceTransformResult {
  custom: boolean;
  type: string;
  name: string;
}

/** Gives new inputs and options, or undefined to change nothing. */
export type ResourceTransformation = (args: ResourceTransformationArgs) => ResourceTransformationResult | undefined;

/** Gives new inputs and options, or undefined to change nothing. */
export type ResourceTransform = (
  args: ResourceTransformArgs,
) => Promise<ResourceTransformResult | undefined> | ResourceTransformResult | undefined;

export interface InvokeOptions {
  /** The resource whose providers to use. */
  parent?: Resource;
  provider?: ProviderResource;
  version?: string;
  pluginDownloadURL?: string;
  /** Has no effect. Older programs pass it. */
  async?: boolean;
}

export interface InvokeOutputOptions extends InvokeOptions {
  /** Resources to wait for. While one of them has a change pending, the result is unknown. */
  dependsOn?: Input<Input<Resource>[]> | Input<Resource>;
}

export interface InvokeTransformResult {
  args: Inputs;
  opts: InvokeOptions;
}

export interface InvokeTransformArgs extends InvokeTransformResult {
  token: string;
}

/** Gives new arguments and options, or undefined to change nothing. */
export type InvokeTransform = (
  args: InvokeTransformArgs,
) => Promise<InvokeTransformResult | undefined> | InvokeTransformResult | undefined;
