import { expect, test } from "bun:test";
import { mkdirSync, rmdirSync } from "node:fs";
import { storedText } from "../support/leaks.ts";
import { actions, builtinProgram, projects } from "../support/project.ts";
import { providerDir } from "../support/terraform.ts";
import { suiteNeeding } from "../support/tools.ts";

const project = projects();
const names = async (site, ...args) => (await site.json(["state", "ls", ...args])).map(({ name }) => name).sort();
const unchanged = (site, ...args) => site.ok(["plan", "--detailed-exitcode", ...args]);

/** `db` and what is in it belong to the stack that the config key `home` names. */
const PROGRAM = builtinProgram(`import * as random from "cairn/providers/random";
  const [stack, home] = [cairn.getStack(), new cairn.Config().get("home") ?? "dev"];
  const note = stack === "dev" ? new File("note", { path: "note", content: "stays" }) : undefined;
  if (stack === home) {
    const outer = stack === "dev" ? new cairn.ComponentResource("test:index:Outer", "outer") : undefined;
    const db = new cairn.ComponentResource("test:index:Db", "db", {}, { parent: outer });
    const password = new random.Password("password", { length: 24 }, { parent: db });
    new File("env", { path: "env", content: password.result }, { parent: db, dependsOn: note ? [note] : [] });
  }`);

suiteNeeding([providerDir("random")], "moving and renaming", () => {
  test("a component moves with its children, provider and secrets, and an interrupted move blocks runs until it is finished", async () => {
    const yaml = "name: test\nproviders: { random: hashicorp/random }\n";
    const site = project({ ...PROGRAM, "cairn.yaml": yaml, "cairn.data.yaml": "config: { home: data }\n" });
    await site.ok(["up", "--yes"]);
    const password = site.read("env");
    expect((await site.error(["state", "move", "db", "--to", "typo"])).code).toBe("no_stack");
    expect((await site.error(["state", "move", "db", "--to", "other/dev"])).code).toBe("no_stack");

    // A directory in the draft's place fails the target's first write.
    const draft = site.path(".cairn/state/test/data/.draft");
    mkdirSync(draft, { recursive: true });
    await site.ok(["state", "move", "db", "--to", "data"], { code: 1 });
    rmdirSync(draft);
    for (const command of [["plan"], ["up", "--yes", "-c", "home=data"], ["destroy", "--yes"]]) {
      const error = await site.error(command);
      expect(error).toMatchObject({
        code: "transfer_unfinished",
        hint: expect.stringContaining("move db --to test/data"),
      });
    }
    expect((await site.error(["state", "move", "note", "--to", "data"])).code).toBe("transfer_unfinished");

    const { stderr } = await site.ok(["state", "move", "db", "--to", "data"]);
    expect(stderr).toMatch(/env.* depends on .*note/);
    expect([await names(site), await names(site, "-s", "data")]).toEqual([
      ["note", "outer"],
      ["db", "env", "password"],
    ]);
    expect(storedText(site.path(".cairn"))).not.toContain(password);
    await unchanged(site, "-s", "data");
    await site.ok(["up", "--yes", "-c", "home=data"]);
    expect(site.read("env")).toBe(password);

    await site.ok(["state", "move", "db", "--to", "test/dev", "-s", "data"]);
    await site.ok(["destroy", "--yes"]);
    expect([site.exists("env"), site.exists("note")]).toEqual([false, false]);
  });
});

test("a move is refused whole where a name is taken, and goes to a project with its own backend and passphrase", async () => {
  const program = (path) =>
    builtinProgram(`new File("f", { path: "${path}", content: "x" }); new Password("${path}", {});`);
  const site = project(program("a"), { CAIRN_PASSPHRASE: "the first passphrase" });
  const other = project(
    { ...program("b"), "cairn.yaml": "name: other\n" },
    { CAIRN_PASSPHRASE: "the second passphrase" },
  );
  await Promise.all([site.ok(["up", "--yes"]), other.ok(["up", "--yes"])]);
  const move = (address) => ["state", "move", address, "--to", "other/dev", "--to-backend", other.path(".cairn/state")];
  const env = { CAIRN_TO_PASSPHRASE: other.env.CAIRN_PASSPHRASE };
  expect((await site.error(move("*"), { env })).code).toBe("urn_taken");
  await unchanged(site);
  await site.ok(move("a"), { env });
  expect([await names(site), await names(other)]).toEqual([["f"], ["a", "b", "f"]]);
  expect(actions(await other.json(["plan"]))).toEqual({ a: "delete" });
});

