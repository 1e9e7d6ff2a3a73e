import { readFileSync } from "node:fs";
import { type ConnectionOptions, checkServerIdentity } from "node:tls";
import pg from "pg";
import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import type { Environment } from "../secrets/credentials.ts";
import { invalidBackend, leaseMs, urlParameters } from "./backend-url.ts";

const PARAMETERS = [
  "host",
  "port",
  "user",
  "password",
  "schema",
  "lease",
  "sslmode",
  "sslrootcert",
  "sslcert",
  "sslkey",
] as const;
const SSL_MODES = ["disable", "prefer", "require", "verify-ca", "verify-full"];
const CONNECT_MS = 15_000;
const READ_MS = 600_000;

export interface PostgresSettings {
  label: string;
  config: pg.ClientConfig;
  /** Whether to go on without TLS if the server has none. */
  mayBePlain: boolean;
  schema: string | undefined;
  leaseMs: number;
}

/** Reads a URL as libpq does, with its environment variables for what the URL leaves out. */
export function postgresSettings(url: URL, env: Environment): PostgresSettings {
  const given = urlParameters(url, PARAMETERS);
  const host = given.host ?? (decodeURIComponent(url.hostname).replace(/^\[|\]$/g, "") || env.PGHOST || "localhost");
  const port = Number(given.port ?? (url.port || env.PGPORT || 5432));
  const user = given.user ?? (decodeURIComponent(url.username) || env.PGUSER || env.USER || "postgres");
  const password = given.password ?? (decodeURIComponent(url.password) || env.PGPASSWORD);
  const database = decodeURIComponent(url.pathname.slice(1)) || env.PGDATABASE || user;
  const mode = given.sslmode ?? (env.PGSSLMODE || "prefer");
  if (!SSL_MODES.includes(mode))
    throw invalidBackend("the backend's sslmode is unknown", `It is one of ${SSL_MODES.join(", ")}.`);
  const ca = readPem(given.sslrootcert ?? env.PGSSLROOTCERT);
  const ssl: ConnectionOptions = {
    ca,
    cert: readPem(given.sslcert ?? env.PGSSLCERT),
    key: readPem(given.sslkey ?? env.PGSSLKEY),
    rejectUnauthorized: mode.startsWith("verify") || (mode === "require" && ca !== undefined),
    checkServerIdentity: (_, certificate) =>
      mode === "verify-full" ? checkServerIdentity(host, certificate) : undefined,
  };
  const plain = mode === "disable" || host.startsWith("/");
  return {
    label: `postgres://${host.includes(":") ? `[${host}]` : encodeURIComponent(host)}:${port}/${database}${given.schema ? `?schema=${given.schema}` : ""}`,
    config: { host, port, user, password, database, ssl: plain ? false : ssl },
    mayBePlain: mode === "prefer",
    schema: given.schema,
    leaseMs: leaseMs(given.lease),
  };
}

/** One session. Its advisory locks end with it, and it is never reopened, so a write on it proves that they are held. */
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
    const client = new pg.Client({
      ...settings.config,
      application_name: "cairn",
      connectionTimeoutMillis: CONNECT_MS,
    });
    const connection = new PostgresConnection(client, settings);
    try {
      await client.connect();
    } catch (error) {
      connection.#end(error);
      if (!settings.mayBePlain || !/does not support SSL/.test(messageOf(error))) throw connection.#fault(error);
      return PostgresConnection.open({ ...settings, mayBePlain: false, config: { ...settings.config, ssl: false } });
    }
    if (settings.schema)
      await connection.query("SELECT set_config('search_path', quote_ident($1), false)", [settings.schema]);
    return connection;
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
        throw this.#fault(error);
      } finally {
        clearTimeout(timer);
      }
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  close(): void {
    this.#end(new Error("the connection was closed"));
  }

  #end(cause: unknown): unknown {
    if (this.isOpen) this.#client.end().catch(() => {});
    this.#ended ??= cause;
    return this.#ended;
  }

  #fault(cause: unknown): CairnError {
    // Classes 08 and 57 are a broken connection, and a server that is stopping or has ended the session.
    const refused = cause instanceof pg.DatabaseError && !/^(08|57)/.test(cause.code ?? "");
    const error = new CairnError({
      code: refused ? "backend_refused" : "backend_unavailable",
      message: `cannot ${refused ? "use" : "reach"} the backend ${this.#settings.label}: ${messageOf(cause) || codeOf(cause)}`,
      hint: refused
        ? "Check the database, the user and its rights."
        : "Check the server, the password and the TLS settings.",
    });
    return Object.assign(error, { cause });
  }
}

function readPem(path: string | undefined): string | undefined {
  try {
    return path && path !== "system" ? readFileSync(path, "utf8") : undefined;
  } catch (error) {
    throw invalidBackend(`cannot read a certificate or key for the backend: ${messageOf(error)}`, "Check its path.");
  }
}
