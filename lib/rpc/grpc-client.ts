import { type ClientHttp2Session, connect } from "node:http2";
import { createConnection, type Socket } from "node:net";
import { messageOf } from "../model/errors.ts";
import { Limiter } from "../model/limiter.ts";
import { batched } from "./batched-socket.ts";
import { answerOn, startCall } from "./grpc-call.ts";
import { GrpcError } from "./grpc-errors.ts";
import { checkSize } from "./message-limit.ts";

/** Thousands of calls at once are slower in all than a few hundred at a time. */
const MAX_IN_FLIGHT = 256;

/** How much a peer may send before it hears back. HTTP/2's own 64 KB makes a large answer crawl. */
export const WINDOW_BYTES = 4 * 1024 * 1024;

export interface CallOptions {
  timeoutMs?: number;
  /** It does not queue: for a stop, and for a call that others in flight may be waiting on. */
  urgent?: boolean;
}

/**
 * Unary calls with encoded messages, to a server on this machine. They need no resolver, balancer or retries, so
 * they go straight over `node:http2`, which costs much less than the client of grpc-js.
 *
 * ```ts
 * using client = new GrpcClient("unix:/run/provider.sock");
 * const reply = await client.call("/pulumirpc.ResourceProvider/Cancel", new Uint8Array());
 * ```
 */
export class GrpcClient implements Disposable {
  readonly #address: string;
  readonly #limiter = new Limiter(MAX_IN_FLIGHT);
  #session: ClientHttp2Session | undefined;
  #inFlight = 0;
  #closed = false;

  /** `address` is `HOST:PORT` or `unix:PATH`. */
  constructor(address: string) {
    this.#address = address;
  }

  /** @throws a {@link GrpcError}; or `message_too_large`, if the request is, before anything is sent. */
  async call(path: string, request: Uint8Array, { timeoutMs, urgent }: CallOptions = {}): Promise<Uint8Array> {
    checkSize(`the ${path.slice(path.lastIndexOf("/") + 1)} request`, request.length);
    const send = (): Promise<Uint8Array> => this.#send(path, request, timeoutMs);
    return urgent ? send() : this.#limiter.run(send);
  }

  /** Opens a stream from the server and throws away all that it sends, until either side closes. */
  discardStream(path: string): void {
    startCall(this.#connected(), path, new Uint8Array())
      .on("error", () => {})
      .resume();
  }

  /** Later calls fail. Those in flight go on. */
  close(): void {
    this.#closed = true;
    if (this.#inFlight === 0) this.#session?.destroy();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  /** Only a connection with a call in flight keeps the process alive. */
  async #send(path: string, request: Uint8Array, timeoutMs: number | undefined): Promise<Uint8Array> {
    if (this.#closed) throw new GrpcError("UNAVAILABLE", "the connection is closed");
    this.#inFlight++;
    try {
      const session = this.#connected();
      session.ref();
      return await answerOn(startCall(session, path, request), timeoutMs);
    } catch (error) {
      throw error instanceof GrpcError ? error : new GrpcError("UNAVAILABLE", messageOf(error));
    } finally {
      if (--this.#inFlight === 0) this.#session?.[this.#closed ? "destroy" : "unref"]();
    }
  }

  /** After a connection has broken, the next call makes a new one. No call is ever sent twice. */
  #connected(): ClientHttp2Session {
    if (this.#session && !this.#session.closed && !this.#session.destroyed) return this.#session;
    const session = connect("http://localhost", {
      createConnection: () => batched(socketTo(this.#address)),
      settings: { initialWindowSize: WINDOW_BYTES },
      maxSessionMemory: Number.MAX_SAFE_INTEGER,
    });
    // Each stream hears of it too.
    session.on("error", () => {});
    session.once("remoteSettings", () => session.destroyed || session.setLocalWindowSize(WINDOW_BYTES));
    session.unref();
    this.#session = session;
    return session;
  }
}

function socketTo(address: string): Socket {
  const path = /^unix:(?:\/\/)?(.+)/.exec(address)?.[1];
  if (path !== undefined) return createConnection({ path });
  const [, host, port] = /^\[?(.*?)\]?:(\d+)$/.exec(address) ?? [];
  return createConnection({ host: host || "127.0.0.1", port: Number(port), noDelay: true });
}
