/**
 * Works out what a run did to each resource, from the states before and after it and the calls that it began. So a
 * killed run, of which only the journal is left, and an edit of the state are described like any other.
 */
import type { Entry } from "../ledger/journal.ts";
import type { LoggedAction } from "../model/audit.ts";
import { identical } from "../model/equality.ts";
import type { ReportedChange } from "../model/report.ts";
import type { Intent, ResourceState, StackState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";

type Operation = Intent["operation"];
type Verdict = Omit<LoggedAction, "urn">;

/** The provider calls that a run began on each resource. */
export type Attempts = Map<Urn, Operation[]>;

export function noteAttempts(attempts: Attempts, entries: Entry[]): Attempts {
  for (const entry of entries) {
    if (entry.op !== "begin") continue;
    const { operation, resource } = entry.intent;
    if (!attempts.get(resource.urn)?.push(operation)) attempts.set(resource.urn, [operation]);
  }
  return attempts;
}

/** `reported` is the run's report, which a killed run lacks. The actions and failures in it take priority. */
export function actionsOf(
  before: StackState,
  after: StackState,
  attempts: Attempts,
  reported: Pick<ReportedChange, "urn" | "action">[] = [],
): LoggedAction[] {
  const [was, is] = [managedByUrn(before), managedByUrn(after)];
  const said = new Map(reported.map(({ urn, action }) => [urn, action]));
  const open = new Set(after.intents.map(({ resource }) => resource.urn));
  const gone = new Map<number, ResourceState>();
  for (const [urn, records] of was) if (!is.has(urn)) for (const record of records) gone.set(record.key, record);
  const actions: LoggedAction[] = [];
  const moved = new Set<Urn>();
  const waiting = before.intents.flatMap(({ resource: { urn } }) => (open.has(urn) ? [] : urn));
  const resolved = new Set(waiting);
  const urns = new Set<Urn>();
  for (const some of [attempts, said, is, was, resolved]) for (const urn of some.keys()) urns.add(urn);
  for (const urn of urns) {
    const now = is.get(urn) ?? [];
    const kept = was.has(urn) ? undefined : now.find(({ key, id }) => gone.get(key)?.id === id);
    const movedFrom = kept && gone.get(kept.key)?.urn;
    if (movedFrom !== undefined) moved.add(movedFrom);
    const earlier = was.get(movedFrom ?? urn) ?? [];
    const calls = attempts.get(urn);
    const verdict = calls ? ofCalls(calls, earlier, now, open.has(urn)) : ofRecords(earlier, now);
    const fallback = movedFrom !== undefined ? "move" : resolved.has(urn) ? "record" : undefined;
    const { action = fallback, outcome } = corrected(verdict, said.get(urn));
    if (action !== undefined) actions.push({ urn, action, outcome, movedFrom });
  }
  return actions.filter(({ urn, action }) => action !== "forget" || !moved.has(urn));
}

function managedByUrn({ resources }: StackState): Map<Urn, ResourceState[]> {
  return Map.groupBy(
    resources.filter(({ kind }) => kind === "managed"),
    ({ urn }) => urn,
  );
}

function ofCalls(calls: Operation[], before: ResourceState[], after: ResourceState[], isOpen: boolean): Verdict {
  const creates = calls.includes("create");
  const replaces = creates && (calls.includes("delete") || after.some(({ retired }) => retired));
  const action = replaces ? "replace" : creates ? "create" : calls.includes("update") ? "update" : "delete";
  if (isOpen) return { action, outcome: "interrupted" };
  const present = (records: ResourceState[]): ResourceState[] => records.filter(({ absent }) => !absent);
  const made = present(after).some(({ key, health }) => !health && !before.some((old) => old.key === key));
  const failed = creates
    ? !made
    : action === "delete" && present(before).length > 0 && present(after).length >= present(before).length;
  return { action, outcome: failed ? "failed" : undefined };
}

function ofRecords(before: ResourceState[], after: ResourceState[]): Verdict | undefined {
  const [old, now] = [before, after].map((records) => records.find(({ retired }) => !retired) ?? records[0]);
  if (!old || !now) return old ? { action: "forget" } : now && { action: "import" };
  if (Boolean(old.protect) !== Boolean(now.protect)) return { action: now.protect ? "protect" : "unprotect" };
  const same =
    before.length === after.length &&
    old.id === now.id &&
    old.health === now.health &&
    old.absent === now.absent &&
    identical(old.inputs, now.inputs) &&
    identical(old.outputs, now.outputs);
  return same ? undefined : { action: "record" };
}

function corrected(verdict: Verdict | undefined, said: ReportedChange["action"] | undefined): Partial<Verdict> {
  switch (said) {
    case "create":
    case "update":
    case "replace":
    case "delete":
    case "import":
    case "forget":
      return { action: said, outcome: verdict?.outcome === "interrupted" ? verdict.outcome : undefined };
    case "failed":
      return { action: verdict?.action, outcome: verdict?.outcome ?? "failed" };
    default:
      return verdict ?? {};
  }
}
