import type { Entry, Journal } from "../ledger/journal.ts";
import { Ledger } from "../ledger/ledger.ts";
import { diffProperties } from "../model/diff.ts";
import { CairnError, type Problem } from "../model/errors.ts";
import type { Change, Plan } from "../model/plan.ts";
import type { StackState } from "../model/resource.ts";
import { describeUrn, stackUrn, type Urn } from "../model/urn.ts";
import { Approvals } from "./approval.ts";
import { ChangeList, type Listed } from "./change-list.ts";
import { type Environment, PlanContext } from "./context.ts";
import type { Decision, ManagedDecision } from "./decision.ts";
import { Deleter } from "./deleter.ts";
import { countSteps, planNextRound, roundOf } from "./next-round.ts";
import { interruptedCreates, unfinished } from "./preview.ts";
import type { Outcome } from "./provider.ts";
import { entriesOf } from "./refresh.ts";
import { type Held, Rounds } from "./rounds.ts";
import type { Ending, Source } from "./source.ts";
import type { Operation, Stage } from "./stage.ts";
import { type Leftovers, spareWhatIsUsed, stay } from "./staying.ts";
import { Steps } from "./steps.ts";
import { planLeftovers } from "./undeclared.ts";
import { walk } from "./walk.ts";

interface ApplySpec {
  env: Environment;
  source: Source;
  /** The state that the plan was made from. */
  state: StackState;
  /** The approved plan. */
  plan: Plan;
  unchanged?: Map<Urn, ManagedDecision>;
  journal: Journal;
  continueOnError?: boolean;
  /** Approves a further round. Without it there is none, and a changed known value is an error. */
  approve?(plan: Plan): Promise<boolean>;
  /** Whether a further round also shows what lies behind the held goals, at the cost of another preview. */
  lookAhead?: boolean;
  /** How long the program must be idle before held goals are taken to be all that there are. */
  idleMs: number;
}

interface Applied {
  state: StackState;
  /** The last approved round, with each resource under what became of it, and the outputs as they now are. */
  outcome: Plan & { changes: Listed[] };
  problems: Problem[];
  /** Whether another round remains. */
  pending: boolean;
}

/** Runs the source for real, and carries out what has been approved, round by round. Never throws for a fault in the run. */
export async function apply(spec: ApplySpec): Promise<Applied> {
  const run = new LiveRun(spec);
  await using _context = run.context;
  return await run.toTheEnd();
}

/** The stage of an apply. */
class LiveRun implements Stage {
  readonly live = true;
  readonly context: PlanContext;
  readonly #spec: ApplySpec;
  readonly #steps: Steps;
  readonly #rounds: Rounds;
  readonly #approvals = new Approvals();
  readonly #approved = new ChangeList();
  readonly #outcomes = new ChangeList();
  /** For each goal that its provider deferred: how many steps had ended when it was last asked again. */
  readonly #retried = new Map<Urn, number>();
  readonly #objections = new WeakMap<Decision, string>();
  #plan: Plan;
  #gaveUp = false;

