import type { Exit } from "./child.ts";

/** How a process ended, as the predicate of a sentence about it. */
export function describeExit({ code, signal }: Exit): string {
  return signal ? `was killed by ${signal}` : `exited with code ${code}`;
}
