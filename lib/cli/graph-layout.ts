import type { Edge } from "./graph-text.ts";

export interface Cell {
  column: number;
  row: number;
}

/** A cell for each node: to the right of all that it needs, and as level with them as room allows. */
export function layout(count: number, edges: Edge[]): Cell[] {
  const needs = Map.groupBy(edges, ({ from }) => from);
  const neededBy = Map.groupBy(edges, ({ to }) => to);
  const cells = Array.from({ length: count }, () => ({ column: 0, row: 0 }));
  const cell = (node: number): Cell => cells[node] as Cell;
  const waiting = cells.map((_, node) => needs.get(node)?.length ?? 0);
  // Nodes in a cycle, which a damaged state can hold, never become ready and stay where they are.
  const ready = [...cells.keys()].filter((node) => waiting[node] === 0);
  for (const node of ready) {
    for (const { from } of neededBy.get(node) ?? []) {
      cell(from).column = Math.max(cell(from).column, cell(node).column + 1);
      waiting[from] = (waiting[from] ?? 0) - 1;
      if (waiting[from] === 0) ready.push(from);
    }
  }
  const level = (node: number): number => {
    const mine = needs.get(node) ?? [];
    return mine.reduce((sum, { to }) => sum + cell(to).row, 0) / (mine.length || 1);
  };
  const columns = [...Map.groupBy(cells.keys(), (node) => cell(node).column)].sort(([a], [b]) => a - b);
  for (const [, nodes] of columns) {
    const wanted = nodes.map((node) => ({ node, row: level(node), alone: neededBy.has(node) ? 0 : 1 }));
    let free = 0;
    for (const { node, row } of wanted.sort((a, b) => a.row - b.row || a.alone - b.alone)) {
      cell(node).row = Math.max(free, row);
      free = cell(node).row + 1;
    }
  }
  return cells;
}
