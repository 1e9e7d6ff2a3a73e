import { closeSync, existsSync, fchmodSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fullSync, fullSyncPath } from "./full-sync.ts";

interface AtomicOptions {
  /** The exact mode, whatever the umask. Without it, the umask decides. */
  mode?: number;
  /** Whether the new content must survive a power loss once the call returns. */
  sync?: boolean;
  /** Told of the temporary file, and gives a function to call when that is gone. `clearAtExit` is one. */
  watch?(draft: string): () => void;
}

/** Replaces a file so that a reader sees all of the old content or all of the new. The directory must exist. */
export function writeFileAtomic(path: string, data: string | Uint8Array, options: AtomicOptions = {}): void {
  fillFileAtomic(path, (fd) => writeFileSync(fd, data), options);
}

/** {@link writeFileAtomic} for content that comes in pieces. `fill` may read it back. If it throws, the old file stays. */
export function fillFileAtomic<T>(path: string, fill: (fd: number) => T, options: AtomicOptions = {}): T {
  const draft = draftBeside(path);
  const forget = options.watch?.(draft);
  let result: T;
  try {
    const fd = openSync(draft, "wx+", options.mode ?? 0o666);
    try {
      result = fill(fd);
      if (options.mode !== undefined) fchmodSync(fd, options.mode);
      if (options.sync) fullSync(fd);
    } finally {
      closeSync(fd);
    }
    renameSync(draft, path);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw error;
  } finally {
    forget?.();
  }
  if (options.sync) fullSyncPath(dirname(path));
  return result;
}

/** An unused name in the same directory. It leaves out the file's own name, which may be as long as a name can be. */
export function draftBeside(path: string): string {
  return join(dirname(path), `.cairn-${crypto.randomUUID()}.tmp`);
}
