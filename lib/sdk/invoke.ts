/** Calls to providers' functions and to the methods of remote components. */
import type { Urn } from "../model/urn.ts";
import { containsUnknown, revealProperties, setKey } from "../model/value.ts";
import { noteSkipped } from "./apply-scope.ts";
import { monitorOf } from "./connection.ts";
import { dependencyTargets, dependencyUrns, explicitDependencies, providerReference, urnOf } from "./dependencies.ts";
import { deserialize, sourcesNamed, withMarks } from "./deserialize.ts";
import { SdkError } from "./errors.ts";
import { blame } from "./failure.ts";
import type { Inputs, Output, Untyped } from "./input-types.ts";
import { isCustom } from "./marks.ts";
import type { InvokeOptions, InvokeOutputOptions } from "./option-types.ts";
import { derive, makeOutput, stateOf } from "./output.ts";
import type { OutputState } from "./output-state.ts";
import { captureSite } from "./place.ts";
import type { ProviderResource, Resource } from "./resource.ts";
import { lineageOf, serializeProperties } from "./serialize.ts";
import { currentStore, placeOf, type Store, track } from "./store.ts";

type PackageRef = Promise<string | undefined>;

export function providerFor(token: string, opts: InvokeOptions): ProviderResource | undefined {
  return opts.provider ?? opts.parent?.getProvider(token);
}

/** Counts a call as in flight, and places its errors where the program made it. */
function started(body: (store: Store) => Promise<OutputState>): Promise<OutputState> {
  const store = currentStore();
  const site = captureSite();
  return track(store, { site }, body(store)).catch((error) => Promise.reject(blame(error, site)));
}

/** A function's result. With `waits`, it is unknown while a resource behind the arguments has a change pending. */
function invokeState(
  token: string,
  args: Inputs | undefined,
  opts: InvokeOutputOptions,
  waits: boolean,
  packageRef?: PackageRef,
  blockers: object[] = [],
): Promise<OutputState> {
  return started(async (store) => {
    const explicit = await explicitDependencies(waits ? opts.dependsOn : undefined, blockers);
    const serialized = await serializeProperties(args ?? {}, { blockers });
    const lineage = lineageOf(serialized);
    for (const resource of explicit) lineage.dependOn(resource);
    const instance = providerFor(token, opts);
    if (instance) lineage.waitFor(instance);
    const provider = instance && (await providerReference(instance));
    const dependsOn = waits ? await dependencyUrns(lineage.resources, undefined, blockers) : undefined;
    if (containsUnknown(serialized.properties)) return lineage.stateOf({}, false);
    if (waits && !store.features.has("invokeDependsOn") && !(await allExist(lineage.resources)))
      return lineage.stateOf({}, false);
    if (store.stackTransforms) await store.stackTransforms;
    const response = await monitorOf(store).invoke({
      tok: token,
      // Only Cairn's engine keeps secrets from providers that can't take them. Pulumi's mocks expect them open.
      args: store.options.testModeEnabled ? revealProperties(serialized.properties) : serialized.properties,
      provider,
      version: opts.version || undefined,
      pluginDownloadURL: opts.pluginDownloadURL || undefined,
      packageRef: await packageRef,
      dependsOn,
    });
    if (!response.return) return lineage.stateOf({}, false);
    if (!waits) store.opened.learn(response.return, serialized.properties);
    const result = deserialize(response.return);
    const isExact = !lineage.secret && result.secret && result.known && !store.options.testModeEnabled;
    const state = lineage.add(result).stateOf(result.value, result.known);
    return isExact ? withMarks(state, response.return) : state;
  });
}

async function allExist(resources: Iterable<Resource>): Promise<boolean> {
  for (const resource of await dependencyTargets(resources))
    if (isCustom(resource) && resource.id && !(await stateOf(resource.id)).known) return false;
  return true;
}

