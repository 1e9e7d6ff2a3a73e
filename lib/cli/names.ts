import { describeUrn, isUrn, parseUrn, shortType, type Urn } from "../model/urn.ts";
import { oneLine } from "./text.ts";

/** The first URN that was seen under each short name, and the short names that a second one has too. */
const firsts = new Map<string, Urn>();
const shared = new Set<string>();

/** Notes a resource of the run, so that {@link nameOf} can tell it from another of the same type and name. */
export function learnName(urn: Urn): void {
  const name = describeUrn(urn);
  if ((firsts.get(name) ?? urn) === urn) firsts.set(name, urn);
  else shared.add(name);
}

/** A resource as it is named on a line: `random.Password "db"`, and where that is not enough, with its parents' types. */
export function nameOf(urn: Urn): string {
  const name = describeUrn(urn);
  const parents = shared.has(name) && isUrn(urn) ? parseUrn(urn).qualifiedType.split("$").slice(0, -1) : [];
  return oneLine([name, ...parents.reverse().map(shortType)].join(" in "));
}
