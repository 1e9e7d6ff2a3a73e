import type { Goal } from "../model/goal.ts";
import type { GraphNode, Report } from "../model/report.ts";
import { isImplicit } from "../model/urn.ts";
import { readStack } from "../state/open-stack.ts";
import { named } from "./report.ts";
import { plan, type RunOptions } from "./run.ts";
import { type CommonOptions, openWorkspace, stackContext } from "./workspace.ts";

interface Graph {
  nodes: GraphNode[];
  /** The plan that it shows, or else the stack whose state it shows. */
  about: Report | { project: string; stack: string };
}

/** All that the program declares or the state records, each with what the next `up` would do to it. */
export async function planGraph(options: RunOptions): Promise<Graph> {
  const { graph = [], ...report } = await plan({ ...options, graph: true });
  const changes = [...report.records, ...report.changes];
  const moved = new Set(changes.map(({ movedFrom }) => movedFrom));
  const actions = new Map(changes.map(({ urn, action }) => [urn, action]));
  const nodes = nodesOf(graph.filter(({ urn }) => !moved.has(urn) || actions.has(urn)));
  return { nodes: nodes.map((node) => ({ ...node, action: actions.get(node.urn) ?? "same" })), about: report };
}

/** What is recorded. It runs no program, and needs no lock or key. */
export async function stateGraph(options: CommonOptions): Promise<Graph> {
  await using workspace = await openWorkspace(options);
  const { state } = await readStack(stackContext(workspace), "masked");
  const nodes = nodesOf(state.resources.filter(({ retired }) => !retired));
  return { nodes, about: { project: workspace.project.name, stack: workspace.stack } };
}

/** Leaves out the stack's own resource and the default providers, which would only add lines. */
function nodesOf(resources: Pick<Goal, "urn" | "kind" | "parent" | "dependencies">[]): GraphNode[] {
  const kept = resources
    .map(({ urn, kind, parent, dependencies }) => ({ ...named(urn), kind, parent, dependencies }))
    .filter((node) => !isImplicit(node))
    .sort((a, b) => (a.urn < b.urn ? -1 : 1));
  const urns = new Set(kept.map(({ urn }) => urn));
  return kept.map(({ parent, dependencies, ...node }) => ({
    ...node,
    action: "same",
    parent: parent !== undefined && urns.has(parent) ? parent : undefined,
    dependencies: dependencies.filter((urn) => urns.has(urn)),
  }));
}
