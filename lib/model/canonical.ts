import { isObject, reveal, type Value } from "./value.ts";

/** One text for all values that are equal: secrets are opened, keys sorted, and null properties left out. */
export function canonical(value: Value): string {
  return JSON.stringify(reveal(value), (_key, item) => {
    if (!isObject(item)) return item;
    const entries = Object.entries(item).filter(([, inner]) => inner !== null);
    return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}
