import { equal } from "../model/equality.ts";
import { containsSecret, getKey, isMap, isSecret, mapProperties, type PropertyMap, secret } from "../model/value.ts";

/**
 * Puts secrecy back on what a provider made from values that it may have seen as plain: a property is secret if
 * the property of that name in `from` was. Where only a part of a list was, the provider's own marks stand.
 */
export function restoreSecrecy(made: PropertyMap, from: PropertyMap): PropertyMap {
  if (!containsSecret(from)) return made;
  return mapProperties(made, (value, key) => {
    const source = getKey(from, key);
    if (value === null || source === undefined || !containsSecret(source)) return value;
    if (isSecret(source)) return secret(value);
    if (isMap(value) && isMap(source)) return restoreSecrecy(value, source);
    if (containsSecret(value)) return value;
    return equal(value, source) ? source : secret(value);
  });
}
