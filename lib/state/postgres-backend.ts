import { refuseNewer } from "../model/format-version.ts";
import type { Environment } from "../secrets/credentials.ts";
import { type Holder, parseHolder } from "./holder.ts";
import { Database } from "./postgres-database.ts";
import { postgresSettings } from "./postgres-settings.ts";
import { PostgresWriter } from "./postgres-writer.ts";
import type { Backend, StackStore, StoredStack, StoreWriter } from "./store.ts";

const VERSION = 1;

const THIS_STACK = "s.project = $1 AND s.stack = $2";

/** Stacks in three tables of a database, which the first writer makes. */
export function postgresBackend(address: string, env: Environment): Backend {
  const database = new Database(postgresSettings(address, env));
  return {
    label: database.settings.label,
    shared: true,
    async stacks(project) {
      const text = `SELECT stack FROM ${database.tables.stacks} WHERE project = $1 AND snapshot IS NOT NULL`;
      return (await database.select<{ stack: string }>(text, [project])).map((row) => row.stack);
    },
    store: (project, stack) => new PostgresStore(database, project, stack),
    [Symbol.asyncDispose]: () => database.giveBack(undefined),
  };
}

class PostgresStore implements StackStore {
  readonly place: string;
  readonly #database: Database;
  readonly #tables: Database["tables"];
  readonly #name: [string, string];

  constructor(database: Database, project: string, stack: string) {
    this.place = `${database.settings.label} (${project}/${stack})`;
    this.#database = database;
    this.#tables = database.tables;
    this.#name = [project, stack];
  }

  async exists(): Promise<boolean> {
    return (
      (await this.#select(`SELECT 1 FROM ${this.#tables.stacks} s WHERE ${THIS_STACK} AND snapshot IS NOT NULL`))
        .length > 0
    );
  }

  async read(): Promise<StoredStack> {
    // One statement sees one moment.
    const [first, ...records] = await this.#select<{ version: number; bytes: Buffer | null }>(`
      SELECT version, 0 AS position, bytes FROM ${this.#tables.stacks} s
        LEFT JOIN ${this.#tables.history} h ON h.stack = s.id AND h.name = s.snapshot WHERE ${THIS_STACK} AND snapshot IS NOT NULL
      UNION ALL SELECT version, position, bytes FROM ${this.#tables.stacks} s
        JOIN ${this.#tables.journal} j ON j.stack = s.id WHERE ${THIS_STACK} AND snapshot IS NOT NULL
      ORDER BY position`);
    if (first) refuseNewer(this.place, first.version, VERSION);
    return {
      snapshot: first && (first.bytes ?? Buffer.alloc(0)),
      journal: Buffer.concat(records.flatMap((row) => row.bytes ?? [])),
    };
  }

  async archived(): Promise<string[]> {
    const text = `SELECT name FROM ${this.#tables.stacks} s JOIN ${this.#tables.history} h ON h.stack = s.id WHERE ${THIS_STACK}`;
    return (await this.#select<{ name: string }>(text)).map((row) => row.name);
  }

  async readArchived(name: string): Promise<Buffer | undefined> {
    const text = `SELECT bytes FROM ${this.#tables.stacks} s JOIN ${this.#tables.history} h ON h.stack = s.id WHERE ${THIS_STACK} AND name = $3`;
    return (await this.#select<{ bytes: Buffer }>(text, name))[0]?.bytes;
  }

  async holder(): Promise<Holder | undefined> {
    const [row] = await this.#select<{ holder: string | null }>(`
      SELECT holder FROM ${this.#tables.stacks} s JOIN pg_locks l
        ON locktype = 'advisory' AND granted AND classid = s.tableoid AND objid = s.id AND objsubid = 2
        AND l.database = (SELECT oid FROM pg_database WHERE datname = current_database())
      WHERE ${THIS_STACK}`);
    return parseHolder(row?.holder ?? "");
  }

  async tryLock(holder: Holder): Promise<StoreWriter | undefined> {
    return PostgresWriter.tryLock(this.#database, { id: await this.#rowId(), holder, place: this.place });
  }

  /** A stack's row is never deleted, since its ID is the key of the lock. */
  async #rowId(): Promise<number> {
    await this.#database.makeTables();
    for (;;) {
      const find = `SELECT id, version FROM ${this.#tables.stacks} s WHERE ${THIS_STACK}`;
      const [row] = await this.#select<{ id: number; version: number }>(find);
      refuseNewer(this.place, row?.version ?? VERSION, VERSION);
      if (row) return row.id;
      const add = `INSERT INTO ${this.#tables.stacks} (project, stack, version) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`;
      await this.#database.query(add, [...this.#name, VERSION]);
    }
  }

  #select<Row>(text: string, ...more: unknown[]): Promise<Row[]> {
    return this.#database.select<Row>(text, [...this.#name, ...more]);
  }
}
