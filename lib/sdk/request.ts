/** From a constructor's arguments to the request that declares the resource. */
import { makeUrn, type Urn } from "../model/urn.ts";
import { union } from "../model/urn-lists.ts";
import { setKey, unwrap } from "../model/value.ts";
import type { RegisterResourceRequest } from "../rpc/messages.ts";
import { monitorOf, requireFeature } from "./connection.ts";
import { dependencyUrns, explicitDependencies, urnOf } from "./dependencies.ts";
import { SdkError } from "./errors.ts";
import { type AnyOptions, optionsMessage } from "./option-messages.ts";
import { Lineage } from "./output-state.ts";
import type { Site } from "./place.ts";
import type { Resource } from "./resource.ts";
import { type Serialized, serializeProperties, serializeValue } from "./serialize.ts";
import { placeOf, type Store } from "./store.ts";
import { transformCallback } from "./transforms.ts";

/** What a class that Cairn makes for a package says of its resources, as the static field `__shape`. */
export interface Shape {
  /** Its outputs, which never fall back on inputs. Without the list, each input is one, and so is any other name. */
  outputs?: readonly string[];
  ephemeral?: boolean;
}

export interface Registration {
  store: Store;
  resource: Resource;
  type: string;
  name: string;
  custom: boolean;
  remote: boolean;
  props: Record<string, unknown>;
  opts: AnyOptions;
  site: Site;
  shape: Shape | undefined;
  awaited: Urn[] | undefined;
  packageRef: Promise<string | undefined> | undefined;
  /** Takes each Output and resource that it waits on, so that a cycle can be named. */
  blockers: object[];
}

/** With `id`, it is a read. */
export type Request = RegisterResourceRequest & { id?: string; secretId?: boolean };

/**
 * Waits for all that the resource needs. Each `await` here costs memory in a program that declares thousands of
 * resources at once, so what is there already is not awaited.
 * @throws `invalid_value`, `invalid_option`, and what the inputs' promises reject with.
 */
export async function requestFor(registration: Registration): Promise<Request> {
  const { store, resource, type, name, custom, remote, props, opts, shape, awaited, blockers } = registration;
  const above = resource.__parentResource;
  for (const needed of [above, opts.provider, opts.deletedWith, ...(opts.replaceWith ?? [])])
    if (needed) blockers.push(needed);
  const parentUrn = async (): Promise<Urn | undefined> => above && urnOf(above);
  const urn = async (): Promise<Urn> => makeUrn({ ...store.options, type, name, parent: await parentUrn() });
  const at = placeOf(store, registration.site);
  const warn = async (message: string): Promise<void> =>
    monitorOf(store).log({ severity: "warning", message, urn: await urn(), at });
  try {
    // Cairn's own classes take their inputs as they are now. Pulumi's take them once the calling code has paused,
    // and list `id` and `urn` among their outputs.
    if (!shape) await undefined;
    const keys = shape ? Object.keys(props) : Object.keys(props).filter((key) => key !== "id" && key !== "urn");
    const how = { blockers, keepOutputValues: remote, lenient: !custom && !remote, warn: custom ? warn : undefined };
    const inputs = await serializeProperties(props, how, keys);
    const parent = above?.__urn ?? (await parentUrn());
    const options = optionsMessage(opts, custom, opts.hooks ? await urn() : "");
    const request: Request = Object.assign(options instanceof Promise ? await options : options, {
      type,
      name,
      parent,
      custom,
      remote,
      ephemeral: shape?.ephemeral,
      object: inputs.properties,
      at,
      awaited,
    });
    if (!custom && !(remote && opts.provider?.getPackage() === type.split(":")[0])) request.provider = undefined;
    if (request.deletedWith) requireFeature(store, "deletedWith");
    if (request.replaceWith) requireFeature(store, "replaceWith");
    if (opts.envVarMappings) request.envVarMappings = opts.envVarMappings;
    if (registration.packageRef) request.packageRef = await registration.packageRef;
    if (opts.dependsOn || opts.replaceWith || opts.id || inputs.sources.size > 0)
      await addDependencies(request, registration, inputs);
    if (opts.transforms?.length) request.transforms = opts.transforms.map((each) => transformCallback(store, each));
    if (store.stackTransforms) await store.stackTransforms;
    return request;
  } catch (error) {
    if (error instanceof SdkError && /^invalid_(value|option)$/.test(error.problem.code))
      error.problem.urn ??= await urn();
    throw error;
  }
}

/** Also settles the ID of a read, which may itself depend on something. */
async function addDependencies(
  request: Request,
  { resource, opts, blockers }: Registration,
  inputs: Serialized,
): Promise<void> {
  const direct = opts.dependsOn ? await explicitDependencies(opts.dependsOn, blockers) : new Set<Resource>();
  for (const partner of opts.replaceWith ?? []) direct.add(partner);
  if (opts.id) {
    const lineage = new Lineage();
    const id = unwrap(await serializeValue(opts.id, { blockers }, lineage));
    if (typeof id !== "string" || id === "") {
      throw new SdkError({ code: "invalid_option", message: "the ID to read must be a string that is not empty" });
    }
    Object.assign(request, { id, secretId: lineage.secret });
    for (const source of lineage.resources) direct.add(source);
  }
  const lists = direct.size > 0 ? [await dependencyUrns(direct, resource, blockers)] : [];
  for (const [key, { resources }] of inputs.sources) {
    if (resources.size === 0 || !Object.hasOwn(inputs.properties, key)) continue;
    const urns = await dependencyUrns(resources, resource, blockers);
    if (urns.length === 0) continue;
    request.propertyDependencies ??= {};
    setKey(request.propertyDependencies, key, urns);
    lists.push(urns);
  }
  request.dependencies = union(lists);
}
