import type { Report, Summary } from "../model/report.ts";
import { briefLines, driftLines } from "./change-lines.ts";
import { changeTree } from "./change-tree.ts";
import { diffLines } from "./diff-lines.ts";
import { explainsPlan, namesText } from "./diff-summary.ts";
import { type Line, linesText } from "./line.ts";
import { learnName, nameOf } from "./names.ts";
import { releaseText } from "./release-text.ts";
import { counted, grouped, oneLine, paint, type Style } from "./text.ts";
import { propertyLines } from "./value-text.ts";

/** One part of a report. It is left out when it has no lines. */
interface Section {
  title: string;
  lines: Line[];
}

const COUNTS: Record<keyof Summary, { planned: string; done: string; style: Style }> = {
  create: { planned: "to create", done: "created", style: "green" },
  update: { planned: "to update", done: "updated", style: "yellow" },
  replace: { planned: "to replace", done: "replaced", style: "magenta" },
  delete: { planned: "to delete", done: "deleted", style: "red" },
  import: { planned: "to import", done: "imported", style: "cyan" },
  forget: { planned: "to forget", done: "forgotten", style: "cyan" },
  deferred: { planned: "deferred", done: "deferred", style: "cyan" },
  skipped: { planned: "skipped", done: "skipped", style: "dim" },
  failed: { planned: "failed", done: "failed", style: "red" },
  same: { planned: "unchanged", done: "unchanged", style: "dim" },
};

const MOST_NAMED = 3;

function countsText(summary: Summary, tense: "planned" | "done"): string {
  return Object.entries(COUNTS)
    .map(([key, words]) => ({ count: summary[key as keyof Summary], words }))
    .filter(({ count }) => count > 0)
    .map(({ count, words }) => paint(words.style, `${grouped(count)} ${words[tense]}`))
    .join(", ");
}

const plain = (text: string): Line => ({ sign: " ", margin: "", text });

function callbackSection({ skippedCallbacks }: Report): Section {
  const lines = [...Map.groupBy(skippedCallbacks, ({ at }) => at)].map(([at, callbacks]): Line => {
    const awaited = [...new Set(callbacks.flatMap(({ waitedOn }) => waitedOn))];
    const more = awaited.length > MOST_NAMED ? ` and ${grouped(awaited.length - MOST_NAMED)} more` : "";
    const waits =
      awaited.length > 0 ? `, waiting on ${awaited.slice(0, MOST_NAMED).map(nameOf).join(", ")}${more}` : "";
    const what = callbacks.length === 1 ? "a callback" : counted(callbacks.length, "callback");
    return { sign: "?", margin: "", text: `${what}${at ? ` at ${oneLine(at)}` : ""}${waits}` };
  });
  return { title: "Callbacks skipped for want of a value; what they declare comes in a later round", lines };
}

function interruptedSection({ interrupted }: Report): Section {
  const lines = interrupted.map(({ urn }): Line => ({ sign: "!", margin: "", text: nameOf(urn) }));
  return { title: 'Interrupted creates, whose objects may exist; "cairn recover" resolves them', lines };
}

function renameSection({ renames }: Report): Section {
  const lines = renames.flatMap(({ from, to, aliases, needs, edited }) => {
    const finding = edited
      ? "may be a rename with an edit. As planned, the old object is deleted with all that it holds, and the new one starts empty"
      : "looks like a rename";
    const start = `${nameOf(from)} → ${nameOf(to)} ${finding}. To keep the object,`;
    if (needs === "moved") return plain(`${start} add a moved block.`);
    const remedy = needs ? "add a moved block for its module, or in a program give the Module" : "give it";
    return [plain(`${start} ${remedy} the option`), plain(`  ${paint("cyan", oneLine(aliases))}`)];
  });
  return { title: "Possible renames", lines };
}

function warningSection({ warnings = [] }: Report): Section {
  const lines = warnings.map(({ urn, message }): Line => {
    return { sign: "!", margin: "", text: `${urn ? `${nameOf(urn)}: ` : ""}${oneLine(message)}` };
  });
  return { title: "Policy warnings", lines };
}

/** The lines under a plan's title: its release, and the hash of its file. */
export function planFacts(report: Report): string[] {
  return [releaseText(report) ?? [], report.planHash ? `Saved plan, SHA-256 ${report.planHash}` : []].flat();
}

function skippedSection({ changes }: Report, full: boolean): Section {
  const skipped = changes.filter(({ action, missing }) => action === "skipped" && !missing);
  return { title: "Skipped", lines: briefLines(skipped, full) };
}

