/** Frames on a byte stream: a 4-byte big-endian length, then that many bytes. */
import { checkSize } from "./message-limit.ts";

export const HEADER_BYTES = 4;

/** @throws `message_too_large` */
export function frame(body: string | Uint8Array): Buffer {
  const length = Buffer.byteLength(body);
  checkSize("a message", length);
  const framed = Buffer.allocUnsafe(HEADER_BYTES + length);
  framed.writeUInt32BE(length);
  if (typeof body === "string") framed.write(body, HEADER_BYTES);
  else framed.set(body, HEADER_BYTES);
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
