import { expect, test } from "bun:test";
import { chmodSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { linkPackages, packages, venv } from "../support/packages.ts";
import { actions, projects } from "../support/project.ts";
import { pulumiFiles, withNode } from "../support/pulumi.ts";
import { root, suiteNeeding, tool } from "../support/tools.ts";

const project = projects();
const PRELUDE = `const pulumi = require("@pulumi/pulumi");
const note = (name, props = {}, opts = {}) => new pulumi.CustomResource("notes:index:Note", name, props, opts);\n`;

/** A Pulumi project with a stack, and the recording plugin installed under each of `plugins`. */
async function recorded(sdk, body, plugins = ["notes-v1.0.0"]) {
  const files = { ...pulumiFiles("{ name: nodejs, options: { typescript: false } }"), "index.js": PRELUDE + body };
  const app = project(files, withNode);
  if (sdk === "installed") linkPackages(app, "pulumi-latest");
  app.env.CAIRN_PLUGIN_PATH = app.path("plugins");
  for (const plugin of plugins) {
    const file = `plugins/resource-${plugin}/pulumi-resource-${plugin.split("-")[0]}`;
    app.write({
      [file]: `#!/bin/sh\nexec "${process.execPath}" "${join(root, "tests/pulumi/recording-plugin.ts")}"\n`,
    });
    chmodSync(app.path(file), 0o755);
  }
  await app.ok(["stack", "new", "dev"]);
  return app;
}

/** The requests of one method since the last look at any. */
function sent(app, wanted) {
  const lines = app.read("calls.jsonl").trim().split("\n");
  app.write({ "calls.jsonl": null });
  return lines.map((line) => JSON.parse(line)).filter(({ method }) => method === wanted);
}

/** Replaces the state with its export, as Pulumi would have written that. */
async function reimport(app) {
  const { stdout } = await app.ok(["stack", "export", "--show-secrets"]);
  const stdin = JSON.stringify(JSON.parse(stdout), (key, value) => (key === "cairn" ? undefined : value));
  await app.ok(["stack", "import", "-", "--force"], { stdin });
  return stdin;
}

for (const sdk of ["embedded", "installed"]) {
  suiteNeeding([tool("node"), packages("pulumi-latest")], `a plugin under the ${sdk} SDK`, () => {
    test("is told its version, and DiffConfig hears of a new one", async () => {
      const body = `const provider = new pulumi.ProviderResource("notes", "own", {}, { version: process.env.VERSION });
        note("a", {}, { provider });`;
      const app = await recorded(sdk, body, ["notes-v1.0.0", "notes-v2.0.0"]);
      await app.ok(["up", "--yes"], { env: { VERSION: "1.0.0" } });
      expect(sent(app, "Configure").at(-1).args).toEqual({ version: "1.0.0" });
      expect(actions(await app.json(["plan"], { env: { VERSION: "2.0.0" } })).a).toBeUndefined();
      expect(sent(app, "DiffConfig")).toMatchObject([{ olds: { version: "1.0.0" }, news: { version: "2.0.0" } }]);
    });

    test("answers a method of its own instance, and sees the variables that envVarMappings names", async () => {
      const app = await recorded(
        sdk,
        `const envVarMappings = { NORTH_TOKEN: "NOTES_TOKEN" };
        const provider = new pulumi.ProviderResource("notes", "own", { region: "north" }, { envVarMappings });
        exports.region = pulumi.runtime.call("pulumi:providers:notes/where", { __self__: provider }, provider).region;
        exports.tokens = [note("a", { token: undefined }, { provider }).token, note("b", { token: undefined }).token];`,
      );
      const { outputs } = await app.json(["up", "--yes"], { env: { NORTH_TOKEN: "t-1" } });
      expect(outputs).toEqual({ region: "north", tokens: ["t-1", null] });
    });

    test("gets a list of dependencies for each input of a component", async () => {
      const body = `new pulumi.ComponentResource("notes:index:Pair", "p", { made: note("a").id, plain: 1 }, {}, true);`;
      const app = await recorded(sdk, body);
      await app.ok(["plan"]);
      expect(Object.keys(sent(app, "Construct")[0].inputDependencies).sort()).toEqual(["made", "plain"]);
    });

    test("has only the objects read that ask for it, within their read timeout", async () => {
      const app = await recorded(sdk, `note("a", { volatile: true }, { customTimeouts: { read: "2m" } }); note("b");`);
      await app.ok(["up", "--yes"]);
      await app.ok(["plan"]);
      expect(sent(app, "Read")).toMatchObject([{ id: "a", timeout: 120 }]);
    });

    test("takes over an object of another package by an alias", async () => {
      const body = `new pulumi.CustomResource("old:index:Note", "a", {}, { version: "7.0.0" });`;
      const app = await recorded(sdk, body, ["old-v7.0.0", "notes-v1.0.0"]);
      await app.ok(["up", "--yes"]);
      app.write({
        "index.js": `${PRELUDE}note("a", {}, { version: "1.0.0", aliases: [{ type: "old:index:Note" }] });`,
      });
      app.write({ "calls.jsonl": null });
      await app.ok(["up", "--yes"]);
      expect(app.read("calls.jsonl")).not.toMatch(/"method":"(Create|Delete)"/);
      expect((await app.json(["plan"])).changes).toEqual([]);
    });

    test("keeps its download URL through an import, and one that serves only functions plans no change", async () => {
      const pluginDownloadURL = "https://plugins.invalid/notes";
      const body = `note("a", {}, { version: "1.0.0", pluginDownloadURL: "${pluginDownloadURL}" });
        exports.preview = pulumi.runtime.invoke("facts:index:get", {}, { version: "1.0.0" }).then(() => "asked");`;
      const app = await recorded(sdk, body, ["notes-v1.0.0", "facts-v1.0.0"]);
      await app.ok(["up", "--yes"]);
      expect(sent(app, "Invoke").map(({ preview = false }) => preview)).toEqual([true, false]);
      const exported = JSON.parse(await reimport(app));
      const { resources } = exported.deployment;
      expect(resources.map(({ urn }) => urn.split("::").at(-1))).toContain(
        "default_1_0_0_https_/plugins.invalid/notes",
      );
      const urn = "urn:pulumi:dev::test::pulumi:providers:facts::default_1_0_0";
      resources.push({ urn, type: "pulumi:providers:facts", custom: true, id: "1", inputs: { version: "1.0.0" } });
      await app.ok(["stack", "import", "-", "--force"], { stdin: JSON.stringify(exported) });
      expect((await app.json(["plan"])).changes).toEqual([]);
      expect(await reimport(app)).toContain(pluginDownloadURL);
      app.write({ "plugins/resource-notes-v1.0.0": null });
      expect(JSON.stringify(await app.error(["destroy", "--yes"]))).toContain(pluginDownloadURL);
    });

    test("serves a parameterized package, also to a destroy after an import", async () => {
      const app = await recorded(
        sdk,
        `const served = { packageName: "memos", packageVersion: "2.0.0", base64Parameter: btoa("memo.json") };
        const reference = pulumi.runtime.registerPackage({
          baseProviderName: "notes", baseProviderVersion: "1.0.0", baseProviderDownloadUrl: "", ...served });
        new pulumi.CustomResource("memos:index:Memo", "a", {}, {}, false, reference);`,
      );
      await app.ok(["up", "--yes"]);
      await reimport(app);
      expect((await app.json(["plan"])).changes).toEqual([]);
      app.write({ "calls.jsonl": null });
      expect(actions(await app.json(["destroy", "--yes", "--no-program"])).a).toBe("delete");
      const value = { name: "memos", version: "2.0.0", parameter: btoa("memo.json") };
      expect(sent(app, "Parameterize").at(-1)).toMatchObject({ value });
    });
  });
}

suiteNeeding([tool("node"), packages("pulumi-latest")], "a plugin", () => {
  test("fails the run with a component that it can't build, though the program catches that", async () => {
    const body = `const pair = new pulumi.ComponentResource("notes:index:Pair", "p", { broken: true }, {}, true);
      exports.caught = pulumi.recover(pair.urn, () => true);`;
    expect((await (await recorded("embedded", body)).error(["plan"])).message).toBe("it can't be built");
  });

  test("can look up the instance that serves a resource, also a default one", async () => {
    const body = `const get = (urn) => pulumi.runtime.invoke("pulumi:pulumi:getResource", { urn });
      exports.region = note("a").urn.apply(async (urn) => {
        const { provider } = await get(urn);
        return (await get(provider.slice(0, provider.lastIndexOf("::")))).state.region;
      });`;
    const app = await recorded("embedded", body);
    expect((await app.json(["up", "--yes", "-c", "notes:region=north"])).outputs).toEqual({ region: "north" });
  });

  test("keeps the default instance that was recorded without its download URL", async () => {
    const app = await recorded("embedded", `note("a", {}, { version: "1.0.0", pluginDownloadURL: process.env.URL });`);
    await app.ok(["up", "--yes"]);
    expect(actions(await app.json(["plan"], { env: { URL: "https://plugins.invalid" } })).a).toBeUndefined();
  });

  test("is proposed the names that pulumi:autonaming describes, the same in a plan and its apply", async () => {
    const app = await recorded("embedded", `exports.name = note("a", { name: undefined }).name;`);
    const setting = (text) => app.write({ "Pulumi.dev.yaml": `config:\n  pulumi:autonaming:\n    ${text}\n` });
    setting(`pattern: "\${project}-\${name}-\${num(4)}"`);
    const { outputs } = await app.json(["up", "--yes"]);
    expect(outputs.name).toMatch(/^test-a-\d{4}$/);
    expect(sent(app, "Check").map(({ autonaming }) => autonaming.proposedName)).toEqual([outputs.name, outputs.name]);
    setting("providers: { notes: { mode: verbatim } }");
    await app.ok(["plan"]);
    expect(sent(app, "Check")).toMatchObject([{ autonaming: { proposedName: "a", mode: 1 } }]);
    setting("mode: exact");
    expect((await app.error(["plan"])).code).toBe("invalid_config");
  });

  const SOURCES = {
    nodejs: {
      "index.js": `require("@pulumi/pulumi").provider.main({
        version: "1.0.0", create: async () => ({ id: "nodejs", outs: {} }) }, process.argv.slice(2));`,
    },
    python: {
      "__main__.py": `import sys, pulumi.provider as api
class Notes(api.Provider):
    def construct(self, name, resource_type, inputs, options=None):
        import pulumi
        return api.ConstructResult(pulumi.ComponentResource(resource_type, name, {}, options).urn, {"id_": "python"})
api.main(Notes("1.0.0"), sys.argv[1:])`,
    },
  };

  async function runsFromSource(runtime) {
    const made = `new pulumi.ComponentResource("notes:index:Pair", "a", { id_: undefined }, {}, true).id_`;
    const app = await recorded("embedded", `exports.by = ${runtime === "python" ? made : 'note("a").id'};`, []);
    const options = runtime === "python" ? "{ virtualenv: venv }" : "{ typescript: false }";
    const files = { ...SOURCES[runtime], "PulumiPlugin.yaml": `runtime: { name: ${runtime}, options: ${options} }\n` };
    const directory = "plugins/resource-notes-v1.0.0";
    for (const [name, text] of Object.entries(files)) app.write({ [`${directory}/${name}`]: text });
    if (runtime === "python") symlinkSync(venv, app.path(`${directory}/venv`));
    else symlinkSync(packages("pulumi-latest"), app.path(`${directory}/node_modules`));
    expect((await app.json(["up", "--yes"])).outputs).toEqual({ by: runtime });
    await app.ok(["destroy", "--yes"]);
  }

  test("runs from its source in Node", () => runsFromSource("nodejs"));
  suiteNeeding([venv], "in Python", () => {
    test("runs from its source", () => runsFromSource("python"));
  });
});
