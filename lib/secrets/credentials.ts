import { randomBytes } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import { refuseNewer } from "../model/format-version.ts";
import { looksGenerated } from "../model/secret-text.ts";
import { readBounded, SETTINGS_BYTES } from "../os/bounded-read.ts";
import { fullSyncPath } from "../os/full-sync.ts";
import type { ServiceKind } from "./key-service.ts";

const KEY_FILE_VERSION = 1;
/** How each key file that Cairn makes begins. */
export const KEY_FILE_PREFIX = "cairn-key-file:v";
const MIN_KEY_BYTES = 32;

export type Environment = Record<string, string | undefined>;

/** Something that a user holds, and that may open a stack. */
export interface Credential {
  kind: "key-file" | "passphrase" | ServiceKind;
  material: Buffer;
  /** Where it came from, for messages. */
  origin: string;
}

/**
 * The credentials that the environment names, Cairn's own variables first.
 * @throws `key_unreadable`
 */
export function namedCredentials(env: Environment): Credential[] {
  const found: Credential[] = [];
  const passphrases = (name: string): void => {
    const [text, file] = [env[name], env[`${name}_FILE`]];
    if (text) found.push(passphrase(text, name));
    if (file) found.push(readPassphraseFile(file));
  };
  passphrases("CAIRN_PASSPHRASE");
  if (env.CAIRN_KEY_FILE) found.push(readKeyFile(env.CAIRN_KEY_FILE));
  passphrases("PULUMI_CONFIG_PASSPHRASE");
  return found;
}

export function passphrase(text: string, origin: string): Credential {
  return { kind: "passphrase", material: Buffer.from(text.normalize("NFC")), origin };
}

/** @throws `key_unreadable` */
export function readPassphraseFile(path: string): Credential {
  return passphrase(readPassphraseText(path), path);
}

/**
 * The passphrase in a file, in whichever Unicode form it was saved.
 * @throws `key_unreadable`
 */
export function readPassphraseText(path: string): string {
  const text = read(path, "passphrase file")
    .toString()
    .replace(/^\uFEFF|[\r\n]+$/g, "");
  if (text === "") throw unreadable(`the passphrase file ${path} is empty`);
  return text;
}

/**
 * Any file of at least 32 bytes is a key file. White space around its content does not count.
 * @throws `key_unreadable`, `format_too_new`
 */
export function readKeyFile(path: string): Credential {
  const text = read(path, "key file")
    .toString("latin1")
    .replace(/^[ \t\r\n]+|[ \t\r\n]+$/g, "");
  refuseNewer(`the key file ${path}`, Number(/^cairn-key-file:v(\d+):/.exec(text)?.[1] ?? 0), KEY_FILE_VERSION);
  if (text.length < MIN_KEY_BYTES) throw unreadable(`the key file ${path} is shorter than ${MIN_KEY_BYTES} bytes`);
  return { kind: "key-file", material: Buffer.from(text, "latin1"), origin: path };
}

/** The key file that is used when the environment names nothing. */
export function defaultKeyFile(home: string): string {
  return join(home, "keys", "default.key");
}

/**
 * Makes a key file, durably, unless there is one. Of several processes that try at once, one wins.
 * @returns whether this call made it
 * @throws `key_unwritable`
 */
export function makeKeyFile(path: string): boolean {
  if (fs.existsSync(path)) return false;
  const draft = `${path}.${randomBytes(6).toString("hex")}`;
  const content = `${KEY_FILE_PREFIX}${KEY_FILE_VERSION}:${randomBytes(32).toString("base64")}\n`;
  try {
    fs.mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    fs.writeFileSync(draft, content, { mode: 0o600 });
    fullSyncPath(draft);
    fs.linkSync(draft, path);
    fullSyncPath(dirname(path));
    fullSyncPath(dirname(dirname(path)));
    return true;
  } catch (error) {
    if (codeOf(error) === "EEXIST" && fs.existsSync(path)) return false;
    throw new CairnError({
      code: "key_unwritable",
      message: `cannot make the key file ${path}: ${messageOf(error)}`,
      hint: "Set CAIRN_PASSPHRASE or CAIRN_KEY_FILE, or point CAIRN_HOME at a writable directory.",
    });
  } finally {
    if (fs.existsSync(draft)) fs.unlinkSync(draft);
  }
}

function read(path: string, what: string): Buffer {
  try {
    return readBounded(path, SETTINGS_BYTES);
  } catch (error) {
    // CI systems offer a variable as text or as a file, and with the wrong choice the "path" is the key itself.
    if (isKeyText(path) && !fs.existsSync(path))
      throw unreadable(`cannot read the ${what}: what should be its path names no file, and looks like its content`);
    const why = codeOf(error) === "ENOENT" ? "there is no such file" : messageOf(error);
    throw unreadable(`cannot read the ${what} ${path}: ${why}`);
  }
}

/** A key file that Cairn made, 32 or more bytes in base64 or hex, or a generated password. */
function isKeyText(text: string): boolean {
  if (text.startsWith(KEY_FILE_PREFIX) || /^[A-Za-z\d+/\n]{43,}=+\s*$/.test(text)) return true;
  return !/[/.]/.test(text) && looksGenerated(text.trim());
}

function unreadable(message: string): CairnError {
  return new CairnError({
    code: "key_unreadable",
    message,
    hint: "Check CAIRN_KEY_FILE and CAIRN_PASSPHRASE_FILE. `openssl rand -base64 32 > FILE` makes a new key file.",
  });
}
