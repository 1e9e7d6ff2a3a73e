import type { Deferral, Lease, Subject } from "../engine/provider.ts";
import { CairnError, messageOf } from "../model/errors.ts";
import { containsUnknown, mapProperties, type PropertyMap, secret } from "../model/value.ts";
import { LONGEST_TIMER_MS } from "../os/within.ts";
import type { tfplugin } from "../rpc/tfplugin.generated.js";
import { fromProgram } from "./from-program.ts";
import { deferral, type Instance, kindOf, toWire } from "./instance.ts";
import { CAPABILITIES, call, METHODS } from "./protocol.ts";
import { toProperties } from "./to-program.ts";
import { isTfObject } from "./value.ts";

/** Opens an ephemeral resource. Every output is secret: none may be stored or shown. */
export async function openEphemeral(
  instance: Instance,
  { urn, type }: Subject,
  inputs: PropertyMap,
): Promise<Lease | Deferral> {
  const { schema, plugin } = instance;
  const kind = kindOf(instance.lookUp(schema.index.ephemerals, type, "ephemeral resource", schema.ephemeral));
  const { shape } = kind;
  const typeName = kind.schema.name;
  const topic = { shape, values: inputs };
  const config = toWire(shape, fromProgram(shape, inputs));
  await instance.validate("Ephemeral", kind, config, topic, urn);
  if (containsUnknown(inputs)) return { action: "deferred", reason: "its inputs are not known yet" };
  const reply = await call(plugin, METHODS.open, { typeName, config, capabilities: CAPABILITIES });
  instance.check(reply.diagnostics, topic, urn);
  if (reply.deferred) return deferral(reply.deferred);
  const result = instance.decode(shape, reply.result);
  if (!isTfObject(result)) throw new CairnError(instance.fault(`gave no result for ${typeName}`));

  let { privateData } = reply;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let renewing: Promise<void> | undefined;
  let closing: Promise<void> | undefined;
  const renew = async (): Promise<void> => {
    const renewed = await call(plugin, METHODS.renew, { typeName, privateData }, { urgent: true });
    instance.check(renewed.diagnostics, topic, urn);
    if (renewed.privateData.length > 0) privateData = renewed.privateData;
    renewAt(renewed.renewAt);
  };
  const renewAt = (time: tfplugin.Timestamp.$Properties | null | undefined): void => {
    if (!time || closing) return;
    const delay = Number(time.seconds) * 1000 + (time.nanos ?? 0) / 1e6 - Date.now();
    const start = (): void => {
      renewing = renew().catch((error: unknown) => instance.warn(`it could not be renewed: ${messageOf(error)}`, urn));
    };
    timer = setTimeout(start, Math.min(Math.max(delay, 0), LONGEST_TIMER_MS)).unref();
  };
  const close = async (): Promise<void> => {
    clearTimeout(timer);
    await renewing;
    instance.check((await call(plugin, METHODS.close, { typeName, privateData })).diagnostics, topic, urn);
  };
  renewAt(reply.renewAt);
  return {
    outputs: mapProperties(toProperties(shape, result), secret),
    close() {
      closing ??= close();
      return closing;
    },
  };
}
