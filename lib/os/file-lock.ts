import { closeSync, constants, openSync } from "node:fs";
import { constants as system } from "node:os";
import { CairnError } from "../model/errors.ts";
import { bunFfi, withLibc } from "./libc.ts";
import { type DenoApi, deno } from "./runtime.ts";

const LOCK_EX = 2;
const LOCK_NB = 4;

/**
 * Takes an exclusive `flock` on the file, which is made if it is missing and never truncated. The lock ends on
 * disposal or with the process, however that ends. Gives undefined if it is held already, also by this process.
 */
export function tryLockFile(path: string): Disposable | undefined {
  const file = deno ? openUnderDeno(deno, path) : openUnderBun(path);
  let held = false;
  try {
    held = file.tryLock();
  } finally {
    if (!held) file.close();
  }
  if (!held) return undefined;
  return {
    [Symbol.dispose]() {
      if (held) file.close();
      held = false;
    },
  };
}

interface Lockable {
  tryLock(): boolean;
  close(): void;
}

function openUnderDeno(api: DenoApi, path: string): Lockable {
  const file = api.openSync(path, { read: true, write: true, create: true });
  return { tryLock: () => file.tryLockSync(true), close: () => file.close() };
}

let flock: ((fd: number) => number) | undefined;

function openUnderBun(path: string): Lockable {
  const fd = openSync(path, constants.O_RDWR | constants.O_CREAT);
  const tryLock = (): boolean => {
    flock ??= loadFlock();
    const errno = flock(fd);
    if (errno === 0 || errno === system.errno.EWOULDBLOCK) return errno === 0;
    throw new CairnError({
      code: "lock_unavailable",
      message: `cannot lock ${path} (error ${errno})`,
      hint: "Keep it on a file system that supports flock.",
    });
  };
  return { tryLock, close: () => closeSync(fd) };
}

/** Gives a function that tries to lock a descriptor, and returns 0 or the `errno`. */
function loadFlock(): (fd: number) => number {
  const { dlopen, read } = bunFfi();
  const errnoName = process.platform === "darwin" ? "__error" : "__errno_location";
  const lock = withLibc((name) => dlopen(name, { flock: { args: ["i32", "i32"], returns: "i32" } })).symbols;
  const errno = withLibc((name) => dlopen(name, { [errnoName]: { returns: "ptr" } })).symbols[errnoName]?.();
  return (fd) => {
    if (lock.flock(fd, LOCK_EX | LOCK_NB) === 0) return 0;
    return (errno && read.i32(errno)) || system.errno.EWOULDBLOCK;
  };
}
