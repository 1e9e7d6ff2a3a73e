import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import type { StackState } from "../model/resource.ts";
import type { StackContext } from "./context.ts";
import { archiveName, serialOf } from "./history.ts";
import { intactRecords } from "./journal-format.ts";
import { divergence, isCopy, seenSerial } from "./last-seen.ts";
import { type EncryptedStack, encryptedStack, readEncrypted } from "./load.ts";
import { withoutMovedAway } from "./moved-away.ts";
import { continueFrom, openWriter, type WritableStack } from "./open-stack.ts";
import { decodeBody, decodeSnapshot, type Snapshot, type Version } from "./snapshot.ts";
import type { HeldLock } from "./stack-writer.ts";

export interface Restored {
  /** The serial whose state was put back; absent if a damaged state was rebuilt. */
  from?: number;
  serial: number;
  before: StackState;
  after: StackState;
  /** The archive's names for the damaged bytes. */
  setAside: string[];
}

/** The versions that are kept, newest first. If the state is damaged, they are those of the newest intact copy. */
export async function readHistory(context: StackContext): Promise<Version[]> {
  const encrypted = await readEncrypted(context).catch((error) => {
    if (codeOf(error) !== "state_damaged") throw error;
    context.warn(messageOf(error));
    return undefined;
  });
  return (encrypted ? encrypted.snapshot : await newestIntact(context))?.header.history ?? [];
}

/**
 * Makes the state of an earlier version the next version, so that a restore can be undone too. Without a serial it
 * undoes the last change, or if the state is damaged, rebuilds it.
 * @throws `no_version`
 */
export async function restoreVersion(
  context: StackContext,
  heldLock: HeldLock,
  serial: number | undefined,
): Promise<Restored> {
  let setAside: string[] = [];
  let stack: WritableStack;
  let after = 0;
  try {
    stack = await openWriter(context, heldLock);
  } catch (error) {
    if (codeOf(error) !== "state_damaged") throw error;
    const salvaged = await salvage(context, heldLock, serial, error);
    ({ setAside, after } = salvaged);
    stack = await continueFrom(context, heldLock, salvaged.encrypted);
  }
  const { writer, keyring } = stack;
  const before = writer.state;
  const history = writer.header?.history ?? [];
  const version = serial === undefined && setAside.length > 0 ? undefined : pickVersion(history, serial);
  const snapshot = version && (await readVersion(context, version));
  const state = snapshot
    ? await withoutMovedAway(decodeBody(snapshot.body, await keyring.adopt(snapshot.header.key).unlock()), {
        versions: history.filter((later) => later.serial >= version.serial),
        current: before,
        read: async (kept) => decodeBody((await readVersion(context, kept)).body, "masked"),
        warn: context.warn,
      })
    : before;
  await writer.commit(state, { always: true, after, stamp: { program: version?.stamp.program }, deployed: version });
  return { from: version?.serial, serial: writer.header?.history[0].serial ?? 0, before, after: state, setAside };
}

/**
 * Goes on from a state that was rolled back or forked, under a serial that neither line of it has used. If the other
 * line is in another place, this one gets a lineage of its own.
 */
export async function acceptState(context: StackContext, heldLock: HeldLock): Promise<number> {
  const encrypted = await readEncrypted(context);
  if (!encrypted.snapshot) throw noVersion("the stack has no state yet", []);
  const { header } = encrypted.snapshot;
  const after = seenSerial(context, header.lineage);
  const branches = isCopy(context, header.lineage) && divergence(context, header) !== undefined;
  const { writer } = await continueFrom(context, heldLock, encrypted);
  if (branches) writer.branch();
  await writer.commit(writer.state, { always: true, after });
  return writer.header?.history[0].serial ?? 0;
}

/** Archives the damaged bytes, and gives the newest intact snapshot with the intact records that continue it. */
async function salvage(
  context: StackContext,
  heldLock: HeldLock,
  wanted: number | undefined,
  damage: unknown,
): Promise<{ encrypted: EncryptedStack; setAside: string[]; after: number }> {
  const snapshot = await newestIntact(context);
  if (!snapshot) {
    const message = `${messageOf(damage)}, since its history holds no intact version`;
    throw new CairnError({ code: "state_damaged", message, hint: "Put back a backup." });
  }
  const { history, lineage } = snapshot.header;
  if (wanted !== undefined) await readVersion(context, pickVersion(history, wanted));
  const stored = await context.store.read();
  const journal = `the journal of ${context.store.place}`;
  const records = intactRecords(stored.journal, journal).filter((record) => record.base === history[0].id);
  const encrypted = encryptedStack(snapshot, wanted === undefined ? records : [], journal);
  const setAside: string[] = [];
  for (const [part, bytes] of Object.entries(stored)) {
    if (!Buffer.isBuffer(bytes)) continue;
    const name = `damaged-${heldLock.run.id}.${part}`;
    await heldLock.store.archive(name, bytes);
    setAside.push(name);
  }
  const newest = (await context.store.archived()).reduce((most, name) => Math.max(most, serialOf(name) ?? 0), 0);
  if (newest > history[0].serial) {
    context.warn(`the newest intact version is ${history[0].serial}: what later ones recorded is not restored`);
  }
  return { encrypted, setAside, after: Math.max(seenSerial(context, lineage), newest) };
}

async function newestIntact({ store }: StackContext): Promise<Snapshot | undefined> {
  const current = intact((await store.read()).snapshot);
  if (current) return current;
  const names = (await store.archived()).filter((name) => serialOf(name) !== undefined);
  for (const name of names.sort().reverse()) {
    const snapshot = intact(await store.readArchived(name));
    if (snapshot) return snapshot;
  }
  return undefined;
}

function intact(bytes: Buffer | undefined): Snapshot | undefined {
  try {
    return bytes && decodeSnapshot(bytes, "a version in the history");
  } catch (error) {
    if (codeOf(error) === "state_damaged") return undefined;
    throw error;
  }
}

/** @throws `no_version` */
export function pickVersion(history: Version[], serial: number | undefined): Version {
  const version = serial === undefined ? history[1] : history.find((kept) => kept.serial === serial);
  if (version) return version;
  throw noVersion(serial === undefined ? "there is no change to undo" : `the history has no serial ${serial}`, history);
}

/** @throws `no_version` */
export async function readVersion({ store }: StackContext, version: Version): Promise<Snapshot> {
  const snapshot = intact(await store.readArchived(archiveName(version)));
  if (snapshot) return snapshot;
  throw noVersion(`serial ${version.serial} is damaged, or missing from the history of ${store.place}`, []);
}

function noVersion(message: string, history: Version[]): CairnError {
  const range = history.length > 1 ? `It keeps ${history.at(-1)?.serial} to ${history[0]?.serial}. ` : "";
  return new CairnError({ code: "no_version", message, hint: `${range}\`cairn stack history\` lists the versions.` });
}
