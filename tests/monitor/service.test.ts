import { describe, expect, setDefaultTimeout, test } from "bun:test";
import { OUTPUT_SIG, SIG, secret, UNKNOWN } from "../../lib/model/value.ts";
import { inlinePrograms, names } from "../support/inline-program.ts";

setDefaultTimeout(60_000);
const run = inlinePrograms();

describe("transforms", () => {
  test("run from the resource outwards, and can change inputs and options", async () => {
    const { goal, invokes } = await run(`const tag = (label) => ({ custom, props, opts }) =>
        custom ? { props: { ...props, trail: [...(props.trail ?? []), label] }, opts: { ...opts, protect: true } } : undefined;
      cairn.runtime.registerResourceTransform(tag("stack"));
      cairn.runtime.registerStackTransformation(({ type, props, opts }) => ({ props: { ...props, early: true }, opts }));
      cairn.runtime.registerInvokeTransform(({ args, opts }) => ({ args: { ...args, more: 1 }, opts: { ...opts, version: "9" } }));
      const first = new Thing("first");
      const parent = new Group("g", { transforms: [tag("parent")] });
      new Thing("a", { s: cairn.secret("x"), from: first.id }, { parent, transforms: [tag("own")], aliases: [{ name: "old" }] });
      await cairn.runtime.invoke("demo:index:f", {});`);
    expect(goal("a")).toMatchObject({ protect: true, aliases: [{ name: "old" }], dependencies: [goal("first").urn] });
    expect(goal("a").inputs).toEqual({
      s: secret("x"),
      from: "id-first",
      early: true,
      trail: ["own", "parent", "stack"],
    });
    expect(invokes).toMatchObject([{ args: { more: 1 }, version: "9" }]);
  });

  test("fail the program, with the resource and the line, when one throws", async () => {
    const { ending, goal } = await run("new Thing('a', {}, { transforms: [() => {\nthrow new Error('no tags'); }] });");
    expect(ending.problems).toMatchObject([{ code: "transform_failed", message: "a transform failed: no tags" }]);
    expect([names([ending.problems[0].urn]), ending.problems[0].at.slice(0, 11), goal("a")]).toEqual([
      ["a"],
      "index.ts:3:",
      undefined,
    ]);
  });
});

test("hooks run after the program has finished declaring", async () => {
  const outcomes = [];
  const { goal, printed, logs } = await run(
    `const told = new cairn.ResourceHook("told", ({ name, id, oldOutputs }) => console.log(name, id, oldOutputs.open, oldOutputs.shut));
    new cairn.ResourceHook("eager", () => console.log("in a preview"), { onDryRun: true });
    new cairn.ResourceHook("broken", () => { throw new Error("no"); });
    new cairn.ResourceHook("optional", () => { throw new Error("minor"); }, { ignoreErrors: true });
    new Thing("a", {}, { hooks: { beforeDelete: [told], afterCreate: [() => {}] } });`,
    {
      async after(source) {
        const args = {
          urn: "urn:pulumi:dev::test::demo:index:Thing::gone",
          id: "7",
          oldOutputs: { open: 1, shut: secret("s") },
        };
        for (const [name, previewed] of [
          ["told", true],
          ["eager", true],
          ["told"],
          ["optional"],
          ["broken"],
          ["absent"],
        ]) {
          outcomes.push(await source.hook(name, args, previewed).catch((error) => `${error.code}: ${error.message}`));
        }
      },
    },
  );
  expect(goal("a").hooks).toEqual({ beforeDelete: ["told"], afterCreate: [expect.stringContaining("afterCreate")] });
  expect(printed).toBe("in a preview\ngone 7 1 Output<T>\n");
  expect(outcomes.filter(Boolean)).toEqual([
    'hook_failed: the hook "broken" failed: no',
    'hook_failed: the program has no hook named "absent"',
  ]);
  expect(logs).toMatchObject([{ severity: "warning", message: expect.stringContaining("minor") }]);
});

test("children inherit what guards their parent, unless they say otherwise", async () => {
  const { goal } = await run(`const deletedWith = new Thing("owner");
    const parent = new Group("inner", { parent: new Group("outer", { protect: true, retainOnDelete: true, deletedWith }) });
    new Thing("heir", {}, { parent });
    new Thing("rebel", {}, { parent, protect: false, retainOnDelete: false });`);
  expect(goal("heir")).toMatchObject({ protect: true, retainOnDelete: true, deletedWith: goal("owner").urn });
  expect(goal("rebel")).toMatchObject({ protect: false, retainOnDelete: false });
});

