import { expect, test } from "bun:test";
import { spawnSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { storedText } from "../support/leaks.ts";
import { actionsOf, command, compiled, directories, executable, projects, underDeno } from "../support/project.ts";
import { providerDir } from "../support/terraform.ts";
import { suiteNeeding, tool } from "../support/tools.ts";

const project = projects();
const directory = directories();

function verifies(site, name) {
  const args = ["verify", "-CAfile", "out/ca.pem", "-purpose", "sslserver", "-verify_hostname", name, "out/server.pem"];
  return spawnSync(tool("openssl"), args, { cwd: site.dir }).status === 0;
}

suiteNeeding([tool("openssl"), ...["tls", "random", "local"].map(providerDir)], "examples/private-ca", () => {
  test("a lone copy of the executable deploys, changes, repairs and destroys it, and shows no secret", async () => {
    const alone = directory();
    copyFileSync(executable, join(alone, "cairn"));
    const site = project("private-ca", command === underDeno ? {} : { PATH: alone });
    const options = { command: command === underDeno ? command : [join(alone, "cairn")] };
    const events = join(directory(), "events");
    let shown = "";
    const cairn = async (...args) => {
      const result = await site.ok(args, options);
      shown += result.stdout + result.stderr;
      if (site.exists(".cairn")) shown += storedText(site.path(".cairn"));
      return args.includes("--json") ? JSON.parse(result.stdout) : result.stdout;
    };

    expect((await cairn("plan", "--json")).summary.create).toBe(10);
    expect(site.exists("out")).toBe(false);
    await cairn("up", "--yes", "--events", events);
    shown += readFileSync(events, "utf8");
    expect([verifies(site, "app.example.test"), verifies(site, "db.example.test")]).toEqual([true, false]);
    expect(statSync(site.path("out/server.key")).mode & 0o777).toBe(0o600);
    const [ca, key, password] = ["ca.pem", "server.key", "password"].map((name) => site.read(`out/${name}`));
    expect(password).toHaveLength(24);
    expect((await site.ok(["output", "password", "--show-secrets"], options)).stdout.trim()).toBe(password);

    const second = await cairn("plan", "--detailed-exitcode", "--json");
    expect(second).toMatchObject({ summary: { same: 10 }, drift: [], outputs: { password: "[secret]" } });

    await cairn("config", "set", "dnsName", "db.example.test");
    expect(await cairn("plan")).toContain("dnsNames");
    expect(actionsOf(await cairn("up", "--yes", "--json"))).toEqual({
      "CertRequest server": "replace",
      "LocallySignedCert server": "replace",
      "File server.pem": "replace",
    });
    expect([verifies(site, "app.example.test"), verifies(site, "db.example.test")]).toEqual([false, true]);
    expect([site.read("out/ca.pem"), site.read("out/server.key")]).toEqual([ca, key]);

    site.write({ "out/server.key": null });
    const drifted = await cairn("plan", "--json");
    expect(drifted.drift).toMatchObject([{ name: "server.key", action: "delete" }]);
    expect(actionsOf(drifted)).toEqual({ "SensitiveFile server.key": "create" });
    await cairn("up", "--yes");
    expect(site.read("out/server.key")).toBe(key);

    await cairn("state", "show", "admin");
    await cairn("destroy", "--yes");
    expect(readdirSync(site.path("out"))).toEqual([]);
    expect(await cairn("state", "ls", "--json")).toEqual([]);

    expect(shown).toContain("BEGIN CERTIFICATE");
    expect(shown).not.toContain("PRIVATE KEY");
    for (const hidden of [
      password,
      JSON.stringify(password).slice(1, -1),
      btoa(password),
      key.split("\n")[1],
      btoa(key),
    ]) {
      expect(shown).not.toContain(hidden);
    }
  });

  test("Deno deploys it, and the executable carries on from there", async () => {
    const site = project("private-ca");
    await site.ok(["up", "--yes"], { command: underDeno });
    expect(verifies(site, "app.example.test")).toBe(true);
    await site.ok(["plan", "--detailed-exitcode"], compiled);
    await site.ok(["destroy", "--yes"], { command: underDeno });
    expect(readdirSync(site.path("out"))).toEqual([]);
  });
});
