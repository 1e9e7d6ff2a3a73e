import { readFileSync, readlinkSync } from "node:fs";
import { hostname } from "node:os";
import { codeOf } from "../model/errors.ts";
import { refuseNewer } from "../model/format-version.ts";

const VERSION = 1;

let machine: string | undefined;

/** The run that holds a stack's lock. */
export interface Holder {
  version: number;
  /** Unique to the run. */
  id: string;
  /** `user@host` */
  who: string;
  pid: number;
  /** Holders with the same value see the same process IDs. */
  machine: string;
  command: string;
  since: string;
}

export function thisRun(command: string): Holder {
  const user = process.env.USER || process.env.LOGNAME || (process.getuid?.() === 0 ? "root" : `${process.getuid?.()}`);
  return {
    version: VERSION,
    id: crypto.randomUUID(),
    who: `${user}@${hostname()}`,
    pid: process.pid,
    machine: thisMachine(),
    command,
    since: new Date().toISOString(),
  };
}

/**
 * A stored holder, or nothing if the text is not one.
 * @throws `format_too_new`
 */
export function parseHolder(text: string): Holder | undefined {
  let holder: Partial<Holder> | null;
  try {
    holder = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (typeof holder?.version !== "number") return undefined;
  refuseNewer("the stack's lock", holder.version, VERSION);
  return holder as Holder;
}

/** Whether the holder ran on this machine and has ended. */
export function isKnownDead(holder: Holder): boolean {
  if (holder.machine !== thisMachine()) return false;
  try {
    process.kill(holder.pid, 0);
    return isZombie(holder.pid);
  } catch (error) {
    return codeOf(error) === "ESRCH";
  }
}

/** A killed process keeps its ID until it is reaped, which in a container without an init is never. */
function isZombie(pid: number): boolean {
  try {
    return readFileSync(`/proc/${pid}/stat`, "latin1")
      .replace(/^.*\) /s, "")
      .startsWith("Z");
  } catch {
    return false;
  }
}

export function describeHolder(holder: Holder): string {
  return `\`cairn ${holder.command}\` by ${holder.who}, process ${holder.pid}, since ${holder.since}`;
}

/** Two machines may have one name, and so may two containers on one machine. */
function thisMachine(): string {
  machine ??= `${hostname()} ${processSpace()}`;
  return machine;
}

/** Where the system can't tell, this run matches no other, and a dead holder's lock is freed by its lease. */
function processSpace(): string {
  try {
    if (process.platform === "darwin") {
      const { execFileSync } = process.getBuiltinModule("node:child_process");
      const boot = execFileSync("/usr/sbin/sysctl", ["-n", "kern.bootsessionuuid"], { stdio: "pipe" });
      return boot.toString().trim() || crypto.randomUUID();
    }
    return `${readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim()} ${readlinkSync("/proc/self/ns/pid")}`;
  } catch {
    return crypto.randomUUID();
  }
}
