import { expect, setDefaultTimeout, test } from "bun:test";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { THIS_PLATFORM } from "../../lib/install/platform.ts";
import { zip } from "../support/archives.ts";
import { fileNamesIn, lockOf, NEEDED, OTHER, registryWorld, small, TOKEN } from "../support/installing.ts";
import { startServer } from "../support/registry.ts";
import { suiteNeeding, tool } from "../support/tools.ts";

setDefaultTimeout(120_000);

suiteNeeding(NEEDED, "mirrors of providers", () => {
  const { world, directory, project, serve, online, tofu, tofuInit } = registryWorld();

  test("a mirror that Cairn writes serves OpenTofu and Cairn, from disk and over the network with a token", async () => {
    const { authority, real, version } = world;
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
      fileNamesIn(dir).map((name) => readFileSync(join(dir, name), "latin1")),
    );
    expect(
      [wrong.stdout, wrong.stderr, right.stdout, right.stderr, ...stored].some((text) => text.includes(TOKEN)),
    ).toBe(false);

    const away = { CAIRN_OFFLINE: "1", CAIRN_HOME: directory(), CAIRN_PLUGIN_PATH: mirror.root };
    expect((await p.json(["plan"], { env: away })).summary.same).toBe(1);
  });

  test("Terraform's CLI configuration gives OpenTofu and Cairn the same mirrors and tokens", async () => {
    const { authority, registry } = world;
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
    const { registry } = world;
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
});
