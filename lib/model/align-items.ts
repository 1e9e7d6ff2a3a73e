/** Pairs list items for `ignoreChanges` in values that have no schema. `pair-items.ts` says why. */
import { type Leaves, type Pairing, pairItems } from "./pair-items.ts";
import { type PropertyPath, WILDCARD } from "./path.ts";
import { getKey, isMap, isSecret, isUnknown, type PropertyMap, secret, unwrap, type Value } from "./value.ts";

/**
 * The recorded properties, with each list that a pattern reaches into put in the order of the declared list, so that
 * ignored values can then be copied index by index. A new item stands for itself, and so keeps its own values.
 * `onPaired` is told the path and the pairing of each such list.
 */
export function alignItems(
  declared: PropertyMap,
  recorded: PropertyMap,
  patterns: PropertyPath[],
  onPaired: (path: PropertyPath, pairing: Pairing, recordedLength: number) => void = () => {},
): PropertyMap {
  if (patterns.length === 0) return recorded;
  const align = (given: Value | undefined, was: Value, inner: PropertyPath[], path: PropertyPath): Value => {
    // A list item's part takes two steps, and what is ignored whole needs no pairing.
    if (!inner.some(({ length }) => length > 1) || inner.some(({ length }) => length === 0)) return was;
    if (isSecret(was)) return secret(align(given, was.value, inner, path));
    const is = unwrap(given);
    if (isMap(is) && isMap(was)) {
      return Object.fromEntries(
        Object.entries(was).map(([key, old]) => [key, align(getKey(is, key), old, after(inner, key), [...path, key])]),
      );
    }
    if (!Array.isArray(is) || !Array.isArray(was) || inner.some(([step, ...rest]) => step === WILDCARD && !rest.length))
      return was;
    // An item that is ignored whole, by its index, has nothing else to be known by.
    const parts = inner.filter(({ length }) => length > 1).map((pattern) => pattern.slice(1));
    const whole = new Set(inner.flatMap((pattern) => (pattern.length === 1 ? pattern : [])));
    const leaves = (items: Value[]): Leaves[] =>
      items.map((item, index) => (whole.has(index) ? leavesOf({ index }, []) : leavesOf(item, parts)));
    const edited = inner.some(([step]) => step === WILDCARD) ? "by-likeness" : "by-index";
    const declaredLeaves = leaves(is);
    const pairing = pairItems(declaredLeaves, leaves(was), { ordered: true, edited });
    onPaired(path, pairing, was.length);
    return is.map((item, index) => {
      // An item that holds nothing but ignored values has only its place to be known by.
      const byPlace = pairing.unclear && declaredLeaves[index]?.rest.size === 0 && !pairing.partners.includes(index);
      const old = was[pairing.partners[index] ?? (byPlace ? index : -1)];
      return old === undefined ? item : align(item, old, after(inner, index), [...path, index]);
    });
  };
  return align(declared, recorded, patterns, []) as PropertyMap;
}

/** What is left of the patterns that go through one key or index. */
export function after(patterns: PropertyPath[], step: string | number): PropertyPath[] {
  return patterns.filter(([first]) => first === step || first === WILDCARD).map((pattern) => pattern.slice(1));
}

/** An unknown value is left out, since it may turn out to be what is recorded. */
function leavesOf(item: Value, all: PropertyPath[]): Leaves {
  const leaves: Leaves = { ignored: new Set(), rest: new Set() };
  const visit = (given: Value, patterns: PropertyPath[], place: string): void => {
    const value = unwrap(given);
    if (value === null || value === undefined || isUnknown(value)) return;
    const named = patterns.some(({ length }) => length === 0);
    if (isMap(value) || Array.isArray(value)) {
      for (const [step, inner] of Array.isArray(value) ? value.entries() : Object.entries(value))
        visit(inner, named ? [[]] : after(patterns, step), `${place}/${JSON.stringify(step)}`);
    } else leaves[named ? "ignored" : "rest"].add(`${place}=${JSON.stringify(value)}`);
  };
  visit(item, all, "");
  return leaves;
}
