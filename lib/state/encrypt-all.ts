// Turning on `encrypt: all` rewrites the history first and the current version last. Only that last write sets the
// header's `encrypt` to "all", so a run that is killed before it leaves the work to the next one.
import type { Keyring } from "../secrets/keyring.ts";
import { reencryptHistory } from "./archive.ts";
import type { StackContext } from "./context.ts";
import type { SnapshotHeader } from "./snapshot.ts";
import type { HeldLock, StackWriter } from "./stack-writer.ts";

/** A stack stays wholly encrypted until its project says otherwise, so that an older checkout can't undo it. */
export function encryptsAll({ encrypt }: StackContext, header: SnapshotHeader | undefined): boolean {
  return encrypt === undefined ? header?.encrypt !== undefined : encrypt === "all";
}

/** Encrypts what a stack stored before `encrypt: all` was on. It makes no new version, so saved plans stay valid. */
export async function encryptStored(
  context: StackContext,
  { store }: HeldLock,
  writer: StackWriter,
  keyring: Keyring,
): Promise<void> {
  const { header } = writer;
  if (!keyring.encryptsAll || !header || header.encrypt === "all") return;
  // The key must be durable before anything is encrypted with it.
  await writer.republish("starting");
  await reencryptHistory(context, store, keyring);
  await writer.republish("all");
}
