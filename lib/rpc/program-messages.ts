/** What the pipe carries besides the monitor's own calls: the start and the end of a program. */
import { CairnError, type Problem } from "../model/errors.ts";
import { ListPacker, ListUnpacker } from "../model/packed-lists.ts";
import type { ObjectRule, SkippedCallback } from "../model/plan.ts";
import type { HclSetup } from "./hcl-setup.ts";
import type { Callbacks, Feature, Monitor } from "./messages.ts";
import type { Pipe } from "./pipe.ts";
import type { ProviderDescription } from "./provider-messages.ts";

/** How a program's `cairn/providers/<name>` is made. `index` is the path of a `PackageIndex` in JSON. */
export type PackageSpec =
  | { kind: "terraform"; index: string }
  | { kind: "typescript"; file: string; description?: ProviderDescription }
  | { kind: "pulumi" }
  /** In tests only: a Terraform provider that is not installed, with the names that might be among its exports. */
  | { kind: "absent"; names: string[] };

export interface ProgramStart {
  project: string;
  stack: string;
  organization: string;
  root: string;
  filesDir?: string;
  /** The program's file or directory, absolute or relative to `root`. */
  main: string;
  config: Record<string, string>;
  secretConfigKeys: string[];
  secretConfigParts?: Record<string, unknown[]>;
  parallel: number;
  dryRun: boolean;
  query: boolean;
  packages: Record<string, PackageSpec>;
  hcl?: HclSetup;
  /** The modules under `cairn/` that its files name. */
  mentioned?: string[];
  features: readonly Feature[];
  /** Holds `invoke_req` and `invoke_res`. */
  syncDir: string;
}

export interface ProgramEnd {
  /** Empty if it declared all that it meant to. */
  problems: Problem[];
  skipped: SkippedCallback[];
  rules?: ObjectRule[];
}

/** What the program may ask on the pipe. */
export interface EngineSide extends Monitor {
  start(): Promise<ProgramStart>;
  /**
   * It will declare no more. It stays, for its hooks, until the pipe closes. If it only `threw`, the answer may be
   * true: it is then to go on declaring, and to call this again at its end.
   */
  finish(end: ProgramEnd, threw: boolean): Promise<boolean>;
}

export interface ProgramSide extends Callbacks {
  /** Answers once the program's event loop has nothing left to do. */
  idle(): Promise<void>;
}

type Send = (method: keyof Monitor, request: never) => Promise<unknown>;

const MONITOR_METHODS = [
  "registerResource",
  "readResource",
  "registerResourceOutputs",
  "invoke",
  "call",
  "registerStackTransform",
  "registerStackInvokeTransform",
  "registerResourceHook",
  "registerErrorHook",
  "registerPackage",
  "log",
] as const satisfies (keyof Monitor)[];

/** The program's end: a monitor whose calls go to `send`, in order, with their lists packed. */
export function sendingMonitor(send: Send): Monitor {
  const lists = new ListPacker();
  return forwardMonitor((method, request) => send(method, lists.pack(request)));
}

/** The engine's end of a {@link sendingMonitor}. */
export function receivingMonitor(monitor: Monitor): Monitor {
  const lists = new ListUnpacker(refuseLostList);
  return forwardMonitor((method, request) => monitor[method](lists.unpack(request)));
}

function refuseLostList(): never {
  throw new CairnError({ code: "program_failed", message: "its dependencies were in a message that was not sent" });
}

function forwardMonitor(send: Send): Monitor {
  return Object.fromEntries(
    MONITOR_METHODS.map((method) => [method, (request: never) => send(method, request)]),
  ) as never;
}

/** The program's end of {@link callbacksOver}'s `transform`. Dependencies that stay as they are do not travel back. */
export function receivingTransform(callbacks: Callbacks): Callbacks["transform"] {
  const lists = new ListUnpacker(refuseLostList);
  return async (callback, request) => {
    const given = lists.unpack(request.options);
    const { properties, options } = await callbacks.transform(callback, { ...request, options: given });
    const kept = options.dependencies === given.dependencies;
    return { properties, options: { ...options, dependencies: kept ? undefined : (options.dependencies ?? []) } };
  };
}

export function callbacksOver(pipe: Pipe<ProgramSide>): Callbacks {
  const lists = new ListPacker();
  return {
    async transform(callback, request) {
      const response = await pipe.call("transform", callback, { ...request, options: lists.pack(request.options) });
      response.options.dependencies ??= request.options.dependencies;
      return response;
    },
    transformInvoke: (callback, request) => pipe.call("transformInvoke", callback, request),
    hook: (callback, request) => pipe.call("hook", callback, request),
    errorHook: (callback, request) => pipe.call("errorHook", callback, request),
  };
}
