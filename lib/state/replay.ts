import type { Ledger } from "../engine/ledger.ts";
import { ListUnpacker } from "../model/packed-lists.ts";
import type { ResourceState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import type { JournalRecord } from "./journal-format.ts";
import { type Opener, opened } from "./sealed-resource.ts";

/** Stands for a list that a damaged record spelled out. Only a salvaged journal can lack one. */
const LOST: Urn[] = [];

/** Applies the records of one journal, and says whether they referred to a list that is not among them. */
export function replay(ledger: Ledger, records: JournalRecord[], opener: Opener): { lostLists: boolean } {
  const run = records[0]?.run?.id;
  let lostLists = false;
  const lists = new ListUnpacker(() => {
    lostLists = true;
    return LOST;
  });
  const whole = (stored: ResourceState): ResourceState => mended(ledger, opened(stored, opener, lists));
  for (const entry of records.flatMap((record) => record.entries)) {
    if (entry.op === "put") ledger.apply({ op: "put", resource: whole(entry.resource) });
    else if (entry.op !== "begin") ledger.apply(entry);
    else ledger.apply({ op: "begin", intent: { ...entry.intent, resource: whole(entry.intent.resource), run } });
  }
  return { lostLists };
}

/** What the resource depended on before orders its delete better than nothing does. */
function mended(ledger: Ledger, record: ResourceState): ResourceState {
  if (record.dependencies !== LOST && record.awaited !== LOST) return record;
  const {
    dependencies = [],
    propertyDependencies,
    awaited,
  } = ledger.get(record.key) ?? ledger.current(record.urn) ?? {};
  return {
    ...record,
    ...(record.dependencies === LOST && { dependencies, propertyDependencies }),
    ...(record.awaited === LOST && { awaited }),
  };
}
