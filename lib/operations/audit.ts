import { resolveAddresses } from "../model/address-list.ts";
import type { LoggedRun } from "../model/audit.ts";
import { diffProperties } from "../model/diff.ts";
import { codeOf, throwProblems } from "../model/errors.ts";
import type { ReportedDiff } from "../model/report.ts";
import type { ResourceState, StackState } from "../model/resource.ts";
import { STACK_TYPE, type Urn } from "../model/urn.ts";
import { type PropertyMap, secret } from "../model/value.ts";
import { Keyring } from "../secrets/keyring.ts";
import { actionsOf, noteAttempts } from "../state/audit-actions.ts";
import { logAltered, type ReadEntry, readLog } from "../state/audit-log.ts";
import type { StackContext } from "../state/context.ts";
import { notesIn } from "../state/deployed.ts";
import { divergence } from "../state/last-seen.ts";
import { loadStack, readSealed, type SealedStack } from "../state/load.ts";
import { pickVersion, readHistory, readVersion } from "../state/restore.ts";
import { decodeBody, type Snapshot, type Version } from "../state/snapshot.ts";
import { named, reportedDiff } from "./report.ts";
import { learnSecrets } from "./session.ts";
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
  const sealed = await readSealed(context).catch((error) => {
    if (strict || codeOf(error) !== "state_damaged") throw error;
    return undefined;
  });
  const header = sealed?.snapshot?.header;
  const history = sealed ? (header?.history ?? []) : await readHistory(context);
  const { entries, problems } = await readLog(context, history);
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
  const pending = sealed && (await pendingRun(context, sealed));
  const narrow = narrowing(query.addresses, [...entries, ...(pending ? [pending] : [])]);
  return {
    entries: entries.flatMap(narrow).reverse().slice(0, query.last),
    pending: pending && narrow(pending)[0],
    head: entries.at(-1)?.sha256 ?? null,
    total: entries.length,
    verified: problems.length === 0,
  };
}

async function pendingRun(context: StackContext, sealed: SealedStack): Promise<PendingRun | undefined> {
  const { records } = sealed;
  const run = records[0]?.run;
  if (!run) return undefined;
  const { stored, journalled } = loadStack(context, sealed, "masked");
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

export interface VersionDifference {
  from: Pick<Version, "serial" | "time" | "release">;
  to: Pick<Version, "serial" | "time" | "release">;
  resources: { urn: Urn; type: string; name: string; change: "added" | "removed" | "changed"; diff: ReportedDiff[] }[];
  outputDiff: ReportedDiff[];
  /** False if there was no key, so that a secret which changed reads as the same. */
  secretsCompared: boolean;
}

/**
 * What differs between two versions in the history, with secrets masked. `to` is by default the newest.
 * @throws `no_version`
 */
export async function diffVersions(options: CommonOptions, from: number, to?: number): Promise<VersionDifference> {
  await using workspace = await openWorkspace(options);
  const context = stackContext(workspace);
  const history = await readHistory(context);
  const [older, newer] = [pickVersion(history, from), pickVersion(history, to ?? history[0]?.serial ?? 0)];
  const snapshots = [await readVersion(context, older), await readVersion(context, newer)] as const;
  const { before, after, secretsCompared } = await openBoth(context, ...snapshots);
  for (const state of secretsCompared ? [before, after] : []) learnSecrets(options.secrets, state);
  const differing = (old: PropertyMap, now: PropertyMap, secrets = options.secrets): ReportedDiff[] =>
    diffProperties(old, now).map((diff) => reportedDiff(diff, secrets));
  const [was, is] = [managedByUrn(before), managedByUrn(after)];
  const resources = [...new Set([...was.keys(), ...is.keys()])]
    .sort()
    .flatMap((urn): VersionDifference["resources"] => {
      const [old, now] = [was.get(urn), is.get(urn)];
      const diff = differing(old ? propertiesOf(old) : {}, now ? propertiesOf(now) : {});
      const change = old ? (now ? "changed" : "removed") : "added";
      return change === "changed" && diff.length === 0 ? [] : [{ ...named(urn), change, diff }];
    });
  const outputsOf = (state: StackState): PropertyMap =>
    state.resources.find(({ type }) => type === STACK_TYPE)?.outputs ?? {};
  const side = ({ serial, time, release }: Version): VersionDifference["from"] => ({ serial, time, release });
  const outputDiff = differing(outputsOf(before), outputsOf(after), options.secrets.strays);
  return { from: side(older), to: side(newer), resources, outputDiff, secretsCompared };
}

async function openBoth(
  context: StackContext,
  older: Snapshot,
  newer: Snapshot,
): Promise<{ before: StackState; after: StackState; secretsCompared: boolean }> {
  const keyring = await new Keyring(context.keys).adopt(newer.header.key).adopt(older.header.key).unlock();
  try {
    return { before: decodeBody(older.body, keyring), after: decodeBody(newer.body, keyring), secretsCompared: true };
  } catch (error) {
    if (!codeOf(error)?.startsWith("key_")) throw error;
    context.warn("no key opens the stack's secrets, so a change to one is not shown");
    return {
      before: decodeBody(older.body, "masked"),
      after: decodeBody(newer.body, "masked"),
      secretsCompared: false,
    };
  }
}

function managedByUrn({ resources }: StackState): Map<Urn, ResourceState> {
  const current = resources.filter(({ kind, retired, absent }) => kind === "managed" && !retired && !absent);
  return new Map(current.map((resource) => [resource.urn, resource]));
}

/** An object's properties, with what the state says about it under names that no property has. */
function propertiesOf({ id, secretId, inputs, outputs, protect, retainOnDelete, health }: ResourceState): PropertyMap {
  const notes = Object.entries({ protect, retainOnDelete, health }).flatMap(([name, value]) =>
    value ? [[`(${name})`, value]] : [],
  );
  return { ...inputs, ...outputs, id: secretId ? secret(id) : id, ...Object.fromEntries(notes) };
}
