import type { Emit } from "../model/events.ts";
import type { KnownSecrets } from "../model/known-secrets.ts";
import type { PropertyMap } from "../model/value.ts";
import type { ProviderCatalog } from "./provider.ts";

/** What the engine needs of the world, besides a source and a journal. */
export interface Environment {
  catalog: ProviderCatalog;
  emit: Emit;
  secrets: KnownSecrets;
  /** The most provider calls at once. */
  parallel: number;
  /** Start nothing new; what is running finishes. */
  stop: AbortSignal;
  /** Ask what is running to end too. */
  abort?: AbortSignal;
  /** The outputs of another stack, by the name that a stack reference gives. */
  stackOutputs(name: string): Promise<PropertyMap>;
}

/** Calls the listener when the signal is aborted, at once if it already is. Gives the function that stops listening. */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (signal?.aborted) listener();
  else signal?.addEventListener("abort", listener);
  return () => signal?.removeEventListener("abort", listener);
}
