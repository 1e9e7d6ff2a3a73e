/**
 * In a bundle, a stack's config has two layers: the site's own file, above the one that the bundle carries. Maps are
 * merged key by key. Any other value of the site's, a list too, takes the place of the bundle's.
 */
import { getKey, isMap, type PropertyMap, setKey, type Value } from "../model/value.ts";
import type { ConfigEntry, ConfigFile } from "./config-file.ts";
import { isSecure } from "./config-value.ts";

const merges = (value: Value | undefined): value is PropertyMap => isMap(value) && !isSecure(value);

/** The bundle's entries, without what the site overrides: a secret there needs no key, since it is never opened. */
export function visibleEntries({ entries, under }: ConfigFile): Map<string, ConfigEntry> {
  const visible = new Map<string, ConfigEntry>();
  for (const [key, entry] of under?.entries ?? []) {
    const value = uncovered(entry.value, entries.get(key)?.value);
    if (value !== undefined) visible.set(key, { ...entry, value });
  }
  return visible;
}

function uncovered(below: Value, above: Value | undefined): Value | undefined {
  if (above === undefined) return below;
  if (!merges(below) || !merges(above)) return undefined;
  const rest: PropertyMap = {};
  for (const [key, item] of Object.entries(below)) {
    const value = uncovered(item, getKey(above, key));
    if (value !== undefined) setKey(rest, key, value);
  }
  return rest;
}

export function overlaid(below: Value | undefined, above: Value): Value {
  if (!merges(below) || !merges(above)) return above;
  const merged = { ...below };
  for (const [key, item] of Object.entries(above)) setKey(merged, key, overlaid(getKey(below, key), item));
  return merged;
}

/** A key's value in both layers together, with its secrets still encrypted. */
export function storedValue({ entries, under }: ConfigFile, key: string): Value | undefined {
  const [below, above] = [under?.entries.get(key)?.value, entries.get(key)?.value];
  return above === undefined ? below : overlaid(below, above);
}
