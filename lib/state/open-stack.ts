import type { Deployed } from "../model/audit.ts";
import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import type { ResourceState, StackState } from "../model/resource.ts";
import { Keyring } from "../secrets/keyring.ts";
import type { StackContext } from "./context.ts";
import { releasesOf } from "./deployed.ts";
import { encryptStored, encryptsAll } from "./encrypt-all.ts";
import { hasEncryptedValues } from "./encrypted-resource.ts";
import { thisRun } from "./holder.ts";
import { divergence, isCopy, replacedWarning } from "./last-seen.ts";
import { type EncryptedStack, type LoadedStack, loadStack, readEncrypted } from "./load.ts";
import { acquireLock } from "./lock.ts";
import { unlockRescues } from "./rescue.ts";
import { type HeldLock, StackWriter } from "./stack-writer.ts";
import { refuseUnfinished, type Transfer, unfinishedTransfer } from "./transfer.ts";

interface ReadStack extends LoadedStack {
  keyring: Keyring;
  releases: Deployed[];
  unfinished: Transfer | undefined;
}

export interface WritableStack {
  writer: StackWriter;
  keyring: Keyring;
  /** As the stack was found. */
  revision: string;
}

/** Reads a stack and writes nothing. With `secrets: "masked"` it needs no key. */
export async function readStack(context: StackContext, secrets: "opened" | "masked"): Promise<ReadStack> {
  const encrypted = await readEncrypted(context);
  const diverged = checkAncestry(context, encrypted);
  if (diverged) context.warn(diverged.message);
  const keyring = new Keyring(context.keys).adopt(encrypted.key);
  keyring.encryptsAll = encryptsAll(context, encrypted.snapshot?.header);
  if (secrets === "opened") await keyring.unlock();
  await unlockRescues(context, encrypted.snapshot?.header.lineage);
  const releases = releasesOf(encrypted.snapshot?.header.history ?? [], encrypted.records);
  const unfinished = unfinishedTransfer(encrypted.snapshot?.header);
  return { ...loadStack(context, encrypted, secrets === "opened" ? keyring : "masked"), keyring, releases, unfinished };
}

/**
 * Reads a stack for showing it. Where `wanted` has values that are encrypted without being secrets, it uses the key if
 * that is at hand. Secrets are then opened too, so the caller masks them.
 */
export async function readToShow(
  context: StackContext,
  wanted: (resource: ResourceState) => boolean = () => true,
): Promise<StackState> {
  const { state } = await readStack(context, "masked");
  if (!state.resources.some((resource) => wanted(resource) && hasEncryptedValues(resource))) return state;
  try {
    return (await readStack({ ...context, warn() {} }, "opened")).state;
  } catch (error) {
    if (!codeOf(error)?.startsWith("key_")) throw error;
    context.warn(`encrypted values are not shown: ${messageOf(error)}`);
    return state;
  }
}

/**
 * Takes the stack's lock until the result is disposed of.
 * @throws `stack_locked`
 */
export async function lockStack(context: StackContext, command: string): Promise<HeldLock & AsyncDisposable> {
  const run = thisRun(command);
  const store = await acquireLock(context, run);
  return { store, run, [Symbol.asyncDispose]: async () => await store[Symbol.asyncDispose]() };
}

/**
 * Reads a locked stack, and makes it ready for writing.
 * @throws before anything is written: `state_damaged`, `state_rolled_back`, `state_forked`, `key_missing`, `key_wrong`,
 * and unless the caller is `inTransfer`, `transfer_unfinished`
 */
export async function openWriter(
  context: StackContext,
  heldLock: HeldLock,
  { inTransfer = false } = {},
): Promise<WritableStack> {
  const encrypted = await readEncrypted(context);
  if (!inTransfer) refuseUnfinished(unfinishedTransfer(encrypted.snapshot?.header));
  const diverged = checkAncestry(context, encrypted);
  if (diverged) throw diverged;
  const branches = isEmptyCopy(context, encrypted);
  const stack = await continueFrom(context, heldLock, encrypted);
  if (branches) stack.writer.branch();
  return stack;
}

/** Like {@link openWriter}, from a state that the caller has chosen to trust. */
export async function continueFrom(
  context: StackContext,
  heldLock: HeldLock,
  encrypted: EncryptedStack,
): Promise<WritableStack> {
  const keyring = await new Keyring(context.keys).adopt(encrypted.key).unlock();
  keyring.encryptsAll = encryptsAll(context, encrypted.snapshot?.header);
  if (keyring.encryptsAll && !encrypted.key) await keyring.adopt(context.configKey?.()).unlock();
  if (encrypted.key) keyring.ensure();
  await unlockRescues(context, encrypted.snapshot?.header.lineage);
  const writer = new StackWriter(context, heldLock, keyring, encrypted.snapshot?.header);
  const loaded = loadStack(context, encrypted, keyring);
  await writer.takeUp(encrypted, loaded);
  await encryptStored(context, heldLock, writer, keyring);
  return { writer, keyring, revision: loaded.revision };
}

/** A copied folder whose stack records nothing shares no object with the original, and may go its own way. */
function isEmptyCopy(context: StackContext, { snapshot, records }: EncryptedStack): boolean {
  if (context.backend.shared || snapshot?.body.length !== 0 || records.length > 0) return false;
  return isCopy(context, snapshot.header.lineage);
}

function checkAncestry(context: StackContext, encrypted: EncryptedStack): CairnError | undefined {
  const { snapshot } = encrypted;
  const replaced = replacedWarning(context, snapshot?.header);
  if (replaced) context.warn(replaced);
  const problem = snapshot && divergence(context, snapshot.header);
  if (!problem) return undefined;
  if (!isEmptyCopy(context, encrypted)) return new CairnError(problem);
  context.warn(`${problem.message}; it records nothing, and goes on as a stack of its own`);
  return undefined;
}
