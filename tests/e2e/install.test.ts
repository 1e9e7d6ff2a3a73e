import { afterAll, beforeAll, beforeEach, expect, setDefaultTimeout, test } from "bun:test";
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { THIS_PLATFORM } from "../../lib/install/platform.ts";
import { sha256, tarball, zip } from "../support/archives.ts";
import { directories, projects, underDeno } from "../support/project.ts";
import { privateAuthority, startProxy, startRegistry, startServer } from "../support/registry.ts";
import { signingKey } from "../support/signing.ts";
import { providerDir } from "../support/terraform.ts";
import { suiteNeeding, tool } from "../support/tools.ts";

setDefaultTimeout(120_000);
const directory = directories();
const project = projects();

const NULL = providerDir("null");
const OTHER = THIS_PLATFORM === "darwin_arm64" ? "linux_amd64" : "darwin_arm64";
const TOKEN = "token-8f3a1c5e9b";
const PROGRAM = `import { Resource } from "cairn/providers/null";\nexport const id = new Resource("a", {}).id;\n`;

const filesIn = (dir) =>
  existsSync(dir) ? readdirSync(dir, { recursive: true }).filter((name) => statSync(join(dir, name)).isFile()) : [];
const lockOf = (p) => parse(p.read("cairn.lock"), { schema: "failsafe" }).providers;

