import { type Holder, isKnownDead } from "./holder.ts";
import {
  inBatches,
  LOST_HEAD,
  listJournal,
  readHead,
  recordKey,
  recordKeys,
  type S3Place,
  type StoredHead,
  writeHead,
} from "./s3-layout.ts";
import { requireConditionalWrites } from "./s3-probe.ts";
import { S3Writer } from "./s3-writer.ts";
import type { StackStore, StoredStack, StoreWriter } from "./store.ts";

const NOTHING = Buffer.alloc(0);

/** One stack in a bucket. */
export class S3Store implements StackStore {
  readonly place: string;
  readonly #at: S3Place;

  constructor(at: S3Place) {
    this.place = at.place;
    this.#at = at;
  }

  async exists(): Promise<boolean> {
    return (await readHead(this.#at)).head.snapshot !== undefined;
  }

  async read(): Promise<StoredStack> {
    for (let { head } = await readHead(this.#at); ; ) {
      if (head.snapshot === undefined) return { snapshot: undefined, journal: NOTHING };
      const [snapshot, keys] = await Promise.all([
        this.readArchived(head.snapshot),
        recordKeys(this.#at, head.journals),
      ]);
      const records = await inBatches(keys, async (key) => (await this.#at.client.get(key))?.bytes ?? NOTHING);
      // A writer that has published since may have been deleting what was just read.
      const now = snapshot && head.journals.length === 0 ? head : (await readHead(this.#at)).head;
      if (now.snapshot === head.snapshot) {
        const lost = head.snapshot === LOST_HEAD ? "head.json" : `history/${head.snapshot}`;
        return { snapshot: snapshot ?? NOTHING, journal: Buffer.concat(records), ...(!snapshot && { lost }) };
      }
      head = now;
    }
  }

  async archived(): Promise<string[]> {
    return (await this.#at.client.list(`${this.#at.prefix}history/`)).map(({ key }) => key);
  }

  async readArchived(name: string): Promise<Buffer | undefined> {
    return (await this.#at.client.get(`${this.#at.prefix}history/${name}`))?.bytes;
  }

  async holder(): Promise<Holder | undefined> {
    return liveHolder(await readHead(this.#at));
  }

  async tryLock(holder: Holder): Promise<StoreWriter | undefined> {
    const found = await readHead(this.#at);
    if (liveHolder(found)) return undefined;
    await requireConditionalWrites(this.#at);
    const earlier = found.head.journals;
    const head = { ...found.head, journals: [...earlier, crypto.randomUUID()], holder, leaseMs: this.#at.leaseMs };
    let etag = await writeHead(this.#at, head, found.etag);
    if (etag === undefined) {
      const now = await readHead(this.#at);
      if (now.head.holder?.id !== holder.id) return undefined;
      etag = now.etag;
    }
    const writer = new S3Writer(this.#at, holder, { head, etag, ageMs: 0 });
    try {
      await inBatches(earlier, (journal) => this.#fence(journal));
      return writer;
    } catch (error) {
      await writer[Symbol.asyncDispose]();
      throw error;
    }
  }

  /** Takes the key of a journal's next record, so that its writer, if it still lives, can add no more. */
  async #fence(journal: string): Promise<void> {
    for (;;) {
      const last = (await listJournal(this.#at, journal)).at(-1);
      if (last?.isFence) return;
      const key = recordKey(this.#at, journal, (last?.index ?? -1) + 1);
      if ((await this.#at.client.put(key, NOTHING, { "if-none-match": "*" })) !== undefined) return;
    }
  }
}

/** The lease runs on the server's clock alone, which reads whole seconds. */
function liveHolder({ head: { holder, leaseMs = 0 }, ageMs }: StoredHead): Holder | undefined {
  return holder && !(ageMs > leaseMs) && !isKnownDead(holder) ? holder : undefined;
}
