/** Serialization under the names that Pulumi gives it. */
import { isSecret, type PropertyMap, type Value } from "../model/value.ts";
import { deserialize, deserializeProperties as deserializeMap, markSecret } from "./deserialize.ts";
import type { Inputs, Untyped } from "./input-types.ts";
import { Lineage } from "./output-state.ts";
import type { Resource } from "./resource.ts";
import { serializeProperties as serializeMap, serializeValue } from "./serialize.ts";

export interface SerializationOptions {
  /** Outputs travel with their dependencies. */
  keepOutputValues?: boolean;
}

/** Waits for all that is in the value, and gives it as it travels. What it depends on is added to `dependencies`. */
export async function serializeProperty(
  _label: string,
  value: unknown,
  dependencies?: Set<Resource>,
  opts?: SerializationOptions,
): Promise<Untyped> {
  const lineage = new Lineage();
  const serialized = await serializeValue(value, opts, lineage);
  for (const resource of lineage.resources) dependencies?.add(resource);
  return serialized;
}

export async function serializeProperties(
  _label: string,
  properties: Inputs,
  opts?: SerializationOptions,
): Promise<Inputs> {
  return (await serializeMap(properties, opts)).properties;
}

/** The reverse of {@link serializeProperty}. With a secret anywhere inside, the whole is marked as one. */
export function deserializeProperty(serialized: unknown): Untyped {
  const { value, secret } = deserialize(serialized as Value);
  return secret ? markSecret(value) : value;
}

/** Takes a plain object, or a protobuf Struct. */
export function deserializeProperties(serialized: Inputs): Inputs {
  return deserializeMap(
    (typeof serialized.toJavaScript === "function" ? serialized.toJavaScript() : serialized) as PropertyMap,
  );
}

/** Whether an input that a mock or a transform was given is a secret. */
export function isRpcSecret(value: unknown): boolean {
  return isSecret(value as Value);
}

/** What such a secret holds, or the value itself. */
export function unwrapRpcSecret(value: unknown): Untyped {
  return isSecret(value as Value) ? (value as { value: unknown }).value : value;
}
