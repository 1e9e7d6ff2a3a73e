/** Pulumi's services over gRPC, at both ends. */
import { Metadata, Server, ServerCredentials, type StatusObject, type sendUnaryData, status } from "@grpc/grpc-js";
import { CairnError, messageOf } from "../model/errors.ts";
import { type CallOptions, type GrpcClient, WINDOW_BYTES } from "./grpc-client.ts";
import { GrpcError } from "./grpc-errors.ts";
import { checkSize, MESSAGE_LIMIT } from "./message-limit.ts";
import {
  type Handlers,
  type Method,
  type Refusal,
  RefusedCall,
  type Request,
  type Response,
  SERVICES,
  type ServiceName,
} from "./pulumi-services.ts";
import { decode, encode, type MessageName } from "./pulumi-wire.ts";

type Pair = readonly [MessageName, MessageName];

const SERVER_OPTIONS = {
  "grpc.max_send_message_length": MESSAGE_LIMIT,
  "grpc.max_receive_message_length": MESSAGE_LIMIT,
  "grpc.enable_channelz": 0,
  "grpc-node.max_session_memory": Number.MAX_SAFE_INTEGER,
  "grpc-node.flow_control_window": WINDOW_BYTES,
};

const TYPE_PREFIX = "type.googleapis.com/pulumirpc.";

/** A failure travels in trailers, which break the connection if they come to 64 KB once they are escaped. */
const LONGEST_MESSAGE = 2500;
const LONGEST_DETAIL = 20_000;

/** With these, the call may not have reached the peer, or its answer may have been lost. */
const TRANSPORT_FAULTS = new Set(["UNAVAILABLE", "CANCELLED", "INTERNAL", "DEADLINE_EXCEEDED", "RESOURCE_EXHAUSTED"]);

/** @throws a {@link RefusedCall} if the peer failed the call, and a `GrpcError` if the connection did. */
export async function callPulumi<Service extends ServiceName, M extends Method<Service>>(
  client: GrpcClient,
  service: Service,
  method: M,
  request: Request<Service, M>,
  options?: CallOptions,
): Promise<Response<Service, M>> {
  const [requestName, responseName] = SERVICES[service][method] as Pair;
  try {
    const reply = await client.call(`/pulumirpc.${service}/${method}`, encode(requestName, request), options);
    return decode(responseName, reply) as Response<Service, M>;
  } catch (error) {
    if (!(error instanceof GrpcError) || (TRANSPORT_FAULTS.has(error.status) && !error.details)) throw error;
    throw new RefusedCall(refusalOf(error));
  }
}

function refusalOf(error: GrpcError): Refusal {
  const refusal: Refusal = { message: error.message, unimplemented: error.status === "UNIMPLEMENTED" };
  const { details = [] } = decode("Status", error.details ?? new Uint8Array());
  for (const { typeUrl = "", value = new Uint8Array() } of details) {
    const type = typeUrl.slice(typeUrl.lastIndexOf(".") + 1);
    if (type === "ErrorResourceInitFailed") refusal.partial = decode(type, value);
    else if (type === "InputPropertiesError") refusal.failures = decode(type, value).errors;
    else if (type === "ConfigureErrorMissingKeys") refusal.failures = decode(type, value).missingKeys;
  }
  return refusal;
}

export interface PulumiServer {
  address: string;
  /** Lets the answers already given leave, briefly, and then drops every connection. Never throws. */
  close(): Promise<void>;
}

/**
 * Serves at `unix:PATH`, or at `127.0.0.1:0` for a free port.
 * @throws `listen_failed`
 */
export async function servePulumi(
  address: string,
  services: { [Service in ServiceName]?: Handlers<Service> },
): Promise<PulumiServer> {
  const server = new Server(SERVER_OPTIONS);
  for (const [service, handlers] of Object.entries(services)) {
    const pairs: Record<string, Pair> = SERVICES[service as ServiceName];
    for (const [method, handle] of Object.entries(handlers)) {
      const serve = (call: { request: Buffer }, reply: sendUnaryData<Buffer>): void => {
        answer(pairs[method] as Pair, handle, call.request).then(
          (response) => reply(null, response),
          (error) => reply(statusOf(error)),
        );
      };
      const asIs = (bytes: Buffer): Buffer => bytes;
      server.register(`/pulumirpc.${service}/${method}`, serve, asIs, asIs, "unary");
    }
  }
  const port = await new Promise<number>((resolve, reject) => {
    server.bindAsync(address, ServerCredentials.createInsecure(), (error, bound) => {
      if (!error) return resolve(bound);
      reject(new CairnError({ code: "listen_failed", message: `cannot listen at ${address}: ${error.message}` }));
    });
  });
  return { address: address.replace(/:0$/, `:${port}`), close: () => shutDown(server) };
}

async function answer([asked, given]: Pair, handle: (request: never) => unknown, bytes: Buffer): Promise<Buffer> {
  const response = encode(given, (await handle(decode(asked, bytes) as never)) as object);
  checkSize("the answer", response.length);
  return Buffer.from(response.buffer, response.byteOffset, response.length);
}

function statusOf(error: unknown): Partial<StatusObject> {
  const refusal: Refusal = error instanceof RefusedCall ? error.refusal : { message: messageOf(error) };
  const code = refusal.unimplemented ? status.UNIMPLEMENTED : status.UNKNOWN;
  const message = shortened(refusal.message) + (refusal.at ? ` (at ${refusal.at})` : "");
  const details = [];
  if (refusal.partial) {
    const whole = encode("ErrorResourceInitFailed", refusal.partial);
    const value = whole.length > LONGEST_DETAIL ? encode("ErrorResourceInitFailed", { id: refusal.partial.id }) : whole;
    details.push({ typeUrl: `${TYPE_PREFIX}ErrorResourceInitFailed`, value });
  }
  if (refusal.failures) {
    const value = encode("InputPropertiesError", { errors: refusal.failures });
    details.push({ typeUrl: `${TYPE_PREFIX}InputPropertiesError`, value });
  }
  const metadata = new Metadata();
  if (details.length > 0) {
    metadata.set("grpc-status-details-bin", Buffer.from(encode("Status", { code, message, details })));
  }
  return { code, details: message, metadata };
}

/** It is cut between words, as half of a secret would escape masking. */
function shortened(message: string): string {
  if (message.length <= LONGEST_MESSAGE) return message;
  const kept = message.slice(0, LONGEST_MESSAGE);
  return `${kept.slice(0, Math.max(kept.lastIndexOf(" "), kept.lastIndexOf("\n")) + 1)}[cut short]`;
}

function shutDown(server: Server): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      server.forceShutdown();
      resolve();
    };
    const timer = setTimeout(finish, 200);
    server.tryShutdown(finish);
  });
}
