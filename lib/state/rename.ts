import type { Keyring } from "../secrets/keyring.ts";
import type { StackContext } from "./context.ts";
import { isUnopenable } from "./damage.ts";
import { archiveName, serialOf } from "./history.ts";
import { renamedState } from "./move-resources.ts";
import { decodeBody, decodeSnapshot, encodeBody, encodeSnapshot, type SnapshotHeader } from "./snapshot.ts";
import type { StoreWriter } from "./store.ts";

/** The file that a rename leaves in the old name's archive. It holds the new name. */
export const FORWARD = "renamed.json";

/**
 * Copies a stack whose journal is empty to another name, with every version rewritten for that name and all else in
 * its archive as it is. It appears there whole or not at all.
 */
export async function copyRenamed(
  source: StackContext,
  { header, keyring }: { header: SnapshotHeader; keyring: Keyring },
  target: StackContext,
  writer: StoreWriter,
): Promise<void> {
  const { project, stack } = target;
  const rewrite = async (bytes: Buffer, what: string): Promise<Buffer> => {
    const old = decodeSnapshot(bytes, what);
    const state = decodeBody(old.body, await keyring.adopt(old.header.key).unlock());
    const body = encodeBody(renamedState(state, target), keyring);
    return encodeSnapshot({ header: { ...old.header, project, stack, key: keyring.wrapped }, body });
  };
  await writer.discard(await target.store.archived());
  const current = archiveName(header.history[0]);
  for (const name of await source.store.archived()) {
    const bytes = name === current || name === FORWARD ? undefined : await source.store.readArchived(name);
    const what = `${name}, in the history of ${source.store.place},`;
    try {
      if (bytes) await writer.archive(name, serialOf(name) === undefined ? bytes : await rewrite(bytes, what));
    } catch (error) {
      if (!isUnopenable(error)) throw error;
      source.warn(`${what} cannot be opened, and is kept as unopened-${name}`);
      if (bytes) await writer.archive(`unopened-${name}`, bytes);
    }
  }
  const { snapshot = Buffer.alloc(0) } = await source.store.read();
  await writer.publish(current, await rewrite(snapshot, `the snapshot of ${source.store.place}`));
}

/** Removes a stack, and leaves word of its new name, so that a script with the old one does not deploy it anew. */
export async function leaveForward(writer: StoreWriter, to: string): Promise<void> {
  await writer.remove();
  await writer.archive(FORWARD, Buffer.from(`${JSON.stringify({ version: 1, to })}\n`));
}

/** The `PROJECT/STACK` to which a stack that has no state was renamed. */
export async function forwardOf({ store }: StackContext): Promise<string | undefined> {
  const text = (await store.readArchived(FORWARD))?.toString();
  return text && /"to":"([^"]+)"/.exec(text)?.[1];
}
