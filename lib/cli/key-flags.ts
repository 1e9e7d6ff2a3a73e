import { KEY_SERVICES, type NewCredential, SERVICE_KINDS } from "../operations/keys.ts";
import { type Option, usageError } from "./command.ts";
import type { Ui } from "./ui.ts";

/** Each key service's flag arrives too, as a list under its camelCase name. */
export interface CredentialFlags {
  keyFile?: string;
  passphraseFile?: string;
  passphrase?: boolean;
}

export const CREDENTIAL_OPTIONS: Option[] = [
  {
    flags: "--key-file <file>",
    help: "a key file, which is made if it is missing",
    conflicts: ["passphrase", "passphraseFile"],
  },
  { flags: "--passphrase-file <file>", help: "a file that holds a passphrase", conflicts: ["passphrase"] },
  { flags: "--passphrase", help: "a passphrase from $CAIRN_NEW_PASSPHRASE, standard input or a prompt" },
  ...SERVICE_KINDS.map((kind) => {
    const { argument, help } = KEY_SERVICES[kind];
    return { flags: `--${kind} <${argument}>`, help, repeat: true };
  }),
];

/** The keys that the flags name. */
export async function newCredentials(flags: CredentialFlags, ui: Ui): Promise<NewCredential[]> {
  const { keyFile, passphraseFile, passphrase } = flags;
  const found: NewCredential[] = [];
  if (keyFile !== undefined) found.push({ keyFile });
  if (passphraseFile !== undefined) found.push({ passphraseFile });
  if (passphrase) found.push({ passphrase: await newPassphrase(ui) });
  for (const kind of SERVICE_KINDS) {
    const name = kind.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
    const keys: string[] = Reflect.get(flags, name) ?? [];
    for (const key of new Set(keys.map((text) => text.trim()))) {
      if (key === "") throw usageError(`--${kind} needs a key, and was given an empty one`);
      found.push({ kind, key });
    }
  }
  return found;
}

async function newPassphrase(ui: Ui): Promise<string> {
  const given = process.env.CAIRN_NEW_PASSPHRASE || (await ui.piped())?.replace(/[\r\n]+$/, "");
  if (given) return given;
  const how = { hidden: true, otherwise: "Set CAIRN_NEW_PASSPHRASE, or pass --passphrase-file or --key-file." };
  const typed = await ui.ask("New passphrase:", how);
  if (typed !== (await ui.ask("The same again:", how))) throw usageError("the two passphrases differ");
  return typed;
}
