/** What a plan shows its reviewer, in a terminal, as JSON and from a saved file. */
import { expect, test } from "bun:test";
import { sha256 } from "../../lib/model/sha256.ts";
import { actions, builtinProgram, projects } from "../support/project.ts";
import { storeProgram, storeProject } from "../support/store-provider.ts";
import { projectFileWith } from "../support/terraform.ts";
import { pluginPath, suiteNeeding } from "../support/tools.ts";

const project = projects();
const PASSWORD = "Tq8m3Zr6vN1xKd4h";

async function edited(before, after) {
  const site = project(storeProject(before));
  await site.ok(["up", "--yes"]);
  site.write(storeProgram(after));
  return site;
}

test("a change names its provider instance where there are several, and a delete its ID", async () => {
  const providers = 'const [east, west] = ["east", "west"].map((dir) => new store.Provider(dir, { dir }));';
  const site = await edited(
    `${providers} new store.Item("a", { name: "old-a" }, { provider: east });`,
    `${providers} new store.Item("b", { name: "b", more: 1 }, { provider: west });`,
  );
  const { stdout } = await site.ok(["plan"]);
  expect(stdout).toContain('- delete store.Item "a" (ID old-a; provider "east")');
  expect(stdout).toContain('+ create store.Item "b" (provider "west")');
  expect((await site.json(["plan"])).changes.toSorted((a, b) => (a.name < b.name ? -1 : 1))).toMatchObject([
    { id: "old-a", provider: expect.stringMatching(/::east$/), before: { name: "old-a" }, after: null },
    { before: null, after: { name: "b", more: 1 } },
  ]);
});

test("changes that are alike are grouped, and one that differs is shown apart", async () => {
  const items = (size) =>
    `for (let n = 0; n < 9; n++) new store.Item("i" + n, { name: "i" + n, size: n === 5 ? ${size} * 7 : ${size} });`;
  const site = await edited(items(1), items(2));
  expect((await site.ok(["plan"])).stdout).toContain(`~ update store.Item "i0"
    ~ size: 1 → 2
~ and 7 more alike: "i1", "i2", "i3", "i4", "i6", "i7", "i8"
~ update store.Item "i5"
    ~ size: 7 → 14`);
  expect((await site.ok(["plan", "--full"])).stdout.match(/size: 1 → 2/g)).toHaveLength(8);
});

test("a secret map shows which keys changed, and its values only with --show-secrets", async () => {
  const item = (data) => `new store.Item("a", { name: "a", data: cairn.secret(${JSON.stringify(data)}) });`;
  const site = await edited(
    item({ user: "ann-admin", password: "first-one" }),
    item({ user: "ann-admin", password: PASSWORD }),
  );
  const { stdout } = await site.ok(["plan"]);
  expect(stdout).toContain("~ data.password: [secret] → [secret]");
  expect(stdout).not.toContain("data.user");
  expect((await site.ok(["plan", "--show-secrets"])).stdout).toContain(`"first-one" → "${PASSWORD}"`);
});

test("drift that changes nothing in the plan is folded apart", async () => {
  const program =
    'new store.Item("a", { name: "a", v: 1 }); new store.Item("b", { name: "b", v: 1 }, { ignoreChanges: ["v"] });';
  const site = await edited(program, program);
  site.write({ "here/a": '{"name":"a","v":2}', "here/b": '{"name":"b","v":3}' });
  expect((await site.ok(["plan"])).stdout).toContain(`Changed outside Cairn:
~ changed store.Item "a"
    ~ v: 1 → 2

Read differently, with no effect on this plan:
  store.Item "b" (--full shows how)`);
  expect((await site.ok(["plan", "--full"])).stdout).toContain("v: 1 → 3");
});

test("resources with one name are told apart by their parent", async () => {
  const site = project(
    builtinProgram(`for (const type of ["Web", "Api"])
      new Command("start", { create: type === "Web" ? "true" : "false" }, { parent: new cairn.ComponentResource("app:index:" + type, "x") });`),
  );
  expect((await site.ok(["up", "--yes"], { code: 1 })).stderr).toContain('error: builtin.Command "start" in app.Api:');
});

