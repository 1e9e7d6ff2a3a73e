/**
 * The audit log: one entry for each version of a stack, in its archive, where the history's retention leaves it alone.
 * Each entry holds the SHA-256 of the one before it, and each version that of its own entry, so that no entry can be
 * changed or removed, also at the end, unless the state is rewritten too. An entry is written before its version, and
 * never again. So a kill between the two leaves an entry whose version does not exist, and never the reverse.
 */
import type { LoggedRun } from "../model/audit.ts";
import { CairnError, type Problem } from "../model/errors.ts";
import { refuseNewer } from "../model/format-version.ts";
import { sha256 } from "../model/sha256.ts";
import type { StackContext } from "./context.ts";
import type { LogLink, Version } from "./snapshot.ts";
import type { StackStore, StoreWriter } from "./store.ts";

const FORMAT = "cairn-log";
const VERSION = 1;
const NAME = /^log-(\d{8,15})\.json$/;
const IN_FLIGHT = 16;

interface LogEntry extends LoggedRun {
  /** From 1. */
  entry: number;
  /** The SHA-256 of the entry before. */
  previous: string | null;
  /** The version that the run made: its serial, its ID, and the ID of the one that it followed. */
  serial: number;
  id: string;
  base: string | null;
}

export interface ReadEntry extends LogEntry {
  sha256: string;
  /** Set when the run ended before it stored its version. What it did to objects is in the next entry too. */
  unstored?: boolean;
}

function entryName(entry: number): string {
  return `log-${String(entry).padStart(8, "0")}.json`;
}

export function isLogName(name: string): boolean {
  return NAME.test(name);
}

async function entryNumbers(store: StackStore): Promise<number[]> {
  return (await store.archived())
    .flatMap((name) => (isLogName(name) ? Number(NAME.exec(name)?.[1]) : []))
    .sort((a, b) => a - b);
}

/** Writes the entry for a version that is about to follow `history`, and gives what that version is to hold of it. */
export async function appendEntry(
  { store }: StackContext,
  writer: StoreWriter,
  history: Version[],
  { serial, id }: Version,
  run: LoggedRun,
): Promise<LogLink> {
  const last = await lastEntry(store, history);
  const entry = (last?.entry ?? 0) + 1;
  const content: LogEntry = { entry, previous: last?.sha256 ?? null, serial, id, base: history[0]?.id ?? null, ...run };
  const bytes = Buffer.from(`${JSON.stringify({ format: FORMAT, version: VERSION, ...content })}\n`);
  await writer.archive(entryName(entry), bytes);
  return { entry, sha256: sha256(bytes) };
}

/**
 * The link to the newest entry. Its hash comes from the state where the state has one: hashing the stored entry
 * again would make an entry that was altered look intact.
 */
async function lastEntry(store: StackStore, history: Version[]): Promise<LogLink | undefined> {
  const linked = history.find(({ log }) => log)?.log;
  if (linked && linked === history[0]?.log && !(await store.readArchived(entryName(linked.entry + 1)))) return linked;
  const entry = (await entryNumbers(store)).at(-1) ?? 0;
  if (entry <= (linked?.entry ?? 0)) return linked;
  return { entry, sha256: sha256((await store.readArchived(entryName(entry))) ?? "") };
}

/** Copies the entries as they are. Do it before the version that names the last one is published. */
export async function copyLog({ store }: StackContext, writer: StoreWriter): Promise<void> {
  for await (const [entry, bytes] of storedEntries(store)) await writer.archive(entryName(entry), bytes);
}

async function* storedEntries(store: StackStore): AsyncGenerator<[number, Buffer]> {
  const numbers = await entryNumbers(store);
  for (let at = 0; at < numbers.length; at += IN_FLIGHT) {
    const batch = numbers.slice(at, at + IN_FLIGHT);
    const read = await Promise.all(batch.map((entry) => store.readArchived(entryName(entry))));
    for (const [index, bytes] of read.entries()) if (bytes) yield [batch[index] as number, bytes];
  }
}

/**
 * The entries that can be read, oldest first, and each sign that the log is not as it was written.
 * @throws `format_too_new`
 */
export async function readLog(
  { store }: StackContext,
  history: Version[],
): Promise<{ entries: ReadEntry[]; problems: Problem[] }> {
  const entries: ReadEntry[] = [];
  const hashes = new Map<number, string>();
  const faults = new Map<number, string>();
  const expected = history.flatMap(({ log }) => log ?? []);
  for await (const [number, bytes] of storedEntries(store)) {
    const hash = sha256(bytes);
    hashes.set(number, hash);
    const entry = parseEntry(bytes, `entry ${number} of the audit log of ${store.place}`);
    if (entry?.entry !== number) faults.set(number, entry ? `holds entry ${entry.entry}` : "can't be read");
    else {
      entries.push({ ...entry, sha256: hash });
      if (number > 1) expected.push({ entry: number - 1, sha256: entry.previous ?? "" });
    }
  }
  for (const { entry, sha256: hash } of expected) {
    if (!hashes.has(entry)) faults.set(entry, "is missing");
    else if (hashes.get(entry) !== hash && !faults.has(entry)) faults.set(entry, "was changed after it was written");
  }
  for (const [index, entry] of entries.entries()) {
    const follower = entries[index + 1]?.base;
    if ((follower === undefined ? (history[0]?.id ?? null) : follower) === entry.base) entry.unstored = true;
  }
  const problems = [...faults]
    .sort(([a], [b]) => a - b)
    .map(
      ([entry, fault]) =>
        logAltered(`entry ${entry} (${entryName(entry)}) of the audit log of ${store.place} ${fault}`).problems[0],
    );
  return { entries, problems };
}

export function logAltered(message: string): CairnError {
  return new CairnError({ code: "log_altered", message, hint: "Compare it with a backup of the stack's history." });
}

function parseEntry(bytes: Buffer, what: string): LogEntry | undefined {
  let stored: (LogEntry & { format: unknown; version: unknown }) | null;
  try {
    stored = JSON.parse(bytes.toString());
  } catch {
    return undefined;
  }
  if (stored?.format !== FORMAT || typeof stored.version !== "number") return undefined;
  refuseNewer(what, stored.version, VERSION);
  const { format: _, version: __, ...entry } = stored;
  const { started, time, who, command, outcome, approvals, actions } = entry;
  if (!Array.isArray(approvals) || !Array.isArray(actions)) return undefined;
  const { release = "", bundle = "", sudoUser = "", previousRelease = "", config = { key: "" } } = entry;
  const texts = [
    ...[started, time, who, command, outcome, release, bundle, sudoUser, previousRelease, config?.key],
    ...approvals.flatMap((approval) => [approval?.how, approval?.plan]),
    ...actions.flatMap((action) => [action?.urn, action?.action, action?.movedFrom ?? ""]),
  ];
  return texts.every((text) => typeof text === "string") ? entry : undefined;
}
