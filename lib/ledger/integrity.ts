import type { Problem } from "../model/errors.ts";
import type { ResourceState, StackState } from "../model/resource.ts";
import { describeUrn, type Urn } from "../model/urn.ts";
import { partsOf, shared } from "../model/urn-lists.ts";
import { Ledger } from "./ledger.ts";
import { mentionsOf, needsOf } from "./references.ts";

/** What is wrong with a state, in words. A state that only Cairn has written has nothing wrong with it. */
export function stateFaults(state: StackState): { urn: Urn; message: string }[] {
  const ledger = new Ledger(state);
  const faults = state.resources.flatMap((object) => {
    const { urn } = object;
    const dangling = mentionsOf(object).filter((other) => !ledger.has(other) && other !== object.provider?.urn);
    const messages = dangling.map((other) => `it refers to ${other}, which is not in the state`);
    if (!object.retired && ledger.current(urn) !== object) messages.push("another object has the same URN");
    if (lacksProvider(ledger, object)) messages.push("its provider is not in the state");
    return messages.map((message) => ({ urn, message }));
  });
  const cycle = findCycle(ledger);
  return cycle?.[0] ? [...faults, { urn: cycle[0], message: `it depends on itself: ${describeCycle(cycle)}` }] : faults;
}

export function lacksProvider(ledger: Ledger, { kind, provider }: ResourceState): boolean {
  return provider ? !ledger.all(provider.urn).some(({ id }) => id === provider.id) : kind === "managed";
}

/** The error for a run that would record a cycle, which it can only if it leaves part of the stack out. */
export function cycleProblems(ledger: Ledger): Problem[] {
  const cycle = findCycle(ledger);
  if (!cycle) return [];
  const message = `this run would record a dependency cycle: ${describeCycle(cycle)}`;
  return [{ code: "dependency_cycle", message, hint: "Include all of these resources in the run." }];
}

/** Current objects each of which needs the next, and the last of which needs the first. */
export function findCycle(ledger: Ledger): Urn[] | undefined {
  const finished = new Set<Urn>();
  const finishedLists = new Set<Urn[]>();
  const stepTo = (urn: Urn): { urn: Urn; list?: Urn[]; rest: Urn[] } => {
    const object = ledger.current(urn);
    if (!object || object.absent) return { urn, rest: [] };
    const [list, more = []] = partsOf(object.dependencies);
    return { urn, list, rest: needsOf(finishedLists.has(list) ? { ...object, dependencies: shared(more) } : object) };
  };
  for (const { urn: start } of ledger.objects()) {
    const path = [stepTo(start)];
    const onPath = new Set([start]);
    for (let top = path.at(-1); top && !finished.has(start); top = path.at(-1)) {
      const next = top.rest.pop();
      if (next === undefined) {
        finished.add(top.urn);
        if (top.list) finishedLists.add(top.list);
        onPath.delete(top.urn);
        path.pop();
      } else if (onPath.has(next)) {
        const urns = path.map(({ urn }) => urn);
        return urns.slice(urns.indexOf(next));
      } else if (!finished.has(next)) {
        path.push(stepTo(next));
        onPath.add(next);
      }
    }
  }
  return undefined;
}

function describeCycle(cycle: Urn[]): string {
  return [...cycle, ...cycle.slice(0, 1)].map(describeUrn).join(" -> ");
}
