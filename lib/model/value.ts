/**
 * Property values. They are plain JSON, with special values marked as Pulumi marks them, so that they cross the
 * pipe, enter a plan file and reach the journal with no conversion. Values are never changed in place.
 */
export type Value = null | boolean | number | string | Value[] | PropertyMap;

/** Keys come from users, `__proto__` among them: read with {@link getKey} and write with {@link setKey}. */
export interface PropertyMap {
  [key: string]: Value;
}

/** The key that marks an object as a special value. */
export const SIG = "4dabf18193072939515e22adb298388d";
export const SECRET_SIG = "1b47061264138c4ac30d75fd1eb44270";
export const ASSET_SIG = "c44067f5952c0a294b673a41bacd8c17";
export const ARCHIVE_SIG = "0def7320c3a5731c473e5ecbe6d01bc7";
export const REFERENCE_SIG = "5cf8f73096256a8f31e491e813e4eb8e";
/** An Output with its dependencies. Only the arguments of remote components and methods hold these. */
export const OUTPUT_SIG = "d0e6a833031e9bbcd3f4e8bde6ca49a4";

/** A value that only applying can tell. */
export const UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

/** The input `__type:x` gives, by path, the Terraform types of the dynamic values in `x` that can't be inferred. */
export const TYPE_PREFIX = "__type:";

/** The input that lists the paths which a Terraform configuration has made sensitive. Like the types, it is not shown. */
export const SENSITIVE_PATHS = `${TYPE_PREFIX}#sensitive`;

/** What a secret reads as wherever it is shown. */
export const MASK = "[secret]";

export type Secret = { [SIG]: typeof SECRET_SIG; value: Value };
export type Reference = {
  [SIG]: typeof REFERENCE_SIG;
  urn: string;
  id?: string;
  packageVersion?: string;
};

export function isUnknown(value: Value | undefined): boolean {
  return value === UNKNOWN;
}

/** Any object, special or not. */
export function isObject(value: Value | undefined): value is PropertyMap {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** An object that is not a special value. */
export function isMap(value: Value | undefined): value is PropertyMap {
  return isObject(value) && value[SIG] === undefined;
}

export function isSecret(value: Value | undefined): value is Secret {
  return isObject(value) && value[SIG] === SECRET_SIG;
}

export function isReference(value: Value | undefined): value is Reference {
  return isObject(value) && value[SIG] === REFERENCE_SIG;
}

export function secret(value: Value): Secret {
  return isSecret(value) ? value : { [SIG]: SECRET_SIG, value };
}

/** The value inside a secret, or the value itself. Secrets further in stay. */
export function unwrap<T extends Value | undefined>(value: T): Value | T {
  let inner: Value | T = value;
  while (isSecret(inner)) inner = inner.value;
  return inner;
}

export function getKey(map: PropertyMap, key: string): Value | undefined {
  return Object.hasOwn(map, key) ? map[key] : undefined;
}

export function setKey<T>(map: Record<string, T>, key: string, value: T): void {
  if (key === "__proto__") {
    Object.defineProperty(map, key, {
      value,
      enumerable: true,
      writable: true,
      configurable: true,
    });
  } else map[key] = value;
}

/** Whether the test holds for the value or for anything inside it. */
export function someValue(value: Value | undefined, test: (value: Value) => boolean): boolean {
  if (value === undefined) return false;
  if (test(value)) return true;
  if (typeof value !== "object" || value === null) return false;
  if (Array.isArray(value)) return value.some((item) => someValue(item, test));
  for (const key in value) if (someValue(value[key], test)) return true;
  return false;
}

// These two are asked of each value many times in a run, so they do without `someValue` and its callback.

export function containsUnknown(value: Value | undefined): boolean {
  if (typeof value !== "object" || value === null) return value === UNKNOWN;
  if (Array.isArray(value)) return value.some(containsUnknown);
  for (const key in value) if (containsUnknown(value[key])) return true;
  return false;
}

export function containsSecret(value: Value | undefined): boolean {
  if (typeof value !== "object" || value === null) return false;
  if (Array.isArray(value)) return value.some(containsSecret);
  for (const key in value) if (key === SIG ? value[key] === SECRET_SIG : containsSecret(value[key])) return true;
  return false;
}

/** A map with each value replaced. It is the same object when nothing changes. */
export function mapProperties(map: PropertyMap, change: (value: Value, key: string) => Value): PropertyMap {
  let result = map;
  for (const key of Object.keys(map)) {
    const before = map[key] as Value;
    const after = change(before, key);
    if (after === before) continue;
    if (result === map) result = { ...map };
    setKey(result, key, after);
  }
  return result;
}

/**
 * Rewrites from the outside in: where `change` gives a value, that replaces the whole branch.
 * Branches that do not change are shared with the original.
 */
export function rewrite(value: Value, change: (value: Value) => Value | undefined): Value {
  const changed = change(value);
  if (changed !== undefined) return changed;
  if (typeof value !== "object" || value === null) return value;
  if (!Array.isArray(value)) return mapProperties(value, (item) => rewrite(item, change));
  const items = value.map((item) => rewrite(item, change));
  return items.every((item, index) => item === value[index]) ? value : items;
}

/** The value with every secret opened. */
export function reveal(value: Value): Value {
  return rewrite(value, (item) => (isSecret(item) ? reveal(item.value) : undefined));
}

export function revealProperties(map: PropertyMap): PropertyMap {
  return mapProperties(map, reveal);
}

/** The value with every secret replaced by {@link MASK}. */
export function mask(value: Value): Value {
  return rewrite(value, (item) => (isSecret(item) ? MASK : undefined));
}
