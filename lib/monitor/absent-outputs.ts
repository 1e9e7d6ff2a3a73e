/**
 * In a preview, Pulumi's SDKs take each output that a resource lacks to be unknown, so what uses one would be planned
 * as an update for ever. The monitor therefore says when it has given all of a resource's outputs, and the launchers
 * for Node and Python act on that. This file holds both ends.
 */
import { containsUnknown, type PropertyMap } from "../model/value.ts";

/** A property that no resource can have. An SDK passes over those that it does not expect. */
const COMPLETE_KEY = "cairn:has no other outputs";

/** All of a resource's outputs, marked as such. The inputs stand in for missing ones, as they do in a real run. */
export function asComplete(inputs: PropertyMap, outputs: PropertyMap): PropertyMap {
  const all = { ...inputs, ...outputs };
  // Python's SDK turns an unknown into None before the launcher sees it.
  return containsUnknown(all) ? outputs : { ...all, [COMPLETE_KEY]: true };
}

/** A part of Python's launcher. */
export const KNOW_ABSENT_OUTPUTS_IN_PYTHON = `
resolve_properties = pulumi.runtime.rpc.resolve_properties

def resolve_absent_too(resolvers, outputs, dependencies, *rest, **keywords):
    if outputs.get(${JSON.stringify(COMPLETE_KEY)}):
        for key, resolve in resolvers.items():
            if outputs.get(key) is None:
                resolve(None, True, False, dependencies.get(key), None)
        resolvers = {key: resolve for key, resolve in resolvers.items() if outputs.get(key) is not None}
    return resolve_properties(resolvers, outputs, dependencies, *rest, **keywords)

pulumi.runtime.rpc.resolve_properties = resolve_absent_too
`;

/** A part of Node's launcher. `sdk` is the directory of `@pulumi/pulumi`. */
export const KNOW_ABSENT_OUTPUTS = `{
  const rpc = require(sdk + "/runtime/rpc");
  const { resolveProperties } = rpc;
  rpc.resolveProperties = (resource, resolvers, type, name, outputs, ...rest) => {
    if (outputs?.[${JSON.stringify(COMPLETE_KEY)}])
      for (const key of Object.keys(resolvers)) if (!Object.hasOwn(outputs, key)) outputs[key] = undefined;
    return resolveProperties(resource, resolvers, type, name, outputs, ...rest);
  };
}`;
