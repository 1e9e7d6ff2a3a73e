// An apply takes what a `data` block gave to the plan, as Terraform's does. Modules rely on that: they feed resources
// with results that are new at each read, such as the time, and no plan of theirs could otherwise be carried out.
import { canonical } from "../model/canonical.ts";
import type { Plan } from "../model/plan.ts";
import { sha256 } from "../model/sha256.ts";
import { type PropertyMap, reveal } from "../model/value.ts";
import type { InvokeRequest } from "./source.ts";

export class HeldResults {
  readonly #results = new Map<string, PropertyMap>();

  adopt(held: Plan["held"]): void {
    for (const [key, result] of Object.entries(held ?? {})) this.#results.set(key, result);
  }

  /** The result that the same block had for the same call. Failing that, what `read` gives, which is then held. */
  async resultOf(
    { holdAs, token, provider, args }: InvokeRequest,
    read: () => Promise<PropertyMap | undefined>,
  ): Promise<PropertyMap | undefined> {
    if (holdAs === undefined) return read();
    const key = sha256(canonical([holdAs, token, provider ?? null, reveal(args)]));
    const result = this.#results.get(key) ?? (await read());
    if (result) this.#results.set(key, result);
    return result;
  }

  all(): Plan["held"] {
    return this.#results.size > 0 ? Object.fromEntries(this.#results) : undefined;
  }
}
