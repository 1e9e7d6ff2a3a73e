import { Client, credentials, type ServiceError, status } from "@grpc/grpc-js";
import { CairnError } from "../model/errors.ts";

/** The largest message that Cairn sends or accepts over gRPC, as in Pulumi. */
export const MAX_MESSAGE_BYTES = 400 * 1024 * 1024;

/** Thousands of calls at once are slower in all than a few hundred at a time. */
const MAX_IN_FLIGHT = 256;

/** For both ends of a connection. The peer is always on this machine, so a proxy must never see the traffic. */
export const CHANNEL_OPTIONS = {
  "grpc.max_send_message_length": MAX_MESSAGE_BYTES,
  "grpc.max_receive_message_length": MAX_MESSAGE_BYTES,
  "grpc.enable_http_proxy": 0,
  "grpc.use_local_subchannel_pool": 1,
  "grpc.enable_retries": 0,
  "grpc.enable_channelz": 0,
  "grpc.service_config_disable_resolution": 1,
  "grpc-node.max_session_memory": Number.MAX_SAFE_INTEGER,
  "grpc-node.flow_control_window": 4 * 1024 * 1024,
} as const;

export type StatusName = keyof typeof status;

/** A call that the peer failed, or that the connection did not carry. */
export class GrpcError extends Error {
  readonly status: StatusName;
  /** The encoded `google.rpc.Status` that came with it, if any. */
  readonly details: Uint8Array | undefined;

  constructor(code: StatusName, message: string, details?: Uint8Array) {
    super(message);
    this.name = "GrpcError";
    this.status = code;
    this.details = details;
  }
}

export function oversizedMessage(what: string, bytes?: number): CairnError {
  const size = bytes === undefined ? "" : `${Math.ceil(bytes / 2 ** 20)} MB, `;
  return new CairnError({
    code: "message_too_large",
    message: `${what} is ${size}over the limit of ${MAX_MESSAGE_BYTES / 2 ** 20} MB for one message`,
    hint: "Pass large content as a file path or an asset.",
  });
}

const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
const asIs = (bytes: Buffer): Buffer => bytes;

/**
 * Unary calls with encoded messages, to a server on this machine.
 *
 * ```ts
 * using client = new GrpcClient("unix:/run/provider.sock");
 * const reply = await client.call("/pulumirpc.ResourceProvider/Cancel", new Uint8Array());
 * ```
 */
export class GrpcClient implements Disposable {
  readonly #client: Client;
  readonly #limit: number;
  readonly #waiting = new Set<() => void>();
  #inFlight = 0;

  /** `address` is `127.0.0.1:PORT` or `unix:PATH`. */
  constructor(address: string, options: { maxInFlight?: number } = {}) {
    this.#client = new Client(address, credentials.createInsecure(), CHANNEL_OPTIONS);
    this.#limit = options.maxInFlight ?? MAX_IN_FLIGHT;
  }

  /**
   * An `urgent` call does not queue: use it for a stop, and for a call that others in flight may be waiting on.
   * @throws a {@link GrpcError}; or `message_too_large`, if the request is, before anything is sent.
   */
  async call(
    path: string,
    request: Uint8Array,
    options: { timeoutMs?: number; urgent?: boolean } = {},
  ): Promise<Uint8Array> {
    if (request.length > MAX_MESSAGE_BYTES) {
      throw oversizedMessage(`the ${path.slice(path.lastIndexOf("/") + 1)} request`, request.length);
    }
    if (options.urgent) return this.#send(path, request, options.timeoutMs);
    if (this.#inFlight < this.#limit) this.#inFlight++;
    else await new Promise<void>((resolve) => this.#waiting.add(resolve));
    try {
      return await this.#send(path, request, options.timeoutMs);
    } finally {
      this.#release();
    }
  }

  /** Opens a stream from the server and throws away all that it sends, until either side closes. */
  discardStream(path: string): void {
    this.#client
      .makeServerStreamRequest(path, asBuffer, asIs, new Uint8Array())
      .on("error", () => {})
      .resume();
  }

  /** Later calls fail. */
  close(): void {
    this.#client.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  #release(): void {
    const [next] = this.#waiting;
    if (!next) this.#inFlight--;
    else if (this.#waiting.delete(next)) next();
  }

  #send(path: string, request: Uint8Array, timeoutMs: number | undefined): Promise<Uint8Array> {
    const options = timeoutMs === undefined ? {} : { deadline: Date.now() + timeoutMs };
    return new Promise((resolve, reject) => {
      try {
        this.#client.makeUnaryRequest(path, asBuffer, asIs, request, options, (error, reply) => {
          if (error) reject(fromServiceError(error));
          else resolve(reply ?? new Uint8Array());
        });
      } catch {
        reject(new GrpcError("UNAVAILABLE", "the connection is closed"));
      }
    });
  }
}

function fromServiceError(error: ServiceError): GrpcError {
  const [details] = error.metadata?.get("grpc-status-details-bin") ?? [];
  const message = /larger than max/.test(error.details)
    ? `${oversizedMessage("a message").message} (${error.details})`
    : error.details;
  return new GrpcError(status[error.code] as StatusName, message, typeof details === "string" ? undefined : details);
}
