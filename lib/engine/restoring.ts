/**
 * A failure stops a run, but an object that has been deleted for its replacement would then stay missing, although
 * the failure has nothing to do with it. So the run goes on until those successors are made. It starts no delete but
 * those that they wait for, and other steps only while one of them, not yet declared, may need any.
 */
import type { DependencyGraph, GraphNode } from "../ledger/graph.ts";
import type { Change } from "../model/plan.ts";
import type { Reason } from "../model/reason.ts";
import type { Urn } from "../model/urn.ts";
import type { PlanContext } from "./context.ts";
import { deletesFirst } from "./order-draft.ts";

type Parts = Pick<PlanContext, "ledger" | "goals" | "status">;

/** How far a run has got with the deletes that go before other steps. */
export interface DeleteProgress {
  graph: DependencyGraph;
  /** The approved deletes and replacements, by key. */
  approved: ReadonlyMap<number, Change>;
  creates: Change[];
  /** The keys of the objects that a step has asked to have deleted. */
  asked: number[];
}

export class Restoring {
  /** The keys of the objects whose successors are still to be made. */
  readonly #owed = new Set<number>();
  readonly #undeclared = new Set<number>();
  readonly #deletes = new Set<number>();
  /** Set if an undeclared object has been deleted ahead of a create of its type, which may be its successor. */
  readonly #renaming: boolean;

  /** `failed` is absent if it was the program that failed. */
  constructor(context: Parts, { graph, approved, creates, asked }: DeleteProgress, failed?: Urn) {
    const { ledger } = context;
    const isReplaced = (key: number): boolean => approved.get(key)?.action === "replace";
    const begun = new Set(asked.filter((key) => hasBegun(context, key)));
    const gone = new Set([...begun].flatMap((key) => (isReplaced(key) ? [] : approved.get(key)?.type)));
    this.#renaming = creates.some(({ urn, type }) => gone.has(type) && urn !== failed && !ledger.current(urn));

    const blocked = new Set(graph.nodes.filter(({ object }) => failed !== undefined && object?.urn === failed));
    for (const node of blocked) for (const dependent of node.dependents) blocked.add(dependent);
    const missing = [...begun].flatMap((key) => (isReplaced(key) && ledger.get(key) && graph.get(key)) || []);
    const starts = missing.filter((node) => !blocked.has(node));
    const going = deletesAwaitedBy(starts, approved).filter((node) => !begun.has(keyOf(node)));
    // One missing object is not worth another that can't be made again.
    const allowed = going.some((node) => blocked.has(node) && isReplaced(keyOf(node))) ? [] : going;
    for (const key of [...starts, ...allowed].map(keyOf)) {
      this.#deletes.add(key);
      if (isReplaced(key)) this.#owed.add(key);
      if (isReplaced(key) && !isDeclared(context, key)) this.#undeclared.add(key);
    }
  }

  get isOver(): boolean {
    return this.#owed.size === 0 && !this.#renaming;
  }

  /** Whether a step may start, given the key of the resource's recorded object. */
  allows(operation: "delete" | "change", key = -1): boolean {
    if (operation === "delete") return this.#deletes.has(key);
    return this.#owed.has(key) || this.#undeclared.size > 0 || this.#renaming;
  }

  declared(key: number): void {
    this.#undeclared.delete(key);
  }

  concluded(key: number): void {
    this.#owed.delete(key);
  }
}

/** Once the program has failed, an object that it has not declared could not be made again, and is not deleted. */
export function keepUndeclared(context: Parts, approved: DeleteProgress["approved"], cause: Reason): void {
  const isAtRisk = (key = -1): boolean => approved.get(key)?.action === "replace" && !isDeclared(context, key);
  if ([...approved].some(([key, { goesBefore }]) => goesBefore && isAtRisk(key)))
    context.status.limit(cause, (operation, key) => operation !== "delete" || !isAtRisk(key));
}

function hasBegun({ ledger }: Parts, key: number): boolean {
  const object = ledger.get(key);
  return !object || object.absent === "replacing" || ledger.intent(key)?.operation === "delete";
}

function isDeclared({ ledger, goals }: Parts, key: number): boolean {
  const object = ledger.get(key);
  return !object || goals.of(object) !== undefined;
}

/** The delete-first replacements that the objects depend on, with all that goes before those, and so on for each. */
function deletesAwaitedBy(starts: GraphNode[], approved: ReadonlyMap<number, Change>): GraphNode[] {
  const going = new Set<GraphNode>();
  const [above, below] = [new Set(starts), new Set<GraphNode>()];
  for (const node of above) {
    for (const used of node.uses) above.add(used);
    if (!deletesFirst(approved.get(keyOf(node)))) continue;
    going.add(node);
    const queue = below.has(node) ? [] : [node];
    for (const each of queue) {
      for (const dependent of each.dependents.filter((one) => !below.has(one))) {
        below.add(dependent);
        queue.push(dependent);
        const change = approved.get(keyOf(dependent));
        if (!change?.goesBefore?.includes("replace")) continue;
        going.add(dependent);
        if (change.action === "replace") above.add(dependent);
      }
    }
  }
  return [...going];
}

function keyOf({ object }: GraphNode): number {
  return object?.key ?? -1;
}
