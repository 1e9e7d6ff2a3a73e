/** `runtime`: what generated packages and tests use. */

export { STACK_TYPE as rootPulumiStackTypeName } from "../model/urn.ts";
export {
  ARCHIVE_SIG as specialArchiveSig,
  ASSET_SIG as specialAssetSig,
  OUTPUT_SIG as specialOutputValueSig,
  REFERENCE_SIG as specialResourceSig,
  SECRET_SIG as specialSecretSig,
  SIG as specialSigKey,
  UNKNOWN as unknownValue,
} from "../model/value.ts";
export { call, callSingle, invoke, invokeOutput, invokeSingle, invokeSingleOutput } from "./invoke.ts";
export { invokeSync } from "./invoke-sync.ts";
export * from "./left-out-runtime.ts";
export type { MockCallArgs, MockCallResult, MockResourceArgs, MockResourceResult, Mocks } from "./mock-monitor.ts";
export {
  getResourceModule,
  getResourcePackage,
  type ResourceModule,
  type ResourcePackage,
  registerResourceModule,
  registerResourcePackage,
} from "./registry.ts";
export * from "./settings.ts";
export { disconnect as waitForRPCs } from "./settings.ts";
export { getStackResource, runInPulumiStack } from "./stack.ts";
export {
  registerInvokeTransform,
  registerResourceTransform,
  registerResourceTransform as registerStackTransform,
  registerStackTransformation,
} from "./transforms.ts";
export * from "./value-api.ts";
