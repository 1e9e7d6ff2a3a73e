import {
  ARCHIVE_SIG,
  ASSET_SIG,
  getKey,
  isObject,
  isReference,
  isUnknown,
  type PropertyMap,
  SIG,
  unwrap,
  type Value,
} from "./value.ts";

type Rule = "identical" | "equal" | "conforms";

/** Whether two values are the same in every way, secrecy included. Only the order of keys may differ. */
export function identical(a: Value | undefined, b: Value | undefined): boolean {
  return compare(a, b, "identical");
}

/** Whether two values have the same content. Secrecy is ignored, and a null property is an absent one. */
export function equal(a: Value | undefined, b: Value | undefined): boolean {
  return compare(a, b, "equal");
}

/** Whether `actual` is what was planned: {@link equal}, except that a planned unknown may become anything. */
export function conforms(planned: Value | undefined, actual: Value | undefined): boolean {
  return compare(planned, actual, "conforms");
}

function compare(left: Value | undefined, right: Value | undefined, rule: Rule): boolean {
  if (left === right) return true;
  const a = rule === "identical" ? left : (unwrap(left) ?? null);
  const b = rule === "identical" ? right : (unwrap(right) ?? null);
  if (a === b || (rule === "conforms" && isUnknown(a))) return true;
  if (Array.isArray(a)) {
    return Array.isArray(b) && a.length === b.length && a.every((item, index) => compare(item, b[index], rule));
  }
  return isObject(a) && isObject(b) && compareObjects(a, b, rule);
}

function compareObjects(a: PropertyMap, b: PropertyMap, rule: Rule): boolean {
  if (rule !== "identical" && a[SIG] !== undefined && a[SIG] === b[SIG]) {
    if ((a[SIG] === ASSET_SIG || a[SIG] === ARCHIVE_SIG) && a.hash && b.hash) return a.hash === b.hash;
    // A reference to a resource that is not yet made has an empty ID.
    if (isReference(a) && isReference(b)) {
      return a.urn === b.urn && ((rule === "conforms" && a.id === "") || compare(a.id, b.id, rule));
    }
  }
  for (const key in a) if (!compare(a[key], getKey(b, key), rule)) return false;
  for (const key in b) if (!Object.hasOwn(a, key) && !compare(undefined, b[key], rule)) return false;
  return true;
}
