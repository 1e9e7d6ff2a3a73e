// The lock and the writes use two connections, and neither leaves anything in its session, so a pooler may stand
// between in session or transaction mode. The lock belongs to a transaction that stays open and reads nothing. Each
// write is one statement, on the condition that the stack's row still names this run.
import type { Holder } from "./holder.ts";
import { lockLost } from "./lock.ts";
import type { PostgresConnection } from "./postgres-connection.ts";
import type { Database } from "./postgres-database.ts";
import type { StoreWriter } from "./store.ts";

const WRITE_MS = 60_000;
/** The slowest link that a write is given time for. */
const BYTES_PER_MS = 50;

const DURABLE =
  "CASE current_setting('synchronous_commit') WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END";

/** One stack's row, and the run that wants it. */
interface LockRequest {
  id: number;
  holder: Holder;
  place: string;
}

/** The holder of a stack in a database. */
export class PostgresWriter implements StoreWriter {
  readonly #database: Database;
  readonly #lock: PostgresConnection;
  readonly #request: LockRequest;
  readonly #heartbeat: NodeJS.Timeout;

  private constructor(database: Database, lock: PostgresConnection, request: LockRequest) {
    this.#database = database;
    this.#lock = lock;
    this.#request = request;
    this.#heartbeat = setInterval(() => {
      // A beat that fails ends the lock's connection, and the next write says so.
      lock.query("SELECT 1", [], WRITE_MS).catch(() => lock.close());
      // A firewall may drop an idle connection without a word.
      database.query("SELECT 1", [], WRITE_MS).catch(() => {});
    }, database.settings.leaseMs / 4).unref();
  }

  /** Takes the lock, unless it is held. The server ends its transaction once that has been silent for a lease. */
  static async tryLock(database: Database, request: LockRequest): Promise<PostgresWriter | undefined> {
    const { stacks, stacksOid } = database.tables;
    const lock = await database.take();
    try {
      await lock.query(`BEGIN ISOLATION LEVEL READ COMMITTED;
        SET LOCAL idle_in_transaction_session_timeout = ${database.settings.leaseMs};
        SELECT set_config('transaction_timeout', '0', true) WHERE current_setting('transaction_timeout', true) <> '0'`);
      const take = `SELECT pg_try_advisory_xact_lock(${stacksOid}::int, ${request.id}) AS held`;
      if (!(await lock.query<{ held: boolean }>(take))[0]?.held) {
        await lock.query("ROLLBACK");
        await database.giveBack(lock);
        return undefined;
      }
      const name = `UPDATE ${stacks} SET holder = $2 WHERE id = $1`;
      await database.query(name, [request.id, JSON.stringify(request.holder)], WRITE_MS);
      // A run that was paused until now may have named itself over the next holder, and must not go on.
      await lock.query("SELECT 1");
      return new PostgresWriter(database, lock, request);
    } catch (error) {
      lock.close();
      throw error;
    }
  }

  append(record: Buffer): Promise<void> {
    const { journal } = this.#database.tables;
    return this.#write([`added AS (INSERT INTO ${journal} (stack, bytes) SELECT id, $3 FROM held)`], record);
  }

  publish(name: string, snapshot: Buffer): Promise<void> {
    return this.#write([this.#archiving(), this.#emptying("journal"), this.#setting("snapshot = $3")], name, snapshot);
  }

  archive(name: string, bytes: Buffer): Promise<void> {
    return this.#write([this.#archiving()], name, bytes);
  }

  discard(names: string[]): Promise<void> {
    return this.#write([this.#emptying("history", "AND name = ANY($3)")], names);
  }

  remove(): Promise<void> {
    return this.#write([this.#emptying("history"), this.#emptying("journal"), this.#setting("snapshot = NULL")]);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    clearInterval(this.#heartbeat);
    // Ending the connection frees the lock too, but only once the server has noticed.
    await this.#write([this.#setting("holder = NULL")])
      .then(() => this.#lock.query("ROLLBACK", [], WRITE_MS))
      .catch(() => {});
    this.#lock.close();
  }

  #archiving(): string {
    return `archived AS (INSERT INTO ${this.#database.tables.history} SELECT id, $3, $4 FROM held
      ON CONFLICT (stack, name) DO UPDATE SET bytes = excluded.bytes)`;
  }

  #emptying(table: "history" | "journal", condition = ""): string {
    const from = this.#database.tables[table];
    return `old_${table} AS (DELETE FROM ${from} WHERE stack IN (SELECT id FROM held) ${condition})`;
  }

  #setting(assignment: string): string {
    return `changed AS (UPDATE ${this.#database.tables.stacks} SET ${assignment} WHERE id IN (SELECT id FROM held))`;
  }

  /** One statement, so all of it or none. Each step acts on the rows of `held`. */
  async #write(steps: string[], ...values: (string | string[] | Buffer)[]): Promise<void> {
    const { id, holder, place } = this.#request;
    const { tables, settings } = this.#database;
    const hasExpired = this.#lock.silentMs >= settings.leaseMs;
    if (hasExpired || !this.#lock.isOpen) {
      await this.#lock.query("SELECT 1", [], WRITE_MS).catch((error: unknown) => {
        throw hasExpired ? lockLost(place) : error;
      });
    }
    const timeout = WRITE_MS + values.reduce((bytes, value) => bytes + value.length, 0) / BYTES_PER_MS;
    const held = `held AS (SELECT id FROM ${tables.stacks} WHERE id = $1 AND holder = $2 FOR UPDATE)`;
    const text = `WITH ${[held, ...steps].join(", ")} SELECT id, ${DURABLE} FROM held`;
    const rows = await this.#database.query(text, [id, JSON.stringify(holder), ...values], timeout);
    if (rows.length === 0) throw lockLost(place);
  }
}
