import { expect, setDefaultTimeout, test } from "bun:test";
import { readdirSync } from "node:fs";
import { actions, builtinProgram, projects } from "../support/project.ts";

setDefaultTimeout(120_000);
const newProject = projects();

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
