import { CairnError } from "../model/errors.ts";
import { describeUrn, type Urn } from "../model/urn.ts";
import { partsOf } from "../model/urn-lists.ts";
import type { PlanContext } from "./context.ts";
import { about, type Decision, type Declared, hasConcluded, isLive, type Standing } from "./decision.ts";

/** The decision to do nothing about a goal in this round. */
export function leave(
  context: PlanContext,
  declared: Declared,
  standing: Standing,
  reason: string,
  cause?: string,
): Decision {
  const prior = context.ledger.current(declared.recordedAs);
  const action = standing === "deferred" ? "deferred" : "skipped";
  const { movedFrom: _movedFrom, ...subject } = about(declared.goal, prior);
  return {
    kind: "leave",
    declared,
    prior,
    standing,
    cause: cause ?? `is ${action}`,
    change: { ...subject, action, reason },
  };
}

export function defer(context: PlanContext, declared: Declared, reason: string): Decision {
  return leave(context, declared, "deferred", reason);
}

/** The provider's own wish to plan it later. */
export function deferForProvider(context: PlanContext, declared: Declared, reason: string): Decision {
  const decision = defer(context, declared, `its provider asked to defer it: ${reason}`);
  return decision.kind === "leave" ? { ...decision, providerAsked: true } : decision;
}

/** Leaves alone a managed resource that `--target` or `--exclude` puts outside the run. */
export function steeredAway(context: PlanContext, declared: Declared): Decision | undefined {
  const { urn } = declared.goal;
  if (context.selection.isExcluded(urn)) return leave(context, declared, "skipped", "it is excluded", "is excluded");
  if (context.selection.isTargeted(urn)) return undefined;
  const exists = isLive(context.ledger.current(declared.recordedAs));
  return leave(context, declared, exists ? "untargeted" : "missing", "it is not targeted", "is not targeted");
}

/**
 * Holds a goal back with what it depends on: skipped behind a failure or an exclusion, deferred behind a deferral.
 * @throws `target_incomplete` if a target needs something that neither exists nor is targeted.
 */
export function heldByDependency(context: PlanContext, declared: Declared): Decision | undefined {
  const { dependencies, parent, provider } = declared.goal;
  const links = [parent, provider].flatMap((urn) => (urn && context.declared.get(urn)) || []);
  const behind = [...partsOf(dependencies).flatMap((urns) => firstOfEachStanding(context, urns)), ...links];
  const first = (...standings: Standing[]): Declared | undefined =>
    behind.find(({ standing }) => standings.includes(standing));
  const because = ({ goal, cause }: Declared): string => `it depends on ${describeUrn(goal.urn)}, which ${cause}`;

  const blocked = first("failed", "skipped");
  if (blocked) return leave(context, declared, "skipped", because(blocked));
  const missing = first("missing");
  if (missing && declared.goal.kind !== "managed") {
    return leave(context, declared, "missing", because(missing), `needs ${describeUrn(missing.goal.urn)}`);
  }
  if (missing) {
    throw new CairnError({
      code: "target_incomplete",
      message: `${because(missing)} and does not exist yet`,
      hint: "Add a --target for that too.",
    });
  }
  const deferred = first("deferred");
  return deferred && defer(context, declared, because(deferred));
}

/** Whether something among these is unsettled or still to be changed, so that reading what lies behind it is too early. */
export function anyChanging(context: PlanContext, urns: Urn[]): boolean {
  return urns.some((urn) => {
    const declared = context.declared.get(urn);
    return declared !== undefined && (declared.changing || (declared.result && declared.result.status !== "done"));
  });
}

function firstOfEachStanding(context: PlanContext, urns: Urn[]): Declared[] {
  const known = context.listStandings.get(urns);
  if (known) return known;
  const members = urns.map((urn) => context.declared.get(urn));
  const firsts: Declared[] = [];
  for (const member of members) {
    if (member && !firsts.some(({ standing }) => standing === member.standing)) firsts.push(member);
  }
  if (urns.length > 1 && members.every(hasConcluded)) context.listStandings.set(urns, firsts);
  return firsts;
}
