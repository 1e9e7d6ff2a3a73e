import { spawnSync } from "node:child_process";

/** Waits for the condition to give something truthy, and gives that. */
export async function until(condition, timeoutMs = 30_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await Bun.sleep(20)) {
    const result = await condition();
    if (result) return result;
  }
  throw new Error(`gave up waiting for ${condition}`);
}

/** Whether the process is running. One that has ended and awaits its parent is not. */
export function isRunning(pid) {
  return /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout);
}