describe("a remote component", () => {
  const PROGRAM = `const a = new Thing("a");
    const team = new cairn.ComponentResource("demo:index:Team", "t", { lead: cairn.secret(a.made), url: undefined }, { protect: true }, true);
    new Thing("dependent", { url: team.url, size: cairn.runtime.callSingle("demo:index:Team/size", { __self__: team }, team) });`;
  const urn = "urn:pulumi:dev::test::demo:index:Team::t";
  const member = "urn:pulumi:dev::test::demo:index:Team$demo:index:Thing::member";

  test("gets Outputs with their dependencies, and gives outputs with its own", async () => {
    const asked = [];
    const provider = {
      construct: async (request) =>
        asked.push(request) && { urn, outputs: { url: "u" }, dependencies: { url: [member] } },
      call: async (request) => asked.push(request) && { outputs: { result: 3 }, dependencies: {} },
    };
    const { goal } = await run(PROGRAM, { provider });
    const lead = { [SIG]: OUTPUT_SIG, value: "made-a", secret: true, dependencies: [goal("a").urn] };
    expect(asked[0]).toMatchObject({
      inputs: { lead },
      options: { protect: true },
      monitor: expect.stringMatching(/^unix:/),
    });
    expect(asked[1]).toMatchObject({ token: "demo:index:Team/size", args: { __self__: { urn } } });
    expect([goal("dependent").inputs, names(goal("dependent").dependencies)]).toEqual([
      { url: "u", size: 3 },
      ["member", "t"],
    ]);
  });

  test("stands empty, and is reported, while its provider's configuration is unknown", async () => {
    const { goal, ending } = await run(PROGRAM, { dryRun: true });
    expect([goal("t").kind, goal("dependent").inputs]).toEqual(["component", { url: UNKNOWN, size: UNKNOWN }]);
    expect(ending).toMatchObject({ complete: true, skipped: [{ under: urn }] });
  });
});

test("a query may read, and may not declare", async () => {
  const spec = { query: true };
  expect((await run("export const made = new Thing('a', {}, { id: 'x' }).made;", { spec })).stackOutputs).toEqual({
    made: "made-a",
  });
  const { ending, goal } = await run("new Group('g');", { spec });
  expect([ending.problems[0].code, goal("g")]).toEqual(["query_declares", undefined]);
});

test("closing a run ends a program that is busy for ever", async () => {
  const { ending, printed } = await run(
    "console.log(process.pid); new Thing('a').id.apply(() => { new Thing('b'); setTimeout(() => { for (;;); }, 20); });",
    {
      answer: ({ urn }, source) => void (urn.endsWith("::b") && setTimeout(() => source.close(), 200)),
    },
  );
  expect(ending).toEqual({ complete: false, problems: [], skipped: [] });
  expect(() => process.kill(Number(printed), 0)).toThrow("ESRCH");
});

test("a secret that the program was given as a plain value is secret again where it is passed on", async () => {
  const { goal, stackOutputs } = await run(
    `const config = new cairn.Config();
    const { text: awaited } = await cairn.runtime.invoke("demo:index:awaited", {});
    const { text: blocked } = cairn.runtime.invokeSync("demo:index:blocked", {});
    new Thing("a", { url: "db://" + awaited, list: [blocked, "other"], plain: config.require("open") });
    export const password = config.require("password");
    export const shown = cairn.unsecret(config.requireSecret("shown"));`,
    {
      invoke: ({ token }) => ({ text: secret(`from ${token}`) }),
      spec: {
        config: { "test:password": "swordfish", "test:shown": "on purpose", "test:open": "open" },
        secretConfigKeys: ["test:password", "test:shown"],
      },
    },
  );
  expect(goal("a").inputs).toEqual({
    url: secret("db://from demo:index:awaited"),
    list: [secret("from demo:index:blocked"), "other"],
    plain: "open",
  });
  expect(stackOutputs).toEqual({ password: secret("swordfish"), shown: "on purpose" });
});
