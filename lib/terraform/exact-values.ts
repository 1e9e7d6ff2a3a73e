/**
 * Modules get a provider's values in its own encoding. The form that programs see can't tell a list from a tuple
 * inside a dynamic attribute, nor, from a provider on the legacy SDK, null from empty.
 */
import type { Value } from "../model/value.ts";
import { encodeValue } from "./msgpack-encode.ts";
import type { Shape } from "./shape.ts";
import type { TfValue } from "./value.ts";

/** An argument that asks a function or a data source for its exact result, and the key under which that comes. */
export const EXACT = "__exact";

/** A value, which may hold unknowns, as a provider would send it. */
export function exactValue(shape: Shape, value: TfValue): Value {
  return { msgpack: encodeValue(shape, value).toString("base64") };
}
