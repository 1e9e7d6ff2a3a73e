/** What the pipe to a TypeScript provider carries: Pulumi's provider messages, after a description of the module. */
import type { SkippedCallback } from "../model/plan.ts";
import type { LogRequest } from "./messages.ts";
import type { PackageSpec } from "./program-messages.ts";
import type { Method, Refusal } from "./pulumi-services.ts";

export interface ProviderDescription {
  /** The methods that each resource has. */
  resources: Record<string, string[]>;
  functions: string[];
  /** The methods that each component has. */
  components: Record<string, string[]>;
}

/** What a TypeScript provider adds to its answer to `Construct` and `Call`. */
export interface SkippedInside {
  skipped?: SkippedCallback[];
}

/** Pulumi's methods take and give one object. These keys carry any other arguments, and any other result. */
export const ARGUMENT_LIST = "__arguments";
export const BARE_RESULT = "__result";

export type ProviderAnswer = { response: object } | { refusal: Refusal };

/** What the engine may ask of the provider's process. */
export interface ProviderSide {
  load(request: { file: string; packages: Record<string, PackageSpec> }): Promise<ProviderDescription>;
  call(method: Method<"ResourceProvider">, request: object): Promise<ProviderAnswer>;
}

/** What that process may ask in turn. */
export interface ProviderOwner {
  log(request: LogRequest): Promise<void>;
}

/** `User`, of `users:index:User`. Undefined if the token is not of that form. */
export function memberName(token: string): string | undefined {
  const [, module, name, more] = token.split(":");
  return module === "index" && more === undefined ? name : undefined;
}
