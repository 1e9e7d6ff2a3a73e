// libpq's connection parameters, from where libpq takes them: the URL, then a service file, then the environment.
// The URL has libpq's own grammar, which allows several hosts or none, and in which `+` is no space.
import { statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { didYouMean } from "../model/suggest.ts";
import { readBounded, SETTINGS_BYTES } from "../os/bounded-read.ts";
import type { Environment } from "../secrets/credentials.ts";
import { invalidBackend, malformedUrl } from "./backend-url.ts";

/** Each parameter, with its environment variable if it has one. */
const VARIABLES = {
  host: "PGHOST",
  hostaddr: "PGHOSTADDR",
  port: "PGPORT",
  dbname: "PGDATABASE",
  user: "PGUSER",
  password: "PGPASSWORD",
  passfile: "PGPASSFILE",
  service: "PGSERVICE",
  require_auth: "PGREQUIREAUTH",
  channel_binding: "PGCHANNELBINDING",
  connect_timeout: "PGCONNECT_TIMEOUT",
  options: "PGOPTIONS",
  application_name: "PGAPPNAME",
  fallback_application_name: "",
  keepalives: "",
  keepalives_idle: "",
  target_session_attrs: "PGTARGETSESSIONATTRS",
  load_balance_hosts: "PGLOADBALANCEHOSTS",
  sslmode: "PGSSLMODE",
  sslnegotiation: "PGSSLNEGOTIATION",
  sslrootcert: "PGSSLROOTCERT",
  sslcert: "PGSSLCERT",
  sslkey: "PGSSLKEY",
  sslpassword: "",
  sslcertmode: "PGSSLCERTMODE",
  sslsni: "PGSSLSNI",
  ssl_min_protocol_version: "PGSSLMINPROTOCOLVERSION",
  ssl_max_protocol_version: "PGSSLMAXPROTOCOLVERSION",
  gssencmode: "PGGSSENCMODE",
  // These are refused.
  sslcrl: "PGSSLCRL",
  sslcrldir: "PGSSLCRLDIR",
  requirepeer: "PGREQUIREPEER",
  replication: "",
  // These change nothing that Cairn does.
  client_encoding: "",
  sslcompression: "",
  keepalives_interval: "",
  keepalives_count: "",
  tcp_user_timeout: "",
  krbsrvname: "",
  gsslib: "",
  gssdelegation: "",
  max_protocol_version: "",
  // These are Cairn's own.
  schema: "",
  lease: "",
};

export type ParameterName = keyof typeof VARIABLES;
export type Parameters = Partial<Record<ParameterName, string>>;

const NAMES = Object.keys(VARIABLES) as ParameterName[];
const URL_PARTS = /^[a-z]+:\/\/(?:([^/?#]*)@)?([^/?#@]*)(?:\/([^?#@]*))?(?:\?([^#]*))?$/i;
const HOST = /^(?:\[([^\]]+)\]|([^:[\]]*))(?::(\d*))?$/;

/** @throws `invalid_backend`, which never repeats a value. */
export function postgresParameters(address: string, env: Environment): Parameters {
  const given = urlParameters(address);
  const service = given.service ?? env.PGSERVICE;
  const inherited = NAMES.flatMap((name) => (env[VARIABLES[name]] ? [[name, env[VARIABLES[name]]]] : []));
  return {
    ...(env.PGREQUIRESSL?.startsWith("1") && { sslmode: "require" }),
    ...Object.fromEntries(inherited),
    ...(service && serviceParameters(service, env)),
    ...given,
  };
}

/** A path in the user's home directory. */
export function inHome(env: Environment, name: string): string {
  return join(env.HOME || homedir(), name);
}

/**
 * The password that `~/.pgpass` has for a host, a port, a database and a user.
 * @throws a plain error that says why there is none.
 */
export function storedPassword(path: string, wanted: string[]): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isFile() && stats.mode & 0o077)
    throw new Error(`the server asks for a password, and ${path} is not used while others may read it`);
  for (const line of stats?.isFile() ? linesOf(path) : []) {
    const fields = [...`${line}:`.matchAll(/((?:\\.|[^\\:])*):/g)].map(([, field = ""]) => field);
    const plain = fields.map((field) => field.replace(/\\(.)/g, "$1"));
    if (plain[4] && wanted.every((value, index) => fields[index] === "*" || plain[index] === value)) return plain[4];
  }
  throw new Error(`the server asks for a password, and there is none in the URL, PGPASSWORD or ${path}`);
}

function urlParameters(address: string): Parameters {
  const [whole, login = "", hosts = "", database = "", query = ""] = URL_PARTS.exec(address) ?? [];
  const places = hosts.split(",").map((host) => HOST.exec(host));
  if (whole === undefined || places.includes(null)) throw malformedUrl();
  const [user = "", ...password] = login.split(":");
  const parts = {
    user,
    password: password.join(":"),
    host: places.map((place) => place?.[1] ?? place?.[2]).join(),
    port: places.map((place) => place?.[3]).join(),
    dbname: database,
  };
  const given: Parameters = {};
  for (const [name, text] of Object.entries(parts)) if (text !== "") given[name as ParameterName] = decoded(text);
  for (const pair of query.split("&").filter(Boolean)) {
    const [, name, text = ""] = /^([^=@]+)=(.*)$/s.exec(pair) ?? [];
    // An unescaped mark may have moved part of a password into what would be shown.
    if (name === undefined || (text.includes("@") && /^(host|port|dbname|schema)/.test(name))) throw malformedUrl();
    if (pair === "ssl=true") given.sslmode = "require";
    else if (name === "requiressl") given.sslmode = text.startsWith("1") ? "require" : "prefer";
    else given[knownName(name, "the backend's URL")] = decoded(name === "schema" ? text.replaceAll("+", " ") : text);
  }
  return given;
}

/** An unknown name is repeated only if it is shaped like libpq's, since it may be the rest of a password. */
function knownName(name: string, where: string): ParameterName {
  if (NAMES.includes(name as ParameterName)) return name as ParameterName;
  throw invalidBackend(
    `${where} has ${/^[a-z_]+$/.test(name) ? `the parameter ${name}, which` : "a parameter that"} Cairn does not take`,
    didYouMean(name, NAMES) ?? "It takes schema, lease, and most of libpq's parameters.",
  );
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw malformedUrl();
  }
}

