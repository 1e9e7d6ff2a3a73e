import type { Ledger } from "../ledger/ledger.ts";
import { CairnError } from "../model/errors.ts";
import type { ResourceState } from "../model/resource.ts";
import { describeUrn, type Urn } from "../model/urn.ts";
import type { Goals } from "./goals.ts";

/** @throws `duplicate_claim` if another goal wants the same thing, such as one path. */
export function stakeClaim(goals: Goals, urn: Urn, claim: string | undefined): void {
  const rival = claim === undefined ? undefined : goals.claim(claim, urn);
  if (rival) {
    throw new CairnError({
      code: "duplicate_claim",
      message: `${describeUrn(rival)} has the same ${claim}`,
      hint: "Only one resource can own it: change or remove one of the two.",
    });
  }
}

export function holderOf(ledger: Ledger, claim: string): ResourceState | undefined {
  return ledger.claimants(claim).find((object) => !object.absent);
}

/** The resource that has taken over what an object claimed, so that deleting the object would destroy it. */
export function heirOf(ledger: Ledger, object: ResourceState, going: ReadonlySet<number>): Urn | undefined {
  if (object.claim === undefined) return undefined;
  const others = ledger.claimants(object.claim).filter(({ key }) => key !== object.key);
  return others.find((other) => !other.absent && !other.retired && !going.has(other.key))?.urn;
}
