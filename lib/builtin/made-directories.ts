import { mkdirSync, rmdirSync } from "node:fs";
import { dirname } from "node:path";
import { codeOf } from "../model/errors.ts";
import { isMap, type Value } from "../model/value.ts";
import { entryAt } from "./paths.ts";

/** An object's `native` value: how many directories, from its own upwards, Cairn made. */
type MadeRecord = { made: number };

/**
 * The directories that Cairn made, which are the only ones that it removes. Each resource records those above it,
 * and a run pools the records that it sees, so that whichever resource leaves a directory last takes it away.
 */
export class MadeDirectories {
  readonly #made = new Set<string>();
  /** Those that a `Directory` stands for, which stay even when they are empty. */
  readonly #kept = new Set<string>();

  /** Takes in the record of an object that is in, or is, `directory`. */
  learn(directory: string, native: Value | undefined): void {
    const count = isMap(native) && typeof native.made === "number" ? native.made : 0;
    for (let level = 0, path = directory; level < count; level++, path = dirname(path)) this.#made.add(path);
  }

  /** What an object in the directory is to record. It stops at a directory that another resource stands for. */
  record(directory: string): MadeRecord {
    let made = 0;
    for (let path = directory; this.#removable(path); path = dirname(path)) made++;
    return { made };
  }

  /** Makes the directory and those above it, as far as they are missing. `mode` is for the last one. */
  make(directory: string, mode?: number): void {
    const missing: string[] = [];
    for (let path = directory; !entryAt(path); path = dirname(path)) missing.unshift(path);
    for (const path of missing) {
      try {
        mkdirSync(path, { mode: path === directory ? mode : undefined });
        this.#made.add(path);
      } catch (error) {
        // A command that runs at the same time may have made it.
        if (codeOf(error) !== "EEXIST") throw error;
      }
    }
  }

  keep(directory: string): void {
    this.#kept.add(directory);
  }

  release(directory: string): void {
    this.#kept.delete(directory);
  }

  /** Removes the directory and those above it, for as long as they are empty and Cairn made them. */
  prune(directory: string): void {
    for (let path = directory; this.#removable(path); path = dirname(path)) {
      try {
        rmdirSync(path);
      } catch (error) {
        const code = codeOf(error);
        if (code === "ENOTEMPTY" || code === "EEXIST" || code === "ENOTDIR") return;
        if (code !== "ENOENT") throw error;
      }
      this.#made.delete(path);
    }
  }

  #removable(path: string): boolean {
    return this.#made.has(path) && !this.#kept.has(path) && path !== dirname(path);
  }
}