suiteNeeding([NULL, tool("tofu"), tool("openssl")], "installing providers", () => {
  let [authority, registry, real, version] = [];
  const servers = [];

  /** A package that only has to be fetched. */
  const small = (type, text = "") => zip({ [`terraform-provider-${type}`]: `#!/bin/sh\n# ${text}\n` });
  const serve = async (starting) => servers[servers.push(await starting) - 1];

  /** A project that may use the network. Its only sources are on loopback, or `env` names a mirror for them. */
  const online = (providers, env = {}) =>
    project(
      { "cairn.yaml": `name: test\nproviders: ${JSON.stringify(providers)}\n`, "index.ts": PROGRAM },
      { CAIRN_OFFLINE: "", CAIRN_PLUGIN_PATH: "", SSL_CERT_FILE: authority.ca, ...env },
    );
  const usingNull = (env) => online({ null: { source: `${registry.host}/hashicorp/null` } }, env);

  async function tofu(source, settings, args) {
    const p = project({
      "main.tf": `terraform {\n required_providers {\n null = { source = "${source}" }\n }\n}\n`,
      "tofu.rc": settings,
    });
    const env = { TF_CLI_CONFIG_FILE: p.path("tofu.rc"), SSL_CERT_FILE: authority.ca };
    return { p, ...(await p.ok(args, { command: [tool("tofu")], env })) };
  }

  async function tofuInit(source, settings) {
    const { p, stdout } = await tofu(source, settings, ["init", "-no-color"]);
    return { stdout, hashes: p.read(".terraform.lock.hcl").match(/(?:h1|zh):[^"]+/g) };
  }

  beforeAll(async () => {
    authority = privateAuthority(directory());
    registry = await serve(startRegistry(authority));
    [version] = readdirSync(NULL);
    const dir = join(NULL, version, THIS_PLATFORM);
    const [name] = readdirSync(dir);
    real = zip({ [name]: readFileSync(join(dir, name)), "docs/LICENSE": "text", "README.md": "text" });
    registry.publish("hashicorp/null", version, { [THIS_PLATFORM]: real, [OTHER]: small("null") });
  }, 120_000);
  beforeEach(() => void Object.assign(registry, { requests: [], token: undefined, intercept: undefined }));
  afterAll(() => {
    for (const server of servers) server.close();
  });

  test("a private registry serves OpenTofu and Cairn alike, and both lock the same hashes", async () => {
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

  test("a download is reported as events, and as one plain line", async () => {
    const p = usingNull();
    const { stderr } = await p.ok(["plan", "--events", "events"]);
    const events = p
      .read("events")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const downloads = events.filter(({ event }) => event === "download");
    expect(downloads[0]).toMatchObject({ name: expect.stringContaining("hashicorp/null"), bytes: 0 });
    expect(downloads.at(-1)).toMatchObject({ name: downloads[0].name, bytes: real.length, total: real.length });
    expect(stderr.match(/^downloading .*/gm)).toEqual([`downloading ${downloads[0].name}`]);
  });

  test("runs that start together share one download, and a changed cache is refused", async () => {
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

  test("a mirror that Cairn writes serves OpenTofu and Cairn, from disk and over the network with a token", async () => {
    const mirror = await serve(startServer(authority));
    const maker = online(
      { null: { source: "hashicorp/null" } },
      { CAIRN_OFFLINE: "1", CAIRN_PLUGIN_PATH: directory() },
    );
    const packed = join(maker.env.CAIRN_PLUGIN_PATH, `example.org/hashicorp/null/terraform-provider-null_${version}`);
    await Bun.write(`${packed}_${THIS_PLATFORM}.zip`, real);
    await Bun.write(`${packed}_${OTHER}.zip`, small("null"));
    await maker.ok(["provider", "mirror", "out", "--platform", THIS_PLATFORM, "--platform", OTHER]);
    Object.assign(mirror, { root: maker.path("out"), token: TOKEN });

    const installation = (method) => `provider_installation {\n ${method}\n}\n`;
    await tofuInit("hashicorp/null", installation(`filesystem_mirror { path = "${mirror.root}" }`));
    const credentials = `credentials "${mirror.host}" { token = "${TOKEN}" }\n`;
    mirror.intercept = (request) => {
      // OpenTofu sends a mirror's token with its documents, but not with its archives.
      if (request.url.endsWith(".zip")) request.headers.authorization = `Bearer ${TOKEN}`;
    };
    await tofuInit("hashicorp/null", credentials + installation(`network_mirror { url = "${mirror.url}/" }`));
    mirror.intercept = undefined;

    const p = online(
      { null: { source: "hashicorp/null" } },
      { CAIRN_MIRROR: mirror.url, CAIRN_TOKEN_localhost: TOKEN },
    );
    const wrong = await p.ok(["up", "--yes"], { code: 1, env: { CAIRN_TOKEN_localhost: `${TOKEN}-old` } });
    expect(wrong.stderr).toContain("It refused the token");
    const right = await p.ok(["up", "--yes"]);
    expect(lockOf(p)).toEqual(lockOf(maker));
    const stored = [p.dir, p.home].flatMap((dir) =>
      filesIn(dir).map((name) => readFileSync(join(dir, name), "latin1")),
    );
    expect(
      [wrong.stdout, wrong.stderr, right.stdout, right.stderr, ...stored].some((text) => text.includes(TOKEN)),
    ).toBe(false);

    const away = { CAIRN_OFFLINE: "1", CAIRN_HOME: directory(), CAIRN_PLUGIN_PATH: mirror.root };
    expect((await p.json(["plan"], { env: away })).summary.same).toBe(1);
  });

  test("Terraform's CLI configuration gives OpenTofu and Cairn the same mirrors and tokens", async () => {
    const mirror = await serve(startServer(authority));
    const own = `${registry.host}/hashicorp/null`;
    const maker = online({ null: { source: own } });
    await maker.ok(["provider", "mirror", "out"]);
    mirror.root = maker.path("out");
    cpSync(join(mirror.root, registry.host), join(mirror.root, "registry.opentofu.org"), { recursive: true });
    registry.token = TOKEN;
    const credentials = `credentials "${registry.host}" { token = "${TOKEN}" }\n`;
    const block = (methods) => `# ours\r\nprovider_installation {\r\n ${methods}\r\n}\r\n`;
    const overrides = 'dev_overrides { "acme/other" = "/none" }';
    const cases = [
      [{ ".terraformrc": credentials }, "registry"],
      [
        {
          ".terraform.d/credentials.tfrc.json": JSON.stringify({ credentials: { [registry.host]: { token: TOKEN } } }),
        },
        "registry",
      ],
      [{ ".tofurc": block(`${overrides} filesystem_mirror { path = "${mirror.root}" }`), ".terraformrc": "?" }, "disk"],
      [
        {
          ".tofurc": block(
            `network_mirror { url = "${mirror.url}/" include = ["*/*/*"] } direct { exclude = ["*/*/*"] }`,
          ),
        },
        "mirror",
      ],
      [{ ".tofurc": credentials + block(`filesystem_mirror { path = "${directory()}" } direct {}`) }, "registry"],
      [{ ".tofurc": credentials + block(`direct { exclude = ["${registry.host}/hashicorp/*"] }`) }, "refused"],
    ];
    for (const [files, from] of cases) {
      // OpenTofu can't ask a network mirror for a provider whose host has a port.
      const source = from === "mirror" ? "hashicorp/null" : own;
      for (const [args, command] of [[["init"], [tool("tofu")]], [["provider", "install"]]]) {
        const p = online({ null: { source } }, { HOME: project(files).dir, TF_CLI_CONFIG_FILE: "" });
        if (command)
          p.write({ "main.tf": `terraform {\n required_providers {\n null = { source = "${source}" }\n }\n}\n` });
        registry.requests = [];
        mirror.requests = [];
        const { code } = await p.run(args, { command });
        const served = (server) => server.requests.some((request) => JSON.stringify(request).includes(".zip"));
        const seen = code !== 0 ? "refused" : served(registry) ? "registry" : served(mirror) ? "mirror" : "disk";
        expect([args, files, seen]).toEqual([args, files, from]);
      }
    }
    const lacking = credentials + block(`network_mirror { url = "${mirror.url}/none/" } direct {}`);
    await online({ null: { source: own } }, { HOME: project({ ".tofurc": lacking }).dir }).ok(["plan"]);
    const broken = project({ ".terraformrc": `credentials "a" {\n token = "${TOKEN}\n}` }).dir;
    const error = await online({ null: { source: own } }, { HOME: broken, TF_CLI_CONFIG_FILE: "" }).error(["plan"]);
    expect(error).toMatchObject({ code: "invalid_settings", at: expect.stringContaining(".terraformrc:2") });
    expect(JSON.stringify(error)).not.toContain(TOKEN);
  });

  test("a mirror that answers 403 for what it lacks is asked under the other public registry's name", async () => {
    const mirror = await serve(startServer());
    const dir = join(directory(), "registry.terraform.io/hashicorp/null");
    await Bun.write(join(dir, "index.json"), JSON.stringify({ versions: { "1.0.0": {} } }));
    await Bun.write(join(dir, "1.0.0.json"), JSON.stringify({ archives: { [THIS_PLATFORM]: { url: "a.zip" } } }));
    await Bun.write(join(dir, "a.zip"), small("null"));
    mirror.root = join(dir, "../../..");
    mirror.intercept = (request, response) => request.url.includes("opentofu") && response.writeHead(403).end();
    const p = online({ null: { source: "hashicorp/null" } }, { CAIRN_MIRROR: mirror.url });
    await p.ok(["bundle", "--out", "site"]);
    expect(lockOf(p).null.version).toBe("1.0.0");
  });

  test("a login in the mirror's address is sent and never shown, even with a bare % in it", async () => {
    const mirror = await serve(startServer());
    const p = online({ null: { source: "hashicorp/null" } }, { CAIRN_MIRROR: `http://ann:100%25%zz@${mirror.host}` });
    const { stderr } = await p.ok(["provider", "install"], { code: 1 });
    expect(stderr).toContain(`the mirror ${mirror.url}/`);
    expect(stderr).not.toContain("%zz");
    expect(mirror.requests[0].authorization).toBe(`Basic ${btoa("ann:100%%zz")}`);
  });

  test("a mirror that OpenTofu writes serves Cairn, also for an archive that lists its directories", async () => {
    const archive = zip({ "terraform-provider-null": "#!/bin/sh\n", "docs/": "", "docs/LICENSE": "text" });
    registry.publish("listed/null", "1.0.0", { [THIS_PLATFORM]: archive });
    const source = `${registry.host}/listed/null`;
    const mirror = Object.assign(await serve(startServer()), { root: directory() });
    await tofu(source, "", ["providers", "mirror", mirror.root]);
    const p = online({ null: source }, { CAIRN_MIRROR: mirror.url });
    await p.ok(["provider", "install"]);
    const listed = JSON.parse(readFileSync(join(mirror.root, source, "1.0.0.json"), "utf8")).archives[THIS_PLATFORM];
    expect(lockOf(p).null.hashes[THIS_PLATFORM]).toEqual(expect.arrayContaining([listed.hashes[0]]));
  });

  test("offline, a missing provider fails before any change, with the places searched and the way to a mirror", async () => {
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

  test("each bad package is refused by name, and leaves the cache and the project as they were", async () => {
    const good = (type) => ({ [THIS_PLATFORM]: small(type) });
    const archive = (type) => `/files/bad/${type}/terraform-provider-${type}_1.0.0_${THIS_PLATFORM}.zip`;
    const publish = (type, archives, options) => registry.publish(`bad/${type}`, "1.0.0", archives, options);
    const foreign = Buffer.from(process.platform === "darwin" ? "7f454c46" : "cffaedfe", "hex");
    for (const type of ["swapped", "cut", "relisted"]) publish(type, good(type));
    registry.files.set(archive("swapped"), small("swapped", "other"));
    registry.files.get(`/v1/providers/bad/relisted/1.0.0/download/${THIS_PLATFORM.replace("_", "/")}`).shasum =
      "0".repeat(64);
    publish("forged", good("forged"), { signer: signingKey() });
    publish("escaping", { [THIS_PLATFORM]: zip({ "terraform-provider-escaping": "", "../../../../outside": "x" }) });
    publish("elsewhere", { [OTHER]: small("elsewhere") });
    publish("misfiled", { [THIS_PLATFORM]: zip({ "terraform-provider-misfiled": foreign }) });
    publish("old", good("old"), { protocols: ["4.0"] });
    publish("empty", { [THIS_PLATFORM]: zip({ README: "" }) });
    registry.intercept = (request, response) => {
      if (request.url !== archive("cut")) return false;
      response
        .writeHead(200, { "content-length": 5000 })
        .write("PK", () => setTimeout(() => request.socket.destroy(), 20));
      return true;
    };
    const expected = {
      swapped: ["hash_mismatch", "hash mismatch"],
      cut: ["download_failed", "cut off"],
      relisted: ["hash_mismatch", "signed list"],
      forged: ["invalid_signature", "another key"],
      escaping: ["unsafe_archive", "escapes its directory"],
      elsewhere: ["platform_mismatch", `only for ${OTHER}`],
      misfiled: ["platform_mismatch", "built for another platform"],
      old: ["provider_incompatible", "protocol 4.0"],
      empty: ["invalid_package", "no executable"],
      absent: ["provider_not_found", "does not have"],
    };
    const p = online(Object.fromEntries(Object.keys(expected).map((type) => [type, `${registry.host}/bad/${type}`])));
    const { errors } = await p.json(["provider", "install"], { code: 1 });
    expect(errors).toMatchObject(
      Object.values(expected).map(([code, words]) => ({ code, message: expect.stringContaining(words) })),
    );
    expect(filesIn(p.home)).toEqual([]);
    expect(filesIn(p.dir).sort()).toEqual(["cairn.yaml", "index.ts"]);
  });

  test("a download that is interrupted or killed is in no later run's way", async () => {
    registry.publish("acme/slow", "1.0.0", { [THIS_PLATFORM]: small("slow") });
    const p = online({ slow: `${registry.host}/acme/slow` });
    const stopWith = async (signal) => {
      const { child, result } = p.start(["provider", "install"]);
      registry.intercept = ({ url }, response) => {
        if (!url.endsWith(".zip")) return false;
        response.writeHead(200, { "content-length": 5000 }).write("PK", () => child.kill(signal));
        return true;
      };
      return (await result).code;
    };
    expect(await stopWith("SIGINT")).toBe(130);
    expect(filesIn(p.home)).toEqual([]);
    await stopWith("SIGKILL");
    registry.intercept = undefined;
    await p.ok(["provider", "install"]);
    expect(filesIn(p.env.CAIRN_HOME).filter((name) => !name.startsWith("providers/"))).toEqual([]);
  });

  test("a busy server is tried again, and a redirect to another host does not carry the token", async () => {
    const store = await serve(startServer(authority));
    registry.publish("acme/busy", "1.0.0", { [THIS_PLATFORM]: small("busy") });
    store.files.set("/blob", small("busy"));
    const failures = [503, 429];
    registry.intercept = ({ url }, response) => {
      if (url.endsWith("/versions") && failures.length > 0) return response.writeHead(failures.shift()).end();
      return url.endsWith(".zip") && response.writeHead(302, { location: `${store.url}/blob?signature=s` }).end();
    };
    const p = online({ busy: `${registry.host}/acme/busy` }, { CAIRN_TOKEN_localhost: TOKEN });
    expect((await p.ok(["provider", "install"])).stderr).toContain("answered 503; trying again");
    expect(registry.requests.at(-1).authorization).toBe(`Bearer ${TOKEN}`);
    expect(store.requests).toEqual([{ path: "/blob", authorization: undefined }]);
  });

  for (const [runtime, command] of [
    ["the executable", undefined],
    ["Deno", underDeno],
  ]) {
    test(`under ${runtime}, downloads go through a proxy, and a private authority must be named`, async () => {
      registry.publish("acme/far", "1.0.0", { [THIS_PLATFORM]: small("far") });
      const proxy = await serve(startProxy(registry.port));
      const p = online({ far: `${registry.host}/acme/far` });
      const untrusted = await p.json(["provider", "install"], { command, code: 1, env: { SSL_CERT_FILE: undefined } });
      expect(untrusted.errors[0]).toMatchObject({
        code: "untrusted_certificate",
        hint: expect.stringContaining("SSL_CERT_FILE"),
      });
      await p.ok(["provider", "install"], { command, env: { HTTPS_PROXY: proxy.url } });
      expect(new Set(proxy.tunnels)).toEqual(new Set([`CONNECT ${registry.host}`]));
    });
  }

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
