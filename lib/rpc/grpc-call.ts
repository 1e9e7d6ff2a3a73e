/** One gRPC call on an HTTP/2 session. A message is a compression flag, a 4-byte big-endian length, and its bytes. */
import { type ClientHttp2Session, type ClientHttp2Stream, constants, type IncomingHttpHeaders } from "node:http2";
import { unescape as percentDecoded } from "node:querystring";
import { messageOf } from "../model/errors.ts";
import { GrpcError, STATUSES } from "./grpc-errors.ts";
import { MESSAGE_LIMIT, tooLarge } from "./message-limit.ts";

const PREFIX_BYTES = 5;

/** Sends a call's one request, and gives the stream on which it is answered. */
export function startCall(session: ClientHttp2Session, path: string, request: Uint8Array): ClientHttp2Stream {
  const message = Buffer.allocUnsafe(PREFIX_BYTES + request.length);
  message[0] = 0;
  message.writeUInt32BE(request.length, 1);
  message.set(request, PREFIX_BYTES);
  const stream = session.request({
    ":method": "POST",
    ":path": path,
    "content-type": "application/grpc",
    te: "trailers",
  });
  stream.end(message);
  return stream;
}

/**
 * The one message that answers a call. Only a status says how a call went: a stream that ends without one is a failure.
 * @throws a {@link GrpcError}
 */
export function answerOn(stream: ClientHttp2Stream, timeoutMs: number | undefined): Promise<Uint8Array> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    let verdict: IncomingHttpHeaders | undefined;
    let fault: Error | undefined;
    const giveUp = (error: GrpcError): void => {
      reject(error);
      stream.close(constants.NGHTTP2_CANCEL);
    };
    const timer =
      timeoutMs === undefined
        ? undefined
        : setTimeout(() => giveUp(new GrpcError("DEADLINE_EXCEEDED", `no answer in ${timeoutMs} ms`)), timeoutMs);
    // A call that fails before any answer has its status in the first headers. They can't vouch for what follows.
    stream.on("response", (headers) => {
      if (headers["grpc-status"] !== undefined) giveUp(failureIn(headers) ?? notOneMessage());
    });
    stream.on("trailers", (headers) => {
      if (headers["grpc-status"] !== undefined) verdict = headers;
    });
    stream.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= PREFIX_BYTES + MESSAGE_LIMIT) chunks.push(chunk);
      else giveUp(new GrpcError("RESOURCE_EXHAUSTED", tooLarge("the answer").message));
    });
    stream.on("error", (error: Error) => {
      fault = error;
    });
    // A peer that answers before it has read the request takes no more of it, and the stream would stay open for that.
    stream.on("end", () => stream.writableFinished || stream.destroy());
    stream.on("close", () => {
      clearTimeout(timer);
      const answer = verdict ? (failureIn(verdict) ?? messageIn(chunks)) : brokenOff(fault);
      if (answer instanceof GrpcError) reject(answer);
      else resolve(answer);
    });
  });
}

function failureIn(headers: IncomingHttpHeaders): GrpcError | undefined {
  const text = (name: string): string | undefined => headers[name]?.toString();
  const code = text("grpc-status");
  const status = STATUSES.find((_, number) => String(number) === code) ?? "UNKNOWN";
  if (status === "OK") return undefined;
  const details = text("grpc-status-details-bin");
  const message = percentDecoded(text("grpc-message") ?? "");
  return new GrpcError(status, message, details === undefined ? undefined : Buffer.from(details, "base64"));
}

/** No compression is offered, so none may be used. */
function messageIn(chunks: Buffer[]): Uint8Array | GrpcError {
  const body = chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
  const whole = body.length >= PREFIX_BYTES && body[0] === 0 && body.readUInt32BE(1) === body.length - PREFIX_BYTES;
  return whole ? body.subarray(PREFIX_BYTES) : notOneMessage();
}

function notOneMessage(): GrpcError {
  return new GrpcError("INTERNAL", "its answer is not one whole message");
}

/** A stream that never started has the reason as its error's cause. */
function brokenOff(fault: Error | undefined): GrpcError {
  return new GrpcError(
    "UNAVAILABLE",
    `the connection broke off${fault ? ` (${messageOf(fault.cause ?? fault)})` : ""}`,
  );
}
