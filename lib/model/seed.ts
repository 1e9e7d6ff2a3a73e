import { sha256 } from "./sha256.ts";
import type { Urn } from "./urn.ts";

/** One resource's share of a run's seed, in hex. It is the same in a plan and its apply. */
export function seedFor(seed: string, urn: Urn): string {
  return sha256(`${seed}\n${urn}`);
}
