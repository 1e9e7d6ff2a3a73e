import { changeKeys, type KeyListing, listKeys, type NewCredential } from "../operations/keys.ts";
import { type Command, success } from "./command.ts";
import { CREDENTIAL_OPTIONS, type CredentialFlags, newCredentials } from "./key-flags.ts";
import { table } from "./text.ts";
import type { Ui } from "./ui.ts";

export const ls: Command = {
  examples: ["cairn secrets ls"],
  async run({ common }) {
    const listing = await listKeys(common);
    return {
      json: success(listing),
      text: listing.dataKey ? keyTable(listing) : "The stack has no key, and needs none until it holds a secret.",
    };
  },
};

export const addKey: Command<CredentialFlags> = {
  details: "A key that opens the stack already must be at hand. With no option, it adds a passphrase.",
  options: CREDENTIAL_OPTIONS,
  examples: [
    "cairn secrets add-key --passphrase",
    "cairn secrets add-key --key-file ~/ci.key",
    "cairn secrets add-key --vault-transit transit/cairn",
  ],
  async run({ input, common, ui }) {
    const add = await keysToAdd(input, ui, true);
    const listing = await changeKeys(common, { add });
    return { json: success(listing), text: `Each of these opens the stack:\n${keyTable(listing)}` };
  },
};

export const rotate: Command<CredentialFlags & { drop: string[]; only?: boolean }> = {
  details:
    "Encrypts the state, its history and the stack's config again under a new data key. Every key " +
    "goes on working unless it is dropped. If it is interrupted, nothing is lost: run it again.",
  options: [
    ...CREDENTIAL_OPTIONS,
    { flags: "--drop <id>", help: "stop this key from opening the stack (see `cairn secrets ls`)", repeat: true },
    { flags: "--only", help: "drop every key but those given" },
  ],
  examples: [
    "cairn secrets rotate",
    "cairn secrets rotate --passphrase --only",
    "cairn secrets rotate --drop 5d41402a",
  ],
  async run({ input, common, ui }) {
    const add = await keysToAdd(input, ui, false);
    const listing = await changeKeys(common, { add, drop: input.only ? "others" : input.drop, rotate: true });
    return {
      json: success(listing),
      text: `Encrypted everything under a new data key. Each of these opens it:\n${keyTable(listing)}`,
    };
  },
};

/** `CAIRN_NEW_PASSPHRASE` stands for `--passphrase` where no flag names a key. */
async function keysToAdd(input: CredentialFlags, ui: Ui, byDefault: boolean): Promise<NewCredential[]> {
  const named = await newCredentials(input, ui);
  if (named.length > 0 || !(byDefault || process.env.CAIRN_NEW_PASSPHRASE)) return named;
  return newCredentials({ passphrase: true }, ui);
}

function keyTable({ keys }: KeyListing): string {
  const named = keys.some(({ key }) => key !== undefined);
  return table(
    keys.map(({ id, kind, key = "" }) => (named ? [id, kind, key] : [id, kind])),
    named ? ["ID", "KIND", "KEY"] : ["ID", "KIND"],
  );
}
