import type { Delivery, Deployed, RunNotes } from "../model/audit.ts";
import type { JournalRecord } from "./journal-format.ts";

/** The release that a stack has after a run of `command`. A `whole` run did all that the program asks. */
export function deployedAfter(before: Deployed, command: string, from: Delivery, whole: boolean): Deployed {
  const { bundle, release, partial } = before;
  if (command === "destroy") return whole || bundle === undefined ? {} : { bundle, release, partial: true };
  if (command !== "up") return { bundle, release, partial };
  if (from.bundle === undefined) return {};
  const isWhole = whole || (from.bundle === bundle && !partial);
  return { bundle: from.bundle, release: from.release, partial: isWhole ? undefined : true };
}

/** Whether a run that changes no resource must still be recorded. Unnamed bundles never count as new. */
export function isAnotherRelease(before: Deployed, after: Deployed): boolean {
  if (before.release === undefined && after.release === undefined) return false;
  return before.release !== after.release || before.bundle !== after.bundle || before.partial !== after.partial;
}

/** The newest notes for the audit log in a journal's records: the run's bundle, user and approvals. */
export function notesIn(records: JournalRecord[]): RunNotes {
  const whole = records.findLastIndex(({ audit }) => audit);
  const notes = records[whole]?.audit ?? { approvals: [] };
  const later = records.slice(whole + 1).flatMap(({ approved = [] }) => approved);
  return { ...notes, approvals: [...notes.approvals, ...later] };
}

/** The releases that a stack has had, newest first, counting a run that left only its journal. */
export function releasesOf(history: Deployed[], records: JournalRecord[]): Deployed[] {
  const command = records[0]?.run?.command;
  return command === undefined
    ? history
    : [deployedAfter(history[0] ?? {}, command, notesIn(records), false), ...history];
}
