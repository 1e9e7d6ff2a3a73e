import { describe, expect, setDefaultTimeout, test } from "bun:test";
import { inlinePrograms } from "../support/inline-program.ts";

setDefaultTimeout(60_000);
const run = inlinePrograms();

describe("a program that ends well", () => {
  test("may import files, await at the top and declare from a timer", async () => {
    const { ending, goal, stackOutputs, printed } = await run(
      `import { size } from "./sizes";
      import data from "./data.json";
      export const total = await Promise.resolve(size + data.more);
      setTimeout(() => new Thing("late"), 30);
      process.on("exit", () => console.error("bye"));
      process.stdout.write("no newline");`,
      { files: { "sizes.ts": "export const size: number = 2;", "data.json": '{"more":3}' } },
    );
    expect(ending).toEqual({ complete: true, problems: [], skipped: [], rules: [] });
    expect(stackOutputs).toEqual({ total: 5 });
    expect(goal("late").at).toStartWith("index.ts:5:");
    expect(printed.split("\n").sort()).toEqual(["", "bye", "no newline"]);
  });

  test.each([
    ["a default function", "main.ts", "export default async () => ({ a: 1 });"],
    ["a default object", "main.ts", "export default { a: 1 };"],
    ["export =", "main.ts", "export = async () => ({ a: 1 });"],
    ["module.exports", "main.cjs", "exports.a = Promise.resolve(1);"],
    ["compiled TypeScript", "main.js", 'Object.defineProperty(exports, "__esModule", { value: true }); exports.a = 1;'],
  ])("takes its outputs from %s", async (_form, main, code) => {
    expect((await run("", { files: { [main]: code }, spec: { main } })).stackOutputs).toEqual({ a: 1 });
  });

  test("shares one SDK with its packages, ahead of an installed copy", async () => {
    const files = {
      "node_modules/@pulumi/pulumi/index.js": 'throw new Error("the installed copy");',
      "node_modules/lib/index.js":
        'exports.sdk = require("@pulumi/pulumi"); exports.runtime = require("@pulumi/pulumi/runtime");',
    };
    const code = `import { sdk, runtime } from "lib";
      export const same = [sdk.CustomResource === cairn.CustomResource, runtime.invoke === cairn.runtime.invoke];`;
    expect((await run(code, { files })).stackOutputs).toEqual({ same: [true, true] });
  });

  test("keeps outputs that a class lists as fields", async () => {
    const { stackOutputs } =
      await run(`class Listed extends Thing { readonly made!: string; #own = 1; own() { return this.#own; } }
      const listed = new Listed("a");
      export const seen = [listed.made, listed.own()];`);
    expect(stackOutputs).toEqual({ seen: ["made-a", 1] });
  });
});

