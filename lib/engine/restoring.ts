/**
 * A failure stops a run, but an object that has been deleted for its replacement would then stay missing, although
 * the failure has nothing to do with it. So the run still makes those successors, and what they depend on.
 */
import type { DependencyGraph, GraphNode } from "../ledger/graph.ts";
import type { Urn } from "../model/urn.ts";

/** The keys of the missing objects that do not depend on the failed resource, and of all that they depend on. */
export function keysToRestore(graph: DependencyGraph, missing: number[], failed: Urn): Set<number> {
  const blocked = reach(
    graph.nodes.filter(({ object }) => object?.urn === failed),
    "dependents",
  );
  const starts = missing.flatMap((key) => graph.get(key) ?? []).filter((node) => !blocked.has(node));
  return new Set([...reach(starts, "uses")].flatMap(({ object }) => object?.key ?? []));
}

function reach(starts: GraphNode[], direction: "uses" | "dependents"): Set<GraphNode> {
  const reached = new Set(starts);
  for (const node of reached) for (const next of node[direction]) reached.add(next);
  return reached;
}
