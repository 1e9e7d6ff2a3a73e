import type { Ledger } from "../ledger/ledger.ts";
import { meantBy, Uses } from "../ledger/references.ts";
import type { ResourceState } from "../model/resource.ts";

/** An object, or with none, a list of dependencies that stands between its users and its members. */
interface Node {
  object?: ResourceState;
  uses: Node[];
  users: number;
  blockedBy?: ResourceState;
}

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
  const waiting = new Set(graphOf(ledger, objects));
  const keyOf = ({ object }: Node): number => object?.key ?? 0;
  while (waiting.size > 0) {
    const free = [...waiting].filter((node) => node.users === 0);
    // Only a state that was edited by hand has a cycle, and it too must be possible to destroy.
    if (free.length === 0) free.push([...waiting].reduce((a, b) => (keyOf(a) > keyOf(b) ? a : b)));
    const pass = (node: Node, blockedBy: ResourceState | undefined): void => {
      for (const next of node.uses) {
        next.blockedBy ??= blockedBy;
        if (--next.users === 0) free.push(next);
      }
    };
    await new Promise<void>((resolve) => {
      let running = 0;
      let started = 0;
      const fill = (): void => {
        while (running < most && started < free.length) {
          const node = free[started++] as Node;
          if (!waiting.delete(node)) continue;
          if (!node.object) {
            pass(node, node.blockedBy);
            continue;
          }
          running++;
          void visit(node.object, node.blockedBy).then((gone) => {
            pass(node, gone ? undefined : node.object);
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

function graphOf(ledger: Ledger, objects: ResourceState[]): Node[] {
  const nodes = new Map<number, Node>(objects.map((object) => [object.key, { object, uses: [], users: 0 }]));
  // Most take-downs are of one object, however long its list is.
  if (nodes.size === 1) return [...nodes.values()];
  const nodesOf = (used: ResourceState[]): Node[] => [...new Set(used.flatMap(({ key }) => nodes.get(key) ?? []))];
  const lists = new Map<Set<ResourceState>, Node>();
  const uses = new Uses((urn) => ledger.all(urn));
  for (const object of objects) {
    const node = nodes.get(object.key) as Node;
    const { own, common } = uses.of(object);
    const containers = object.deletedWith ? meantBy(object, ledger.all(object.deletedWith)) : [];
    node.uses = nodesOf([...own, ...containers]).filter((used) => used !== node);
    if (!common) continue;
    const list = lists.get(common) ?? { uses: nodesOf([...common]), users: 0 };
    lists.set(common, list);
    node.uses.push(list);
  }
  const all = [...nodes.values(), ...lists.values()];
  for (const node of all) for (const next of node.uses) next.users++;
  return all;
}
