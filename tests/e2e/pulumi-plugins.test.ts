import { expect, test } from "bun:test";
import { linkPackages, packages } from "../support/packages.ts";
import { actionsOf, command, projects } from "../support/project.ts";
import { addPlugin, withPulumi } from "../support/pulumi.ts";
import { suiteNeeding, tool } from "../support/tools.ts";

const project = projects();

const PLUGIN = `#!/usr/bin/env node
const pulumi = require("@pulumi/pulumi");
const fs = require("node:fs");
class Pair extends pulumi.ComponentResource {
  constructor(name, { text }, opts) {
    super("notes:index:Pair", name, {}, opts);
    const note = (side) => new pulumi.CustomResource("notes:index:Note", name + side, { text }, { parent: this });
    this.first = note("1").id;
    note("2");
    if (process.env.LATE) this.first.apply(() => void note("3"));
    pulumi.log.info("built " + name + " for " + pulumi.getStack());
  }
}
const nameOf = (urn) => urn.split("::").at(-1);
pulumi.provider.main({
  version: "1.0.0",
  check: async (urn, olds, news) => ({ inputs: { mode: "plain", ...news } }),
  async create(urn, inputs) {
    if (inputs.wordy) throw new Error("a long story ".repeat(20000));
    if (inputs.slow) await new Promise((wake) => setTimeout(wake, 1000));
    fs.writeFileSync(nameOf(urn), JSON.stringify(inputs.text));
    if (inputs.flaky) throw Object.assign(new Error("written, but not indexed"), { id: nameOf(urn), properties: inputs });
    return { id: nameOf(urn), outs: inputs };
  },
  async update(id, urn, olds, news) {
    fs.writeFileSync(id, JSON.stringify(news.text));
    return { outs: news };
  },
  read: async (id, urn, props) => (fs.existsSync(id) ? { id, props } : { id: "", props: {} }),
  delete: async (id) => fs.rmSync(id),
  invoke: async (token, args) => ({ outputs: { loud: args.text.toUpperCase() } }),
  async construct(name, type, inputs, options) {
    const pair = new Pair(name, inputs, options);
    return { urn: pair.urn, state: { first: pair.first } };
  },
  call: async (token, { __self__, by }) => ({ outputs: { signed: pulumi.interpolate\`\${__self__.split("::").at(-1)} by \${by}\` } }),
}, process.argv.slice(2));
`;

const PROGRAM = `const pulumi = require("@pulumi/pulumi");
const config = new pulumi.Config();
const note = new pulumi.CustomResource("notes:index:Note", "a", { text: config.require("text"), flaky: true, mode: undefined });
const pair = new pulumi.ComponentResource("notes:index:Pair", "pair", { text: note.id, first: undefined }, {}, true);
exports.mode = note.mode;
exports.first = pair.first;
exports.loud = pulumi.runtime.invoke("notes:index:shout", { text: "hi" }).then((result) => result.loud);
exports.signed = pulumi.runtime.call("notes:index:Pair/sign", { __self__: pair, by: "me" }, pair).signed;`;

const SERVED = `import * as fs from "node:fs";
import * as cairn from "cairn";
import { defineProvider } from "cairn/provider";
import * as notes from "cairn/providers/notes";
let folder;
class Pair extends cairn.ComponentResource {
  constructor(name, { text }, opts) {
    super("notes:index:Pair", name, {}, opts);
    this.first = new notes.Note(name + "1", { text }, { parent: this }).id;
    cairn.log.warn("built " + name);
  }
  sign({ by }) { return { signed: cairn.interpolate\`\${this.first} by \${by}\` }; }
}
export default defineProvider({
  configure: (config) => fs.mkdirSync((folder = config.folder), { recursive: true }),
  resources: { Note: {
    create(inputs, { name }) {
      fs.writeFileSync(folder + "/" + name, inputs.text, { flag: "wx" });
      return { id: name, outs: inputs };
    },
    delete: (id) => fs.rmSync(folder + "/" + id),
  } },
  functions: { shout: ({ text }) => ({ loud: text.toUpperCase() }) },
  components: { Pair },
});`;

const SERVED_PROGRAM = `const pulumi = require("@pulumi/pulumi");
module.exports = async () => {
  const note = new pulumi.CustomResource("notes:index:Note", "a", { text: pulumi.secret(process.env.TEXT) });
  const pair = new pulumi.ComponentResource("notes:index:Pair", "pair", { text: note.id }, {}, true);
  return {
    text: note.text,
    loud: (await pulumi.runtime.invoke("notes:index:shout", { text: "hi" })).loud,
    signed: pulumi.runtime.call("notes:index:Pair/sign", { __self__: pair, by: "me" }, pair).signed,
  };
};`;

