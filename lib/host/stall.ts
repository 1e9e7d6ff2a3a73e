/** Why a program that has nothing left to do has not finished. */
import type { Problem } from "../model/errors.ts";
import { shortType } from "../model/urn.ts";
import { OutputNode } from "../sdk/output.ts";
import type { Resource } from "../sdk/resource.ts";
import { placeOf, type Store, type Work } from "../sdk/store.ts";

/** Finds the dependency cycle, or the resource that waits on a promise. `fate` ends the sentence about that promise. */
export function explainStall(store: Store, fate = "never settles"): Problem {
  const waiting = new Map<Resource, Work>();
  for (const work of store.inFlight) if (work.resource) waiting.set(work.resource, work);
  const blockersOf = (resource: Resource): Resource[] =>
    [...OutputNode.resourcesBehind(waiting.get(resource)?.blockers ?? [])].filter((other) => waiting.has(other));
  // Following each resource's first blocker ends in a cycle, or at a resource that waits only on a promise.
  const trail = new Set<Resource>();
  let next = waiting.keys().next().value;
  let last: Resource | undefined;
  while (next && !trail.has(next)) {
    trail.add(next);
    [last, next] = [next, blockersOf(next)[0]];
  }
  if (next) {
    const cycle = [...trail].slice([...trail].indexOf(next));
    const shown =
      cycle.length > 12 ? [...cycle.slice(0, 10).map(describe), `${cycle.length - 10} more`] : cycle.map(describe);
    return {
      code: "dependency_cycle",
      message: `there is a dependency cycle: ${[...shown, describe(next)].join(" needs ")}`,
      at: placeOf(store, waiting.get(next)?.site),
      hint: "A dependency on a component is one on all that is under it, and a child needs its parent.",
    };
  }
  const sites = last ? [waiting.get(last)?.site] : [...store.inFlight].map((work) => work.site);
  return {
    code: "program_hung",
    message: `${last ? describe(last) : "the program"} waits on a promise that ${fate}`,
    at: sites
      .values()
      .map((site) => placeOf(store, site))
      .find(Boolean),
  };
}

/** Why a program that something still keeps alive has gone silent. */
export function explainWait(store: Store, returned: boolean): string {
  if (returned && store.inFlight.size === 0)
    return "it has reached its end, but a timer, connection or process that it started keeps it running";
  const { message, at } = explainStall(store, "has not settled");
  return `${message}${at ? ` (${at})` : ""}`;
}

function describe(resource: Resource): string {
  return `${shortType(resource.__pulumiType)} ${JSON.stringify(resource.__name)}`;
}
