import { closeSync, constants, openSync, writeSync } from "node:fs";
import { CairnError, codeOf } from "../model/errors.ts";
import { bunFfi, withLibc } from "./libc.ts";
import { type DenoApi, deno } from "./runtime.ts";

let mkfifo: ((path: Uint8Array, mode: number) => number | undefined) | undefined;

/** Makes a FIFO of mode 0600. */
export function makeFifo(path: string): void {
  mkfifo ??= withLibc((name) =>
    deno
      ? deno.dlopen(name, { mkfifo: { parameters: ["buffer", "u32"], result: "i32" } }).symbols.mkfifo
      : bunFfi().dlopen(name, { mkfifo: { args: ["ptr", "u32"], returns: "i32" } }).symbols.mkfifo,
  );
  if (mkfifo?.(Buffer.from(`${path}\0`), 0o600) === 0) return;
  throw new CairnError({
    code: "temporary_directory",
    message: `cannot make the FIFO ${path}`,
    hint: "Set TMPDIR to a writable directory on a local file system.",
  });
}

/** What is written to a FIFO, by any number of writers in turn. It ends only on disposal. */
export type FifoReader = AsyncIterable<Uint8Array> & Disposable;

/** Opens a FIFO for reading without waiting for a writer. Start iterating it before disposing of it. */
export function readFifo(path: string): FifoReader {
  return deno ? readUnderDeno(deno, path) : readUnderBun(path);
}

function readUnderBun(path: string): FifoReader {
  // A pending `fs.read` would hold one of the few pool threads, and keep the process from exiting.
  const fd = openSync(path, constants.O_RDWR | constants.O_NONBLOCK);
  const reader = Bun.file(fd).stream().getReader();
  let open = true;
  return {
    async *[Symbol.asyncIterator]() {
      for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
    },
    [Symbol.dispose]() {
      if (open) void reader.cancel().finally(() => closeSync(fd));
      open = false;
    },
  };
}

function readUnderDeno(api: DenoApi, path: string): FifoReader {
  const file = api.openSync(path, { read: true, write: true });
  const waker = openSync(path, constants.O_RDWR | constants.O_NONBLOCK);
  let open = true;
  let reading = false;
  return {
    async *[Symbol.asyncIterator]() {
      while (open) {
        const buffer = new Uint8Array(65536);
        reading = true;
        const count = await file.read(buffer);
        reading = false;
        if (!open) file.close();
        else if (count) yield buffer.subarray(0, count);
      }
    },
    [Symbol.dispose]() {
      if (!open) return;
      open = false;
      // Only a byte ends a read that is under way.
      if (reading) writeSync(waker, new Uint8Array(1));
      else file.close();
      closeSync(waker);
    },
  };
}

/** Deno forgets how much of a write went through before EAGAIN, so it writes no more than a FIFO takes whole. */
const LONGEST_WRITE = !deno ? Number.POSITIVE_INFINITY : process.platform === "linux" ? 4096 : 512;

export interface FifoWriter extends Disposable {
  /** Settles once the FIFO has taken all of the data, or on disposal. Await one write before starting the next. */
  write(data: Uint8Array): Promise<void>;
}

/** Opens a FIFO for writing without waiting for a reader. A reader sees its end on disposal, or when this process dies. */
export function writeFifo(path: string): FifoWriter {
  const fd = openSync(path, constants.O_RDWR | constants.O_NONBLOCK);
  let open = true;
  return {
    async write(data) {
      for (let sent = 0; open && sent < data.length; ) {
        try {
          sent += writeSync(fd, data, sent, Math.min(LONGEST_WRITE, data.length - sent));
        } catch (error) {
          if (codeOf(error) !== "EAGAIN") throw error;
          // Neither runtime can wait for room in a FIFO without holding a thread.
          await new Promise((resolve) => setTimeout(resolve, 1));
        }
      }
    },
    [Symbol.dispose]() {
      if (open) closeSync(fd);
      open = false;
    },
  };
}
