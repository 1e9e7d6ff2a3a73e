/** Tells the monitor of a resource, and gives the resource its outputs. */
import { makeUrn, type Urn } from "../model/urn.ts";
import { getKey, isMap, type PropertyMap, secret, setKey, UNKNOWN, unwrap } from "../model/value.ts";
import { GET_RESOURCE, type RegisterResourceRequest, type ResourceResponse } from "../rpc/messages.ts";
import { awaitedUrns } from "./apply-scope.ts";
import { monitorOf, requireFeature } from "./connection.ts";
import { dependencyUrns, explicitDependencies, urnOf } from "./dependencies.ts";
import { deserialize } from "./deserialize.ts";
import { SdkError } from "./errors.ts";
import { blame } from "./failure.ts";
import { isCustom } from "./marks.ts";
import { type AnyOptions, optionsMessage } from "./option-messages.ts";
import { makeOutput } from "./output.ts";
import { Lineage, type OutputState, plainState } from "./output-state.ts";
import { captureSite, type Site } from "./place.ts";
import { DependencyResource, type Resource } from "./resource.ts";
import { type SerializeOptions, serializeProperties, serializeValue } from "./serialize.ts";
import { currentStore, placeOf, type Store, track } from "./store.ts";
import { transformCallback } from "./transforms.ts";

export interface Registration {
  store: Store;
  resource: Resource;
  type: string;
  name: string;
  custom: boolean;
  remote: boolean;
  props: Record<string, unknown> | null;
  opts: AnyOptions;
  site: Site;
}

/** What a class that Cairn makes for a package says of its resources, as the static field `__shape`. */
export interface Shape {
  /** Its outputs, which never fall back on inputs. Without the list, each input is one, and so is any other name. */
  outputs?: readonly string[];
  ephemeral?: boolean;
}

interface Answer extends ResourceResponse {
  /** The inputs, where they stand in for outputs that the provider did not give. */
  fallback?: PropertyMap;
}

const answers = new WeakMap<Resource, Promise<Answer>>();

function shapeOf(resource: Resource): Shape | undefined {
  return (resource.constructor as { __shape?: Shape }).__shape;
}

export function register(registration: Registration): void {
  const { store, resource, custom, remote, opts, site } = registration;
  if (store.options.queryMode && opts.urn === undefined && !opts.id && resource.__parentResource) {
    throw new SdkError({
      code: "query_declares",
      message: `a query may not declare resources, and this one declares ${JSON.stringify(registration.name)}`,
      hint: "Use functions, get and StackReference to read; use cairn up to declare.",
    });
  }
  const blockers: object[] = [];
  const asked = opts.urn === undefined ? declare(registration, blockers, awaitedUrns()) : lookUp(store, opts.urn);
  const answer = track(store, { resource, blockers, site }, asked).then(
    (answer) => {
      resource.__urn = answer.urn;
      return answer;
    },
    (error) => Promise.reject(blame(error, site)),
  );
  answer.catch(store.fail);
  const self = [resource];
  const fields = resource as unknown as Record<string, unknown>;
  fields.urn = makeOutput(() => answer.then(({ urn }) => ({ ...plainState(urn), resources: self })), self);
  if (custom) fields.id = makeOutput(() => answer.then((answer) => idState(answer, self)), self);
  if (!custom && !remote && opts.urn === undefined) return;
  const shape = shapeOf(resource);
  if (shape && !shape.outputs) answers.set(resource, answer);
  for (const key of shape?.outputs ?? Object.keys(registration.props ?? {})) {
    if (key === "urn" || (key === "id" && !shape?.ephemeral)) continue;
    setKey(
      fields,
      key,
      makeOutput(() => answer.then((answer) => outputState(answer, key, self)), self),
    );
  }
}

/** An output of a resource whose class does not list them. */
export function outputNamed(resource: Resource, key: string): unknown {
  const answer = answers.get(resource);
  return answer && makeOutput(() => answer.then((answer) => outputState(answer, key, [resource])), [resource]);
}

function idState({ id, secretId }: Answer, resources: Resource[]): OutputState {
  const known = id !== undefined && id !== UNKNOWN;
  return { value: known ? id : undefined, known, secret: secretId === true, resources };
}

