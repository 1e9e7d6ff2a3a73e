/**
 * A failure stops a run, but an object that has been deleted for its replacement would then stay missing, although
 * the failure has nothing to do with it. So the run goes on until those successors are made. It starts no delete but
 * those that they wait for, and other steps only while one of them, not yet declared, may need any.
 */
import type { DependencyGraph, GraphNode } from "../ledger/graph.ts";
import type { Change } from "../model/plan.ts";
import type { Urn } from "../model/urn.ts";
import { deletesFirst } from "./order-draft.ts";

interface RestoringSpec {
  graph: DependencyGraph;
  /** The approved deletes and replacements, by key. */
  approved: ReadonlyMap<number, Change>;
  /** The keys of the objects whose deletes have begun, and whose successors have not been made. */
  missing: number[];
  /** Set if an undeclared object has been deleted for a create of its type, which may be its successor. */
  renaming: boolean;
  /** Absent if it was the program that failed. */
  failed?: Urn;
  isDeclared(key: number): boolean;
}

export class Restoring {
  /** The keys of the objects whose successors are still to be made. */
  readonly #owed = new Set<number>();
  readonly #undeclared = new Set<number>();
  readonly #deletes = new Set<number>();
  readonly #renaming: boolean;

  constructor({ graph, approved, missing, renaming, failed, isDeclared }: RestoringSpec) {
    this.#renaming = renaming;
    const blocked = new Set(graph.nodes.filter(({ object }) => failed !== undefined && object?.urn === failed));
    for (const node of blocked) for (const dependent of node.dependents) blocked.add(dependent);
    const starts = missing.flatMap((key) => graph.get(key) ?? []).filter((node) => !blocked.has(node));
    const begun = new Set(missing);
    const going = deletesAwaitedBy(starts, approved).filter((node) => !begun.has(keyOf(node)));
    const isReplaced = (node: GraphNode): boolean => approved.get(keyOf(node))?.action === "replace";
    // One missing object is not worth another that can't be made again.
    const allowed = going.some((node) => blocked.has(node) && isReplaced(node)) ? [] : going;
    for (const node of [...starts, ...allowed]) {
      const key = keyOf(node);
      this.#deletes.add(key);
      if (isReplaced(node)) this.#owed.add(key);
      if (isReplaced(node) && !isDeclared(key)) this.#undeclared.add(key);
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
