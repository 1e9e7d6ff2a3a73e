import { expect, setDefaultTimeout, test } from "bun:test";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { THIS_PLATFORM } from "../../lib/install/platform.ts";
import { sha256, tarball } from "../support/archives.ts";
import { lockOf, NEEDED, OTHER, registryWorld, small, TOKEN } from "../support/installing.ts";
import { startServer } from "../support/registry.ts";
import { suiteNeeding } from "../support/tools.ts";

setDefaultTimeout(120_000);

suiteNeeding(NEEDED, "installing and pinning providers", () => {
  const { world, directory, serve, online, usingNull, tofuInit } = registryWorld();

  test("a private registry serves OpenTofu and Cairn alike, and both lock the same hashes", async () => {
    const { registry, real, version } = world;
    registry.token = TOKEN;
    const source = `${registry.host}/hashicorp/null`;
    const peer = await tofuInit(source, `credentials "${registry.host}" { token = "${TOKEN}" }\n`);
    expect(peer.stdout).toContain(registry.publisher.id);

    const p = online({});
    const refused = await p.ok(["provider", "add", source], { code: 1 });
    expect(refused.stderr).toContain("Set CAIRN_TOKEN_localhost");
    expect(p.read("cairn.yaml")).not.toContain("null");

    const added = await p.ok(["provider", "add", source, "--events", p.path("events")], {
      env: { CAIRN_TOKEN_localhost: TOKEN },
    });
    expect(added.stderr).toContain(`signed by the key ${registry.publisher.id}`);
    expect(p.read("events")).toContain(`"bytes":${real.length}`);
    expect(parse(p.read("cairn.yaml")).providers.null.version).toBe(`~> ${version.replace(/\.\d+$/, "")}`);
    const { hashes } = lockOf(p).null;
    expect(Object.keys(hashes).sort()).toEqual([OTHER, THIS_PLATFORM].sort());
    expect(Object.values(hashes).flat().sort()).toEqual(peer.hashes.sort());
    expect((await p.json(["up", "--yes"], { env: { CAIRN_OFFLINE: "1" } })).summary.create).toBe(1);
  });

  test("runs that start together share one download, and a changed cache is refused", async () => {
    const { registry } = world;
    const home = { CAIRN_HOME: directory() };
    const all = [usingNull(home), usingNull(home), usingNull(home)];
    const reports = await Promise.all(all.map((p) => p.json(["plan"])));
    expect(reports.map((report) => report.summary.create)).toEqual([1, 1, 1]);
    expect(registry.requests.filter(({ path }) => path.endsWith(".zip"))).toHaveLength(1);
    expect(new Set(all.map((p) => p.read("cairn.lock"))).size).toBe(1);

    registry.requests = [];
    const [{ path }] = (await all[0].json(["provider", "ls"])).providers;
    appendFileSync(path, "x");
    expect((await all[0].error(["plan"])).code).toBe("hash_mismatch");
    expect(registry.requests).toEqual([]);
  });

  test("a lock from another kind of machine verifies here and is not rewritten", async () => {
    const { registry, real, version } = world;
    const p = usingNull();
    const lock = `format: 1\r\nproviders:\r\n  "null": ${JSON.stringify({
      source: `${registry.host}/hashicorp/null`,
      version,
      hashes: {
        [OTHER]: [`zh:${sha256(small("null"))}`, `h1:${"A".repeat(43)}=`],
        [THIS_PLATFORM]: [`zh:${sha256(real)}`],
      },
    })}\r\n`;
    p.write({ "cairn.lock": lock });
    await p.ok(["up", "--yes"]);
    expect((await p.json(["provider", "install"])).lockChanged).toBe(false);
    expect(p.read("cairn.lock")).toBe(lock);

    p.write({ "cairn.lock": lock.replace(sha256(real), "0".repeat(64)) });
    for (const args of [["plan"], ["provider", "install"]]) {
      expect((await p.error(args)).code).toBe("hash_mismatch");
    }
  });

  test("offline, a missing provider fails before any change, with the places searched and the way to a mirror", async () => {
    const { registry } = world;
    const empty = directory();
    const p = usingNull({ CAIRN_OFFLINE: "1", CAIRN_PLUGIN_PATH: empty });
    p.write({ "index.ts": `import { File } from "cairn/builtin";\nnew File("a", { path: "a", content: "" });\n` });
    const { stderr } = await p.ok(["up", "--yes"], { code: 1 });
    for (const part of ["hashicorp/null", empty, p.env.CAIRN_HOME, "cairn provider mirror"])
      expect(stderr).toContain(part);
    expect(p.exists("a")).toBe(false);
    expect(registry.requests).toEqual([]);
  });

  test("versions follow the constraint and then the lock, until an upgrade", async () => {
    const { registry } = world;
    const publish = (each, options) =>
      registry.publish("acme/a", each, { [THIS_PLATFORM]: small("a", each), [OTHER]: small("a") }, options);
    for (const each of ["3.1.0", "3.9.0", "3.10.0", "3.11.0-rc1", "4.0.0"]) publish(each);
    publish("3.12.0", { protocols: ["7.0"] });
    const p = online({});
    const chosen = async (...args) => (await p.json(["provider", "install", ...args])).providers[0].version;
    const require = (text) =>
      p.write({
        "cairn.yaml": `name: test\nproviders:\n  a:\n    source: ${registry.host}/acme/a\n    version: ${text}\n`,
      });
    require("~> 3.2");
    expect(await chosen()).toBe("3.10.0");
    publish("3.10.1");
    expect(await chosen()).toBe("3.10.0");
    expect(await chosen("--upgrade")).toBe("3.10.1");
    require("3.10");
    expect((await p.error(["plan"])).code).toBe("lock_outdated");
    expect(await chosen("--platform", OTHER)).toBe("3.10.0");
    expect(lockOf(p).a.hashes[OTHER].map((hash) => hash.slice(0, 2))).toEqual(["h1", "zh"]);
    require("~> 5.0");
    expect((await p.error(["provider", "install"])).code).toBe("version_not_found");
  });

  test("a Pulumi plugin is added from its URL or a mirror and pinned, and is never fetched by a run", async () => {
    const server = await serve(startServer());
    const name = (platform) => `pulumi-resource-demo-v1.2.3-${platform.replace("_", "-")}.tar.gz`;
    const archive = tarball({ "pulumi-resource-demo": "#!/bin/sh\n", "lib/data": "x" });
    server.files.set(`/1.2.3/${name(THIS_PLATFORM)}`, archive);
    server.files.set("/1.2.3/pulumi-demo_1.2.3_checksums.txt", `${"a".repeat(64)}  ${name(OTHER)}\n`);
    const p = online({});
    const { provider } = await p.json(["provider", "add", "pulumi:demo@1.2.3", "--url", `${server.url}/\${VERSION}`]);
    expect(readFileSync(join(provider.path, "../lib/data"), "utf8")).toBe("x");
    expect(lockOf(p).demo.hashes[THIS_PLATFORM]).toContain(`zh:${sha256(archive)}`);
    expect(lockOf(p).demo.hashes[OTHER]).toEqual([`zh:${"a".repeat(64)}`]);

    await p.ok(["provider", "mirror", "out"]);
    server.root = p.path("out");
    server.requests = [];
    const fresh = { CAIRN_HOME: directory() };
    p.write({
      "index.ts": `import * as cairn from "cairn";\nnew cairn.CustomResource("demo:index:Thing", "a", {});\n`,
    });
    const [missing] = (await p.json(["plan"], { code: 1, env: fresh })).errors;
    expect(missing).toMatchObject({ code: "provider_missing", message: expect.stringContaining("pulumi:demo 1.2.3") });
    expect(server.requests).toEqual([]);

    const pulumi = online({}, { CAIRN_MIRROR: server.url });
    pulumi.write({ "cairn.yaml": null, "Pulumi.yaml": "name: test\nruntime: nodejs\n" });
    await pulumi.ok(["provider", "add", "pulumi:demo@1.2.3"]);
    expect(pulumi.read("Pulumi.yaml")).toBe("name: test\nruntime: nodejs\n");
    server.files.set(`/${name(THIS_PLATFORM)}`, tarball({ "pulumi-resource-demo": "changed" }));
    expect((await pulumi.error(["provider", "install"], { env: fresh })).code).toBe("hash_mismatch");
  });
});
