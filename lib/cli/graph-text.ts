import type { GraphNode } from "../model/report.ts";
import { shortType } from "../model/urn.ts";
import { oneLine } from "./text.ts";

export const COLORS: Record<GraphNode["action"], string> = {
  create: "#1a7f37",
  update: "#b07800",
  replace: "#a040d0",
  delete: "#cf222e",
  failed: "#cf222e",
  forget: "#1b7c83",
  import: "#1b7c83",
  read: "#1b7c83",
  deferred: "#2f74d0",
  skipped: "#808890",
  same: "#808890",
};

export interface Edge {
  /** Positions among the nodes: `from` needs `to`, or lies in it. */
  from: number;
  to: number;
  kind: "dependency" | "parent";
}

export function edgesOf(nodes: GraphNode[]): Edge[] {
  const positions = new Map(nodes.map(({ urn }, index) => [urn, index]));
  return nodes.flatMap(({ parent, dependencies }, from) =>
    [...new Set(parent ? [...dependencies, parent] : dependencies)].flatMap((urn): Edge[] => {
      const to = positions.get(urn);
      return to === undefined ? [] : [{ from, to, kind: urn === parent ? "parent" : "dependency" }];
    }),
  );
}

function labelLines({ type, name, action }: GraphNode): string[] {
  return [name, shortType(type), ...(action === "same" ? [] : [`(${action})`])].map(oneLine);
}

export function graphDot(nodes: GraphNode[]): string {
  const escaped = (line: string): string => line.replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;");
  return [
    "digraph cairn {",
    "  rankdir=RL;",
    '  node [shape=box, fontname="sans-serif"];',
    ...nodes.map((node, index) => {
      const label = labelLines(node).map(escaped).join("\\n");
      const style = node.kind === "managed" ? "rounded" : "rounded,dashed";
      return `  n${index} [label="${label}", color="${COLORS[node.action]}", style="${style}"];`;
    }),
    ...edgesOf(nodes).map(({ from, to, kind }) => `  n${from} -> n${to}${kind === "parent" ? " [style=dashed]" : ""};`),
    "}",
  ].join("\n");
}

export function graphMermaid(nodes: GraphNode[]): string {
  const escaped = (line: string): string =>
    line.replace(/[^\p{L}\p{N} .\-/]/gu, (character) => `#${character.codePointAt(0)};`);
  return [
    "flowchart RL",
    ...nodes.map((node, index) => `  n${index}["${labelLines(node).map(escaped).join("<br>")}"]:::${node.action}`),
    ...edgesOf(nodes).map(({ from, to, kind }) => `  n${from} ${kind === "parent" ? "-.->" : "-->"} n${to}`),
    ...[...new Set(nodes.map(({ action }) => action))].map((action) => `  classDef ${action} stroke:${COLORS[action]}`),
  ].join("\n");
}
