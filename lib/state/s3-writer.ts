import type { Holder } from "./holder.ts";
import { lockLost } from "./lock.ts";
import {
  type Head,
  inBatches,
  readHead,
  recordKey,
  recordKeys,
  type S3Place,
  type StoredHead,
  writeHead,
} from "./s3-layout.ts";
import type { StoreWriter } from "./store.ts";

/**
 * The holder of a stack in a bucket. No write rests on the lease: a record can only take a key that is free, and
 * the next holder takes that key first; all else goes through the head, on the condition that it is unchanged.
 */
export class S3Writer implements StoreWriter {
  readonly #at: S3Place;
  readonly #holder: Holder;
  readonly #heartbeat: NodeJS.Timeout;
  #stored: StoredHead;
  #updating: Promise<unknown> = Promise.resolve();
  #updates = 0;
  #journal: string;
  /** The records that were sent, whether or not they landed. */
  #records = 0;
  #lost = false;

  constructor(at: S3Place, holder: Holder, stored: StoredHead) {
    this.#at = at;
    this.#holder = holder;
    this.#stored = stored;
    this.#journal = stored.head.journals.at(-1) ?? "";
    this.#heartbeat = setInterval(() => {
      // A beat that fails is made up for by the next one, or else by the failure of the next write.
      if (this.#updates === 0) this.#renew().catch(() => {});
    }, at.leaseMs / 4).unref();
  }

  async append(record: Buffer): Promise<void> {
    if (this.#lost) throw lockLost(this.#at.place);
    const key = recordKey(this.#at, this.#journal, this.#records++);
    if ((await this.#at.client.put(key, record, { "if-none-match": "*" })) !== undefined) return;
    if ((await this.#at.client.get(key))?.bytes.equals(record)) return;
    this.#lost = true;
    throw lockLost(this.#at.place);
  }

  async publish(name: string, snapshot: Buffer): Promise<void> {
    await this.archive(name, snapshot);
    await this.#point(name);
  }

  async archive(name: string, bytes: Buffer): Promise<void> {
    await this.#renew();
    await this.#at.client.put(`${this.#at.prefix}history/${name}`, bytes);
  }

  async discard(names: string[]): Promise<void> {
    await this.#renew();
    await inBatches(names, (name) => this.#at.client.delete(`${this.#at.prefix}history/${name}`));
  }

  async remove(): Promise<void> {
    const archived = await this.#at.client.list(`${this.#at.prefix}history/`);
    await this.#point(undefined);
    await this.discard(archived.map(({ key }) => key));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    clearInterval(this.#heartbeat);
    const isUsed = (journal: string): boolean => journal !== this.#journal || this.#records > 0;
    // If the lock cannot be released, its lease runs out.
    await this.#update(({ snapshot, journals }) => ({ snapshot, journals: journals.filter(isUsed) })).catch(() => {});
    this.#lost = true;
  }

  /** Makes a snapshot the current one, with a new journal. */
  async #point(snapshot: string | undefined): Promise<void> {
    const [folded, journal] = [this.#stored.head.journals, crypto.randomUUID()];
    await this.#update((head) => ({ ...head, snapshot, journals: [journal] }));
    [this.#journal, this.#records] = [journal, 0];
    // Records that cannot be deleted only take up room: nothing points to them.
    await recordKeys(this.#at, folded)
      .then((keys) => inBatches(keys, (key) => this.#at.client.delete(key)))
      .catch(() => {});
  }

  #renew(): Promise<void> {
    return this.#update((head) => head);
  }

  /** Changes the head, after every earlier change. `change` may be applied twice. */
  #update(change: (head: Head) => Head): Promise<void> {
    this.#updates++;
    const done = this.#updating.then(() => this.#swap(change)).finally(() => this.#updates--);
    this.#updating = done.catch(() => {});
    return done;
  }

  async #swap(change: (head: Head) => Head): Promise<void> {
    for (let tries = 0; !this.#lost && tries < 5; tries++) {
      const head = change(this.#stored.head);
      const etag = await writeHead(this.#at, head, this.#stored.etag);
      if (etag !== undefined) {
        this.#stored = { head, etag, ageMs: 0 };
        return;
      }
      // The condition also fails when a write of this run's own has landed and its answer was lost.
      this.#stored = await readHead(this.#at);
      if (isSame(head, this.#stored.head)) return;
      this.#lost = this.#stored.head.holder?.id !== this.#holder.id;
    }
    throw lockLost(this.#at.place);
  }
}

function isSame(a: Head, b: Head): boolean {
  return a.snapshot === b.snapshot && a.holder?.id === b.holder?.id && a.journals.join() === b.journals.join();
}
