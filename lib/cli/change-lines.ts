import type { ReportedChange } from "../model/report.ts";
import { summaryLines } from "./diff-summary.ts";
import { type Line, SIGN_STYLES, type Sign } from "./line.ts";
import { nameOf } from "./names.ts";
import { grouped, oneLine, paint } from "./text.ts";
import { clipped } from "./value-text.ts";

export const ACTIONS: Record<ReportedChange["action"], { sign: Sign; word: string }> = {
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

const MOST_SKIPPED = 5;

/** What follows a change's name in brackets, such as its ID or its reason. */
export function remarksOn(change: ReportedChange): string[] {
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

export function headline(change: ReportedChange, margin: string, word = ACTIONS[change.action].word): Line {
  const { sign } = ACTIONS[change.action];
  const verb = change.action === "same" && change.movedFrom ? "move" : word;
  const remarks = remarksOn(change).join("; ");
  const tail = remarks && paint("dim", ` (${remarks})`);
  return { sign, margin, text: `${paint(SIGN_STYLES[sign], verb)} ${paint("bold", nameOf(change.urn))}${tail}` };
}

export function changeLines(change: ReportedChange): Line[] {
  return [headline(change, ""), ...summaryLines(change, "    ", false)];
}

const byUrn = (a: ReportedChange, b: ReportedChange): number => (a.urn < b.urn ? -1 : 1);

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
