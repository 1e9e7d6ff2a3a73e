import { describe, expect, setDefaultTimeout, test } from "bun:test";
import { linkPackages, packages } from "../support/packages.ts";
import { builtinProgram, compiled, executable, projects, underDeno } from "../support/project.ts";
import { pulumiFiles, withNode } from "../support/pulumi.ts";
import { projectFileWith } from "../support/terraform.ts";
import { pluginPath, suiteNeeding, tool } from "../support/tools.ts";

setDefaultTimeout(180_000);
const project = projects();

describe.each([
  ["the executable", [executable]],
  ["Deno", underDeno],
])("under %s", (_runtime, command) => {
  test("a program imports files and packages, and reads 50 MB synchronously", async () => {
    const made = project({
      "big.txt": "0123456789".repeat(5_000_000),
      "data.json": '{"n":1}',
      "local.ts": "export const two: number = 2;",
      "package.json": '{"type":"module","dependencies":{"common":"1.0.0","modern":"1.0.0"}}',
      "node_modules/common/package.json": '{"name":"common","version":"1.0.0"}',
      "node_modules/common/index.js":
        'exports.stack = require("@pulumi/pulumi").getStack() + require("./package.json").version;',
      "node_modules/modern/package.json": '{"name":"modern","version":"1.0.0","type":"module"}',
      "node_modules/modern/index.js": 'export { getProject } from "@pulumi/pulumi/runtime";',
      "index.ts": `import { readFile, readFileSync } from "cairn/builtin";
        import { stack } from "common";
        import { getProject } from "modern";
        import data from "./data.json" with { type: "json" };
        import { two } from "./local";
        const pending = readFile({ path: "data.json" });
        const { content } = readFileSync({ path: "big.txt" });
        const refusal = () => { try { readFileSync({ path: "gone.txt" }); } catch (error) { return error.message; } };
        export const big = [content.length, content.slice(-3)];
        export const small = [(await pending).content, refusal().includes("gone.txt")];
        export const imported = [stack, getProject(), data.n, two];`,
    });
    expect((await made.json(["query"], { command })).outputs).toEqual({
      big: [50_000_000, "789"],
      small: ['{"n":1}', true],
      imported: ["dev1.0.0", "test", 1, 2],
    });
  });

  test("a program that fails is placed in its own file, and deletes nothing", async () => {
    const made = project({
      "index.ts": 'import { File } from "cairn/builtin";\nnew File("f", { path: "f", content: "" });',
    });
    await made.ok(["up", "--yes"]);
    for (const [code, expected] of [
      ["await new Promise(() => {});", { code: "program_hung" }],
      ["const a = 1;\nconst = a;", { code: "syntax_error", at: expect.stringMatching(/^index.ts:2:/) }],
      [
        "const a = 1;\nsetTimeout(async () => { throw new Error('late'); }, 200);",
        { message: "late", at: expect.stringMatching(/^index.ts:2:/) },
      ],
    ]) {
      made.write({ "index.ts": code });
      expect((await made.json(["up", "--yes"], { command, code: 1 })).errors).toMatchObject([expected]);
    }
    expect(made.exists("f")).toBe(true);
  });
});

test("examples/sync-invoke makes a file for each line that it reads", async () => {
  const made = project("sync-invoke");
  expect((await made.json(["up", "--yes"])).summary.create).toBe(3);
  expect(made.read("out/wiki.conf")).toBe("listen 8082;\n");
  expect((await made.json(["query"], { code: 1 })).errors).toMatchObject([{ code: "query_declares" }]);
});

test("a delete hook runs once the program no longer declares its resource", async () => {
  const hook = `import { writeFileSync } from "node:fs";
    import * as cairn from "cairn";
    import { File } from "cairn/builtin";
    const note = new cairn.ResourceHook("note", ({ oldOutputs }) => writeFileSync("deleted", oldOutputs.content));`;
  const made = project({
    "index.ts": `${hook} new File("f", { path: "f", content: "last" }, { hooks: { afterDelete: [note] } });`,
  });
  await made.ok(["up", "--yes"]);
  made.write({ "index.ts": hook });
  await made.ok(["plan"]);
  expect(made.exists("deleted")).toBe(false);
  await made.ok(["up", "--yes"]);
  expect([made.exists("f"), made.read("deleted")]).toEqual([false, "last"]);
});

