/** A TypeScript provider's configuration, resources and functions, as Pulumi's provider service. */
import { equal } from "../model/equality.ts";
import { messageOf } from "../model/errors.ts";
import { parseUrn } from "../model/urn.ts";
import { getKey, mapProperties, type PropertyMap, secret } from "../model/value.ts";
import { downgrade } from "../rpc/downgrade.ts";
import { DIFF, type Handlers, RefusedCall } from "../rpc/pulumi-services.ts";
import { restoreSecrecy } from "../rpc/secrecy.ts";
import type { ProviderDefinition, ResourceContext, ResourceDefinition } from "../sdk/provider-definition.ts";
import { findMember } from "./provider-definition.ts";
import { refusalOf, toProperties } from "./provider-values.ts";

interface Target {
  resource: ResourceDefinition;
  context: ResourceContext;
}

/** What the provider's own code sees: no secret marks, and IDs in place of resource references. */
const plain = (properties: PropertyMap = {}): PropertyMap => downgrade(properties, {});

export function resourceHandlers(definition: ProviderDefinition): Handlers<"ResourceProvider"> {
  const cancelled = new AbortController();
  const target = ({ urn = "", timeout }: { urn?: string; timeout?: number }): Target => {
    const { type, name } = parseUrn(urn);
    const signal = timeout
      ? AbortSignal.any([cancelled.signal, AbortSignal.timeout(timeout * 1000)])
      : cancelled.signal;
    return { resource: findMember(definition, "resources", type), context: { urn, name, signal } };
  };

  return {
    CheckConfig: ({ news }) => ({ inputs: news }),

    async DiffConfig({ olds, news }) {
      const replaces = [...((await definition.diffConfig?.(plain(olds), plain(news)))?.replaces ?? [])];
      return { replaces, changes: replaces.length > 0 ? DIFF.some : DIFF.unknown };
    },

    async Configure({ args }) {
      await definition.configure?.(plain(args));
      return { acceptSecrets: true, acceptResources: true, acceptOutputs: true };
    },

    async Check(request) {
      const { resource, context } = target(request);
      const { olds, news = {}, randomSeed = "" } = request;
      const seed = Buffer.from(randomSeed, "base64").toString("hex");
      const result = await resource.check?.(plain(olds), plain(news), { ...context, seed });
      const inputs = result?.inputs ? restoreSecrecy(await toProperties(result.inputs, "inputs"), news) : news;
      const failures = result?.failures?.map(({ property, reason }) => ({ property, reason: String(reason) }));
      return { inputs, failures };
    },

    async Diff(request) {
      const { resource, context } = target(request);
      const result = (await resource.diff?.(request.id ?? "", plain(request.olds), plain(request.news), context)) ?? {};
      return {
        changes: result.changes === undefined ? DIFF.unknown : result.changes ? DIFF.some : DIFF.none,
        replaces: [...(result.replaces ?? [])],
        stables: [...(result.stables ?? [])],
        deleteBeforeReplace: Boolean(result.deleteBeforeReplace),
      };
    },

    Create: (request) => create(target(request), request.properties ?? {}),

    async Read(request) {
      const { resource, context } = target(request);
      const { id = "", properties = {}, inputs = {} } = request;
      if (!resource.read) return { id, properties, inputs: request.inputs };
      const result = await resource.read(id, { ...plain(properties) }, context);
      if (!result?.id) return {};
      const outputs = result.props ? await outputsOf(resource, result.props, { ...properties, ...inputs }) : properties;
      const found = result.inputs
        ? await toProperties(result.inputs, "inputs")
        : driftedInputs(inputs, properties, outputs);
      return { id: String(result.id), properties: outputs, inputs: found && restoreSecrecy(found, inputs) };
    },

    async Update(request) {
      const { resource, context } = target(request);
      const { id = "", olds = {}, news = {} } = request;
      const result = await attempt(resource, news, () => resource.update?.(id, plain(olds), plain(news), context));
      return { properties: await outputsAfterChange(resource, id, result?.outs ?? { ...olds, ...news }, news) };
    },

    async Delete(request) {
      const { resource, context } = target(request);
      await resource.delete?.(request.id ?? "", plain(request.properties), context);
      return {};
    },

    async Invoke({ tok = "", args = {} }) {
      const result = await findMember(definition, "functions", tok).call(definition.functions, plain(args));
      return { return: restoreSecrecy(await toProperties(result ?? {}, "the result"), args) };
    },

    Cancel() {
      cancelled.abort();
      return {};
    },
  };
}

async function create(
  { resource, context }: Target,
  inputs: PropertyMap,
): Promise<{ id: string; properties: PropertyMap }> {
  const result = await attempt(resource, inputs, () => resource.create(plain(inputs), context));
  const given: unknown = result?.id;
  const id = typeof given === "string" || typeof given === "number" ? String(given) : "";
  if (id === "")
    throw new RefusedCall({ message: "create returned no id: it must give { id, outs }", uncertain: true });
  return { id, properties: await outputsAfterChange(resource, id, result.outs ?? {}, inputs) };
}

/** Runs a create or update. An error that has an `id` says that the object exists, as in Pulumi. */
async function attempt<T>(resource: ResourceDefinition, inputs: PropertyMap, change: () => T): Promise<Awaited<T>> {
  try {
    return await change();
  } catch (error) {
    const { id, properties, reasons } = Object(error) as { id?: unknown; properties?: unknown; reasons?: unknown };
    if (typeof id !== "string" || id === "") throw error;
    const outputs = properties ? await outputsOf(resource, properties, inputs).catch(() => undefined) : undefined;
    const partial = { id, properties: outputs, reasons: Array.isArray(reasons) ? reasons.map(String) : [] };
    throw new RefusedCall({ ...refusalOf(error), partial });
  }
}

/** The change has been made, so outputs that cannot be stored must not lose the object. */
function outputsAfterChange(
  resource: ResourceDefinition,
  id: string,
  outs: unknown,
  inputs: PropertyMap,
): Promise<PropertyMap> {
  return outputsOf(resource, outs, inputs).catch((error) => {
    throw new RefusedCall({ ...refusalOf(error), partial: { id, reasons: [messageOf(error)] } });
  });
}

async function outputsOf(resource: ResourceDefinition, outs: unknown, inputs: PropertyMap): Promise<PropertyMap> {
  const outputs = restoreSecrecy(await toProperties(outs, "outs"), inputs);
  const hidden = resource.secretOutputs;
  return hidden ? mapProperties(outputs, (value, key) => (hidden.includes(key) ? secret(value) : value)) : outputs;
}

/** An input that an output repeated has drifted with that output, so that the next plan puts it right. */
function driftedInputs(inputs: PropertyMap, before: PropertyMap, now: PropertyMap): PropertyMap | undefined {
  if (Object.keys(before).length === 0) return undefined;
  return mapProperties(inputs, (value, key) => {
    const found = getKey(now, key);
    return found !== undefined && equal(value, getKey(before, key)) && !equal(value, found) ? found : value;
  });
}
