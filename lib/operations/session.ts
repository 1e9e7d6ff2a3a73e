import type { Journal } from "../ledger/journal.ts";
import type { Approval, Deployed } from "../model/audit.ts";
import type { KnownSecrets } from "../model/known-secrets.ts";
import { recordsOf } from "../model/records.ts";
import type { StackState } from "../model/resource.ts";
import { openConfig, type StackConfig } from "../project/config.ts";
import { readConfigFile } from "../project/config-file.ts";
import type { IncludedFiles } from "../project/project.ts";
import { Keyring } from "../secrets/keyring.ts";
import { readEncrypted } from "../state/load.ts";
import { awaitUnlocked } from "../state/lock.ts";
import { lockStack, openWriter, readStack } from "../state/open-stack.ts";
import type { CommitNotes, StackWriter } from "../state/stack-writer.ts";
import { refuseUnfinished } from "../state/transfer.ts";
import { checkNewStack } from "./stack-names.ts";
import { keepWorkDir } from "./work-dir.ts";
import { stackContext, type Workspace } from "./workspace.ts";

/** One command's access to a stack. A writer has the lock until it is disposed of; a reader changes nothing on disk. */
export interface Session extends AsyncDisposable {
  /** As of the opening or the last commit, with its secrets opened. */
  readonly state: StackState;
  /** Empty for a stack that has never been written. */
  readonly lineage: string;
  /** A reader and a writer that find the same state give the same serial. */
  readonly serial: number;
  /** As of the opening. It tells apart two copies of a stack that have reached one serial by different changes. */
  readonly revision: string;
  /** As of the opening: the releases that the stack has had, newest first. */
  readonly releases: Deployed[];
  readonly config: StackConfig;
  readonly keyring: Keyring;
  readonly journal: Journal;
  /**
   * Makes sure that secrets can be encrypted. A new key is stored with the first thing that is written.
   * @throws `key_required`, `key_missing`, `key_wrong`
   */
  ensureKey(): void;
  /** For the audit log. Call it before the first change of the round. */
  noteApproval(approval: Approval): void;
  /**
   * Makes `state` the stack's next version, unless nothing has changed. It need not have gone through the journal.
   * @throws the journal's failure, if there was one.
   */
  commit(state: StackState, notes?: CommitNotes): Promise<void>;
}

interface SessionOptions {
  write: boolean;
  /** The command's name, for the lock and the history. Leave out its arguments, which may hold secrets. */
  command: string;
  /** Whether a bundle's included files go into the working directory itself, and not into a stand-in for it. */
  deploys?: boolean;
}

/** @throws `stack_locked`, also for a reader; `state_damaged`; and the errors of a missing or wrong key. */
export async function openSession(workspace: Workspace, { write, command, deploys }: SessionOptions): Promise<Session> {
  const context = stackContext(workspace);
  if (!write) {
    await awaitUnlocked(context);
    const { state, lineage, serial, revision, keyring, releases, unfinished } = await readStack(context, "opened");
    refuseUnfinished(unfinished);
    if (lineage === "") await checkNewStack(workspace);
    const refuse = (): Promise<never> => Promise.reject(new Error(`${command} opened the stack only to read it`));
    const shared = await contents(workspace, state, keyring);
    const dispose = async (): Promise<void> => {};
    return {
      ...shared,
      state,
      lineage,
      serial,
      revision,
      releases,
      noteApproval() {},
      journal: { append: refuse },
      commit: refuse,
      [Symbol.asyncDispose]: dispose,
    };
  }
  const heldLock = await lockStack(context, command);
  try {
    const { writer, keyring, revision } = await openWriter(context, heldLock);
    if (!writer.header) await checkNewStack(workspace);
    const shared = await contents(workspace, writer.state, keyring);
    const included = deploys ? workspace.project.bundle?.deploy() : undefined;
    return writingSession(shared, writer, revision, heldLock, included);
  } catch (error) {
    await heldLock[Symbol.asyncDispose]();
    throw error;
  }
}

/** The stack's keys, with no lock taken and no secret opened. */
export async function openKeyring(workspace: Workspace): Promise<Keyring> {
  const context = stackContext(workspace);
  const { key } = await readEncrypted(context);
  return new Keyring(context.keys).adopt(key).adopt(readConfigFile(workspace.project, workspace.stack).key);
}

/** Has the run remember the state's secrets, so that it can mask them in any text. */
export function learnSecrets(secrets: KnownSecrets, state: StackState): void {
  for (const resource of recordsOf(state)) {
    secrets.learn(resource.inputs);
    secrets.learn(resource.outputs);
    if (resource.secretId) secrets.add(resource.id);
  }
}

type Contents = Pick<Session, "config" | "keyring" | "ensureKey">;

async function contents(workspace: Workspace, state: StackState, keyring: Keyring): Promise<Contents> {
  const { project, stack, options } = workspace;
  learnSecrets(options.secrets, state);
  const file = readConfigFile(project, stack);
  const config = await openConfig(project, file, { keyring, env: process.env, overrides: options.config });
  options.secrets.learn(config.values);
  keepWorkDir(workspace, state, config);
  return { config, keyring, ensureKey: () => void keyring.ensure() };
}

function writingSession(
  shared: Contents,
  writer: StackWriter,
  revision: string,
  heldLock: AsyncDisposable,
  included?: IncludedFiles,
): Session {
  return {
    ...shared,
    get state() {
      return writer.state;
    },
    get lineage() {
      return writer.header?.lineage ?? "";
    },
    get serial() {
      return writer.header?.history[0].serial ?? 0;
    },
    revision,
    releases: writer.header?.history ?? [],
    noteApproval: (approval) => writer.noteApproval(approval),
    journal: writer.journal,
    async commit(state, notes) {
      await writer.settled();
      if (notes?.ending?.ok || writer.hasRecords) included?.keep();
      await writer.commit(state, notes);
    },
    async [Symbol.asyncDispose]() {
      await using _ = heldLock;
      await writer.settled();
      if (!writer.hasRecords) included?.takeBack();
    },
  };
}
