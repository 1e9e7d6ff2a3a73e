import { randomBytes } from "node:crypto";
import { renameSync, rmSync } from "node:fs";
import type { Entry, Journal } from "../ledger/journal.ts";
import type { Approval, Deployed, LoggedConfig, LoggedRun, RunNotes } from "../model/audit.ts";
import { identical } from "../model/equality.ts";
import { CairnError, messageOf, problemsOf } from "../model/errors.ts";
import { ListPacker } from "../model/packed-lists.ts";
import type { ReportedChange } from "../model/report.ts";
import type { StackState, Stamp } from "../model/resource.ts";
import type { Value } from "../model/value.ts";
import type { Keyring } from "../secrets/keyring.ts";
import { type Attempts, actionsOf, noteAttempts } from "./audit-actions.ts";
import { appendEntry } from "./audit-log.ts";
import type { StackContext } from "./context.ts";
import { deployedAfter, isAnotherRelease, notesIn } from "./deployed.ts";
import { encryptedJson, needsKey } from "./encrypted-resource.ts";
import { GroupCommit } from "./group-commit.ts";
import { archiveName, expired, retained } from "./history.ts";
import type { Holder } from "./holder.ts";
import { encodeRecord, type RecordNotes } from "./journal-format.ts";
import { noteSeen } from "./last-seen.ts";
import type { EncryptedStack, LoadedStack } from "./load.ts";
import { saveRescue } from "./rescue.ts";
import { encodeBody, encodeSnapshot, type SnapshotHeader, type Version } from "./snapshot.ts";
import type { StoreWriter } from "./store.ts";
import { type Transfer, unfinishedTransfer } from "./transfer.ts";

/** What the history says of a commit. */
export interface CommitNotes {
  stamp?: Stamp;
  counts?: Record<string, number>;
  /** Make a version even if the state is as it was. */
  always?: boolean;
  /** The version's serial is to be higher than this one too. */
  after?: number;
  /** How an apply ended. A `whole` one did all that the program asks. */
  ending?: { ok: boolean; whole: boolean; changes: ReportedChange[] };
  /** The release that the state belongs to, where that does not follow from the command. */
  deployed?: Deployed;
  config?: LoggedConfig;
  /** Marks the version as part of a move or a rename. The mark stays until one is `done`, or this is null. */
  transfer?: Transfer | null;
}

/** A held lock, and the run that holds it. */
export interface HeldLock {
  store: StoreWriter;
  run: Holder;
}

