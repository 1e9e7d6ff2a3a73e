import {
  ARCHIVE_SIG,
  ASSET_SIG,
  containsUnknown,
  getKey,
  isObject,
  isReference,
  isUnknown,
  type PropertyMap,
  SIG,
  unwrap,
  type Value,
} from "./value.ts";

type Rule = "identical" | "equal" | "conforms" | "conforms-as-sets";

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

/**
 * Like {@link conforms}, for values that hold sets as sorted arrays. When a set's unknown members become known, they
 * move to their places, and those that repeat another drop out.
 */
export function conformsAsSets(planned: Value | undefined, actual: Value | undefined): boolean {
  return compare(planned, actual, "conforms-as-sets");
}

function sameMembers(planned: Value[], actual: Value[]): boolean {
  return (
    actual.length <= planned.length &&
    planned.every((member) => actual.some((item) => conformsAsSets(member, item))) &&
    actual.every((item) => planned.some((member) => conformsAsSets(member, item)))
  );
}

const allowsUnknown = (rule: Rule): boolean => rule === "conforms" || rule === "conforms-as-sets";

function compare(left: Value | undefined, right: Value | undefined, rule: Rule): boolean {
  if (left === right) return true;
  const a = rule === "identical" ? left : (unwrap(left) ?? null);
  const b = rule === "identical" ? right : (unwrap(right) ?? null);
  if (a === b || (isUnknown(a) && allowsUnknown(rule))) return true;
  if (Array.isArray(a)) {
    if (!Array.isArray(b)) return false;
    if (a.length === b.length && a.every((item, index) => compare(item, b[index], rule))) return true;
    return rule === "conforms-as-sets" && containsUnknown(a) && sameMembers(a, b);
  }
  return isObject(a) && isObject(b) && compareObjects(a, b, rule);
}

function compareObjects(a: PropertyMap, b: PropertyMap, rule: Rule): boolean {
  if (rule !== "identical" && a[SIG] !== undefined && a[SIG] === b[SIG]) {
    if ((a[SIG] === ASSET_SIG || a[SIG] === ARCHIVE_SIG) && a.hash && b.hash) return a.hash === b.hash;
    // A reference to a resource that is not yet made has an empty ID.
    if (isReference(a) && isReference(b)) {
      return a.urn === b.urn && ((allowsUnknown(rule) && a.id === "") || compare(a.id, b.id, rule));
    }
  }
  for (const key in a) if (!compare(a[key], getKey(b, key), rule)) return false;
  for (const key in b) if (!Object.hasOwn(a, key) && !compare(undefined, b[key], rule)) return false;
  return true;
}
