/** `cairn/provider`: for writing providers in TypeScript. */
import { containsUnknown, type Value } from "../model/value.ts";
import type { ProviderDefinition } from "./provider-definition.ts";

export type * from "./provider-definition.ts";
export type { ProviderPackage } from "./provider-types.ts";

/**
 * Makes a provider, to be the default export of its file.
 *
 * ```ts
 * export default defineProvider({
 *   resources: {
 *     User: { async create(inputs: { login: string }) { return { id: inputs.login, outs: inputs }; } },
 *   },
 * });
 * ```
 */
export function defineProvider<Definition extends ProviderDefinition>(definition: Definition): Definition {
  return definition;
}

/** Whether an input, or any part of it, is not yet known. Only `check`, `diff` and `diffConfig` meet such values. */
export function isUnknown(value: unknown): boolean {
  return containsUnknown(value as Value);
}
