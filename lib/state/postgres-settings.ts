import { existsSync } from "node:fs";
import { userInfo } from "node:os";
import type { ConnectionOptions } from "node:tls";
import type { Environment } from "../secrets/credentials.ts";
import { invalidBackend, leaseMs } from "./backend-url.ts";
import {
  choiceOf,
  inHome,
  type ParameterName,
  type Parameters,
  postgresParameters,
  storedPassword,
} from "./postgres-parameters.ts";
import { tlsAttempts } from "./postgres-tls.ts";

const CONNECT_SECONDS = 15;
const SOCKET_DIRECTORIES = ["/var/run/postgresql", "/tmp"];
const METHODS = ["password", "md5", "scram-sha-256", "none", "gss", "sspi", "oauth"];
const ROLES = ["any", "read-write", "read-only", "primary", "standby", "prefer-standby"] as const;

/** One server that may be the backend. */
export interface Server {
  /** A host, or a socket's directory. */
  address: string;
  port: number;
  /** The ways to try it, in order. `false` is with no TLS. */
  tls(): (ConnectionOptions | false)[];
  /** @throws a plain error if there is none. */
  password(): string;
  /** Set for a default socket that the URL did not name. If it refuses the login, the next server is still tried. */
  isGuess: boolean;
}

export interface PostgresSettings {
  label: string;
  servers: Server[];
  session: { user: string; database: string; options: string | undefined; application_name: string };
  negotiation: "postgres" | "direct";
  channelBinding: "disable" | "prefer" | "require";
  /** The methods by which the server may authenticate Cairn. */
  methods: string[];
  role: (typeof ROLES)[number];
  /** For each server. Zero is no limit. */
  connectMs: number;
  /** Absent if keepalives are off. */
  keepAliveMs: number | undefined;
  schema: string | undefined;
  leaseMs: number;
}

/** @throws `invalid_backend`, which names the setting. */
export function postgresSettings(address: string, env: Environment): PostgresSettings {
  const given = postgresParameters(address, env);
  const refused = (["requirepeer", "replication"] as const).find((name) => given[name]);
  if (refused) throw invalidBackend(`Cairn can't honour the backend's ${refused}`, "Connect without that setting.");
  choiceOf(given, "gssencmode", ["disable", "prefer"]);
  const user = given.user || loginName(env);
  const database = given.dbname || user;
  const places = placesOf(given);
  const tls = tlsAttempts(given, env);
  const passfile = given.passfile || inHome(env, ".pgpass");
  const servers = places.map(({ host, address, port }): Server => {
    const listed = SOCKET_DIRECTORIES.includes(host) ? "localhost" : host;
    const password = (): string => given.password || storedPassword(passfile, [listed, `${port}`, database, user]);
    return { address, port, tls: () => tls(host), password, isGuess: false };
  });
  if (choiceOf(given, "load_balance_hosts", ["disable", "random"]) === "random")
    servers.sort(() => Math.random() - 0.5);
  const hosts = places.map(
    ({ host, port }) => `${host.includes(":") ? `[${host}]` : encodeURIComponent(host)}:${port}`,
  );
  return {
    label: `postgres://${hosts.join()}/${database}${given.schema ? `?schema=${given.schema}` : ""}`,
    servers: given.host || given.hostaddr ? servers : servers.flatMap(withUsualSockets),
    session: {
      user,
      database,
      options: given.options,
      application_name: given.application_name || given.fallback_application_name || "cairn",
    },
    negotiation: choiceOf(given, "sslnegotiation", ["postgres", "direct"]) ?? "postgres",
    channelBinding: choiceOf(given, "channel_binding", ["disable", "prefer", "require"]) ?? "prefer",
    methods: allowedMethods(given.require_auth),
    role: choiceOf(given, "target_session_attrs", ROLES) ?? "any",
    connectMs: Math.max(0, integerOf(given, "connect_timeout") ?? CONNECT_SECONDS) * 1000,
    keepAliveMs: integerOf(given, "keepalives") === 0 ? undefined : (integerOf(given, "keepalives_idle") ?? 0) * 1000,
    schema: given.schema || undefined,
    leaseMs: leaseMs(given.lease),
  };
}

/** `host` is the name to verify, and `address` where to connect. */
function placesOf(given: Parameters): { host: string; address: string; port: number }[] {
  const [hosts, addresses, ports] = [given.host, given.hostaddr, given.port].map((list) => list?.split(",") ?? []);
  const count = Math.max(hosts?.length ?? 0, addresses?.length ?? 0, 1);
  if (ports && ports.length > 1 && ports.length !== count)
    throw invalidBackend(`the backend has ${ports.length} ports for ${count} hosts`, "Give one port, or one for each.");
  return Array.from({ length: count }, (_, index) => {
    const host = hosts?.[index] || addresses?.[index] || "localhost";
    const port = Number((ports?.[index] ?? ports?.[0]) || 5432);
    if (Number.isInteger(port) && port > 0 && port < 65536) return { host, address: addresses?.[index] || host, port };
    throw invalidBackend("the backend's port is not a number from 1 to 65535", "Check the URL and PGPORT.");
  });
}

/** With no host, libpq uses the socket in a directory that is chosen when it is built. */
function withUsualSockets(server: Server): Server[] {
  const found = SOCKET_DIRECTORIES.filter((dir) => existsSync(`${dir}/.s.PGSQL.${server.port}`));
  return [...found.map((address): Server => ({ ...server, address, tls: () => [false], isGuess: true })), server];
}

function allowedMethods(list: string | undefined): string[] {
  if (!list) return METHODS;
  const negated = list.startsWith("!");
  const named = list.slice(Number(negated)).split(negated ? ",!" : ",");
  if (named.every((name) => METHODS.includes(name))) return METHODS.filter((name) => named.includes(name) !== negated);
  throw invalidBackend(
    "the backend's require_auth is malformed",
    `List some of ${METHODS.join(", ")}, all or none with "!".`,
  );
}

function integerOf(given: Parameters, name: ParameterName): number | undefined {
  const text = given[name];
  if (text === undefined || /^\s*[-+]?\d{1,6}\s*$/.test(text)) return text === undefined ? undefined : Number(text);
  throw invalidBackend(`the backend's ${name} is not a whole number`, `Write it like ${name}=10.`);
}

function loginName(env: Environment): string {
  try {
    return env.USER || userInfo().username;
  } catch {
    return "postgres";
  }
}
