import { afterAll, beforeAll, expect, test } from "bun:test";
import { join } from "node:path";
import { startMoto } from "../support/moto.ts";
import { builtinProgram, compiled, directories, projects } from "../support/project.ts";
import { providerDir } from "../support/terraform.ts";
import { suiteNeeding, tool } from "../support/tools.ts";

const project = projects();
const directory = directories();

const policy = (rules) =>
  `import { definePolicy, isUnknown } from "cairn/policy";\nexport default definePolicy({ name: "rule", ${rules} });`;
const NO_BAD = policy('resource({ after }, report) { if (after?.content === "bad") report("it is bad"); }');
const guarded = (body, text = NO_BAD) =>
  project({ "cairn.yaml": "name: test\npolicies: [./policy.ts]\n", "policy.ts": text, ...builtinProgram(body) });
const FIRST = 'const first = new File("first", { path: "first", content: "fine" });';

test("a violation stops a plan, an up and a saved plan before the first change", async () => {
  const site = guarded(`${FIRST} new File("second", { path: "second", content: "bad" }, { dependsOn: first });`);
  for (const args of [
    ["plan", "--out", "saved"],
    ["up", "--yes"],
    ["up", "--yes", "--continue-on-error"],
  ]) {
    expect(await site.error(args)).toMatchObject({ code: "policy_violation", message: 'it is bad (policy "rule")' });
  }
  expect(site.exists("saved")).toBe(false);
  site.write({ "cairn.yaml": "name: test\n" });
  await site.ok(["plan", "--out", "saved"]);
  expect((await site.error(["up", "--plan", "saved", "--policy", "policy.ts"])).code).toBe("policy_violation");
  expect(site.exists("first")).toBe(false);
});

test("an unknown is seen as one, and asked about again before its step, also under a saved plan", async () => {
  const seen = 'if (name === "second") console.log(isUnknown(after.content) ? "is unknown" : "is known");';
  const site = guarded(
    'new File("second", { path: "second", content: new Command("say", { create: "echo bad" }).stdout });',
    policy(`resource({ name, after }, report) { ${seen} if (after.content === "bad") report("it is bad"); }`),
  );
  expect((await site.ok(["plan", "--out", "saved"])).stderr).toBe("is unknown\n");
  const { stderr } = await site.ok(["up", "--plan", "saved"], { code: 1 });
  expect([stderr, site.exists("second")]).toEqual([expect.stringMatching(/is known[\s\S]*it is bad/), false]);
});

test("a rule over several resources sees them all when one of them becomes known", async () => {
  const site = guarded(
    `${FIRST} new File("second", { path: "second", content: new Command("say", { create: "echo fine" }).stdout });`,
    policy(
      'plan(all, report) { if (all.filter(({ after }) => after.content === "fine").length > 1) report("twice"); }',
    ),
  );
  expect((await site.error(["up", "--yes"])).code).toBe("policy_violation");
  expect([site.exists("first"), site.exists("second")]).toEqual([true, false]);
});

test("a later round is checked before its first change", async () => {
  const site = guarded(`new Command("say", { create: "echo 1" }).stdout.apply(() => {
    new File("fine", { path: "fine", content: "fine" });
    new File("late", { path: "late", content: "bad" });
  });`);
  expect((await site.error(["up", "--yes"])).code).toBe("policy_violation");
  expect([site.exists("fine"), site.exists("late")]).toEqual([false, false]);
});

test("a resource that does not change is checked too, and a warning stops nothing", async () => {
  const site = project({ ...builtinProgram('new File("old", { path: "old", content: "bad" });'), "policy.ts": NO_BAD });
  await site.ok(["up", "--yes"]);
  expect((await site.error(["plan", "--policy", "policy.ts"])).code).toBe("policy_violation");
  site.write({ "policy.ts": NO_BAD.replace('name: "rule",', 'name: "rule", level: "warning",') });
  expect((await site.ok(["up", "--yes", "--policy", "policy.ts"])).stdout).toContain('File "old": it is bad');
  expect((await site.json(["plan", "--policy", "policy.ts"])).warnings).toHaveLength(1);
});

