/** An object as the state keeps it, and as a provider needs it back. */
import { CairnError } from "../model/errors.ts";
import type { ProviderObject } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import { isMap, type PropertyMap, unwrap } from "../model/value.ts";
import type { tfplugin } from "../rpc/tfplugin.generated.js";
import { fromProgram } from "./from-program.ts";
import { type Instance, type Kind, toWire } from "./instance.ts";
import { BigNumber } from "./number.ts";
import { call, METHODS } from "./protocol.ts";
import { absentValue, mapFields, type ObjectShape, type Shape, shapeOfType } from "./shape.ts";
import { fromStateJson, toStateJson } from "./state-json.ts";
import { child, isTfObject, MalformedValue, type TfValue, unknownAsNull } from "./value.ts";

/** The `native` part of a recorded object: what a `terraform.tfstate` holds of it. */
export type Native = {
  /** Of the schema that wrote it. */
  version: number;
  /** Its attributes as JSON text, so that no number loses a digit. */
  state: string;
  /** In base64. */
  private?: string;
  identity?: { version: number; json: string };
  /** Set once the provider has said that it uses the legacy type system. */
  legacy?: true;
};

/** An object in today's schema. */
export interface Current {
  state: TfValue;
  privateData: Uint8Array;
  /** Null if it has none. */
  identity: TfValue;
  legacy: boolean;
}

export const NO_BYTES = new Uint8Array();

/** Caches the decoded object for each `native` record that a provider has returned in this run, to skip its upgrade. */
const current = new WeakMap<object, { kind: Kind["schema"]; object: Current }>();

export function toNative(kind: Kind, object: Current): Native {
  const { schema, shape } = kind;
  const native: Native = { version: schema.version, state: toStateJson(shape, object.state) };
  if (object.privateData.length > 0) native.private = Buffer.from(object.privateData).toString("base64");
  if (schema.identity && object.identity !== null) {
    native.identity = { version: schema.identity.version, json: toStateJson(identityShape(kind), object.identity) };
  }
  if (object.legacy) native.legacy = true;
  remember(kind, native, object);
  return native;
}

export function remember(kind: Kind, native: object, object: Current): void {
  current.set(native, { kind: kind.schema, object });
}

/**
 * A recorded object, brought up to today's schema by its provider.
 * @throws `state_too_new`, `state_damaged`, or what the provider reports
 */
export async function upgrade(instance: Instance, kind: Kind, prior: ProviderObject, urn: Urn): Promise<Current> {
  const native = nativeOf(prior);
  const known = current.get(native);
  if (known?.kind === kind.schema) return known.object;
  const object = await upgradeNative(instance, kind, native, { urn, values: prior.outputs });
  remember(kind, native, object);
  return object;
}

export async function upgradeNative(
  instance: Instance,
  kind: Kind,
  native: Native,
  { urn, values, flatmap }: { urn: Urn; values?: PropertyMap; flatmap?: Record<string, string> },
): Promise<Current> {
  refuseNewer(instance, kind, "its state", native.version, kind.schema.version);
  const reply = await call(instance.plugin, METHODS.upgradeState, {
    typeName: kind.schema.name,
    version: native.version,
    raw: { json: Buffer.from(native.state), flatmap },
  });
  instance.check(reply.diagnostics, { shape: kind.shape, values }, urn);
  const state = instance.decode(kind.shape, reply.state);
  if (!isTfObject(state)) throw new CairnError(instance.fault("upgraded a stored object to nothing"));
  return {
    state: storable(kind, state),
    privateData: native.private ? Buffer.from(native.private, "base64") : NO_BYTES,
    identity: await upgradeIdentity(instance, kind, native, urn),
    legacy: native.legacy === true,
  };
}

export function nativeOf(object: ProviderObject): Native {
  const native = unwrap(object.native);
  if (isMap(native) && typeof native.version === "number" && typeof native.state === "string") return native as Native;
  throw new CairnError({
    code: "state_damaged",
    message: "its record does not hold the state of a Terraform provider",
    hint: "Remove it with `cairn state rm`, and adopt the object again with `cairn import`.",
  });
}

async function upgradeIdentity(instance: Instance, kind: Kind, { identity }: Native, urn: Urn): Promise<TfValue> {
  if (!identity || !kind.schema.identity) return null;
  refuseNewer(instance, kind, "its identity", identity.version, kind.schema.identity.version);
  if (identity.version === kind.schema.identity.version) {
    try {
      return fromStateJson(identityShape(kind), identity.json);
    } catch (error) {
      // The provider may still make sense of it.
      if (!(error instanceof MalformedValue)) throw error;
    }
  }
  const reply = await call(instance.plugin, METHODS.upgradeIdentity, {
    typeName: kind.schema.name,
    version: identity.version,
    raw: { json: Buffer.from(identity.json) },
  });
  instance.check(reply.diagnostics, undefined, urn);
  return identityFromWire(instance, kind, reply.identity);
}

function refuseNewer(instance: Instance, kind: Kind, what: string, stored: number, known: number): void {
  if (stored <= known) return;
  throw new CairnError({
    code: "state_too_new",
    message: `${what} was written by a newer version of the provider ${instance.plugin.pkg}: it has version ${stored} of the schema of ${kind.schema.name}, and this provider has version ${known}`,
    hint: "Use the newer provider again.",
  });
}

export function identityFromWire(
  instance: Instance,
  kind: Kind,
  identity: tfplugin.Identity.$Properties | null | undefined,
): TfValue {
  return kind.schema.identity ? instance.decode(identityShape(kind), identity?.data) : null;
}

export function identityToWire(kind: Kind, identity: TfValue): tfplugin.Identity.$Properties | undefined {
  return identity === null ? undefined : { data: toWire(identityShape(kind), identity) };
}

/**
 * The identity that an ID to import spells as a JSON object, with its keys as programs or as the provider write them.
 * Null if it is an ordinary ID.
 * @throws `invalid_input`
 */
export function identityIn({ schema }: Kind, id: string): TfValue {
  if (!schema.identity || !/^\s*\{[\s\S]*\}\s*$/.test(id)) return null;
  const shape = shapeOfType(schema.identity.type, "camel") as ObjectShape;
  let given: PropertyMap;
  try {
    given = JSON.parse(id);
  } catch {
    return null;
  }
  const entries = Object.entries(given).map(([name, value]) => [shape.byName.get(name)?.key ?? name, value]);
  return fromProgram(shape, Object.fromEntries(entries), { path: ["the identity"] });
}

function identityShape({ schema }: Kind): Shape {
  return shapeOfType(schema.identity?.type ?? "dynamic", "as-typed");
}

/** A provider's object as it may be kept: no unknowns, no write-only values, and no null in place of no blocks. */
export function storable({ shape }: Kind, state: TfValue): TfValue {
  return mapFields(shape, state, (member, value) => {
    if (member.field?.writeOnly) return null;
    return (member.field?.fields && isTfObject(value) ? value : unknownAsNull(value)) ?? absentValue(member);
  });
}

/** The value of the attribute `id`, if that is known. */
export function idAttribute(state: TfValue): string | undefined {
  const id = child(state, "id");
  if (id instanceof BigNumber) return id.text;
  return typeof id === "number" || (typeof id === "string" && id !== "") ? String(id) : undefined;
}

/** What stands for the ID of a type that has no attribute `id`. */
export const NO_ID = "-";
