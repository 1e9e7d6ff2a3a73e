import { resolve } from "node:path";
import { CairnError } from "../model/errors.ts";
import { resealConfig } from "../project/config-edit.ts";
import { readConfigFile } from "../project/config-file.ts";
import { type Credential, makeKeyFile, passphrase, readKeyFile, readPassphraseFile } from "../secrets/credentials.ts";
import { type Recipient, recipientFor, recipientId, type WrappedKey, wrapOpenedBy } from "../secrets/wrapped-key.ts";
import { resealHistory } from "../state/archive.ts";
import { lockStack, openWriter } from "../state/open-stack.ts";
import { saveEdit } from "./project-files.ts";
import { openKeyring } from "./session.ts";
import { type CommonOptions, openWorkspace, stackContext } from "./workspace.ts";

/** A credential that is to open the stack from now on. A key file that does not exist is made. */
export type NewCredential = { keyFile: string } | { passphraseFile: string } | { passphrase: string };

export interface KeyListing {
  /** The ID of the data key; null if the stack has none. */
  dataKey: string | null;
  keys: { id: string; kind: Recipient["kind"] }[];
}

interface KeyChange {
  add?: NewCredential;
  /** The IDs of the keys that are to open it no more, or all but the one that is added. */
  drop?: string[] | "others";
  /** Whether to seal everything again under a new data key. */
  rotate: boolean;
}

export async function listKeys(options: CommonOptions): Promise<KeyListing> {
  await using workspace = await openWorkspace(options);
  return listing((await openKeyring(workspace)).wrapped);
}

/**
 * Changes what opens a stack. It is safe to kill: the state is replaced first, in one step, and its key opens all
 * that earlier keys sealed. The config and the history follow, each in one step.
 * @throws `no_key`, `no_such_key`, `last_key`, and the errors of a missing or wrong key.
 */
export async function changeKeys(options: CommonOptions, change: KeyChange): Promise<KeyListing> {
  await using workspace = await openWorkspace(options);
  const { project, stack } = workspace;
  const context = stackContext(workspace);
  await using tenure = await lockStack(context, change.rotate ? "secrets rotate" : "secrets add-key");
  const { writer, keyring } = await openWriter(context, tenure);
  if (!keyring.adopt(readConfigFile(project, stack).key).wrapped && change.rotate) {
    throw new CairnError({ code: "no_key", message: "the stack has never held a secret, so it has no key to rotate" });
  }
  const current = keyring.ensure();
  // A config secret that cannot be opened must stop the change before it begins.
  resealConfig(project, stack, keyring);
  const added = change.add && credentialOf(change.add, context.warn);
  const wrapped = keyring.rewrap(recipientsAfter(current, added, change.drop ?? []), { fresh: change.rotate });
  await writer.commit(writer.state, { always: true });
  const edit = resealConfig(project, stack, keyring);
  // A bundle's config is fixed, and the state's key still opens it.
  if (edit && !project.supply) saveEdit(edit);
  else if (edit && change.rotate) {
    context.warn("the config inside this bundle can't be sealed again: the keys that it was built with still open it");
  }
  if (change.rotate) await resealHistory(context, tenure.store, keyring);
  return listing(wrapped);
}

function credentialOf(given: NewCredential, notify: (text: string) => void): Credential {
  if ("passphraseFile" in given) return readPassphraseFile(resolve(given.passphraseFile));
  if ("passphrase" in given) {
    if (given.passphrase === "") throw new CairnError({ code: "usage", message: "the new passphrase is empty" });
    return passphrase(given.passphrase, "the new passphrase");
  }
  const path = resolve(given.keyFile);
  if (makeKeyFile(path)) notify(`Made the key file ${path}. Back it up, and keep it out of version control.`);
  return readKeyFile(path);
}

function recipientsAfter(current: WrappedKey, added: Credential | undefined, drop: string[] | "others"): Recipient[] {
  const ids = current.wraps.map(recipientId);
  const dropped = drop === "others" ? ids : drop;
  const unknown = dropped.find((id) => !ids.includes(id));
  if (unknown !== undefined) {
    const message = `the stack has no key ${JSON.stringify(unknown)}`;
    throw new CairnError({ code: "no_such_key", message, hint: `Its keys are ${ids.join(", ")}.` });
  }
  const kept = new Set<Recipient>(current.wraps.filter((wrap) => !dropped.includes(recipientId(wrap))));
  if (added) kept.add(wrapOpenedBy(current, added)?.wrap ?? recipientFor(added));
  if (kept.size > 0) return [...kept];
  throw new CairnError({
    code: "last_key",
    message: "that would leave nothing that opens the stack's secrets",
    hint: "Give a new key with --passphrase or --key-file.",
  });
}

function listing(wrapped: WrappedKey | undefined): KeyListing {
  const keys = wrapped?.wraps.map((wrap) => ({ id: recipientId(wrap), kind: wrap.kind }));
  return { dataKey: wrapped?.id ?? null, keys: keys ?? [] };
}
