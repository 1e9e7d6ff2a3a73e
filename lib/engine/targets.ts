import { matchesAddress } from "../model/address.ts";
import { addressMatcher, addressResolver } from "../model/address-list.ts";
import { type Problem, problemsOf } from "../model/errors.ts";
import type { Goal } from "../model/goal.ts";
import type { PlanOptions } from "../model/plan.ts";
import { describeUrn, type Urn } from "../model/urn.ts";
import { partsOf } from "../model/urn-lists.ts";

type Matcher = (urn: Urn) => boolean;

/** Which resources `--target`, `--exclude` and `--replace` pick. An address picks a resource's children too. */
export class Selection {
  /** Whether anything is left out of the run. */
  readonly narrowed: boolean;
  readonly mustReplace: Matcher;
  readonly #targets: Matcher | undefined;
  readonly #excludes: Matcher | undefined;
  readonly #parentOf: (urn: Urn) => Urn | undefined;

  /** Under `--target-dependents`: what has become a target by depending on one. */
  readonly #dependents: Set<Urn> | undefined;
  /** Caches whether each shared dependency list holds a target. */
  readonly #targetedLists = new WeakMap<Urn[], boolean>();

  constructor(options: PlanOptions, parentOf: (urn: Urn) => Urn | undefined) {
    const { targets, excludes, replaces, targetDependents } = options;
    this.#dependents = targetDependents && targets.length > 0 ? new Set() : undefined;
    this.narrowed = targets.length > 0 || excludes.length > 0;
    this.mustReplace = addressMatcher(replaces);
    this.#targets = targets.length > 0 ? addressMatcher(targets) : undefined;
    this.#excludes = excludes.length > 0 ? addressMatcher(excludes) : undefined;
    this.#parentOf = parentOf;
  }

  isExcluded(urn: Urn): boolean {
    return this.#excludes !== undefined && this.#picks(this.#excludes, urn);
  }

  isTargeted(urn: Urn): boolean {
    const targets = this.#targets;
    if (targets === undefined || this.mustReplace(urn)) return true;
    return this.#picks((at) => targets(at) || this.#dependents?.has(at) === true, urn);
  }

  /** Under `--target-dependents`, makes a target of a goal that depends on one. Its dependencies came before it. */
  follow({ urn, kind, dependencies, awaited = [], provider, deletedWith }: Goal): void {
    if (!this.#dependents || kind === "component") return;
    const holdsTarget = (urns: Urn[]): boolean => {
      const holds = this.#targetedLists.get(urns) ?? urns.some((other) => this.isTargeted(other));
      this.#targetedLists.set(urns, holds);
      return holds;
    };
    const links = [provider, deletedWith].filter((other) => other !== undefined);
    if ([...partsOf(dependencies), awaited, links].some(holdsTarget)) this.#dependents.add(urn);
  }

  #picks(matches: Matcher, urn: Urn): boolean {
    const seen = new Set<Urn>();
    for (let at: Urn | undefined = urn; at !== undefined && !seen.has(at); at = this.#parentOf(at)) {
      if (matches(at)) return true;
      seen.add(at);
    }
    return false;
  }
}

/** The addresses that match nothing, or too much. Only a managed resource can be replaced. */
export function addressProblems(options: PlanOptions, all: Urn[], managed: Urn[]): Problem[] {
  const [amongAll, amongManaged] = [addressResolver(all), addressResolver(managed)];
  const check = (flag: string, address: string, resolve: typeof amongAll): Problem[] => {
    try {
      resolve(address);
      return [];
    } catch (error) {
      return problemsOf(error).map((problem) => ({ ...problem, message: `${flag}: ${problem.message}` }));
    }
  };
  return [
    ...options.targets.flatMap((address) => check("--target", address, amongAll)),
    ...options.excludes.flatMap((address) => check("--exclude", address, amongAll)),
    ...options.replaces.flatMap((address) => {
      const problems = check("--replace", address, amongManaged);
      return problems.length > 0 ? (unreplaceable(address, all, managed) ?? problems) : [];
    }),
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
