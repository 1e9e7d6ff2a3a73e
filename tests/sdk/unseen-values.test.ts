/** Each way in which a program can miss a value is reported, with every SDK; the SDK's own plumbing reports nothing. */
import { expect, setDefaultTimeout, test } from "bun:test";
import { cpSync } from "node:fs";
import { dirname, join } from "node:path";
import { names } from "../support/inline-program.ts";
import { linkPackages, packages } from "../support/packages.ts";
import { runProgram } from "../support/program.ts";
import { projects } from "../support/project.ts";
import { suiteNeeding, tool } from "../support/tools.ts";

setDefaultTimeout(120_000);
const project = projects();
process.env.PATH = `${dirname(tool("node"))}:${process.env.PATH}`;

const PRELUDE = `const pulumi = require("@pulumi/pulumi"); const thing = (name, args) => new pulumi.CustomResource("p:index:Thing", name, { made: undefined, ...args }); const a = thing("a"); const other = new pulumi.StackReference("other");`;

const UNSEEN = [
  `a.made.apply(() => thing("never"));`,
  `pulumi.output(1).apply(() => a.made.apply(() => thing("never")));`,
  `a.made.apply(() => thing("never"), true);`,
  `a.made.promise();`,
  `pulumi.iterable.toObject(a.made, (item) => [item, thing(item).id]);`,
  `pulumi.runtime.invoke("p:index:find", { of: a.made });`,
  `other.getOutputValue("list");`,
  `other.getOutputDetails("list");`,
  `other.requireOutputValue("list");`,
];

const PLUMBING = `thing("plumbing", {
    text: pulumi.interpolate\`\${a.id}\`, joined: pulumi.concat(a.id, "x"), part: a.made.x[0], all: pulumi.all([a.id, a.made]),
    json: pulumi.jsonStringify({ id: a.id }), parsed: pulumi.jsonParse(a.made), secret: pulumi.secret(a.made),
    generated: a.made.apply(JSON.stringify), found: pulumi.runtime.invokeOutput?.("p:index:find", { of: a.made }),
    there: other.getOutput("list"), needed: other.requireOutput("list"),
  });
  new pulumi.ComponentResource("p:index:Group", "group", {}, pulumi.mergeOptions({ dependsOn: pulumi.output([a]) }, { dependsOn: a }));
  exports.made = a.made;`;

const NESTED = `const b = thing("b");
  a.made.apply(async () => {
    await new Promise((wake) => setTimeout(wake, 5));
    thing("outer");
    b.id.apply(() => void thing("inner", { of: a.id }));
  });
  pulumi.iterable.groupBy(b.made.apply((made) => [made]), (item) => [item, thing("selected").id]);
  thing("after", { of: pulumi.interpolate\`\${b.id}\` });`;

const answer = ({ kind }) => (kind === "external" ? { status: "unknown" } : undefined);

const SDKS = [
  ["the embedded SDK", "pulumi-latest", {}],
  ["Pulumi 3.125 under node", "pulumi-3.125", { sdk: "installed", nodeRuntime: true }],
  ["the latest Pulumi under Cairn's runtime", "pulumi-latest", { sdk: "installed" }],
];

function site(version, body) {
  return linkPackages(project({ "package.json": "{}", "index.cjs": `${PRELUDE}\n${body}` }), version);
}
const run = ({ dir }, spec, options) =>
  runProgram(dir, { ...options, spec: { main: "index.cjs", nodeOptions: { typescript: false }, ...spec } });

suiteNeeding([packages("pulumi-latest"), packages("pulumi-3.125"), tool("node")], "values that go unseen", () => {
  test.each(SDKS)("%s reports each at its line, and nothing for plumbing", async (_, version, spec) => {
    const app = site(version, [...UNSEEN, PLUMBING].join("\n"));
    const { ending } = await run(app, spec, { dryRun: true, answer });
    expect(ending.problems).toEqual([]);
    const reported = ending.skipped.map(({ at, waitedOn }) => [Number(at?.split(":")[1]), names(waitedOn)]);
    expect([...new Map(reported)].sort(([x], [y]) => x - y)).toEqual(
      UNSEEN.map((line, index) => [index + 2, [line.startsWith("other") ? "other" : "a"]]),
    );
  });

  test.each(SDKS)("%s names what each resource's callbacks waited on", async (_, version, spec) => {
    const { goal } = await run(site(version, NESTED), spec);
    const awaited = ["outer", "inner", "selected", "after"].map((name) => names(goal(name).awaited)?.sort());
    expect(awaited).toEqual([["a"], ["a", "b"], ["b"], undefined]);
    expect(Object.keys(goal("inner").propertyDependencies)).toEqual(["of"]);
  });

  test("a program that catches the error of a call that can't be made has still missed a value", async () => {
    const body = `a.urn.apply(() => { try { pulumi.runtime.invokeSync("p:index:find", {}); } catch {} });
      require("cairn/builtin").readFile({ path: a.made }).catch(() => {});`;
    const { ending } = await run(site("pulumi-latest", body), {}, { dryRun: true, invoke: () => undefined });
    expect(ending.skipped.map(({ at }) => at.split(":")[1]).sort()).toEqual(["2", "3"]);
  });

  test("a program with a second copy of an installed SDK can't tell what it skipped", async () => {
    const app = site("pulumi-3.125", `require("./lib/node_modules/@pulumi/pulumi");`);
    const copy = app.path("lib/node_modules/@pulumi/pulumi");
    cpSync(join(packages("pulumi-3.125"), "@pulumi/pulumi"), copy, { recursive: true });
    const { ending } = await run(app, SDKS[1][2], { dryRun: true });
    expect(ending).toMatchObject({ complete: true, skipped: "untracked" });
  });
});
