/** Importing, renaming, targeting, refreshing and failing, on the built-in resources. */
import { expect, setDefaultTimeout, test } from "bun:test";
import { filesIn } from "../state/support.ts";
import { actions, builtinProgram, projects } from "../support/project.ts";

setDefaultTimeout(120_000);
const newProject = projects();
const codes = ({ errors }) => errors.map(({ code }) => code);

const files = (...names) =>
  builtinProgram(names.map((name) => `new File("${name}", { path: "${name}", content: "${name}" });`).join("\n"));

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
