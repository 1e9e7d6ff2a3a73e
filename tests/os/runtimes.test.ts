import { describe, expect, setDefaultTimeout, test } from "bun:test";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { tryLockFile } from "../../lib/os/file-lock.ts";
import { projects, underDeno } from "../support/project.ts";
import { suiteNeeding } from "../support/tools.ts";
import { isRunning, until } from "../support/until.ts";

setDefaultTimeout(60_000);
const project = projects()();
const scenes = join(import.meta.dir, "scenes.ts");

describe.each([
  ["Bun", [process.execPath, scenes]],
  ["Deno", [...underDeno.slice(0, -1), scenes]],
])("under %s", (name, command) => {
  const play = async (args, options) => JSON.parse((await project.ok(args, { command, ...options })).stdout);

  test("a channel carries data both ways, and its end lets the child exit", async () => {
    expect(await play(["channel", ...command])).toEqual([true, { code: 0, signal: null }]);
  });

  test("a FIFO carries more than it holds, and a waiting read does not block the exit", async () => {
    expect(await play(["fifo"])).toBe(true);
  });

  test("a captured process gives its output and status", async () => {
    expect(await play(["capture"])).toEqual({ code: 4, signal: null, stdout: "a", stderr: "b\n", overflowed: false });
  });

  test("SIGKILL straight after a start leaves no child and no private directory", async () => {
    const deep = project.path(`${name}-${"d".repeat(150)}`);
    mkdirSync(deep);
    const { stdout } = await project.run(["hold", "die.lock", "die"], { command, env: { TMPDIR: deep } });
    const { pid, dir, mode } = JSON.parse(stdout);
    expect([mode, dir.length <= 80]).toEqual([0o700, true]);
    await until(() => !isRunning(pid) && !existsSync(dir));
  });

  suiteNeeding(["/proc/self/environ"], "on Linux", () => {
    test("SIGKILL in the middle of a start ends that child, and no other process", async () => {
      const { marked, other } = JSON.parse((await project.run(["unannounced"], { command })).stdout);
      await until(() => !isRunning(marked), 15_000);
      expect(isRunning(other)).toBe(true);
      process.kill(other);
    });
  });

  test("a lock excludes other processes, and dies with its holder", async () => {
    const path = project.path(`${name}.lock`);
    const holder = Bun.spawn([...command, "hold", path], { env: project.env, stdout: "pipe" });
    try {
      const { value } = await holder.stdout.getReader().read();
      expect(JSON.parse(Buffer.from(value).toString()).locked).toBe(true);
      expect(tryLockFile(path)).toBeUndefined();
    } finally {
      holder.kill("SIGKILL");
    }
    await holder.exited;
    using lock = tryLockFile(path);
    expect(lock).toBeDefined();
    expect(JSON.parse((await project.run(["hold", path, "die"], { command })).stdout).locked).toBe(false);
  });
});
