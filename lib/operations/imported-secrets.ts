import { markMatches, markSecrets } from "../engine/secrecy.ts";
import type { MarkedObject } from "../ledger/records.ts";
import type { KnownSecrets } from "../model/known-secrets.ts";
import type { ResourceState, StackState } from "../model/resource.ts";
import { mapProperties } from "../model/value.ts";

/**
 * Other tools leave copies of a secret unmarked: in an ID, a digest, or a URL that a provider built. Sealing one
 * object can reveal more secrets, so all are gone through again until none is found.
 */
export function sealEach<T>(known: KnownSecrets, items: T[], seal: (item: T) => T): T[] {
  let result = items;
  for (let before = -1; known.size !== before; ) {
    before = known.size;
    result = result.map(seal);
  }
  return result;
}

/** An object whose program is yet to be printed, so that any input may become a secret. */
export function sealAdopted(known: KnownSecrets, object: MarkedObject): MarkedObject {
  return markSecrets(known, { ...object, inputs: markMatches(known, object.inputs) });
}

/** A state from Pulumi, marked as a run of its program under Cairn would have marked it. */
export function sealPulumiState(known: KnownSecrets, { resources, intents }: StackState): StackState {
  const seal = (resource: ResourceState): ResourceState => {
    if (resource.kind === "provider") return resource;
    if (resource.kind === "component") return { ...resource, outputs: markMatches(known, resource.outputs) };
    // An input is secret only if the program says so, or if it comes from an output that now is.
    const matched = markMatches(known, resource.inputs);
    const derived = resource.propertyDependencies ?? {};
    const inputs = mapProperties(resource.inputs, (value, key) =>
      Object.hasOwn(derived, key) ? (matched[key] ?? value) : value,
    );
    return { ...resource, ...markSecrets(known, { ...resource, inputs }, resource.additionalSecretOutputs) };
  };
  return {
    resources: sealEach(known, resources, seal),
    intents: intents.map((intent) => ({ ...intent, resource: seal(intent.resource) })),
  };
}
