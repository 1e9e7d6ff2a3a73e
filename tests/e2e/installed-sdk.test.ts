import { expect, test } from "bun:test";
import { linkPackages, packages } from "../support/packages.ts";
import { projects } from "../support/project.ts";
import { pulumiFiles, withNode } from "../support/pulumi.ts";
import { suiteNeeding, tool } from "../support/tools.ts";

const project = projects();

/** A Pulumi project with its own SDK, and a stack. */
async function pulumiProject(sdk, runtime, files) {
  const app = linkPackages(project({ ...pulumiFiles(runtime), ...files }, withNode), sdk);
  await app.ok(["stack", "new", "dev"]);
  return app;
}

const JAVASCRIPT = "{ name: nodejs, options: { typescript: false, nodeargs: --title=mine } }";
const PRELUDE = `const pulumi = require("@pulumi/pulumi");
  const file = (name, content, opts) =>
    new pulumi.CustomResource("builtin:index:File", name, { path: name, content, sha256: undefined }, opts);`;

suiteNeeding([packages("pulumi-latest"), packages("pulumi-3.125"), tool("node")], "an installed SDK", () => {
  test("runs TypeScript under node, with config, secrets and the place of a fault", async () => {
    const app = await pulumiProject("pulumi-latest", "nodejs", {
      "index.ts": `import * as pulumi from "@pulumi/pulumi";
        const content: pulumi.Output<string> = new pulumi.Config().requireSecret("word");
        class File extends pulumi.CustomResource { constructor(args: object) { super("builtin:index:File", "a", args); } }
        new File({ path: "a", [process.env.KEY ?? "content"]: content });
        console.log("running under", process.release.name, typeof (globalThis as { Bun?: object }).Bun);
        export const word = content;`,
    });
    app.env.PULUMI_NODEJS_TRANSPILE_ONLY = "true";
    await app.ok(["config", "set", "word", "hunter2-hunter2", "--secret"]);
    const { stdout, stderr } = await app.ok(["up", "--yes", "--json"]);
    expect(JSON.parse(stdout).outputs).toEqual({ word: "[secret]" });
    expect(stderr).toContain("running under node undefined");
    expect(app.read("a")).toBe("hunter2-hunter2");
    const { errors } = await app.json(["plan"], { code: 1, env: { KEY: "contnet" } });
    expect(errors[0].at).toStartWith("index.ts:4");
  });

  test("runs under Cairn's own runtime where the project does not ask for node, and names a missing node", async () => {
    const program = `import * as pulumi from "@pulumi/pulumi";
      const file = new pulumi.CustomResource("builtin:index:File", "a", { path: "a", content: "text" as string });
      if (process.env.FAULT) file.id.apply(() => setTimeout(() => Promise.reject(new Error("its last act")), 500));
      export const sdk = typeof pulumi.runtime.serializeFunction === "function" && !("invokeSync" in pulumi.runtime);`;
    const app = linkPackages(
      project({ "index.ts": program, "package.json": "{}" }, { PATH: "/nowhere" }),
      "pulumi-latest",
    );
    expect((await app.json(["up", "--yes", "--sdk", "installed"])).outputs).toEqual({ sdk: true });
    const late = await app.json(["plan", "--sdk", "installed"], { code: 1, env: { FAULT: "1" } });
    expect(late.errors[0].message).toContain("its last act");
    app.write(pulumiFiles());
    expect((await app.json(["plan"], { code: 1 })).errors).toMatchObject([
      { code: "node_missing", hint: expect.stringContaining("--sdk embedded") },
    ]);
    app.write({ node_modules: null });
    expect((await app.error(["plan", "--sdk", "installed"])).code).toBe("sdk_missing");
  });

  test.each(["pulumi-latest", "pulumi-3.125"])(
    "%s deletes nothing after a program that did not finish",
    async (sdk) => {
      const app = await pulumiProject(sdk, JAVASCRIPT, {
        "index.js": `${PRELUDE}
        const fault = process.env.FAULT;
        if (!fault) file("kept", process.title);
        if (fault === "throws") throw new Error("on purpose");
        if (fault === "logs") pulumi.log.error("on purpose");
        // With a call still in flight, the SDK would turn the code into 1.
        if (fault === "exits") setTimeout(() => pulumi.runtime.waitForRPCs().then(() => setTimeout(process.exit, 100, 0)), 300);
        if (fault === "hangs") file("other", new Promise(() => {}));`,
      });
      await app.ok(["up", "--yes"]);
      const faults = {
        throws: /on purpose/,
        logs: /on purpose/,
        exits: /exited with code 0/,
        hangs: /exited with code 1/,
      };
      for (const [FAULT, message] of Object.entries(faults)) {
        const { errors } = await app.json(["up", "--yes"], { code: 1, env: { FAULT } });
        expect(errors).toMatchObject([{ message: expect.stringMatching(message) }]);
        expect(app.read("kept")).toBe("mine");
      }
    },
  );

  test.each(["pulumi-latest", "pulumi-3.125"])("%s plans no change for an output that is absent", async (sdk) => {
    const app = await pulumiProject(sdk, JAVASCRIPT, {
      "index.js": `${PRELUDE}
        const first = new pulumi.CustomResource("builtin:index:File", "a", { path: "a", content: "a", absent: undefined });
        file("b", first.absent.apply((value) => String(value)));`,
    });
    await app.ok(["up", "--yes"]);
    expect(app.read("b")).toBe("undefined");
    expect(await app.json(["plan"])).toMatchObject({ pending: false, summary: { same: 2 } });
  });

  test("calls back for transforms and hooks, and fails on a callback that throws", async () => {
    const app = await pulumiProject("pulumi-latest", JAVASCRIPT, {
      "index.js": `${PRELUDE}
        pulumi.runtime.registerResourceTransform(({ props, opts }) => {
          if (process.env.FAULT) throw new Error("bad transform");
          return { props: { ...props, content: props.content + " and more" }, opts };
        });
        pulumi.runtime.registerInvokeTransform(({ opts }) => ({ args: { path: "package.json" }, opts }));
        const note = (text) => require("node:fs").appendFileSync("notes", text + "\\n");
        const made = new pulumi.ResourceHook("made", ({ newOutputs }) => note("made " + newOutputs.content));
        const gone = new pulumi.ResourceHook("gone", ({ name }) => note("deleted " + name));
        if (!process.env.DROP) file("a", "text", { hooks: { afterCreate: [made], afterDelete: [gone] } });
        exports.read = pulumi.runtime.invoke("builtin:index:readFile", { path: "absent" }).then((result) => result.content);`,
    });
    expect((await app.json(["up", "--yes"])).outputs).toEqual({ read: "{}" });
    expect((await app.error(["up", "--yes"], { env: { FAULT: "1" } })).message).toContain("bad transform");
    await app.ok(["up", "--yes"], { env: { DROP: "1" } });
    expect(app.read("notes")).toBe("made text and more\ndeleted a\n");
  });

  test("carries a message of 20 MB, and refuses by name an option that Cairn lacks", async () => {
    const app = await pulumiProject("pulumi-latest", JAVASCRIPT, {
      "index.js": `${PRELUDE}
        if (process.env.FAULT) file("a", "", { stateMigrations: [() => undefined] });
        else exports.size = pulumi.runtime.invoke("builtin:index:readFile", { path: "big" }).then((result) => result.content.length);`,
      big: "x".repeat(20e6),
    });
    expect((await app.json(["plan"])).outputs).toEqual({ size: 20e6 });
    const { errors } = await app.json(["plan"], { code: 1, env: { FAULT: "1" } });
    expect(errors[0].message).toContain("Cairn has no option stateMigrations");
  });

  test("runs pulumi.dynamic, whose provider is serialized once unless caching is off", async () => {
    const app = await pulumiProject("pulumi-latest", JAVASCRIPT, {
      "index.js": `const pulumi = require("@pulumi/pulumi");
        const provider = {
          generation: 1,
          async configure({ config }) { this.greeting = config.require("greeting"); },
          async create({ path }) {
            require("node:fs").writeFileSync(path, this.greeting + this.generation);
            return { id: path, outs: { path } };
          },
          async delete(id) { require("node:fs").rmSync(id); },
        };
        const prefix = process.env.PREFIX;
        new pulumi.dynamic.Resource(provider, prefix + "1", { path: prefix + "1" }).urn.apply(() => {
          provider.generation = 2;
          new pulumi.dynamic.Resource(provider, prefix + "2", { path: prefix + "2" });
        });`,
    });
    await app.ok(["config", "set", "greeting", "hello", "--secret"]);
    await app.ok(["up", "--yes"], { env: { PREFIX: "a" } });
    expect([app.read("a1"), app.read("a2")]).toEqual(["hello1", "hello1"]);
    await app.ok(["up", "--yes"], { env: { PREFIX: "b", PULUMI_NODEJS_CACHE_DYNAMIC_PROVIDERS: "false" } });
    expect([app.read("b1"), app.read("b2"), app.exists("a1")]).toEqual(["hello1", "hello2", false]);
    const embedded = await app.json(["plan", "--sdk", "embedded"], { code: 1 });
    expect(JSON.stringify(embedded.errors)).toContain("cairn/provider");
    await app.ok(["destroy", "--yes", "--no-program"]);
    expect(app.exists("b1") || app.exists("b2")).toBe(false);
  });
});
