import type { Ending, Services } from "../engine/source.ts";
import type { Emit } from "../model/events.ts";
import type { Stamp } from "../model/resource.ts";
import type { PropertyMap, Value } from "../model/value.ts";
import type { HclSetup } from "../rpc/hcl-setup.ts";
import type { Callbacks, Monitor } from "../rpc/messages.ts";
import type { PackageSpec } from "../rpc/program-messages.ts";

export type { PackageSpec };

/** A program, and all that it is told. */
export interface ProgramSpec {
  project: string;
  stack: string;
  /** The project's directory. */
  root: string;
  /** Where the program runs, if not in `root`. */
  workDir?: string;
  /** What the stack's own resource records as its inputs. */
  rootInputs?: PropertyMap;
  /** What places in its files are shown relative to. It differs from `root` in a bundle. */
  filesDir?: string;
  /** The program's file or directory, absolute or relative to `root`. */
  main: string;
  config: Record<string, string>;
  secretConfigKeys: string[];
  /** For a key that is secret only in part, the values of those parts. */
  secretConfigParts?: Record<string, Value[]>;
  /** Reads an output that a stack reference has withheld. */
  stackOutput?(stack: string, name: string): Promise<Value | undefined>;
  parallel: number;
  sdk: "embedded" | "installed";
  /** Set for a language other than TypeScript and JavaScript, with its `runtime.options`. */
  language?: { name: string; options: PropertyMap };
  /** Whether an installed SDK runs under `node`. */
  nodeRuntime: boolean;
  /** A Pulumi project's `runtime.options`, for an installed SDK. `args` are for `node`. */
  nodeOptions?: { typescript?: boolean; tsconfig?: string; args?: string[] };
  /** It may read, but not declare. */
  query?: boolean;
  packages: Record<string, PackageSpec>;
  hcl?: HclSetup;
  mentioned?: string[];
  /** Variables to set for the program besides this process's. */
  env?: Record<string, string>;
  stamp: Stamp;
  emit: Emit;
}

export const ORGANIZATION = "organization";

/** One run of a program, as its transports see it. */
export interface ProgramContext {
  /** `open` is how many of the program's goals await their answer. */
  goals: { readonly open: number };
  spec: ProgramSpec;
  dryRun: boolean;
  monitor: Monitor;
  services: Services;
  /** The address of the monitor over gRPC. The server starts at the first call, and ends with the run. */
  grpcAddress(): Promise<string>;
  /** The directory of the synchronous channel, which is served from the first call until the run ends. */
  syncDir(): Promise<string>;
}

/** A program's process. */
export interface RunningProgram {
  /** Settles, and never rejects, once it will declare no more. It may live on, for its hooks. */
  ended: Promise<Ending>;
  /** How it has failed, if it has been left running all the same. */
  failure?(): Ending | undefined;
  /** For callbacks whose target is the pipe. */
  callbacks?: Callbacks;
  /** Settles once it has nothing to do but wait for the engine. Never rejects. */
  idle?(): Promise<void>;
  /** Ends it, and waits until it is gone and all that it printed has been passed on. Never throws. */
  stop(): Promise<void>;
}

/** The monitor, served over gRPC. */
export interface GrpcMonitor {
  address: string;
  /** For callbacks whose target is a gRPC address. */
  callbacks: Callbacks;
  /** Never throws. */
  close(): Promise<void>;
}
