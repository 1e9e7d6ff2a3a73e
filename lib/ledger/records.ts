import type { ProviderObject, ResourceState } from "../model/resource.ts";
import { union } from "../model/urn-lists.ts";
import type { Entry } from "./journal.ts";
import type { Ledger } from "./ledger.ts";

/** An object from a provider, with its secrets marked. */
export type MarkedObject = ProviderObject & { secretId?: boolean };

/** Only what the provider knows of an object. */
export function objectOf(source: MarkedObject): MarkedObject {
  return copyExtras(source, { id: source.id, inputs: source.inputs, outputs: source.outputs });
}

/** Gives a new object the optional fields that are set in the source. */
export function copyExtras(source: MarkedObject, object: MarkedObject): MarkedObject {
  const { native, claim, health, secretId, refreshBeforeUpdate } = source;
  if (native !== undefined) object.native = native;
  if (claim !== undefined) object.claim = claim;
  if (health) object.health = health;
  if (secretId) object.secretId = true;
  if (refreshBeforeUpdate) object.refreshBeforeUpdate = true;
  return object;
}

/** The record with another object in it. */
export function withObject(record: ResourceState, object: MarkedObject): ResourceState {
  const {
    native: _native,
    claim: _claim,
    health: _health,
    secretId: _secretId,
    refreshBeforeUpdate: _wish,
    ...rest
  } = record;
  return { ...rest, ...objectOf(object) };
}

/** An object whose update has not surely succeeded may rely both on what it had and on what it was to get. */
export function inTransition(record: ResourceState, wanted: ResourceState): ResourceState {
  if (record.dependencies === wanted.dependencies) return record;
  return { ...record, dependencies: union([record.dependencies, wanted.dependencies]) };
}

/** The edits that make a record the current one of its URN. An object that it displaces stays, to be deleted. */
export function succeed(ledger: Ledger, record: ResourceState): Entry[] {
  const put: Entry = { op: "put", resource: record };
  const old = ledger.current(record.urn);
  if (!old || old.key === record.key) return [put];
  // A provider's record stays for as long as any other names it.
  if (old.kind !== "provider" && (old.absent || old.kind !== "managed")) return [put, { op: "remove", key: old.key }];
  const usedBy = ledger.keysMentioning(old.urn);
  const retainOnDelete = old.retainOnDelete || record.retainOnDelete;
  return [{ op: "put", resource: { ...old, retired: { usedBy }, ...(retainOnDelete && { retainOnDelete }) } }, put];
}
