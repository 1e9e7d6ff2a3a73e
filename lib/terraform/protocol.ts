import type { ErrorCode } from "../model/error-codes.ts";
import { CairnError } from "../model/errors.ts";
import type { CallOptions } from "../rpc/grpc-client.ts";
import { GrpcError } from "../rpc/grpc-errors.ts";
import { tfplugin as wire } from "../rpc/tfplugin.generated.js";
import type { Plugin } from "./plugin.ts";

interface Method<Request, Response> {
  /** In protocol 5, and in protocol 6. */
  names: [string, string];
  request: { encode(message: Request): { finish(): Uint8Array } };
  response: { decode(bytes: Uint8Array): Response };
}

function method<Request, Response>(
  request: Method<Request, Response>["request"],
  response: Method<Request, Response>["response"],
  name5: string,
  name6 = name5,
): Method<Request, Response> {
  return { names: [name5, name6], request, response };
}

export const METHODS = {
  schema: method(wire.Empty, wire.SchemaResponse, "GetSchema", "GetProviderSchema"),
  /** The same call with its answer left undecoded, for a provider that needs the call though the schema is cached. */
  schemaUnread: method(wire.Empty, wire.Empty, "GetSchema", "GetProviderSchema"),
  identitySchemas: method(wire.Empty, wire.IdentitySchemasResponse, "GetResourceIdentitySchemas"),
  validateProvider: method(
    wire.ValidateProviderRequest,
    wire.ValidateProviderResponse,
    "PrepareProviderConfig",
    "ValidateProviderConfig",
  ),
  configure: method(wire.ConfigureRequest, wire.Diagnostics, "Configure", "ConfigureProvider"),
  stop: method(wire.Empty, wire.StopResponse, "Stop", "StopProvider"),
  validateResource: method(
    wire.ConfigRequest,
    wire.Diagnostics,
    "ValidateResourceTypeConfig",
    "ValidateResourceConfig",
  ),
  upgradeState: method(wire.UpgradeRequest, wire.UpgradeStateResponse, "UpgradeResourceState"),
  upgradeIdentity: method(wire.UpgradeRequest, wire.UpgradeIdentityResponse, "UpgradeResourceIdentity"),
  read: method(wire.ReadRequest, wire.ReadResponse, "ReadResource"),
  plan: method(wire.PlanRequest, wire.PlanResponse, "PlanResourceChange"),
  apply: method(wire.ApplyRequest, wire.ApplyResponse, "ApplyResourceChange"),
  import: method(wire.ImportRequest, wire.ImportResponse, "ImportResourceState"),
  move: method(wire.MoveRequest, wire.MoveResponse, "MoveResourceState"),
  validateData: method(wire.ConfigRequest, wire.Diagnostics, "ValidateDataSourceConfig", "ValidateDataResourceConfig"),
  readData: method(wire.ReadDataRequest, wire.ReadDataResponse, "ReadDataSource"),
  validateEphemeral: method(wire.ConfigRequest, wire.Diagnostics, "ValidateEphemeralResourceConfig"),
  open: method(wire.ConfigRequest, wire.OpenResponse, "OpenEphemeralResource"),
  renew: method(wire.LeaseRequest, wire.RenewResponse, "RenewEphemeralResource"),
  close: method(wire.LeaseRequest, wire.Diagnostics, "CloseEphemeralResource"),
  callFunction: method(wire.CallRequest, wire.CallResponse, "CallFunction"),
};

export const CAPABILITIES: wire.ClientCapabilities.$Properties = { deferralAllowed: true, writeOnlyAllowed: true };

/** @throws `provider_crashed`; `unsupported` if it lacks the method; or `provider_error` */
export async function call<Request, Response>(
  plugin: Plugin,
  { names, request, response }: Method<Request, Response>,
  message: NoInfer<Request>,
  options?: CallOptions,
): Promise<Response> {
  const name = names[plugin.protocol === 5 ? 0 : 1];
  const failure = (reason: string, code: ErrorCode = "provider_error"): CairnError =>
    new CairnError({ code, message: `the provider ${plugin.pkg} failed in ${name}: ${reason}` });
  let reply: Uint8Array;
  try {
    reply = await plugin.call(
      `/tfplugin${plugin.protocol}.Provider/${name}`,
      request.encode(message).finish(),
      options,
    );
  } catch (error) {
    if (!(error instanceof GrpcError)) throw error;
    throw failure(error.message, error.status === "UNIMPLEMENTED" ? "unsupported" : undefined);
  }
  try {
    return response.decode(reply);
  } catch {
    throw failure("its answer is not a message of the protocol");
  }
}
