import { codeOf } from "../model/errors.ts";
import { refuseNewer } from "../model/format-version.ts";
import type { Environment } from "../secrets/credentials.ts";
import { type Holder, parseHolder } from "./holder.ts";
import { PostgresConnection, type PostgresSettings, postgresSettings } from "./postgres-connection.ts";
import { LOCK_KEY, PostgresWriter } from "./postgres-writer.ts";
import type { Backend, StackStore, StoredStack, StoreWriter } from "./store.ts";

const VERSION = 1;
const UNDEFINED_TABLE = "42P01";

/** One transaction. The lock keeps two first runs from making the tables at once. */
const CREATE_TABLES = `
  SELECT pg_advisory_xact_lock(hashtext('cairn tables'));
  CREATE TABLE IF NOT EXISTS cairn_stacks (
    id serial PRIMARY KEY, project text NOT NULL, stack text NOT NULL, version int NOT NULL,
    snapshot text, holder text, UNIQUE (project, stack));
  CREATE TABLE IF NOT EXISTS cairn_history (
    stack int REFERENCES cairn_stacks, name text, bytes bytea NOT NULL, PRIMARY KEY (stack, name));
  CREATE TABLE IF NOT EXISTS cairn_journal (
    stack int REFERENCES cairn_stacks, position bigserial, bytes bytea NOT NULL, PRIMARY KEY (stack, position))`;

const THIS_STACK = "s.project = $1 AND s.stack = $2";

/** Stacks in three tables of a database, which the first writer makes. */
export function postgresBackend(url: URL, env: Environment): Backend {
  const database = new Database(postgresSettings(url, env));
  return {
    label: database.settings.label,
    shared: true,
    async stacks(project) {
      const text = "SELECT stack FROM cairn_stacks WHERE project = $1 AND snapshot IS NOT NULL";
      return (await database.select<{ stack: string }>(text, [project])).map((row) => row.stack);
    },
    store: (project, stack) => new PostgresStore(database, project, stack),
    async [Symbol.asyncDispose]() {
      (await database.take(false))?.close();
    },
  };
}

/** Keeps one session for reading, which a writer may take for its own. */
class Database {
  #session: Promise<PostgresConnection | undefined> = Promise.resolve(undefined);

  constructor(readonly settings: PostgresSettings) {}

  /** Until a writer has made the tables, they read as empty. */
  async select<Row>(text: string, values: unknown[]): Promise<Row[]> {
    const opening = this.take(true);
    this.#session = opening.catch(() => undefined);
    try {
      return await (await opening).query<Row>(text, values);
    } catch (error) {
      if (codeOf((error as Error).cause) === UNDEFINED_TABLE) return [];
      throw error;
    }
  }

  take(open: true): Promise<PostgresConnection>;
  take(open: false): Promise<PostgresConnection | undefined>;
  async take(open: boolean): Promise<PostgresConnection | undefined> {
    const held = this.#session;
    this.#session = Promise.resolve(undefined);
    const session = await held;
    return session?.isOpen || !open ? session : PostgresConnection.open(this.settings);
  }

  async giveBack(session: PostgresConnection): Promise<void> {
    const other = this.take(false);
    this.#session = Promise.resolve(session);
    (await other)?.close();
  }
}

class PostgresStore implements StackStore {
  readonly place: string;
  readonly #database: Database;
  readonly #name: [string, string];

  constructor(database: Database, project: string, stack: string) {
    this.place = `${database.settings.label} (${project}/${stack})`;
    this.#database = database;
    this.#name = [project, stack];
  }

  async exists(): Promise<boolean> {
    return (await this.#select(`SELECT 1 FROM cairn_stacks s WHERE ${THIS_STACK} AND snapshot IS NOT NULL`)).length > 0;
  }

  async read(): Promise<StoredStack> {
    // One statement sees one moment.
    const [first, ...records] = await this.#select<{ version: number; bytes: Buffer | null }>(`
      SELECT version, 0 AS position, bytes FROM cairn_stacks s
        LEFT JOIN cairn_history h ON h.stack = s.id AND h.name = s.snapshot WHERE ${THIS_STACK} AND snapshot IS NOT NULL
      UNION ALL SELECT version, position, bytes FROM cairn_stacks s
        JOIN cairn_journal j ON j.stack = s.id WHERE ${THIS_STACK} AND snapshot IS NOT NULL
      ORDER BY position`);
    if (first) refuseNewer(this.place, first.version, VERSION);
    return {
      snapshot: first && (first.bytes ?? Buffer.alloc(0)),
      journal: Buffer.concat(records.flatMap((row) => row.bytes ?? [])),
    };
  }

  async archived(): Promise<string[]> {
    const text = `SELECT name FROM cairn_stacks s JOIN cairn_history h ON h.stack = s.id WHERE ${THIS_STACK}`;
    return (await this.#select<{ name: string }>(text)).map((row) => row.name);
  }

  async readArchived(name: string): Promise<Buffer | undefined> {
    const text = `SELECT bytes FROM cairn_stacks s JOIN cairn_history h ON h.stack = s.id WHERE ${THIS_STACK} AND name = $3`;
    return (await this.#select<{ bytes: Buffer }>(text, name))[0]?.bytes;
  }

  async holder(): Promise<Holder | undefined> {
    const [row] = await this.#select<{ holder: string | null }>(`
      SELECT holder FROM cairn_stacks s JOIN pg_locks l
        ON locktype = 'advisory' AND granted AND classid = s.tableoid AND objid = s.id AND objsubid = 2
        AND l.database = (SELECT oid FROM pg_database WHERE datname = current_database())
      WHERE ${THIS_STACK}`);
    return parseHolder(row?.holder ?? "");
  }

  async tryLock(holder: Holder): Promise<StoreWriter | undefined> {
    const session = await this.#database.take(true);
    try {
      const id = await this.#rowId(session);
      const [lock] = await session.query<{ held: boolean }>(`SELECT pg_try_advisory_lock(${LOCK_KEY}) AS held`, [id]);
      if (lock?.held)
        return await PostgresWriter.begin(session, {
          id,
          holder,
          place: this.place,
          leaseMs: this.#database.settings.leaseMs,
        });
      await this.#database.giveBack(session);
      return undefined;
    } catch (error) {
      session.close();
      throw error;
    }
  }

  /** A stack's row is never deleted, since its ID is the key of the lock. */
  async #rowId(session: PostgresConnection): Promise<number> {
    const [tables] = await session.query<{ made: boolean }>("SELECT to_regclass('cairn_journal') IS NOT NULL AS made");
    if (!tables?.made) await session.query(CREATE_TABLES);
    for (;;) {
      const find = `SELECT id, version FROM cairn_stacks s WHERE ${THIS_STACK}`;
      const [row] = await session.query<{ id: number; version: number }>(find, this.#name);
      refuseNewer(this.place, row?.version ?? VERSION, VERSION);
      if (row) return row.id;
      const add = "INSERT INTO cairn_stacks (project, stack, version) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
      await session.query(add, [...this.#name, VERSION]);
    }
  }

  #select<Row>(text: string, ...more: unknown[]): Promise<Row[]> {
    return this.#database.select<Row>(text, [...this.#name, ...more]);
  }
}
