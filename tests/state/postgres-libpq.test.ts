// Gives each URL and environment to psql and to Cairn. Both must fail, or both get the same session.
import { afterAll, beforeAll, expect, setDefaultTimeout, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PostgresConnection } from "../../lib/state/postgres-connection.ts";
import { postgresSettings } from "../../lib/state/postgres-settings.ts";
import { startPostgres } from "../support/postgres.ts";
import { directories } from "../support/project.ts";
import { freePort } from "../support/server.ts";
import { suiteNeeding, tool } from "../support/tools.ts";

setDefaultTimeout(120_000);
const directory = directories();

const SESSION = `SELECT concat_ws(' ', CASE WHEN ssl THEN version ELSE 'plain' END, current_user, current_database(),
  current_setting('search_path'), nullif(nullif(current_setting('application_name'), 'psql'), 'cairn')) AS session
  FROM pg_stat_ssl WHERE pid = pg_backend_pid()`;
const RULES = `host all trusted 127.0.0.1/32 trust
host all clear 127.0.0.1/32 password
hostssl all plain_only 127.0.0.1/32 reject
hostnossl all tls_only 127.0.0.1/32 reject
hostssl all signed 127.0.0.1/32 cert`;

// Each is: whether it connects, the URL, the environment, and files in the home directory.
// TLS is a server with a certificate for 127.0.0.1, PLAIN one with no TLS, and SILENT a port that never answers.
const CASES = [
  [true, "admin:PW@TLS/postgres"],
  [true, "admin:PW@PLAIN/postgres"],
  [false, "admin:wrong@TLS/postgres"],
  [false, "admin@TLS/postgres"],
  [false, "admin:PW@TLS/nowhere"],
  [true, "admin:PW@TLS/postgres?sslmode=disable"],
  [true, "admin:PW@TLS/postgres?sslmode=allow"],
  [true, "tls_only:a+b@TLS/postgres?sslmode=allow"],
  [true, "plain_only@TLS/postgres?password=a+b"],
  [false, "admin:PW@PLAIN/postgres?sslmode=require"],
  [false, "admin:PW@PLAIN/postgres?ssl=true"],
  [false, "admin:PW@PLAIN/postgres", { PGSSLMODE: "require" }],
  [true, "admin:PW@TLS/postgres?sslmode=require&sslrootcert=/nowhere"],
  [false, "admin:PW@TLS/postgres?sslmode=require&sslrootcert=OTHER"],
  [false, "admin:PW@TLS/postgres?sslmode=require", {}, { ".postgresql/root.crt": "OTHER" }],
  [true, "admin:PW@TLS/postgres?sslrootcert=OTHER"],
  [false, "admin:PW@TLS/postgres?sslmode=verify-ca"],
  [false, "admin:PW@TLS/postgres?sslmode=verify-full"],
  [true, "admin:PW@TLS/postgres?sslmode=verify-full", {}, { ".postgresql/root.crt": "ROOT" }],
  [true, "admin:PW@localhost:PORT/postgres?sslmode=verify-ca&sslrootcert=ROOT"],
  [false, "admin:PW@localhost:PORT/postgres?sslmode=verify-full&sslrootcert=ROOT"],
  [false, "admin:PW@db.test:PORT/postgres?hostaddr=127.0.0.1&sslmode=verify-full&sslrootcert=ROOT"],
  [true, "admin:PW@db.test:PORT/postgres?hostaddr=127.0.0.1"],
  [false, "admin:PW@TLS/postgres?sslrootcert=system"],
  [false, "admin:PW@PLAIN/postgres?sslrootcert=system"],
  [false, "admin:PW@PLAIN/postgres", { PGSSLROOTCERT: "system" }],
  [true, "admin:PW@TLS/postgres?sslrootcert=system", { SSL_CERT_FILE: "ROOT" }],
  [false, "admin:PW@localhost:PORT/postgres?sslrootcert=system", { SSL_CERT_FILE: "ROOT" }],
  [false, "admin:PW@TLS/postgres?sslrootcert=system&sslmode=require", { SSL_CERT_FILE: "ROOT" }],
  [true, "admin:PW@TLS/postgres?sslmode=require&sslnegotiation=direct"],
  [false, "admin:PW@TLS/postgres?sslnegotiation=direct"],
  [true, "admin:PW@TLS/postgres?ssl_max_protocol_version=TLSv1.2"],
  [true, "admin:PW@TLS/postgres?channel_binding=require"],
  [false, "admin:PW@PLAIN/postgres?channel_binding=require"],
  [false, "clear:a+b@TLS/postgres?channel_binding=require"],
  [false, "trusted@TLS/postgres", { PGCHANNELBINDING: "require" }],
  [true, "admin:PW@TLS/postgres?require_auth=md5,scram-sha-256"],
  [false, "clear:a+b@TLS/postgres?require_auth=!md5,!password"],
  [false, "trusted@TLS/postgres?require_auth=scram-sha-256"],
  [true, "signed@TLS/postgres?sslcert=CERT&sslkey=KEY"],
  [true, "signed@TLS/postgres", {}, { ".postgresql/postgresql.crt": "CERT", ".postgresql/postgresql.key": "KEY" }],
  [true, "signed@TLS/postgres?sslcert=CERT&sslkey=LOCKED&sslpassword=sesame"],
  [false, "signed@TLS/postgres?sslcert=CERT&sslkey=SHARED"],
  [false, "signed@TLS/postgres?sslcert=CERT&sslkey=KEY&sslcertmode=disable"],
  [true, "admin:PW@TLS/postgres?application_name=deploy+1%202&options=-c%20search_path%3Dinfra"],
  [true, "", { PGHOST: "127.0.0.1", PGPORT: "PORT", PGUSER: "trusted", PGDATABASE: "postgres", PGAPPNAME: "ci" }],
  [true, "admin:PW@/postgres?host=SOCKET&port=PORT&sslmode=verify-full"],
  [true, "TLS?user=trusted&dbname=template1&keepalives_idle=30&client_encoding=UTF8&gssencmode=disable"],
  [true, "clear@TLS/postgres", {}, { ".pgpass": "# team\r\nother:*:*:*:no\r\n127.0.0.1:*:postgres:clear:a\\+b\r\n" }],
  [
    true,
    "?service=infra",
    {},
    { ".pg_service.conf": "[infra]\nhost=127.0.0.1\nport=PORT\nuser=trusted\ndbname=postgres" },
  ],
  [false, "trusted@TLS/postgres?service=nowhere"],
  [true, "admin:PW@CLOSED,TLS/postgres"],
  [true, "admin:PW@SILENT,TLS/postgres?connect_timeout=1"],
  [false, "admin:PW@TLS/postgres?connect_timeout=soon"],
  [true, "admin:PW@TLS/postgres?target_session_attrs=read-write"],
  [true, "admin:PW@TLS/postgres?target_session_attrs=prefer-standby"],
  [false, "admin:PW@TLS/postgres?target_session_attrs=standby"],
  [false, "admin:PW@TLS/postgres?gssencmode=require"],
  [false, "admin:PW@TLS/postgres?sslmod=require"],
].map(([connects, url, env = {}, files = {}]) => ({ connects, url, env, files }));

