import { expect, setDefaultTimeout, test } from "bun:test";
import { mkdirSync, readdirSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { actions, builtinProgram, projects } from "../support/project.ts";
import { isRunning, until } from "../support/until.ts";

setDefaultTimeout(180_000);
const project = projects();

test("the hello example deploys, mends drift and leaves nothing, from a deep path with odd letters", async () => {
  const hello = project("hello");
  const deep = join(hello.home, ...Array(12).fill("a \"b\" 'c' é 日本 $x # %20 [d] ".repeat(2)));
  mkdirSync(deep, { recursive: true });
  renameSync(hello.dir, join(deep, "project"));
  hello.dir = join(deep, "project");
  Object.assign(hello.env, { TMPDIR: deep, CAIRN_HOME: join(deep, "home") });

  const { summary, outputs } = await hello.json(["up", "--yes"]);
  expect([summary.create, outputs]).toEqual([
    5,
    { path: "out/greeting.txt", shouted: "HELLO, WORLD!", token: "[secret]" },
  ]);
  const env = hello.read("out/app.env");
  expect(env).toMatch(/^TOKEN=\w{24}\n$/);
  expect(statSync(hello.path("out/app.env")).mode & 0o777).toBe(0o600);

  hello.write({ "out/greeting.txt": null, "out/app.env": "TOKEN=edited-by-hand\n" });
  const mended = await hello.json(["up", "--yes"]);
  expect(actions({ changes: mended.drift })).toEqual({ greeting: "delete", env: "update" });
  expect(JSON.stringify(mended)).not.toContain("edited-by-hand");
  expect([hello.read("out/greeting.txt"), hello.read("out/app.env")]).toEqual(["Hello, world!\n", env]);

  await hello.ok(["plan", "--detailed-exitcode"]);
  await hello.ok(["destroy", "--yes"]);
  expect(hello.exists("out")).toBe(false);
});

test("a path passes between resources with nothing lost, and two at once are refused", async () => {
  const files = (directory, first, second) =>
    builtinProgram(`const dir = new Directory("${directory}", { path: "d" });
      new File("one", { path: "${first}", content: "1" }, { dependsOn: dir });
      new File("two", { path: "${second}", content: "2" }, { dependsOn: dir });`);
  const site = project(files("old", "d/a", "d/b"));
  await site.ok(["up", "--yes"]);
  site.write(files("renamed", "d/b", "d/a"));
  await site.ok(["up", "--yes"]);
  expect([site.read("d/a"), site.read("d/b")]).toEqual(["2", "1"]);

  site.write(files("renamed", "d/c", "./d/c"));
  const { stderr } = await site.ok(["up", "--yes"], { code: 1 });
  expect(stderr).toMatch(/"one".*"two"|"two".*"one"/s);
  expect(readdirSync(site.path("d")).sort()).toEqual(["a", "b"]);

  await site.ok(["destroy", "--yes", "--no-program"]);
  expect(site.exists("d")).toBe(false);
});

test("faults name the resource, the line and the way out, before any change", async () => {
  const site = project({ notes: "mine", ...builtinProgram('new Password("p", { lenght: 8 });') });
  const [typo] = (await site.json(["up", "--yes"], { code: 1 })).errors;
  expect(typo).toMatchObject({ code: "invalid_input", hint: 'Did you mean "length"?' });
  expect(typo.at).toStartWith("index.ts:3:");

  site.write(
    builtinProgram(
      'new File("first", { path: "first", content: "" }); new File("n", { path: "notes", content: "ours" });',
    ),
  );
  const { stderr } = await site.ok(["up", "--yes"], { code: 1 });
  expect([site.exists("first"), site.read("notes")]).toEqual([false, "mine"]);
  await site.ok(/cairn (import .*)/.exec(stderr)[1].split(" "));
  await site.ok(["up", "--yes"]);
  expect(site.read("notes")).toBe("ours");
});

test("a command never sees the passphrase, and is stopped at its timeout", async () => {
  const site = project(
    builtinProgram(`const env = new Command("env", { create: "env > seen" });
      new Command("slow", { create: "sleep 100" }, { dependsOn: env, customTimeouts: { create: "1s" } });`),
    { CAIRN_PASSPHRASE: "open sesame", CAIRN_NEW_PASSPHRASE: "new sesame", CAIRN_TO_PASSPHRASE: "their sesame" },
  );
  const { errors, summary } = await site.json(["up", "--yes"], { code: 1 });
  expect([errors[0].code, summary.create, summary.failed]).toEqual(["timeout", 1, 1]);
  expect(site.read("seen")).toContain("CAIRN_OFFLINE=1");
  expect(site.read("seen")).not.toContain("sesame");
});

test("SIGKILL ends a running command, which is listed for recovery and not run again", async () => {
  const site = project(builtinProgram('new Command("slow", { create: "echo $$ >> pids; exec sleep 100" });'));
  const { child, result } = site.start(["up", "--yes"]);
  const pid = await until(() => site.exists("pids") && Number(site.read("pids")), 120_000);
  child.kill("SIGKILL");
  await result;
  await until(() => !isRunning(pid));
  expect(await site.json(["recover"])).toMatchObject([{ name: "slow" }]);
  expect((await site.ok(["up", "--yes"], { code: 1 })).stderr).toContain("recover");
  expect(site.read("pids")).toBe(`${pid}\n`);
});
