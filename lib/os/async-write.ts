import { write } from "node:fs";
import { promisify } from "node:util";
import { deno } from "./runtime.ts";

/**
 * Writes some of the bytes on another thread, and gives their number. Deno's `fs.write` blocks the calling thread, so
 * there this holds only for standard output and standard error.
 */
export async function writeAsync(fd: number, bytes: Uint8Array): Promise<number> {
  const stream = fd === 1 ? deno?.stdout : fd === 2 ? deno?.stderr : undefined;
  return stream ? stream.write(bytes) : (await promisify(write)(fd, bytes, 0, bytes.length)).bytesWritten;
}
