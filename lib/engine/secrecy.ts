import { createHash } from "node:crypto";
import { type MarkedObject, objectOf } from "../ledger/records.ts";
import type { KnownSecrets } from "../model/known-secrets.ts";
import type { ProviderObject } from "../model/resource.ts";
import {
  containsSecret,
  getKey,
  isMap,
  isSecret,
  isUnknown,
  mapProperties,
  type PropertyMap,
  reveal,
  rewrite,
  SIG,
  secret,
  someValue,
  type Value,
} from "../model/value.ts";

const DIGEST_NAME = /(md5|sha\d+|hash|digest|checksum|etag|crc32c?)(sum|hex|base64)?$/i;
const HEX_DIGEST = /^(?:[0-9a-f]{32}|[0-9a-f]{40}|[0-9a-f]{64}|[0-9a-f]{128})$/;

/** An object from a provider, with all of it marked secret that is, repeats or digests a secret. */
export function markSecrets(known: KnownSecrets, object: ProviderObject, alsoSecret: string[] = []): MarkedObject {
  const asked = mapProperties(object.outputs, (value, key) => (alsoSecret.includes(key) ? secret(value) : value));
  known.learn(object.inputs);
  known.learn(asked);
  if (alsoSecret.includes("id")) known.add(object.id);
  if (known.size === 0 && asked === object.outputs) return objectOf({ ...object, secretId: false });

  let outputs = markMatches(known, asked);
  let secretId = known.holds(object.id);
  if (containsSecret(object.inputs) || containsSecret(outputs)) {
    secretId ||= HEX_DIGEST.test(object.id) && digestsSecret(object.id, [object.inputs, outputs]);
    outputs = mapProperties(outputs, (value, key) =>
      typeof value === "string" && value !== "" && (DIGEST_NAME.test(key) || (secretId && value === object.id))
        ? secret(value)
        : value,
    );
    known.learn(outputs);
    if (secretId) known.add(object.id);
  }
  return objectOf({ ...object, outputs, secretId });
}

/** The values, with each string that is or holds a known secret marked, and each map that has one as a key. */
export function markMatches(known: KnownSecrets, values: PropertyMap): PropertyMap {
  if (known.size === 0) return values;
  const leaks = (item: Value): boolean =>
    typeof item === "string"
      ? !isUnknown(item) && known.holds(item)
      : isMap(item) && Object.keys(item).some((key) => key.length >= 8 && known.holds(key));
  return mapProperties(values, (value) =>
    rewrite(value, (item) => {
      if (isSecret(item)) return item;
      // An asset or a reference has a fixed shape, so it is sealed whole.
      const special = typeof item === "object" && item !== null && SIG in item;
      return (special ? someValue(item, leaks) : leaks(item)) ? secret(item) : undefined;
    }),
  );
}

/** A property that was secret stays so when a read finds that someone has changed it. */
export function keepSecrecy(before: PropertyMap, found: PropertyMap): PropertyMap {
  return mapProperties(found, (value, key) =>
    value !== null && containsSecret(getKey(before, key)) && !containsSecret(value) ? secret(value) : value,
  );
}

/** `now`, also secret at each place, however deep, where the equal value `before` is. */
export function joinSecrecy(before: PropertyMap, now: PropertyMap): PropertyMap {
  const join = (was: Value | undefined, value: Value): Value => {
    if (value === null || isSecret(value) || !containsSecret(was)) return value;
    if (Array.isArray(was) && Array.isArray(value)) return value.map((item, index) => join(was[index], item));
    return isMap(was) && isMap(value) ? joinSecrecy(was, value) : secret(value);
  };
  return mapProperties(now, (value, key) => join(getKey(before, key), value));
}

/** The inputs that have become secret, or have ceased to be. */
export function secrecyChanges(before: PropertyMap, after: PropertyMap): string[] {
  return Object.keys(after).filter((key) => {
    const old = getKey(before, key) ?? null;
    return old !== null && containsSecret(old) !== containsSecret(after[key]);
  });
}

function digestsSecret(digest: string, values: Value[]): boolean {
  const algorithm = { 32: "md5", 40: "sha1", 64: "sha256" }[digest.length] ?? "sha512";
  const matches = (item: Value): boolean =>
    typeof item === "string" &&
    [Buffer.from(item), Buffer.from(item, "base64")].some(
      (bytes) => createHash(algorithm).update(bytes).digest("hex") === digest,
    );
  return someValue(values, (item) => isSecret(item) && someValue(reveal(item), matches));
}
