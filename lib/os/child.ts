import { type ChildProcess, spawn } from "node:child_process";
import { closeSync, existsSync, openSync } from "node:fs";
import { connect, Socket } from "node:net";
import { resolve } from "node:path";
import type { Duplex, Readable, Writable } from "node:stream";
import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import { MARK_VARIABLE, signalGroup } from "./leftovers.ts";
import { clearAtExit } from "./reaper.ts";
import { deno } from "./runtime.ts";

export interface ChildSpec {
  command: string;
  args: string[];
  /** The whole environment. By default, this process's. */
  env?: Record<string, string | undefined>;
  cwd?: string;
  /** Whether to give the child a duplex pipe, which it opens with {@link openChannel}. */
  channel?: boolean;
  /** Whether to give it a pipe as its input, which is otherwise empty. */
  stdin?: boolean;
  /**
   * Lets it ask on the engine's terminal, if there is one. Only the foreground process group can, so it then stays in
   * the engine's, and must ignore Ctrl-C by itself.
   */
  terminal?: boolean;
}

export interface Exit {
  code: number | null;
  signal: string | null;
}

export interface Child {
  pid: number;
  stdin?: Writable;
  /** Read or resume both streams, or the child may block. They can end a moment after `exited` settles. */
  stdout: Readable;
  stderr: Readable;
  channel?: Duplex;
  /** Never rejects. What else was in the child's process group has been killed by then. */
  exited: Promise<Exit>;
  /** Sends the group SIGTERM, and SIGKILL after `graceMs`; with 0, SIGKILL at once. */
  stop(graceMs: number): Promise<Exit>;
}

const CHANNEL_FD = 3;
const SHELL = "/bin/sh";

/**
 * Starts a process in a group of its own, so that Ctrl-C reaches only the engine. The group ends when the engine
 * does, even under SIGKILL.
 * @throws `spawn_failed`
 */
export function startChild(spec: ChildSpec & { channel: true }): Child & { channel: Duplex };
export function startChild(spec: ChildSpec): Child;
export function startChild(spec: ChildSpec): Child {
  const stdio: Stdio[] = [spec.stdin ? "pipe" : "ignore", "pipe", "pipe"];
  const { child, ...group } = startGroup(spec, spec.channel ? [...stdio, "pipe"] : stdio);
  const channel = spec.channel ? (child.stdio[CHANNEL_FD] as Duplex) : undefined;
  // A write to a child that has died fails; `exited` is what reports the death.
  for (const stream of [channel, child.stdin]) stream?.on("error", () => {});
  return {
    ...group,
    stdin: child.stdin ?? undefined,
    stdout: child.stdout as Readable,
    stderr: child.stderr as Readable,
    channel,
    exited: group.exited.finally(() => signalGroup(group.pid, "SIGKILL")),
  };
}

/** In a child that was started with `channel: true`: its end of the pipe. Call it once. */
export function openChannel(): Socket {
  if (deno) return new Socket({ fd: CHANNEL_FD, readable: true, writable: true });
  return connect({ fd: CHANNEL_FD } as never);
}

type Stdio = "pipe" | "ignore" | number;

interface Group extends Pick<Child, "pid" | "exited" | "stop"> {
  child: ChildProcess;
}

/** The core of {@link startChild}. What the leader leaves running when it exits by itself is left alone. */
export function startGroup(
  spec: Pick<ChildSpec, "command" | "args" | "env" | "cwd" | "terminal">,
  stdio: Stdio[],
): Group {
  const mark = crypto.randomUUID();
  const env = Object.fromEntries(Object.entries(spec.env ?? process.env).filter(([, value]) => value !== undefined));
  env[MARK_VARIABLE] = mark;
  using _starting = { [Symbol.dispose]: clearAtExit({ mark }) };
  const shares = spec.terminal === true && hasTerminal() && existsSync(SHELL);
  let child: ChildProcess;
  try {
    // A terminal that closes must not end a step that the engine would let finish.
    child = shares
      ? spawn(SHELL, ["-c", 'trap "" HUP; exec "$@"', "sh", spec.command, ...spec.args], { env, cwd: spec.cwd, stdio })
      : spawn(spec.command, spec.args, { env, cwd: spec.cwd, detached: true, stdio });
  } catch (error) {
    throw spawnFailure(spec, codeOf(error) ?? messageOf(error));
  }
  child.on("error", () => {});
  const { pid } = child;
  if (pid === undefined) throw spawnFailure(spec, undefined);
  const target = shares ? -pid : pid;
  const forget = clearAtExit(target);
  let running = true;
  const exited = new Promise<Exit>((settle) => {
    child.once("exit", (code, signal) => {
      running = false;
      forget();
      settle({ code, signal });
    });
  });
  const stop = async (graceMs: number): Promise<Exit> => {
    if (!running) return exited;
    signalGroup(target, graceMs > 0 ? "SIGTERM" : "SIGKILL");
    const timer = setTimeout(() => signalGroup(target, "SIGKILL"), graceMs);
    const exit = await exited;
    clearTimeout(timer);
    signalGroup(pid, "SIGKILL");
    return exit;
  };
  return { child, pid, exited, stop };
}

function hasTerminal(): boolean {
  try {
    closeSync(openSync("/dev/tty", "r"));
    return true;
  } catch {
    return false;
  }
}

/** The runtimes report the common causes only later, as an event, so they are worked out here. */
function spawnFailure(spec: Pick<ChildSpec, "command" | "cwd">, reported: string | undefined): CairnError {
  const failure = (cause: string, hint?: string): CairnError =>
    new CairnError({ code: "spawn_failed", message: `cannot run ${spec.command}: ${cause}`, hint });
  if (spec.cwd !== undefined && !existsSync(spec.cwd)) return failure(`the directory ${spec.cwd} does not exist`);
  if (reported === "ENOEXEC") return failure("it is not a program for this platform");
  if (reported === "E2BIG") return failure("its arguments and environment are too large");
  if (reported !== undefined && reported !== "ENOENT" && reported !== "EACCES") return failure(reported);
  if (!spec.command.includes("/")) return failure("no such program is on PATH");
  if (!existsSync(resolve(spec.cwd ?? ".", spec.command))) return failure("there is no such file");
  return failure(
    "the system refused to execute it",
    "Check that it has execute permission, is built for this platform, and is not on a file system mounted noexec.",
  );
}