/** Calls a provider's function. Secrets in the result are plain values. As in Pulumi, an unknown result is `{}`. */
export async function invoke(
  token: string,
  args: Inputs,
  opts: InvokeOptions = {},
  packageRef?: PackageRef,
): Promise<Untyped> {
  const store = currentStore();
  const site = captureSite();
  const state = await invokeState(token, args, opts ?? {}, false, packageRef);
  if (!state.known) noteSkipped(store, state, site);
  if (!state.known && store.options.dryRun && !store.options.testModeEnabled) {
    const message = `${token} can't be called yet, so its promise gives an empty object; its Output form would be planned as unknown`;
    await monitorOf(store).log({ severity: "warning", message, at: placeOf(store, site) });
  }
  return state.value;
}

/** The promise form of Cairn's own packages, which never makes up a result. */
export async function invokeKnown(
  token: string,
  args: Inputs | undefined,
  opts: InvokeOptions | undefined,
): Promise<Untyped> {
  const store = currentStore();
  const site = captureSite();
  const state = await invokeState(token, args, opts ?? {}, false);
  if (state.known) return state.value;
  // The program may catch the error and go on.
  noteSkipped(store, state, site);
  const message = `${token} can't be called yet: an argument or its provider's configuration is not yet known`;
  throw blame(
    new SdkError({ code: "value_unknown", message, hint: `Use the Output form, ${outputForm(token)}.` }),
    site,
  );
}

export function outputForm(token: string): string {
  const name = token.slice(token.lastIndexOf(":") + 1);
  return /^(get[A-Z]|readFile$)/.test(name) ? `${name}Output` : "runtime.invokeOutput";
}

/** Calls a provider's function once its arguments are known. The result keeps their dependencies and secrecy. */
export function invokeOutput<T = Untyped>(
  token: string,
  args: Inputs,
  opts: InvokeOutputOptions = {},
  packageRef?: PackageRef,
): Output<T> {
  const upstream: object[] = [];
  return makeOutput(invokeState(token, args, opts ?? {}, true, packageRef, upstream), upstream);
}

function onlyValue(result: unknown): unknown {
  return Object.values(result ?? {})[0];
}

/** {@link invoke}, for a function that gives one bare value. */
export async function invokeSingle(
  token: string,
  args: Inputs,
  opts?: InvokeOptions,
  packageRef?: PackageRef,
): Promise<Untyped> {
  return onlyValue(await invoke(token, args, opts, packageRef));
}

/** {@link invokeOutput}, for a function that gives one bare value. */
export function invokeSingleOutput<T = Untyped>(
  token: string,
  args: Inputs,
  opts?: InvokeOutputOptions,
  packageRef?: PackageRef,
): Output<T> {
  return derive(invokeOutput<unknown>(token, args, opts, packageRef), onlyValue);
}

/** Calls a method of a remote component. `args.__self__` is the component. */
export function call<T = Untyped>(
  token: string,
  args: Inputs,
  resource?: Resource,
  packageRef?: PackageRef,
): Output<T> {
  const blockers: object[] = [];
  const result = started(async (store) => {
    const serialized = await serializeProperties(args, { blockers, keepOutputValues: true });
    const argDependencies: Record<string, Urn[]> = {};
    for (const [key, { resources }] of serialized.sources)
      setKey(argDependencies, key, await Promise.all([...resources].map(urnOf)));
    const { provider, version, pluginDownloadURL } = resource?.__options ?? {};
    const serves = provider?.getPackage() === token.split(":")[0];
    const response = await monitorOf(store).call({
      tok: token,
      args: serialized.properties,
      argDependencies,
      provider: provider && serves ? await providerReference(provider) : undefined,
      version,
      pluginDownloadURL,
      packageRef: await packageRef,
    });
    const state = deserialize(response.return, sourcesNamed(Object.values(response.returnDependencies ?? {}).flat()));
    const given = lineageOf(serialized);
    if (resource) given.dependOn(resource);
    return state.with({
      known: state.known && response.return !== undefined,
      waited: given.stateOf(undefined).sources,
    });
  });
  return makeOutput(result, blockers);
}

/** {@link call}, for a method that gives one bare value. */
export function callSingle<T = Untyped>(
  token: string,
  args: Inputs,
  resource?: Resource,
  packageRef?: PackageRef,
): Output<T> {
  return derive(call<unknown>(token, args, resource, packageRef), onlyValue);
}
