import { expect, setDefaultTimeout, test } from "bun:test";
import { UNKNOWN } from "../../lib/model/value.ts";
import { inlinePrograms, names } from "../support/inline-program.ts";

setDefaultTimeout(60_000);
const run = inlinePrograms();

const NESTED = `const [a, b] = [new Thing("a", { fixed: 1 }), new Thing("b")];
  a.fixed.apply(async () => {
    await new Promise((wake) => setTimeout(wake, 5));
    new Thing("outer");
    b.id.apply(() => { setTimeout(() => new Thing("inner"), 1); });
  });
  await new Promise((wake) => setTimeout(wake, 20));
  new Thing("after", { text: cairn.interpolate\`\${b.id}\`, part: b.made.x, all: cairn.jsonStringify([b.id]), json: b.id.apply(JSON.stringify) });`;

test("a goal names the resources that its callback, and those around it, waited on", async () => {
  const { goal, ending } = await run(NESTED);
  expect(["outer", "inner", "after"].map((name) => names(goal(name).awaited))).toEqual([["a"], ["a", "b"], undefined]);
  expect(goal("inner").dependencies).toEqual([]);
  expect(ending.skipped).toEqual([]);
});

test("a preview reports the program's skipped callbacks, and none of the SDK's", async () => {
  const { goal, ending } = await run(NESTED, { dryRun: true });
  expect([goal("outer")?.kind, goal("inner")]).toEqual(["managed", undefined]);
  expect(ending.skipped).toEqual([{ at: expect.stringMatching(/^index.ts:6:/), waitedOn: [goal("b").urn] }]);
  expect(ending.complete).toBe(true);
});

test.each(["unknown", "failed"])(
  "a result of %s makes outputs unknown in a real run, with no noise",
  async (status) => {
    const { goal, ending, printed, logs } = await run(
      `const a = new Thing("a", { given: 1 });
    new Thing("b", { id2: a.id, given: a.given }, { parent: a });
    a.given.apply(() => new Thing("never"));`,
      { answer: ({ urn }) => (urn.endsWith("::a") ? { status } : undefined) },
    );
    expect(goal("b")).toMatchObject({ inputs: { id2: UNKNOWN, given: UNKNOWN }, dependencies: [goal("a").urn] });
    expect([goal("never"), ending.problems, printed, logs]).toEqual([undefined, [], "", []]);
    expect(ending.skipped.map(({ waitedOn }) => names(waitedOn))).toEqual([["a"]]);
  },
);

test("a program that hangs on a failed resource adds no error of its own", async () => {
  const answer = ({ kind }) => (kind === "managed" ? { status: "failed" } : undefined);
  const { ending } = await run("await new Promise((give) => new Thing('a').id.apply(give));", { answer });
  expect([ending.complete, ending.problems]).toEqual([false, []]);
});

test("a function's Output keeps its dependencies, and its callbacks know of its provider", async () => {
  const { goal, invokes, ending } = await run(
    `const a = new Thing("a", { fixed: 1 });
    const provider = new cairn.ProviderResource("demo", "p");
    const found = cairn.runtime.invokeOutput("demo:index:find", { at: a.fixed }, { provider, dependsOn: new Thing("b") });
    new Thing("dependent", { x: found.at });
    found.apply(() => new Thing("inside"));`,
    { dryRun: true, invoke: () => undefined },
  );
  expect([invokes[0].provider, names(invokes[0].dependencies)]).toEqual([goal("p").urn, ["a", "b"]]);
  expect([goal("dependent").inputs, names(goal("dependent").dependencies)]).toEqual([{ x: UNKNOWN }, ["a", "b"]]);
  expect(names(ending.skipped[0].waitedOn)).toEqual(["a", "b", "p"]);
});

test("the promise form of a built-in function makes up no result", async () => {
  const code = 'import { readFile } from "cairn/builtin";\nawait readFile({ path: new Thing("a").made });';
  const [problem] = (await run(code, { dryRun: true })).ending.problems;
  expect(problem).toMatchObject({ code: "value_unknown", hint: expect.stringContaining("readFileOutput") });
});

test("a secret that only the program has seen is masked in its callback's logs and errors", async () => {
  const { logs, ending } =
    await run(`cairn.secret("correct horse").apply((text) => ({ loud: text.toUpperCase() })).apply(async ({ loud }) => {
    await cairn.log.info("using " + loud);
    throw new Error("refused " + loud);
  });`);
  expect([logs[0].message, ending.problems[0].message]).toEqual(["using [secret]", "refused [secret]"]);
});

test("an Output in a plain template is warned of once, with its place", async () => {
  const { logs } = await run('for (const name of "ab") new Thing(name, { text: "id " + cairn.output(name) });');
  expect(logs).toMatchObject([{ severity: "warning", message: expect.stringMatching(/interpolate.*index.ts:2:/) }]);
});

test("a long chain and a wide fan overflow nothing", async () => {
  const { goals, goal, stackOutputs } = await run(`const all = [new Thing("0")];
    for (let i = 1; i < 3000; i++) all.push(new Thing(String(i), { before: all.at(-1).id }));
    new Thing("wide", { ids: all.map((thing) => thing.id) });
    let sum = cairn.output(0);
    for (let i = 0; i < 30000; i++) sum = sum.apply((n) => n + 1);
    export { sum };`);
  expect([goals.length, goal("wide").dependencies.length, stackOutputs.sum]).toEqual([3002, 3000, 30000]);
});

test("Outputs that are made from many resources share what they depend on, and do not copy it", async () => {
  const { goal, ending, stackOutputs } =
    await run(`const things = Array.from({ length: 6000 }, (_, i) => new Thing("t" + i));
    const ids = cairn.all(things.map((thing) => thing.id));
    const fan = things.map((_, i) => cairn.interpolate\`id \${ids[i]}\`);
    const chain = [cairn.output(0)];
    for (const thing of things) chain.push(cairn.all([chain.at(-1), chain.at(-1), thing.id]).apply(([n]) => n + 1));
    new Thing("dependent", { one: fan[7], count: chain.at(-1), early: chain[40] });
    export const megabytes = cairn.all([fan, chain]).apply(() => process.memoryUsage().rss / 2 ** 20);`);
  const { inputs, propertyDependencies } = goal("dependent");
  const first = (length) => Array.from({ length }, (_, i) => `t${i}`).sort();
  expect([ending.problems, inputs]).toEqual([[], { one: "id id-t7", count: 6000, early: 40 }]);
  const { one, count, early } = propertyDependencies;
  expect([one, count, early].map(names)).toEqual([first(6000), first(6000), first(40)]);
  expect(stackOutputs.megabytes).toBeLessThan(500);
});
