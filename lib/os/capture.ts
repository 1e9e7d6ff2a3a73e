import { spawn } from "node:child_process";
import { closeSync, constants, openSync, readSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { codeOf } from "../model/errors.ts";
import { type Child, type ChildSpec, type Exit, startGroup } from "./child.ts";
import { makeFifo } from "./fifo.ts";

/** Takes the passphrases out of an environment. A command that lists its own would print them, or put them in the state. */
export const NO_PASSPHRASES: Record<string, undefined> = {
  CAIRN_PASSPHRASE: undefined,
  CAIRN_NEW_PASSPHRASE: undefined,
  CAIRN_TO_PASSPHRASE: undefined,
  PULUMI_CONFIG_PASSPHRASE: undefined,
};

interface CaptureSpec extends Pick<ChildSpec, "command" | "args" | "env" | "cwd"> {
  input: string;
  /** A private directory in which to make the pipes. Nothing stays in it. */
  scratch: string;
  /** The most bytes to keep of each stream. A process that prints more is killed. */
  limit: number;
}

export interface Captured extends Exit {
  stdout: string;
  stderr: string;
  overflowed: boolean;
}

export interface Capture extends Pick<Child, "stop"> {
  finished: Promise<Captured>;
}

const SLOWEST_POLL_MS = 25;
/** No pipe holds more, so this much is all that a process can have printed and left unread. */
const PIPE_CAPACITY = 1 << 20;

/**
 * Runs a process and keeps what it prints. It is finished when it exits, whatever it leaves running.
 * The streams are real pipes: the runtimes would give it sockets, on which `> /dev/stderr` fails.
 * @throws `spawn_failed`
 */
export function capture(spec: CaptureSpec): Capture {
  using setup = new DisposableStack();
  using childEnds = new DisposableStack();
  const input = childEnds.adopt(openInput(spec), closeSync);
  const stdout = setup.use(new Pipe(spec.scratch, childEnds));
  const stderr = setup.use(new Pipe(spec.scratch, childEnds));
  const group = startGroup(spec, [input, stdout.childEnd, stderr.childEnd]);
  const pipes = setup.move();
  const overflowed = (): boolean => Math.max(stdout.size, stderr.size) > spec.limit;

  let timer = setTimeout(poll, 1, 1);
  function poll(lastDelay: number): void {
    const delay = stdout.drain() + stderr.drain() > 0 ? 1 : Math.min(lastDelay * 2, SLOWEST_POLL_MS);
    if (overflowed()) void group.stop(0);
    else timer = setTimeout(poll, delay, delay);
  }

  const finished = group.exited.then((exit) => {
    clearTimeout(timer);
    using _closing = pipes;
    return { ...exit, stdout: stdout.finish(), stderr: stderr.finish(), overflowed: overflowed() };
  });
  return { finished, stop: group.stop };
}

/** The input as a file that is unlinked before it is written. Unlike a FIFO, it can be reopened as /dev/stdin. */
function openInput({ input, scratch }: CaptureSpec): number {
  if (input === "") return openSync("/dev/null", "r");
  const path = join(scratch, crypto.randomUUID());
  using stack = new DisposableStack();
  const writer = stack.adopt(openSync(path, "wx", 0o600), closeSync);
  const reader = openSync(path, "r");
  unlinkSync(path);
  writeFileSync(writer, input);
  return reader;
}

const buffer = Buffer.allocUnsafe(65536);

class Pipe implements Disposable {
  readonly childEnd: number;
  size = 0;
  readonly #reader: number;
  /** A blocking reader, for the `cat` that {@link finish} may leave on the pipe. */
  readonly #spare: number;
  readonly #chunks: Buffer[] = [];
  #ended = false;

  constructor(directory: string, childEnds: DisposableStack) {
    const path = join(directory, crypto.randomUUID());
    makeFifo(path);
    this.#reader = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    this.childEnd = childEnds.adopt(openSync(path, constants.O_WRONLY), closeSync);
    this.#spare = openSync(path, constants.O_RDONLY);
    unlinkSync(path);
  }

  /** Takes what is waiting, and says how many bytes that was. */
  drain(): number {
    const before = this.size;
    try {
      while (!this.#ended && this.size - before <= PIPE_CAPACITY) {
        const count = readSync(this.#reader, buffer);
        this.#ended = count === 0;
        this.#chunks.push(Buffer.from(buffer.subarray(0, count)));
        this.size += count;
      }
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") this.#ended = true;
    }
    return this.size - before;
  }

  finish(): string {
    this.drain();
    // A process that was left running still holds the pipe. With no reader, its next line would kill it.
    if (!this.#ended) {
      spawn("cat", [], { cwd: "/", detached: true, stdio: [this.#spare, "ignore", "ignore"] })
        .on("error", () => {})
        .unref();
    }
    return Buffer.concat(this.#chunks).toString();
  }

  [Symbol.dispose](): void {
    closeSync(this.#reader);
    closeSync(this.#spare);
  }
}
