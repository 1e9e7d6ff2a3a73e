import type { ApplyRequest, DeleteRequest, Outcome } from "../engine/provider.ts";
import { CairnError, problemsOf } from "../model/errors.ts";
import type { ProviderObject } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import type { PropertyMap } from "../model/value.ts";
import type { tfplugin } from "../rpc/tfplugin.generated.js";
import { unplannedPaths } from "./consistency.ts";
import { type Instance, type Kind, toWire, WIRE_NULL } from "./instance.ts";
import { detailOf, inconsistencies } from "./plan.ts";
import { CAPABILITIES, call, METHODS } from "./protocol.ts";
import { carrySecrecy } from "./secrecy.ts";
import { withoutWriteOnly } from "./shape.ts";
import {
  type Current,
  idAttribute,
  identityFromWire,
  identityToWire,
  NO_ID,
  storable,
  toNative,
  upgrade,
} from "./stored.ts";
import { withTimeout } from "./timeouts.ts";
import { steadyEmpties, toProperties } from "./to-program.ts";
import { isTfObject, isWhollyKnown, type TfValue } from "./value.ts";

export async function applyChange(
  instance: Instance,
  { urn, type, plan, prior, timeout }: ApplyRequest,
): Promise<Outcome> {
  const kind = instance.resource(type);
  const { shape } = kind;
  const { config, declared, planned, privateData, identity, legacy } = detailOf(plan);
  let before: Current | undefined;
  try {
    before = prior && (await upgrade(instance, kind, prior, urn));
    await instance.plugin.expectAlive();
  } catch (error) {
    return { problems: problemsOf(error) };
  }
  const operation = prior ? "update" : "create";
  const reply = await call(instance.plugin, METHODS.apply, {
    typeName: kind.schema.name,
    prior: before ? toWire(shape, before.state) : WIRE_NULL,
    planned: toWire(shape, planned),
    config,
    privateData: withTimeout(instance, { urn, operation, legacy, timeout }, privateData),
    providerMeta: instance.meta,
    identity,
  });
  const problems = instance.review(reply.diagnostics, { shape, values: declared }, urn);
  const state = instance.decode(shape, reply.state);
  if (!isTfObject(state)) {
    return { problems: problems.length > 0 ? problems : [instance.fault(`reported no object after the ${operation}`)] };
  }
  if (problems.length === 0 && !isWhollyKnown(state))
    problems.push(instance.fault(`left a value unknown after the ${operation}`));
  if (problems.length === 0) {
    const unplanned = unplannedPaths(shape, planned, withoutWriteOnly(shape, state));
    problems.push(
      ...inconsistencies(
        instance,
        kind,
        unplanned,
        "made something other than it planned",
        reply.legacyTypeSystem,
        urn,
      ),
    );
  }
  const object = toObject(instance, kind, reply, state, {
    id: prior?.id ?? NO_ID,
    inputs: plan.inputs,
    outputs: plan.outputs,
  });
  if (problems.length === 0) return { object, problems };
  return {
    object: prior
      ? { ...object, inputs: prior.inputs, outputs: carrySecrecy(prior.outputs, object.outputs) }
      : { ...object, health: "tainted" },
    problems,
  };
}

export async function deleteObject(instance: Instance, { urn, type, prior, timeout }: DeleteRequest): Promise<Outcome> {
  let kind: Kind;
  let request: tfplugin.ApplyRequest.$Properties;
  try {
    kind = instance.resource(type);
    const before = await upgrade(instance, kind, prior, urn);
    const planned = await planDelete(instance, kind, before, prior.outputs, urn);
    request = { ...planned, planned: WIRE_NULL };
    request.privateData = withTimeout(
      instance,
      { urn, operation: "delete", legacy: before.legacy, timeout },
      planned.privateData,
    );
    await instance.plugin.expectAlive();
  } catch (error) {
    return { problems: problemsOf(error) };
  }
  const reply = await call(instance.plugin, METHODS.apply, request);
  const problems = instance.review(reply.diagnostics, { shape: kind.shape, values: prior.outputs }, urn);
  const state = instance.decode(kind.shape, reply.state);
  if (!isTfObject(state)) return { problems };
  if (problems.length === 0) problems.push(instance.fault("reported an object after deleting it"));
  return { object: { ...toObject(instance, kind, reply, state, prior), health: prior.health }, problems };
}

/** The request for a delete, which the provider plans first only if it asks to. */
async function planDelete(
  instance: Instance,
  kind: Kind,
  before: Current,
  values: PropertyMap,
  urn: Urn,
): Promise<tfplugin.ApplyRequest.$Properties & { privateData: Uint8Array }> {
  const request = {
    typeName: kind.schema.name,
    prior: toWire(kind.shape, before.state),
    config: WIRE_NULL,
    privateData: before.privateData,
    providerMeta: instance.meta,
    identity: identityToWire(kind, before.identity),
  };
  if (!instance.schema.traits.planDestroy) return request;
  const capabilities = { ...CAPABILITIES, deferralAllowed: false };
  const reply = await call(instance.plugin, METHODS.plan, { ...request, proposed: WIRE_NULL, capabilities });
  instance.check(reply.diagnostics, { shape: kind.shape, values }, urn);
  if (instance.decode(kind.shape, reply.state) !== null) {
    throw new CairnError(instance.fault("planned to keep an object that is to be deleted"));
  }
  return { ...request, privateData: reply.privateData, identity: reply.identity ?? request.identity };
}

/** `expected` gives the inputs, the secrecy, and the ID if the object has none. */
function toObject(
  instance: Instance,
  kind: Kind,
  reply: tfplugin.ApplyResponse,
  value: TfValue,
  expected: ProviderObject,
): ProviderObject {
  const state = storable(kind, value);
  const { privateData, legacyTypeSystem: legacy } = reply;
  const identity = identityFromWire(instance, kind, reply.identity);
  const seen = toProperties(kind.shape, state);
  const outputs = legacy ? steadyEmpties(kind.shape, expected.outputs, seen) : seen;
  return {
    id: idAttribute(state) ?? expected.id,
    inputs: expected.inputs,
    outputs: carrySecrecy(expected.inputs, outputs),
    native: toNative(kind, { state, privateData, identity, legacy }),
  };
}
