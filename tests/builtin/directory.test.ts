import { expect, test } from "bun:test";
import { chmodSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { drivers, refusal } from "./driver.ts";

const driver = drivers();

test("a delete removes the directories that were made, and no others", async () => {
  const cairn = driver();
  mkdirSync(cairn.path("theirs"));
  const found = await cairn.apply("Directory", { path: "theirs" });
  const made = await cairn.apply("Directory", { path: "theirs/a/b", mode: "0777" });
  expect(statSync(cairn.path("theirs/a/b")).mode & 0o777).toBe(0o777);
  const later = driver(cairn.root);
  await later.remove("Directory", made);
  await later.remove("Directory", found);
  expect(readdirSync(cairn.root, { recursive: true })).toEqual(["theirs"]);
});

test("a directory that holds someone else's file stays, with a warning", async () => {
  const cairn = driver();
  const made = await cairn.apply("Directory", { path: "d" });
  writeFileSync(cairn.path("d/notes"), "");
  await cairn.remove("Directory", made);
  await cairn.provider.close();
  expect(readdirSync(cairn.path("d"))).toEqual(["notes"]);
  expect(cairn.events).toMatchObject([{ severity: "warning", message: "d is not empty, so it was left in place" }]);
});

test("a directory and a file in it can be deleted in either order, and the file alone leaves it", async () => {
  const cairn = driver();
  const directory = await cairn.apply("Directory", { path: "d" });
  await driver(cairn.root).remove("File", await cairn.apply("File", { path: "d/a", content: "" }));
  expect(readdirSync(cairn.root)).toEqual(["d"]);
  const file = await cairn.apply("File", { path: "d/a", content: "" });
  const later = driver(cairn.root);
  await later.remove("Directory", directory);
  await later.remove("File", file);
  await later.provider.close();
  expect([readdirSync(cairn.root), later.events]).toEqual([[], []]);
});

test("a changed mode is seen and put back", async () => {
  const cairn = driver();
  const made = await cairn.apply("Directory", { path: "d", mode: "0700" });
  chmodSync(cairn.path("d"), 0o755);
  const seen = await cairn.read("Directory", made);
  expect(seen.inputs.mode).toBe("0755");
  expect(await cairn.apply("Directory", made.inputs, seen)).toEqual(made);
  expect(statSync(cairn.path("d")).mode & 0o777).toBe(0o700);
});

test("a file in the way fails the plan", async () => {
  const cairn = driver();
  writeFileSync(cairn.path("d"), "");
  expect((await refusal(cairn.plan("Directory", { path: "d" })))[0].message).toBe("d is a file, not a directory");
});

test("an imported or recovered directory is never removed", async () => {
  const cairn = driver();
  expect(await cairn.recoverCreate("Directory", { path: "d" })).toBeNull();
  mkdirSync(cairn.path("d"));
  await cairn.remove("Directory", await cairn.recoverCreate("Directory", { path: "d" }));
  await cairn.remove("Directory", await cairn.adopt("Directory", "d"));
  expect(readdirSync(cairn.root)).toEqual(["d"]);
});
