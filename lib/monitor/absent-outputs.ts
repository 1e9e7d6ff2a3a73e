/**
 * In a preview, Pulumi's SDK takes each output that a resource lacks to be unknown, so what uses one would be planned
 * as an update for ever. The monitor therefore says when it has given all of a resource's outputs, and the launcher of
 * an installed SDK acts on that. This file holds both ends.
 */
import type { PropertyMap } from "../model/value.ts";

/** A property that no resource can have. An SDK passes over those that it does not expect. */
const COMPLETE_KEY = "cairn:has no other outputs";

/** All of a resource's outputs, marked as such. The inputs stand in for missing ones, as they do in a real run. */
export function asComplete(inputs: PropertyMap, outputs: PropertyMap): PropertyMap {
  return { ...inputs, ...outputs, [COMPLETE_KEY]: true };
}

/** A part of the launcher. `sdk` is the directory of `@pulumi/pulumi`. */
export const KNOW_ABSENT_OUTPUTS = `{
  const rpc = require(sdk + "/runtime/rpc");
  const { resolveProperties } = rpc;
  rpc.resolveProperties = (resource, resolvers, type, name, outputs, ...rest) => {
    if (outputs?.[${JSON.stringify(COMPLETE_KEY)}])
      for (const key of Object.keys(resolvers)) if (!Object.hasOwn(outputs, key)) outputs[key] = undefined;
    return resolveProperties(resource, resolvers, type, name, outputs, ...rest);
  };
}`;
