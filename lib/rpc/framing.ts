/** Frames on a byte stream: a 4-byte big-endian length, then that many bytes. */
import { checkSize } from "./message-limit.ts";

export const HEADER_BYTES = 4;

/**
 * A body that is given in parts is not joined first, so that a large one is copied only once.
 * @throws `message_too_large`
 */
export function frame(body: string | string[] | Uint8Array): Buffer {
  const parts: (string | Uint8Array)[] = Array.isArray(body) ? body : [body];
  const length = parts.reduce((sum, part) => sum + Buffer.byteLength(part), 0);
  checkSize("a message", length);
  const framed = Buffer.allocUnsafe(HEADER_BYTES + length);
  let at = framed.writeUInt32BE(length);
  for (const part of parts) {
    if (typeof part === "string") at += framed.write(part, at);
    else {
      framed.set(part, at);
      at += part.length;
    }
  }
  return framed;
}

/** Cuts a stream into frames. Each byte is copied at most once, however the chunks fall. */
export class FrameReader {
  readonly #header = Buffer.alloc(HEADER_BYTES);
  #body: Buffer | undefined;
  #filled = 0;

  /**
   * The frames that the chunk completes.
   * @throws `message_too_large`, after which the stream is of no more use.
   */
  push(chunk: Uint8Array): Buffer[] {
    const frames: Buffer[] = [];
    for (let at = 0; at < chunk.length || this.#body?.length === 0; ) {
      const target = this.#body ?? this.#header;
      const count = Math.min(target.length - this.#filled, chunk.length - at);
      target.set(chunk.subarray(at, at + count), this.#filled);
      at += count;
      this.#filled += count;
      if (this.#filled < target.length) break;
      this.#filled = 0;
      if (this.#body) frames.push(this.#body);
      else checkSize("a message", this.#header.readUInt32BE());
      this.#body = this.#body ? undefined : Buffer.allocUnsafe(this.#header.readUInt32BE());
    }
    return frames;
  }
}