describe("cairn test", () => {
  const command = [executable];

  test("passes examples/mocked-test, fails it once the program is wrong, and makes nothing", async () => {
    const made = project("mocked-test");
    expect((await made.ok(["test"], { command })).stderr).toContain("2 pass");
    made.write({ "index.ts": made.read("index.ts").replace("0600", "0644") });
    expect((await made.json(["test"], { command, code: 1 })).errors).toMatchObject([{ code: "tests_failed" }]);
    expect([made.exists("out"), made.exists(".cairn")]).toEqual([false, false]);
  });

  test("needs no provider, and gives each file its own program and mocks", async () => {
    const check = (word) => `import { expect, test } from "bun:test";
      import { runtime } from "cairn";
      runtime.setMocks({ newResource: ({ type }) => ({ id: "1", state: { result: "${word} " + type } }), call: () => ({ content: "c" }) });
      const { seen } = await import("./index.ts");
      test("mocked", async () =>
        expect(await new Promise((give) => seen.apply(give))).toEqual(["${word} random:index/password:Password", "c", "eu"]));`;
    const files = {
      "cairn.yaml": projectFileWith("random", "local"),
      "index.ts": `import * as cairn from "cairn";
        import { getFileOutput } from "cairn/providers/local";
        import * as random from "cairn/providers/random";
        const { result } = new random.Password("p", { length: 8 });
        export const seen = cairn.all([result, getFileOutput({ filename: "f" }).content, new cairn.Config().require("region")]);`,
      "one.test.ts": check("one"),
      "two.test.ts": check("two"),
    };
    const made = project(files, { CAIRN_PLUGIN_PATH: "" });
    expect((await made.ok(["test", "-c", "region=eu"], { command })).stderr).toContain("2 pass");
  });
});

suiteNeeding([pluginPath], "a Terraform provider's module", () => {
  const made = project({ "cairn.yaml": projectFileWith("local", "random", "time"), "in.txt": "hi" });

  test("has data sources in three forms, functions, ephemeral resources, Provider and get", async () => {
    made.write({
      "index.ts": `import * as local from "cairn/providers/local";
        import * as random from "cairn/providers/random";
        import * as time from "cairn/providers/time";
        const provider = new local.Provider("explicit");
        const copy = new local.File("copy", { filename: "copy.txt", content: local.getFileSync({ filename: "in.txt" }).content }, { provider });
        new random.ephemeral.Password("passing", { length: 8 }).result.apply((text) => console.log("length " + text.length));
        export const promised = (await local.getFile({ filename: "in.txt" }, { provider })).content;
        export const readBack = local.getFileOutput({ filename: copy.filename }).content;
        export const year = time.functions.rfc3339Parse("2020-02-03T04:05:06Z").year;
        export const read = random.Integer.get("existing", "7,1,9").result;`,
    });
    expect((await made.json(["plan"])).summary.create).toBe(1);
    const { stdout, stderr } = await made.ok(["up", "--yes", "--json"]);
    expect(JSON.parse(stdout).outputs).toEqual({ promised: "hi", readBack: "hi", year: 2020, read: 7 });
    expect(stderr).toContain("length 8");
    await made.ok(["plan", "--detailed-exitcode"]);
  });

  test("answers cairn invoke", async () => {
    const invoke = (args, code) => made.json(["invoke", "local:index/getFile:getFile", "--args", args], { code });
    expect((await invoke('{"filename":"in.txt"}')).result.content).toBe("hi");
    expect((await invoke('{"filenme":"in.txt"}', 1)).errors[0].hint).toContain("filename");
    expect((await invoke("[1]", 1)).errors).toMatchObject([{ code: "invalid_input" }]);
  });
});

