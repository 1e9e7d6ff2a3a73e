import { equal } from "../model/equality.ts";
import { containsSecret, getKey, isMap, mapProperties, type PropertyMap, secret } from "../model/value.ts";

/**
 * Puts secrecy back on what a provider made from values that it may have seen as plain: a property is secret if
 * the property of that name in `from` was. One in which the provider marked a secret itself is left as it is.
 */
export function restoreSecrecy(made: PropertyMap, from: PropertyMap): PropertyMap {
  if (!containsSecret(from)) return made;
  return mapProperties(made, (value, key) => {
    const source = getKey(from, key);
    if (value === null || source === undefined || !containsSecret(source)) return value;
    if (isMap(value) && isMap(source)) return restoreSecrecy(value, source);
    if (containsSecret(value)) return value;
    return equal(value, source) ? source : secret(value);
  });
}
