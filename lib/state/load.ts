import { Ledger } from "../ledger/ledger.ts";
import { CairnError } from "../model/errors.ts";
import type { StackState } from "../model/resource.ts";
import { describeUrn } from "../model/urn.ts";
import { parseWrappedKey, type WrappedKey } from "../secrets/wrapped-key.ts";
import type { StackContext } from "./context.ts";
import { stateDamaged } from "./damage.ts";
import type { Opener } from "./encrypted-resource.ts";
import { decodeJournal, type JournalRecord } from "./journal-format.ts";
import { replay } from "./replay.ts";
import { applyRescue, findRescues, readRescue } from "./rescue.ts";
import { decodeBody, decodeSnapshot, type Snapshot } from "./snapshot.ts";

/** A stack as it is stored: verified, and still encrypted. */
export interface EncryptedStack {
  /** Absent if the stack has never been written. */
  snapshot: Snapshot | undefined;
  /** What a run that made no snapshot left in the journal. */
  records: JournalRecord[];
  key: WrappedKey | undefined;
}

/** A stack's state with its journal and this machine's rescue files applied. */
export interface LoadedStack {
  state: StackState;
  /** Empty if the stack has never been written. */
  lineage: string;
  /** The serial that this state has, or gets from the next writer. */
  serial: number;
  /** Tells two copies of a stack apart once they have changed in different ways, though their serials are equal. */
  revision: string;
  /** The snapshot's state. */
  stored: StackState;
  /** The state before the rescue files. */
  journalled: StackState;
  /** The rescue files that were read. One that is not `placed` holds objects that the state has no room for. */
  rescues: { path: string; placed: boolean }[];
}

/** @throws `state_damaged`, `state_foreign`, `format_too_new` */
export async function readEncrypted({ store, backend, project, stack }: StackContext): Promise<EncryptedStack> {
  const stored = await store.read();
  if (stored.lost) throw stateDamaged(`the state at ${store.place}`, `its ${stored.lost} is gone`);
  const journal = `the journal of ${store.place}`;
  const snapshot = stored.snapshot && decodeSnapshot(stored.snapshot, `the snapshot of ${store.place}`);
  if (snapshot && (snapshot.header.project !== project || snapshot.header.stack !== stack)) {
    throw new CairnError({
      code: "state_foreign",
      message: `${store.place} holds the state of ${snapshot.header.project}/${snapshot.header.stack}, not of ${project}/${stack}`,
      hint: "Using it would change the other stack's resources. Move it back, or use that name.",
    });
  }
  let records = decodeJournal(stored.journal, journal, !backend.shared);
  if (records.length > 0) {
    const age = snapshot?.header.history.findIndex((version) => version.id === records[0]?.base) ?? -1;
    if (age < 0) throw stateDamaged(journal, snapshot ? "it continues another snapshot" : "its snapshot is missing");
    // The writer stopped between making a snapshot of these records and removing them.
    if (age > 0) records = [];
  }
  return encryptedStack(snapshot, records, journal);
}

/** A snapshot with the records that continue it, and the key that opens both. */
export function encryptedStack(
  snapshot: Snapshot | undefined,
  records: JournalRecord[],
  journal: string,
): EncryptedStack {
  const newKey = records.findLast((record) => record.key)?.key;
  return { snapshot, records, key: newKey ? parseWrappedKey(newKey, journal) : snapshot?.header.key };
}

/** @throws the errors of a missing or wrong key. */
export function loadStack(context: StackContext, { snapshot, records }: EncryptedStack, opener: Opener): LoadedStack {
  if (!snapshot) {
    const state = { resources: [], intents: [] };
    return { state, stored: state, journalled: state, lineage: "", serial: 0, revision: "", rescues: [] };
  }
  const { lineage, history } = snapshot.header;
  const stored = decodeBody(snapshot.body, opener);
  const paths = findRescues(context, lineage);
  const serial = history[0].serial + Number(records.length > 0) + Number(paths.length > 0);
  const run = records[0]?.run?.id;
  const revision = records.length > 0 ? `${history[0].id}+${run}` : history[0].id;
  if (serial === history[0].serial)
    return { state: stored, stored, journalled: stored, lineage, serial, revision, rescues: [] };

  const ledger = new Ledger(stored);
  if (replay(ledger, records, opener).lostLists) {
    context.warn("some dependencies were lost with a damaged record: run `cairn up` to record them before any destroy");
  }
  const journalled = ledger.state();
  const rescues = paths.map((path) => {
    const rescue = readRescue(context, path);
    const overtaken = rescue.base !== history[0].id || (records.length > 0 && run !== rescue.run);
    const unplaced = applyRescue(ledger, rescue, overtaken);
    for (const { urn, id, secretId } of unplaced) {
      const object = `${describeUrn(urn)}${secretId ? "" : ` with the ID ${JSON.stringify(id)}`}`;
      context.warn(`${object} may exist unrecorded: a later run settled its step without the rescue file ${path}`);
    }
    return { path, placed: unplaced.length === 0 };
  });
  return { state: ledger.state(), stored, journalled, lineage, serial, revision, rescues };
}
