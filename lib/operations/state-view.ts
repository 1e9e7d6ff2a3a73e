import { resolveAddresses } from "../model/address-list.ts";
import type { Intent, ResourceState, StackState } from "../model/resource.ts";
import { maskCopies, secretsFor } from "../model/secret-copies.ts";
import { isImplicit, parseUrn, type Urn } from "../model/urn.ts";
import { MASK, mapProperties, mask, type PropertyMap, reveal } from "../model/value.ts";
import { readStack, readToShow } from "../state/open-stack.ts";
import { type CommonOptions, openWorkspace, stackContext, type Workspace } from "./workspace.ts";

interface ListedResource {
  urn: Urn;
  type: string;
  name: string;
  id: string;
  /** Set when the object is not simply there, or a change to it was interrupted. */
  status?: string;
}

type Internal = "health" | "awaited" | "createFirst" | "deleteFirst" | "unstored" | "importId";

/** A record as users see it, without what only the engine and the provider can read. */
export type ShownResource = ListedResource &
  Omit<ResourceState, "key" | "native" | "claim" | "secretId" | "retired" | "absent" | Internal>;

/**
 * The recorded resources that the addresses name. With none, all but the stack itself and default provider
 * instances, unless `all` is set. It needs no key. `interrupted` counts the creates that have no result.
 */
export async function listResources(
  options: CommonOptions,
  { addresses, all }: { addresses: string[]; all: boolean },
): Promise<{ resources: ListedResource[]; interrupted: number }> {
  await using workspace = await openWorkspace(options);
  const { resources, intents } = await shownState(workspace);
  const chosen =
    addresses.length > 0 ? matching(resources, addresses) : resources.filter((item) => all || !isImplicit(item));
  const open = intentsByKey(intents);
  return {
    resources: chosen
      .map((resource) => listed(resource, open, false))
      .sort((a, b) => (a.urn < b.urn ? -1 : Number(a.urn > b.urn))),
    interrupted: intents.filter((intent) => intent.operation === "create").length,
  };
}

/** The records that an address names, those that await their delete last. */
export async function showResources(
  options: CommonOptions,
  address: string,
  showSecrets: boolean,
): Promise<ShownResource[]> {
  await using workspace = await openWorkspace(options);
  const { resources, intents } = showSecrets
    ? (await readStack(stackContext(workspace), "opened")).state
    : await shownState(workspace);
  const open = intentsByKey(intents);
  const shown = showSecrets ? reveal : mask;
  return matching(resources, [address])
    .sort((a, b) => Number(Boolean(a.retired)) - Number(Boolean(b.retired)))
    .map((resource) => {
      const { key, native, claim, secretId, retired, absent, health, awaited, ...stored } = resource;
      const { createFirst, deleteFirst, unstored, importId, replacementTrigger, id, inputs, outputs, ...rest } = stored;
      const trigger = replacementTrigger === undefined ? {} : { replacementTrigger: shown(replacementTrigger) };
      const values = { inputs: mapProperties(inputs, shown), outputs: mapProperties(outputs, shown) };
      return { ...listed(resource, open, showSecrets), ...rest, ...trigger, ...values };
    });
}

/** The state with the copies of secrets in it masked, before any of its text is cut. */
async function shownState(workspace: Workspace): Promise<StackState> {
  const { resources, intents } = await readToShow(stackContext(workspace));
  const shown = resources.map((resource) => {
    const secrets = secretsFor(resource, workspace.options.secrets);
    const masked = (map: PropertyMap): PropertyMap => maskCopies(map, secrets) as PropertyMap;
    const { id, inputs, outputs, replacementTrigger: trigger } = resource;
    const replacementTrigger = trigger === undefined ? undefined : maskCopies(trigger, secrets);
    return {
      ...resource,
      replacementTrigger,
      id: secrets.redact(id),
      inputs: masked(inputs),
      outputs: masked(outputs),
    };
  });
  return { resources: shown, intents };
}

function matching(resources: ResourceState[], addresses: string[]): ResourceState[] {
  const urns = resources.map((resource) => resource.urn);
  const wanted = resolveAddresses(addresses, urns);
  return resources.filter((resource) => wanted.has(resource.urn));
}

function intentsByKey(intents: Intent[]): Map<number, Intent> {
  return new Map(intents.map((intent) => [intent.resource.key, intent]));
}

function listed(resource: ResourceState, intents: Map<number, Intent>, showSecrets: boolean): ListedResource {
  const { urn, type, id, secretId, retired, absent, health } = resource;
  const intent = intents.get(resource.key);
  const status = intent ? `${intent.operation} interrupted` : retired ? "awaits delete" : absent ? "gone" : health;
  return { urn, type, name: parseUrn(urn).name, id: secretId && !showSecrets ? MASK : id, status };
}
