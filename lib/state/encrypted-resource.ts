// How one record is encrypted. Each secret, and each unmarked copy of one, is encrypted where it stands, so that the
// rest can be read without the key. Under `encrypt: all`, a record's values are encrypted together.
import type { Entry } from "../ledger/journal.ts";
import type { KnownSecrets } from "../model/known-secrets.ts";
import type { ListPacker, ListUnpacker } from "../model/packed-lists.ts";
import type { Intent, ResourceState } from "../model/resource.ts";
import { asCopy, findCopies, isCopy, keepCopies } from "../model/secret-copies.ts";
import { STACK_TYPE } from "../model/urn.ts";
import {
  containsSecret,
  isSecret,
  MASK,
  type PropertyMap,
  rewrite,
  SECRET_SIG,
  SIG,
  secret,
  someValue,
  type Value,
} from "../model/value.ts";
import { mentionsSecret } from "../secrets/document.ts";

export interface Encrypter {
  /** `source` is an object that always gives this text. */
  encrypt(text: string, source?: object): string;
  /** Whatever holds one of these is encrypted too. */
  secrets?: KnownSecrets | undefined;
  encryptsAll?: boolean;
}

/**
 * Opens encrypted text, and tells `secrets` what is to stay encrypted. `"masked"` needs no key: all that is encrypted
 * then reads as the mask, and must not be written back.
 */
export type Opener = { open(sealed: string): string; secrets?: KnownSecrets | undefined } | "masked";

/** What is encrypted whole on a resource that holds a secret, since a provider may have copied the secret into it. */
type Hidden = Partial<
  Pick<ResourceState, "id" | "native" | "claim" | "replacementTrigger" | "importId" | "inputs" | "outputs">
>;

type StoredResource = ResourceState & {
  sealed?: string;
  /** What `sealed` holds besides private data and a secret ID. */
  hides?: "id" | "all";
  /** Encrypted: the parts of its unmarked values that are secret. */
  parts?: string;
};

const NOTHING_HIDDEN = {};

/** Anything stored that holds a resource at its top. */
type Holding = Intent | Entry;

/** The stored JSON of a resource, an intent or a journal entry. It may refer to lists that `lists` packed earlier. */
export function encryptedJson(whole: ResourceState | Holding, encrypter: Encrypter, lists: ListPacker): string {
  const item = mapResource(whole, (resource) => lists.pack(resource));
  const json = JSON.stringify(item);
  const marked = mentionsSecret(json);
  if (!marked && !encrypter.secrets?.size && !encrypter.encryptsAll) return json;
  return JSON.stringify(mapResource(item, (resource) => encryptResource(resource, encrypter, marked)));
}

/** Whether storing the entry takes a key. */
export function needsKey(entry: Entry, secrets: KnownSecrets | undefined): boolean {
  const resource = entry.op === "put" ? entry.resource : entry.op === "begin" ? entry.intent.resource : undefined;
  if (!resource) return false;
  const { secretId, inputs, outputs, native = null, replacementTrigger = null } = resource;
  return (
    secretId ||
    containsSecret([inputs, outputs, native, replacementTrigger]) ||
    Boolean(secrets && findCopies(resource, secrets).found)
  );
}

/** The inverse of {@link encryptedJson} for a resource or an intent, after parsing. */
export function opened<T extends ResourceState | Intent>(item: T, opener: Opener, lists: ListUnpacker): T {
  return mapResource(item, (resource) => openResource(lists.unpack(resource), opener));
}

/** Whether a record that was read `"masked"` lacks values that are encrypted without being secrets. */
export function hasEncryptedValues({ id, secretId, inputs, outputs }: ResourceState): boolean {
  return (id === MASK && !secretId) || someValue([inputs, outputs], isCopy);
}

function mapResource<T extends ResourceState | Holding>(
  item: T,
  change: (resource: ResourceState) => ResourceState,
): T {
  if ("urn" in item) return change(item) as T;
  if ("resource" in item) return { ...item, resource: change(item.resource) };
  return "intent" in item ? { ...item, intent: mapResource(item.intent, change) } : item;
}

function encryptResource(resource: ResourceState, encrypter: Encrypter, marked: boolean): StoredResource {
  const copies = encrypter.secrets && findCopies(resource, encrypter.secrets);
  const all = encrypter.encryptsAll && resource.type !== STACK_TYPE;
  if (!marked && !all && !copies?.found) return resource;
  const encrypt = (value: unknown): string => encrypter.encrypt(JSON.stringify(value));
  const parts = copies?.parts.length ? encrypt(copies.parts) : undefined;
  const { id, native, claim, replacementTrigger, importId, inputs, outputs, ...rest } = resource;
  const unmarked = { native, claim, replacementTrigger, importId };
  if (all) {
    return {
      ...rest,
      id: "",
      inputs: {},
      outputs: {},
      sealed: encrypt({ id, ...unmarked, inputs, outputs }),
      hides: "all",
      parts,
    };
  }
  const hidesId = resource.secretId || copies?.inId;
  const encryptValue = (marked: PropertyMap): Value => {
    const { value = null, ...mark } = marked;
    return { ...mark, sealed: encrypter.encrypt(JSON.stringify(value), marked) };
  };
  const hidden = JSON.stringify({ id: hidesId ? id : undefined, ...unmarked });
  return {
    ...rest,
    id: hidesId ? "" : id,
    inputs: mapSecrets(copies?.wrapped.inputs ?? inputs, encryptValue),
    outputs: mapSecrets(copies?.wrapped.outputs ?? outputs, encryptValue),
    sealed: encrypter.encrypt(hidden, hidden === "{}" ? NOTHING_HIDDEN : undefined),
    hides: copies?.inId ? "id" : undefined,
    parts,
  };
}

function openResource(stored: StoredResource, opener: Opener): ResourceState {
  if (stored.sealed === undefined) return stored;
  const { sealed, hides, parts, ...rest } = stored;
  const open = (marked: PropertyMap): Value => {
    if (opener === "masked") return isCopy(marked) ? asCopy(MASK) : secret(MASK);
    const value: Value = JSON.parse(opener.open(String(marked.sealed)));
    return isCopy(marked) ? value : { [SIG]: SECRET_SIG, value };
  };
  const values = { ...rest, inputs: mapSecrets(rest.inputs, open), outputs: mapSecrets(rest.outputs, open) };
  if (opener === "masked") return rest.secretId || hides ? { ...values, id: MASK } : values;
  const hidden: Hidden = JSON.parse(opener.open(sealed));
  const resource = { ...values, ...hidden };
  if (parts !== undefined && opener.secrets) keepCopies(resource, JSON.parse(opener.open(parts)), opener.secrets);
  return resource;
}

/** The map itself may be marked as a secret, as when a program exports one secret object. */
function mapSecrets(map: PropertyMap, change: (marked: PropertyMap) => Value): PropertyMap {
  return rewrite(map, (item) => (isSecret(item) ? change(item) : undefined)) as PropertyMap;
}
