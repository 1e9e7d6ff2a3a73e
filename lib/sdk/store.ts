import { AsyncLocalStorage } from "node:async_hooks";
import type { ObjectRule, SkippedCallback } from "../model/plan.ts";
import { FEATURES, type Feature, type InvokeRequest, type InvokeResponse, type Monitor } from "../rpc/messages.ts";
import { CallbackTable } from "./callback-table.ts";
import type { ResourceTransformation } from "./option-types.ts";
import { placesOf, type Site } from "./place.ts";
import type { Resource } from "./resource.ts";
import type { ResourceSet } from "./resource-set.ts";
import { Unwrapped } from "./unwrapped.ts";

interface RuntimeOptions {
  project: string;
  stack: string;
  organization: string;
  /** The project's directory. */
  rootDirectory: string;
  /** What places are shown relative to, where that is not `rootDirectory`. */
  filesDir?: string;
  parallel: number;
  dryRun: boolean;
  /** The program may read, but not declare. */
  queryMode: boolean;
  /** With no monitor, a resource's outputs are its inputs. Otherwise, declaring without one is an error. */
  testModeEnabled: boolean;
  /** In a preview, an output that the provider did not predict takes the value of the input of that name. */
  legacyApply: boolean;
  cacheDynamicProviders: boolean;
  monitorAddr?: string;
  engineAddr?: string;
  /** Holds the FIFOs of the synchronous channel. */
  syncDir?: string;
}

/** Something that the program has begun, and that must end before the program has. */
export interface Work {
  site?: Site;
  /** For a registration: the resource, and the Outputs and resources that it has waited on. */
  resource?: Resource;
  blockers?: object[];
}

/** All that a running program knows. */
export interface Store {
  options: RuntimeOptions;
  monitor?: Monitor;
  /** Stands in for the monitor in test mode, until mocks are set. */
  standIn?: Monitor;
  /** Answers synchronous invokes in place of the channel. */
  invokeNow?(request: InvokeRequest): InvokeResponse;
  features: ReadonlySet<Feature>;
  config: Map<string, string>;
  secretConfigKeys: Set<string>;
  /** For a key that is secret only in part, the values of those parts. */
  secretConfigParts: Map<string, unknown[]>;
  /** The secrets that the program was given as plain values. They get their mark back when it passes them on. */
  opened: Unwrapped;
  /** The stack's resource: the parent of those that name none. */
  root?: Resource;
  /** Those of the whole stack. */
  transformations?: ResourceTransformation[];
  callbacks: CallbackTable;
  /** The references of the packages that it has registered, by their arguments. */
  packageRefs: Map<string, Promise<string>>;
  /** Settles once the monitor knows of every stack transform so far. */
  stackTransforms?: Promise<unknown>;
  hasInvokeTransforms: boolean;
  inFlight: Set<Work>;
  whenDrained: (() => void)[];
  /** What the skipped `apply` callbacks waited on, by their place. */
  skipped: Map<string | undefined, ResourceSet[]>;
  /** The blocks of Terraform's language whose instances are not known yet. */
  deferredBlocks: SkippedCallback[];
  objectRules: ObjectRule[];
  loggedErrors: number;
  /** How many resources it has declared. */
  declared: number;
  /** Takes an error that nothing in the program can catch, such as that of a registration. */
  fail(error: unknown): void;
}

export interface StoreSettings extends Partial<RuntimeOptions>, Partial<Pick<Store, "monitor" | "fail">> {
  features?: Iterable<Feature>;
  config?: Record<string, string>;
  secretConfigKeys?: string[];
  secretConfigParts?: Record<string, unknown[]>;
}

