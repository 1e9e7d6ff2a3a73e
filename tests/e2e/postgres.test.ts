import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync } from "node:fs";
import { storedText } from "../support/leaks.ts";
import { postgresPrograms } from "../support/postgres.ts";
import { actionsOf, directories, projects } from "../support/project.ts";
import { linkMirror, providerDir } from "../support/terraform.ts";
import { suiteNeeding, tool } from "../support/tools.ts";

const project = projects();
const directory = directories();
const psql = (url, sql) =>
  execFileSync(tool("psql"), ["-XAtwc", sql, url], { encoding: "utf8", env: {}, stdio: "pipe" }).trim();

suiteNeeding([tool("postgres"), providerDir("postgresql"), providerDir("random")], "examples/postgres", () => {
  test("one up starts a server and fills it, and its objects are then updated, replaced, repaired and imported", async () => {
    const shared = directory();
    chmodSync(shared, 0o755);
    const site = project("postgres", {
      CAIRN_PLUGIN_PATH: linkMirror(directory(), ["postgresql", "random"]),
      TMPDIR: shared,
    });
    await site.ok(["config", "set", "bin", postgresPrograms(shared)]);
    const up = () => site.json(["up", "--yes"]);
    const unchanged = () => site.json(["plan", "--detailed-exitcode"]);

    const first = await site.json(["plan", "--detailed-exitcode"], { code: 2 });
    expect(actionsOf(first)).toMatchObject({
      "Role app": "deferred",
      "Database app": "deferred",
      "Command server": "create",
    });
    let url = "";
    try {
      expect((await up()).summary).toMatchObject({ create: 7, deferred: 0 });
      url = (await site.ok(["output", "url", "--show-secrets"])).stdout.trim();
      const { password, port } = new URL(url);
      expect(psql(url, "select current_user, current_database()")).toBe("app|app");
      expect(() => psql(url.replace(password, "wrong"), "select 1")).toThrow("password authentication failed");
      expect(await unchanged()).toMatchObject({ summary: { same: 7 }, drift: [], outputs: { port: Number(port) } });

      await site.ok(["config", "set", "connections", "20"]);
      await site.ok(["config", "set", "encoding", "SQL_ASCII"]);
      expect(actionsOf(await up())).toEqual({ "Role app": "update", "Database app": "replace" });
      expect(
        psql(url, "select rolconnlimit, current_setting('server_encoding') from pg_roles where rolname = 'app'"),
      ).toBe("20|SQL_ASCII");

      psql(url, "alter database app connection limit 3");
      const repaired = await up();
      expect(repaired.drift).toMatchObject([
        { name: "app", diff: [{ path: ["connectionLimit"], before: -1, after: 3 }] },
      ]);
      expect(actionsOf(repaired)).toEqual({ "Database app": "update" });
      expect(psql(url, "select datconnlimit from pg_database where datname = 'app'")).toBe("-1");

      psql(url, "create schema reports");
      const schema = `new postgresql.Schema("reports", { name: "reports", database: database.name }, { provider, import: "app.reports" });`;
      site.write({ "index.ts": `${site.read("index.ts")}\n${schema}\n` });
      expect(actionsOf(await up())).toEqual({ "Schema reports": "import" });
      expect((await unchanged()).summary.same).toBe(8);

      // A password that is drawn for one run reaches the server through a write-only attribute, and is stored nowhere.
      const batch = `import { writeFileSync } from "node:fs";
        import * as random from "cairn/providers/random";
        const drawn = new random.ephemeral.Password("batch", { length: 20, special: false }).result;
        drawn.apply((text) => writeFileSync("drawn", text));
        new postgresql.Role("batch", { name: "batch", login: true, passwordWo: drawn, passwordWoVersion: "1" }, { provider });`;
      site.write({
        "index.ts": site.read("index.ts") + batch,
        "cairn.yaml": `${site.read("cairn.yaml")}  random: { source: hashicorp/random }\n`,
      });
      expect(actionsOf(await up())).toEqual({ "Role batch": "create" });
      const drawn = site.read("drawn");
      expect(psql(url.replace(`app:${password}`, `batch:${drawn}`), "select current_user")).toBe("batch");
      expect((await site.ok(["stack", "export", "--show-secrets"])).stdout).not.toContain(drawn);
      await unchanged();
      expect(storedText(site.path(".cairn"))).not.toContain(password);
    } finally {
      await site.ok(["destroy", "--yes"]);
    }
    expect(() => psql(url, "select 1")).toThrow("Connection refused");
    expect(readdirSync(shared).filter((name) => name.startsWith("cairn-"))).toEqual([]);
  });
});
