import type { Problem } from "../model/errors.ts";
import type { Goal, GoalResult, ProviderChoice } from "../model/goal.ts";
import type { ObjectRule, SkippedCallback } from "../model/plan.ts";
import type { Stamp } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import type { PropertyMap, Value } from "../model/value.ts";
import type { Provider } from "./provider.ts";

export interface StackName {
  project: string;
  stack: string;
}

/** Where goals come from: a program, a list of imports, or nothing. It can be run several times, even at once. */
export interface Source extends StackName {
  stamp: Stamp;
  /** Set when it declares only a part of the stack, so that what it leaves out is kept. */
  partial?: boolean;
  run(options: { dryRun: boolean; services: Services }): SourceRun;
  /** Gets the next run's process ready, with none of the program loaded. Disposing ends it if no run has taken it. */
  warmUp?(): Disposable | undefined;
}

/** The engine completes each declaration exactly once, on every path. */
export type Declaration =
  | { kind: "goal"; goal: Goal; done(result: GoalResult): void }
  /** The outputs of a component or of the stack. `dependencies` are what those outputs came from, if known. */
  | {
      kind: "outputs";
      urn: Urn;
      outputs: PropertyMap;
      dependencies?: Urn[];
      /** The types of a root module's outputs. */
      native?: Value;
      done(): void;
    };

/** One run of a source. Iteration ends, and never throws, once the source has ended, failed or been closed. */
export interface SourceRun extends AsyncIterable<Declaration> {
  /** How it ended. Asked once iteration has. */
  ending(): Ending;
  /**
   * Runs one of the program's hooks, until `close`. For a step that is only `previewed`, a hook runs only if it asks to.
   * A destroy has real steps though its program is a dry run.
   * @throws `hook_failed`, also if the program has no hook of that name.
   */
  hook?(name: string, args: HookArguments, previewed: boolean): Promise<void>;
  /** Runs an `onError` hook, and gives whether it asks for another attempt. @throws `hook_failed` */
  errorHook?(name: string, args: ErrorHookArguments): Promise<boolean>;
  /** Settles once it will declare no more until a goal is answered. Undefined if it can't tell. Never rejects. */
  idle?(): Promise<void> | undefined;
  /** Stops the source if it still runs, and waits until its processes are gone. Never throws. May be repeated. */
  close(): Promise<void>;
}

export interface Ending {
  /** Whether it declared all that it meant to. Only then is anything that it left out deleted. */
  complete: boolean;
  /** Why it is not complete. Empty if it was closed, or if it only echoes a failure that the engine reported. */
  problems: Problem[];
  /** The callbacks that did not run for want of a value, or `untracked` if the source cannot tell. */
  skipped: SkippedCallback[] | "untracked";
  /** Set when a provider ran code that may have skipped callbacks of which `skipped` does not tell enough. */
  skippedElsewhere?: boolean;
  rules?: ObjectRule[];
  /** Set by the engine: the first function or provider that it could not call for the program. */
  unanswered?: string;
}

export interface HookArguments {
  urn: Urn;
  id: string;
  newInputs?: PropertyMap;
  oldInputs?: PropertyMap;
  newOutputs?: PropertyMap;
  oldOutputs?: PropertyMap;
}

export interface ErrorHookArguments extends Omit<HookArguments, "newOutputs"> {
  failedOperation: "create" | "update" | "delete";
  /** Why each attempt so far failed, the latest first. */
  errors: string[];
}

export interface InvokeRequest extends ProviderChoice {
  token: string;
  args: PropertyMap;
  /** The resources that the arguments came from, or that the call is to wait for. */
  dependencies?: Urn[];
  /** Set when the program is blocked until the answer comes, so that nothing may wait for the program. */
  blocking?: boolean;
  /** Set when the program is a dry run. */
  preview?: boolean;
  /** Names the caller, if the apply is to give it the result that it had in the plan. */
  holdAs?: string;
}

/** What a running source may ask of the engine. Methods throw `CairnError`s, which are the program's to catch. */
export interface Services {
  /** The function's result; undefined if an argument or the provider's configuration is not yet known. */
  invoke(request: InvokeRequest): Promise<PropertyMap | undefined>;
  /** Lends a configured provider, to construct or call; undefined if its configuration is not yet known. */
  withProvider<T>(pkg: string, choice: ProviderChoice, use: (provider: Provider) => Promise<T>): Promise<T | undefined>;
  /** What was answered for a goal of this run, with a component's outputs: the target of a resource reference. */
  resource(urn: Urn): GoalResult | undefined;
  /** Tells that the program has thrown. Gives true if objects are missing until it declares them, so that it is to go on. */
  goesOnAfterError?(): boolean;
  /** The instance that serves a resource, as `URN::ID`. */
  providerOf?(urn: Urn): string | undefined;
}
