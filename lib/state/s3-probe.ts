import { CairnError } from "../model/errors.ts";
import type { S3Place } from "./s3-layout.ts";

const BODY = Buffer.from("cairn");

const passed = new WeakSet<S3Place["client"]>();

/**
 * Tries each condition on an object of no importance. A store that ignores one would let two runs hold a lock, and
 * one that never matches an ETag would let a run take a lock that it can neither use nor free.
 * @throws `backend_unsafe`
 */
export async function requireConditionalWrites(at: S3Place): Promise<void> {
  const { client, prefix, place } = at;
  if (passed.has(client)) return;
  const key = `${prefix}probe`;
  const overwrites = async (): Promise<boolean> =>
    (await client.put(key, BODY, { "if-none-match": "*" })) !== undefined;
  if ((await overwrites()) && (await overwrites())) throw ignores(place, "If-None-Match: *");
  const matches = await findEtagForm(at, key);
  if ((await client.put(key, BODY, { "if-match": `"${"0".repeat(32)}"` })) !== undefined)
    throw ignores(place, "If-Match");
  if (!matches)
    throw unsafe(`the store at ${place} refuses If-Match with an object's own ETag, so no lock could be kept`);
  passed.add(client);
}

/** Leaves the client with the form of ETag that the store matches, if there is one. */
async function findEtagForm({ client }: S3Place, key: string): Promise<boolean> {
  const known = client.quotesEtags;
  let etag = (await client.get(key))?.etag;
  while (etag) {
    for (const quoted of [known, !known]) {
      client.quotesEtags = quoted;
      if ((await client.put(key, BODY, { "if-match": etag })) !== undefined) return true;
    }
    client.quotesEtags = known;
    // An encrypted object gets a new ETag with each write, so another run's check may have come in between.
    const now = (await client.get(key))?.etag;
    if (now === etag) break;
    etag = now;
  }
  return false;
}

function ignores(place: string, header: string): CairnError {
  return unsafe(`the store at ${place} ignores ${header}, so two runs could hold one stack and overwrite each other`);
}

function unsafe(message: string): CairnError {
  const hint = "Use a store with conditional writes, such as Amazon S3 or a recent MinIO, or the PostgreSQL backend.";
  return new CairnError({ code: "backend_unsafe", message, hint });
}
