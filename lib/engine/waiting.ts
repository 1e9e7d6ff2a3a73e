/** The goals that a round leaves as they are: outside the selection, or behind something that is not ready. */
import { CairnError } from "../model/errors.ts";
import { describeReason, type Obstacle, type Reason } from "../model/reason.ts";
import { partsOf } from "../model/urn-lists.ts";
import type { PlanContext } from "./context.ts";
import { about, isLive, type LeaveDecision } from "./decision.ts";
import { withoutEphemeral } from "./ephemeral.ts";
import type { Declared, GoalStatus } from "./goals.ts";

/** The decision to do nothing about a goal in this round. */
export function leave(
  { ledger, goals }: Pick<PlanContext, "ledger" | "goals">,
  declared: Declared,
  status: LeaveDecision["status"],
  reason: Reason,
  obstacle?: Obstacle,
): LeaveDecision {
  const prior = ledger.current(declared.recordedAs);
  const action = status === "deferred" ? "deferred" : "skipped";
  const { movedFrom: _movedFrom, ...subject } = about(declared.goal, prior);
  const inputs = status === "deferred" ? withoutEphemeral(goals, declared.goal, declared.goal.inputs) : undefined;
  const change = { ...subject, action, reason, inputs } as const;
  return { kind: "leave", declared, prior, status, obstacle: obstacle ?? action, change };
}

export function defer(
  context: Pick<PlanContext, "ledger" | "goals">,
  declared: Declared,
  reason: Reason,
): LeaveDecision {
  return leave(context, declared, "deferred", reason);
}

/** Leaves alone a managed resource that `--target` or `--exclude` puts outside the run. */
export async function outsideSelection(context: PlanContext, declared: Declared): Promise<LeaveDecision | undefined> {
  const { urn } = declared.goal;
  if (context.selection.isExcluded(urn)) return leave(context, declared, "skipped", { kind: "excluded" }, "excluded");
  if (context.selection.isTargeted(urn)) return undefined;
  const recorded = context.ledger.current(declared.recordedAs);
  // Only a read can tell whether an interrupted change has left anything to build on.
  const unsure =
    recorded && context.ledger.intent(recorded.key) && (await context.refresher.read(recorded).catch(() => true));
  if (unsure) return leave(context, declared, "missing", { kind: "untargeted" }, "interrupted");
  const exists = isLive(context.ledger.current(declared.recordedAs));
  return leave(context, declared, exists ? "untargeted" : "missing", { kind: "untargeted" }, "untargeted");
}

/**
 * Makes a goal wait with what it depends on: skipped behind a failure or an exclusion, deferred behind a deferral.
 * @throws `target_incomplete` if a target needs something that neither exists nor is targeted.
 */
export function blockedByDependency(context: PlanContext, declared: Declared): LeaveDecision | undefined {
  const { goals } = context;
  if (goals.allGoWell) return undefined;
  const { dependencies, parent, provider, replaceWith = [] } = declared.goal;
  const links = [parent, provider, ...replaceWith].flatMap((urn) => (urn && goals.get(urn)) || []);
  const behind = [...partsOf(dependencies).flatMap((urns) => goals.sample(urns)), ...links];
  const first = (...wanted: GoalStatus[]): Declared | undefined => behind.find(({ status }) => wanted.includes(status));
  const because = ({ goal, obstacle = "skipped" }: Declared): Reason => ({
    kind: "dependency-blocked",
    urn: goal.urn,
    obstacle,
  });

  const blocked = first("failed", "skipped");
  if (blocked) return leave(context, declared, "skipped", because(blocked));
  const missing = first("missing");
  if (missing && declared.goal.kind !== "managed") {
    return leave(context, declared, "missing", because(missing), { needs: missing.goal.urn });
  }
  if (missing) {
    throw new CairnError({
      code: "target_incomplete",
      message: `${describeReason(because(missing))} and does not exist yet`,
      hint: "Add a --target for that too.",
    });
  }
  const deferred = first("deferred");
  return deferred && defer(context, declared, because(deferred));
}