export function newStore(settings: StoreSettings = {}): Store {
  const { env } = process;
  return {
    options: {
      project: settings.project ?? "project",
      stack: settings.stack ?? "stack",
      organization: settings.organization || "organization",
      rootDirectory: settings.rootDirectory ?? process.cwd(),
      filesDir: settings.filesDir,
      parallel: settings.parallel ?? -1,
      dryRun: settings.dryRun ?? false,
      queryMode: settings.queryMode ?? false,
      testModeEnabled: settings.testModeEnabled ?? (env.PULUMI_TEST_MODE === "true" || !settings.monitor),
      legacyApply: settings.legacyApply ?? env.PULUMI_ENABLE_LEGACY_APPLY === "true",
      cacheDynamicProviders: settings.cacheDynamicProviders ?? env.PULUMI_NODEJS_CACHE_DYNAMIC_PROVIDERS !== "false",
      monitorAddr: settings.monitorAddr,
      engineAddr: settings.engineAddr,
      syncDir: settings.syncDir,
    },
    monitor: settings.monitor,
    features: new Set(settings.features ?? FEATURES),
    config: configMap(settings.config ?? {}),
    secretConfigKeys: new Set(settings.secretConfigKeys?.map(configKey)),
    secretConfigParts: new Map(Object.entries(settings.secretConfigParts ?? {})),
    opened: new Unwrapped(),
    callbacks: new CallbackTable(),
    packageRefs: new Map(),
    hasInvokeTransforms: false,
    inFlight: new Set(),
    whenDrained: [],
    skipped: new Map(),
    deferredBlocks: [],
    objectRules: [],
    loggedErrors: 0,
    declared: 0,
    fail: settings.fail ?? ((error) => void Promise.reject(error)),
  };
}

/** `aws:config:region` is an older spelling of `aws:region`. */
export function configKey(key: string): string {
  return key.replace(/^([^:]+):config:/, "$1:");
}

export function configMap(config: Record<string, string>): Map<string, string> {
  return new Map(Object.entries(config).map(([key, value]) => [configKey(key), value]));
}

const scoped = new AsyncLocalStorage<Store>();
let processWide: Store | undefined;

/** The store of the running code: the one that {@link withStore} gave it, or else the process's. */
export function currentStore(): Store {
  processWide ??= newStore();
  return scoped.getStore() ?? processWide;
}

/** Runs the body, and all that it starts, with a store of its own. */
export function withStore<T>(store: Store, body: () => T): T {
  return scoped.run(store, body);
}

/** Starts the current store afresh. What is still in flight is forgotten. */
export function resetStore(settings: StoreSettings): Store {
  const cleared = {
    root: undefined,
    transformations: undefined,
    invokeNow: undefined,
    stackTransforms: undefined,
    standIn: undefined,
  };
  return Object.assign(currentStore(), cleared, newStore(settings));
}

/** Counts the promise as in flight until it settles. Gives a promise of the same outcome. */
export function track<T>(store: Store, work: Work, promise: Promise<T>): Promise<T> {
  store.inFlight.add(work);
  return promise.finally(() => endWork(store, work));
}

export function endWork({ inFlight, whenDrained }: Store, work: Work): void {
  inFlight.delete(work);
  if (inFlight.size === 0) for (const wake of whenDrained.splice(0)) wake();
}

/** Settles once nothing is in flight, and nothing that has just ended begins more. */
export async function drain(store: Store = currentStore()): Promise<void> {
  do {
    if (store.inFlight.size > 0) await new Promise<void>((wake) => store.whenDrained.push(wake));
    await new Promise((wake) => setImmediate(wake));
  } while (store.inFlight.size > 0);
}

export function placeOf(store: Store, site: Site | undefined): string | undefined {
  const [stack, root] = [site?.stack, filesRoot(store)];
  if (stack !== lastPlace.stack || root !== lastPlace.root) lastPlace = { stack, root, place: placesOf(site, root)[0] };
  return lastPlace.place;
}

/** A loop declares its resources with one and the same call stack, which is then parsed once. */
let lastPlace: { stack?: string; root?: string; place?: string } = {};

/** What places are shown relative to. */
export function filesRoot({ options }: Store): string {
  return options.filesDir ?? options.rootDirectory;
}
