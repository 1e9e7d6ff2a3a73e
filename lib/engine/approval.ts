import { conforms, conformsAsSets, equal } from "../model/equality.ts";
import { CairnError } from "../model/errors.ts";
import { type PropertyPath, parsePath } from "../model/path.ts";
import type { Change, Planned } from "../model/plan.ts";
import type { Reason } from "../model/reason.ts";
import type { ResourceState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import { containsUnknown, getKey, type PropertyMap } from "../model/value.ts";
import type { Decision, ManagedDecision } from "./decision.ts";
import { ignoreChanges } from "./ignore-changes.ts";
import { withOpenCredentials } from "./plan-provider.ts";
import { lifted, safeguardsOf } from "./protect.ts";

/** Why a decision lies outside what was approved. */
interface Objection {
  reason: Reason;
  /** Set when a value that the plan showed has changed, as against something that the plan could not know. */
  mismatch?: boolean;
}

/** All that has been approved so far. A later round's word on a resource takes the place of an earlier one's. */
export class Approvals {
  readonly #declared = new Map<Urn, Change>();
  /** The changes that do away with an object, by its key. */
  readonly #deleting = new Map<number, Change>();

  add(changes: Change[]): void {
    for (const change of changes) {
      const { action, key } = change;
      if (!change.retired) this.#declared.set(change.urn, change);
      if (key === undefined) continue;
      if (action === "replace" || action === "delete" || action === "forget") this.#deleting.set(key, change);
      else if (change.kind === "managed") this.#deleting.delete(key);
    }
  }

  /**
   * Unknowns may have become anything, and an action may have become milder, but no more than that.
   * @throws `provider_inconsistent` if the provider goes back on what it predicted from the same inputs.
   */
  objection(decision: Decision): Objection | undefined {
    const { change } = decision;
    const approved = this.#declared.get(change.urn);
    const planned = approved && "planned" in approved ? approved.planned : undefined;
    if (decision.kind === "provider" && planned && "planned" in change && change.planned) {
      const ignored = (decision.declared.goal.ignoreChanges ?? []).map(parsePath);
      return changedValue(withOpenCredentials(planned.inputs), change.planned.inputs, ignored);
    }
    if (decision.kind !== "managed" || !("planned" in change) || !change.planned) return undefined;
    const unguarded = liftedSafeguard(planned, decision);
    if (unguarded) return unguarded;
    const moved = change.movedFrom !== undefined && change.movedFrom !== approved?.movedFrom;
    const untouched = decision.plan.action === "same" && !decision.adopted;
    if (untouched && !moved && (approved?.action === "same" || !planned)) return undefined;
    if (!approved || !planned) return { reason: { kind: "unplanned" } };

    const ignored = decision.plan.action === "create" ? [] : decision.ignore;
    const fits = decision.declared.goal.sortsSets ? conformsAsSets : conforms;
    return (
      changedValue(planned.inputs, change.planned.inputs, ignored, fits) ??
      (planned.provider === change.planned.provider
        ? undefined
        : { reason: { kind: "other-provider" }, mismatch: true }) ??
      (moved ? { reason: { kind: "unplanned-move" } } : undefined) ??
      harsher(approved, planned, decision) ??
      changedByProvider(approved, planned, change.planned, decision)
    );
  }

  /** Whether a delete at the end of a run may go ahead. */
  allowsDelete(object: ResourceState, change: Change): boolean {
    if (object.kind !== "managed" || object.absent) return true;
    const approved = this.#deleting.get(object.key);
    if (approved?.action === "replace") return object.retired !== undefined;
    return approved?.action === "delete" || (approved?.action === "forget" && change.action === "forget");
  }
}

function changedValue(
  planned: PropertyMap,
  actual: PropertyMap,
  ignored: PropertyPath[] = [],
  fits: typeof conforms = conforms,
): Objection | undefined {
  const compared = ignoreChanges(actual, planned, ignored);
  if (fits(planned, compared)) return undefined;
  const keys = [...new Set([...Object.keys(planned), ...Object.keys(compared)])];
  const changed = keys.filter((key) => !fits(getKey(planned, key), getKey(compared, key)));
  return { reason: { kind: "value-changed", names: changed }, mismatch: true };
}

/** A safeguard that nobody approved the loss of. Gaining one harms nothing. */
function liftedSafeguard(planned: Planned | undefined, { declared, prior }: ManagedDecision): Objection | undefined {
  const [option] = lifted(planned ? (planned.safeguards ?? []) : safeguardsOf(prior), declared.goal);
  return option && { reason: { kind: "safeguard-lifted", option }, mismatch: planned !== undefined };
}

function harsher(approved: Change, planned: Planned, decision: ManagedDecision): Objection | undefined {
  const { change, plan, prior } = decision;
  if (isWithin(approved, decision)) return undefined;
  // The same question about the same object has had another answer.
  const sameQuestion = approved.key === prior?.key && !prior?.absent && !containsUnknown(planned.inputs);
  const ownIdea =
    approved.action === "update" && plan.action === "create" && change.diff.some((diff) => diff.forcesReplace);
  if (sameQuestion && ownIdea && !plan.lenient) throw inconsistent(`it planned an update, and now wants a replacement`);
  if (approved.action === "import" && change.action === "import") return { reason: { kind: "other-import" } };
  const order = change.action === "replace" ? ` (${change.order})` : "";
  return { reason: { kind: "harsher", approved: approved.action, now: change.action + order } };
}

function isWithin(approved: Change, { change, plan, prior }: ManagedDecision): boolean {
  switch (change.action) {
    case "same":
    case "update":
      return plan.action === "same" || approved.action === "update" || approved.action === "replace";
    case "create":
      return approved.action === "create" || approved.action === "replace";
    case "import":
      return approved.action === "import" && approved.id === change.id && (plan.action === "same" || approved.updates);
    case "replace":
      // Once the old object has gone, only the create is left.
      if (prior?.absent) return approved.action === "replace" || approved.action === "create";
      return (
        approved.action === "replace" &&
        (approved.ownOrder ?? approved.order) === change.order &&
        (change.retains === true || !approved.retains)
      );
    default:
      return false;
  }
}

function changedByProvider(
  approved: Change,
  planned: Planned,
  actual: Planned,
  { change, plan }: ManagedDecision,
): Objection | undefined {
  if (approved.action !== change.action || plan.action === "same") return undefined;
  const comparable = !containsUnknown(planned.inputs) && equal(planned.inputs, actual.inputs);
  const checked = comparable
    ? changedValue(planned.checked ?? planned.inputs, actual.checked ?? actual.inputs)
    : undefined;
  if (checked || plan.lenient) return checked;
  // A set with unknown members can come out in any order, so only outputs that were wholly known are compared.
  const broken = Object.entries(planned.outputs)
    .filter(([key, value]) => !containsUnknown(value) && (plan.complete || Object.hasOwn(actual.outputs, key)))
    .filter(([key, value]) => !equal(value, getKey(actual.outputs, key)))
    .map(([key]) => key);
  if (broken.length > 0) throw inconsistent(`it planned one value for ${broken.join(", ")}, and now plans another`);
  return undefined;
}

function inconsistent(what: string): CairnError {
  return new CairnError({
    code: "provider_inconsistent",
    message: `the provider went back on its plan: ${what}`,
    hint: "Nothing was done to this resource. Plan again; if it happens again, it is a fault in the provider.",
  });
}