describe("a program that ends badly", () => {
  test.each([
    ["throws", "new Thing('a');\nnull.x;", "program_failed", "TypeError", "index.ts:3:"],
    ["throws what is no error", "throw { why: 1 };", "program_failed", "why: 1", undefined],
    [
      "throws in a callback",
      "new Thing('a').id.apply(() => {\nthrow new Error('boom'); });",
      "program_failed",
      "boom",
      "index.ts:3:",
    ],
    [
      "gives apply a function that throws",
      "const o = cairn.output('{').apply(JSON.parse);",
      "program_failed",
      "JSON",
      "index.ts:2:",
    ],
    [
      "rejects in its last timer",
      "setTimeout(async () => {\nthrow new Error('late'); }, 300);",
      "program_failed",
      "late",
      "index.ts:3:",
    ],
    ["leaves a rejection", "Promise.reject(new Error('lost'));", "program_failed", "lost", "index.ts:2:"],
    ["does not parse", "1;\nconst = 1;", "syntax_error", "syntax error", "index.ts:3:"],
    ["imports a missing file", "import './nope.ts';", "import_failed", "./nope.ts", "index.ts:2:"],
    [
      "imports a provider that the project lacks",
      "import 'cairn/providers/tls';",
      "provider_missing",
      '"tls"',
      "index.ts:2:",
    ],
    ["misspells an export", "new cairn.Confg();", "import_failed", 'no export "Confg"', "index.ts:2:"],
    [
      "misspells an output",
      "import { Password } from 'cairn/builtin';\nconsole.log(new Password('p').reslt);",
      "output_missing",
      '"reslt"',
      "index.ts:3:",
    ],
    ["exits with 0", "new Thing('a');\nprocess.exit(0);", "program_exited", "code 0", "index.ts:3:"],
    ["sets an exit code", "process.exitCode = 4;", "program_exited", "4", undefined],
    ["is killed", "process.kill(process.pid, 'SIGKILL');", "program_exited", "SIGKILL", undefined],
    ["awaits for ever", "await new Promise(() => {});", "program_hung", "never settles", undefined],
    [
      "has an input that never comes",
      "new Thing('a', { x: new Promise(() => {}) });",
      "program_hung",
      'Thing "a"',
      "index.ts:2:",
    ],
    [
      "has a callback that never ends",
      "const o = cairn.output(1).apply(() => new Promise(() => {}));",
      "program_hung",
      "never",
      "index.ts:2:",
    ],
    ["logs an error", "cairn.log.error('bad');\nnew Thing('a');", "program_error", "bad", "index.ts:2:"],
    ["lacks a config key", "new cairn.Config().require('size');", "config_missing", "test:size", "index.ts:2:"],
    ["misspells an option", "new Thing('a', {}, { dependOn: [] });", "invalid_option", "dependOn", "index.ts:2:"],
    [
      "uses an option that the engine lacks",
      "new Thing('a', {}, { stateMigrations: [() => {}] });",
      "unsupported",
      "stateMigrations",
      "index.ts:2:",
    ],
    [
      "gives a wrong duration",
      "new Thing('a', {}, { customTimeouts: { create: '5 min' } });",
      "invalid_option",
      "5 min",
      "index.ts:2:",
    ],
    [
      "misspells a key of an alias",
      "new Thing('a', {}, { aliases: [{ nmae: 'b' }] });",
      "invalid_option",
      "nmae",
      "index.ts:2:",
    ],
    [
      "misspells a timeout",
      "new Thing('a', {}, { customTimeouts: { craete: '5m' } });",
      "invalid_option",
      "craete",
      "index.ts:2:",
    ],
    [
      "gives a hook that is no function",
      "new Thing('a', {}, { hooks: { afterCreate: ['x'] } });",
      "invalid_option",
      "afterCreate",
      "index.ts:2:",
    ],
    [
      "has a transformation that drops the options",
      "new Thing('a', {}, { transformations: [() => ({ props: {} })] });",
      "invalid_option",
      "{ props, opts }",
      "index.ts:2:",
    ],
    ["passes a BigInt", "new Thing('a', { at: [{ n: 1n }] });", "invalid_value", "at[0].n", "index.ts:2:"],
    [
      "names a missing asset",
      "new Thing('a', { x: new cairn.asset.FileAsset('gone.txt') });",
      "asset_unreadable",
      "gone.txt",
      "index.ts:2:",
    ],
    [
      "uses a dynamic resource",
      "class D extends cairn.dynamic.Resource {}\nnew D();",
      "unsupported",
      "pulumi.dynamic.Resource",
      "index.ts:",
    ],
  ])("is not complete when it %s", async (_what, code, problem, text, at) => {
    const { ending, printed } = await run(code);
    expect(ending.complete).toBe(false);
    expect(ending.problems).toHaveLength(1);
    expect(ending.problems[0]).toMatchObject({ code: problem, message: expect.stringContaining(text) });
    if (at) expect(ending.problems[0].at).toStartWith(at);
    expect(JSON.stringify(ending.problems) + printed).not.toContain("lib/");
  });

  test("names a package.json that is no JSON", async () => {
    const { ending } = await run("", { files: { "app/package.json": "{" }, spec: { main: "app" } });
    expect(ending.problems).toMatchObject([
      { code: "invalid_project", message: expect.stringContaining("app/package.json") },
    ]);
  });

  test("records no outputs after a throw", async () => {
    expect((await run("export const a = 1;\nthrow new Error('x');")).stackOutputs).toBeUndefined();
  });

  test.each([
    [
      "a deferred Output",
      "const [later, give] = cairn.deferredOutput(); const a = new Thing('a', { x: later.y }); give(new Thing('b', { x: a.id }).id);",
    ],
    [
      "a promise",
      "const a = new Thing('a', {}, { dependsOn: Promise.resolve().then(() => b) }); const b = new Thing('b', { x: a.id });",
    ],
    [
      "a component",
      "const g = new Group('g'); for (const name of 'ab') new Thing(name, {}, { parent: g, dependsOn: g });",
    ],
  ])("names a cycle through %s", async (_way, code) => {
    const [problem] = (await run(`new Thing("apart");${code}`)).ending.problems;
    expect(problem.code).toBe("dependency_cycle");
    expect(problem.message).toEndWith('demo.Thing "a" needs demo.Thing "b" needs demo.Thing "a"');
  });

  test("leaves the rest of itself to a later round if it awaits a skipped callback", async () => {
    const { ending } = await run("const a = new Thing('a');\nawait new Promise((give) => { a.id.apply(give); });", {
      dryRun: true,
    });
    expect(ending).toMatchObject({
      problems: [],
      skipped: [{ at: expect.stringContaining("index.ts:3:"), under: expect.stringContaining("Stack") }],
    });
  });
});

test("a left-out part of Pulumi's runtime can be imported, and throws by name", async () => {
  const { ending } = await run(`import { setMockOptions } from "@pulumi/pulumi/runtime";\nsetMockOptions();`);
  expect(ending.problems).toMatchObject([
    { code: "unsupported", message: expect.stringContaining("runtime.setMockOptions") },
  ]);
});
