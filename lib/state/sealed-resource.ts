import type { Entry } from "../ledger/journal.ts";
import type { ListPacker, ListUnpacker } from "../model/packed-lists.ts";
import type { Intent, ResourceState } from "../model/resource.ts";
import {
  isSecret,
  MASK,
  mapProperties,
  type PropertyMap,
  rewrite,
  SECRET_SIG,
  SIG,
  secret,
  type Value,
} from "../model/value.ts";
import { mentionsSecret } from "../secrets/document.ts";

export interface Sealer {
  seal(text: string): string;
}

/** Opens sealed text. `"masked"` needs no key: every secret then reads as the mask, and must not be written back. */
export type Opener = { open(sealed: string): string } | "masked";

/** What is sealed whole on a resource that holds a secret, since a provider may have copied the secret into it. */
type Hidden = Partial<Pick<ResourceState, "id" | "native" | "claim">>;

type StoredResource = ResourceState & { sealed?: string };

/** Anything stored that holds a resource at its top. */
type Holding = Intent | Entry;

/** The stored JSON of a resource, an intent or a journal entry, as the next of those that `lists` has packed. */
export function sealedJson(whole: ResourceState | Holding, sealer: Sealer, lists: ListPacker): string {
  const item = mapResource(whole, (resource) => lists.pack(resource));
  const json = JSON.stringify(item);
  return mentionsSecret(json) ? JSON.stringify(mapResource(item, (resource) => sealResource(resource, sealer))) : json;
}

/** The inverse of {@link sealedJson} for a resource or an intent, after parsing. */
export function opened<T extends ResourceState | Intent>(item: T, opener: Opener, lists: ListUnpacker): T {
  return mapResource(item, (resource) => openResource(lists.unpack(resource), opener));
}

function mapResource<T extends ResourceState | Holding>(
  item: T,
  change: (resource: ResourceState) => ResourceState,
): T {
  if ("urn" in item) return change(item) as T;
  if ("resource" in item) return { ...item, resource: change(item.resource) };
  return "intent" in item ? { ...item, intent: mapResource(item.intent, change) } : item;
}

function sealResource(resource: ResourceState, sealer: Sealer): StoredResource {
  const { id, native, claim, ...rest } = resource;
  const hidden: Hidden = { id: resource.secretId ? id : undefined, native, claim };
  const seal = (item: Value): Value => ({ [SIG]: SECRET_SIG, sealed: sealer.seal(JSON.stringify(item)) });
  return {
    ...rest,
    id: resource.secretId ? "" : id,
    inputs: mapSecrets(resource.inputs, (marked) => seal(marked.value ?? null)),
    outputs: mapSecrets(resource.outputs, (marked) => seal(marked.value ?? null)),
    sealed: sealer.seal(JSON.stringify(hidden)),
  };
}

function openResource(stored: StoredResource, opener: Opener): ResourceState {
  if (stored.sealed === undefined) return stored;
  const { sealed, ...rest } = stored;
  const open = (marked: PropertyMap): Value =>
    opener === "masked" ? secret(MASK) : { [SIG]: SECRET_SIG, value: JSON.parse(opener.open(String(marked.sealed))) };
  const hidden: Hidden = opener === "masked" ? { id: rest.secretId ? MASK : rest.id } : JSON.parse(opener.open(sealed));
  return { ...rest, ...hidden, inputs: mapSecrets(rest.inputs, open), outputs: mapSecrets(rest.outputs, open) };
}

/** The map itself may be marked as a secret, as when a program exports one secret object. */
function mapSecrets(map: PropertyMap, change: (marked: PropertyMap) => Value): PropertyMap {
  const walk = (value: Value): Value => rewrite(value, (item) => (isSecret(item) ? change(item) : undefined));
  return map[SIG] === SECRET_SIG ? (change(map) as PropertyMap) : mapProperties(map, walk);
}
