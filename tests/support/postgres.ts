import { execFileSync, spawnSync } from "node:child_process";
import {
  chmodSync,
  chownSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { machine, tmpdir } from "node:os";
import { join } from "node:path";
import { freePort, serverProcess } from "./server.ts";
import { tool, tools } from "./tools.ts";

const NOBODY = 65534;

/** PostgreSQL refuses to run as root. */
const unprivileged = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

/** The directory of PostgreSQL's programs. If the unprivileged user can't reach them, they are copied under `base`. */
export function postgresPrograms(base) {
  const conda = realpathSync(join(tools, "conda"));
  if (spawnSync(tool("postgres"), ["--version"], { ...unprivileged, cwd: "/" }).status === 0) return join(conda, "bin");
  const parts = ["bin", "lib", "share"].map((part) => join(conda, part));
  const copy = join(base, "postgres");
  mkdirSync(copy, { recursive: true });
  if (spawnSync("cp", ["-al", ...parts, copy]).status !== 0) execFileSync("cp", ["-af", ...parts, copy]);
  return join(copy, "bin");
}

/**
 * A real PostgreSQL on loopback, which asks for a password. With `tls` it has a certificate for 127.0.0.1, `ca`,
 * and trusts clients that it signed. `rules` are lines for the top of pg_hba.conf.
 */
export async function startPostgres({ tls = false, rules } = {}) {
  const base = mkdtempSync(join(tmpdir(), "cairn-postgres-"));
  const own = (path) => unprivileged.uid && chownSync(path, NOBODY, NOBODY);
  own(base);
  const bin = postgresPrograms(base);
  const [user, password, port] = ["admin", "pg/p@ss-7f3a91c2", await freePort()];
  const [data, ca, key] = [join(base, "data"), join(base, "server.crt"), join(base, "server.key")];
  const options = { ...unprivileged, cwd: base, env: { PATH: "/usr/bin:/bin", TZ: "GMT" } };
  writeFileSync(join(base, "password"), password);
  const init = [
    "-D",
    data,
    "-U",
    user,
    "-A",
    "scram-sha-256",
    "--pwfile=password",
    "--no-sync",
    "--no-locale",
    "-E",
    "UTF8",
  ];
  execFileSync(join(bin, "initdb"), init, { ...options, stdio: "pipe" });
  const settings = [
    "listen_addresses=127.0.0.1",
    `port=${port}`,
    `unix_socket_directories=${base}`,
    "fsync=off",
    "max_connections=200",
  ];
  if (tls) {
    const subject = ["-subj", "/CN=test database", "-addext", "subjectAltName=IP:127.0.0.1"];
    const request = ["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", ...subject];
    execFileSync(tool("openssl"), [...request, "-keyout", key, "-out", ca], { stdio: "pipe" });
    chmodSync(key, 0o600);
    own(key);
    settings.push("ssl=on", `ssl_cert_file=${ca}`, `ssl_key_file=${key}`, `ssl_ca_file=${ca}`);
  }
  const hba = join(data, "pg_hba.conf");
  if (rules) writeFileSync(hba, `${rules}\n${readFileSync(hba, "utf8")}`);
  const server = serverProcess({
    command: join(bin, "postgres"),
    args: ["-D", data, ...settings.flatMap((setting) => ["-c", setting])],
    options,
    ready: (log) => log.includes("ready to accept connections"),
    crashSignal: "SIGQUIT",
  });
  await server.start();
  return {
    ...server,
    port,
    user,
    password,
    ca,
    key,
    socketDir: base,
    url: `postgres://${user}:${encodeURIComponent(password)}@127.0.0.1:${port}/postgres`,
    /** What `psql` prints for a statement, with no headings. */
    sql: (text) =>
      execFileSync(tool("psql"), ["-XAtq", "-h", "127.0.0.1", "-p", String(port), "-U", user, "-c", text, "postgres"], {
        env: { PGPASSWORD: password },
        encoding: "utf8",
        maxBuffer: 2 ** 28,
      }).trim(),
    async stop() {
      await server.crash();
      rmSync(base, { recursive: true, force: true });
    },
  };
}

export const pgbouncer = join(tools, "pgbouncer/usr/sbin/pgbouncer");

/** PostgreSQL behind PgBouncer in a pool mode. `url` leads to the pooler, and `sql` goes past it. */
export async function startPooledPostgres(mode) {
  const postgres = await startPostgres();
  const base = mkdtempSync(join(tmpdir(), "cairn-pgbouncer-"));
  const port = await freePort();
  chmodSync(base, 0o755);
  writeFileSync(join(base, "users"), `"${postgres.user}" "${postgres.password}"\n`);
  const settings = [
    "[databases]",
    `postgres = host=127.0.0.1 port=${postgres.port}`,
    "[pgbouncer]",
    "listen_addr = 127.0.0.1",
    `listen_port = ${port}`,
    "unix_socket_dir =",
    "auth_type = md5",
    "auth_file = users",
    `pool_mode = ${mode}`,
    "default_pool_size = 150",
    "max_client_conn = 400",
  ];
  writeFileSync(join(base, "pgbouncer.ini"), `${settings.join("\n")}\n`);
  const libraries = join(tools, "pgbouncer/usr/lib", `${machine()}-linux-gnu`);
  const pooler = serverProcess({
    command: pgbouncer,
    args: [...(unprivileged.uid ? ["--user=nobody"] : []), "pgbouncer.ini"],
    options: { cwd: base, env: { LD_LIBRARY_PATH: libraries } },
    ready: (log) => log.includes("process up"),
    crashSignal: "SIGKILL",
  });
  await pooler.start();
  return {
    ...postgres,
    url: postgres.url.replace(`:${postgres.port}/`, `:${port}/`),
    // After a failed login the pooler turns clients away for a while.
    async start() {
      await pooler.crash();
      await postgres.start();
      await pooler.start();
    },
    async stop() {
      await pooler.crash();
      await postgres.stop();
      rmSync(base, { recursive: true, force: true });
    },
  };
}
