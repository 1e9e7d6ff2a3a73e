/** A program's transforms, as callbacks for the monitor. */
import { throwProblems } from "../model/errors.ts";
import type { Callback } from "../rpc/messages.ts";
import { monitorOf, requireFeature } from "./connection.ts";
import { explicitDependencies, providerReference, urnOf } from "./dependencies.ts";
import { deserializeProperties } from "./deserialize.ts";
import { problemsOfThrown } from "./failure.ts";
import { checkOptions } from "./option-checks.ts";
import { invokeOptionsOf, optionsMessage, optionsOf, standInsFor } from "./option-messages.ts";
import type { InvokeTransform, ResourceTransform, ResourceTransformation } from "./option-types.ts";
import { serializeProperties } from "./serialize.ts";
import { currentStore, filesRoot, type Store, track, withStore } from "./store.ts";

/** A handler that runs with the store that registered it, and whose errors carry the program's places. */
export function inProgram<Request, Response>(
  store: Store,
  handle: (request: Request) => Promise<Response>,
): (request: Request) => Promise<Response> {
  return (request) =>
    withStore(store, () => handle(request)).catch((error) => {
      throwProblems(problemsOfThrown(error, filesRoot(store)));
      throw error;
    });
}

export function transformCallback(store: Store, transform: ResourceTransform): Callback {
  requireFeature(store, "transforms");
  return store.callbacks.add(
    "transform",
    inProgram(store, async ({ type, name, custom, parent, properties, options }) => {
      const opts = optionsOf(options, custom, parent);
      const result = await transform({ type, name, custom, props: deserializeProperties(properties), opts });
      if (!result) return { properties, options };
      const changed = result.props ? (await serializeProperties(result.props)).properties : properties;
      if (!result.opts) return { properties: changed, options };
      checkOptions(type, name, changed, result.opts);
      const { dependsOn } = result.opts;
      const given = standInsFor(options.dependencies ?? []);
      const kept =
        Array.isArray(dependsOn) &&
        dependsOn.length === given.length &&
        given.every((one, at) => one === dependsOn[at]);
      const dependencies = kept
        ? options.dependencies
        : await Promise.all([...(await explicitDependencies(dependsOn))].map(urnOf));
      const message = await optionsMessage(result.opts, custom, `${parent}::${type}::${name}::transformed`);
      return { properties: changed, options: { ...message, dependencies } };
    }),
  );
}

function invokeTransformCallback(store: Store, transform: InvokeTransform): Callback {
  return store.callbacks.add(
    "transformInvoke",
    inProgram(store, async ({ token, args, options }) => {
      const result = await transform({ token, args: deserializeProperties(args), opts: invokeOptionsOf(options) });
      if (!result) return { args, options };
      const changed = result.args ? (await serializeProperties(result.args)).properties : args;
      if (!result.opts) return { args: changed, options };
      const { provider, version, pluginDownloadURL } = result.opts;
      return {
        args: changed,
        options: { provider: provider && (await providerReference(provider)), version, pluginDownloadURL },
      };
    }),
  );
}

/** Sends registrations one after another, so that transforms run in the order in which they were given. */
function enqueue(store: Store, send: () => Promise<void>): void {
  const sent = Promise.resolve(store.stackTransforms).then(send);
  store.stackTransforms = track(store, {}, sent);
  store.stackTransforms.catch(store.fail);
}

/** Runs the transform on every resource from here on, those of remote components too. */
export function registerResourceTransform(transform: ResourceTransform): void {
  const store = currentStore();
  requireFeature(store, "transforms");
  enqueue(store, () => monitorOf(store).registerStackTransform(transformCallback(store, transform)));
}

/** Runs the transform on every function call from here on. */
export function registerInvokeTransform(transform: InvokeTransform): void {
  const store = currentStore();
  requireFeature(store, "invokeTransforms");
  store.hasInvokeTransforms = true;
  enqueue(store, () => monitorOf(store).registerStackInvokeTransform(invokeTransformCallback(store, transform)));
}

/** Runs the transformation in the constructor of every resource from here on. */
export function registerStackTransformation(transformation: ResourceTransformation): void {
  const store = currentStore();
  store.transformations = [...(store.transformations ?? []), transformation];
}
