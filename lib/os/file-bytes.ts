import { createHash } from "node:crypto";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";

/** A stretch of an open file. */
export interface Range {
  offset: number;
  size: number;
}

const CHUNK_BYTES = 1 << 20;

/** Lends `use` the file, open for reading, until it returns. */
export function withFile<T>(path: string, use: (fd: number) => T): T {
  const fd = openSync(path, "r");
  try {
    return use(fd);
  } finally {
    closeSync(fd);
  }
}

/** Fewer bytes than asked for, if the file ends first. So a range from a damaged header costs no more than the file. */
export function readRange(fd: number, { offset, size }: Range): Buffer {
  const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(size, fstatSync(fd).size - offset)));
  let filled = 0;
  while (filled < bytes.length) {
    const count = readSync(fd, bytes, filled, bytes.length - filled, offset + filled);
    if (count === 0) break;
    filled += count;
  }
  return bytes.subarray(0, filled);
}

/** {@link readRange}, of a file that is not open. */
export function readFileRange(path: string, range: Range): Buffer {
  return withFile(path, (fd) => readRange(fd, range));
}

/** The SHA-256 of the range, in hex. It is read a piece at a time, and `take` sees each piece. */
export function hashRange(fd: number, { offset, size }: Range, take?: (piece: Buffer) => void): string {
  const hash = createHash("sha256");
  for (let done = 0; done < size; done += CHUNK_BYTES) {
    const piece = readRange(fd, { offset: offset + done, size: Math.min(CHUNK_BYTES, size - done) });
    hash.update(piece);
    take?.(piece);
  }
  return hash.digest("hex");
}

/** The SHA-256 of a whole file, in hex. */
export function hashFile(path: string): string {
  return withFile(path, (fd) => hashRange(fd, { offset: 0, size: fstatSync(fd).size }));
}
