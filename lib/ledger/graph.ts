/**
 * The recorded objects as a graph without cycles. A list of dependencies that many objects share is one node between
 * them and its members, so the graph grows with the state, and not with the number of pairs.
 */
import type { ResourceState } from "../model/resource.ts";
import { Uses } from "./references.ts";

export interface GraphNode {
  /** Absent for a shared list. */
  readonly object?: ResourceState;
  uses: GraphNode[];
  readonly dependents: GraphNode[];
}

export class DependencyGraph {
  /** Each node comes after all that it uses. */
  readonly nodes: GraphNode[];
  readonly #byKey = new Map<number, GraphNode>();

  constructor(objects: ResourceState[]) {
    const byUrn = Map.groupBy(objects, ({ urn }) => urn);
    const uses = new Uses((urn) => byUrn.get(urn) ?? []);
    const lists = new Map<Set<ResourceState>, GraphNode>();
    const nodeOf = ({ key }: ResourceState): GraphNode => this.#byKey.get(key) as GraphNode;
    for (const object of objects) this.#byKey.set(object.key, { object, uses: [], dependents: [] });
    for (const object of objects) {
      const { own, common } = uses.of(object);
      const node = nodeOf(object);
      node.uses = own.map(nodeOf);
      for (const members of common) {
        const list = lists.get(members) ?? { uses: [...members].map(nodeOf), dependents: [] };
        lists.set(members, list);
        node.uses.push(list);
      }
    }
    this.nodes = sorted(objects.toSorted((a, b) => b.key - a.key).map(nodeOf));
    for (const node of this.nodes) for (const used of node.uses) used.dependents.push(node);
  }

  get(key: number): GraphNode | undefined {
    return this.#byKey.get(key);
  }
}

/** Whether the node only links others: it is a list, a record that no provider manages, or an object that is gone. */
export function isLink({ object }: GraphNode): boolean {
  return object?.kind !== "managed" || object.absent !== undefined;
}

/**
 * Sorts depth first, and drops each edge that closes a cycle. A state that was edited by hand or left by failed runs
 * can have one, and it too must be possible to change and to destroy.
 */
function sorted(starts: GraphNode[]): GraphNode[] {
  const order: GraphNode[] = [];
  const marks = new Map<GraphNode, "open" | "done">();
  for (const start of starts) {
    if (marks.has(start)) continue;
    marks.set(start, "open");
    const path = [{ node: start, next: 0 }];
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const used = top.node.uses[top.next];
      if (!used) {
        marks.set(top.node, "done");
        order.push(top.node);
        path.pop();
      } else if (marks.get(used) === "open") top.node.uses.splice(top.next, 1);
      else if (marks.has(used)) top.next++;
      else {
        marks.set(used, "open");
        path.push({ node: used, next: 0 });
      }
    }
  }
  return order;
}
