import { writeSync } from "node:fs";
import { codeOf } from "../model/errors.ts";

/** The reader has gone away, which is its right. */
const CLOSED = new Set(["EPIPE", "EIO", "EBADF", "ECONNRESET", "ENXIO"]);
/** A pipe takes this much whole or not at all. Deno does not say how much of a longer write went through. */
const PIECE = 4096;

/** A file descriptor that is written at once, so that nothing is lost at exit, and that never throws. */
export class Sink {
  /** Why output was lost, where a reader still wanted it: a full disk, say. */
  failure: unknown;
  #open = true;

  constructor(readonly fd: number) {}

  write(text: string): void {
    const bytes = Buffer.from(text);
    for (let at = 0; this.#open && at < bytes.length; ) {
      try {
        at += writeSync(this.fd, bytes, at, Math.min(PIECE, bytes.length - at));
      } catch (error) {
        const code = codeOf(error) ?? "";
        if (code === "EAGAIN" || code === "EINTR") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
        else {
          this.#open = false;
          if (!CLOSED.has(code)) this.failure = error;
        }
      }
    }
  }
}
