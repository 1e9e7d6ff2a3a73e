/** One gRPC call on an HTTP/2 session. A message is a compression flag, a 4-byte big-endian length, and its bytes. */
import { type ClientHttp2Session, type ClientHttp2Stream, constants, type IncomingHttpHeaders } from "node:http2";
import { unescape as percentDecoded } from "node:querystring";
import { GrpcError, MAX_MESSAGE_BYTES, oversizedMessage, STATUSES } from "./grpc-errors.ts";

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
    // A call that fails before any answer has its status in the first headers.
    const look = (headers: IncomingHttpHeaders): void => {
      if (headers["grpc-status"] !== undefined) verdict = headers;
    };
    const conclude = (headers: IncomingHttpHeaders): void => {
      const answer =
        failureIn(headers) ?? messageIn(chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks));
      if (answer instanceof GrpcError) reject(answer);
      else resolve(answer);
    };
    stream.on("response", look).on("trailers", look);
    stream.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= PREFIX_BYTES + MAX_MESSAGE_BYTES) chunks.push(chunk);
      else giveUp(new GrpcError("RESOURCE_EXHAUSTED", oversizedMessage("the answer").message));
    });
    stream.on("error", (error: Error) => {
      fault = error;
    });
    stream.on("close", () => {
      clearTimeout(timer);
      if (verdict) conclude(verdict);
      else reject(new GrpcError("UNAVAILABLE", `the connection broke off${fault ? ` (${fault.message})` : ""}`));
    });
  });
}

function failureIn(headers: IncomingHttpHeaders): GrpcError | undefined {
  const text = (name: string): string | undefined => headers[name]?.toString();
  const status = STATUSES[Number.parseInt(text("grpc-status") ?? "", 10)] ?? "UNKNOWN";
  if (status === "OK") return undefined;
  const details = text("grpc-status-details-bin");
  const message = percentDecoded(text("grpc-message") ?? "");
  return new GrpcError(status, message, details === undefined ? undefined : Buffer.from(details, "base64"));
}

/** No compression is offered, so none may be used. */
function messageIn(body: Buffer): Uint8Array | GrpcError {
  const whole = body.length >= PREFIX_BYTES && body[0] === 0 && body.readUInt32BE(1) === body.length - PREFIX_BYTES;
  return whole ? body.subarray(PREFIX_BYTES) : new GrpcError("INTERNAL", "its answer is not one whole message");
}
