import { createHash } from "node:crypto";
import { readSync } from "node:fs";

/** A stretch of an open file. */
export interface Range {
  offset: number;
  size: number;
}

const CHUNK_BYTES = 1 << 20;

/** Fewer bytes than asked for, if the file ends first. */
export function readRange(fd: number, { offset, size }: Range): Buffer {
  const bytes = Buffer.allocUnsafe(size);
  let filled = 0;
  while (filled < size) {
    const count = readSync(fd, bytes, filled, size - filled, offset + filled);
    if (count === 0) break;
    filled += count;
  }
  return bytes.subarray(0, filled);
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
