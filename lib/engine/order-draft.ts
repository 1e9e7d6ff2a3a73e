import { type DependencyGraph, type GraphNode, isLink } from "../ledger/graph.ts";
import type { Problem } from "../model/errors.ts";
import type { Goal } from "../model/goal.ts";
import type { Change, ReplaceOrder, Trigger } from "../model/plan.ts";
import { allReasons, type Reason } from "../model/reason.ts";
import type { Urn } from "../model/urn.ts";

export type Replacement = Change & { action: "replace" };

/** A plan's changes while they are being ordered. It works on copies, and leaves the given changes as they are. */
export class Draft {
  readonly graph: DependencyGraph;
  readonly goals: ReadonlyMap<Urn, Goal>;
  readonly changes: Change[];
  readonly #places = new Map<number, number>();
  readonly #problems: Problem[] = [];

  constructor(graph: DependencyGraph, changes: Change[], goals: Goal[]) {
    this.graph = graph;
    this.goals = new Map(goals.map((goal) => [goal.urn, goal]));
    this.changes = [...changes];
    for (const [place, { key }] of changes.entries()) if (key !== undefined) this.#places.set(key, place);
  }

  /** What becomes of the node's object. A link has no change that matters to the order. */
  changeOf(node: GraphNode): Change | undefined {
    return isLink(node) ? undefined : this.changes[this.#places.get(node.object?.key ?? -1) ?? -1];
  }

  /** The order that the program gives the resource, if it gives one. */
  explicitOrder({ urn }: Change): ReplaceOrder | undefined {
    const given = this.goals.get(urn)?.deleteBeforeReplace;
    return given === undefined ? undefined : given ? "delete-first" : "create-first";
  }

  /** Takes the place of the node's change. The reason follows the one that the change has. */
  revise(node: GraphNode, change: Change, reason?: Reason): Change {
    const revised = reason ? { ...change, reason: allReasons(change.reason, reason) } : change;
    this.changes[this.#places.get(node.object?.key ?? -1) as number] = revised;
    return revised;
  }

  /** Lets the node's delete go before a step of this sort. A delete says why it goes early, once. */
  goesBefore(node: GraphNode, trigger: Trigger, reason: Reason): void {
    const change = this.changeOf(node) as Change;
    const goesBefore = [...(change.goesBefore ?? []), trigger];
    this.revise(node, { ...change, goesBefore }, change.action === "delete" && !change.goesBefore ? reason : undefined);
  }

  refuse(problems: Problem[]): void {
    this.#problems.push(...problems);
  }

  finish(): { changes: Change[]; problems: Problem[] } {
    return { changes: this.changes, problems: this.#problems };
  }
}

/** Whether the change is a replacement whose old object is deleted. One that is retained need not make way. */
export function isReplacement(change: Change | undefined): change is Replacement {
  return change?.action === "replace" && !change.retains;
}

export function deletesFirst(change: Change | undefined): boolean {
  return isReplacement(change) && change.order === "delete-first";
}

export function isCertainDelete(change: Change | undefined): boolean {
  return change?.action === "delete" && !change.uncertain;
}
