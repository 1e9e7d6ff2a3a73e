import { CairnError } from "../model/errors.ts";

/** The largest message that Cairn sends or accepts over gRPC, as in Pulumi. */
export const MAX_MESSAGE_BYTES = 400 * 1024 * 1024;

/** By their numbers on the wire. */
export const STATUSES = [
  "OK",
  "CANCELLED",
  "UNKNOWN",
  "INVALID_ARGUMENT",
  "DEADLINE_EXCEEDED",
  "NOT_FOUND",
  "ALREADY_EXISTS",
  "PERMISSION_DENIED",
  "RESOURCE_EXHAUSTED",
  "FAILED_PRECONDITION",
  "ABORTED",
  "OUT_OF_RANGE",
  "UNIMPLEMENTED",
  "INTERNAL",
  "UNAVAILABLE",
  "DATA_LOSS",
  "UNAUTHENTICATED",
] as const;

export type StatusName = (typeof STATUSES)[number];

/** A call that the peer failed, or that the connection did not carry. */
export class GrpcError extends Error {
  readonly status: StatusName;
  /** The encoded `google.rpc.Status` that came with it, if any. */
  readonly details: Uint8Array | undefined;

  constructor(status: StatusName, message: string, details?: Uint8Array) {
    super(message);
    this.name = "GrpcError";
    this.status = status;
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
