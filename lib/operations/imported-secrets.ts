import { markSecrets } from "../engine/secrecy.ts";
import type { MarkedObject } from "../ledger/records.ts";
import { KnownSecrets, markedTexts } from "../model/known-secrets.ts";
import type { ResourceState, StackState } from "../model/resource.ts";
import { asCopy, findCopies, markMatches, secretsFor, unwrapCopies, wrapMatches } from "../model/secret-copies.ts";
import { mapProperties, secret, type Value } from "../model/value.ts";
import { restoreSecrecy } from "../rpc/secrecy.ts";

/**
 * Other tools leave copies of a secret unmarked: in an ID, a digest, or a URL that a provider built. Marking one
 * object can reveal more secrets, so all are gone through again until none is found.
 */
function markUntilStable<T>(known: KnownSecrets, items: T[], mark: (item: T) => T): T[] {
  let result = items;
  for (let before = -1; known.size !== before; ) {
    before = known.size;
    result = result.map(mark);
  }
  return result;
}

/** The objects of a Terraform state, marked. Their program is yet to be printed, so any input may become a secret. */
export function markAdopted<T extends { object: MarkedObject }>(known: KnownSecrets, adopted: T[]): T[] {
  return markUntilStable(known, adopted, (one) => ({ ...one, object: markObject(known, one.object) }));
}

function markObject(known: KnownSecrets, object: MarkedObject): MarkedObject {
  const marked = markSecrets(known, { ...object, inputs: markMatches(known, object.inputs) });
  // Digests too: the program will take an input that repeats one from this object, and so as a secret.
  for (const text of markedTexts(marked.outputs)) known.add(text);
  return marked;
}

/**
 * An imported record with the inputs marked that hold a known secret, since the code that is printed for it reads
 * those from the config. What the user typed as an ID is no secret.
 */
export function markImported(known: KnownSecrets, resource: ResourceState, ids: string[]): ResourceState {
  const isSecret = (text: string): boolean => known.partsOf(text).some((part) => !ids.some((id) => id.includes(part)));
  const inputs = mapProperties(resource.inputs, (value) => wrapMatches(value, isSecret, secret));
  if (inputs === resource.inputs) return resource;
  const outputs = restoreSecrecy(resource.outputs, inputs);
  return { ...resource, ...markSecrets(known, { ...resource, inputs, outputs }) };
}

/** A record for an export, where its copies of secrets are encrypted as secrets are. */
export function withCopiesWrapped(known: KnownSecrets, resource: ResourceState): ResourceState {
  const { wrapped, inId, inPrivate } = findCopies(resource, known);
  return { ...wrapped, ...(inId && { secretId: true }), ...(inPrivate && { native: asCopy(resource.native ?? null) }) };
}

/** The inverse of {@link withCopiesWrapped}. An ID stays marked until the next run decides again. */
export function withCopiesUnwrapped(known: KnownSecrets, resource: ResourceState): ResourceState {
  const unwrapped = <T extends Value>(value: T): T => unwrapCopies(value, secretsFor(resource, known)) as T;
  const { inputs, outputs, native } = resource;
  const own = native === undefined ? {} : { native: unwrapped(native) ?? undefined };
  return { ...resource, inputs: unwrapped(inputs), outputs: unwrapped(outputs), ...own };
}

export function mapRecords(
  { resources, intents }: StackState,
  change: (record: ResourceState) => ResourceState,
): StackState {
  return {
    resources: resources.map(change),
    intents: intents.map((intent) => ({ ...intent, resource: change(intent.resource) })),
  };
}

/** A state from Pulumi, marked as a run of its program under Cairn would have marked it. */
export function markPulumiState(known: KnownSecrets, { resources, intents }: StackState): StackState {
  // What Pulumi left unmarked and Cairn marks. Only that makes the values secret that flow from it.
  const newlyMarked = new KnownSecrets();
  const mark = (resource: ResourceState): ResourceState => {
    if (resource.kind === "provider") return resource;
    if (resource.kind === "component") return { ...resource, outputs: markMatches(newlyMarked, resource.outputs) };
    const matched = markMatches(newlyMarked, resource.inputs);
    const derived = resource.propertyDependencies ?? {};
    const inputs = mapProperties(resource.inputs, (value, key) =>
      Object.hasOwn(derived, key) ? (matched[key] ?? value) : value,
    );
    const object = markSecrets(known, { ...resource, inputs }, resource.additionalSecretOutputs);
    const before = new Set(markedTexts(resource.outputs));
    for (const text of markedTexts(object.outputs)) if (!before.has(text)) newlyMarked.add(text);
    if (object.secretId) newlyMarked.add(object.id);
    return { ...resource, ...object };
  };
  return {
    resources: markUntilStable(newlyMarked, resources, mark),
    intents: intents.map((intent) => ({ ...intent, resource: mark(intent.resource) })),
  };
}
