import type { Entry } from "../ledger/journal.ts";
import type { Approval, RunNotes } from "../model/audit.ts";
import { refuseNewer } from "../model/format-version.ts";
import { sha256 } from "../model/sha256.ts";
import type { WrappedKey } from "../secrets/wrapped-key.ts";
import { stateDamaged } from "./damage.ts";
import type { Holder } from "./holder.ts";

const MAGIC = "cairn-journal";
const VERSION = 2;
const MAX_HEADER_BYTES = 96;
const HEADER = /^(cairn-journal (\d+) (\d+) (\d+) ([0-9a-f]{16})) ([0-9a-f]{8})\n/;

/** What a record says besides its entries. */
export interface RecordNotes {
  /** The ID of the snapshot that the journal continues. */
  base: string;
  /** On the first record: the run that writes it. */
  run?: Holder;
  /** On the first record: what the audit log is to say of the run. */
  audit?: RunNotes;
  /** The rounds that were approved since the record before. */
  approved?: Approval[];
  /** A key that the snapshot lacks, on every record from the first that it encrypts. */
  key?: WrappedKey;
}

/** One group commit. Its entries are as stored, with their secrets encrypted and their lists packed. */
export interface JournalRecord extends RecordNotes {
  entries: Entry[];
}

interface Header {
  version: number;
  index: number;
  sum: string;
  bodyStart: number;
  end: number;
}

/** Two lines: `cairn-journal VERSION INDEX LENGTH BODY-SUM HEADER-SUM`, then the body as JSON. */
export function encodeRecord(index: number, notes: RecordNotes, entries: string[]): Buffer {
  const parts = [JSON.stringify({ ...notes, entries: [] }).slice(0, -2), entries.join(","), "]}\n"];
  // The body may be large, so it is written once, after room for the header.
  const record = Buffer.allocUnsafe(parts.reduce((sum, part) => sum + Buffer.byteLength(part), MAX_HEADER_BYTES));
  parts.reduce((at, part) => at + record.write(part, at), MAX_HEADER_BYTES);
  const body = record.subarray(MAX_HEADER_BYTES);
  const text = `${MAGIC} ${VERSION} ${index} ${body.length} ${checksum(body, 16)}`;
  const header = `${text} ${checksum(text, 8)}\n`;
  record.write(header, MAX_HEADER_BYTES - header.length);
  return record.subarray(MAX_HEADER_BYTES - header.length);
}

/**
 * The records of a journal. Where it `mayTear`, a last record that is cut short or garbled is left out: it was never
 * acknowledged. A header has its own checksum, so that a damaged length cannot make an earlier record look last.
 * @throws `state_damaged`, `format_too_new`
 */
export function decodeJournal(bytes: Buffer, what: string, mayTear: boolean): JournalRecord[] {
  const records: JournalRecord[] = [];
  for (let at = 0; at < bytes.length; ) {
    const header = headerAt(bytes, at);
    const claimed = /^cairn-journal (\d+) /.exec(bytes.toString("latin1", at, at + MAX_HEADER_BYTES))?.[1];
    if (header || at === 0) refuseNewer(what, Number(claimed ?? 0), VERSION);
    const body = header && bytes.subarray(header.bodyStart, header.end);
    const place = `record ${records.length + 1}, at byte ${at},`;
    if (!header || !body || checksum(body, 16) !== header.sum) {
      if (mayTear && (header ? header.end >= bytes.length : !hasHeaderAfter(bytes, at))) break;
      throw stateDamaged(what, `${place} does not match its checksum`);
    }
    if (header.index !== records.length) throw stateDamaged(what, `${place} is out of sequence`);
    records.push(JSON.parse(body.toString()));
    at = header.end;
  }
  return records;
}

/**
 * Every record of a damaged journal that still matches its checksum.
 * @throws `format_too_new`
 */
export function intactRecords(bytes: Buffer, what: string): JournalRecord[] {
  const records: JournalRecord[] = [];
  for (let at = bytes.indexOf(MAGIC); at >= 0; at = bytes.indexOf(MAGIC, at + 1)) {
    const header = headerAt(bytes, at);
    if (!header) continue;
    refuseNewer(what, header.version, VERSION);
    const body = bytes.subarray(header.bodyStart, header.end);
    if (checksum(body, 16) === header.sum) records.push(JSON.parse(body.toString()));
  }
  return records;
}

function headerAt(bytes: Buffer, at: number): Header | undefined {
  const [whole, text, version, index, length, sum, own] =
    HEADER.exec(bytes.toString("latin1", at, at + MAX_HEADER_BYTES)) ?? [];
  if (whole === undefined || sum === undefined || checksum(text ?? "", 8) !== own) return undefined;
  const bodyStart = at + whole.length;
  return { version: Number(version), index: Number(index), sum, bodyStart, end: bodyStart + Number(length) };
}

/** No value can pass for a header, since JSON text holds no raw line break. */
function hasHeaderAfter(bytes: Buffer, start: number): boolean {
  for (let at = bytes.indexOf(MAGIC, start + 1); at >= 0; at = bytes.indexOf(MAGIC, at + 1)) {
    if (headerAt(bytes, at)) return true;
  }
  return false;
}

function checksum(data: Buffer | string, digits: number): string {
  return sha256(data).slice(0, digits);
}
