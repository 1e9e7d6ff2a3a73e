import type { Report, ReportedChange } from "../model/report.ts";
import { isDefaultProvider, isUrn, parseUrn, STACK_TYPE, type Urn } from "../model/urn.ts";
import { namesText, summaryLines } from "./diff-summary.ts";
import { type Line, SIGN_STYLES, type Sign } from "./line.ts";
import { nameOf } from "./names.ts";
import { grouped, oneLine, paint } from "./text.ts";
import { clipped } from "./value-text.ts";

const ACTIONS: Record<ReportedChange["action"], { sign: Sign; word: string }> = {
  create: { sign: "+", word: "create" },
  update: { sign: "~", word: "update" },
  replace: { sign: "±", word: "replace" },
  delete: { sign: "-", word: "delete" },
  import: { sign: ">", word: "import" },
  forget: { sign: "-", word: "forget" },
  read: { sign: ">", word: "read" },
  same: { sign: ">", word: "keep" },
  deferred: { sign: "?", word: "deferred" },
  skipped: { sign: " ", word: "skipped" },
  failed: { sign: "!", word: "failed" },
};

const DEEPEST = 16;
const MOST_SKIPPED = 5;
const FEWEST_GROUPED = 4;
const MOST_GROUPED_NAMES = 50;

function remarksOn(change: ReportedChange): string[] {
  const { action, order, reason, reasonKind, movedFrom, urn, diff, id, providerName } = change;
  const remarks: string[] = [];
  if (id && id !== "-" && ["delete", "forget", "import"].includes(action)) remarks.push(`ID ${clipped(id, false)}`);
  if (providerName && action !== "skipped") remarks.push(`provider ${oneLine(JSON.stringify(providerName))}`);
  if (order) remarks.push(order === "create-first" ? "the new one is made first" : "the old one is deleted first");
  if (action === "forget" && !reason) remarks.push("the object itself stays");
  if (movedFrom) remarks.push(`was ${nameOf(movedFrom) === nameOf(urn) ? oneLine(movedFrom) : nameOf(movedFrom)}`);
  const marked = reasonKind === "forced" && diff.some(({ forcesReplace }) => forcesReplace);
  if (reason && !marked) remarks.push(oneLine(reason));
  return remarks;
}

function headline(change: ReportedChange, margin: string, word = ACTIONS[change.action].word): Line {
  const { sign } = ACTIONS[change.action];
  const verb = change.action === "same" && change.movedFrom ? "move" : word;
  const remarks = remarksOn(change).join("; ");
  const tail = remarks && paint("dim", ` (${remarks})`);
  return { sign, margin, text: `${paint(SIGN_STYLES[sign], verb)} ${paint("bold", nameOf(change.urn))}${tail}` };
}

export function changeLines(change: ReportedChange, margin: string, full: boolean): Line[] {
  return [headline(change, margin), ...summaryLines(change, `${margin}    `, full)];
}

/** Among siblings with no children: the later ones of each that read alike, but for their names, by the first. */
function alikeAmong(siblings: ReportedChange[]): Map<Urn, ReportedChange[]> {
  const reading = (change: ReportedChange): string =>
    JSON.stringify([change.type, change.action, remarksOn(change), summaryLines(change, "", false)]);
  const groups = siblings.length < FEWEST_GROUPED ? [] : [...Map.groupBy(siblings, reading).values()];
  return new Map(
    groups.filter(({ length }) => length >= FEWEST_GROUPED).map(([first, ...rest]) => [first?.urn ?? "", rest]),
  );
}

const byUrn = (a: ReportedChange, b: ReportedChange): number => (a.urn < b.urn ? -1 : 1);

function isStack(urn: Urn): boolean {
  return !isUrn(urn) || parseUrn(urn).type === STACK_TYPE;
}

/** What Cairn adds by itself is not news, unless a default provider's configuration changes. */
function isRoutine({ action, urn }: ReportedChange): boolean {
  return isStack(urn) || (isDefaultProvider(urn) && (action === "create" || action === "delete"));
}

