/**
 * Carries out the order that the approved plans give. When a step is about to start, the deletes that must precede it
 * are gathered from the graph and run as one batch. An object is in one batch at most, and a batch waits only for
 * earlier batches and for steps that have begun, so nothing can deadlock.
 */
import { DependencyGraph, type GraphNode, isLink } from "../ledger/graph.ts";
import { CairnError } from "../model/errors.ts";
import type { Goal, GoalResult } from "../model/goal.ts";
import type { Change, Plan, Trigger } from "../model/plan.ts";
import type { Reason } from "../model/reason.ts";
import type { ResourceState } from "../model/resource.ts";
import { packageOf, type Urn } from "../model/urn.ts";
import { containsSecret } from "../model/value.ts";
import type { PlanContext } from "./context.ts";
import type { Decision, ManagedDecision } from "./decision.ts";
import { Deleter, type PendingDelete } from "./deleter.ts";
import { deletesFirst, isCertainDelete } from "./order-draft.ts";
import { leftOut } from "./order-replacements.ts";
import { RenameAdvice } from "./renames.ts";
import { keepUndeclared, Restoring } from "./restoring.ts";
import { Halted } from "./run-status.ts";
import type { Order } from "./stage.ts";

/** How long a delete waits for the program to declare its provider, before it uses the stored settings. */
const PROVIDER_WAIT_MS = 2000;

/** Gives what went wrong, if anything did. It never rejects. */
type Batch = Promise<{ error: unknown } | undefined>;

interface Sweep {
  nodes: Set<GraphNode>;
  pending: PendingDelete[];
  /** The nodes that earlier batches have dealt with. */
  earlier: Map<GraphNode, Batch>;
}

export class EarlyDeletes implements Order {
  readonly #context: PlanContext;
  /** The last approved change of each object that is to be deleted or replaced. */
  readonly #approved = new Map<number, Change>();
  readonly #displaced = new Map<string, number[]>();
  readonly #batches = new Map<number, Batch>();
  readonly #gone = new Map<number, Change>();
  /** The objects whose goals have gone ahead without deleting them. */
  readonly #kept = new Set<number>();
  readonly #steps = new Map<number, Promise<unknown>>();
  /** The providers whose stored settings may not serve, by key, until the program has declared them. */
  readonly #providersToCome = new Map<number, PromiseWithResolvers<void>>();
  readonly #advice = new RenameAdvice();
  /** The packages with an object that would go before their creates if its delete were certain. */
  #undecided = new Set<string>();
  #recorded: ResourceState[] = [];
  #creates: Change[] = [];
  #graph?: DependencyGraph;
  #restoring?: Restoring;
  #swept = newSweeps();
  #beforeCreates = new Map<string, number[]>();
  #clearedPackages = new Map<string, Promise<unknown>>();

  constructor(context: PlanContext) {
    this.#context = context;
  }

  /** The objects as they were when the last plan was approved. */
  get graph(): DependencyGraph {
    this.#graph ??= new DependencyGraph(this.#recorded);
    return this.#graph;
  }

  get isRestoring(): boolean {
    return this.#restoring !== undefined;
  }

