import { propertyKeys } from "./names.ts";

/** What a component has already, or what would make it look like a promise. */
const TAKEN = new Set(["urn", "then", "constructor", "initialize", "getData", "getProvider", "registerOutputs"]);

/** A program's keys for a module's variables and outputs, by their names. An output whose key is taken ends in `_`. */
export function moduleKeys(
  variables: string[],
  outputs: string[],
): Record<"variables" | "outputs", Map<string, string>> {
  const free = (key: string): string => (TAKEN.has(key) || key.startsWith("__") ? `${key}_` : key);
  return {
    variables: propertyKeys(variables),
    outputs: new Map(Array.from(propertyKeys(outputs), ([name, key]) => [name, free(key)])),
  };
}
