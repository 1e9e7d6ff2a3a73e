import type { Entry, Journal } from "../ledger/journal.ts";
import { equal } from "../model/equality.ts";
import { CairnError, type Problem } from "../model/errors.ts";
import { MOST_ROUNDS, TOO_MANY_ROUNDS } from "../model/limits.ts";
import type { Change, Plan } from "../model/plan.ts";
import { describeReason, type Reason } from "../model/reason.ts";
import type { StackState } from "../model/resource.ts";
import { packageOf, type Urn } from "../model/urn.ts";
import { Approvals } from "./approval.ts";
import { type Deletes, spareWhatIsUsed, stay } from "./blocked-deletes.ts";
import { ChangeList, type Listed } from "./change-list.ts";
import { SAME_VALUES_HINT } from "./check-plan.ts";
import { PlanContext, type Unchanged } from "./context.ts";
import type { Decision } from "./decision.ts";
import { Deleter } from "./deleter.ts";
import { EarlyDeletes } from "./early-deletes.ts";
import type { Environment } from "./environment.ts";
import { remakeLost } from "./lost-objects.ts";
import { countSteps, planNextRound, roundOf } from "./next-round.ts";
import { deletesFirst } from "./order-draft.ts";
import { unfinished } from "./preview.ts";
import type { Outcome } from "./provider.ts";
import { ReadBack } from "./read-back.ts";
import { Rounds, type Waiting } from "./rounds.ts";
import type { Ending, Source } from "./source.ts";
import type { Operation, Stage } from "./stage.ts";
import { Steps } from "./steps.ts";
import { planDeletes } from "./undeclared.ts";
import { walk } from "./walk.ts";

export interface ApplySpec {
  env: Environment;
  source: Source;
  /** The state that the plan was made from. */
  state: StackState;
  /** The approved plan. */
  plan: Plan;
  unchanged?: Unchanged;
  journal: Journal;
  continueOnError?: boolean;
  /** Approves a further round. Without it there is none, and a changed known value is an error. */
  approve?(plan: Plan): Promise<boolean>;
  /** Is asked before a step whose values its plan did not know. It throws to refuse the step. */
  vet?(change: Change): Promise<void>;
  /** Whether a further round also shows what lies behind the waiting goals, at the cost of another preview. */
  lookAhead?: boolean;
  /** Whether a round waits until the program says that it is idle, so that what it holds never depends on timing. */
  patient?: boolean;
  /** Otherwise, or if the program can't say: how long it must be silent before the waiting goals are taken to be all. */
  idleMs: number;
}

export interface Applied {
  state: StackState;
  /** The last approved round, with each resource under what became of it, and the outputs as they now are. */
  outcome: Plan & { changes: Listed[] };
  problems: Problem[];
  /** Whether another round remains. */
  pending: boolean;
  /** The resources whose objects went with a delete of another, and have not been made again. */
  lost: Urn[];
}

/** Runs the source for real, and carries out what has been approved, round by round. Never throws for a fault in the run. */
export async function apply(spec: ApplySpec): Promise<Applied> {
  return remakeLost(spec, await applyOnce(spec), applyOnce);
}

async function applyOnce(spec: ApplySpec): Promise<Applied> {
  const run = new LiveRun(spec);
  await using _context = run.context;
  return await run.toTheEnd();
}

/** The stage of an apply. */
class LiveRun implements Stage {
  readonly live = true;
  readonly context: PlanContext;
  readonly order: EarlyDeletes;
  readonly #readBack: ReadBack;
  readonly #spec: ApplySpec;
  readonly #steps: Steps;
  readonly #rounds: Rounds;
  readonly #approvals = new Approvals();
  readonly #approved = new ChangeList();
  /** For each goal that its provider deferred: how many steps had ended when it was last asked again. */
  readonly #retried = new Map<Urn, number>();
  readonly #objections = new WeakMap<Decision, Reason>();
  readonly #vetted = new WeakSet<Decision>();
  #plan: Plan;
  #renewedAt = 0;
  #gaveUp = false;

