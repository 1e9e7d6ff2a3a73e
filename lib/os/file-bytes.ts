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

/** Shows `take` the range a piece at a time. The pieces share one buffer, so a large file costs no more memory. */
export function readPieces(fd: number, { offset, size }: Range, take: (piece: Buffer) => void): void {
  const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(CHUNK_BYTES, size)));
  for (let done = 0; done < size; ) {
    const count = readSync(fd, buffer, 0, Math.min(buffer.length, size - done), offset + done);
    if (count === 0) return;
    take(buffer.subarray(0, count));
    done += count;
  }
}

/** The SHA-256 of the range, in hex. `take` sees each piece, and must not keep it. */
export function hashRange(fd: number, range: Range, take?: (piece: Buffer) => void): string {
  const hash = createHash("sha256");
  readPieces(fd, range, (piece) => {
    hash.update(piece);
    take?.(piece);
  });
  return hash.digest("hex");
}

/** The SHA-256 of a whole file, in hex. */
export function hashFile(path: string): string {
  return withFile(path, (fd) => hashRange(fd, { offset: 0, size: fstatSync(fd).size }));
}
