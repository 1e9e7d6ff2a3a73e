import { randomUUID } from "node:crypto";
import type { ResourceState, StackState } from "../model/resource.ts";
import { describeUrn, makeUrn, packageOf, parseUrn, providerType } from "../model/urn.ts";
import type { Edited } from "./edits.ts";
import { findCycle, lacksProvider } from "./integrity.ts";
import { Ledger } from "./ledger.ts";
import { withoutReferences } from "./reference-rewrites.ts";
import { mentionsOf } from "./references.ts";

/** Mends all that `stateFaults` finds. It drops references, and never the only record of an object. */
export function repairState(state: StackState): Edited {
  const ledger = new Ledger(state);
  const edits: Edited["edits"] = [];
  const mend = (resource: ResourceState, message: string): ResourceState => {
    ledger.apply({ op: "put", resource });
    edits.push({ urn: resource.urn, message });
    return resource;
  };
  for (let object of state.resources) {
    if (lacksProvider(ledger, object)) {
      const { urn, id } = providerFor(ledger, object);
      object = mend({ ...object, provider: { urn, id } }, `its provider was missing; it now has ${describeUrn(urn)}`);
    }
    const dangling = [...new Set(mentionsOf(object))].filter((urn) => !ledger.has(urn));
    if (dangling.length > 0) {
      object = mend(ledger.withoutDangling(object), `dropped its references to what is gone: ${dangling.join(", ")}`);
    }
    const { key, id, urn } = object;
    const newer = object.retired ? [] : ledger.all(urn).filter((other) => !other.retired && other.key > key);
    if (newer.some((other) => other.id === id)) {
      ledger.apply({ op: "remove", key });
      edits.push({ urn, message: "it was recorded twice; the older record is dropped" });
    } else if (newer.length > 0) mend(setAside(ledger, object), "another object had its URN, so it has a new name");
  }
  for (let cycle = findCycle(ledger); cycle; cycle = findCycle(ledger)) {
    const links = cycle.map((urn, index) => ({
      user: ledger.current(urn) as ResourceState,
      used: cycle?.[index + 1] ?? cycle?.[0] ?? urn,
    }));
    const link = links.find(({ user, used }) => user.provider?.urn !== used);
    if (!link) break;
    const resource = withoutReferences(link.user, [link.used]);
    mend(resource, `dropped its dependency on ${describeUrn(link.used)}, which closed a cycle`);
  }
  return { state: ledger.state(), edits };
}

/** The current instance of the same URN, or else the package's default one, which the stack config sets up. */
function providerFor(ledger: Ledger, object: ResourceState): ResourceState {
  const type = providerType(packageOf(object.type));
  const urn = makeUrn({ ...parseUrn(object.urn), type, name: "default" });
  const existing = (object.provider && ledger.current(object.provider.urn)) ?? ledger.current(urn);
  if (existing) return existing;
  const key = ledger.newKey();
  const resource: ResourceState = {
    key,
    urn,
    kind: "provider",
    type,
    id: randomUUID(),
    inputs: {},
    outputs: {},
    dependencies: [],
  };
  ledger.apply({ op: "put", resource });
  return resource;
}

/** The next plan shows it as no longer declared, so that a person decides what becomes of it. */
function setAside(ledger: Ledger, object: ResourceState): ResourceState {
  let urn = `${object.urn}-duplicate`;
  while (ledger.has(urn)) urn += "-duplicate";
  return { ...object, urn };
}