  constructor(spec: ApplySpec) {
    const { env, source, plan, unchanged } = spec;
    this.#spec = spec;
    this.#plan = plan;
    const { steering: options, seed } = plan;
    this.context = new PlanContext({ env, source, options, seed, state: spec.state, stage: () => this, unchanged });
    this.order = new EarlyDeletes(this.context);
    this.#readBack = new ReadBack(this.context);
    this.#steps = new Steps(this.context, spec.journal);
    const idle = (): Promise<void> | undefined => (spec.patient ? this.context.programIdle() : undefined);
    this.#rounds = new Rounds(spec.idleMs, idle, (awaiting) => this.#nextRound(awaiting));
    this.context.status.onHalt(() => this.#rounds.end());
  }

  async toTheEnd(): Promise<Applied> {
    const { context } = this;
    const { mode } = context.options;
    let ending: Ending = { complete: false, problems: [], skipped: [] };
    try {
      await this.#adopt(this.#plan);
      if (!context.status.halted) context.providers.startFor(this.#plan.changes);
      ending = await walk(context, { dryRun: mode !== "normal", ended: (how) => this.#ended(how) });
      if (mode !== "refresh-only" && !context.status.halted && !this.order.isRestoring)
        await this.#deleteTheRest(ending);
      const vanished = context.ledger.objects().filter(({ absent }) => absent === "vanished");
      await this.record(vanished.map(({ key }) => ({ op: "remove", key })));
    } catch (error) {
      context.status.fail(error);
    }
    const { status } = context;
    const lost = await this.#findLost();
    if (status.problems.length === 0 && (status.halted || !ending.complete)) status.add([unfinished(context.env)]);

    this.#reportUnfinished();
    const { plan: outcome } = context.close(this.#plan.round, ending);
    const pending = this.#gaveUp || outcome.changes.some(({ action }) => action === "deferred");
    return { state: context.ledger.state(), outcome, problems: [...status.problems], pending, lost };
  }

  record(entries: Entry[]): Promise<void> {
    return this.#steps.record(entries);
  }

  perform(operation: Operation): Promise<Outcome> {
    return this.#readBack.watch(operation, () => this.#steps.perform(operation));
  }

  admits(decision: Decision): boolean {
    if (decision.kind === "leave") return decision.change.reason.kind !== "provider-deferred";
    const objection = this.#approvals.objection(decision);
    if (objection?.mismatch && !this.#spec.approve) {
      throw new CairnError({
        code: "plan_mismatch",
        message: describeReason(objection.reason),
        hint: SAME_VALUES_HINT,
      });
    }
    if (objection) this.#objections.set(decision, objection.reason);
    return objection === undefined;
  }

  vet(decision: Decision): Promise<void> | undefined {
    if (!this.#spec.vet || decision.kind !== "managed" || this.#vetted.has(decision)) return undefined;
    this.#vetted.add(decision);
    const [approved, now] = [this.#approved.get(decision.change), decision.change].map((change) =>
      change && "planned" in change && change.planned ? [change.planned.inputs, change.planned.outputs] : null,
    );
    return equal(approved, now) ? undefined : this.#spec.vet(decision.change);
  }

  async wait(decision: Decision): Promise<Reason | undefined> {
    const why = this.#objections.get(decision) ?? decision.change.reason ?? { kind: "next-round" };
    const reason = await this.#rounds.wait(decision, why);
    if (reason) this.#gaveUp = true;
    return reason;
  }

  busy<T>(work: () => Promise<T>): Promise<T> {
    return this.#rounds.busy(work);
  }

  drained(): Promise<void> {
    return this.#rounds.drained();
  }

  failed(urn: Urn): void {
    const { status } = this.context;
    if (this.#spec.continueOnError || status.halted) return;
    const cause = { kind: "failure", urn } as const;
    if (!this.order.restore(cause, urn)) status.halt(cause);
  }

  programThrew(): boolean {
    const { status } = this.context;
    return !status.halted && this.order.restore({ kind: "program-failed" });
  }

  #ended({ complete }: Ending): void {
    this.#rounds.end();
    if (!complete) this.order.programFailed();
  }

  /** Takes a plan as approved: records what it read, and lets its changes through. */
  async #adopt(plan: Plan): Promise<void> {
    const { context } = this;
    this.#plan = plan;
    this.#approvals.add(plan.changes);
    for (const change of plan.changes) this.#approved.set(change);
    context.env.emit({ event: "phase", phase: "applying", round: plan.round, steps: countSteps(plan.changes) });
    context.held.adopt(plan.held);
    await context.refresher.adopt(plan);
    this.order.adopt(plan);
  }

  async #nextRound(awaiting: Waiting[]): Promise<Waiting[]> {
    const deferred = awaiting.filter(({ decision }) => decision.kind === "leave");
    const unapproved = awaiting.filter(({ decision }) => decision.kind !== "leave");
    // A provider that deferred is asked again whenever something has changed. When nothing can, a new process of it
    // is asked, which has cached nothing, and must answer.
    const due = deferred.filter(({ decision }) => this.#retried.get(decision.change.urn) !== this.#steps.finished);
    if (due.length > 0 || unapproved.length === 0) {
      const waking = new Set(due.length > 0 ? due : deferred);
      const isLast = due.length === 0 && !(await this.#renewProviders(deferred));
      for (const { decision, wake } of waking) {
        this.#retried.set(decision.change.urn, this.#steps.finished);
        if (isLast) this.context.goals.insist(decision.declared);
        wake();
      }
      return awaiting.filter((item) => !waking.has(item));
    }
    const lookAhead =
      this.#spec.lookAhead ||
      this.#hasDeferredBehind() ||
      unapproved.some(({ decision }) => this.#affectsOrder(decision));
    if (!(await this.#ask(() => planNextRound(this.context, this.#plan, unapproved, lookAhead)))) {
      this.#rounds.end();
      return awaiting;
    }
    for (const { wake } of unapproved) wake();
    return deferred;
  }

  /** Gives whether it has done so, which it does once after each change. */
  async #renewProviders(deferred: Waiting[]): Promise<boolean> {
    if (this.#renewedAt === this.#steps.finished) return false;
    this.#renewedAt = this.#steps.finished;
    const instances = deferred.map(
      ({
        decision: {
          declared: { goal },
        },
      }) => this.context.providers.chosen(packageOf(goal.type), goal),
    );
    for (const instance of new Set(await Promise.all(instances))) instance?.renew();
    return true;
  }

  /** Whether the last plan deferred a resource that the program has yet to declare. Without a preview, each would be a round. */
  #hasDeferredBehind(): boolean {
    return this.#plan.changes.some(
      (change) => change.action === "deferred" && change.inputs && !this.context.goals.get(change.urn),
    );
  }

  /** Whether a round with this decision can be ordered only once all that lies behind it has been planned. */
  #affectsOrder({ change, prior }: Decision): boolean {
    if (change.action === "create") return this.order.hasUndecidedDeletes(change);
    if (change.action !== "replace" || !prior || prior.absent) return false;
    return deletesFirst(change) || this.order.mayGoEarly(prior.key);
  }

  async #ask(makePlan: () => Promise<Plan> | Plan): Promise<boolean> {
    const { context } = this;
    if (!this.#spec.approve || context.status.halted) return false;
    try {
      if (this.#plan.round >= MOST_ROUNDS) throw new CairnError(TOO_MANY_ROUNDS);
      const plan = await makePlan();
      if (!(await this.#spec.approve(plan))) return false;
      await this.#adopt(plan);
      return true;
    } catch (error) {
      context.status.fail(error);
      context.status.halt({ kind: "round-failed" });
      return false;
    }
  }

  async #deleteTheRest(ending: Ending): Promise<void> {
    const { context } = this;
    const faults = context.status.failures.length;
    // A destroy may not run the program again, so what the program said of its objects comes with the plan.
    const rules = context.options.mode === "destroy" ? this.#spec.plan.rules : ending.rules;
    const planned = await planDeletes(context, { ...ending, rules, complete: ending.complete && !this.#gaveUp });
    if (context.status.failures.length > faults) return context.status.halt({ kind: "delete-unplannable" });
    const { going, blocked } = await this.#approveDeletes(this.#withoutFailed(planned));
    for (const change of blocked) if (change.kind === "managed") context.report(change);
    const deleter = new Deleter(context, going);
    await deleter.reserve();
    await this.#readBack.reserve(going.map(({ object }) => object));
    await context.providers.tracker.noMoreGoals();
    await deleter.run(going.length > 0 ? this.order.graph.nodes : [], {
      gone: ({ change }) => context.report(change),
      kept: ({ object, change }, reason, error) => {
        if (error === undefined)
          return void (object.kind === "managed" && context.report(stay(object, "skipped", reason)));
        context.status.failResource(change, error);
        this.failed(object.urn);
      },
    });
  }

  /** A delete that failed when a step needed it is not tried again. */
  #withoutFailed(deletes: Deletes): Deletes {
    const failed = new Set(this.context.status.failures.map(({ key }) => key));
    const stuck = deletes.going.filter(({ object }) => failed.has(object.key));
    if (stuck.length === 0) return deletes;
    return spareWhatIsUsed(this.context, {
      going: deletes.going.filter(({ object }) => !failed.has(object.key)),
      blocked: [...deletes.blocked, ...stuck.map(({ object }) => stay(object, "skipped", { kind: "delete-failed" }))],
    });
  }

  async #findLost(): Promise<Urn[]> {
    const { context } = this;
    const found = await this.#readBack.run().catch((error: unknown) => void context.status.fail(error));
    const lost = (found ?? []).filter((object) => context.options.mode === "normal" && context.goals.of(object));
    for (const object of found ?? []) {
      const reason = { kind: "lost" } as const;
      context.env.emit({ event: "log", severity: "warning", urn: object.urn, message: describeReason(reason) });
      context.report(stay(object, lost.includes(object) ? "deferred" : "skipped", reason));
    }
    return lost.map((object) => context.goals.of(object)?.goal.urn ?? object.urn);
  }

  /** Deletes that no plan has shown are one more round. If that is refused, the others still go ahead. */
  async #approveDeletes(deletes: Deletes): Promise<Deletes> {
    const { going, blocked } = deletes;
    const unapproved = new Set(going.filter(({ object, change }) => !this.#approvals.allowsDelete(object, change)));
    if (unapproved.size === 0) return deletes;
    const changes = [...unapproved].map(({ change }) => change);
    if (await this.#ask(() => roundOf(this.#plan, changes))) return deletes;
    this.#gaveUp = true;
    const waiting = [...unapproved].map(({ object }) => stay(object, "deferred", { kind: "unplanned-delete" }));
    const rest = going.filter((item) => !unapproved.has(item));
    return spareWhatIsUsed(this.context, { going: rest, blocked: [...blocked, ...waiting] });
  }

  /** What was approved and never reached is skipped, with the cause. */
  #reportUnfinished(): void {
    const { context } = this;
    const cause: Reason | undefined =
      context.status.stopping ?? (context.status.problems.length > 0 ? { kind: "unreached" } : undefined);
    for (const failure of context.status.failures) {
      context.report({ ...(failure.retired ? failure : (this.#approved.get(failure) ?? failure)), failed: true });
    }
    for (const change of this.#approved.all()) {
      if (context.reported(change)) continue;
      const { urn, kind, type, parent, key, retired, action } = change;
      const subject = { urn, kind, type, parent, key, retired, diff: [] };
      if (context.options.mode === "refresh-only" || (action === "same" && !change.movedFrom)) {
        context.report({ ...change, reason: action === "same" ? undefined : change.reason });
      } else if (cause) context.report({ ...subject, action: "skipped", reason: cause });
      else if (this.#gaveUp) context.report({ ...subject, action: "deferred", reason: { kind: "next-round" } });
    }
  }
}