test("a stack and its project are renamed with their history, config and secrets, and the old names say so", async () => {
  const site = project(
    builtinProgram(`const config = new cairn.Config();
    new File("f", { path: "f", content: config.requireSecret("token") });
    if (config.get("more")) new Password("p", {});`),
  );
  await site.ok(["config", "set", "--secret", "token", "a-long-enough-token"]);
  await site.ok(["up", "--yes", "-c", "more=1"]);
  await site.ok(["up", "--yes"]);
  await site.ok(["stack", "new", "taken"]);
  expect((await site.error(["stack", "rename", "taken"])).code).toBe("stack_exists");
  await site.ok(["stack", "rm", "taken"]);

  await site.ok(["stack", "rename", "prod"]);
  expect((await site.json(["stack", "ls"])).map(({ name }) => name)).toEqual(["prod"]);
  await unchanged(site, "-s", "prod");
  expect((await site.error(["up", "--yes"])).message).toBe("the stack test/dev was renamed to test/prod");
  expect((await site.error(["stack", "log", "--verify"])).code).toBe("no_stack");

  site.write({ "cairn.yaml": "name: shop\n" });
  const { stderr } = await site.ok(["plan", "-s", "prod"], { code: 1 });
  expect(stderr).toContain("cairn stack rename shop/prod --from test/prod");
  await site.ok(["stack", "rename", "shop/prod", "-s", "prod"]);
  await unchanged(site, "-s", "prod");
  await site.ok(["stack", "log", "--verify", "-s", "prod"]);
  await site.ok(["stack", "restore", "1", "-s", "prod"]);
  await unchanged(site, "-s", "prod", "-c", "more=1");
  await site.ok(["stack", "new", "dev"]);
});

test("rotating the key of a stack under a name that was renamed away warns of nothing", async () => {
  const site = project(builtinProgram('new Password("p", {});'));
  await site.ok(["up", "--yes"]);
  await site.ok(["stack", "rename", "prod"]);
  await site.ok(["stack", "new", "dev"]);
  await site.ok(["up", "--yes"]);
  expect((await site.ok(["secrets", "rotate"])).stderr).toBe("");
});

test("a new project name is noticed on a backend outside the project too", async () => {
  const site = project(builtinProgram('new Password("p", {});'), { CAIRN_BACKEND: "../state" });
  await site.ok(["up", "--yes"]);
  site.write({ "cairn.yaml": "name: shop\n" });
  expect((await site.ok(["plan"])).stderr).toContain("this directory has deployed test/dev");
});

test("a restore leaves out what has moved to another stack, so the next up does not delete it", async () => {
  const note = 'new File("note", { path: "note", content: "x" });';
  const site = project({
    ...builtinProgram(`${note} new File("data", { path: "data", content: "x" });`),
    "cairn.other.yaml": "",
  });
  await site.ok(["up", "--yes"]);
  const [{ serial }] = await site.json(["stack", "history"]);
  await site.ok(["state", "move", "data", "--to", "other"]);
  await site.ok(["state", "rm", "note", "--yes"]);
  site.write(builtinProgram(note));
  expect((await site.ok(["stack", "restore", String(serial)])).stderr).toMatch(
    /left out 1 resource that serial \d+ moved to test\/other/,
  );
  expect(await names(site)).toEqual(["note"]);
  await site.ok(["up", "--yes"]);
  expect(site.exists("data")).toBe(true);
});

test("a forgotten backend is noticed, until the stack there is removed", async () => {
  const site = project(builtinProgram('new Password("p", {});'));
  await site.ok(["up", "--yes", "--backend", "shared"]);
  expect((await site.ok(["plan"])).stderr).toContain("has deployed it with the state at");
  await site.ok(["stack", "rm", "dev", "--force", "--yes", "--backend", "shared"]);
  expect((await site.ok(["plan"])).stderr).toBe("");
});
