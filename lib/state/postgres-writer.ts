import { codeOf } from "../model/errors.ts";
import type { Holder } from "./holder.ts";
import { lockLost } from "./lock.ts";
import type { PostgresConnection } from "./postgres-connection.ts";
import type { StoreWriter } from "./store.ts";

/** The arguments of the advisory lock for the stack whose row's ID is `$1`. */
export const LOCK_KEY = "'cairn_stacks'::regclass::oid::int, $1::int";

const WRITE_MS = 60_000;
/** The slowest link that a write is given time for. */
const BYTES_PER_MS = 50;

/** The stack's row, if this run is still named in it. The session proves that too, unless a pooler stands between. */
const HELD = "held AS (SELECT id FROM cairn_stacks WHERE id = $1 AND holder = $2 FOR UPDATE)";
const ARCHIVE = `archived AS (INSERT INTO cairn_history SELECT id, $3, $4 FROM held
  ON CONFLICT (stack, name) DO UPDATE SET bytes = excluded.bytes)`;
const EMPTY_JOURNAL = "emptied AS (DELETE FROM cairn_journal WHERE stack IN (SELECT id FROM held))";

interface Tenancy {
  id: number;
  holder: Holder;
  place: string;
  leaseMs: number;
}

/** The holder of a stack in a database. It writes only through the session that has the advisory lock. */
export class PostgresWriter implements StoreWriter {
  readonly #session: PostgresConnection;
  readonly #tenancy: Tenancy;
  readonly #heartbeat: NodeJS.Timeout;

  private constructor(session: PostgresConnection, tenancy: Tenancy) {
    this.#session = session;
    this.#tenancy = tenancy;
    // A beat that fails has ended the session, and the next write says so.
    this.#heartbeat = setInterval(
      () => session.query("SELECT 1", [], WRITE_MS).catch(() => {}),
      tenancy.leaseMs / 4,
    ).unref();
  }

  /** Takes over a session that has the lock. From PostgreSQL 14, the server ends it once it is silent for a lease. */
  static async begin(session: PostgresConnection, tenancy: Tenancy): Promise<PostgresWriter> {
    await session.query(
      `SELECT set_config(name, CASE name WHEN 'synchronous_commit' THEN 'on' ELSE $1 END, false) FROM pg_settings
       WHERE name = 'idle_session_timeout' OR (name = 'synchronous_commit' AND setting = 'off')`,
      [String(tenancy.leaseMs)],
    );
    await session.query("UPDATE cairn_stacks SET holder = $2 WHERE id = $1", [
      tenancy.id,
      JSON.stringify(tenancy.holder),
    ]);
    return new PostgresWriter(session, tenancy);
  }

  append(record: Buffer): Promise<void> {
    return this.#write(["added AS (INSERT INTO cairn_journal (stack, bytes) SELECT id, $3 FROM held)"], record);
  }

  publish(name: string, snapshot: Buffer): Promise<void> {
    return this.#write([ARCHIVE, EMPTY_JOURNAL, pointAt("$3")], name, snapshot);
  }

  archive(name: string, bytes: Buffer): Promise<void> {
    return this.#write([ARCHIVE], name, bytes);
  }

  discard(names: string[]): Promise<void> {
    return this.#write(
      ["gone AS (DELETE FROM cairn_history WHERE stack IN (SELECT id FROM held) AND name = ANY($3))"],
      names,
    );
  }

  remove(): Promise<void> {
    const emptyHistory = "gone AS (DELETE FROM cairn_history WHERE stack IN (SELECT id FROM held))";
    return this.#write([emptyHistory, EMPTY_JOURNAL, pointAt("NULL")]);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    clearInterval(this.#heartbeat);
    // Ending the session frees the lock too, but only once the server has noticed.
    await this.#write(["freed AS (UPDATE cairn_stacks SET holder = NULL WHERE id IN (SELECT id FROM held))"])
      .then(() => this.#session.query(`SELECT pg_advisory_unlock(${LOCK_KEY})`, [this.#tenancy.id], WRITE_MS))
      .catch(() => {});
    this.#session.close();
  }

  /** One statement, so all of it or none. Each step acts on the rows of `held`. */
  async #write(steps: string[], ...values: (string | string[] | Buffer)[]): Promise<void> {
    const { id, holder, place, leaseMs } = this.#tenancy;
    const timeout = WRITE_MS + values.reduce((bytes, value) => bytes + value.length, 0) / BYTES_PER_MS;
    const text = `WITH ${[HELD, ...steps].join(", ")} SELECT id FROM held`;
    const silent = this.#session.silentMs;
    const rows = await this.#session.query(text, [id, JSON.stringify(holder), ...values], timeout).catch((error) => {
      throw silent >= leaseMs && codeOf(error) === "backend_unavailable" ? lockLost(place) : error;
    });
    if (rows.length === 0) throw lockLost(place);
  }
}

function pointAt(name: string): string {
  return `pointed AS (UPDATE cairn_stacks SET snapshot = ${name} WHERE id IN (SELECT id FROM held))`;
}
