// A copy is a value that holds a known secret and has no mark. It is masked for people, and wrapped for storage as a
// secret with the flag `unmarked`, which comes off again when it is read.
import { type KnownSecrets, numberText, visitText } from "./known-secrets.ts";
import type { ResourceState } from "./resource.ts";
import { LONG, SHORT } from "./secret-text.ts";
import { STACK_TYPE } from "./urn.ts";
import {
  ARCHIVE_SIG,
  ASSET_SIG,
  isMap,
  isObject,
  isSecret,
  isUnknown,
  MASK,
  mapProperties,
  type PropertyMap,
  REFERENCE_SIG,
  rewrite,
  SECRET_SIG,
  SIG,
  secret,
  someValue,
  type Value,
} from "./value.ts";

const SIGNATURES = [ASSET_SIG, ARCHIVE_SIG, REFERENCE_SIG];

export type Copy = { [SIG]: typeof SECRET_SIG; value: Value; unmarked: true };

export function asCopy(value: Value): Copy {
  return { [SIG]: SECRET_SIG, value, unmarked: true };
}

export function isCopy(value: Value | undefined): value is Copy {
  return isObject(value) && value[SIG] === SECRET_SIG && value.unmarked === true;
}

/** The secrets that are hidden in a record. In a stack's outputs they are fewer. */
export function secretsFor({ type }: ResourceState, known: KnownSecrets): KnownSecrets {
  return type === STACK_TYPE ? known.strays : known;
}

/**
 * The value with `wrap` applied to each string or number that `test` picks, and to each map with such a key. An asset
 * or a reference has a fixed shape, so it is wrapped whole. What is marked already is left alone.
 */
export function wrapMatches(value: Value, test: (text: string) => boolean, wrap: (item: Value) => Value): Value {
  const matches = (item: Value): boolean => {
    if (isMap(item)) return Object.keys(item).filter((key) => key.length >= LONG && test(key)).length > 0;
    const text = typeof item === "number" ? numberText(item) : item;
    return typeof text === "string" && !isUnknown(text) && test(text);
  };
  return rewrite(value, (item) => {
    if (isSecret(item)) return item;
    return (isObject(item) && !isMap(item) ? someValue(item, matches) : matches(item)) ? wrap(item) : undefined;
  });
}

/** The values, with each string that is or holds a known secret marked, and each map that has one as a key. */
export function markMatches(known: KnownSecrets, values: PropertyMap): PropertyMap {
  if (known.size === 0) return values;
  return mapProperties(values, (value) => wrapMatches(value, (text) => known.holds(text), secret));
}

/** A record with its copies wrapped, whether its ID or its private data holds a secret, and the parts that were found. */
export function findCopies(
  resource: ResourceState,
  known: KnownSecrets,
): { wrapped: ResourceState; inId: boolean; inPrivate: boolean; parts: string[]; found: boolean } {
  const secrets = secretsFor(resource, known);
  const parts = new Set<string>();
  const test = (text: string): boolean => {
    const found = secrets.partsOf(text);
    for (const part of found) parts.add(part);
    return found.length > 0;
  };
  if (secrets.size === 0) return { wrapped: resource, inId: false, inPrivate: false, parts: [], found: false };
  const wrap = (map: PropertyMap): PropertyMap => wrapMatches(map, test, asCopy) as PropertyMap;
  const wrapped = { ...resource, inputs: wrap(resource.inputs), outputs: wrap(resource.outputs) };
  const inId = !resource.secretId && test(resource.id);
  const hidden = [resource.native, resource.claim, resource.replacementTrigger, resource.importId].map(
    (value) => value ?? null,
  );
  const inPrivate = wrapMatches(hidden, test, asCopy) !== hidden;
  return { wrapped, inId, inPrivate, parts: [...parts].filter(({ length }) => length >= SHORT), found: parts.size > 0 };
}

/** Has the run go on hiding the parts that {@link findCopies} found, wherever they still stand in the record. */
export function keepCopies(resource: ResourceState, parts: string[], known: KnownSecrets): void {
  const { id, inputs, outputs, native = null, claim = null, importId = null } = resource;
  const keep = (text: string): boolean => {
    const own = parts.filter((part) => text.includes(part));
    if (own.length > 0) secretsFor(resource, known).keep(text, own);
    return false;
  };
  wrapMatches([id, inputs, outputs, native, claim, importId], keep, asCopy);
}

/** The value with the secrets in its unmarked text and keys masked. */
export function maskCopies(value: Value, known: KnownSecrets): Value {
  if (known.size === 0) return value;
  return rewrite(value, (item) => {
    if (isSecret(item)) return item;
    if (typeof item === "string") return isUnknown(item) || SIGNATURES.includes(item) ? item : known.redact(item);
    if (typeof item === "number") return known.holds(numberText(item) ?? "") ? MASK : item;
    return withMaskedKeys(item, known, maskCopies);
  });
}

/** The value with the known secrets masked in its keys alone. */
export function maskKeys(value: Value, known: KnownSecrets): Value {
  return known.size === 0 ? value : rewrite(value, (item) => withMaskedKeys(item, known, maskKeys));
}

/** Undefined unless it is a map with a secret among its keys. */
function withMaskedKeys(item: Value, known: KnownSecrets, maskInner: typeof maskCopies): Value | undefined {
  const isSecretKey = (key: string): boolean => key.length >= LONG && known.holds(key);
  if (!isMap(item) || !Object.keys(item).some(isSecretKey)) return undefined;
  // Two masked keys must not become one.
  const name = (key: string, index: number): string => (isSecretKey(key) ? `${known.redact(key)} ${index + 1}` : key);
  return Object.fromEntries(
    Object.entries(item).map(([key, inner], index) => [name(key, index), maskInner(inner, known)]),
  );
}

/** The value with its copies unwrapped. With no word on which parts were secret, each is hidden whole. */
export function unwrapCopies(value: Value, secrets: KnownSecrets): Value {
  return rewrite(value, (item) => {
    if (!isCopy(item)) return undefined;
    const texts: string[] = isMap(item.value) ? Object.keys(item.value).filter(({ length }) => length >= LONG) : [];
    visitText(item.value, (text) => texts.push(text));
    if (!texts.some((text) => secrets.holds(text))) for (const text of texts) secrets.keep(text, [text]);
    return item.value;
  });
}