  /** Takes the order of an approved plan. No step may be running. */
  adopt(plan: Plan): void {
    const { ledger, goals } = this.#context;
    for (const change of plan.changes) {
      const { key, urn, action } = change;
      if (change.displaces) this.#displaced.set(urn, change.displaces);
      else this.#displaced.delete(urn);
      if (key === undefined) continue;
      this.#kept.delete(key);
      if (change.kind === "managed" && (action === "replace" || action === "delete")) this.#approved.set(key, change);
      else this.#approved.delete(key);
      const stored = change.kind === "provider" && !goals.get(urn)?.result ? ledger.get(key) : undefined;
      const mayExpire = stored && (stored.unstored || containsSecret(stored.inputs));
      if (stored && (action === "update" || (mayExpire && (action === "same" || action === "replace"))))
        this.#providersToCome.set(key, Promise.withResolvers());
    }
    this.#recorded = ledger.objects();
    this.#creates = plan.changes.filter(({ action }) => action === "create");
    this.#graph = undefined;
    this.#swept = newSweeps();
    this.#clearedPackages = new Map();
    const first = [...this.#approved].filter(([, { action, goesBefore }]) => {
      return action === "delete" && goesBefore?.includes("create");
    });
    const byPackage = Map.groupBy(first, ([, { type }]) => packageOf(type));
    this.#beforeCreates = new Map([...byPackage].map(([pkg, entries]) => [pkg, entries.map(([key]) => key)]));
    const doubted = [...this.#approved].filter(([key, change]) => {
      return (
        change.action === "delete" &&
        change.uncertain &&
        (plan.steering.deleteFirst || ledger.get(key)?.deleteFirst) &&
        ledger.get(key)
      );
    });
    this.#undecided = new Set(doubted.map(([, { type }]) => packageOf(type)));
    this.#advice.adopt(plan);
  }

  deleting(key: number): Promise<unknown> | undefined {
    return this.#batches.get(key);
  }

  deleted(key: number): Change | undefined {
    return this.#gone.get(key);
  }

  /**
   * After a failure, limits the run to making again what it has begun to delete, and halts it once that is done.
   * Gives false, and does nothing, if there is no such object.
   */
  restore(cause: Reason, failed?: Urn): boolean {
    if (this.#restoring) return true;
    if (this.#batches.size === 0) return false;
    const progress = {
      graph: this.graph,
      approved: this.#approved,
      creates: this.#creates,
      asked: [...this.#batches.keys()],
    };
    const restoring = new Restoring(this.#context, progress, failed);
    if (restoring.isOver) return false;
    this.#restoring = restoring;
    this.#context.status.limit(cause, (operation, key) => restoring.allows(operation, key));
    return true;
  }

  programFailed(): void {
    keepUndeclared(this.#context, this.#approved, { kind: "program-failed" });
  }

  /** Whether an approved plan lets another step delete the object. */
  mayGoEarly(key: number): boolean {
    return this.#approved.get(key)?.goesBefore !== undefined;
  }

  /** Whether a delete that is to precede this create was held back by doubt, which a new preview may lift. */
  hasUndecidedDeletes({ type }: Change): boolean {
    return this.#undecided.has(packageOf(type));
  }

  adviceOnFailedCreate(goal: Goal): string | undefined {
    const { ledger, goals } = this.#context;
    return this.#advice.on(goal, (key) => {
      const object = ledger.get(key);
      return object !== undefined && !goals.of(object);
    });
  }

  async carryOut(given: Decision, execute: (decision: Decision) => Promise<GoalResult>): Promise<GoalResult> {
    const key = given.prior?.key ?? -1;
    const decision = given.kind === "managed" ? this.#inApprovedOrder(given) : given;
    this.#restoring?.declared(key);
    try {
      if (decision.kind === "managed" && decision.plan.action !== "same") await this.#makeWay(decision);
      const step = execute(decision);
      this.#steps.set(key, step);
      return await step;
    } finally {
      this.#restoring?.concluded(key);
      const { status } = this.#context;
      if (this.#restoring?.isOver && status.stopping) status.halt(status.stopping);
      this.#steps.delete(key);
      this.#providersToCome.get(key)?.resolve();
    }
  }

  #inApprovedOrder(decision: ManagedDecision): ManagedDecision {
    const { change, prior } = decision;
    if (!prior || prior.absent) return decision;
    const approved = this.#approved.get(prior.key);
    const replaces = change.action === "replace" && approved?.action === "replace" && !change.retains;
    const ordered = replaces ? { ...change, order: approved.order } : change;
    if (approved && !deletesFirst(ordered)) this.#kept.add(prior.key);
    return { ...decision, change: ordered };
  }

  async #makeWay({ change, plan, prior }: ManagedDecision): Promise<void> {
    if (this.#approved.size === 0) return;
    if (plan.action === "update") return this.#clear("update", this.#nodesOf([prior?.key ?? -1]));
    const pkg = packageOf(change.type);
    const first = this.#beforeCreates.get(pkg);
    if (first && !this.#clearedPackages.has(pkg)) {
      // A failure is reported where it happens. It stops this create only if it stops the run.
      const cleared = this.#clear("create", this.#nodesOf(first)).catch((error: unknown) => error);
      this.#clearedPackages.set(pkg, cleared);
    }
    const failure = await this.#clearedPackages.get(pkg);
    // What a stopping run has not deleted may be in the way, and only a missing object is worth that risk.
    if (failure instanceof Halted && !prior?.absent) throw failure;
    const own = prior && !prior.absent && deletesFirst(change) ? [prior.key] : [];
    const displaced = (this.#displaced.get(change.urn) ?? []).filter((key) => deletesFirst(this.#approved.get(key)));
    const keys = [...own, ...displaced.filter((key) => !this.#kept.has(key))];
    if (keys.length > 0) await this.#clear("replace", this.#nodesOf(keys));
  }

  #nodesOf(keys: number[]): GraphNode[] {
    return keys.flatMap((key) => this.graph.get(key) ?? []);
  }

  /** Deletes those of the objects that the plan deletes, and all that the plan puts before them. */
  async #clear(trigger: Trigger, starts: GraphNode[]): Promise<void> {
    const sweep = this.#sweep(trigger, starts);
    const batch = this.#run(sweep);
    for (const node of sweep.nodes) this.#swept[trigger].set(node, batch);
    for (const { object } of sweep.pending) this.#batches.set(object.key, batch);
    const failure = await batch;
    if (failure) throw failure.error;
  }

  /** @throws `target_incomplete` if an object would be deleted whose successor can no longer be made. */
  #sweep(trigger: Trigger, starts: GraphNode[]): Sweep {
    const { goals, ledger } = this.#context;
    const sweep: Sweep = { nodes: new Set(), pending: [], earlier: new Map() };
    const given = new Set(starts);
    const reached = new Set(starts);
    for (const node of reached) {
      const key = node.object?.key ?? -1;
      const swept = this.#swept[trigger].get(node);
      const earlier = this.#batches.get(key) ?? swept;
      if (earlier) sweep.earlier.set(node, earlier);
      if (swept) continue;
      const object = isLink(node) ? undefined : ledger.get(key);
      const change = object && !object.absent && !this.#kept.has(key) ? this.#approved.get(key) : undefined;
      const due = (given.has(node) && trigger !== "update") || change?.goesBefore?.includes(trigger);
      const declared = object && !object.retired ? goals.of(object) : undefined;
      const goes = due && (deletesFirst(change) || (isCertainDelete(change) && !declared));
      if (object && change && goes && !earlier) {
        if (declared && declared.status !== "pending")
          throw new CairnError(leftOut(declared.goal.urn, { kind: "delete-first-for", urn: urnOf(starts) }));
        sweep.pending.push({ object, change });
      }
      // Only a replacement reaches past an object that stays.
      if (!(trigger === "replace" || isLink(node) || given.has(node) || goes || earlier)) continue;
      sweep.nodes.add(node);
      for (const dependent of node.dependents) reached.add(dependent);
    }
    return sweep;
  }

  async #run({ nodes, pending, earlier }: Sweep): Batch {
    const context = this.#context;
    const running = [...nodes].flatMap(({ object }) => (object && this.#steps.get(object.key)) ?? []);
    for (const [{ object }, batch] of earlier) {
      const failure = await batch;
      if (failure && !this.#gone.has(object?.key ?? -1)) return failure;
    }
    if (pending.length === 0) return undefined;
    await Promise.allSettled(running);
    await this.#awaitProviders(pending, nodes);
    let failure: { error: unknown } | undefined;
    try {
      const deleter = new Deleter(context, await context.twins.withHeirs(pending));
      await deleter.run([...nodes], {
        gone: ({ object, change }) => {
          this.#gone.set(object.key, change);
          const awaitsSuccessor = change.action === "replace";
          context.report(
            awaitsSuccessor ? { ...change, action: "delete", reason: { kind: "deleted-for-replacement" } } : change,
          );
        },
        kept: ({ change }, _reason, error) => {
          if (error === undefined) return;
          failure ??= { error };
          context.status.failResource(change, error);
          context.stage.failed(change.urn);
        },
      });
    } catch (error) {
      return { error };
    }
    return pending.every(({ object }) => this.#gone.has(object.key)) ? undefined : (failure ?? { error: new Halted() });
  }

  /** A provider that is itself behind what is deleted can't be declared yet, so it is not waited for. */
  async #awaitProviders(pending: PendingDelete[], nodes: Set<GraphNode>): Promise<void> {
    if (this.#providersToCome.size === 0) return;
    const providers = new Set(this.#nodesOf(pending.map(({ object }) => object.key)).flatMap(({ uses }) => uses));
    const toCome = [...providers].flatMap(
      (node) => (!nodes.has(node) && this.#providersToCome.get(node.object?.key ?? -1)) || [],
    );
    if (toCome.length === 0) return;
    const giveUp = setTimeout(() => {
      for (const { resolve } of toCome) resolve();
    }, PROVIDER_WAIT_MS);
    await Promise.all(toCome.map(({ promise }) => promise));
    clearTimeout(giveUp);
  }
}

/** For each sort of step: the batch that has dealt with all that is behind a node. */
function newSweeps(): Record<Trigger, Map<GraphNode, Batch>> {
  return { replace: new Map(), update: new Map(), create: new Map() };
}

function urnOf([first]: GraphNode[]): string {
  return first?.object?.urn ?? "";
}
