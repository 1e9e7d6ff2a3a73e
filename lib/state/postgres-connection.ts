import pg from "pg";
import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import { connect, Unacceptable } from "./postgres-connect.ts";
import type { PostgresSettings } from "./postgres-settings.ts";

const READ_MS = 600_000;

/** One connection. It is never reopened, so an answer on it proves that its transaction is still open. */
export class PostgresConnection {
  readonly #client: pg.Client;
  readonly #settings: PostgresSettings;
  #queue: Promise<unknown> = Promise.resolve();
  #ended: unknown;
  #lastAnswer = Date.now();

  private constructor(client: pg.Client, settings: PostgresSettings) {
    this.#client = client;
    this.#settings = settings;
    client.on("error", (error) => this.#end(error));
  }

  /** @throws `backend_unavailable`, `backend_refused` */
  static async open(settings: PostgresSettings): Promise<PostgresConnection> {
    try {
      return new PostgresConnection(await connect(settings), settings);
    } catch (error) {
      throw error instanceof CairnError ? error : fault(settings, error);
    }
  }

  /** The time since the server last answered. */
  get silentMs(): number {
    return Date.now() - this.#lastAnswer;
  }

  get isOpen(): boolean {
    return this.#ended === undefined;
  }

  /**
   * Runs one statement after all earlier ones. With no answer in time, the session is given up.
   * @throws `backend_unavailable`, `backend_refused`. The `cause` is the server's error.
   */
  query<Row>(text: string, values: unknown[] = [], timeoutMs = READ_MS): Promise<Row[]> {
    const done = this.#queue.then(async () => {
      const late = Promise.withResolvers<never>();
      const timer = setTimeout(() => late.reject(this.#end(new Error("no answer in time"))), timeoutMs);
      try {
        if (!this.isOpen) throw this.#ended;
        const { rows } = await Promise.race([this.#client.query(text, values), late.promise]);
        this.#lastAnswer = Date.now();
        return rows as Row[];
      } catch (error) {
        throw fault(this.#settings, error);
      } finally {
        clearTimeout(timer);
      }
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  async closeWhenIdle(): Promise<void> {
    await this.#queue;
    this.close();
  }

  close(): void {
    this.#end(new Error("the connection was closed"));
  }

  #end(cause: unknown): unknown {
    if (this.isOpen) this.#client.end().catch(() => {});
    this.#ended ??= cause;
    return this.#ended;
  }
}

function fault({ label }: PostgresSettings, cause: unknown): CairnError {
  // Classes 08 and 57 are a broken connection, and a server that is stopping or has ended the session.
  const refused =
    cause instanceof Unacceptable || (cause instanceof pg.DatabaseError && !/^(08|57)/.test(cause.code ?? ""));
  const error = new CairnError({
    code: refused ? "backend_refused" : "backend_unavailable",
    message: `cannot ${refused ? "use" : "reach"} the backend ${label}: ${messageOf(cause) || codeOf(cause)}`,
    hint: refused
      ? "Check the database, the user and its rights."
      : "Check the server, the password and the TLS settings.",
  });
  return Object.assign(error, { cause });
}
