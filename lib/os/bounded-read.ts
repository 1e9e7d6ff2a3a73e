import { fstatSync, readFileSync, readSync } from "node:fs";
import { withFile } from "./file-bytes.ts";

const CHUNK_BYTES = 1 << 20;

/** The most that is read of a key, a passphrase, a certificate, a client's settings or a device. */
export const SETTINGS_BYTES = 16 * 2 ** 20;
/** The most that is read of a state, a saved plan or a file's content. One string can't hold much more. */
export const DOCUMENT_BYTES = 480 * 2 ** 20;

export class TooLarge extends Error {
  constructor(readonly maxBytes: number) {
    super(`it is larger than the limit of ${maxBytes / 2 ** 20} MB`);
  }
}

/**
 * `readFileSync` for a path that a user gives, which may be a pipe or a device that never ends.
 * @throws {@link TooLarge}, and what `readFileSync` throws.
 */
export function readBounded(path: string, limit: number): Buffer {
  return withFile(path, (fd) => {
    const stats = fstatSync(fd);
    const maxBytes = stats.isCharacterDevice() ? Math.min(limit, SETTINGS_BYTES) : limit;
    if (stats.size > maxBytes) throw new TooLarge(maxBytes);
    if (stats.isFile() && stats.size > 0) return readFileSync(fd);
    const chunks: Buffer[] = [];
    let chunk = Buffer.alloc(0);
    for (let size = 0; size <= maxBytes; ) {
      const filled = size % CHUNK_BYTES;
      if (filled === 0) {
        chunk = Buffer.allocUnsafe(CHUNK_BYTES);
        chunks.push(chunk);
      }
      const count = readSync(fd, chunk, filled, CHUNK_BYTES - filled, null);
      if (count === 0) return Buffer.concat(chunks, size);
      size += count;
    }
    throw new TooLarge(maxBytes);
  });
}
