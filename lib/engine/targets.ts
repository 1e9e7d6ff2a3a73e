import { matchesAddress, resolveAddress } from "../model/address.ts";
import { type Problem, problemsOf } from "../model/errors.ts";
import type { Steering } from "../model/plan.ts";
import { describeUrn, type Urn } from "../model/urn.ts";

/** Which resources `--target`, `--exclude` and `--replace` pick. An address picks a resource's children too. */
export class Selection {
  readonly #steering: Steering;
  readonly #parentOf: (urn: Urn) => Urn | undefined;

  constructor(steering: Steering, parentOf: (urn: Urn) => Urn | undefined) {
    this.#steering = steering;
    this.#parentOf = parentOf;
  }

  /** Whether anything is left out of the run. */
  get narrowed(): boolean {
    return this.#steering.targets.length > 0 || this.#steering.excludes.length > 0;
  }

  isExcluded(urn: Urn): boolean {
    return this.#picks(this.#steering.excludes, urn);
  }

  isTargeted(urn: Urn): boolean {
    return this.#steering.targets.length === 0 || this.#picks(this.#steering.targets, urn) || this.mustReplace(urn);
  }

  mustReplace(urn: Urn): boolean {
    return this.#steering.replaces.some((address) => matchesAddress(address, urn));
  }

  #picks(addresses: string[], urn: Urn): boolean {
    if (addresses.length === 0) return false;
    const seen = new Set<Urn>();
    for (let at: Urn | undefined = urn; at !== undefined && !seen.has(at); at = this.#parentOf(at)) {
      const candidate = at;
      if (addresses.some((address) => matchesAddress(address, candidate))) return true;
      seen.add(candidate);
    }
    return false;
  }
}

/** The addresses that match nothing, or too much. Only a managed resource can be replaced. */
export function addressProblems(steering: Steering, all: Urn[], managed: Urn[]): Problem[] {
  const check = (flag: string, addresses: string[], among: Urn[]): Problem[] =>
    addresses.flatMap((address) => {
      try {
        resolveAddress(address, among);
        return [];
      } catch (error) {
        return problemsOf(error).map((problem) => ({ ...problem, message: `${flag}: ${problem.message}` }));
      }
    });
  return [
    ...check("--target", steering.targets, all),
    ...check("--exclude", steering.excludes, all),
    ...steering.replaces.flatMap(
      (address) => unreplaceable(address, all, managed) ?? check("--replace", [address], managed),
    ),
  ];
}

function unreplaceable(address: string, all: Urn[], managed: Urn[]): Problem | undefined {
  const matches = (urn: Urn): boolean => matchesAddress(address, urn);
  const found = managed.some(matches) ? undefined : all.find(matches);
  if (found === undefined) return undefined;
  return {
    code: "address_not_found",
    message: `--replace: ${describeUrn(found)} is not an object that the program declares and a provider manages`,
    hint: "For a component, name the resources in it.",
  };
}
