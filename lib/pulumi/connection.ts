import type { Method, Request, Response } from "../rpc/pulumi-services.ts";

export type ProviderMethod = Method<"ResourceProvider">;
export type ProviderRequest<M extends ProviderMethod> = Request<"ResourceProvider", M>;
export type ProviderResponse<M extends ProviderMethod> = Response<"ResourceProvider", M>;

/** A running provider that speaks Pulumi's provider protocol, over gRPC or the pipe. */
export interface Connection {
  /** Its answer to the handshake, if it knows of that. */
  handshake?: ProviderResponse<"Handshake">;
  /** @throws a `RefusedCall` if the provider failed the call. After any other error, its effect is unknown. */
  call<M extends ProviderMethod>(method: M, request: ProviderRequest<M>): Promise<ProviderResponse<M>>;
  /** Whether a resource type is known to lack a method, so that the answer is known without a call. */
  lacks(type: string, method: "check" | "diff" | "read" | "update"): boolean;
  /** Ends the process. Never throws. */
  close(): Promise<void>;
}
