import { changeKeys, type KeyListing, listKeys, type NewCredential } from "../operations/keys.ts";
import { type Command, type Option, success, usageError } from "./command.ts";
import { table } from "./text.ts";
import type { Ui } from "./ui.ts";

interface CredentialFlags {
  keyFile?: string;
  passphraseFile?: string;
  passphrase?: boolean;
}

const CREDENTIAL_OPTIONS: Option[] = [
  {
    flags: "--key-file <file>",
    help: "a key file, which is made if it is missing",
    conflicts: ["passphrase", "passphraseFile"],
  },
  { flags: "--passphrase-file <file>", help: "a file that holds a passphrase", conflicts: ["passphrase"] },
  { flags: "--passphrase", help: "a passphrase from $CAIRN_NEW_PASSPHRASE, standard input or a prompt" },
];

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
  examples: ["cairn secrets add-key --passphrase", "cairn secrets add-key --key-file ~/ci.key"],
  async run({ input, common, ui }) {
    const add = (await newCredential(input, ui)) ?? { passphrase: await newPassphrase(ui) };
    const listing = await changeKeys(common, { add, rotate: false });
    return { json: success(listing), text: `Each of these opens the stack:\n${keyTable(listing)}` };
  },
};

export const rotate: Command<CredentialFlags & { drop: string[]; only?: boolean }> = {
  details:
    "Seals the state, its history and the stack's config again under a new data key. Every passphrase and key file " +
    "goes on working unless it is dropped. If it is interrupted, nothing is lost: run it again.",
  options: [
    ...CREDENTIAL_OPTIONS,
    { flags: "--drop <id>", help: "stop this key from opening the stack (see `cairn secrets ls`)", repeat: true },
    { flags: "--only", help: "drop every key but the one given" },
  ],
  examples: [
    "cairn secrets rotate",
    "cairn secrets rotate --passphrase --only",
    "cairn secrets rotate --drop 5d41402a",
  ],
  async run({ input, common, ui }) {
    const add = await newCredential(input, ui);
    const listing = await changeKeys(common, { add, drop: input.only ? "others" : input.drop, rotate: true });
    return {
      json: success(listing),
      text: `Sealed everything under a new data key. Each of these opens it:\n${keyTable(listing)}`,
    };
  },
};

async function newCredential(
  { keyFile, passphraseFile, passphrase }: CredentialFlags,
  ui: Ui,
): Promise<NewCredential | undefined> {
  if (keyFile !== undefined) return { keyFile };
  if (passphraseFile !== undefined) return { passphraseFile };
  return passphrase || process.env.CAIRN_NEW_PASSPHRASE ? { passphrase: await newPassphrase(ui) } : undefined;
}

async function newPassphrase(ui: Ui): Promise<string> {
  const given = process.env.CAIRN_NEW_PASSPHRASE || (await ui.piped())?.replace(/[\r\n]+$/, "");
  if (given) return given;
  const how = { hidden: true, otherwise: "Set CAIRN_NEW_PASSPHRASE, or pass --passphrase-file or --key-file." };
  const typed = await ui.ask("New passphrase:", how);
  if (typed !== (await ui.ask("The same again:", how))) throw usageError("the two passphrases differ");
  return typed;
}

function keyTable({ keys }: KeyListing): string {
  return table(
    keys.map(({ id, kind }) => [id, kind]),
    ["ID", "KIND"],
  );
}
