/** `cairn`, which is also `@pulumi/pulumi` on the embedded SDK. */
export { allAliases } from "./all-aliases.ts";
export * as asset from "./asset.ts";
export * from "./combinators.ts";
export * from "./config.ts";
export * from "./create-urn.ts";
export {
  InputPropertiesError,
  InputPropertyError,
  type InputPropertyErrorDetails,
  ResourceError,
  RunError,
} from "./errors.ts";
export {
  ErrorHook,
  type ErrorHookArgs,
  type ErrorHookFunction,
  ResourceHook,
  type ResourceHookArgs,
  type ResourceHookBinding,
  type ResourceHookFunction,
  type ResourceHookOptions,
} from "./hooks.ts";
export type {
  Input,
  Inputs,
  Lifted,
  LiftedArray,
  LiftedObject,
  OutputConstructor,
  OutputInstance,
  Unwrap,
  UnwrappedArray,
  UnwrappedObject,
  UnwrapSimple,
} from "./input-types.ts";
export * as utils from "./instances.ts";
export * as iterable from "./iterable.ts";
export { automation, dynamic, isGrpcError, provider } from "./left-out.ts";
export * as log from "./log.ts";
export { containsUnknowns, isUnknown, unknown } from "./marks.ts";
export * from "./merge-options.ts";
export type * from "./option-types.ts";
export { getAllResources } from "./output.ts";
export * from "./resource.ts";
export * as runtime from "./runtime.ts";
export { getOrganization, getProject, getRootDirectory, getStack, requirePulumiVersion } from "./settings.ts";
export * from "./stack-reference.ts";
export * from "./stash.ts";
