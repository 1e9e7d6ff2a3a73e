import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export interface Command {
  argv: [string, ...string[]];
  cwd: string;
  env: Record<string, string>;
}

export interface Finished {
  seconds: number;
  /** The most that the process and all its descendants had resident at once. Absent if it ended too soon to tell. */
  peakBytes?: number;
  stdout: string;
}

/** Sampling is quick at first, for short commands, and then slow enough to take nothing from what it measures. */
const SAMPLE_MS = { first: 10, later: 100, switchAfter: 500 };
const HAS_PROC = existsSync(`/proc/self/task/${process.pid}/children`);

/**
 * Runs a command to its end. Its output goes to files, so that reading it costs nothing meanwhile.
 * @throws with the end of its output, if it fails.
 */
export async function measure({ argv: [program, ...args], cwd, env }: Command): Promise<Finished> {
  const [outPath, errPath] = [join(cwd, "..", "stdout"), join(cwd, "..", "stderr")];
  const files = [openSync(outPath, "w"), openSync(errPath, "w")];
  const started = performance.now();
  const child = spawn(program, args, { cwd, env, stdio: ["ignore", ...files] });
  let peakBytes: number | undefined;
  const sample = (): void => {
    peakBytes = Math.max(peakBytes ?? 0, residentBytes(child.pid ?? -1)) || undefined;
    const early = HAS_PROC && performance.now() - started < SAMPLE_MS.switchAfter;
    timer = setTimeout(sample, early ? SAMPLE_MS.first : SAMPLE_MS.later);
  };
  let timer = setTimeout(sample, SAMPLE_MS.first);
  const [code, signal] = await once(child, "exit").finally(() => clearTimeout(timer));
  const seconds = (performance.now() - started) / 1000;
  for (const file of files) closeSync(file);
  const stdout = readFileSync(outPath, "utf8");
  if (code === 0) return { seconds, peakBytes, stdout };
  const output = stdout.slice(-1500) + readFileSync(errPath, "utf8").slice(-1500);
  throw new Error(`${[program, ...args].join(" ")} ended with ${signal ?? code}\n${output}`);
}

/** The standard output of a command that is not being timed. */
export async function outputOf(command: Command): Promise<string> {
  return (await measure(command)).stdout;
}

/** Pages that processes share count once for each of them. */
function residentBytes(root: number): number {
  const describe = HAS_PROC ? fromProc : fromPs();
  const queue = [root];
  let [sum, largest] = [0, 0];
  for (const pid of queue) {
    const { now, peak, children } = describe(pid);
    sum += now;
    largest = Math.max(largest, peak);
    queue.push(...children);
  }
  return Math.max(sum, largest) * 1024;
}

/** In kilobytes. A process's own `peak` catches what falls between two samples. */
interface Usage {
  now: number;
  peak: number;
  children: number[];
}

function fromProc(pid: number): Usage {
  const status = unlessGone(() => readFileSync(`/proc/${pid}/status`, "utf8")) ?? "";
  const field = (name: string): number => Number(new RegExp(`^${name}:\\s*(\\d+)`, "m").exec(status)?.[1] ?? 0);
  const children = (unlessGone(() => readdirSync(`/proc/${pid}/task`)) ?? []).flatMap(
    (task) => unlessGone(() => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8"))?.match(/\d+/g) ?? [],
  );
  return { now: field("VmRSS"), peak: field("VmHWM"), children: children.map(Number) };
}

function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function fromPs(): (pid: number) => Usage {
  const { stdout } = spawnSync("ps", ["-axo", "pid=,ppid=,rss="], { encoding: "utf8" });
  const all = stdout.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  return (pid) => ({
    now: all.find(([own]) => own === pid)?.[2] ?? 0,
    peak: 0,
    children: all.flatMap(([own = -1, parent]) => (parent === pid ? own : [])),
  });
}
