import type { Deferral, Subject } from "../engine/provider.ts";
import { identical } from "../model/equality.ts";
import { CairnError } from "../model/errors.ts";
import type { ProviderObject } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import type { PropertyMap } from "../model/value.ts";
import { deriveInputs, guessInputs } from "./derive-inputs.ts";
import { deferral, type Instance, type Kind, toWire } from "./instance.ts";
import { CAPABILITIES, call, METHODS } from "./protocol.ts";
import { carrySecrecy, recordedInputs } from "./secrecy.ts";
import {
  type Current,
  idAttribute,
  identityFromWire,
  identityIn,
  identityToWire,
  NO_BYTES,
  nativeOf,
  remember,
  storable,
  toNative,
  upgrade,
} from "./stored.ts";
import { withTimeout } from "./timeouts.ts";
import { steadyEmpties, toProperties } from "./to-program.ts";
import { isTfObject } from "./value.ts";

/** Gives `prior` itself if nothing has changed, and null if the object is gone. */
export async function readObject(
  instance: Instance,
  { urn, type, timeouts }: Subject,
  prior: ProviderObject,
): Promise<ProviderObject | null | Deferral> {
  const kind = instance.resource(type);
  const before = await upgrade(instance, kind, prior, urn);
  const now = await refresh(instance, kind, before, prior.outputs, { urn, timeout: timeouts?.read });
  if (now === null || "action" in now) return now;
  const seen = toProperties(kind.shape, now.state);
  const outputs = carrySecrecy(prior.outputs, now.legacy ? steadyEmpties(kind.shape, prior.outputs, seen) : seen);
  const native = toNative(kind, now);
  const stored = nativeOf(prior);
  if (identical(native, stored) && identical(outputs, prior.outputs)) {
    remember(kind, stored, now);
    return prior;
  }
  return { id: idAttribute(now.state) ?? prior.id, inputs: prior.inputs, outputs, native };
}

export async function importObject(
  instance: Instance,
  { urn, type }: Subject,
  id: string,
  hints: PropertyMap,
): Promise<ProviderObject | null | Deferral> {
  const kind = instance.resource(type);
  const typeName = kind.schema.name;
  const identity = identityToWire(kind, identityIn(kind, id));
  const reply = await call(instance.plugin, METHODS.import, {
    typeName,
    capabilities: CAPABILITIES,
    ...(identity ? { identity } : { id }),
  });
  instance.check(reply.diagnostics, { shape: kind.shape }, urn);
  if (reply.deferred) return deferral(reply.deferred);
  // Old providers also hand back related objects of other types, which are for the user to import.
  const [found, ...more] = reply.imported.filter((imported) => imported.typeName === typeName);
  if (more.length > 0) {
    throw new CairnError({
      code: "import_failed",
      message: `that ID names ${more.length + 1} objects`,
      hint: "Give an ID that names one.",
    });
  }
  const state = instance.decode(kind.shape, found?.state);
  if (!found || !isTfObject(state)) return null;
  const stub: Current = {
    state: storable(kind, state),
    privateData: found.privateData ?? NO_BYTES,
    identity: identityFromWire(instance, kind, found.identity),
    legacy: false,
  };
  const now = await refresh(instance, kind, stub, {}, { urn });
  if (now === null || "action" in now) return now;
  // A program that declares the object brings its own inputs, so the best ones are not worth more calls.
  const { inputs, legacy } =
    Object.keys(hints).length > 0 ? guessInputs(kind, now) : await deriveInputs(instance, kind, now);
  return {
    id: idAttribute(now.state) ?? id,
    inputs: carrySecrecy(hints, recordedInputs(kind.shape, inputs)),
    outputs: carrySecrecy(hints, toProperties(kind.shape, now.state)),
    native: toNative(kind, { ...now, legacy }),
  };
}

async function refresh(
  instance: Instance,
  kind: Kind,
  before: Current,
  values: PropertyMap,
  { urn, timeout }: { urn: Urn; timeout?: number },
): Promise<Current | null | Deferral> {
  const timed = withTimeout(instance, { urn, operation: "read", legacy: before.legacy, timeout }, before.privateData);
  const reply = await call(instance.plugin, METHODS.read, {
    typeName: kind.schema.name,
    state: toWire(kind.shape, before.state),
    privateData: timed,
    providerMeta: instance.meta,
    capabilities: CAPABILITIES,
    identity: identityToWire(kind, before.identity),
  });
  instance.check(reply.diagnostics, { shape: kind.shape, values }, urn);
  if (reply.deferred) return deferral(reply.deferred);
  const state = instance.decode(kind.shape, reply.state);
  if (state === null) return null;
  if (!isTfObject(state)) throw new CairnError(instance.fault("read an object as unknown"));
  return {
    state: storable(kind, state),
    // The provider echoes the timeout in its private data. If that were stored, it would outlive `customTimeouts`.
    privateData: timed === before.privateData ? reply.privateData : before.privateData,
    identity: identityFromWire(instance, kind, reply.identity),
    legacy: before.legacy,
  };
}
