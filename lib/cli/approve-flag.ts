import { CairnError } from "../model/errors.ts";
import type { Report, ReportedChange } from "../model/report.ts";
import { didYouMean } from "../model/suggest.ts";
import { type Option, usageError } from "./command.ts";

const ACTIONS = ["create", "update", "replace", "delete", "import", "forget"];

export const APPROVE: Option = {
  flags: "--approve <actions>",
  help: `approve, unasked, each round that holds only these: ${ACTIONS.join(",")}`,
  repeat: true,
};

/** @throws `usage` */
export function parseApproved(lists: string[]): Set<string> {
  const approved = new Set(lists.flatMap((list) => list.split(",").map((name) => name.trim())));
  const [unknown] = approved.difference(new Set(ACTIONS));
  if (unknown === undefined) return approved;
  const hint = didYouMean(unknown, ACTIONS) ?? `They are ${ACTIONS.join(", ")}.`;
  throw usageError(`--approve names ${JSON.stringify(unknown)}, which is not an action`, hint);
}

/** The actions in a round that `--approve` does not name. Deferred changes are judged in their own, later round. */
export function unapproved({ mode, changes, records, drift }: Report, approved: Set<string>): string[] {
  const recorded = mode === "refresh-only" ? drift : [];
  const reconfigures = records.some(({ kind, action }) => kind === "provider" && /^(update|replace)$/.test(action));
  const needed = new Set([...[...changes, ...recorded].flatMap(actionsOf), ...(reconfigures ? ["update"] : [])]);
  return [...needed.difference(approved)];
}

export function notApproved({ round }: Report, actions: string[]): CairnError {
  return new CairnError({
    code: "approval_required",
    message: `round ${round} would ${actions.join(" and ")}, which --approve does not name, and there is no terminal to ask on`,
    hint: "Review the plan, then add those actions to --approve, or pass --yes.",
  });
}

/** A report lists a `same` only if its record changes, as when it loses `protect`, so that counts as an update. */
function actionsOf({ action, diff }: ReportedChange): string[] {
  if (action === "import" && diff.length > 0) return ["import", "update"];
  if (action === "same") return ["update"];
  return action === "deferred" || action === "skipped" || action === "read" ? [] : [action];
}
