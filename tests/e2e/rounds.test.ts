import { describe, expect, setDefaultTimeout, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../../lib/model/sha256.ts";
import { filesIn } from "../state/support.ts";
import { actions, builtinProgram, projects } from "../support/project.ts";
import { root } from "../support/tools.ts";

setDefaultTimeout(120_000);
const newProject = projects();
const codes = ({ errors }) => errors.map(({ code }) => code);

const files = (...names) =>
  builtinProgram(names.map((name) => `new File("${name}", { path: "${name}", content: "${name}" });`).join("\n"));

test("the rounds example says what it can't see, finishes in one up, and defers what a new list hides", async () => {
  const project = newProject("rounds");
  const first = await project.json(["plan", "--detailed-exitcode"], { code: 2 });
  expect(actions(first)).toEqual({ inventory: "create" });
  expect(first.skippedCallbacks).toMatchObject([{ at: expect.stringMatching(/^index\.ts:9:/) }]);

  const applied = await project.json(["up", "--yes"]);
  expect([applied.summary.create, applied.round]).toEqual([4, 2]);
  expect(applied.outputs.files).toEqual(["out/host-1.conf", "out/host-2.conf", "out/host-3.conf"]);
  expect((await project.json(["plan", "--detailed-exitcode"])).changes).toEqual([]);

  const fewer = await project.json(["plan", "-c", "hosts=2"]);
  expect([fewer.summary.deferred, fewer.summary.delete]).toEqual([3, 0]);
  expect(actions(await project.json(["up", "--yes", "-c", "hosts=2"]))).toMatchObject({ "host-3": "delete" });
  expect(readdirSync(project.path("out")).sort()).toEqual(["host-1.conf", "host-2.conf"]);
});

test("a program that awaits a skipped callback goes on in the next round, and loses nothing meanwhile", async () => {
  const project = newProject(
    builtinProgram(`
    const list = new Command("list", { create: "echo " + new cairn.Config().require("names") });
    const names = await new Promise((resolve) => list.stdout.apply(resolve));
    for (const name of names.trim().split(" ")) new File(name, { path: name, content: name });`),
  );
  expect((await project.json(["up", "--yes", "-c", "names=a b"])).summary.create).toBe(3);
  expect(actions(await project.json(["plan", "-c", "names=a"]))).toMatchObject({ a: "deferred", b: "deferred" });
  await project.ok(["up", "--yes", "-c", "names=a"]);
  expect(["a", "b"].map((name) => project.exists(name))).toEqual([true, false]);
});

test("a round holds all that a slow callback declares, so the number of questions does not depend on timing", async () => {
  const project = newProject(
    builtinProgram(`new Command("list", { create: "true" }).stdout.apply(async () => {
      for (const name of ["a", "b", "c"]) {
        new File(name, { path: name, content: String(Date.now()) });
        await new Promise((wake) => setTimeout(wake, 400));
      }
    });`),
  );
  expect(await project.json(["up", "--approve", "create"])).toMatchObject({ round: 2, summary: { create: 4 } });
});

describe("a saved plan", () => {
  test("does what it holds, and exits 3 when another round remains", async () => {
    const project = newProject("rounds");
    await project.ok(["plan", "--out", "p", "-c", "hosts=1"]);
    expect(actions(await project.json(["up", "--plan", "p"], { code: 3 }))).toEqual({
      inventory: "create",
      "host-1": "deferred",
    });
    expect(project.exists("out")).toBe(false);
    expect(codes(await project.json(["up", "--plan", "p"], { code: 1 }))).toEqual(["plan_stale"]);
  });

  test("encrypts its secrets, brings its key to a stack with none, and can be reviewed", async () => {
    const project = newProject(
      builtinProgram(`new File("f", { path: "f", content: cairn.secret("correct horse") });`),
      {
        CAIRN_PASSPHRASE: "open",
      },
    );
    const planned = await project.json(["plan", "--out", "p"]);
    expect(project.read("p")).not.toMatch(/correct horse|Y29ycmVjdCBob3JzZQ/);
    expect(project.exists(".cairn")).toBe(false);
    expect(await project.json(["plan", "--show", "p"])).toEqual(planned);
    expect(JSON.stringify(planned)).not.toContain("correct horse");
    await project.ok(["up", "--plan", "p"], { code: 1, env: { CAIRN_PASSPHRASE: "wrong" } });
    await project.ok(["up", "--plan", "p"]);
    expect(project.read("f")).toBe("correct horse");
    await project.ok(["plan", "--detailed-exitcode"]);
  });

  test("is refused when it is damaged, newer, foreign, or the program gives another value", async () => {
    const project = newProject(
      builtinProgram(`new File("f", { path: "f", content: String(process.hrtime.bigint() + BigInt(Date.now())) });`),
    );
    await project.ok(["plan", "--out", "p"]);
    const saved = project.read("p");
    project.write({
      cut: saved.slice(0, -20),
      edited: saved.replace('"create"', '"delete"'),
      newer: saved.replace('"format":2', '"format":3'),
      "cairn.other.yaml": "",
    });
    const refusal = async (...args) => codes(await project.json(["up", "--plan", ...args], { code: 1 }))[0];
    expect([await refusal("cut"), await refusal("edited"), await refusal("index.ts")]).toEqual(
      Array(3).fill("plan_damaged"),
    );
    expect([await refusal("newer"), await refusal("p", "-s", "other"), await refusal("p")]).toEqual([
      "format_too_new",
      "plan_foreign",
      "plan_mismatch",
    ]);
    expect(project.exists("f")).toBe(false);
  });

  test.each([1, 2])("of format %d still applies", async (format) => {
    const project = newProject(files("a"));
    await project.ok(["up", "--plan", join(root, `tests/fixtures/plan-${format}.plan`)]);
    expect(project.read("a")).toBe("a");
  });

  test("of format 1 that deletes first is stale, since it holds no order", async () => {
    const project = newProject(files("a"));
    const [, body] = readFileSync(join(root, "tests/fixtures/plan-1.plan"), "utf8").split("\n");
    const document = JSON.parse(body);
    Object.assign(document.plain.plan.changes.at(-1), { action: "replace", order: "delete-first" });
    const text = JSON.stringify(document);
    project.write({ p: `${JSON.stringify({ cairn: "plan", format: 1, sha256: sha256(text) })}\n${text}\n` });
    expect(codes(await project.json(["up", "--plan", "p"], { code: 1 }))).toEqual(["plan_stale"]);
  });

  test("can be a destroy", async () => {
    const project = newProject(files("a"));
    await project.ok(["up", "--yes"]);
    expect(codes(await project.json(["plan", "--out", "index.ts"], { code: 1 }))).toEqual(["unwritable_file"]);
    expect(codes(await project.json(["plan", "--out", "index.ts/p"], { code: 1 }))).toEqual(["unwritable_file"]);
    await project.ok(["plan", "--destroy", "--out", "p"]);
    expect(actions(await project.json(["up", "--plan", "p"]))).toEqual({ a: "delete" });
    expect(project.exists("a")).toBe(false);
  });
});

test("planning an import changes no byte, and the printed code of an import plans no change", async () => {
  const project = newProject({ ...files("own"), a: "first", b: "second\n", c: "third" });
  await project.ok(["up", "--yes"]);

  const own = project.read("index.ts");
  project.write({ "index.ts": `${own}\nnew File("a", { path: "a", content: "first" }, { import: "a" });` });
  const before = filesIn(project.dir);
  expect(actions(await project.json(["plan"]))).toEqual({ a: "import" });
  expect(filesIn(project.dir)).toEqual(before);

  expect(codes(await project.json(["import", "builtin.File", "", "b"], { code: 1 }))).toEqual(["usage"]);
  expect(codes(await project.json(["import", "builtin.File", "x", "missing", "--yes"], { code: 1 }))).toEqual([
    "import_not_found",
  ]);
  project.write({
    "list.json": JSON.stringify(["b", "c"].map((name) => ({ type: "builtin:index:File", name, id: name }))),
  });
  const { stdout } = await project.ok(["import", "--file", "list.json", "--yes"]);
  project.write({ "imported.ts": stdout, "index.ts": `${own}\nawait import("./imported.ts");` });
  expect(stdout).not.toContain("ignoreChanges");
  expect((await project.json(["plan", "--detailed-exitcode"])).summary.same).toBe(3);
});

test("a rename is hinted at, and the hint, or state mv, makes it one", async () => {
  const named = (name, options = "") =>
    builtinProgram(`export const p = new Password("${name}", { length: 12 }, { ${options} }).result;`);
  const project = newProject(named("old"));
  await project.ok(["up", "--yes"]);
  const password = (await project.ok(["output", "p", "--show-secrets"])).stdout;
  project.write(named("new"));
  const [{ aliases }] = (await project.json(["plan"])).renames;
  expect((await project.ok(["plan"])).stdout).toContain(aliases);
  project.write(named("new", aliases));
  await project.ok(["plan", "--detailed-exitcode"], { code: 2 });
  expect((await project.json(["up", "--yes"])).summary).toMatchObject({ same: 1, create: 0, delete: 0 });
  project.write(named("newer"));
  await project.ok(["state", "mv", "new", "newer"]);
  await project.ok(["plan", "--detailed-exitcode"]);
  expect((await project.ok(["output", "p", "--show-secrets"])).stdout).toBe(password);
});

test("protection, targets and forgetting work from the command line", async () => {
  const project = newProject(files("a", "b", "c"));
  expect(actions(await project.json(["up", "--yes", "--exclude", "c"]))).toEqual({
    a: "create",
    b: "create",
    c: "skipped",
  });
  expect(codes(await project.json(["up", "--yes", "--target", "d"], { code: 1 }))).toEqual(["address_not_found"]);
  expect(actions(await project.json(["up", "--yes", "--replace", "a", "--target", "a"]))).toMatchObject({
    a: "replace",
    c: "skipped",
  });
  await project.ok(["state", "protect", "b"]);
  expect(codes(await project.json(["destroy", "--yes"], { code: 1 }))).toEqual(["protected"]);
  expect(project.read("a")).toBe("a");
  await project.ok(["state", "unprotect", "b"]);
  await project.ok(["state", "rm", "b"]);
  await project.ok(["destroy", "--yes"]);
  expect(["a", "b"].map((name) => project.exists(name))).toEqual([false, true]);
});

test("a failure skips what depends on it, and with --continue-on-error no more", async () => {
  const project = newProject(
    builtinProgram(`
    const bad = new Command("bad", { create: "exit 3" });
    new File("behind", { path: "behind", content: bad.stdout });
    new File("aside", { path: "aside", content: new Command("slow", { create: "sleep 0.3" }).stdout });`),
  );
  const report = await project.json(["up", "--yes", "--continue-on-error"], { code: 1 });
  expect(actions(report)).toEqual({ bad: "failed", behind: "skipped", slow: "create", aside: "create" });
  expect(report.changes.find(({ name }) => name === "behind").reason).toContain('"bad", which failed');
});

test("refresh records drift, and a broken program does not stand in the way of --no-program", async () => {
  const project = newProject(files("a", "b"));
  await project.ok(["up", "--yes"]);
  project.write({ a: null, b: "edited" });
  expect((await project.json(["plan", "--no-refresh", "--detailed-exitcode"])).drift).toEqual([]);
  await project.ok(["plan", "--refresh-only", "--detailed-exitcode"], { code: 2 });
  expect(actions({ changes: (await project.json(["refresh", "--yes"])).drift })).toEqual({ a: "delete", b: "update" });
  expect(actions(await project.json(["plan", "--no-refresh"]))).toEqual({ a: "create", b: "update" });
  project.write({ "index.ts": "throw new Error('broken');" });
  expect((await project.ok(["destroy", "--yes"], { code: 1 })).stderr).toContain("--no-program");
  expect(actions(await project.json(["destroy", "--yes", "--no-program"]))).toEqual({ b: "delete" });
});

test("a stack reference gives another stack's outputs, and a secret stays one", async () => {
  const project = newProject(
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

test("--parallel 1 runs one operation at a time", async () => {
  const project = newProject(
    builtinProgram(`for (const n of "abcd") new Command(n, { create: "mkdir busy && sleep 0.1 && rmdir busy" });`),
  );
  expect((await project.json(["up", "--yes", "--parallel", "1"])).summary.create).toBe(4);
});

test("a package that comes to mean another provider is refused", async () => {
  const provider = `import { defineProvider } from "cairn/provider";
    export default defineProvider({ resources: { Thing: { async create(inputs) { return { id: "1", outs: inputs }; } } } });`;
  const using = (file) => ({ "cairn.yaml": `name: test\nproviders:\n  mine: { source: ./${file} }\n` });
  const project = newProject({
    ...using("a.ts"),
    "a.ts": provider,
    "b.ts": provider,
    "index.ts": `import { Thing } from "cairn/providers/mine"; new Thing("t", {});`,
  });
  await project.ok(["up", "--yes"]);
  project.write(using("b.ts"));
  expect(codes(await project.json(["up", "--yes"], { code: 1 }))).toEqual(["provider_changed"]);
  project.write({ "a.ts": null });
  expect((await project.json(["up", "--yes"])).summary.same).toBe(1);
});
