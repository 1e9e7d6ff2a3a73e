import { closeSync, fchmodSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export interface AtomicOptions {
  /** The exact mode, whatever the umask. Without it, the umask decides. */
  mode?: number;
  /** Whether the new content must survive a power loss once the call returns. */
  sync?: boolean;
  /** Where the content is written first, for a caller that must clear it away after a kill. */
  draft?: string;
}

/** Replaces a file so that a reader sees all of the old content or all of the new. The directory must exist. */
export function writeFileAtomic(path: string, data: string | Uint8Array, options: AtomicOptions = {}): void {
  const draft = options.draft ?? draftBeside(path);
  const fd = openSync(draft, "wx", options.mode ?? 0o666);
  try {
    try {
      writeFileSync(fd, data);
      if (options.mode !== undefined) fchmodSync(fd, options.mode);
      if (options.sync) fsyncSync(fd);
    } finally {
      closeSync(fd);
    }
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
  if (options.sync) syncDirectory(dirname(path));
}

/** An unused name in the same directory. It leaves out the file's own name, which may be as long as a name can be. */
export function draftBeside(path: string): string {
  return join(dirname(path), `.cairn-${crypto.randomUUID()}.tmp`);
}

/** Makes the directory's entries survive a power loss. */
export function syncDirectory(path: string): void {
  const fd = openSync(path, "r");
  try {
    fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}
