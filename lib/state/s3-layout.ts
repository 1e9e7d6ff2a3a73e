import { CairnError } from "../model/errors.ts";
import { refuseNewer } from "../model/format-version.ts";
import type { Holder } from "./holder.ts";
import type { S3Client } from "./s3-client.ts";

const FORMAT = "cairn-s3-head";
const VERSION = 1;
const IN_FLIGHT = 48;

/** Stands for the current snapshot's name once the head has been lost, until `stack restore` makes a new one. */
export const LOST_HEAD = "lost-head";

/** One stack's part of a bucket. */
export interface S3Place {
  client: S3Client;
  /** It ends in a slash. */
  prefix: string;
  place: string;
  leaseMs: number;
}

/**
 * The lock and the pointer to the current state, in one object, so that one conditional write both proves that the
 * lock is held and changes the state. It is overwritten, and never deleted.
 */
export interface Head {
  /** A name in `history/`. */
  snapshot?: string;
  /** The folders in `journal/` that continue the snapshot, oldest first. Each has one writer, ever. */
  journals: string[];
  holder?: Holder;
  leaseMs?: number;
}

export interface StoredHead {
  head: Head;
  /** Absent if there is no such object yet. */
  etag?: string;
  ageMs: number;
}

/** A head is written before any version and is never deleted, so versions without one mean that it was lost. */
export async function readHead({ client, prefix, place }: S3Place): Promise<StoredHead> {
  let object = await client.get(`${prefix}head.json`);
  if (!object) {
    if ((await client.list(`${prefix}history/`)).length === 0) return { head: { journals: [] }, ageMs: 0 };
    // The stack's first writer may have come in between.
    object = await client.get(`${prefix}head.json`);
  }
  if (!object) {
    const journals = (await client.list(`${prefix}journal/`, true)).map(({ key }) => key);
    return { head: { snapshot: LOST_HEAD, journals }, ageMs: 0 };
  }
  let stored: (Head & { format: string; version: number }) | undefined;
  try {
    stored = JSON.parse(object.bytes.toString());
  } catch {}
  if (stored?.format === FORMAT) refuseNewer(`head.json in ${place}`, stored.version, VERSION);
  if (stored?.format !== FORMAT || !Array.isArray(stored.journals)) {
    const hint = "Put back an earlier version of that object.";
    throw new CairnError({ code: "backend_damaged", message: `head.json in ${place} is damaged`, hint });
  }
  const { snapshot, journals, holder, leaseMs } = stored;
  return { head: { snapshot, journals, holder, leaseMs }, etag: object.etag, ageMs: object.ageMs };
}

/** Replaces the head if it still has the ETag. Gives the new one, or nothing. */
export function writeHead(
  { client, prefix }: S3Place,
  head: Head,
  etag: string | undefined,
): Promise<string | undefined> {
  // An ETag is a digest of the content, so the nonce keeps one from ever coming back.
  const text = JSON.stringify({ format: FORMAT, version: VERSION, nonce: crypto.randomUUID(), ...head });
  return client.put(
    `${prefix}head.json`,
    Buffer.from(text),
    etag === undefined ? { "if-none-match": "*" } : { "if-match": etag },
  );
}

export function recordKey({ prefix }: S3Place, journal: string, index: number): string {
  return `${prefix}journal/${journal}/${String(index).padStart(10, "0")}`;
}

/** The objects of one journal, in order. An empty one is a fence: a later holder took that key to stop its writer. */
export async function listJournal(place: S3Place, journal: string): Promise<{ index: number; isFence: boolean }[]> {
  const objects = await place.client.list(`${place.prefix}journal/${journal}/`);
  return objects
    .map(({ key, size }) => ({ index: Number(key), isFence: size === 0 }))
    .sort((a, b) => a.index - b.index);
}

/** The keys of the journals' records. Fences are left out, and so are never deleted: a paused writer may wake at any time. */
export async function recordKeys(place: S3Place, journals: string[]): Promise<string[]> {
  const keys = await inBatches(journals, async (journal) =>
    (await listJournal(place, journal)).flatMap(({ index, isFence }) =>
      isFence ? [] : recordKey(place, journal, index),
    ),
  );
  return keys.flat();
}

/** Maps with a bounded number of requests in flight. */
export async function inBatches<T, R>(items: T[], work: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (let at = 0; at < items.length; at += IN_FLIGHT) {
    results.push(...(await Promise.all(items.slice(at, at + IN_FLIGHT).map(work))));
  }
  return results;
}
