import { fstatSync, writeSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "../model/errors.ts";
import { writeAsync } from "../os/async-write.ts";

/** These errors mean that the reader has gone, as `head` does. That is no failure. */
const CLOSED = new Set(["EPIPE", "EIO", "EBADF", "ECONNRESET", "ENXIO"]);
/** A pipe takes this much whole or not at all. Deno does not say how much of a longer write went through. */
const PIECE = 4096;
const RETRY_MS = 2;

/**
 * Output that waits for its readers in memory, so that a paused pager or terminal holds up neither the steps nor the
 * renewal of a lease. Sinks share one, which keeps their lines in order.
 */
export class Backlog {
  /** While this is unset, sinks write at once. Unset it only when nothing waits. */
  enabled = false;
  #waiting: { sink: Sink; text: string }[] = [];
  #draining: Promise<void> | undefined;
  /** How many characters wait. */
  size = 0;

  get empty(): boolean {
    return this.#draining === undefined;
  }

  add(sink: Sink, text: string): void {
    this.size += text.length;
    const last = this.#waiting.at(-1);
    if (last?.sink === sink && last.text.length < PIECE) last.text += text;
    else this.#waiting.push({ sink, text });
    this.#draining ??= this.#drain();
  }

  async drained(): Promise<void> {
    while (this.#draining) await this.#draining;
  }

  async #drain(): Promise<void> {
    while (this.#waiting.length > 0) {
      for (const { sink, text } of this.#waiting.splice(0)) {
        await sink.send(text);
        this.size -= text.length;
      }
    }
    this.#draining = undefined;
  }
}

/** A file descriptor that never throws. Unless its backlog is enabled it is written at once, so nothing is lost at exit. */
export class Sink {
  /** Why output was lost, where a reader still wanted it: a full disk, say. */
  failure: unknown;
  readonly #backlog: Backlog;
  #open = true;
  #isFile: boolean | undefined;

  constructor(
    readonly fd: number,
    backlog: Backlog,
  ) {
    this.#backlog = backlog;
  }

  write(text: string): void {
    if (this.#backlog.enabled && this.#canStall()) {
      this.#backlog.add(this, text);
      return;
    }
    const bytes = Buffer.from(text);
    for (let at = 0; this.#open && at < bytes.length; ) {
      try {
        at += writeSync(this.fd, bytes, at, Math.min(PIECE, bytes.length - at));
      } catch (error) {
        if (this.#survives(error)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
      }
    }
  }

  /** Writes without blocking this thread. */
  async send(text: string): Promise<void> {
    const bytes = Buffer.from(text);
    for (let at = 0; this.#open && at < bytes.length; ) {
      try {
        at += await writeAsync(this.fd, bytes.subarray(at, at + PIECE));
      } catch (error) {
        if (this.#survives(error)) await sleep(RETRY_MS);
      }
    }
  }

  #canStall(): boolean {
    try {
      this.#isFile ??= fstatSync(this.fd).isFile();
    } catch (error) {
      this.#survives(error);
    }
    return this.#open && !this.#isFile;
  }

  /** Whether the write is to be tried again. If not, the sink is closed. */
  #survives(error: unknown): boolean {
    const code = codeOf(error) ?? "";
    if (code === "EAGAIN" || code === "EINTR") return true;
    this.#open = false;
    if (!CLOSED.has(code)) this.failure = error;
    return false;
  }
}
