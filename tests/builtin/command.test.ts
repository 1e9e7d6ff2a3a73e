import { expect, setDefaultTimeout, test } from "bun:test";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { secret, UNKNOWN } from "../../lib/model/value.ts";
import { isRunning, until } from "../support/until.ts";
import { drivers, refusal } from "./driver.ts";

setDefaultTimeout(60_000);
const driver = drivers();
const pidIn = (path) => until(() => existsSync(path) && Number(readFileSync(path, "utf8")));

test("a command gets its directory, variables and input, also by way of /dev", async () => {
  const cairn = driver();
  mkdirSync(cairn.path("sub"));
  const create = 'pwd; echo "$A" > /dev/stdout; cat /dev/stdin; echo oh > /dev/stderr';
  const { outputs } = await cairn.apply("Command", { create, cwd: "sub", env: { A: "é" }, stdin: "in\n\n" });
  expect(outputs).toMatchObject({ stdout: `${cairn.path("sub")}\né\nin\n`, stderr: "oh" });
});

test("an argument array meets no shell", async () => {
  const { outputs } = await driver().apply("Command", { create: ["printf", "%s|", "$HOME", "a b;"] });
  expect(outputs.stdout).toBe("$HOME|a b;|");
});

test("large input and output pass whole", async () => {
  const stdin = "0123456789é".repeat(500_000);
  const { outputs } = await driver().apply("Command", { create: "tee /dev/stderr", stdin });
  expect([outputs.stdout === stdin, outputs.stderr === stdin]).toEqual([true, true]);
});

test("a change runs update, or else create again; triggers replace; a new delete runs nothing", async () => {
  const cairn = driver();
  const made = await cairn.apply("Command", { create: "echo one" });
  const again = await cairn.apply("Command", { create: "echo two" }, made);
  expect([again.id, again.outputs.stdout]).toEqual([made.id, "two"]);
  const inputs = { create: "false", update: 'echo "$CAIRN_COMMAND_STDOUT+"' };
  expect((await cairn.plan("Command", inputs, again)).outputs.stdout).toBe(UNKNOWN);
  const updated = await cairn.apply("Command", inputs, again);
  const last = await cairn.apply("Command", { ...inputs, delete: 'echo "$CAIRN_COMMAND_STDOUT" > gone' }, updated);
  expect(last.outputs.stdout).toBe("two+");
  expect((await cairn.plan("Command", { ...last.inputs, triggers: [1] }, last)).forcedBy).toEqual([["triggers"]]);
  await cairn.remove("Command", last);
  expect(readFileSync(cairn.path("gone"), "utf8")).toBe("two+\n");
});

test("a failure gives the status and the last of standard error, and records nothing", async () => {
  const cairn = driver();
  const problemOf = async (inputs) => (await cairn.attempt("Command", inputs)).problems[0].message;
  expect(await cairn.attempt("Command", { create: "echo why >&2; exit 3" })).toEqual({
    problems: [{ code: "command_failed", message: "the create command exited with code 3:\nwhy" }],
  });
  expect(await problemOf({ create: "kill -9 $$" })).toBe("the create command was killed by SIGKILL");
  expect(await problemOf({ create: ["no-such-tool"] })).toBe("cannot run no-such-tool: no such program is on PATH");
  expect(await problemOf({ create: "true", cwd: "none" })).toEndWith("/none does not exist");
  expect(await problemOf({ create: ["yes"] })).toBe("the create command printed more than 128 MB, and was stopped");
});

test("with a secret input, what it prints is secret, in a failure too", async () => {
  const cairn = driver();
  const env = { TOKEN: secret("hunter2") };
  const { outputs } = await cairn.apply("Command", { create: "echo $TOKEN | tr a-z A-Z", env });
  expect(outputs).toMatchObject({ stdout: secret("HUNTER2"), stderr: secret("") });
  const failed = await cairn.attempt("Command", { create: "echo $TOKEN | tr a-z A-Z >&2; false", env });
  expect(failed.problems[0].code).toBe("command_failed");
  expect(JSON.stringify(failed)).not.toContain("HUNTER2");
});

test("it ends with its shell, and what it left running can go on printing", async () => {
  const cairn = driver();
  const daemon = "while [ ! -e go ]; do sleep 0.05; done; head -c 300000 /dev/zero && touch survived";
  const { outputs } = await cairn.apply("Command", { create: `(${daemon}) & echo started` });
  await cairn.provider.close();
  writeFileSync(cairn.path("go"), "");
  await until(() => existsSync(cairn.path("survived")));
  expect(outputs.stdout).toBe("started");
});

test("a timeout stops the whole process group, even one that ignores SIGTERM", async () => {
  const cairn = driver();
  const create = "trap '' TERM; sleep 60 & echo $! > pid; wait";
  const { problems } = await cairn.attempt("Command", { create }, undefined, { timeout: 1 });
  expect(problems).toEqual([{ code: "timeout", message: "the create command timed out after 1 s, and was stopped" }]);
  const pid = await pidIn(cairn.path("pid"));
  await until(() => !isRunning(pid));
});

test("a cancelled command has an unknown outcome, which only a person can resolve", async () => {
  const cairn = driver();
  const inputs = { create: "trap 'exit 0' TERM; echo $$ > pid; sleep 60" };
  const problems = refusal(cairn.attempt("Command", inputs));
  const pid = await pidIn(cairn.path("pid"));
  await cairn.provider.cancel();
  expect((await problems)[0].code).toBe("cancelled");
  expect(isRunning(pid)).toBe(false);
  expect(await cairn.recoverCreate("Command", inputs)).toBeUndefined();
});
