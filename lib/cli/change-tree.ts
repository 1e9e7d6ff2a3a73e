/**
 * Lays out a plan's changes as a tree, each under its components. Siblings are sorted, since resources are planned in
 * whatever order providers answer, and the same plan must always read the same.
 */
import type { Report, ReportedChange } from "../model/report.ts";
import { isDefaultProvider, isUrn, parseUrn, STACK_TYPE, type Urn } from "../model/urn.ts";
import { ACTIONS, headline, remarksOn } from "./change-lines.ts";
import { namesText, summaryLines } from "./diff-summary.ts";
import type { Line } from "./line.ts";
import { nameOf } from "./names.ts";
import { grouped } from "./text.ts";

const DEEPEST = 16;
const FEWEST_GROUPED = 4;
const MOST_GROUPED_NAMES = 50;

/** Each change with its diff. Unless `full`, many siblings that read alike are shown once. */
export function changeTree(report: Report, full: boolean): Line[] {
  const isShown = (record: ReportedChange): boolean =>
    !isRoutine(record) && (full || record.kind !== "ephemeral" || record.action !== "read");
  const listed = [...report.records.filter(isShown), ...report.changes];
  const changes = Map.groupBy(
    listed.filter(({ action }) => action !== "skipped"),
    ({ urn }) => urn,
  );
  const parents = new Map(Object.entries(report.parents ?? {}));
  for (const { urn, parent } of listed) if (parent) parents.set(urn, parent);
  const children = childrenByParent(changes.keys(), parents);

  const summaries = new Map<ReportedChange, Line[]>();
  const summaryAt = (change: ReportedChange, depth: number): Line[] => {
    const lines = summaries.get(change) ?? summaryLines(change, `${marginAt(depth)}    `, full);
    summaries.set(change, lines);
    return lines;
  };

  /** The children to show, last first, since they go on a stack. */
  const nodesUnder = (parent: Urn | undefined, depth: number): Node[] => {
    const siblings = children.get(parent)?.sort() ?? [];
    const leaves = full ? [] : siblings.filter((urn) => !children.has(urn) && changes.get(urn)?.length === 1);
    const alike = groupAlike(
      leaves.flatMap((urn) => changes.get(urn) ?? []),
      (change) => summaryAt(change, depth),
    );
    const folded = new Set([...alike.values()].flat().map(({ urn }) => urn));
    return siblings.flatMap((urn) => (folded.has(urn) ? [] : { urn, depth, alike: alike.get(urn) })).reverse();
  };

  const groups: Line[][] = [];
  const waiting = nodesUnder(undefined, 0);
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    groups.push(nodeLines(node, changes.get(node.urn), summaryAt));
    if (children.has(node.urn)) for (const child of nodesUnder(node.urn, node.depth + 1)) waiting.push(child);
  }
  return groups.flat();
}

interface Node {
  urn: Urn;
  depth: number;
  /** Later siblings that read the same, and are only named. */
  alike: ReportedChange[] | undefined;
}

/** `own` is undefined for a component that is shown only because something in it changes. */
function nodeLines(
  { urn, depth, alike }: Node,
  own: ReportedChange[] | undefined,
  summaryAt: (change: ReportedChange, depth: number) => Line[],
): Line[] {
  const margin = marginAt(depth);
  if (!own) return [{ sign: " ", margin, text: nameOf(urn) }];
  const lines = own.flatMap((change) => [headline(change, margin), ...summaryAt(change, depth)]);
  if (!alike) return lines;
  const names = alike.map(({ name }) => JSON.stringify(name));
  const text = `and ${grouped(names.length)} more alike: ${namesText(names, MOST_GROUPED_NAMES)}`;
  return [...lines, { sign: ACTIONS[own[0]?.action ?? "same"].sign, margin, text }];
}

function marginAt(depth: number): string {
  return "  │ ".repeat(Math.min(depth, DEEPEST));
}

/** The tree of the URNs and their ancestors. Its roots are under `undefined`, and a cycle of parents is cut. */
function childrenByParent(urns: Iterable<Urn>, parents: Map<Urn, Urn>): Map<Urn | undefined, Urn[]> {
  const children = new Map<Urn | undefined, Urn[]>();
  /** For each URN in the tree, the one from which it was reached. */
  const placed = new Map<Urn, Urn>();
  const underStack = new Map<Urn, boolean>();
  for (const start of urns) {
    for (let urn: Urn | undefined = start; urn !== undefined && !placed.has(urn); ) {
      placed.set(urn, start);
      const parent = parents.get(urn);
      if (parent !== undefined && !underStack.has(parent)) underStack.set(parent, isStack(parent));
      const above: Urn | undefined =
        parent === undefined || underStack.get(parent) || placed.get(parent) === start ? undefined : parent;
      if (!children.get(above)?.push(urn)) children.set(above, [urn]);
      urn = above;
    }
  }
  return children;
}

/** Finds groups of changes that differ only in their names. Maps the first URN of each group to the group's others. */
function groupAlike(
  siblings: ReportedChange[],
  summaryOf: (change: ReportedChange) => Line[],
): Map<Urn, ReportedChange[]> {
  if (siblings.length < FEWEST_GROUPED) return new Map();
  const reading = (change: ReportedChange): string => {
    let all = `${change.action} ${change.type}\n${remarksOn(change).join("; ")}`;
    for (const { sign, margin, text } of summaryOf(change)) all += `\n${margin}${sign}${text}`;
    return all;
  };
  const groups = [...Map.groupBy(siblings, reading).values()].filter(({ length }) => length >= FEWEST_GROUPED);
  return new Map(groups.map(([first, ...rest]) => [first?.urn ?? "", rest]));
}

function isStack(urn: Urn): boolean {
  return !isUrn(urn) || parseUrn(urn).type === STACK_TYPE;
}

/** The records that Cairn adds by itself are not shown, unless a default provider's configuration changes. */
function isRoutine({ action, urn }: ReportedChange): boolean {
  return isStack(urn) || (isDefaultProvider(urn) && (action === "create" || action === "delete"));
}