function serviceParameters(service: string, env: Environment): Parameters {
  const own = env.PGSERVICEFILE || inHome(env, ".pg_service.conf");
  const paths = [own, join(env.PGSYSCONFDIR || "/etc/postgresql-common", "pg_service.conf")];
  for (const path of paths.filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile())) {
    const lines = linesOf(path).map((line) => line.trim());
    const start = lines.findIndex((line) => line.startsWith(`[${service}]`));
    if (start < 0) continue;
    const found: Parameters = {};
    for (const line of lines.slice(start + 1)) {
      if (line.startsWith("[")) break;
      const [name = "", ...value] = line.split("=");
      if (line !== "" && !line.startsWith("#")) found[knownName(name, path)] ??= value.join("=");
    }
    return found;
  }
  throw invalidBackend(
    `the service ${JSON.stringify(service)} is not in ${paths.join(" or ")}`,
    "Check PGSERVICEFILE.",
  );
}

function linesOf(path: string): string[] {
  try {
    return new TextDecoder().decode(readBounded(path, SETTINGS_BYTES)).split(/\r?\n/);
  } catch {
    throw invalidBackend(`cannot read ${path}`, "Check its permissions.");
  }
}

/** @throws `invalid_backend` unless the parameter is absent or has one of the values. */
export function choiceOf<Choice extends string>(
  given: Parameters,
  name: ParameterName,
  choices: readonly Choice[],
): Choice | undefined {
  const value = given[name] as Choice | undefined;
  if (value === undefined || choices.includes(value)) return value;
  throw invalidBackend(`the backend's ${name} is not one that Cairn takes`, `It is one of ${choices.join(", ")}.`);
}
