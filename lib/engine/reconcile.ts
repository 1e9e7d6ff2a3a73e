import type { Goal, GoalResult } from "../model/goal.ts";
import { allReasons } from "../model/reason.ts";
import { STACK_REFERENCE_TYPE, type Urn } from "../model/urn.ts";
import type { PlanContext } from "./context.ts";
import { about, type Decision, isLive } from "./decision.ts";
import { execute, takeDown } from "./executor.ts";
import type { Declared } from "./goals.ts";
import type { Release } from "./locks.ts";
import { decide } from "./planner.ts";
import { resultOf } from "./records.ts";
import { Halted } from "./run-status.ts";
import { deletesFirst, findVictims, strandedVictim } from "./take-down.ts";
import { defer } from "./waiting.ts";

/** Take-downs go one at a time. Only their holder waits for a lock while it holds one, so none can deadlock. */
const TAKE_DOWN_LOCK = "";

/** Takes one goal from its declaration to its result, through as many rounds as it needs. Never throws. */
export async function reconcile(context: PlanContext, goal: Goal): Promise<GoalResult> {
  try {
    context.env.secrets.learn(goal.inputs);
    const declared = context.goals.declare(goal);
    if (context.options.mode !== "normal") {
      context.goals.conclude(declared, { status: "untargeted" });
      context.goals.conclude(declared, { status: "untargeted", result: await answerFromState(context, declared) });
    }
    for (let waiting: Decision | undefined; !declared.result; ) {
      const earlier: Decision | undefined = waiting;
      waiting = await context.stage.busy(() => context.admit(() => attempt(context, declared, earlier)));
      const reason = waiting && (await context.stage.wait(waiting));
      if (!reason) continue;
      if (context.status.halted) throw new Halted();
      conclude(context, defer(context, declared, reason), { status: "unknown" });
    }
    return declared.result;
  } catch (error) {
    return giveUp(context, goal, error);
  }
}

/** Concludes the goal, or gives the decision that has to wait for another round. */
async function attempt(context: PlanContext, declared: Declared, earlier?: Decision): Promise<Decision | undefined> {
  const { stage } = context;
  const { locks } = context.takeDowns;
  let release = await locks.take(declared.recordedAs);
  try {
    let decision = await current(context, declared, earlier);
    if (deletesFirst(decision) && context.ledger.isMentioned(decision.prior.urn)) {
      release();
      const others = new Map<Urn, Release>([[TAKE_DOWN_LOCK, await locks.take(TAKE_DOWN_LOCK)]]);
      release = await locks.take(declared.recordedAs);
      try {
        decision = await current(context, declared, decision);
        if (deletesFirst(decision)) {
          const victims = await findVictims(context, decision, async (urn) => {
            if (urn !== declared.recordedAs && !others.has(urn)) others.set(urn, await locks.take(urn));
          });
          decision = { ...decision, victims };
        }
        if (!stage.admits(decision)) return decision;
        if (deletesFirst(decision) && decision.victims.length > 0) await takeDown(context, decision, decision.prior);
      } finally {
        for (const other of others.values()) other();
      }
    } else if (!stage.admits(decision)) return decision;
    if (deletesFirst(decision) && decision.victims.length === 0) await takeDown(context, decision, decision.prior);
    conclude(context, decision, await execute(context, decision));
    return undefined;
  } finally {
    release();
  }
}

/** An earlier decision stands while the object that it was made against does. */
async function current(context: PlanContext, declared: Declared, earlier?: Decision): Promise<Decision> {
  if (context.status.halted) throw new Halted();
  if (!earlier || earlier.kind === "leave" || earlier.prior !== context.ledger.current(declared.recordedAs)) {
    return decide(context, declared);
  }
  return earlier.kind === "managed" ? { ...earlier, victims: [] } : earlier;
}

function conclude(context: PlanContext, decision: Decision, result: GoalResult): void {
  const { declared, change, prior } = decision;
  const takenDown = prior && context.takeDowns.done.get(prior.key);
  if (decision.kind === "leave") {
    if (takenDown && decision.status !== "deferred" && context.status.problems.length === 0) {
      throw strandedVictim(change.urn, takenDown.reason);
    }
    context.goals.conclude(declared, { status: decision.status, obstacle: decision.obstacle, result });
    // A plan lists all that it deletes, even where the successor has to wait.
    const reason = allReasons(takenDown?.reason, { kind: "successor-deferred" }, change.reason);
    context.report(takenDown && !context.stage.live ? { ...takenDown, urn: change.urn, reason } : change);
  } else {
    const changing = !context.stage.live && decision.kind === "managed" && decision.plan.action !== "same";
    context.goals.conclude(declared, { status: "done", result, changing });
    context.report(change);
    if (!context.stage.live && decision.kind === "managed" && decision.plan.action === "same") {
      context.noteUnchanged(decision);
    }
  }
}

/** For a destroy or a refresh, the program is answered from the state, to learn how it configures providers today. */
async function answerFromState(context: PlanContext, declared: Declared): Promise<GoalResult> {
  const { kind, type } = declared.goal;
  const prior = context.ledger.current(declared.recordedAs);
  if (kind === "component") return { status: "done", outputs: {}, complete: true };
  if (kind === "provider" || kind === "ephemeral" || type === STACK_REFERENCE_TYPE) {
    const decision = await decide(context, declared).catch((error: unknown) => {
      // The other stack may be gone already; what was last read of it will do.
      if (kind === "external") return undefined;
      throw error;
    });
    if (decision?.kind === "ephemeral") return execute(context, decision);
    if (decision?.kind === "external" && decision.object) return resultOf(decision.object);
    if (decision?.kind === "provider") {
      context.providers.declare(decision.instance, declared.goal.urn, declared.recordedAs);
      return resultOf({ id: decision.instance.ref.id, inputs: {}, outputs: decision.instance.config });
    }
  }
  return isLive(prior) ? resultOf(prior) : { status: "unknown" };
}

function giveUp(context: PlanContext, goal: Goal, error: unknown): GoalResult {
  const declared = context.goals.get(goal.urn);
  const result: GoalResult = { status: "failed" };
  const halted = error instanceof Halted;
  if (declared?.goal === goal) {
    const obstacle = halted ? "unstarted" : "failed";
    context.goals.conclude(declared, { status: halted ? "skipped" : "failed", obstacle, result });
  }
  if (halted) return result;
  context.status.failResource({ ...about(goal), action: "skipped" }, error, goal.at);
  context.stage.failed(goal.urn);
  return result;
}
