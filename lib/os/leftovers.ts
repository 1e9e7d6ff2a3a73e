import { readdirSync, readFileSync, rmSync } from "node:fs";

/**
 * What must not outlive the engine. A positive number is a process group, a negative one a single process, and a
 * string a temporary path. A `mark` is a child that is being started: its ID is not known yet, so it is found by the
 * value of {@link MARK_VARIABLE} in its environment.
 */
export type Leftover = number | string | { mark: string };

export const MARK_VARIABLE = "CAIRN_CHILD";

/** Signals a process group, or with a negative ID one process. One that is already gone is no error. */
export function signalGroup(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(-pid, signal);
  } catch {
    // No member is left.
  }
}

/** Kills the groups and then removes the paths, so that nothing writes to a directory while it goes. */
export function clearLeftovers(leftovers: readonly Leftover[]): void {
  for (const leftover of leftovers) {
    const pid = typeof leftover === "object" ? findMarked(leftover.mark) : leftover;
    if (typeof pid === "number") signalGroup(pid, "SIGKILL");
  }
  for (const leftover of leftovers) {
    try {
      if (typeof leftover === "string") rmSync(leftover, { recursive: true, force: true, maxRetries: 3 });
    } catch {
      // Nobody is left to tell, and the others must still go.
    }
  }
}

/** The group of the marked child. Only Linux can tell. It looks at no process that is older than this one. */
function findMarked(mark: string): number | undefined {
  const read = (pid: string, name: string): string => {
    try {
      return readFileSync(`/proc/${pid}/${name}`, "latin1");
    } catch {
      return "";
    }
  };
  const status = (pid: string): { group: number; started: number } => {
    const fields = read(pid, "stat")
      .replace(/^.*\) /s, "")
      .split(" ");
    return { group: Number(fields[2]), started: Number(fields[19]) };
  };
  const { started: since } = status("self");
  if (Number.isNaN(since)) return undefined;
  const found = readdirSync("/proc").find((pid) => {
    const { group, started } = status(pid);
    return String(group) === pid && started >= since && read(pid, "environ").includes(`${MARK_VARIABLE}=${mark}\0`);
  });
  return found === undefined ? undefined : Number(found);
}