  constructor(spec: ApplySpec) {
    const { env, source, plan, unchanged } = spec;
    const ledger = new Ledger(spec.state);
    this.#spec = spec;
    this.#plan = plan;
    this.context = new PlanContext({
      env,
      source,
      steering: plan.steering,
      seed: plan.seed,
      ledger,
      stage: this,
      unchanged,
    });
    this.#steps = new Steps(this.context, spec.journal);
    this.#rounds = new Rounds(spec.idleMs, (held) => this.#nextRound(held));
    this.context.onHalt(() => this.#rounds.end());
  }

  async toTheEnd(): Promise<Applied> {
    const { context } = this;
    const { mode } = context.steering;
    const root = stackUrn(context.source.stack, context.source.project);
    const before = context.ledger.current(root)?.outputs ?? {};
    let ending: Ending = { complete: false, problems: [], skipped: [] };
    try {
      await this.#adopt(this.#plan);
      if (!context.halted) context.headStart = context.instances.startFor(this.#plan.changes);
      ending = await walk(context, { dryRun: mode !== "normal", ended: () => this.#rounds.end() });
      if (mode !== "refresh-only" && !context.halted) await this.#deleteLeftovers(ending);
      const vanished = context.ledger.objects().filter(({ absent }) => absent === "vanished");
      await this.record(vanished.map(({ key }) => ({ op: "remove", key })));
    } catch (error) {
      context.fail(error);
    }
    if (context.problems.length === 0 && (context.halted || !ending.complete))
      context.problems.push(unfinished(context));

    const changes = this.#finalChanges();
    const outputs = context.ledger.current(root)?.outputs ?? {};
    const outcome = {
      ...this.#plan,
      changes,
      drift: context.drift,
      skippedCallbacks: mode === "normal" && ending.skipped !== "untracked" ? ending.skipped : [],
      interrupted: interruptedCreates(context.ledger),
      renames: [],
      outputs,
      outputDiff: diffProperties(before, outputs),
    };
    const pending = this.#gaveUp || changes.some(({ action }) => action === "deferred");
    return { state: context.ledger.state(), outcome, problems: context.problems, pending };
  }

  record(entries: Entry[]): Promise<void> {
    return this.#steps.record(entries);
  }

  perform(operation: Operation): Promise<Outcome> {
    return this.#steps.perform(operation);
  }

  admits(decision: Decision): boolean {
    const { urn } = decision.change;
    if (decision.kind === "leave")
      return !decision.providerAsked || this.#retried.get(urn) === Number.POSITIVE_INFINITY;
    const objection = this.#approvals.objection(decision);
    if (objection?.mismatch && !this.#spec.approve) {
      const hint =
        "The program must give the same values when it runs again: look for the time, or for randomness. Then make a new plan.";
      throw new CairnError({ code: "plan_mismatch", message: objection.reason, hint });
    }
    if (objection) this.#objections.set(decision, objection.reason);
    return objection === undefined;
  }

  async hold(decision: Decision): Promise<string | undefined> {
    const reason = await this.#rounds.hold(
      decision,
      this.#objections.get(decision) ?? decision.change.reason ?? "it has to wait",
    );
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
    if (!this.#spec.continueOnError) this.context.halt(`${describeUrn(urn)} failed`);
  }

  report(change: Change): void {
    this.#outcomes.set(change);
  }

  /** Takes a plan as approved: records what it read, and lets its changes through. */
  async #adopt(plan: Plan): Promise<void> {
    const { context } = this;
    this.#plan = plan;
    this.#approvals.add(plan.changes);
    for (const change of plan.changes) this.#approved.set(change);
    for (const change of plan.drift) context.drift.push(change);
    context.env.emit({ event: "phase", phase: "applying", round: plan.round, steps: countSteps(plan.changes) });
    const written = plan.observations.map((observation) => {
      context.reads.set(observation.key, Promise.resolve(undefined));
      return this.record(entriesOf(context.ledger, observation));
    });
    await Promise.all(written);
  }

  async #nextRound(held: Held[]): Promise<Held[]> {
    const deferred = held.filter(({ decision }) => decision.kind === "leave");
    const unapproved = held.filter(({ decision }) => decision.kind !== "leave");
    // A provider that deferred is asked again whenever something has changed, and for the last time when nothing can.
    const due = deferred.filter(({ decision }) => this.#retried.get(decision.change.urn) !== this.#steps.finished);
    if (due.length > 0 || unapproved.length === 0) {
      const waking = new Set(due.length > 0 ? due : deferred);
      for (const { decision, wake } of waking) {
        this.#retried.set(decision.change.urn, due.length > 0 ? this.#steps.finished : Number.POSITIVE_INFINITY);
        wake();
      }
      return held.filter((item) => !waking.has(item));
    }
    const { lookAhead = false } = this.#spec;
    if (!(await this.#ask(() => planNextRound(this.context, this.#plan, unapproved, lookAhead)))) {
      this.#rounds.end();
      return held;
    }
    for (const { wake } of unapproved) wake();
    return deferred;
  }

  async #ask(makePlan: () => Promise<Plan> | Plan): Promise<boolean> {
    const { context } = this;
    if (!this.#spec.approve || context.halted) return false;
    try {
      const plan = await makePlan();
      if (!(await this.#spec.approve(plan))) return false;
      await this.#adopt(plan);
      return true;
    } catch (error) {
      context.fail(error);
      context.halt("the next round could not be planned or approved");
      return false;
    }
  }

  async #deleteLeftovers(ending: Ending): Promise<void> {
    const { context } = this;
    const faults = context.failed.length;
    const planned = await planLeftovers(context, { ...ending, complete: ending.complete && !this.#gaveUp });
    if (context.failed.length > faults) return context.halt("a delete could not be planned");
    const { doomed, staying } = await this.#approveDeletes(planned);
    for (const change of staying) if (change.kind === "managed") this.report(change);
    const deleter = new Deleter(context, doomed);
    await deleter.reserve();
    await context.tracker.noMoreGoals();
    await deleter.run({
      gone: ({ change }) => this.report(change),
      kept: ({ object, change }, reason, error) => {
        if (error === undefined)
          return void (object.kind === "managed" && this.report(stay(object, "skipped", reason)));
        context.fail(error, { urn: object.urn });
        context.failed.push(change);
        this.failed(object.urn);
      },
    });
  }

  /** Deletes that no plan has shown are one more round. If that is refused, the others still go ahead. */
  async #approveDeletes(leftovers: Leftovers): Promise<Leftovers> {
    const { doomed, staying } = leftovers;
    const unapproved = new Set(doomed.filter(({ object, change }) => !this.#approvals.allowsDelete(object, change)));
    if (unapproved.size === 0) return leftovers;
    const changes = [...unapproved].map(({ change }) => change);
    if (await this.#ask(() => roundOf(this.#plan, changes))) return leftovers;
    this.#gaveUp = true;
    const waiting = [...unapproved].map(({ object }) =>
      stay(object, "deferred", "its delete was not in the approved plan"),
    );
    const rest = doomed.filter((item) => !unapproved.has(item));
    return spareWhatIsUsed(this.context, { doomed: rest, staying: [...staying, ...waiting] });
  }

  /** What was approved and never reached is skipped, with the cause. */
  #finalChanges(): Listed[] {
    const { context } = this;
    const cause = context.halted ?? (context.problems.length > 0 ? "the run did not get to it" : undefined);
    for (const failure of context.failed) {
      this.#outcomes.set({ ...(failure.retired ? failure : (this.#approved.get(failure) ?? failure)), failed: true });
    }
    for (const change of this.#approved.all()) {
      if (this.#outcomes.get(change)) continue;
      const { urn, kind, type, parent, key, retired, action } = change;
      const subject = { urn, kind, type, parent, key, retired, diff: [] };
      if (context.steering.mode === "refresh-only" || (action === "same" && !change.movedFrom)) {
        this.report({ ...change, reason: action === "same" ? undefined : change.reason });
      } else if (cause) this.report({ ...subject, action: "skipped", reason: cause });
      else if (this.#gaveUp) this.report({ ...subject, action: "deferred", reason: "it waits for another round" });
    }
    return this.#outcomes.all();
  }
}