suiteNeeding([packages("pulumi-latest")], "Pulumi's generated packages", () => {
  test("load on the embedded SDK, and declare their resources", async () => {
    const made = project({
      "packages.test.ts": `import { expect, test } from "bun:test";
        import * as aws from "@pulumi/aws";
        import * as command from "@pulumi/command";
        import * as pulumi from "@pulumi/pulumi";
        import * as random from "@pulumi/random";
        test("declared", async () => {
          const types = [];
          await pulumi.runtime.setMocks({
            newResource: ({ type, name, inputs }) => types.push(type) && { id: name, state: { ...inputs, result: "pw", stdout: inputs.stdin } },
            call: ({ token }) => ({ accountId: token }),
          });
          const provider = new aws.Provider("east", { region: "us-east-1", skipMetadataApiCheck: true });
          const bucket = new aws.s3.Bucket("b", { tags: { owner: aws.getCallerIdentityOutput({}, { provider }).accountId } }, { provider });
          const { stdout } = new command.local.Command("c", { create: "cat", stdin: new random.RandomPassword("p", { length: 8 }).result });
          const seen = await new Promise((give) => pulumi.all([stdout, bucket.tags.owner]).apply(give));
          expect(seen).toEqual(["pw", "aws:index/getCallerIdentity:getCallerIdentity"]);
          expect(types.sort()).toEqual(["aws:s3/bucket:Bucket", "command:local:Command", "pulumi:providers:aws", "random:index/randomPassword:RandomPassword"]);
        }, 100_000);`,
    });
    expect((await linkPackages(made, "pulumi-latest").ok(["test"], compiled)).stderr).toContain("1 pass");
  });
});

test("a Pulumi project with both index.js and index.ts runs index.js, as Pulumi does, and is warned", async () => {
  const made = project({
    ...pulumiFiles(),
    "index.js": 'exports.from = "js";',
    "index.ts": 'export const from = "ts";',
  });
  await made.ok(["stack", "new", "dev"]);
  const { stdout, stderr } = await made.ok(["up", "--yes", "--json"]);
  expect(JSON.parse(stdout).outputs).toEqual({ from: "js" });
  expect(stderr).toContain("index.ts beside it is not");
});

test("an Output that is turned into text is an error", async () => {
  const site = project(builtinProgram('new File("a", { path: "a", content: "is " + new Password("p", {}).length });'));
  expect(await site.error(["up", "--yes"])).toMatchObject({
    code: "output_misused",
    at: expect.stringContaining("index.ts:3"),
  });
});

test("a program sees no NODE_ENV unless one is set", async () => {
  const site = project({ "index.ts": 'export const mode = process.env.NODE_ENV ?? "production";' });
  expect((await site.json(["up", "--yes"])).outputs).toEqual({ mode: "production" });
});

test("a TypeScript program may import, and export a function with export =", async () => {
  const app = project({
    "index.ts": `import * as pulumi from "@pulumi/pulumi";\nexport = async () => ({ stack: pulumi.getStack() });`,
  });
  expect((await app.json(["up", "--yes"])).outputs).toEqual({ stack: "dev" });
});

suiteNeeding([tool("node"), packages("pulumi-latest")], "main names a directory", () => {
  const program = `const { CustomResource } = require("@pulumi/pulumi");
    const content = require("node:fs").readFileSync("seed", "utf8");
    new CustomResource("builtin:index:File", "a", { path: "a", content });`;
  const files = { "infra/index.js": program, "infra/seed": "inner", seed: "outer" };

  test.each(["embedded", "installed"])("in Pulumi.yaml, and paths start there on the %s SDK", async (sdk) => {
    const app = project({ ...pulumiFiles(), ...files }, withNode);
    app.write({
      "Pulumi.yaml": "name: test\nruntime: { name: nodejs, options: { typescript: false } }\nmain: infra\n",
    });
    await linkPackages(app, "pulumi-latest").ok(["stack", "new", "dev"]);
    await app.ok(["up", "--yes", "--sdk", sdk]);
    expect(app.read("infra/a")).toBe("inner");
  });

  test("in cairn.yaml, and paths start at the root", async () => {
    const app = project({ ...files, "cairn.yaml": "name: test\nmain: infra\n" });
    await app.ok(["up", "--yes"]);
    expect(app.read("a")).toBe("outer");
  });
});