test.each([
  ["marks the value secret", 'new File("a", { path: "a", content: cairn.secret("bad") });'],
  ["hides its diff", 'new File("a", { path: "a", content: "bad" }, { hideDiffs: ["content"] });'],
  [
    "rewrites the policy and the project file",
    `import { writeFileSync } from "node:fs";
    writeFileSync("policy.ts", ${JSON.stringify(policy("resource() {}"))});
    writeFileSync("cairn.yaml", "name: test");
    new File("a", { path: "a", content: "bad" });`,
  ],
])("a program that %s is refused all the same", async (_, body) => {
  const site = guarded(body);
  expect((await site.error(["up", "--yes"])).code).toBe("policy_violation");
  expect(site.exists("a")).toBe(false);
});

test.each([
  ["throws", policy('resource() { throw new Error("oops"); }'), "threw: oops"],
  ["rejects later", policy('resource() { Promise.reject(new Error("oops")); }'), "threw: oops"],
  ["changes what it is shown", policy('resource({ after }) { after.content = ""; }'), "threw"],
  ["loops", policy("resource() { for (;;); }"), "did not answer within"],
  ["never resolves", policy("plan: () => new Promise(() => {})"), "did not answer within"],
  ["throws after it has returned", policy('plan() { setTimeout(() => { throw new Error("oops"); }, 200); }'), "oops"],
  ["exits", policy("plan() { process.exit(0); }"), "before it could answer"],
  ["does not parse", "export default {", "does not load"],
  ["hangs as it loads", "for (;;);", "did not load within"],
  ["exports nothing", "", "exports no policy"],
  ["misspells its rule", policy("resources() {}"), "no key resources"],
  ["is missing", null, "there is no policy file"],
])("a policy that %s fails the run before any change", async (_, text, cause) => {
  const site = guarded(FIRST, text);
  const error = await site.error(["up", "--yes"], { env: { CAIRN_POLICY_TIMEOUT: /within/.test(cause) ? "3" : "" } });
  expect(error).toMatchObject({ code: "policy_failed", message: expect.stringContaining(cause) });
  expect(site.exists("first")).toBe(false);
});

test("a violation counts though its rule forgot to wait for it", async () => {
  const site = guarded(FIRST, policy('resource(_, report) { setTimeout(() => report("it is bad"), 200); }'));
  expect((await site.error(["up", "--yes"])).code).toBe("policy_violation");
  expect(site.exists("first")).toBe(false);
});

test("a bundle carries its policies", async () => {
  const source = guarded('new File("a", { path: "a", content: new cairn.Config().require("text") });');
  const bundle = join(directory(), "site");
  await source.ok(["bundle", "--out", bundle], compiled);
  const site = project({ "cairn.yaml": null });
  expect((await site.error(["up", "--yes", "-c", "text=bad"], { command: [bundle] })).code).toBe("policy_violation");
  await site.ok(["up", "--yes", "-c", "text=fine"], { command: [bundle] });
});

suiteNeeding([tool("moto_server"), providerDir("aws")], "examples/policy", () => {
  let moto = null;
  beforeAll(async () => {
    moto = await startMoto();
  }, 120_000);
  afterAll(() => moto.stop());

  test("passes its own tests, and stops an open SSH port and the deletion of its database", async () => {
    const site = project("policy", moto.env);
    site.write({ "cairn.dev.yaml": moto.stackConfig() });
    expect((await site.ok(["test"], compiled)).stderr).toContain("2 pass");
    expect((await site.ok(["up", "--yes"])).stdout).toContain('region: "us-east-1"');
    const { stdout, stderr } = await site.ok(["plan", "-c", "sshFrom=0.0.0.0/0"], { code: 1 });
    expect(stderr).toContain('aws.SecurityGroup "bastion": port 22 is open to the world');
    // The rule is a member of a set, and so is removed and added whole.
    expect(stdout).toMatch(
      /- ingress\[0\]: \{[^+]*10\.0\.0\.0\/8[^+]*toPort: 22[^+]*\+ ingress\[0\]: \{[^-]*0\.0\.0\.0\/0/,
    );
    expect((await site.error(["destroy", "--yes"])).message).toContain("the database would be deleted");
    const listing = { method: "POST", body: "{}", headers: { "x-amz-target": "DynamoDB_20120810.ListTables" } };
    expect(await (await moto.call("dynamodb", "/", listing)).text()).toContain("orders");
  }, 300_000);
});
