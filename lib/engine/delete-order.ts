import type { ResourceState } from "../model/resource.ts";
import type { Ledger } from "./ledger.ts";
import { meantBy, objectsUsedBy } from "./references.ts";

/**
 * Visits each object once all of the others that use it have been, up to `most` at once.
 * `visit` gives whether the object is gone, and is told of a user that is not. It must not throw.
 */
export async function inDeleteOrder(
  ledger: Ledger,
  objects: ResourceState[],
  most: number,
  visit: (object: ResourceState, blockedBy: ResourceState | undefined) => Promise<boolean>,
): Promise<void> {
  const nodes = new Map<number, Node>(objects.map((object) => [object.key, { object, uses: [], users: 0 }]));
  for (const node of nodes.values()) {
    const { object } = node;
    const containers = object.deletedWith ? meantBy(object, ledger.all(object.deletedWith)) : [];
    const used = [...objectsUsedBy((urn) => ledger.all(urn), object), ...containers];
    node.uses = [...new Set(used.flatMap(({ key }) => (key !== object.key && nodes.get(key)) || []))];
    for (const next of node.uses) next.users++;
  }

  const waiting = new Set(nodes.values());
  while (waiting.size > 0) {
    const free = [...waiting].filter((node) => node.users === 0);
    // Only a state that was edited by hand has a cycle, and it too must be possible to destroy.
    if (free.length === 0) free.push([...waiting].reduce((a, b) => (a.object.key > b.object.key ? a : b)));
    await new Promise<void>((resolve) => {
      let running = 0;
      let started = 0;
      const fill = (): void => {
        while (running < most && started < free.length) {
          const node = free[started++] as Node;
          if (!waiting.delete(node)) continue;
          running++;
          void visit(node.object, node.blockedBy).then((gone) => {
            for (const next of node.uses) {
              if (!gone) next.blockedBy ??= node.object;
              if (--next.users === 0) free.push(next);
            }
            running--;
            fill();
          });
        }
        if (running === 0) resolve();
      };
      fill();
    });
  }
}

interface Node {
  object: ResourceState;
  uses: Node[];
  users: number;
  blockedBy?: ResourceState;
}