test("a delete is certain beside a skipped callback that only computes, and uncertain beside one that calls a helper", async () => {
  const said = (callback) => `export const loud = new Command("say", { create: "echo a" }).stdout.apply(${callback});`;
  const site = await edited('new store.Item("old", { name: "old" });', said("(text) => text.toUpperCase()"));
  const certain = await site.json(["plan"]);
  expect([certain.skippedCallbacks, certain.changes.map(({ reason }) => reason)]).toEqual([[], [undefined, undefined]]);
  site.write(storeProgram(`const helper = (text) => text; ${said("(text) => helper(text)")}`));
  expect((await site.ok(["plan"])).stdout).toContain("this may not happen");
});

test("a saved plan is reviewed without the key, shows its hash, and applies only as it was reviewed", async () => {
  const body = `new File("a", { path: "a", content: cairn.secret("${PASSWORD}") }); new File("b", { path: "b", content: "plain" });`;
  const site = project(builtinProgram(body), { CAIRN_PASSPHRASE: "open" });
  const made = (await site.ok(["plan", "--out", "saved"])).stdout;
  const hash = sha256(site.read("saved"));
  const keyless = { env: { CAIRN_PASSPHRASE: "" } };
  const shown = [made];
  for (const form of ["--full", "--json", "--markdown", "--terraform-json"])
    shown.push((await site.ok(["plan", "--show", "saved", form], keyless)).stdout);
  expect(shown.filter((text) => !text.includes(hash) || text.includes(PASSWORD))).toEqual([]);
  expect([shown[1], site.read("saved").includes(PASSWORD)]).toEqual([expect.stringContaining('"plain"'), false]);
  expect((await site.error(["plan", "--show", "saved", "--show-secrets"], keyless)).code).toBe("key_missing");
  expect((await site.ok(["plan", "--show", "saved", "--show-secrets"])).stdout).toContain(PASSWORD);

  const [header, document] = site.read("saved").split("\n");
  const forged = document.replaceAll('"content":"plain"', '"content":"other"');
  site.write({ forged: `${header.replace(sha256(document), sha256(forged))}\n${forged}\n` });
  expect((await site.error(["up", "--plan", "forged"])).message).toContain("what it shows to reviewers");
  expect((await site.json(["up", "--plan", "saved"])).planHash).toBe(hash);
});

suiteNeeding([pluginPath], "with Terraform's providers", () => {
  const program = (body) => ({
    "index.ts": `import * as local from "cairn/providers/local"; import * as random from "cairn/providers/random";\n${body}`,
  });
  const siteWith = (body) => project({ "cairn.yaml": projectFileWith("local", "random"), ...program(body) });

  test("a replacement leads with its cause, and folds what only becomes unknown", async () => {
    const files = (length) => `new local.File("a", { filename: "a", filePermission: "0${length}00", content: "x" });`;
    const site = siteWith(files(6));
    await site.ok(["up", "--yes"]);
    site.write(program(files(7)));
    expect((await site.ok(["plan"])).stdout).toContain(`(the old one is deleted first)
    ~ filePermission: "0600" → "0700"  (forces replacement)

Plan:`);
    expect((await site.json(["plan"])).changes).toMatchObject([
      { terraformType: "local_file", before: { content: "x" }, after: { id: "[unknown]", filePermission: "0700" } },
    ]);
  });

  test("an alias to a type that the provider can't convert is refused, and the stack goes on working", async () => {
    const site = siteWith('new random.Pet("a", {});');
    await site.ok(["up", "--yes"]);
    for (const declared of ['random.Id("a", { byteLength: 4 }', 'local.File("a", { filename: "a", content: "" }']) {
      site.write(program(`new ${declared}, { aliases: [{ type: "random:index/pet:Pet" }] });`));
      expect((await site.error(["up", "--yes"])).code).toBe("move_unsupported");
    }
    expect(actions(await site.json(["destroy", "--yes"]))).toEqual({ a: "delete" });
  });
});

test("--terraform-json masks a secret that stands as a key in a map", async () => {
  const site = project({
    "cairn.yaml": null,
    "main.tf": `variable "token" { sensitive = true }
      resource "terraform_data" "a" { input = { (nonsensitive(var.token)) = { b = [] } } }`,
  });
  await site.ok(["config", "set", "token", "Zq81hTk20vLmXw", "--secret"]);
  const { stdout } = await site.ok(["plan", "--terraform-json"]);
  expect(stdout).toContain("terraform_data.a");
  expect(stdout).not.toContain("Zq81hTk20vLmXw");
});
