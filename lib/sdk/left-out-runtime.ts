/** The parts of Pulumi's `runtime` that Cairn leaves out. Importing one is harmless; using it throws by name. */
import { type LeftOut, missing } from "./left-out.ts";

const USE_CLASSES = "Use CustomResource or ComponentResource, their options and registerOutputs.";

export const getResource: LeftOut = missing("runtime.getResource", USE_CLASSES);
export const readResource: LeftOut = missing("runtime.readResource", USE_CLASSES);
export const registerResource: LeftOut = missing("runtime.registerResource", USE_CLASSES);
export const registerResourceOutputs: LeftOut = missing("runtime.registerResourceOutputs", USE_CLASSES);
export const registerResourceHook: LeftOut = missing("runtime.registerResourceHook", USE_CLASSES);
export const registerErrorHook: LeftOut = missing("runtime.registerErrorHook", USE_CLASSES);
export const mapAliasesForRequest: LeftOut = missing("runtime.mapAliasesForRequest", USE_CLASSES);
export const resolveProperties: LeftOut = missing("runtime.resolveProperties", USE_CLASSES);
export const serializeResourceProperties: LeftOut = missing("runtime.serializeResourceProperties", USE_CLASSES);
export const transferProperties: LeftOut = missing("runtime.transferProperties", USE_CLASSES);

const USE_SET_MOCKS = "Use runtime.setMocks and runtime.runInPulumiStack.";

export const setMockOptions: LeftOut = missing("runtime.setMockOptions", USE_SET_MOCKS);
export const setRootResource: LeftOut = missing("runtime.setRootResource", USE_SET_MOCKS);
export const Stack: LeftOut = missing("runtime.Stack", USE_SET_MOCKS);

const NO_GRPC = "Use runtime.hasMonitor and runtime.disconnect, or run with --sdk installed.";

export const awaitStackRegistrations: LeftOut = missing("runtime.awaitStackRegistrations", NO_GRPC);
export const disconnectSync: LeftOut = missing("runtime.disconnectSync", NO_GRPC);
export const getCallbacks: LeftOut = missing("runtime.getCallbacks", NO_GRPC);
export const getEngine: LeftOut = missing("runtime.getEngine", NO_GRPC);
export const getMaximumListeners: LeftOut = missing("runtime.getMaximumListeners", NO_GRPC);
export const hasEngine: LeftOut = missing("runtime.hasEngine", NO_GRPC);
export const suppressUnhandledGrpcRejections: LeftOut = missing("runtime.suppressUnhandledGrpcRejections", NO_GRPC);
export const terminateRpcs: LeftOut = missing("runtime.terminateRpcs", NO_GRPC);

const NO_CLOSURES =
  "Put the function's code in a file, and pass it as a FileArchive; or run with --sdk installed under node.";

export const serializeFunction: LeftOut = missing("runtime.serializeFunction", NO_CLOSURES);
export const serializeFunctionAsync: LeftOut = serializeFunction;
export const computeCodePaths: LeftOut = missing("runtime.computeCodePaths", NO_CLOSURES);

export const existsResource: LeftOut = missing("runtime.existsResource", "Look the object up with a data source.");
