import type { GraphNode } from "../ledger/graph.ts";
import type { ResourceState } from "../model/resource.ts";

interface Waiting {
  dependents: number;
  blockedBy?: ResourceState;
}

/**
 * Gives whether the object is gone, and is told of a dependent that is not. It must not throw. It may call `goOn` to
 * let what the object uses start before it ends.
 */
type Visit = (key: number, blockedBy: ResourceState | undefined, goOn: () => void) => Promise<boolean>;

/**
 * Visits the objects with these keys, each after all of them that depend on it, up to `most` at once.
 * The other nodes only pass the order on.
 */
export function inDeleteOrder(
  nodes: GraphNode[],
  keys: ReadonlySet<number>,
  most: number,
  visit: Visit,
): Promise<void> {
  const waiting = new Map<GraphNode, Waiting>(nodes.map((node) => [node, { dependents: 0 }]));
  for (const { uses } of nodes) {
    for (const used of uses) {
      const entry = waiting.get(used);
      if (entry) entry.dependents++;
    }
  }
  const free = nodes.filter((node) => waiting.get(node)?.dependents === 0);
  const pass = ({ uses }: GraphNode, blockedBy: ResourceState | undefined): void => {
    for (const used of uses) {
      const entry = waiting.get(used);
      if (!entry) continue;
      entry.blockedBy ??= blockedBy;
      if (--entry.dependents === 0) free.push(used);
    }
  };
  return new Promise((resolve) => {
    let running = 0;
    let started = 0;
    const fill = (): void => {
      while (running < most && started < free.length) {
        const node = free[started++] as GraphNode;
        const { blockedBy } = waiting.get(node) as Waiting;
        if (!node.object || !keys.has(node.object.key)) {
          pass(node, blockedBy);
          continue;
        }
        running++;
        let passed = false;
        const goOn = (): void => {
          passed = true;
          pass(node, undefined);
          fill();
        };
        void visit(node.object.key, blockedBy, goOn).then((gone) => {
          if (!passed) pass(node, gone ? undefined : node.object);
          running--;
          fill();
        });
      }
      if (running === 0) resolve();
    };
    fill();
  });
}
