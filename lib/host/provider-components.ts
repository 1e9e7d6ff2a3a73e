/** Builds a TypeScript provider's components and runs their methods, each with its own runtime options store. */
import { CairnError } from "../model/errors.ts";
import type { Urn } from "../model/urn.ts";
import {
  getKey,
  isObject,
  isReference,
  OUTPUT_SIG,
  type PropertyMap,
  SIG,
  setKey,
  someValue,
  type Value,
} from "../model/value.ts";
import type { Monitor } from "../rpc/messages.ts";
import { optionsFromWire } from "../rpc/monitor-wire.ts";
import { ARGUMENT_LIST, BARE_RESULT, type SkippedInside } from "../rpc/provider-messages.ts";
import { fromUrnLists, type Method, type Request, type Response, toUrnLists } from "../rpc/pulumi-services.ts";
import { skippedCallbacks } from "../sdk/apply-scope.ts";
import { dependencyUrns, urnOf } from "../sdk/dependencies.ts";
import { deserialize, sourcesNamed } from "../sdk/deserialize.ts";
import { optionsOf } from "../sdk/option-messages.ts";
import { makeOutput } from "../sdk/output.ts";
import type { ProviderDefinition } from "../sdk/provider-definition.ts";
import type { Resource } from "../sdk/resource.ts";
import { serializeProperties } from "../sdk/serialize.ts";
import { drain, newStore, type Store, withStore } from "../sdk/store.ts";
import { findMember, methodsOf } from "./provider-definition.ts";
import { RemoteMonitor } from "./provider-monitor.ts";

type Asked<M extends Method<"ResourceProvider">> = Request<"ResourceProvider", M>;
type Answered<M extends Method<"ResourceProvider">> = Promise<Response<"ResourceProvider", M> & SkippedInside>;

/** One run of a program, and the components that were built for it. */
interface Run {
  monitor: RemoteMonitor;
  built: Map<Urn, Resource>;
}

export class Components {
  /** The constructions and calls under way. */
  readonly active = new Set<Store>();
  readonly #definition: ProviderDefinition;
  readonly #log: Monitor["log"];
  readonly #runs = new Map<string, Run>();

  constructor(definition: ProviderDefinition, log: Monitor["log"]) {
    this.#definition = definition;
    this.#log = log;
  }

  async construct(request: Asked<"Construct">): Answered<"Construct"> {
    const { type = "", name = "", parent, dependencies, resourceHooks } = request;
    const Class = findMember(this.#definition, "components", type);
    const registered = new Map<Urn, PropertyMap>();
    return this.#within(request, registered, async ({ built }, store) => {
      const options = optionsFromWire({ ...request, dependsOn: dependencies, hooks: resourceHooks });
      const args = argumentsOf(request.inputs, fromUrnLists(request.inputDependencies));
      const component = new Class(name, args as never, optionsOf(options, false, parent) as never) as Resource;
      const urn = await urnOf(component);
      built.set(urn, component);
      await drain(store);
      const keys = Object.keys(component).filter((key) => key !== "urn" && !key.startsWith("_"));
      const { properties, dependencies: stateDependencies } = await resultOf(component, keys);
      return { urn, state: { ...registered.get(urn), ...properties }, stateDependencies };
    });
  }

  async call(request: Asked<"Call">): Answered<"Call"> {
    const { tok = "", args: { __self__: self, ...given } = {} } = request;
    const [type = "", method = ""] = tok.split("/");
    if (!methodsOf(findMember(this.#definition, "components", type)).includes(method)) {
      throw new CairnError({ code: "unknown_function", message: `the component ${type} has no method ${method}` });
    }
    return this.#within(request, new Map(), async ({ built }) => {
      const component = isReference(self) ? built.get(self.urn) : undefined;
      if (!component) {
        const message = `${tok} needs, as __self__, a component that this provider instance has built in this run`;
        throw new CairnError({ code: "provider_error", message });
      }
      const args = argumentsOf(given, fromUrnLists(request.argDependencies));
      const list = args[ARGUMENT_LIST];
      const result = await Reflect.apply(
        Reflect.get(component, method),
        component,
        Array.isArray(list) ? list : [args],
      );
      const isPlain = result instanceof Object && Object.getPrototypeOf(result) === Object.prototype;
      const { properties, dependencies } = await resultOf(isPlain ? result : { [BARE_RESULT]: result ?? null });
      return { return: properties, returnDependencies: dependencies };
    });
  }

  /** Runs the body in a new store, and waits for all that it declares. `registered` takes components' outputs. */
  async #within<T>(
    request: Asked<"Call">,
    registered: Map<Urn, PropertyMap>,
    body: (run: Run, store: Store) => Promise<T>,
  ): Promise<T & SkippedInside> {
    const { project, stack, organization, config, parallel, dryRun = false, monitorEndpoint = "" } = request;
    const run = this.#runs.get(monitorEndpoint) ?? { monitor: new RemoteMonitor(monitorEndpoint), built: new Map() };
    this.#runs.set(monitorEndpoint, run);
    const failure = Promise.withResolvers<never>();
    const store = newStore({
      ...{ project, stack, organization, config, parallel, dryRun, monitorAddr: monitorEndpoint },
      secretConfigKeys: request.configSecretKeys,
      features: await run.monitor.features(),
      testModeEnabled: false,
      fail: failure.reject,
    });
    const errors: string[] = [];
    const session = run.monitor.session(dryRun, store.callbacks, async (line) =>
      line.severity === "error" && this.active.has(store) ? void errors.push(line.message) : this.#log(line),
    );
    store.monitor = {
      ...session,
      registerResourceOutputs(outputs) {
        registered.set(outputs.urn, outputs.outputs);
        return session.registerResourceOutputs(outputs);
      },
    };
    const work = async (): Promise<T> => {
      const result = await body(run, store);
      await drain(store);
      return result;
    };
    this.active.add(store);
    const result = await Promise.race([withStore(store, work), failure.promise]).finally(() =>
      this.active.delete(store),
    );
    if (errors.length > 0) throw new CairnError({ code: "provider_error", message: errors.join("\n") });
    return { ...result, skipped: skippedCallbacks(store) };
  }
}

/** A value that is secret, unknown or came from a resource is an Output. Any other is plain. */
function argumentsOf(properties: PropertyMap = {}, dependencies: Record<string, Urn[]>): Record<string, unknown> {
  const args: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(properties)) {
    const urns = carriesLineage(value) ? [] : ((getKey(dependencies, key) ?? []) as Urn[]);
    const state = deserialize(value, sourcesNamed(urns));
    setKey(args, key, state.known && !state.secret && urns.length === 0 ? state.value : makeOutput(state));
  }
  return args;
}

function carriesLineage(value: Value): boolean {
  return isReference(value) || someValue(value, (item) => isObject(item) && item[SIG] === OUTPUT_SIG);
}

async function resultOf(
  fields: object,
  keys?: string[],
): Promise<{ properties: PropertyMap; dependencies: ReturnType<typeof toUrnLists> }> {
  const { properties, sources } = await serializeProperties(fields, {}, keys);
  const dependencies: Record<string, Urn[]> = {};
  for (const [key, { resources }] of sources) setKey(dependencies, key, await dependencyUrns(resources));
  return { properties, dependencies: toUrnLists(dependencies) };
}
