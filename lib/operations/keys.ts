import { resolve } from "node:path";
import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import { exclusively } from "../os/exclusive.ts";
import { reencryptConfig } from "../project/config-edit.ts";
import { configPath, readConfigFile } from "../project/config-file.ts";
import { type Credential, makeKeyFile, passphrase, readKeyFile, readPassphraseFile } from "../secrets/credentials.ts";
import { describeServiceKey, KEY_SERVICES, type ServiceKey } from "../secrets/key-service.ts";
import { serviceCredential, serviceRecipient } from "../secrets/service-recipient.ts";
import {
  covers,
  isService,
  type Recipient,
  recipientFor,
  recipientId,
  type WrappedKey,
  wrapOpenedBy,
} from "../secrets/wrapped-key.ts";
import { reencryptHistory } from "../state/archive.ts";
import type { StackContext } from "../state/context.ts";
import { lockStack, openWriter } from "../state/open-stack.ts";
import type { HeldLock } from "../state/stack-writer.ts";
import { saveEdit } from "./project-files.ts";
import { openKeyring } from "./session.ts";
import { type CommonOptions, openWorkspace, stackContext, type Workspace } from "./workspace.ts";

export { KEY_SERVICES, SERVICE_KINDS } from "../secrets/key-service.ts";

/** A credential that is to open the stack from now on. A key file that does not exist is made. */
export type NewCredential = { keyFile: string } | { passphraseFile: string } | { passphrase: string } | ServiceKey;

export interface KeyListing {
  /** The ID of the data key; null if the stack has none. */
  dataKey: string | null;
  /** `key` is the name of a key service's key. */
  keys: { id: string; kind: Recipient["kind"]; key?: string }[];
}

interface KeyChange {
  add: NewCredential[];
  /** The IDs of the keys that are to open it no more, or all but those that are added. */
  drop?: string[] | "others";
  /** Whether to encrypt everything again under a new data key. */
  rotate?: boolean;
  /** Whether a stack with no key gets these alone, whatever the environment names. */
  first?: boolean;
}

export async function listKeys(options: CommonOptions): Promise<KeyListing> {
  await using workspace = await openWorkspace(options);
  return listing((await openKeyring(workspace)).wrapped);
}

/** @throws what {@link rewrapStack} does. */
export async function changeKeys(options: CommonOptions, change: KeyChange): Promise<KeyListing> {
  await using workspace = await openWorkspace(options);
  await using heldLock = await lockStack(stackContext(workspace), change.rotate ? "secrets rotate" : "secrets add-key");
  return listing(await rewrapStack(workspace, heldLock, change));
}

/**
 * Changes what opens a stack. It is safe to kill: the state is replaced first, in one step, and its key opens all
 * that earlier keys encrypted. The config and the history follow, each in one step.
 * @throws `no_key`, `no_such_key`, `last_key`, and the errors of a missing or wrong key.
 */
export async function rewrapStack(workspace: Workspace, heldLock: HeldLock, change: KeyChange): Promise<WrappedKey> {
  const { project, stack } = workspace;
  const context = stackContext(workspace);
  // Turning on `encrypt: all` takes a key, which this may be about to give, so that is left to the next run.
  const { writer, keyring } = await openWriter({ ...context, encrypt: undefined }, heldLock);
  using _ = await exclusively(configPath(project, stack), context.stop);
  const { key: configKey, under } = readConfigFile(project, stack);
  if (!keyring.adopt(configKey).wrapped && change.rotate) {
    throw new CairnError({ code: "no_key", message: "the stack has never held a secret, so it has no key to rotate" });
  }
  await keyring.unlock();
  // Beside a new passphrase or key file, a local stack's first key is also wrapped for the default key file.
  const usesDefault = context.keys.automatic && !change.add.some((added) => "kind" in added);
  const current =
    keyring.wrapped || (!change.first && (keyring.hasCredential || usesDefault)) ? keyring.ensure() : undefined;
  // A config secret that cannot be opened must stop the change before it begins.
  reencryptConfig(project, stack, keyring);
  const recipients = await recipientsAfter(context, current, change);
  const wrapped = current ? keyring.rewrap(recipients, { fresh: change.rotate === true }) : keyring.create(recipients);
  await writer.commit(writer.state, { always: true });
  const edit = reencryptConfig(project, stack, keyring);
  if (edit) saveEdit(edit);
  if (under?.key && change.rotate) {
    context.warn(
      "the config inside this bundle can't be encrypted again: the keys that it was built with still open it",
    );
  }
  if (configKey && !project.supply && !covers(wrapped, configKey.id)) {
    context.warn("the config file had a key of its own, from another clone; now only the keys listed here open it");
  }
  if (change.rotate) await reencryptHistory(context, heldLock.store, keyring);
  return wrapped;
}

