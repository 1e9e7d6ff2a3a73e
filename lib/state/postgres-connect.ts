// Makes a connection as libpq does: each server in turn, with and without TLS as the mode allows.
import type { ConnectionOptions } from "node:tls";
import pg from "pg";
import { CairnError } from "../model/errors.ts";
import type { PostgresSettings, Server } from "./postgres-settings.ts";

const CANNOT_CONNECT_NOW = "57P03";
const METHODS = {
  authenticationCleartextPassword: "password",
  authenticationMD5Password: "md5",
  authenticationSASL: "scram-sha-256",
};

/** A server answered, and is not what the settings demand. */
export class Unacceptable extends Error {}

/** @throws `invalid_backend`, or the failure of the last server that was tried. */
export async function connect(settings: PostgresSettings): Promise<pg.Client> {
  let failure: unknown;
  for (const role of settings.role === "prefer-standby" ? (["standby", "any"] as const) : [settings.role]) {
    for (const server of settings.servers) {
      try {
        const client = await connectTo(settings, server);
        if (await hasRole(client, role)) return client;
        await client.end();
        failure = new Unacceptable(`the server is not ${role}, as target_session_attrs demands`);
      } catch (error) {
        if (error instanceof CairnError || (isRefusal(error) && !server.isGuess)) throw error;
        failure = error;
      }
    }
  }
  throw failure;
}

function isRefusal(error: unknown): boolean {
  return error instanceof Unacceptable || (error instanceof pg.DatabaseError && error.code !== CANNOT_CONNECT_NOW);
}

async function connectTo(settings: PostgresSettings, server: Server): Promise<pg.Client> {
  let failure: unknown;
  for (const ssl of server.tls()) {
    const client = clientFor(settings, server, ssl);
    let wasReached = false;
    client.connection.once("connect", () => {
      wasReached = true;
    });
    try {
      await Promise.race([refuseWeakLogin(client, settings, ssl !== false), client.connect()]);
      return client;
    } catch (error) {
      client.connection.stream.destroy();
      if (!wasReached || error instanceof Unacceptable || (error as Error).message === "timeout expired") throw error;
      // A wrong password says more than the rule that then turns away the other kind of connection.
      if (!(failure instanceof pg.DatabaseError)) failure = error;
    }
  }
  throw failure;
}

function clientFor(settings: PostgresSettings, server: Server, ssl: ConnectionOptions | false): pg.Client {
  const password = (): string => {
    try {
      return server.password();
    } catch (error) {
      throw new Unacceptable((error as Error).message);
    }
  };
  const client = new pg.Client({
    ...settings.session,
    host: server.address,
    port: server.port,
    password,
    ssl,
    sslnegotiation: ssl ? settings.negotiation : "postgres",
    enableChannelBinding: ssl !== false && settings.channelBinding !== "disable",
    connectionTimeoutMillis: settings.connectMs,
    keepAlive: settings.keepAliveMs !== undefined,
    keepAliveInitialDelayMillis: settings.keepAliveMs,
  });
  return client.on("error", () => {});
}

/** Cuts the connection before a password is sent by a method that `require_auth` or `channel_binding` rules out. */
function refuseWeakLogin(
  client: pg.Client,
  { methods, channelBinding }: PostgresSettings,
  isTls: boolean,
): Promise<never> {
  const { connection } = client;
  const refusal = Promise.withResolvers<never>();
  let method = "none";
  let isBound = false;
  let isProven = false;
  const check = (fault: string | false): void => {
    if (!fault) return;
    refusal.reject(new Unacceptable(fault));
    connection.stream.destroy();
  };
  const checkMethod = (): void => {
    check(!methods.includes(method) && `the server's authentication is "${method}", which require_auth rules out`);
    check(
      channelBinding === "require" && !isBound && "the server offers no channel binding, which channel_binding demands",
    );
  };
  for (const [event, name] of Object.entries(METHODS)) {
    connection.on(event, ({ mechanisms }: { mechanisms?: string[] }) => {
      [method, isBound] = [name, isTls && mechanisms?.includes("SCRAM-SHA-256-PLUS") === true];
      checkMethod();
    });
  }
  connection.on("authenticationSASLFinal", () => {
    isProven = true;
  });
  connection.once("readyForQuery", () => {
    checkMethod();
    check(method === "scram-sha-256" && !isProven && "the server did not prove that it knows the password");
  });
  return refusal.promise;
}

async function hasRole(client: pg.Client, role: PostgresSettings["role"]): Promise<boolean> {
  if (role === "any") return true;
  const text = "SELECT pg_is_in_recovery() AS standby, current_setting('transaction_read_only') = 'on' AS frozen";
  const [{ standby, frozen }] = (await client.query(text)).rows;
  return role.startsWith("read") ? frozen === (role === "read-only") : standby === (role === "standby");
}
