import { expect, setDefaultTimeout, test } from "bun:test";
import { COMMANDS } from "../../lib/cli/commands.ts";
import { parse } from "../../lib/cli/parse.ts";
import { route } from "../../lib/cli/route.ts";
import { builtinProgram, projects, putOnPath } from "../support/project.ts";
import { until } from "../support/until.ts";

setDefaultTimeout(120_000);
const project = projects();

const shell = (site, script, options) => putOnPath(site).run(["-c", script], { command: ["bash"], ...options });

/** A step that runs until the test lets it end, and one that waits for it. */
const GATED = builtinProgram(`
  const gate = new Command("gate", { create: "touch started; while [ ! -e go ]; do sleep 0.05; done" });
  new File("after", { path: "after.txt", content: "x" }, { dependsOn: [gate] });
`);

test("exit codes tell no change, changes, failure and a remaining round apart", async () => {
  const site = project("script");
  await site.ok(["plan"]);
  await site.ok(["plan", "--detailed-exitcode", "--out", "one.plan"], { code: 2 });

  const unasked = await site.json(["up"], { code: 1 });
  expect(unasked.errors[0]).toMatchObject({ code: "approval_required", hint: expect.stringContaining("--yes") });
  expect(await site.json(["state", "ls"])).toEqual([]);

  expect((await site.ok(["up", "--plan", "one.plan"], { code: 3 })).stdout).toContain("Another round remains");
  expect(site.exists("out")).toBe(false);
  await site.ok(["apply", "-y"]);
  expect((await site.ok(["preview", "--detailed-exitcode"])).stdout).toContain("No changes");

  site.write(builtinProgram('throw new Error("broken");'));
  const failed = await site.ok(["plan", "--detailed-exitcode"], { code: 1 });
  expect(failed.stderr).toMatch(/^error: .*broken\n {2}at index\.ts:3/m);
  expect(failed.stdout).not.toContain("No changes");
});

test("a locked stack exits with 75, and the first signal lets the running step finish", async () => {
  const site = project(GATED);
  const run = site.start(["up", "--yes", "--json", "--events", "events"]);
  await until(() => site.exists("started"));
  for (const args of [
    ["up", "--yes"],
    ["plan", "--lock-timeout", "100ms"],
  ]) {
    expect((await site.json(args, { code: 75 })).errors[0].code).toBe("stack_locked");
  }
  run.child.kill("SIGTERM");
  await until(() => site.read("events").includes("stopping"));
  site.write({ go: "" });
  const { code, stdout } = await run.result;
  expect(code).toBe(143);
  expect(JSON.parse(stdout)).toMatchObject({ ok: false, summary: { create: 1 } });
  expect(site.exists("after.txt")).toBe(false);
});

test("a second signal ends the run at once, with one document", async () => {
  const site = project(GATED);
  const run = site.start(["up", "--yes", "--json", "--events", "events"]);
  await until(() => site.exists("started"));
  run.child.kill("SIGINT");
  await until(() => site.read("events").includes("stopping"));
  run.child.kill("SIGINT");
  const { code, stdout } = await run.result;
  expect([code, JSON.parse(stdout).ok]).toEqual([130, false]);
  expect((await site.json(["recover"])).map(({ name }) => name)).toEqual(["gate"]);
});

test("a closed pipe is quiet and stops no run, but a full disk is a failure", async () => {
  const site = project(
    builtinProgram(
      'for (let n = 0; n < 50; n++) new File("f" + n, { path: "f" + n, content: "line\\n".repeat(400) });',
    ),
  );
  const piped = await shell(site, "set -o pipefail; cairn plan --full | head -1; cairn up --yes 2>&1 | true");
  expect(piped).toEqual({ code: 0, stdout: "Plan for test/dev\n", stderr: "" });
  expect(await site.json(["state", "ls"])).toHaveLength(50);
  if (process.platform !== "linux") return;
  const full = await shell(site, "cairn state ls >/dev/full");
  expect([full.code, full.stderr]).toEqual([1, expect.stringContaining("cannot write the result")]);
});

