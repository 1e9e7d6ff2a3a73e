import { resolveAddresses } from "../model/address-list.ts";
import type { LoggedRun } from "../model/audit.ts";
import { codeOf, throwProblems } from "../model/errors.ts";
import { actionsOf, noteAttempts } from "../state/audit-actions.ts";
import { logAltered, type ReadEntry, readLog } from "../state/audit-log.ts";
import type { StackContext } from "../state/context.ts";
import { notesIn } from "../state/deployed.ts";
import { divergence } from "../state/last-seen.ts";
import { type EncryptedStack, loadStack, readEncrypted } from "../state/load.ts";
import { readHistory } from "../state/restore.ts";
import { noState } from "./stacks.ts";
import { type CommonOptions, openWorkspace, stackContext } from "./workspace.ts";

export type { ReadEntry };

/** A run that has only a journal so far. The next command that writes the stack gives it its entry. */
export type PendingRun = Omit<LoggedRun, "outcome"> & { outcome: "running" | "interrupted" };

export interface StackLog {
  /** Newest first. */
  entries: ReadEntry[];
  pending?: PendingRun;
  /** The SHA-256 of the last entry, and so of them all. */
  head: string | null;
  /** How many entries there are, whichever were asked for. */
  total: number;
  verified: boolean;
}

export interface LogQuery {
  /** Only what was done to these resources. */
  addresses: string[];
  last?: number;
  verify?: boolean;
  /** The `head` of an earlier reading, which the log must still hold. */
  head?: string;
}

/**
 * Reads the audit log. It needs no key and takes no lock.
 * @throws with `verify` or `head`: `log_altered`, `state_rolled_back`, `state_forked`
 */
export async function stackLog(options: CommonOptions, query: LogQuery): Promise<StackLog> {
  await using workspace = await openWorkspace(options);
  const context = stackContext(workspace);
  const strict = query.verify || query.head !== undefined;
  // The log is most wanted when something has gone wrong with the state.
  const encrypted = await readEncrypted(context).catch((error) => {
    if (strict || codeOf(error) !== "state_damaged") throw error;
    return undefined;
  });
  const header = encrypted?.snapshot?.header;
  const history = encrypted ? (header?.history ?? []) : await readHistory(context);
  const { entries, problems } = await readLog(context, history);
  if (strict && !header && entries.length === 0 && problems.length === 0) throw noState(workspace);
  const diverged = header && divergence(context, header);
  if (diverged) problems.push(diverged);
  if (query.head !== undefined && !entries.some(({ sha256 }) => sha256 === query.head)) {
    problems.push(
      ...logAltered(`the audit log of ${context.store.place} has no entry with the hash ${query.head}`).problems,
    );
  }
  if (strict) throwProblems(problems);
  for (const { message } of problems) context.warn(message);
  const unlogged = history.flatMap(({ serial, log }) => (log ? [] : serial));
  if (unlogged.length > 0) {
    context.warn(
      `a Cairn that keeps no audit log wrote these serials, which have no entry: ${unlogged.toReversed().join(", ")}`,
    );
  }
  const pending = encrypted && (await pendingRun(context, encrypted));
  const narrow = narrowing(query.addresses, [...entries, ...(pending ? [pending] : [])]);
  return {
    entries: entries.flatMap(narrow).reverse().slice(0, query.last),
    pending: pending && narrow(pending)[0],
    head: entries.at(-1)?.sha256 ?? null,
    total: entries.length,
    verified: problems.length === 0,
  };
}

async function pendingRun(context: StackContext, encrypted: EncryptedStack): Promise<PendingRun | undefined> {
  const { records } = encrypted;
  const run = records[0]?.run;
  if (!run) return undefined;
  const { stored, journalled } = loadStack(context, encrypted, "masked");
  const attempts = noteAttempts(
    new Map(),
    records.flatMap(({ entries }) => entries),
  );
  const outcome = (await context.store.holder())?.id === run.id ? "running" : "interrupted";
  const { since, who, command } = run;
  return {
    started: since,
    time: since,
    who,
    command,
    outcome,
    ...notesIn(records),
    actions: actionsOf(stored, journalled, attempts),
  };
}

/** Gives a run with only its actions on the resources that the addresses name, or nothing if it has none. */
function narrowing(
  addresses: string[],
  runs: Pick<LoggedRun, "actions">[],
): <T extends Pick<LoggedRun, "actions">>(run: T) => T[] {
  if (addresses.length === 0) return (run) => [run];
  const urns = new Set(runs.flatMap(({ actions }) => actions.flatMap(({ urn, movedFrom }) => [urn, movedFrom ?? urn])));
  const wanted = resolveAddresses(addresses, [...urns]);
  return (run) => {
    const actions = run.actions.filter(({ urn, movedFrom }) => wanted.has(urn) || wanted.has(movedFrom ?? urn));
    return actions.length > 0 ? [{ ...run, actions }] : [];
  };
}
