import { afterAll, beforeAll, expect, setDefaultTimeout, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { parse } from "yaml";
import { THIS_PLATFORM } from "../../lib/install/platform.ts";
import { tarball, zip } from "../support/archives.ts";
import { LOOPBACK_ONLY } from "../support/loopback-only.ts";
import { directories, executable, projects } from "../support/project.ts";
import { privateAuthority, startServer } from "../support/registry.ts";
import { pluginPath, suiteNeeding, tool } from "../support/tools.ts";

setDefaultTimeout(120_000);
const [directory, project] = [directories(), projects()];

const files = (text, prefix = "") => ({
  [`${prefix}main.tf`]: `output "text" { value = file("\${path.module}/text") }`,
  [`${prefix}text`]: text,
});

suiteNeeding([executable, pluginPath, tool("tofu"), tool("openssl")], "installing modules", () => {
  let [authority, server] = [];
  const online = (given) => project(given, { CAIRN_OFFLINE: "", SSL_CERT_FILE: authority.ca, ...LOOPBACK_ONLY });

  function publish(version, text = version) {
    const api = "/v1/modules/acme/words/null";
    const versions = (server.files.get(`${api}/versions`)?.modules[0].versions ?? []).concat({ version });
    server.files.set(`${api}/versions`, { modules: [{ versions }] });
    server.files.set(`${api}/${version}/download`, { location: `/files/${version}.tar.gz` });
    server.files.set(`/files/${version}.tar.gz`, tarball({ ...files(text), ...files(`inner ${text}`, "inner/") }));
  }

  beforeAll(async () => {
    authority = privateAuthority(directory());
    server = await startServer(authority);
    // A registry's host needs a dot.
    server.source = `127.0.0.1:${server.port}/acme/words/null`;
    server.files.set("/.well-known/terraform.json", { "modules.v1": "/v1/modules/" });
    server.files.set("/files/a.zip", zip(files("zipped", "top/")));
    publish("1.0.0");
    publish("1.1.0");
    publish("2.0.0");
  });
  afterAll(() => server.close());

  test("each kind of source gives what it gives OpenTofu, then from a mirror and from a bundle with no git", async () => {
    const repository = project(files("tagged", "part/"));
    const git = (line) =>
      execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...line.split(" ")], {
        cwd: repository.dir,
        stdio: "pipe",
      });
    for (const line of ["init", "add .", "commit -m one", "tag v1"]) git(line);
    repository.write(files("later", "part/"));
    git("commit -am two");
    const calls = {
      registry: `source = "${server.source}"\nversion = "~> 1.0"`,
      inner: `source = "${server.source}//inner"`,
      git: `source = "git::file://${repository.dir}//part?ref=v1"`,
      archive: `source = "${server.url}/files/a.zip//top"`,
      local: 'source = "./local"',
    };
    const blocks = Object.entries(calls).map(
      ([name, call]) => `module "${name}" {\n${call}\n}\noutput "${name}" { value = module.${name}.text }\n`,
    );
    const given = { "cairn.yaml": null, "main.tf": blocks.join(""), ...files("own", "local/") };
    const peer = online(given);
    for (const args of [["init"], ["apply", "-auto-approve"]]) await peer.ok(args, { command: [tool("tofu")] });
    const theirs = Object.entries(JSON.parse(peer.read("terraform.tfstate")).outputs);
    const outputs = Object.fromEntries(theirs.map(([name, { value }]) => [name, value]));
    expect(outputs).toMatchObject({ registry: "1.1.0", inner: "inner 2.0.0", git: "tagged" });

    const site = online(given);
    expect((await site.json(["module", "ls"])).modules.filter(({ installed }) => installed)).toHaveLength(1);
    expect((await site.json(["up", "--yes"])).outputs).toEqual(outputs);
    await site.ok(["provider", "mirror", "mirror"]);
    site.write({ "local/terraform.tfstate": "{}", "private.pem": "key" });
    await site.ok(["bundle", "--out", "site"], { command: [executable] });
    const { stdout: listed } = await site.ok(["manifest", "site"]);
    expect(listed).toMatch(/^module +local\/main\.tf +[0-9a-f]{64}$/m);
    expect(listed).not.toMatch(/tfstate|private\.pem/);

    server.requests = [];
    const clone = project(
      { ...given, "cairn.lock": site.read("cairn.lock") },
      { CAIRN_PLUGIN_PATH: site.path("mirror") },
    );
    expect((await clone.json(["up", "--yes"])).outputs).toEqual(outputs);
    const away = project({ "cairn.yaml": null }, { PATH: "/none", CAIRN_PLUGIN_PATH: "" });
    expect((await away.json(["up", "--yes"], { command: [site.path("site")] })).outputs).toEqual(outputs);
    expect(server.requests).toEqual([]);
  });

  test("module add pins it: a newer release waits for an upgrade, and changed files are refused", async () => {
    const site = online({
      "index.ts": 'import { Module } from "cairn/modules/words";\nexport const { text } = new Module("a");',
    });
    expect((await site.error(["module", "add", `${server.source}@9.0.0`])).code).toBe("version_not_found");
    expect(site.read("cairn.yaml")).not.toContain("modules");
    server.requests = [];
    expect((await site.json(["module", "add", server.source])).module).toMatchObject({
      name: "words",
      version: "2.0.0",
    });
    expect(server.requests.filter(({ path }) => path.endsWith(".tar.gz"))).toHaveLength(1);
    expect(parse(site.read("cairn.yaml")).modules).toEqual({ words: { source: server.source, version: "~> 2.0" } });
    expect(site.exists(".cairn/types/cairn/modules/words.d.ts")).toBe(true);

    publish("2.1.0");
    expect((await site.json(["plan"], { env: { CAIRN_HOME: directory() } })).outputs.text).toBe("2.0.0");
    await site.ok(["provider", "install", "--upgrade"]);
    expect((await site.json(["plan"])).outputs.text).toBe("2.1.0");
    publish("2.1.0", "tampered");
    expect((await site.error(["plan"], { env: { CAIRN_HOME: directory() } })).code).toBe("hash_mismatch");
  });

  test("provider install starts from Terraform's version, and reports all that the configuration allows", async () => {
    const site = project({
      "main.tf": 'terraform {\n required_providers {\n a = { source = "acme/a", version = ">= 1.0" }\n }\n}\n',
      ".terraform.lock.hcl": 'provider "registry.terraform.io/acme/a" {\n  version = "1.1.0"\n}\n',
      "cairn.yaml": null,
    });
    for (const version of ["1.1.0", "1.2.0"]) {
      const name = `mirror/host/acme/a/terraform-provider-a_${version}_${THIS_PLATFORM}.zip`;
      site.write({ [name]: zip({ "terraform-provider-a": "#!/bin/sh\n" }) });
    }
    const { providers } = await site.json(["provider", "install"], { env: { CAIRN_PLUGIN_PATH: site.path("mirror") } });
    expect(providers).toMatchObject([{ name: "a", version: "1.1.0", constraint: ">= 1.0" }]);
  });

  test("provider add obeys a module's constraint, and does not write it into the project file", async () => {
    const site = project({
      "cairn.yaml": "name: test\nmodules:\n  m: ./m\n",
      "index.ts": "",
      "m/main.tf": 'terraform {\n required_providers {\n a = { source = "acme/a", version = "< 1.2" }\n }\n}\n',
    });
    for (const version of ["1.1.0", "1.2.0"]) {
      const name = `mirror/host/acme/a/terraform-provider-a_${version}_${THIS_PLATFORM}.zip`;
      site.write({ [name]: zip({ "terraform-provider-a": "#!/bin/sh\n" }) });
    }
    await site.ok(["provider", "add", "acme/a"], { env: { CAIRN_PLUGIN_PATH: site.path("mirror") } });
    expect(parse(site.read("cairn.yaml")).providers.a.version).toBe("~> 1.1");
    expect(parse(site.read("cairn.lock")).providers.a.version).toBe("1.1.0");
  });

  test.each([
    ["terraform-module", "public/index.html"],
    ["terraform-project", "roster/1.txt"],
  ])("a bundle of the example %s deploys offline", async (example, made) => {
    const sender = project(example);
    await sender.ok(["bundle", "--out", "site"], { command: [executable] });
    const site = project({ "cairn.yaml": null }, { CAIRN_PLUGIN_PATH: "" });
    const options = { command: [sender.path("site")] };
    await site.ok(["up", "--yes"], options);
    expect(site.exists(made)).toBe(true);
    await site.ok(["plan", "--detailed-exitcode"], options);
    await site.ok(["destroy", "--yes"], options);
    expect(site.exists(made)).toBe(false);
  });
});