test("printed text is masked across writes, kept off standard output, and free of escapes", async () => {
  const site = project(
    builtinProgram(String.raw`
      const token = new cairn.Config().require("token");
      process.stdout.write("the token is " + token.slice(0, 9));
      await new Promise((resolve) => setTimeout(resolve, 100));
      process.stdout.write(token.slice(9) + "\n\x1b]0;title\x07");
      new File("a\x1b[2Jb", { path: "a", content: "\x1b[2J" });
    `),
  );
  await site.ok(["config", "set", "token", "--secret"], { stdin: "first-line-of-it\nsecond-line-of-it" });
  const { stdout, stderr } = await site.ok(["--events", "events", "up", "--yes"]);
  expect(stderr).toContain("the token is [secret]\n");
  expect(stdout).not.toContain("the token");
  expect(stdout + stderr + site.read("events")).not.toContain("line-of-it");
  expect(stdout + stderr).not.toContain("\x1b");
  expect((await site.ok(["plan", "--color", "always"])).stdout).toContain("\x1b[1m");
});

test("wrong usage is one JSON document, with a suggestion", async () => {
  const site = project();
  const refusal = async (...args) => (await site.json(args, { code: 1 })).errors;
  expect(await refusal("destory")).toMatchObject([{ code: "usage", hint: 'Did you mean "cairn destroy"?' }]);
  expect(await refusal("stack", "list")).toMatchObject([{ hint: 'Did you mean "cairn stack ls"?' }]);
  expect(await refusal("plan", "--taget", "a")).toMatchObject([{ hint: "Did you mean --target?" }]);
  for (const args of [
    ["state"],
    ["plan", "-p", "0"],
    ["plan", "-s", ""],
    ["up", "--plan", "a", "--destroy"],
    ["import", "a"],
  ]) {
    expect(await refusal(...args)).toMatchObject([{ code: "usage" }]);
  }
});

test("a program with a shebang deploys itself from any directory", async () => {
  const site = project({
    "cairn.yaml": null,
    "two words/motd.ts": `#!/usr/bin/env -S cairn up --yes -f
      import { Config } from "cairn";
      import { File } from "cairn/builtin";
      new File("motd", { path: "motd", content: new Config().require("text") });`,
  });
  const run = await shell(site, 'chmod +x */motd.ts && "./two words/motd.ts" -c text=hello');
  expect(run).toMatchObject({ code: 0 });
  expect(site.read("two words/motd")).toBe("hello");
  expect(await site.json(["-C", "two words", "state", "-f", "motd.ts", "ls"])).toHaveLength(1);
});

test("bash completes commands, flags and their values", async () => {
  const lines = ["de", "-s up state un", "plan --det", "graph --format m", "completion z", "-C o"];
  const asks = lines.map((line) => `ask ${line}`).join("\n");
  const { stdout } = await shell(
    project({ "other/a": "" }),
    `eval "$(cairn completion bash)"
    ask() { COMP_WORDS=(cairn "$@"); COMP_CWORD=$#; _cairn; echo "\${COMPREPLY[*]}"; }
    ${asks}`,
  );
  expect(stdout).toBe("destroy\nunprotect untaint\n--detailed-exitcode\nmermaid\nzsh\nother\n");
});

test("the examples in every command's help are command lines that it takes", async () => {
  for (const entry of COMMANDS) {
    const command = await entry.load();
    expect(parse(entry, command, ["--help"]).help).toContain(`Examples:\n  ${command.examples[0]}`);
    // A bundle is called by its own name.
    const calls = command.examples.flatMap((example) => [
      ...example.matchAll(/(?:\bcairn|^\.\/\w+) ((?:'[^']*'|[^|>)<&#'])*)/g),
    ]);
    expect(calls, entry.name).not.toBeEmpty();
    for (const [, line] of calls) {
      const found = route(line.match(/'[^']*'|"[^"]*"|\S+/g));
      expect(parse(found.entry, await found.entry.load(), found.args), line).toHaveProperty("input");
    }
  }
});

test("a run keeps a descriptor that it was given, and passes none of its runtime's settings on", async () => {
  const site = project(builtinProgram('new Command("env", { create: "env > env.txt" });'));
  await site.ok(["up", "--yes"]);
  expect([site.read("env.txt").includes("PATH="), site.read("env.txt").includes("BUN_JSC")]).toEqual([true, false]);
  await shell(site, "cairn plan --events /dev/fd/3 3> events.jsonl");
  expect(site.read("events.jsonl")).toContain('"phase":"planning"');
});
