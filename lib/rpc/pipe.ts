import type { Duplex } from "node:stream";
import { CairnError, messageOf, type Problem, problemsOf } from "../model/errors.ts";
import { FrameReader, frame } from "./framing.ts";
import { checkSize, tooLarge } from "./message-limit.ts";

/** A frame is a JSON array of these. A call has a positive number, and its answer the same one negated. */
type Message =
  [call: number, method: string, args: unknown[]] | [answer: number, result: unknown, problems?: Problem[]];

type Method = (...args: unknown[]) => Promise<unknown>;
type Methods<Side> = { [Name in keyof Side]: (...args: never[]) => Promise<unknown> };

/** A batch goes out at this many characters, so that the other side has work while this one is still busy. */
const BATCH_SIZE = 32 * 1024;

interface PipeEvents {
  /** Whether any call of this side awaits its answer. */
  waiting?(waiting: boolean): void;
  /** The stream has ended, or with an error, has carried something that is no message. */
  closed?(error: unknown): void;
}

/** One end of a pipe on which either side may call the other. What is sent in one turn is written together. */
export class Pipe<Remote extends Methods<Remote>> {
  readonly #stream: Duplex;
  readonly #local: object;
  readonly #events: PipeEvents;
  readonly #calls = new Map<number, PromiseWithResolvers<unknown>>();
  #lastCall = 0;
  #batch: string[] = [];
  #batchSize = 0;
  #flushDue = false;
  #open = true;
  /** How many of the other side's calls await their answer. */
  serving = 0;
  /** Grows with each of the other side's calls, and with each answer to one. */
  served = 0;

  /** The other side may call each method of `local`. */
  constructor(stream: Duplex, local: object, events: PipeEvents = {}) {
    this.#stream = stream;
    this.#local = local;
    this.#events = events;
    const reader = new FrameReader();
    stream.on("data", (chunk: Uint8Array) => {
      try {
        for (const body of reader.push(chunk))
          for (const message of JSON.parse(body.toString())) this.#receive(message);
      } catch (error) {
        this.#close(error);
      }
    });
    for (const event of ["end", "close", "error"]) stream.on(event, () => this.#close(undefined));
  }

  /** @throws the other side's problems, `message_too_large` or `pipe_closed` */
  call<Name extends keyof Remote & string>(method: Name, ...args: Parameters<Remote[Name]>): ReturnType<Remote[Name]> {
    const call = Promise.withResolvers<unknown>();
    try {
      if (!this.#open) throw closedError();
      this.#send([++this.#lastCall, method, args]);
      if (this.#calls.set(this.#lastCall, call).size === 1) this.#events.waiting?.(true);
    } catch (error) {
      call.reject(error);
    }
    return call.promise as ReturnType<Remote[Name]>;
  }

  /** Whether any call of this side awaits its answer. */
  get waiting(): boolean {
    return this.#calls.size > 0;
  }

  /** Writes the batch now. */
  flush(): void {
    if (this.#batch.length === 0) return;
    const messages = this.#batch.join(",");
    this.#batch = [];
    this.#batchSize = 0;
    if (this.#open) this.#stream.write(frame(["[", messages, "]"]));
  }

  #send(message: Message): void {
    const text = stringify(message);
    if (text.length >= BATCH_SIZE) {
      checkSize("a message", Buffer.byteLength(text) + "[]".length);
      this.flush();
    }
    this.#batch.push(text);
    this.#batchSize += text.length;
    if (this.#batchSize >= BATCH_SIZE) this.flush();
    else if (!this.#flushDue) {
      this.#flushDue = true;
      setImmediate(() => {
        this.#flushDue = false;
        this.flush();
      });
    }
  }

  #receive([id, first, second]: Message): void {
    if (!this.#open) return;
    if (id > 0) {
      const method = (this.#local as Record<string, Method | undefined>)[first as string];
      if (typeof method !== "function") throw new Error(`there is no method ${first}`);
      void this.#answer(id, method, second as unknown[]);
      return;
    }
    const call = this.#calls.get(-id);
    this.#calls.delete(-id);
    if (this.#calls.size === 0) this.#events.waiting?.(false);
    if (second) call?.reject(new CairnError(...(second as [Problem])));
    else call?.resolve(first ?? undefined);
  }

  async #answer(id: number, method: Method, args: unknown[]): Promise<void> {
    this.serving++;
    this.served++;
    try {
      this.#send([-id, await method.apply(this.#local, args)]);
    } catch (error) {
      this.#send([-id, null, problemsOf(error)]);
    }
    this.serving--;
    this.served++;
  }

  #close(error: unknown): void {
    if (!this.#open) return;
    this.#open = false;
    this.#events.closed?.(error);
    for (const call of this.#calls.values()) call.reject(closedError());
    this.#calls.clear();
  }
}

function stringify(message: Message): string {
  try {
    return JSON.stringify(message);
  } catch (error) {
    // Messages are plain and of bounded depth, so only the runtime's longest string can be in the way.
    throw error instanceof RangeError || /memory/i.test(messageOf(error)) ? tooLarge("a message") : error;
  }
}

function closedError(): CairnError {
  return new CairnError({ code: "pipe_closed", message: "the program is no longer running" });
}
