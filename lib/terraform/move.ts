import type { MoveRequest } from "../engine/provider.ts";
import { CairnError, codeOf } from "../model/errors.ts";
import type { ProviderObject } from "../model/resource.ts";
import { guessInputs } from "./derive-inputs.ts";
import type { Instance } from "./instance.ts";
import { call, METHODS } from "./protocol.ts";
import { carrySecrecy, recordedInputs } from "./secrecy.ts";
import { type Current, idAttribute, identityFromWire, nativeOf, storable, toNative } from "./stored.ts";
import { toProperties } from "./to-program.ts";
import { isTfObject } from "./value.ts";

/**
 * Has the provider turn the record of another type into one of its own. Undefined if it has no such move.
 * @throws what the provider reports
 */
export async function moveObject(instance: Instance, request: MoveRequest): Promise<ProviderObject | undefined> {
  const { urn, prior, from, inputs } = request;
  const kind = instance.resource(request.type);
  // Only the package's name in the project has changed.
  if (from.typeName === kind.schema.name) return prior;
  const native = nativeOf(prior);
  const reply = await call(instance.plugin, METHODS.move, {
    sourceProvider: from.source.split("/").length === 2 ? `registry.terraform.io/${from.source}` : from.source,
    sourceTypeName: from.typeName,
    sourceVersion: native.version,
    sourceState: { json: Buffer.from(native.state) },
    sourcePrivate: Buffer.from(native.private ?? "", "base64"),
    sourceIdentity: native.identity && { json: Buffer.from(native.identity.json) },
    sourceIdentityVersion: native.identity?.version,
    typeName: kind.schema.name,
  }).catch((error: unknown) => (codeOf(error) === "unsupported" ? undefined : Promise.reject(error)));
  if (!reply) return undefined;
  instance.check(reply.diagnostics, { shape: kind.shape, values: prior.outputs }, urn, "move_unsupported");
  const state = instance.decode(kind.shape, reply.state);
  if (!isTfObject(state)) throw new CairnError(instance.fault("moved an object to nothing"));
  const moved: Current = {
    state: storable(kind, state),
    privateData: reply.privateData,
    identity: identityFromWire(instance, kind, reply.identity),
    legacy: false,
  };
  return {
    id: idAttribute(moved.state) ?? prior.id,
    inputs: carrySecrecy(inputs, recordedInputs(kind.shape, guessInputs(kind, moved).inputs)),
    outputs: carrySecrecy(prior.outputs, carrySecrecy(inputs, toProperties(kind.shape, moved.state))),
    native: toNative(kind, moved),
  };
}