suiteNeeding([tool("postgres"), tool("psql"), tool("openssl")], "PostgreSQL's settings", () => {
  const servers = [];
  let words = {};
  const fill = (text) => text.replace(/\b[A-Z]{2,}\b/g, (word) => words[word] ?? word);

  beforeAll(async () => {
    const [tls, plain] = await Promise.all([startPostgres({ tls: true, rules: RULES }), startPostgres()]);
    const silent = Bun.listen({ hostname: "127.0.0.1", port: 0, socket: { data() {} } });
    servers.push(tls, plain, { stop: () => silent.stop(true) });
    const users = ["trusted", "clear", "plain_only", "tls_only", "signed"];
    tls.sql(users.map((name) => `CREATE USER ${name} PASSWORD 'a+b'`).join(";"));
    const cwd = directory();
    const openssl = (...args) => execFileSync(tool("openssl"), args, { cwd, stdio: "pipe" });
    const make = ["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"];
    openssl(...make, "-subj", "/CN=other", "-keyout", "unused", "-out", "OTHER");
    openssl(...make, "-subj", "/CN=signed", "-keyout", "KEY", "-out", "CERT", "-CA", tls.ca, "-CAkey", tls.key);
    openssl("pkey", "-in", "KEY", "-out", "LOCKED", "-aes128", "-passout", "pass:sesame");
    openssl("pkey", "-in", "KEY", "-out", "SHARED");
    chmodSync(join(cwd, "SHARED"), 0o644);
    words = {
      ...Object.fromEntries(["OTHER", "CERT", "KEY", "LOCKED", "SHARED"].map((name) => [name, join(cwd, name)])),
      ROOT: tls.ca,
      PW: encodeURIComponent(tls.password),
      PORT: tls.port,
      SOCKET: tls.socketDir,
      TLS: `127.0.0.1:${tls.port}`,
      PLAIN: `127.0.0.1:${plain.port}`,
      SILENT: `127.0.0.1:${silent.port}`,
      CLOSED: `127.0.0.1:${await freePort()}`,
    };
  });
  afterAll(() => Promise.all(servers.map((server) => server.stop())));

  async function byPsql(url, env) {
    const psql = Bun.spawn([tool("psql"), "-XAtqw", "-c", SESSION, url], { env, stderr: "ignore" });
    return (await psql.exited) === 0 ? (await psql.stdout.text()).trim() : "fails";
  }

  async function byCairn(url, env) {
    try {
      const connection = await PostgresConnection.open(postgresSettings(url, env));
      return (await connection.query(SESSION).finally(() => connection.close()))[0].session;
    } catch (error) {
      expect(error.code).toMatch(/^(invalid_backend|backend_refused|backend_unavailable)$/);
      return "fails";
    }
  }

  test.each(CASES)("postgres://$url with $env and $files is as for psql", async ({ connects, url, env, files }) => {
    const HOME = directory();
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(HOME, name)), { recursive: true });
      writeFileSync(join(HOME, name), words[text] ? readFileSync(words[text]) : fill(text), { mode: 0o600 });
    }
    const given = [`postgres://${fill(url)}`, { HOME, ...JSON.parse(fill(JSON.stringify(env))) }];
    const [expected, found] = await Promise.all([byPsql(...given), byCairn(...given)]);
    expect(expected !== "fails").toBe(connects);
    expect(found).toBe(expected);
  });

  test("no password is sent by a method that the settings rule out", async () => {
    const received = [];
    const closed = Promise.withResolvers();
    const askInClear = Buffer.from([82, 0, 0, 0, 8, 0, 0, 0, 3]);
    const socket = {
      data: (peer, bytes) => received.push(`${bytes}`) && peer.write(askInClear),
      close: closed.resolve,
    };
    using server = Bun.listen({ hostname: "127.0.0.1", port: 0, socket });
    const url = `postgres://ann:planted@127.0.0.1:${server.port}/db?sslmode=disable&require_auth=scram-sha-256`;
    expect(await byCairn(url, { HOME: directory() })).toBe("fails");
    await closed.promise;
    expect(received).toEqual([expect.not.stringContaining("planted")]);
  });
});
