import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** The directory of caches and keys, as an absolute path. It need not exist yet. */
export function cairnHome(): string {
  return resolve(process.env.CAIRN_HOME || join(process.env.HOME || homedir(), ".cairn"));
}
