import { spawn } from "node:child_process";
import { clearLeftovers, type Leftover } from "./leftovers.ts";
import { deno } from "./runtime.ts";
import { type SelfCommand, selfCommand } from "./self.ts";

interface Reaper {
  /** Hands the line over before it returns, since this process may be killed at any moment. */
  tell(line: string): void;
  kill(): void;
}

const watched = new Set<Leftover>();
let reaper: Reaper | undefined;

/**
 * Starts the reaper: a detached process that clears what is watched once its input closes, which it does even when
 * this process is killed. Call it before making a leftover, to keep the unwatched moment short.
 */
export function startReaper(): void {
  if (reaper) return;
  reaper = (deno ? startUnderDeno : startUnderBun)(selfCommand("reaper", []));
  process.on("exit", () => {
    clearLeftovers([...watched]);
    reaper?.kill();
  });
}

/** Has the leftover cleared when this process ends, however it ends, unless the returned function is called first. */
export function clearAtExit(leftover: Leftover): () => void {
  startReaper();
  watched.add(leftover);
  tell(`+${JSON.stringify(leftover)}\n`);
  return () => {
    if (watched.delete(leftover)) tell(`-${JSON.stringify(leftover)}\n`);
  };
}

function tell(line: string): void {
  try {
    reaper?.tell(line);
  } catch {
    // Someone has killed the reaper. An orderly exit still clears everything.
  }
}

/** Bun's `node:child_process` holds writes back until the next tick. */
function startUnderBun({ command, args, env }: SelfCommand): Reaper {
  const child = Bun.spawn([command, ...args], { env, cwd: "/", detached: true, stdio: ["pipe", "ignore", "ignore"] });
  child.unref();
  return {
    tell(line) {
      for (const result of [child.stdin.write(line), child.stdin.flush()]) Promise.resolve(result).catch(() => {});
    },
    kill: () => child.kill("SIGKILL"),
  };
}

function startUnderDeno({ command, args, env }: SelfCommand): Reaper {
  const child = spawn(command, args, { env, cwd: "/", detached: true, stdio: ["pipe", "ignore", "ignore"] });
  child.stdin.on("error", () => {});
  child.unref();
  return { tell: (line) => child.stdin.write(line), kill: () => child.kill("SIGKILL") };
}
