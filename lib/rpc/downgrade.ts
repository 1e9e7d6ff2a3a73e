/** Special values in the older forms that some peers need. */
import {
  isObject,
  isReference,
  isSecret,
  mapProperties,
  OUTPUT_SIG,
  type PropertyMap,
  rewrite,
  SIG,
  secret,
  UNKNOWN,
  type Value,
} from "../model/value.ts";

/** Which special values a peer understands. */
interface Accepts {
  acceptSecrets?: boolean;
  acceptResources?: boolean;
  acceptOutputs?: boolean;
}

/** A secret becomes its value, a resource reference its ID (or a component's URN), and an Output what it holds. */
export function downgrade(map: PropertyMap, accepts: Accepts): PropertyMap {
  const lower = (value: Value): Value =>
    rewrite(value, (item) => {
      if (!isObject(item) || item[SIG] === undefined) return undefined;
      if (isSecret(item)) return accepts.acceptSecrets ? undefined : lower(item.value);
      if (isReference(item) && !accepts.acceptResources) return item.id === "" ? UNKNOWN : lower(item.id ?? item.urn);
      if (item[SIG] !== OUTPUT_SIG || accepts.acceptOutputs) return undefined;
      const { value: held = UNKNOWN, secret: hidden } = item as PropertyMap;
      return lower(hidden ? secret(held) : held);
    });
  return mapProperties(map, lower);
}
