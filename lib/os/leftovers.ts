import { rmSync } from "node:fs";

/** What must not outlive the engine: a process group, by its ID, or a temporary path. */
export type Leftover = number | string;

/** Signals a process group. One that is already gone is no error. */
export function signalGroup(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-pid, signal);
  } catch {
    // No member is left.
  }
}

/** Kills the groups and then removes the paths, so that nothing writes to a directory while it goes. */
export function clearLeftovers(leftovers: ReadonlySet<Leftover>): void {
  for (const leftover of leftovers) if (typeof leftover === "number") signalGroup(leftover, "SIGKILL");
  for (const leftover of leftovers) {
    try {
      if (typeof leftover === "string") rmSync(leftover, { recursive: true, force: true, maxRetries: 3 });
    } catch {
      // Nobody is left to tell, and the others must still go.
    }
  }
}
