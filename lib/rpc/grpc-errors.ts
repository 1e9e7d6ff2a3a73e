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

type StatusName = (typeof STATUSES)[number];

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
