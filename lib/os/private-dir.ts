import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { CairnError, codeOf } from "../model/errors.ts";
import { cairnHome } from "./home.ts";
import { clearAtExit, startReaper } from "./reaper.ts";

export interface PrivateDir extends AsyncDisposable {
  path: string;
}

/** A socket's path holds 104 bytes on macOS. This leaves 24 for its name. */
const LONGEST_PATH = 80;
const PREFIX = "cairn-";

let lastResort = ".";

/** Names the directory to use when the system has no temporary one, and the home can't be written. */
export function setLastResort(directory: string): void {
  lastResort = directory;
}

/** A new directory of mode 0700, with a path short enough for sockets. It goes on disposal, or when the run ends. */
export function makePrivateDir(): PrivateDir {
  startReaper();
  const path = makeInFirstUsable();
  const forget = clearAtExit(path);
  return {
    path,
    async [Symbol.asyncDispose]() {
      rmSync(path, { recursive: true, force: true, maxRetries: 3 });
      forget();
    },
  };
}

function makeInFirstUsable(): string {
  const own = join(cairnHome(), "tmp");
  const refusals: string[] = [];
  for (const parent of new Set([resolve(tmpdir()), "/tmp", "/var/tmp", "/dev/shm", own, resolve(lastResort)])) {
    try {
      if (Buffer.byteLength(join(parent, `${PREFIX}XXXXXX`)) > LONGEST_PATH) {
        refusals.push(`${parent} (too long for a socket)`);
        continue;
      }
      if (parent === own) mkdirSync(own, { recursive: true, mode: 0o700 });
      return mkdtempSync(join(parent, PREFIX));
    } catch (error) {
      refusals.push(`${parent} (${codeOf(error)})`);
    }
  }
  throw new CairnError({
    code: "temporary_directory",
    message: `cannot make a temporary directory in ${refusals.join(", ")}`,
    hint: "Set TMPDIR to a writable directory with a short path.",
  });
}
