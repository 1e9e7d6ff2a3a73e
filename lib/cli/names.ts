import { describeUrn, isUrn, parseUrn, shortType, type Urn } from "../model/urn.ts";
import { oneLine } from "./text.ts";

/** Resources whose short names have not been worked out, since a run with no change never names one. */
const unnamed: Urn[] = [];
const shortNames = new Map<Urn, string>();
/** How many resources have each short name. */
const counts = new Map<string, number>();

let anyNested = false;

/** Notes a resource of the run, so that {@link nameOf} can tell it from another of the same type and name. */
export function learnName(urn: Urn): void {
  // Only a parent's type can tell two apart, so until one is seen there is nothing to work out.
  anyNested ||= urn.includes("$");
  unnamed.push(urn);
}

/** A resource as it is named on a line: `random.Password "db"`, and where that is not enough, with its parents' types. */
export function nameOf(urn: Urn): string {
  if (!anyNested) return oneLine(describeUrn(urn));
  for (let next = unnamed.pop(); next !== undefined; next = unnamed.pop()) {
    if (shortNames.has(next)) continue;
    const name = describeUrn(next);
    shortNames.set(next, name);
    counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const name = shortNames.get(urn) ?? describeUrn(urn);
  if ((counts.get(name) ?? 0) < 2 || !isUrn(urn)) return oneLine(name);
  const parents = parseUrn(urn).qualifiedType.split("$").slice(0, -1);
  return oneLine([name, ...parents.reverse().map(shortType)].join(" in "));
}
