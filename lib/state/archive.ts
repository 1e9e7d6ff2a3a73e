import { CairnError } from "../model/errors.ts";
import type { Keyring } from "../secrets/keyring.ts";
import { copyLog, isLogName } from "./audit-log.ts";
import type { StackContext } from "./context.ts";
import { isUnopenable } from "./damage.ts";
import { archiveName, serialOf } from "./history.ts";
import { noteSeen } from "./last-seen.ts";
import { readEncrypted } from "./load.ts";
import { FORWARD } from "./rename.ts";
import { decodeBody, decodeSnapshot, encodeBody, encodeSnapshot, type SnapshotHeader } from "./snapshot.ts";
import type { StoreWriter } from "./store.ts";

/**
 * Encrypts every earlier version with the keyring's key, so that a credential that was dropped opens none of them, and
 * under `encrypt: all`, encrypts each of them whole.
 */
export async function reencryptHistory(context: StackContext, writer: StoreWriter, keyring: Keyring): Promise<void> {
  for (const name of await context.store.archived()) {
    if (isLogName(name) || name === FORWARD) continue;
    const what = `${name}, in the history of ${context.store.place},`;
    const bytes = serialOf(name) === undefined ? undefined : await context.store.readArchived(name);
    try {
      if (!bytes) {
        context.warn(`${what} is no version, and is not encrypted again`);
        continue;
      }
      const { header, body } = decodeSnapshot(bytes, what);
      const encrypt = header.encrypt ?? (keyring.encryptsAll ? "starting" : undefined);
      if (encrypt === header.encrypt && (!header.key || header.key.id === keyring.wrapped?.id)) continue;
      const encrypter = {
        encrypt: (text: string) => keyring.encrypt(text),
        secrets: keyring.secrets,
        encryptsAll: !!encrypt,
      };
      const reencrypted = encodeBody(decodeBody(body, await keyring.adopt(header.key).unlock()), encrypter);
      await writer.archive(
        name,
        encodeSnapshot({ header: { ...header, key: keyring.wrapped, encrypt }, body: reencrypted }),
      );
    } catch (error) {
      if (!isUnopenable(error)) throw error;
      context.warn(`${what} cannot be opened, and is not encrypted again`);
    }
  }
}

/**
 * Copies a stack whose journal is empty, with its history. It appears at the target whole or not at all.
 * @returns the number of versions copied
 * @throws `stack_exists`, unless what the target holds is an earlier version of the same stack.
 */
export async function copyVersions(
  source: StackContext,
  header: SnapshotHeader,
  target: StackContext,
  writer: StoreWriter,
): Promise<number> {
  const there = await readEncrypted(target);
  const theirs = there.snapshot?.header.history[0].id;
  if (there.records.length > 0 || (theirs !== undefined && !header.history.some(({ id }) => id === theirs))) {
    const sameStack = there.snapshot?.header.lineage === header.lineage;
    throw new CairnError({
      code: "stack_exists",
      message: `${target.store.place} holds ${sameStack ? "changes that this state lacks" : "a stack of another lineage"}`,
      hint: "Nothing was copied. If it is not wanted, remove it first with `cairn stack rm --backend`.",
    });
  }
  const [current, ...earlier] = header.history;
  let copied = 1;
  for (const version of earlier) {
    const bytes = await source.store.readArchived(archiveName(version));
    if (bytes) await writer.archive(archiveName(version), bytes);
    else source.warn(`serial ${version.serial} is missing from the history, and was not copied`);
    copied += Number(bytes !== undefined);
  }
  await copyLog(source, writer);
  const { snapshot = Buffer.alloc(0) } = await source.store.read();
  decodeSnapshot(snapshot, `the snapshot of ${source.store.place}`);
  await writer.publish(archiveName(current), snapshot);
  await readEncrypted(target);
  noteSeen(target, header);
  return copied;
}
