import { expect, setDefaultTimeout, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { builtinProgram, projects } from "../support/project.ts";
import { root } from "../support/tools.ts";
import { errorOf, FILES, names } from "./stacks-program.ts";

setDefaultTimeout(180_000);
const makeProject = projects();

test("a stack is made by name, listed, and removed only once it is empty", async () => {
  const project = makeProject(FILES);
  await project.ok(["plan"]);
  expect(project.exists(".cairn/state")).toBe(false);
  await project.ok(["stack", "new", "prod"]);
  expect(await errorOf(project, "stack new prod")).toMatchObject({ code: "stack_exists" });
  expect(await errorOf(project, "stack new ../up")).toMatchObject({ code: "invalid_stack_name" });
  expect(await errorOf(project, "up --yes -s prd")).toMatchObject({
    code: "no_stack",
    hint: expect.stringContaining('"prod"'),
  });
  project.write({ "cairn.test.yaml": "" });
  for (const CAIRN_STACK of ["prod", "test"]) await project.ok(["up", "--yes"], { env: { CAIRN_STACK } });
  expect(await project.json(["stack", "ls"])).toMatchObject([{ name: "prod", resources: 1 }, { name: "test" }]);
  expect(await errorOf(project, "stack rm prod")).toMatchObject({ code: "stack_not_empty" });
  await project.ok(["destroy", "--yes", "-s", "prod"]);
  await project.ok(["stack", "rm", "prod"]);
  await project.ok(["stack", "rm", "test", "--force"]);
  expect([await names(project, "stack", "ls"), project.exists("test/a")]).toEqual([[], true]);
});

test("outputs and resources are read with no key, and a script never gets the mask for a value", async () => {
  const project = makeProject(FILES);
  const withKey = { env: { CAIRN_PASSPHRASE: "key" } };
  await project.ok(["up", "--yes", "-c", "secret=true"], withKey);
  const text = "it's $(two)\nlines";
  expect(await project.json(["output"])).toEqual({ text, list: [1, { a: null }], password: "[secret]" });
  expect((await project.ok(["output", "text"])).stdout).toBe(`${text}\n`);
  expect(JSON.parse((await project.ok(["output", "list"])).stdout)).toEqual([1, { a: null }]);
  expect(await errorOf(project, "output txet")).toMatchObject({ code: "no_output", hint: 'Did you mean "text"?' });
  for (const argument of ["password", "--shell"])
    expect((await project.ok(["output", argument], { code: 1 })).stdout).toBe("");
  const { stdout } = await project.ok(["output", "--shell", "--show-secrets"], withKey);
  const { outputs } = await project.json(["state", "show", "password", "--show-secrets"], withKey);
  expect(execFileSync("sh", ["-c", 'eval "$0"; printf %s "$text$password"', stdout]).toString()).toBe(
    text + outputs.result,
  );
  expect(await project.json(["state", "ls", "a"])).toEqual([
    { urn: expect.any(String), type: "builtin:index:File", name: "a", id: "dev/a" },
  ]);
  expect((await project.json(["state", "show", "builtin.Password::password"])).outputs.result).toBe("[secret]");
  expect(await errorOf(project, "state show b")).toMatchObject({ code: "address_not_found" });
});

test("the history has each change and no idle run, an edit is undone, and an old copy is refused", async () => {
  const project = makeProject(FILES);
  await project.ok(["up", "--yes"]);
  cpSync(project.path(".cairn/state"), project.path("backup"), { recursive: true });
  for (const _ of ["a change", "no change"]) await project.ok(["up", "--yes", "-c", "files=a,b"]);
  await project.ok(["state", "rm", "b", "--yes"]);
  const history = await project.json(["stack", "history"]);
  expect(history.map(({ serial, command }) => `${serial} ${command}`)).toEqual([
    "3 state rm",
    "2 up",
    "1 up",
    "0 stack new",
  ]);
  expect(history[1]).toMatchObject({
    who: expect.stringContaining("@"),
    counts: { create: 1 },
    stamp: { program: expect.any(String) },
  });
  expect(await project.json(["stack", "restore"])).toMatchObject({
    from: 2,
    serial: 4,
    added: [expect.stringMatching(/::b$/)],
  });
  expect(await names(project, "state", "ls")).toEqual(["a", "b"]);
  expect(await errorOf(project, "stack restore 9")).toMatchObject({ code: "no_version" });

  expect(await errorOf(project, "up --yes --backend backup")).toMatchObject({ code: "state_rolled_back" });
  await project.ok(["stack", "accept", "--backend", "backup"]);
  await project.ok(["up", "--yes", "--backend", "backup"]);
  expect((await project.ok(["plan"])).stderr).not.toContain("older copy");
});

test("a saved plan is refused by a copy of the stack that has reached the same serial another way", async () => {
  const [project, twin] = [makeProject(FILES), makeProject(FILES)];
  await project.ok(["up", "--yes"]);
  cpSync(project.dir, twin.dir, { recursive: true });
  await Promise.all([project.ok(["up", "--yes", "-c", "files=a,b"]), twin.ok(["up", "--yes", "-c", "files=a,c"])]);
  await project.ok(["plan", "--out", twin.path("saved")]);
  expect((await errorOf(twin, "up --plan saved")).code).toBe("plan_stale");
});

test("an imported state that is out of order and refers to what is gone is repaired, and can be destroyed", async () => {
  const project = makeProject(FILES);
  await project.ok(["up", "--yes", "-c", "files=a,b"]);
  const exported = JSON.parse((await project.ok(["stack", "export"])).stdout);
  const [a, b] = exported.deployment.resources.reverse().filter(({ type }) => type === "builtin:index:File");
  a.dependencies = [b.urn.replace(/::\w$/, "::gone")];
  b.parent = b.urn.replace(/::\w$/, "::lost");
  project.write({ "broken.json": JSON.stringify(exported), ".cairn": null });
  await project.ok(["stack", "import", "broken.json"]);
  const { stdout } = await project.ok(["state", "repair", "--yes"]);
  for (const name of ["::gone", "::lost"]) expect(stdout).toContain(name);
  expect((await project.json(["destroy", "--yes"])).summary.delete).toBe(2);
  expect([project.exists("dev/a"), project.exists("dev/b")]).toEqual([false, false]);
});

test("a damaged snapshot stops every command, is left as it is, and is rebuilt by a restore", async () => {
  const project = makeProject(FILES);
  await project.ok(["up", "--yes"]);
  const path = ".cairn/state/test/dev/snapshot.jsonl";
  const damaged = project.read(path).replace('"dev/a"', '"dev/c"');
  project.write({ [path]: damaged });
  for (const line of ["up --yes", "output", "stack rm dev"])
    expect((await errorOf(project, line)).code).toBe("state_damaged");
  expect(project.read(path)).toBe(damaged);
  await project.ok(["stack", "restore"]);
  await project.ok(["plan", "--detailed-exitcode"]);
});

test("an import notices a file that is older than the stack, of another lineage, or of another stack", async () => {
  const program =
    'import { File } from "cairn/builtin";\nnew File("a", { path: "a", content: process.env.TEXT ?? "" });';
  const [site, twin] = [makeProject({ "index.ts": program }), makeProject({ "index.ts": program })];
  await Promise.all([site.ok(["up", "--yes"]), twin.ok(["up", "--yes"], { env: { TEXT: "twin" } })]);
  const [old, foreign] = [await site.json(["stack", "export"]), await twin.json(["stack", "export"])];
  await site.ok(["up", "--yes"], { env: { TEXT: "newer" } });
  const refusal = async (document, ...flags) =>
    (await site.error(["stack", "import", "-", ...flags], { stdin: JSON.stringify(document) })).code;
  expect(await refusal(old)).toBe("state_rolled_back");
  expect(await refusal(foreign)).toBe("state_forked");
  expect(await refusal({ version: 3, deployment: {} })).toBe("stack_not_empty");
  expect(await refusal(old, "-s", "prod")).toBe("wrong_stack");
  await site.ok(["plan", "--detailed-exitcode"], { env: { TEXT: "newer" } });
  await site.ok(["stack", "import", "-", "--force"], { stdin: JSON.stringify(old) });
  expect((await site.json(["stack", "export"])).deployment.resources).toEqual(old.deployment.resources);
});

test("an export of format 1 still imports, with its secrets", async () => {
  const site = makeProject({}, { CAIRN_PASSPHRASE: "fixture" });
  await site.ok(["stack", "import", join(root, "tests/fixtures/export-1.json")]);
  expect(await site.json(["output", "--show-secrets"])).toEqual({ result: "hUd0WgI+[CjK" });
});

test("a stack reference gives another stack's outputs, and a secret stays one", async () => {
  const project = makeProject(
    builtinProgram(`
    const other = cairn.getStack() === "dev" ? undefined : new cairn.StackReference("dev");
    export const plain = other?.getOutput("plain") ?? "visible";
    export const hidden = other?.requireOutput("hidden") ?? cairn.secret("correct horse");`),
  );
  await project.ok(["up", "--yes"]);
  await project.ok(["stack", "new", "app"]);
  expect((await project.json(["up", "--yes", "-s", "app"])).outputs).toEqual({ plain: "visible", hidden: "[secret]" });
  expect((await project.ok(["output", "hidden", "--show-secrets", "-s", "app"])).stdout).toBe("correct horse\n");
});
