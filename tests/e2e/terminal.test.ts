import { expect, setDefaultTimeout, test } from "bun:test";
import { builtinProgram, projects } from "../support/project.ts";
import { onTerminal } from "../support/terminal.ts";
import { familyOf, until } from "../support/until.ts";

setDefaultTimeout(120_000);
const project = projects();

const names = async (site) => (await site.json(["state", "ls"])).map(({ name }) => name).sort();

test("a person is asked once a round, and sees each round first", async () => {
  const site = project("script");
  await using run = onTerminal(site, ["up"]);
  const first = await run.until("Apply these changes? [y/N] ");
  expect(first).toContain('+ create builtin.Command "inventory"');
  expect(first).toMatch(/a callback at index\.ts:\d+/);
  run.type("y\r");
  const second = await run.until("Apply round 2? [y/N] ");
  expect(second).toContain('+ create builtin.File "alpha"');
  expect(second).toContain('+ create builtin.File "beta"');
  expect(site.exists("out")).toBe(false);
  run.type("yes\r");
  expect(await run.until("Done: 3 created")).not.toContain("[y/N]");
  expect(await run.child.exited).toBe(0);
  expect(run.raw()).toContain("\x1b[32m");
});

test("refusing the first round exits with 1, a later one with 3, and Ctrl-C with 130", async () => {
  const site = project("script");
  for (const [keys, code] of [
    ["\r", 1],
    ["\x04", 1],
    ["\x03", 130],
  ]) {
    await using run = onTerminal(site, ["up"], { env: { NO_COLOR: "1" } });
    await run.until("[y/N] ");
    run.type(keys);
    expect(await run.child.exited).toBe(code);
    expect(run.raw()).not.toMatch(/\[\d+m/);
  }
  expect(await names(site)).toEqual([]);
  await using run = onTerminal(site, ["up"]);
  await run.until("[y/N] ");
  run.type("y\r");
  await run.until("round 2? ");
  run.type("n\r");
  expect(await run.child.exited).toBe(3);
  expect(await names(site)).toEqual(["inventory"]);
});

test("the program does not run while a person is asked, and its waiting process may be killed", async () => {
  const site = project(
    builtinProgram(`import { appendFileSync } from "node:fs";
      appendFileSync("runs", cairn.runtime.isDryRun() ? "plan " : "apply ");
      new File("a", { path: "a.txt", content: "a" });`),
  );
  await using run = onTerminal(site, ["up"]);
  await run.until("[y/N] ");
  const isHost = (pid) => Bun.spawnSync(["ps", "-ww", "-o", "args=", "-p", `${pid}`]).stdout.includes("--role=program");
  const waiting = familyOf(run.child.pid).find(isHost);
  await Bun.sleep(500);
  process.kill(waiting, "SIGKILL");
  await until(() => !familyOf(run.child.pid).includes(waiting));
  expect(site.read("runs")).toBe("plan ");
  run.type("y\r");
  expect(await run.child.exited).toBe(0);
  expect([site.read("runs"), site.read("a.txt")]).toEqual(["plan apply ", "a"]);
});

test("the live view fits the terminal, and the run outlives it", async () => {
  const site = project({
    "index.ts": `import { Command, File } from "cairn/builtin";
      const gate = new Command("${"long".repeat(30)}", { create: "while [ ! -e go ]; do sleep 0.05; done" });
      new File("after", { path: "after.txt", content: "x" }, { dependsOn: [gate] });`,
  });
  await using run = onTerminal(site, ["up", "--yes"], { cols: 50 });
  await run.until("Applying: 0 of 2 done, 1 running");
  const line = (await run.until("…")).split("\n").at(-1);
  expect(line).toStartWith('  creating builtin.Command "longlong');
  expect(line.length).toBeLessThan(50);
  run.child.terminal.close();
  run.child.kill("SIGHUP");
  site.write({ go: "" });
  await until(() => site.exists("after.txt"));
  expect(await run.child.exited).toBe(0);
  expect(await names(site)).toHaveLength(2);
});

test("the console browses resources and calls functions, on a terminal and from a pipe", async () => {
  const site = project("hello");
  await site.ok(["up", "--yes"]);
  const token = (await site.ok(["output", "token", "--show-secrets"])).stdout.trim();
  await using run = onTerminal(site, ["console"]);
  for (const [keys, answer] of [
    ["ls\r", "builtin.Password"],
    ["show builtin.Password::to\t", "ken"],
    ["\r", "result: [secret]"],
    ["outputs path\r", "out/greeting.txt"],
    ["shwo\r", 'Did you mean "show"?'],
    ["help\r", "outputs"],
    ['call builtin:index:readFile {"path": "out/greeting.txt"}\r', "Hello, world!"],
  ]) {
    if (keys !== "\r") await run.until("cairn> ");
    run.type(keys);
    await run.until(answer);
  }
  await run.until("cairn> ");
  run.type("\x04");
  expect(await run.child.exited).toBe(0);
  expect(run.raw()).not.toContain(token);

  const stdin = 'outputs path\nshow nothing\ncall builtin:index:readFile {"path": "out/app.env"}\n';
  const { results } = await site.json(["console"], { stdin, code: 1 });
  expect(results).toMatchObject([
    { result: "out/greeting.txt" },
    { errors: [{ code: "address_not_found" }] },
    { result: { result: { content: "[secret]" } } },
  ]);
});

test("a piped console goes on after a call that asks for standard input, which it has read already", async () => {
  const site = project({ "index.ts": "" });
  const { results } = await site.json(["console"], { stdin: "call builtin:index:readFile -\nls\n", code: 1 });
  expect(results).toMatchObject([{ errors: [{ code: "invalid_json" }] }, { result: [] }]);
});

test("a dozen questions in one run bring no warning from the runtime", async () => {
  const site = project({
    "index.ts": `import { Password } from "cairn/builtin";
      const chain = (n) => new Password("p" + n, {}).id.apply(() => void (n < 12 && chain(n + 1)));
      chain(1);`,
  });
  await using run = onTerminal(site, ["up"]);
  for (let round = 1; round <= 12; round++) {
    await run.until("[y/N] ");
    run.type("y\r");
  }
  expect(await run.child.exited).toBe(0);
  expect(run.raw()).not.toContain("MaxListeners");
});

test("state rm shows a person all that a pattern takes in, and forgets it only on yes", async () => {
  const site = project({
    "index.ts": `import { Password } from "cairn/builtin";
      for (const name of ["old-a", "old-b", "kept"]) new Password(name, {});`,
  });
  await site.ok(["up", "--yes"]);
  for (const [keys, code, left] of [
    ["n\r", 1, ["kept", "old-a", "old-b"]],
    ["y\r", 0, ["kept"]],
  ]) {
    await using run = onTerminal(site, ["state", "rm", "old-*"]);
    const shown = await run.until("Forget 2 resources? [y/N] ");
    expect(shown.match(/(?<=Password ")[\w-]+/g).sort()).toEqual(["old-a", "old-b"]);
    run.type(keys);
    expect(await run.child.exited).toBe(code);
    expect(await names(site)).toEqual(left);
  }
});

test("a value that will be kept as a secret is not echoed, also without --secret", async () => {
  const site = project({ "cairn.yaml": "name: test\nrequiredSecrets: [token]\n" });
  await using terminal = onTerminal(site, ["config", "set", "token"]);
  await terminal.until("Value:");
  terminal.type("Vb7k2Qm9xT4sLp1w\r");
  expect(await terminal.until("Set token")).not.toContain("Vb7k2Qm9xT4sLp1w");
});
