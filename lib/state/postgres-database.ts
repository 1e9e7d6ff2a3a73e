import pg from "pg";
import { CairnError, codeOf } from "../model/errors.ts";
import { PostgresConnection } from "./postgres-connection.ts";
import type { PostgresSettings } from "./postgres-settings.ts";

const UNDEFINED_TABLE = "42P01";
const TABLES = ["stacks", "history", "journal"] as const;

/** Cairn's tables in one database, and the connection that reads and writes them. */
export class Database {
  /** As SQL. They are named with their schema, since a `search_path` would stay in a pooler's session. */
  readonly tables: Record<(typeof TABLES)[number] | "stacksOid", string>;
  #session: Promise<PostgresConnection | undefined> = Promise.resolve(undefined);

  constructor(readonly settings: PostgresSettings) {
    const prefix = `${settings.schema ? `${pg.escapeIdentifier(settings.schema)}.` : ""}cairn_`;
    const stacks = `${prefix}stacks`;
    const stacksOid = `${pg.escapeLiteral(stacks)}::regclass::oid`;
    this.tables = { stacks, history: `${prefix}history`, journal: `${prefix}journal`, stacksOid };
  }

  async query<Row>(text: string, values: unknown[] = [], timeoutMs?: number): Promise<Row[]> {
    const opening = this.take();
    this.#session = opening.catch(() => undefined);
    return (await opening).query<Row>(text, values, timeoutMs);
  }

  /** Until a writer has made the tables, they read as empty. */
  async select<Row>(text: string, values: unknown[]): Promise<Row[]> {
    try {
      return await this.query<Row>(text, values);
    } catch (error) {
      if (codeOf((error as Error).cause) !== UNDEFINED_TABLE) throw error;
      return (await this.#hasTables()) ? this.query<Row>(text, values) : [];
    }
  }

  /** One transaction. Its lock keeps two first runs from making the tables at once. */
  async makeTables(): Promise<void> {
    if (await this.#hasTables()) return;
    const { stacks, history, journal } = this.tables;
    await this.query(`
      SELECT pg_advisory_xact_lock(hashtext('cairn tables'));
      CREATE TABLE IF NOT EXISTS ${stacks} (
        id serial PRIMARY KEY, project text NOT NULL, stack text NOT NULL, version int NOT NULL,
        snapshot text, holder text, UNIQUE (project, stack));
      CREATE TABLE IF NOT EXISTS ${history} (
        stack int REFERENCES ${stacks}, name text, bytes bytea NOT NULL, PRIMARY KEY (stack, name));
      CREATE TABLE IF NOT EXISTS ${journal} (
        stack int REFERENCES ${stacks}, position bigserial, bytes bytea NOT NULL, PRIMARY KEY (stack, position))`);
  }

  /** Gives the connection away. The next query opens another. */
  async take(): Promise<PostgresConnection> {
    const session = await this.#release();
    return session?.isOpen ? session : PostgresConnection.open(this.settings);
  }

  async giveBack(session: PostgresConnection | undefined): Promise<void> {
    const other = this.#release();
    this.#session = Promise.resolve(session);
    await (await other)?.closeWhenIdle();
  }

  #release(): Promise<PostgresConnection | undefined> {
    const held = this.#session;
    this.#session = Promise.resolve(undefined);
    return held;
  }

  /** @throws `backend_damaged` if only some are there; `backend_refused` if their schema is not. */
  async #hasTables(): Promise<boolean> {
    const { label, schema } = this.settings;
    const names = TABLES.map((table) => `cairn_${table}`);
    const [row] = await this.query<{ missing: string[]; placed: boolean }>(
      `SELECT $2::text IS NULL OR EXISTS (SELECT FROM pg_namespace WHERE nspname = $2::text) AS placed,
        array(SELECT unnest($1::text[]) EXCEPT SELECT relname::text FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace
          WHERE relname = ANY($1::name[]) AND coalesce(nspname = $2::text, nspname = ANY(current_schemas(false)))) AS missing`,
      [names, schema ?? null],
    );
    if (!row?.placed) {
      const hint = "Check the URL's schema, or make it with CREATE SCHEMA.";
      throw new CairnError({ code: "backend_refused", message: `the backend ${label} has no such schema`, hint });
    }
    if (row.missing.length === 0 || row.missing.length === names.length) return row.missing.length === 0;
    const message = `the backend ${label} has lost the table ${row.missing.join(" and ")}`;
    throw new CairnError({ code: "backend_damaged", message, hint: "Put back a backup of the database." });
  }
}
