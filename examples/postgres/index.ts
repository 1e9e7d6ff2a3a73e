// Starts a PostgreSQL, then manages a role and a database in it. The server's port is not known until it runs, so the
// first plan defers those two, and `cairn up` plans them in a second round.
//   cairn config set bin /usr/lib/postgresql/17/bin      (where initdb and pg_ctl are)
import * as cairn from "cairn";
import { Command, Password } from "cairn/builtin";
import * as postgresql from "cairn/providers/postgresql";

const config = new cairn.Config();
const script = (step: string) => ["sh", "server.sh", step];

const directory = new Command("directory", { create: script("make"), delete: 'rm -r "$CAIRN_COMMAND_STDOUT"' });
const env = { DIR: directory.stdout, BIN: config.require("bin") };
const adminPassword = new Password("admin", { special: false });
const cluster = new Command("cluster", { create: script("init"), env, stdin: adminPassword.result });
const server = new Command("server", { create: script("start"), delete: script("stop"), env }, { dependsOn: cluster });

export const port = server.stdout.apply(Number);
const provider = new postgresql.Provider("server", {
  host: "127.0.0.1",
  port,
  username: "postgres",
  password: adminPassword.result,
  sslmode: "disable",
});

const appPassword = new Password("app", { special: false });
const role = new postgresql.Role(
  "app",
  { name: "app", login: true, password: appPassword.result, connectionLimit: config.getNumber("connections") ?? 10 },
  { provider },
);
const database = new postgresql.Database(
  "app",
  { name: "app", owner: role.name, encoding: config.get("encoding") ?? "UTF8" },
  { provider },
);

export const url = cairn.interpolate`postgres://${role.name}:${appPassword.result}@127.0.0.1:${port}/${database.name}`;