/** Each change with its diff, under its components. */
export function changeTree(report: Report, full: boolean): Line[] {
  const isNews = (record: ReportedChange): boolean =>
    !isRoutine(record) && (full || record.kind !== "ephemeral" || record.action !== "read");
  const listed = [...report.records.filter(isNews), ...report.changes];
  const changes = Map.groupBy(
    listed.filter(({ action }) => action !== "skipped"),
    ({ urn }) => urn,
  );
  const parents = new Map(Object.entries(report.parents ?? {}));
  for (const { urn, parent } of listed) if (parent) parents.set(urn, parent);

  const children = new Map<Urn | undefined, Urn[]>();
  const placed = new Set<Urn>();
  for (const start of changes.keys()) {
    const path = new Set<Urn>();
    for (let urn: Urn | undefined = start; urn !== undefined && !placed.has(urn); ) {
      placed.add(urn);
      path.add(urn);
      const parent = parents.get(urn);
      const above: Urn | undefined = parent === undefined || isStack(parent) || path.has(parent) ? undefined : parent;
      if (!children.get(above)?.push(urn)) children.set(above, [urn]);
      urn = above;
    }
  }

  const groups: Line[][] = [];
  // Resources are planned in whatever order providers answer. Sorted, the same plan always reads the same.
  const alike = new Map<Urn, ReportedChange[]>();
  const lastFirst = (parent?: Urn): Urn[] => {
    const siblings = children.get(parent)?.sort() ?? [];
    const leaves = full ? [] : siblings.filter((urn) => !children.has(urn) && changes.get(urn)?.length === 1);
    const folded = new Set<Urn>();
    for (const [first, rest] of alikeAmong(leaves.flatMap((urn) => changes.get(urn) ?? []))) {
      alike.set(first, rest);
      for (const { urn } of rest) folded.add(urn);
    }
    return siblings.filter((urn) => !folded.has(urn)).reverse();
  };
  const waiting = lastFirst().map((urn) => ({ urn, depth: 0 }));
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { urn, depth } = next;
    const margin = "  │ ".repeat(Math.min(depth, DEEPEST));
    const own = changes.get(urn);
    if (!own) groups.push([{ sign: " ", margin, text: nameOf(urn) }]);
    for (const change of own ?? []) groups.push(changeLines(change, margin, full));
    const others = alike.get(urn)?.map(({ name }) => JSON.stringify(name));
    if (others) {
      const text = `and ${grouped(others.length)} more alike: ${namesText(others, MOST_GROUPED_NAMES)}`;
      groups.push([{ sign: ACTIONS[own?.[0]?.action ?? "same"].sign, margin, text }]);
    }
    for (const child of lastFirst(urn)) waiting.push({ urn: child, depth: depth + 1 });
  }
  return groups.flat();
}

export function driftLines(drift: ReportedChange[], full: boolean): Line[] {
  return drift
    .toSorted(byUrn)
    .flatMap((change) => [
      headline(change, "", change.action === "delete" ? "gone" : "changed"),
      ...(change.action === "delete" ? [] : summaryLines(change, "    ", full)),
    ]);
}

/** Changes without their diffs. Unless `full`, many with one reason are folded. */
export function briefLines(unsorted: ReportedChange[], full: boolean): Line[] {
  const changes = unsorted.toSorted(byUrn);
  const byReason = [...Map.groupBy(changes, ({ reason }) => reason).values()];
  const shown = full
    ? changes
    : byReason.slice(0, 2 * MOST_SKIPPED).flatMap((same) => (same.length > MOST_SKIPPED ? same.slice(0, 3) : same));
  const lines = shown.map((change) => headline(change, ""));
  const rest = changes.length - shown.length;
  if (rest > 0) lines.push({ sign: " ", margin: "", text: paint("dim", `… ${grouped(rest)} more (--full lists all)`) });
  return lines;
}
