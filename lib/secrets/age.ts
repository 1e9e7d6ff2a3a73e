import { Decrypter, Encrypter } from "age-encryption";
import { codeOf, messageOf } from "../model/errors.ts";
import { readBounded, SETTINGS_BYTES } from "../os/bounded-read.ts";
import { KeyFailure, type KeyService } from "./key-service.ts";

/** What it encrypts is an age file in base64, which the `age` command opens too. */
export const service: KeyService = {
  async encrypt(key, bytes) {
    const encrypter = new Encrypter();
    try {
      encrypter.addRecipient(key);
    } catch {
      throw new KeyFailure("usage", "it is not a recipient, which starts with age1 as `age-keygen -y FILE` prints it");
    }
    return { key, encrypted: Buffer.from(await encrypter.encrypt(bytes)).toString("base64") };
  },

  async decrypt(_key, encrypted, { env }) {
    const path = env.CAIRN_AGE_IDENTITY;
    if (!path) throw new KeyFailure("key_missing", "CAIRN_AGE_IDENTITY is not set");
    const decrypter = decrypterFor(path);
    try {
      return Buffer.from(await decrypter.decrypt(Buffer.from(encrypted, "base64")));
    } catch {
      throw new KeyFailure("key_wrong", `no identity in ${path} is that recipient's`);
    }
  },
};

/** An identity file may be a pipe, which can be read only once. */
const decrypters = new Map<string, Decrypter>();

function decrypterFor(path: string): Decrypter {
  const decrypter = decrypters.get(path) ?? readIdentities(path);
  decrypters.set(path, decrypter);
  return decrypter;
}

function readIdentities(path: string): Decrypter {
  const unreadable = (cause: string): KeyFailure => new KeyFailure("key_unreadable", cause);
  if (/AGE-SECRET-KEY-/i.test(path)) throw unreadable("CAIRN_AGE_IDENTITY holds an identity, and must name a file");
  let text: string;
  try {
    text = readBounded(path, SETTINGS_BYTES).toString();
  } catch (error) {
    const why = codeOf(error) === "ENOENT" ? "there is no such file" : messageOf(error);
    throw unreadable(`cannot read the identity file ${path}: ${why}`);
  }
  const identities = text
    .split(/[\r\n]/)
    .map((line) => line.trim())
    .filter((line) => line.startsWith("AGE-SECRET-KEY-"));
  if (identities.length === 0) {
    throw unreadable(
      `${path} has no line that starts with AGE-SECRET-KEY- in UTF-8; SSH keys, plugins and encrypted identity files are not read`,
    );
  }
  const decrypter = new Decrypter();
  try {
    for (const identity of identities) decrypter.addIdentity(identity);
  } catch {
    // The library's message quotes the identity.
    throw unreadable(`an identity in ${path} was changed or cut short`);
  }
  return decrypter;
}
