/** On macOS, `fsync` leaves the data in the drive's cache, where a power loss drops it. `F_FULLFSYNC` empties that. */
import { fsyncSync } from "node:fs";
import { withFile } from "./file-bytes.ts";
import { bunFfi, withLibc } from "./libc.ts";
import { deno } from "./runtime.ts";

const F_FULLFSYNC = 51;

let fcntl: ((fd: number, command: number) => number) | undefined;

/**
 * Call it after `fsync`. It does nothing where that is enough: on Linux, and under Deno, which does this itself.
 * A file system that lacks the command, such as a network share, has only the `fsync`.
 */
export function flushDriveCache(fd: number): void {
  if (process.platform !== "darwin" || deno) return;
  // fcntl is variadic. On arm64 a call through FFI is right only because it has no third argument.
  fcntl ??= withLibc((name) => bunFfi().dlopen(name, { fcntl: { args: ["i32", "i32"], returns: "i32" } })).symbols
    .fcntl;
  fcntl(fd, F_FULLFSYNC);
}

/** Makes a file's content, or a directory's entries, survive a power loss. */
export function fullSync(fd: number): void {
  fsyncSync(fd);
  flushDriveCache(fd);
}

/** {@link fullSync} for a file or a directory that is not open. */
export function fullSyncPath(path: string): void {
  withFile(path, fullSync);
}
