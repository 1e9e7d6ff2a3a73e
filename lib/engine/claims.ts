import { CairnError } from "../model/errors.ts";
import type { ResourceState } from "../model/resource.ts";
import { describeUrn, type Urn } from "../model/urn.ts";
import type { PlanContext } from "./context.ts";

/** @throws `duplicate_claim` if another goal wants the same thing, such as one path. */
export function stakeClaim(context: PlanContext, urn: Urn, claim: string | undefined): void {
  if (claim === undefined) return;
  const rival = context.claims.get(claim) ?? urn;
  if (rival !== urn) {
    throw new CairnError({
      code: "duplicate_claim",
      message: `${describeUrn(rival)} has the same ${claim}`,
      hint: "Only one resource can own it: change or remove one of the two.",
    });
  }
  context.claims.set(claim, urn);
}

export function holderOf(context: PlanContext, claim: string): ResourceState | undefined {
  return context.ledger.claimants(claim).find((object) => !object.absent);
}

/** The resource that has taken over what an object claimed, so that deleting the object would destroy it. */
export function heirOf(context: PlanContext, object: ResourceState, doomed: ReadonlySet<number>): Urn | undefined {
  if (object.claim === undefined) return undefined;
  const others = context.ledger.claimants(object.claim).filter(({ key }) => key !== object.key);
  return others.find((other) => !other.absent && !other.retired && !doomed.has(other.key))?.urn;
}