async function recipientsAfter(
  context: StackContext,
  current: WrappedKey | undefined,
  { add, drop = [], rotate }: KeyChange,
): Promise<Recipient[]> {
  const before: Recipient[] = current?.wraps ?? [];
  const ids = before.map(recipientId);
  const dropped = drop === "others" ? ids : drop;
  const unknown = dropped.find((id) => !ids.includes(id));
  if (unknown !== undefined) {
    const message = `the stack has no key ${JSON.stringify(unknown)}`;
    throw new CairnError({ code: "no_such_key", message, hint: `Its keys are ${ids.join(", ")}.` });
  }
  const kept = before.filter((recipient) => !dropped.includes(recipientId(recipient)));
  const after = new Map(kept.map((recipient) => [recipientId(recipient), recipient]));
  for (const given of add) {
    const recipient = await newRecipient(context, current, given);
    after.set(recipientId(recipient), recipient);
  }
  if (dropped.length > 0) await requireOneThatOpens(context, [...after.values()]);
  if (!rotate) return [...after.values()];
  return Promise.all([...after.values()].map((one) => (kept.includes(one) ? renewed(context, one) : one)));
}

/** A key that the stack has already is not added twice, so that one `--drop` removes it. */
async function newRecipient(
  { keys, warn }: StackContext,
  current: WrappedKey | undefined,
  given: NewCredential,
): Promise<Recipient> {
  if (!("kind" in given)) {
    const credential = credentialOf(given, warn);
    return (current && wrapOpenedBy(current, credential)?.wrap) ?? recipientFor(credential);
  }
  const before: Recipient[] = current?.wraps ?? [];
  const recipient = await serviceRecipient(given, keys, before.filter(isService));
  // A service may allow encrypting and refuse decrypting, so that is tried too.
  if (KEY_SERVICES[given.kind].remote) await serviceCredential(recipient, keys);
  return recipient;
}

function credentialOf(given: Exclude<NewCredential, ServiceKey>, notify: (text: string) => void): Credential {
  if ("passphraseFile" in given) return readPassphraseFile(resolve(given.passphraseFile));
  if ("passphrase" in given) {
    if (given.passphrase === "") throw new CairnError({ code: "usage", message: "the new passphrase is empty" });
    return passphrase(given.passphrase, "the new passphrase");
  }
  const path = resolve(given.keyFile);
  if (makeKeyFile(path)) notify(`Made the key file ${path}. Back it up, and keep it out of version control.`);
  return readKeyFile(path);
}

/** Refuses to leave only keys that are known not to work. One that is merely not at hand may be someone else's. */
async function requireOneThatOpens({ keys, warn }: StackContext, recipients: Recipient[]): Promise<void> {
  const failures: unknown[] = [];
  for (const recipient of recipients) {
    if (!isService(recipient)) return;
    try {
      await serviceCredential(recipient, keys);
      return;
    } catch (error) {
      keys.stop?.throwIfAborted();
      failures.push(error);
    }
  }
  const causes = failures.map(messageOf).join("; ");
  if (failures.some((error) => codeOf(error) === "key_missing")) {
    warn(`none of the keys that are left could be tried here: ${causes}`);
    return;
  }
  throw new CairnError({
    code: "last_key",
    message: `that would leave nothing that opens the stack's secrets${causes && `: ${causes}`}`,
    hint: "Give a new key too, such as with --passphrase or --key-file.",
  });
}

/**
 * Whoever once had access to a remote service may have kept what it decrypted, so a rotation has it encrypt new bytes.
 * Decrypting the old ones first shows that this is the same service, and not another with a key of that name.
 */
async function renewed({ keys, warn }: StackContext, recipient: Recipient): Promise<Recipient> {
  if (!isService(recipient) || !KEY_SERVICES[recipient.kind].remote) return recipient;
  try {
    await serviceCredential(recipient, keys);
    return await serviceRecipient(recipient, keys, [recipient]);
  } catch (error) {
    keys.stop?.throwIfAborted();
    warn(
      `${describeServiceKey(recipient)} goes on working, but to shut out those who have lost access to it, rotate again where it can be used (${messageOf(error)})`,
    );
    return recipient;
  }
}

function listing(wrapped: WrappedKey | undefined): KeyListing {
  const recipients: Recipient[] = wrapped?.wraps ?? [];
  const keys = recipients.map((one) => ({
    id: recipientId(one),
    kind: one.kind,
    key: isService(one) ? one.key : undefined,
  }));
  return { dataKey: wrapped?.id ?? null, keys };
}