/** All writing to one locked stack: its journal during a run, and its snapshots. */
export class StackWriter {
  readonly #context: StackContext;
  readonly #heldLock: HeldLock;
  readonly #keyring: Keyring;
  readonly #journal = new GroupCommit({
    write: (calls) => this.#writeRecord(calls),
    salvage: (calls, cause) => this.#salvage(calls, cause),
  });
  readonly #unwritten: Entry[][] = [];
  #header: SnapshotHeader | undefined;
  #state: StackState = { resources: [], intents: [] };
  #records = 0;
  #lists = new ListPacker();
  #branching = false;
  #attempts: Attempts = new Map();
  #audit: RunNotes;
  /** How many of its approvals the journal has. */
  #journalledApprovals = 0;

  constructor(context: StackContext, heldLock: HeldLock, keyring: Keyring, header: SnapshotHeader | undefined) {
    this.#context = context;
    this.#heldLock = heldLock;
    this.#keyring = keyring;
    this.#header = header;
    this.#audit = { ...context.delivery, sudoUser: context.keys.env.SUDO_USER || undefined, approvals: [] };
  }

  get journal(): Journal {
    return this.#context.backend.shared ? { append: (entries) => this.#appendIfKeyed(entries) } : this.#journal;
  }

  /** The state of the last snapshot. */
  get state(): StackState {
    return this.#state;
  }

  get header(): SnapshotHeader | undefined {
    return this.#header;
  }

  /** Whether this run has written a record that no snapshot has yet. */
  get hasRecords(): boolean {
    return this.#records > 0;
  }

  noteApproval(approval: Approval): void {
    this.#audit = { ...this.#audit, approvals: [...this.#audit.approvals, approval] };
  }

  /** Starts from what was read, and first makes snapshots of what earlier runs left in the journal or a rescue file. */
  async takeUp({ records }: EncryptedStack, { state, stored, journalled, rescues }: LoadedStack): Promise<void> {
    this.#state = stored;
    if (records.length > 0) {
      const { who, command, since } = records[0]?.run ?? this.#heldLock.run;
      const audit = notesIn(records);
      const attempts = noteAttempts(
        new Map(),
        records.flatMap(({ entries }) => entries),
      );
      await this.#publish(
        journalled,
        { who, command, time: since, interrupted: true, ...deployedAfter(this.#deployed, command, audit, false) },
        { ...audit, started: since, outcome: "interrupted", actions: actionsOf(stored, journalled, attempts) },
      );
    }
    if (rescues.length > 0) {
      await this.#publish(
        state,
        { command: "rescue", ...this.#deployed },
        { actions: actionsOf(journalled, state, new Map()) },
      );
    }
    for (const { path, placed } of rescues) {
      if (placed) rmSync(path, { force: true });
      else renameSync(path, `${path}.kept`);
      this.#context.warn(`took up the rescue file ${path}${placed ? "" : ", and kept it with the ending .kept"}`);
    }
  }

  /** Gives the next commit a new lineage, so that this copy of a stack and the original no longer refuse each other. */
  branch(): void {
    this.#branching = true;
  }

  /** Replaces the snapshot, unless nothing has changed. */
  async commit(state: StackState, notes: CommitNotes = {}): Promise<void> {
    const { stamp = {}, counts = {}, always = false, after = 0, ending } = notes;
    await this.#journal.settled();
    this.#journal.assertSound();
    const { bundle, release, partial } =
      notes.deployed ?? deployedAfter(this.#deployed, this.#heldLock.run.command, this.#audit, ending?.whole ?? false);
    const deployed = { bundle, release, partial };
    const isNewRelease = ending?.whole && isAnotherRelease(this.#deployed, deployed);
    if (!always && !isNewRelease && this.#records === 0 && sameState(this.#state, state)) return;
    // A plain digest of config that holds a secret would let a reader test guesses at it.
    const config =
      stamp.config !== undefined && this.#keyring.wrapped ? this.#keyring.digest(stamp.config) : stamp.config;
    const skipping = after > (this.#header?.history[0].serial ?? 0) ? { serial: after + 1 } : {};
    const lineage = this.#branching ? crypto.randomUUID() : undefined;
    const actions = actionsOf(this.#state, state, this.#attempts, ending?.changes);
    const logged = { outcome: ending?.ok === false ? "failed" : "succeeded", config: notes.config, actions } as const;
    const marking = notes.transfer === undefined ? {} : { transfer: notes.transfer ?? undefined };
    await this.#publish(
      state,
      { stamp: { ...stamp, config }, counts, ...skipping, ...deployed, ...marking },
      logged,
      lineage,
    );
    this.#attempts = new Map();
    this.#branching = false;
  }

  settled(): Promise<void> {
    return this.#journal.settled();
  }

  get #deployed(): Deployed {
    const { bundle, release, partial } = this.#header?.history[0] ?? {};
    return { bundle, release, partial };
  }

  /** Stores the current version again, wholly encrypted. The journal must be empty. */
  async republish(encrypt: SnapshotHeader["encrypt"]): Promise<void> {
    if (!this.#header) return;
    const header = { ...this.#header, key: this.#keyring.ensure(), encrypt };
    const body = encodeBody(this.#state, this.#keyring);
    await this.#heldLock.store.publish(archiveName(header.history[0]), encodeSnapshot({ header, body }));
    this.#header = header;
  }

  /**
   * Fails early if the entries need a key that can't be made. A failure inside the journal would be permanent, and lose
   * the results of the steps under way. Results themselves always go on, so that they reach a rescue file.
   */
  async #appendIfKeyed(entries: Entry[]): Promise<void> {
    const keyring = this.#keyring;
    const mayRefuse = !keyring.wrapped && !entries.some(({ op }) => op === "end");
    if (mayRefuse && entries.some((entry) => needsKey(entry, keyring.secrets))) keyring.ensure();
    await this.#journal.append(entries);
  }

  async #publish(
    state: StackState,
    notes: Partial<Version>,
    logged: Partial<LoggedRun>,
    lineage?: string,
  ): Promise<SnapshotHeader> {
    const { project, stack, retention, store } = this.#context;
    const body = encodeBody(state, this.#keyring);
    const before = this.#header;
    const isEmpty = body.length === 0;
    // Serial 0 is always the empty stack, so that the first change can be undone like any other.
    if (!before && !isEmpty) return this.#begin().then(() => this.#publish(state, notes, logged));
    const version: Version = {
      serial: before ? before.history[0].serial + 1 : 0,
      id: randomBytes(8).toString("hex"),
      time: new Date().toISOString(),
      who: this.#heldLock.run.who,
      command: this.#heldLock.run.command,
      counts: {},
      stamp: {},
      resources: state.resources.filter((resource) => resource.kind === "managed").length,
      transfer: unfinishedTransfer(before),
      ...notes,
    };
    const { time, who, command, interrupted } = version;
    const had = this.#deployed.release;
    version.log = await appendEntry(this.#context, this.#heldLock.store, before?.history ?? [], version, {
      started: this.#heldLock.run.since,
      time,
      who,
      command,
      outcome: "succeeded",
      ...(interrupted ? { approvals: [] } : this.#audit),
      previousRelease: had === version.release ? undefined : had,
      actions: [],
      ...logged,
    });
    const header: SnapshotHeader = {
      project,
      stack,
      lineage: lineage ?? before?.lineage ?? crypto.randomUUID(),
      key: this.#keyring.wrapped,
      encrypt: this.#keyring.encryptsAll ? (before ? (before.encrypt ?? "starting") : "all") : undefined,
      history: [version, ...retained(before?.history ?? [], retention, body.length)],
    };
    await this.#heldLock.store.publish(archiveName(version), encodeSnapshot({ header, body }));
    [this.#header, this.#state, this.#records] = [header, state, 0];
    noteSeen(this.#context, header);
    if (before && header.history.length <= before.history.length) {
      await store
        .archived()
        .then((names) => this.#heldLock.store.discard(expired(names, header.history)))
        .catch((error) => this.#context.warn(`old versions were not removed: ${messageOf(error)}`));
    }
    return header;
  }

  #begin(): Promise<SnapshotHeader> {
    return this.#publish({ resources: [], intents: [] }, { command: "stack new" }, { approvals: [] });
  }

  async #writeRecord(calls: Entry[][]): Promise<void> {
    // Lists are numbered through a whole journal.
    if (this.#records === 0) this.#lists = new ListPacker();
    const entries = calls.flat().map((entry) => encryptedJson(entry, this.#keyring, this.#lists));
    if (entries.length === 0) return;
    const header = this.#header ?? (await this.#begin());
    const notes: RecordNotes = {
      base: header.history[0].id,
      run: this.#records === 0 ? this.#heldLock.run : undefined,
    };
    const { approvals } = this.#audit;
    if (this.#records === 0) notes.audit = this.#audit;
    else if (approvals.length > this.#journalledApprovals) notes.approved = approvals.slice(this.#journalledApprovals);
    this.#journalledApprovals = approvals.length;
    noteAttempts(this.#attempts, calls.flat());
    // A new key is in every record, so that nothing it encrypts is durable without it, or lost with another record.
    if (this.#keyring.wrapped !== header.key) notes.key = this.#keyring.wrapped;
    await this.#heldLock.store.append(encodeRecord(this.#records, notes, entries));
    this.#records++;
  }

  /** Puts what the journal refused into a rescue file, and gives the error that says so. */
  #salvage(calls: Entry[][], cause: unknown): unknown {
    if (!this.#header) return cause;
    // A step whose intent is refused never starts, yet a write that failed may have landed: cancel it.
    const inherited = new Set(this.#state.intents.map((intent) => intent.resource.key));
    const cancel = (key: number): Entry[] => (inherited.has(key) ? [] : [{ op: "end", key }]);
    for (const call of calls) {
      this.#unwritten.push(call.flatMap((entry) => (entry.op === "begin" ? cancel(entry.intent.resource.key) : entry)));
    }
    const [problem = { code: "state_write_failed", message: messageOf(cause) }] = problemsOf(cause);
    const { lineage, history } = this.#header;
    let outcome: string;
    try {
      const rescue = { base: history[0].id, run: this.#heldLock.run.id, calls: this.#unwritten };
      const path = saveRescue(this.#context, this.#keyring, lineage, rescue);
      outcome = `What could not be recorded is in the rescue file ${path}, which the next run on this machine takes up.`;
    } catch (error) {
      outcome = `No rescue file could be written either (${messageOf(error)}); \`cairn recover\` lists what may exist.`;
    }
    return new CairnError({ ...problem, hint: `${problem.hint ?? ""} ${outcome}`.trim() });
  }
}

function sameState(a: StackState, b: StackState): boolean {
  const same = (left: unknown, right: unknown): boolean => identical(left as Value, right as Value);
  if (a.resources.length !== b.resources.length || !same(a.intents, b.intents)) return false;
  const byKey = new Map(a.resources.map((resource) => [resource.key, resource]));
  return b.resources.every((resource) => same(byKey.get(resource.key), resource));
}