function outputState(answer: Answer, key: string, self: Resource[]): OutputState {
  const given = getKey(answer.object, key);
  const value = given === undefined && answer.fallback ? getKey(answer.fallback, key) : given;
  const more =
    answer.propertyDependencies && Object.hasOwn(answer.propertyDependencies, key)
      ? answer.propertyDependencies[key]
      : undefined;
  const resources = more ? [...self, ...more.map((urn) => new DependencyResource(urn))] : self;
  if (value === undefined) return { value, known: answer.complete, secret: false, resources };
  return deserialize(value, resources);
}

async function declare(registration: Registration, blockers: object[], awaited: Urn[] | undefined): Promise<Answer> {
  const { store, resource, type, name, custom, remote, opts } = registration;
  const above = resource.__parentResource;
  if (above) blockers.push(above);
  if (opts.provider) blockers.push(opts.provider);
  if (opts.deletedWith) blockers.push(opts.deletedWith);
  // As in Pulumi, the inputs are read only after the code that called the constructor has paused.
  const parent = await (above && urnOf(above));
  const urn = (): Urn => makeUrn({ ...store.options, type, name, parent });
  const at = placeOf(store, registration.site);
  const shape = shapeOf(resource);
  let request: RegisterResourceRequest;
  try {
    const warn = (message: string): void => void monitorOf(store).log({ severity: "warning", message, urn: urn(), at });
    const how = { blockers, keepOutputValues: remote, lenient: !custom && !remote, warn: custom ? warn : undefined };
    const inputs = await settleInputs(registration, how);
    const options = await optionsMessage(opts, custom, opts.hooks ? urn() : "");
    if (!custom && !(remote && opts.provider?.getPackage() === type.split(":")[0])) options.provider = undefined;
    if (options.deletedWith) requireFeature(store, "deletedWith");
    request = { type, name, parent, custom, remote, ephemeral: shape?.ephemeral, at, awaited, ...options, ...inputs };
    if (opts.transforms?.length)
      request.transforms = await Promise.all(opts.transforms.map((each) => transformCallback(store, each)));
  } catch (error) {
    if (error instanceof SdkError && /^invalid_(value|option)$/.test(error.problem.code)) error.problem.urn ??= urn();
    throw error;
  }
  if (store.stackTransforms) await store.stackTransforms;
  const answer: Answer = await (opts.id
    ? read(registration, request, blockers)
    : monitorOf(store).registerResource(request));
  const echoes = answer.status === "done" && (answer.complete || store.options.legacyApply) && !shape?.outputs;
  if (echoes && (custom || remote)) answer.fallback = request.object;
  return answer;
}

type SettledInputs = Pick<RegisterResourceRequest, "object" | "dependencies" | "propertyDependencies">;

async function settleInputs({ resource, props, opts }: Registration, how: SerializeOptions): Promise<SettledInputs> {
  const explicit = opts.dependsOn ? await explicitDependencies(opts.dependsOn, how.blockers) : undefined;
  // Pulumi's classes list `id` and `urn` among their outputs. Cairn's pass on only what the program wrote.
  const keys = Object.keys(props ?? {}).filter((key) => shapeOf(resource) || (key !== "id" && key !== "urn"));
  const { properties, sources } = await serializeProperties(props ?? {}, how, keys);
  const dependencies = new Set(explicit && (await dependencyUrns(explicit, resource, how.blockers)));
  let propertyDependencies: Record<string, Urn[]> | undefined;
  for (const [key, { resources }] of sources) {
    if (resources.size === 0 || !Object.hasOwn(properties, key)) continue;
    const urns = await dependencyUrns(resources, resource, how.blockers);
    if (urns.length === 0) continue;
    propertyDependencies ??= {};
    setKey(propertyDependencies, key, urns);
    for (const urn of urns) dependencies.add(urn);
  }
  return { object: properties, dependencies: [...dependencies], propertyDependencies };
}

async function read(
  { store, resource, opts }: Registration,
  request: RegisterResourceRequest,
  blockers: object[],
): Promise<Answer> {
  const lineage = new Lineage();
  const id = unwrap(await serializeValue(opts.id, { blockers }, lineage));
  if (typeof id !== "string" || id === "") {
    throw new SdkError({
      code: "invalid_option",
      message: `the ID to read for ${JSON.stringify(request.name)} must be a string that is not empty`,
    });
  }
  const behindId = await dependencyUrns(lineage.resources, resource, blockers);
  const dependencies = [...new Set([...(request.dependencies ?? []), ...behindId])];
  const answer = await monitorOf(store).readResource({ ...request, id, dependencies });
  return lineage.secret ? { ...answer, secretId: true } : answer;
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
