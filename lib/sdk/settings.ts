/** The runtime options store, as programs see it. */

import { requirePulumiRange } from "../model/pulumi-version.ts";
import { FEATURES } from "../rpc/messages.ts";
import { monitorOf, requireFeature } from "./connection.ts";
import { blame } from "./failure.ts";
import type { Untyped } from "./input-types.ts";
import { wouldBlock } from "./invoke-sync.ts";
import { MockMonitor, type Mocks } from "./mock-monitor.ts";
import { captureSite } from "./place.ts";
import { configKey, configMap, currentStore, drain, resetStore, type StoreSettings, track } from "./store.ts";

export function getProject(): string {
  return currentStore().options.project;
}

export function getStack(): string {
  return currentStore().options.stack;
}

/** `organization`, unless a test says otherwise. */
export function getOrganization(): string {
  return currentStore().options.organization;
}

/** The project's directory. */
export function getRootDirectory(): string {
  return currentStore().options.rootDirectory;
}

/** Whether this is a plan, in which outputs may be unknown. */
export function isDryRun(): boolean {
  return currentStore().options.dryRun;
}

/** Whether this is `cairn query`, which refuses any declaration. */
export function isQueryMode(): boolean {
  return currentStore().options.queryMode;
}

/** Whether the program runs with no engine: under mocks, or with each resource's inputs as its outputs. */
export function isTestModeEnabled(): boolean {
  return currentStore().options.testModeEnabled;
}

export function isLegacyApplyEnabled(): boolean {
  return currentStore().options.legacyApply;
}

export function cacheDynamicProviders(): boolean {
  return currentStore().options.cacheDynamicProviders;
}

/** Whether the engine runs one operation at a time. */
export function serialize(): boolean {
  return currentStore().options.parallel === 1;
}

/** After {@link setMocks}, the monitor that stands in for the engine. */
export function getMonitor(): { getRegisteredResources(): Map<string, Untyped> } | undefined {
  const { monitor } = currentStore();
  return monitor instanceof MockMonitor ? monitor : undefined;
}

export function hasMonitor(): boolean {
  return currentStore().monitor !== undefined;
}

/** Rejects unless the range, such as `>=3.100.0`, takes in the release of Pulumi that Cairn stands in for. */
export async function requirePulumiVersion(range: string): Promise<void> {
  const site = captureSite();
  try {
    requirePulumiRange(range);
  } catch (error) {
    throw blame(error, site);
  }
}

export function supportsParameterization(): boolean {
  return currentStore().features.has("parameterization");
}

export interface RegisterPackageArgs {
  baseProviderName: string;
  baseProviderVersion: string;
  baseProviderDownloadUrl: string;
  packageName: string;
  packageVersion: string;
  base64Parameter: string;
  /** Whether the plugin serves it beside its own package, and not in its place. */
  extension?: boolean;
}

/** For the code that `pulumi package add` generates. Gives the reference that its resources and functions pass on. */
export async function registerPackage(args: RegisterPackageArgs): Promise<string | undefined> {
  const store = currentStore();
  requireFeature(store, "parameterization");
  const key = JSON.stringify(args);
  const served = { name: args.packageName, version: args.packageVersion, parameter: args.base64Parameter };
  const reference =
    store.packageRefs.get(key) ??
    monitorOf(store).registerPackage({
      name: args.baseProviderName,
      version: args.baseProviderVersion || undefined,
      downloadUrl: args.baseProviderDownloadUrl || undefined,
      [args.extension ? "extension" : "parameterization"]: served,
    });
  store.packageRefs.set(key, reference);
  return reference;
}

/** What outlives a reset, as it does in Pulumi. */
function kept(): StoreSettings {
  const { config, secretConfigKeys, options } = currentStore();
  const { rootDirectory, legacyApply, cacheDynamicProviders } = options;
  return {
    config: Object.fromEntries(config),
    secretConfigKeys: [...secretConfigKeys],
    rootDirectory,
    legacyApply,
    cacheDynamicProviders,
  };
}

/** Starts the options afresh, and forgets the monitor, the root resource, the callbacks and the calls in flight. */
export function resetOptions(
  project: string,
  stack: string,
  parallel = -1,
  engineAddr = "",
  monitorAddr = "",
  preview = false,
  organization = "",
): void {
  resetStore({ ...kept(), project, stack, parallel, engineAddr, monitorAddr, dryRun: preview, organization });
}

/** Answers all that follows from the mocks, with no engine and no provider. Call it before the program is imported. */
export async function setMocks(
  mocks: Mocks,
  project?: string,
  stack?: string,
  preview = false,
  organization?: string,
): Promise<void> {
  const features = FEATURES.filter((feature) => feature !== "outputValues" && feature !== "invokeDependsOn");
  const names = { project: project || getProject() || "project", stack: stack || getStack() || "stack", organization };
  const store = resetStore({ ...kept(), ...names, dryRun: preview, features, testModeEnabled: true });
  const monitor = new MockMonitor(store, mocks);
  store.monitor = monitor;
  store.invokeNow = (request) => {
    const answer = monitor.answer(request);
    if (!(answer instanceof Promise)) return answer;
    answer.catch(() => {});
    throw wouldBlock(request.tok, "the mock's call gave a promise");
  };
}

/** Counts as a call in flight until the function that it gives is called. */
export function rpcKeepAlive(): () => void {
  const { promise, resolve } = Promise.withResolvers<void>();
  void track(currentStore(), {}, promise);
  return resolve;
}

/** Settles once every call in flight has ended, with those that they lead to. */
export function disconnect(): Promise<void> {
  return drain();
}

export function getConfig(key: string): string | undefined {
  return currentStore().config.get(key);
}

export function allConfig(): Record<string, string> {
  return Object.fromEntries(currentStore().config);
}

/** Sets one key, such as `site:region`, for this process only. */
export function setConfig(key: string, value: string): void {
  currentStore().config.set(configKey(key), value);
}

/** Replaces all config, for this process only. */
export function setAllConfig(config: Record<string, string>, secretKeys: string[] = []): void {
  Object.assign(currentStore(), { config: configMap(config), secretConfigKeys: new Set(secretKeys.map(configKey)) });
}

export function isConfigSecret(key: string): boolean {
  return currentStore().secretConfigKeys.has(key);
}
