import { CairnError } from "../model/errors.ts";
import type { Goal, GoalResult } from "../model/goal.ts";
import type { Change } from "../model/plan.ts";
import { allReasons, type Reason } from "../model/reason.ts";
import { looksGenerated } from "../model/secret-text.ts";
import { parseUrn, STACK_REFERENCE_TYPE } from "../model/urn.ts";
import type { PlanContext } from "./context.ts";
import { about, type Decision, isLive } from "./decision.ts";
import { execute } from "./executor.ts";
import type { Declared } from "./goals.ts";
import { leftOut } from "./order-replacements.ts";
import { decide } from "./planner.ts";
import { resultOf } from "./records.ts";
import { Halted } from "./run-status.ts";
import { defer } from "./waiting.ts";

/** Takes one goal from its declaration to its result, through as many rounds as it needs. Never throws. */
export async function reconcile(context: PlanContext, goal: Goal): Promise<GoalResult> {
  try {
    context.env.secrets.learn(goal.inputs);
    context.env.secrets.learn(goal.replacementTrigger);
    const declared = context.goals.declare(goal);
    context.selection.follow(goal);
    warnOfSecretName(context, goal);
    if (context.options.mode !== "normal") {
      context.goals.conclude(declared, { status: "untargeted" });
      context.goals.conclude(declared, { status: "untargeted", result: await answerFromState(context, declared) });
    }
    for (let waiting: Decision | undefined; !declared.result; ) {
      const earlier: Decision | undefined = waiting;
      waiting = await context.stage.busy(() => context.admit(() => attempt(context, declared, earlier)));
      const reason = waiting && (await context.stage.wait(waiting));
      if (!reason) continue;
      if (context.status.stopping) throw new Halted();
      conclude(context, defer(context, declared, reason), { status: "unknown" });
    }
    return declared.result;
  } catch (error) {
    return giveUp(context, goal, error);
  }
}

/** A name is masked like any text, so without this nobody would see that it is stored readable. */
function warnOfSecretName({ env, ledger }: PlanContext, { urn }: Goal): void {
  if (env.secrets.size === 0 || ledger.has(urn)) return;
  if (!env.secrets.partsOf(parseUrn(urn).name).some(looksGenerated)) return;
  const message = "its name holds a secret, and names are never encrypted: give it another name";
  env.emit({ event: "log", severity: "warning", urn, message });
}

/** Concludes the goal, or gives the decision that has to wait for another round. */
async function attempt(context: PlanContext, declared: Declared, earlier?: Decision): Promise<Decision | undefined> {
  const { stage } = context;
  let decision = await current(context, declared, earlier);
  // While it waits, another step may delete its object, and then it is decided again.
  for (let awaited: unknown; ; decision = await current(context, declared, decision)) {
    const deleting = isLive(decision.prior) ? stage.order.deleting(decision.prior.key) : undefined;
    if (deleting && deleting !== awaited) {
      awaited = deleting;
      await deleting;
      continue;
    }
    const acts = decision.kind === "managed" && decision.change.action !== "same";
    if (acts && !context.status.mayStart("change", decision.prior?.key)) throw new Halted();
    if (!stage.admits(decision)) return decision;
    const vetting = stage.vet?.(decision);
    if (!vetting) break;
    await vetting;
  }
  await stage.order.carryOut(decision, async (ordered) => conclude(context, ordered, await execute(context, ordered)));
  return undefined;
}

/** An earlier decision stands while the object that it was made against does. */
async function current(context: PlanContext, declared: Declared, earlier?: Decision): Promise<Decision> {
  if (context.status.halted) throw new Halted();
  if (!earlier || earlier.kind === "leave" || earlier.prior !== context.ledger.current(declared.recordedAs)) {
    return decide(context, declared);
  }
  return earlier;
}

function conclude(context: PlanContext, decision: Decision, result: GoalResult): GoalResult {
  const { declared, change, prior } = decision;
  const { live, order } = context.stage;
  if (decision.kind === "leave") {
    const gone: Reason | undefined = prior && order.deleted(prior.key) && { kind: "deleted-for-replacement" };
    if (gone && decision.status !== "deferred" && context.status.problems.length === 0)
      throw new CairnError(leftOut(change.urn, gone));
    context.goals.conclude(declared, { status: decision.status, obstacle: decision.obstacle, result });
    context.report(gone ? { ...change, reason: allReasons(gone, change.reason) } : change);
    return result;
  }
  const changes = decision.kind === "managed" && decision.plan.action !== "same";
  const replaced = change.action === "replace" ? !change.retains : change.action === "create" && !!prior?.absent;
  const previous = changes && declared.goal.wantsNative && isRework(change) ? prior?.outputs : undefined;
  context.goals.conclude(declared, {
    status: "done",
    result: previous && result.status === "done" ? { ...result, previous } : result,
    renewed: change.action === "replace",
    changing: changes && !live,
    replaced: changes && replaced,
  });
  context.report(change);
  if (!live && decision.kind === "managed" && !changes) context.noteUnchanged(decision);
  return result;
}

function isRework({ action }: Change): boolean {
  return action === "update" || action === "replace";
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
