/** Tells the monitor of a resource, and gives the resource its outputs. */
import { MOST_RESOURCES, TOO_MANY_RESOURCES } from "../model/limits.ts";
import type { Urn } from "../model/urn.ts";
import { getKey, isMap, type PropertyMap, secret, setKey, UNKNOWN, unwrap } from "../model/value.ts";
import { GET_RESOURCE, type ResourceResponse } from "../rpc/messages.ts";
import { monitorOf } from "./connection.ts";
import { urnOf } from "./dependencies.ts";
import { deserialize, sourcesNamed } from "./deserialize.ts";
import { SdkError } from "./errors.ts";
import { isAwaited, noteFailed } from "./failed-resources.ts";
import { blame } from "./failure.ts";
import { isCustom } from "./marks.ts";
import { andThen, type Soon } from "./nested.ts";
import { OutputNode, type OutputSource } from "./output.ts";
import { Lineage, OutputState } from "./output-state.ts";
import { captureSite } from "./place.ts";
import { type Registration, type Request, requestFor } from "./request.ts";
import type { Resource } from "./resource.ts";
import { ResourceSet } from "./resource-set.ts";
import { type SerializeOptions, serializeValue } from "./serialize.ts";
import { currentStore, endWork, type Store, track } from "./store.ts";

interface Answer extends ResourceResponse {
  /** The inputs, where they stand in for outputs that the provider did not give. */
  fallback?: PropertyMap;
}

/** The outputs of one resource. Most are never read, so each is worked out only when it is. */
class Outputs implements OutputSource {
  answer: Soon<Answer>;
  readonly #self: Resource[];
  readonly #sources: ResourceSet;
  /** An ephemeral resource has no ID, though it may have an output of that name. */
  readonly #hasId: boolean;

  constructor({ resource, shape }: Registration, answer: Promise<Answer>) {
    this.#hasId = !shape?.ephemeral;
    this.answer = answer;
    this.#self = [resource];
    this.#sources = new ResourceSet(this.#self);
  }

  named(key: string): OutputNode {
    return new OutputNode(this, this.#self, key);
  }

  stateOf(key: string): Soon<OutputState> {
    return andThen(this.answer, (answer) => {
      const sources = this.#sources;
      if (key === "urn") return new OutputState({ value: answer.urn, sources });
      if (key === "id" && this.#hasId) {
        const known = answer.id !== undefined && answer.id !== UNKNOWN;
        return new OutputState({ value: known ? answer.id : undefined, known, secret: answer.secretId, sources });
      }
      return propertyState(answer, key, sources);
    });
  }
}

const unlisted = new WeakMap<Resource, Outputs>();

export function register(registration: Registration): void {
  const { store, resource, name, custom, remote, props, opts, shape } = registration;
  if (store.options.queryMode && opts.urn === undefined && !opts.id && resource.__parentResource) {
    throw new SdkError({
      code: "query_declares",
      message: `a query may not declare resources, and this one declares ${JSON.stringify(name)}`,
      hint: "Use functions, get and StackReference to read; use cairn up to declare.",
    });
  }
  // A loop that never pauses would run out of memory before the engine heard of it.
  if (++store.declared > MOST_RESOURCES) {
    const error = new SdkError(TOO_MANY_RESOURCES);
    store.fail(error);
    throw error;
  }
  const outputs = ask(registration);
  const fields = resource as unknown as Record<string, unknown>;
  fields.urn = outputs.named("urn");
  if (custom) fields.id = outputs.named("id");
  if (!custom && !remote && opts.urn === undefined) return;
  if (shape && !shape.outputs) unlisted.set(resource, outputs);
  for (const key of shape?.outputs ?? Object.keys(props)) {
    if (key !== "urn" && key !== "id") setKey(fields, key, outputs.named(key));
  }
}

/** An output of a resource whose class does not list them. */
export function outputNamed(resource: Resource, key: string): unknown {
  return unlisted.get(resource)?.named(key);
}

function ask(registration: Registration): Outputs {
  const { store, resource, opts, site } = registration;
  store.inFlight.add(registration);
  const asked =
    opts.urn === undefined
      ? requestFor(registration).then((request) => send(registration, request))
      : lookUp(store, opts.urn);
  const answered = asked.then(
    (answer) => {
      resource.__urn = answer.urn;
      outputs.answer = answer;
      if (answer.status === "failed") noteFailed(resource, registration.name);
      endWork(store, registration);
      return answer;
    },
    (error) => {
      endWork(store, registration);
      throw blame(error, site);
    },
  );
  answered.catch((error) => isAwaited(resource) || store.fail(error));
  const outputs = new Outputs(registration, answered);
  return outputs;
}

function send({ store, custom, remote, shape }: Registration, request: Request): Promise<Answer> {
  const monitor = monitorOf(store);
  const { id, secretId, object } = request;
  const response = id === undefined ? monitor.registerResource(request) : monitor.readResource({ ...request, id });
  const echoes = (custom || remote) && !shape?.outputs;
  if (!echoes && !secretId) return response;
  return response.then((answer) => {
    const standsIn = echoes && answer.status === "done" && (answer.complete || store.options.legacyApply);
    return { ...answer, secretId: secretId || answer.secretId, fallback: standsIn ? object : undefined };
  });
}

function propertyState(
  { object, fallback, complete, propertyDependencies }: Answer,
  key: string,
  self: ResourceSet,
): OutputState {
  const given = getKey(object, key);
  const value = given === undefined && fallback ? getKey(fallback, key) : given;
  const more = propertyDependencies && Object.hasOwn(propertyDependencies, key) ? propertyDependencies[key] : undefined;
  const sources = more ? ResourceSet.union([self, sourcesNamed(more)]) : self;
  return value === undefined ? new OutputState({ value, known: complete, sources }) : deserialize(value, sources);
}

async function lookUp(store: Store, urn: Urn): Promise<Answer> {
  const found = (await monitorOf(store).invoke({ tok: GET_RESOURCE, args: { urn } })).return;
  const id = unwrap(found?.id);
  const object = isMap(found?.state) ? found.state : {};
  const complete = found !== undefined && (found.complete === true || !store.options.dryRun);
  return {
    urn,
    id: typeof id === "string" && id !== "" ? id : undefined,
    secretId: id !== found?.id,
    object,
    complete,
    status: "done",
  };
}

/** Records the outputs of a component or of the stack, once they have settled. */
export function registerOutputs(resource: Resource, outputs: unknown, how: SerializeOptions = {}): Promise<void> {
  const store = currentStore();
  const site = captureSite();
  const send = async (): Promise<void> => {
    const urn = await urnOf(resource);
    const lineage = new Lineage();
    const encoded = await serializeValue(outputs, how, lineage);
    const inner = unwrap(encoded);
    const entries = Object.entries(isMap(inner) ? inner : {});
    const properties = Object.fromEntries(
      inner === encoded ? entries : entries.map(([key, value]) => [key, secret(value)]),
    );
    const dependencies = [...lineage.resources].flatMap((source) => (isCustom(source) && source.__urn) || []);
    await monitorOf(store).registerResourceOutputs({ urn, outputs: properties, dependencies });
  };
  return track(store, { site }, send()).catch((error) => store.fail(blame(error, site)));
}
