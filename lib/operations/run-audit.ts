/** What a run tells the audit log, and what its plan says of releases. */
import { releaseChange } from "../bundle/release.ts";
import type { Approval, ReleaseChange } from "../model/audit.ts";
import type { PlanOptions } from "../model/plan.ts";
import type { Report, ReportedChange } from "../model/report.ts";
import { sha256 } from "../model/sha256.ts";
import type { CommitNotes } from "../state/stack-writer.ts";
import type { ApplyOptions, Run } from "./run.ts";

export function releaseOf({ workspace, session, source }: Run, { mode }: PlanOptions): ReleaseChange | undefined {
  if (mode !== "normal" || source.partial) return undefined;
  const { id, release } = workspace.project.bundle ?? {};
  return releaseChange(session.releases, { bundle: id, release });
}

/** Asks whether the round may go ahead, and notes a yes for the audit log. */
export async function askApproval({ session }: Run, report: Report, options: ApplyOptions): Promise<boolean> {
  const answer = await options.approve(report);
  if (!answer) return false;
  const how: Approval["how"] = answer !== true ? answer : options.unattended ? "--yes" : "prompt";
  session.noteApproval({ round: report.round, how, plan: planHash(report) });
  return true;
}

/** Resources are listed as they are planned, which differs from run to run. So they are sorted first. */
function planHash({ project, stack, mode, round, release, changes, records, drift, outputDiff }: Report): string {
  const inOrder = (a: ReportedChange, b: ReportedChange): number =>
    (a.urn === b.urn ? JSON.stringify(a) < JSON.stringify(b) : a.urn < b.urn) ? -1 : 1;
  const sorted = [changes, records, drift].map((list) => list.toSorted(inOrder));
  return sha256(JSON.stringify([project, stack, mode, round, release, ...sorted, outputDiff]));
}

export function endingOf(result: Report, { targets, excludes }: PlanOptions): CommitNotes["ending"] {
  const whole = result.ok && !result.pending && targets.length + excludes.length === 0;
  return { ok: result.ok, whole, changes: result.changes };
}
