import type { Ledger } from "../ledger/ledger.ts";
import { ListUnpacker } from "../model/packed-lists.ts";
import type { ResourceState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import { type UrnList, union } from "../model/urn-lists.ts";
import { type Opener, opened } from "./encrypted-resource.ts";
import type { JournalRecord } from "./journal-format.ts";

/** The dependency lists that lost their shared part with a damaged record. Only a salvaged journal has any. */
const remnants = new WeakSet<Urn[]>();

/** Applies the records of one journal, and says whether they referred to a list that is not among them. */
export function replay(ledger: Ledger, records: JournalRecord[], opener: Opener): { lostLists: boolean } {
  const run = records[0]?.run?.id;
  let lostLists = false;
  const lists = new ListUnpacker((rest) => {
    lostLists = true;
    remnants.add(rest);
    return rest;
  });
  const whole = (stored: ResourceState): ResourceState => mended(ledger, opened(stored, opener, lists));
  for (const entry of records.flatMap((record) => record.entries)) {
    if (entry.op === "put") ledger.apply({ op: "put", resource: whole(entry.resource) });
    else if (entry.op !== "begin") ledger.apply(entry);
    else ledger.apply({ op: "begin", intent: { ...entry.intent, resource: whole(entry.intent.resource), run } });
  }
  return { lostLists };
}

/** Fills out a record's incomplete lists with the resource's earlier dependencies, so that deletes keep an order. */
function mended(ledger: Ledger, record: ResourceState): ResourceState {
  const { dependencies, awaited, propertyDependencies = {} } = record;
  if (!remnants.has(dependencies) && !(awaited && remnants.has(awaited))) return record;
  const before = ledger.get(record.key) ?? ledger.current(record.urn);
  const mend = (urns: UrnList, earlier: Urn[] = []): UrnList => (remnants.has(urns) ? union([earlier, urns]) : urns);
  const result = { ...record };
  if (awaited) {
    const urns = mend(awaited, before?.awaited);
    result.awaited = urns.length > 0 ? urns : undefined;
  }
  if (!remnants.has(dependencies)) return result;
  const earlier = new Map(Object.entries(before?.propertyDependencies ?? {}));
  const byProperty = Object.entries(propertyDependencies)
    .map(([name, urns]): [string, UrnList] => [name, mend(urns, earlier.get(name))])
    .filter(([, urns]) => urns.length > 0);
  result.propertyDependencies = byProperty.length > 0 ? Object.fromEntries(byProperty) : undefined;
  result.dependencies = union([mend(dependencies, before?.dependencies), ...byProperty.map(([, urns]) => urns)]);
  return result;
}