const files = (program) => ({
  "cairn.yaml": null,
  "Pulumi.yaml": "name: test\nruntime: { name: nodejs, options: { typescript: false } }\nmain: index.js\n",
  "package.json": "{}",
  "index.js": program,
});

/** A project with the plugin above, and a stack. */
async function withPlugin(program, sdk) {
  const app = linkPackages(project(files(program)), sdk);
  addPlugin(app, "notes", PLUGIN);
  await app.ok(["stack", "new", "dev"]);
  return app;
}

suiteNeeding([tool("node"), tool("pulumi"), packages("pulumi-latest"), packages("pulumi-3.125")], "plugins", () => {
  test("Cairn deploys through a plugin written with Pulumi's provider API, on either SDK", async () => {
    const app = await withPlugin(PROGRAM, "pulumi-latest");
    const run = (sdk, text, options) =>
      app.json(["up", "--yes", "--refresh", "--sdk", sdk, "-c", `text=${text}`], options);

    expect((await run("embedded", "one", { code: 1 })).errors).toMatchObject([{ message: "written, but not indexed" }]);
    const retried = await run("embedded", "one");
    expect(actionsOf(retried)).toMatchObject({ "Note a": "update", "Note pair1": "create", "Note pair2": "create" });
    expect(retried.outputs).toEqual({ mode: "plain", first: "pair1", loud: "HI", signed: "pair by me" });

    app.write({ pair2: null });
    const changed = await run("installed", "two");
    expect(actionsOf(changed)).toEqual({ "Note a": "update", "Note pair2": "create" });
    expect(changed.outputs).toEqual(retried.outputs);
    expect([app.read("a"), app.read("pair2")]).toEqual(['"two"', '"a"']);

    expect((await app.json(["destroy", "--yes", "--no-program"])).summary.delete).toBe(3);
    expect(["a", "pair1", "pair2"].filter((name) => app.exists(name))).toEqual([]);
  });

  test("a plan says that it may not delete what a plugin's component declares in a callback", async () => {
    const program = `const pulumi = require("@pulumi/pulumi");
      new pulumi.ComponentResource("notes:index:Pair", "pair", { text: "a" }, {}, true);`;
    const app = await withPlugin(program, "pulumi-latest");
    app.env.LATE = "1";
    await app.ok(["up", "--yes", "--sdk", "embedded"]);
    const { changes } = await app.json(["plan", "--sdk", "embedded", "--replace", "pair1"]);
    expect(changes.find(({ name }) => name === "pair3")).toMatchObject({
      action: "delete",
      reason: expect.stringContaining("may not happen"),
    });
  });

  test("an error that is too long for gRPC leaves the other changes in flight alone", async () => {
    const program = `const { CustomResource } = require("@pulumi/pulumi");
      for (const how of ["slow", "wordy"]) new CustomResource("notes:index:Note", how, { text: "", [how]: true });`;
    const app = await withPlugin(program, "pulumi-3.125");
    const report = await app.json(["up", "--yes", "--sdk", "embedded", "--continue-on-error"], { code: 1 });
    expect(actionsOf(report)).toEqual({ "Note slow": "create", "Note wordy": "failed" });
    expect(await app.json(["recover"])).toMatchObject([{ name: "wordy" }]);
  });

  test("Pulumi deploys through a TypeScript provider that Cairn serves", async () => {
    const app = linkPackages(project({ ...files(SERVED_PROGRAM), "notes.ts": SERVED }), "pulumi-3.125");
    addPlugin(app, "notes", `#!/bin/sh\nexec ${command.join(" ")} provider serve notes.ts "$@"\n`);
    const { pulumi, hosted } = withPulumi(app);
    await pulumi(["stack", "init", "dev"]);
    await pulumi(["config", "set", "notes:folder", "out"]);
    const up = (TEXT) => hosted(["up", "--yes", "--skip-preview"], { env: { TEXT } });

    expect((await up("one")).stdout).toContain("warning: built pair");
    const outputs = JSON.parse((await pulumi(["stack", "output", "--json"])).stdout);
    expect(outputs).toEqual({ text: "[secret]", loud: "HI", signed: "pair1 by me" });
    await hosted(["preview", "--expect-no-changes"], { env: { TEXT: "one" } });
    expect((await up("two")).stdout).toContain("1 replaced");
    expect([app.read("out/a"), app.read("out/pair1")]).toEqual(["two", "a"]);

    await pulumi(["destroy", "--yes", "--skip-preview"]);
    expect(app.exists("out/a") || app.exists("out/pair1")).toBe(false);
  });
});
