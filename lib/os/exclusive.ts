import { appendFileSync, mkdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sha256 } from "../model/sha256.ts";
import { tryLockFile } from "./file-lock.ts";
import { cairnHome } from "./home.ts";

const RETRY_MS = 50;

/**
 * Waits until no other run with this home holds `name`, and holds it until disposal. It leaves no file behind.
 * Under a home that can't be written it holds nothing, so that work which needs no home can still go on.
 */
export async function exclusively(name: string, stop?: AbortSignal): Promise<Disposable> {
  const dir = join(cairnHome(), "locks");
  const path = join(dir, sha256(name).slice(0, 32));
  const inode = (): bigint | undefined => statSync(path, { bigint: true, throwIfNoEntry: false })?.ino;
  for (; ; await sleep(RETRY_MS)) {
    stop?.throwIfAborted();
    try {
      mkdirSync(dir, { recursive: true });
      appendFileSync(path, "");
    } catch {
      return { [Symbol.dispose]() {} };
    }
    const before = inode();
    const lock = tryLockFile(path);
    // The last holder may have removed the file that was locked here.
    if (lock && before !== undefined && before === inode()) {
      return {
        [Symbol.dispose]() {
          rmSync(path, { force: true });
          lock[Symbol.dispose]();
        },
      };
    }
    lock?.[Symbol.dispose]();
  }
}