/** All that a plan has to say, in the order in which it is read. */
export function planSections(report: Report, full: boolean): Section[] {
  for (const { urn } of [...report.changes, ...report.drift]) learnName(urn);
  const explains =
    report.mode === "refresh-only" || report.drift.length === 0
      ? () => true
      : explainsPlan(report.changes, report.outputDiff);
  const { relevant = [], other = [] } = Object.groupBy(report.drift, (one) => (explains(one) ? "relevant" : "other"));
  const otherNames = other.map(({ urn }) => nameOf(urn)).sort();
  return [
    { title: "Changed outside Cairn", lines: driftLines(relevant, full) },
    {
      title: "Read differently, with no effect on this plan",
      lines:
        full || other.length === 0
          ? driftLines(other, full)
          : [plain(paint("dim", `${namesText(otherNames, MOST_NAMED)} (--full shows how)`))],
    },
    { title: "Changes", lines: changeTree(report, full) },
    skippedSection(report, full),
    callbackSection(report),
    interruptedSection(report),
    renameSection(report),
    { title: "Outputs", lines: diffLines(report.outputDiff, "", full) },
    warningSection(report),
  ].filter(({ lines }) => lines.length > 0);
}

export function planTitle({ project, stack, mode, round }: Report): string {
  const what = { normal: "Plan for", destroy: "Plan to destroy", "refresh-only": "Plan to refresh" }[mode];
  return `${what} ${oneLine(project)}/${oneLine(stack)}${round > 1 ? `, round ${round}` : ""}`;
}

/** The last line of a plan. */
export function planSummary(report: Report): string {
  const { summary, ok, pending, drift, mode } = report;
  const counts = countsText(summary, "planned");
  const refused = report.errors.length > 0 && report.errors.every(({ code }) => code === "policy_violation");
  if (!ok)
    return `${paint("red", refused ? "A policy refuses this plan" : "This plan is incomplete")}${counts && `: ${counts}`}.`;
  if (Object.entries(summary).some(([key, count]) => count > 0 && key !== "same" && key !== "skipped")) {
    return `${paint("bold", "Plan:")} ${counts}.`;
  }
  const tail = counts && ` (${counts})`;
  if (!pending) return `${paint("bold", "No changes")}${tail}.`;
  if (mode === "refresh-only" && drift.length > 0) {
    return `${paint("bold", "Plan:")} ${counted(drift.length, "outside change")} to record. No object is touched.`;
  }
  const later = report.skippedCallbacks.length > 0 ? "no object changes in this round" : "only the state changes";
  return `${paint("bold", "Plan:")} ${later}${tail}.`;
}

function sectionsText(sections: Section[]): string[] {
  return sections.filter(({ lines }) => lines.length > 0).map(({ title, lines }) => `${title}:\n${linesText(lines)}`);
}

export function planText(report: Report, full = false): string {
  const sections = sectionsText(planSections(report, full));
  const title = [paint("bold", planTitle(report)), ...planFacts(report)].join("\n");
  if (sections.length === 0) return report.ok ? `${title}\n${planSummary(report)}` : "";
  return [title, ...sections, planSummary(report)].join("\n\n");
}

/**
 * What came of a run. Its steps were shown as they happened and its errors follow, so this names what is left.
 * An `idle` run had nothing to approve, and showed no plan.
 */
export function resultText(report: Report, { full = false, idle = false } = {}): string {
  const { ok, pending, changes } = report;
  const deferred = changes.filter(({ action }) => action === "deferred");
  const missing = changes.filter(({ missing }) => missing);
  const recorded = ok && report.mode === "refresh-only" && report.drift.length > 0;
  const counts = recorded
    ? `${counted(report.drift.length, "outside change")} recorded`
    : countsText(report.summary, "done");
  const verdict = ok
    ? paint("bold", pending ? "Done so far" : idle ? "No changes" : "Done")
    : paint("red", "Not finished");
  return [
    // No plan was shown, yet the run may have changed the release.
    ...planFacts(idle ? report : { ...report, release: undefined }),
    ...sectionsText([
      skippedSection(report, full),
      { title: "Deleted to be replaced, and missing until an up makes them again", lines: briefLines(missing, full) },
      { title: "Left for another round", lines: briefLines(deferred, full) },
      ...(ok && pending ? [callbackSection(report)] : []),
      interruptedSection(report),
      warningSection(report),
      ...(ok ? [{ title: "Outputs", lines: propertyLines(report.outputs, full).map(plain) }] : []),
    ]),
    `${verdict}${counts && `: ${counts}`}.${ok && pending ? " Another round remains: plan again to see it." : ""}`,
  ].join("\n\n");
}
