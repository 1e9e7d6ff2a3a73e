import { pbkdf2, randomBytes } from "node:crypto";
import { promisify } from "node:util";
import { CairnError, codeOf } from "../model/errors.ts";
import { decryptGcm, encryptGcm } from "./aes-gcm.ts";
import { type Environment, readPassphraseText } from "./credentials.ts";
import { commandPassphrase } from "./passphrase-command.ts";

const ITERATIONS = 1_000_000;
/** The salt carries this word, encrypted, so that a wrong passphrase can be told. */
const PROOF = "pulumi";
const HOW_TO_NAME =
  "Set PULUMI_CONFIG_PASSPHRASE or CAIRN_PASSPHRASE to the passphrase that Pulumi uses for this stack.";

/** How each of Pulumi's secrets providers encrypts values, in stack config files and in deployments. */
export interface ValueCipher {
  /** Gives `v1:NONCE:CIPHERTEXT`. */
  encrypt(text: string): string;
  /** @throws `secret_damaged` */
  decrypt(encrypted: string): string;
}

/** Pulumi's `passphrase` secrets provider. */
interface PulumiCipher extends ValueCipher {
  /** `v1:SALT:v1:NONCE:PROOF`: a config file's `encryptionsalt`, and a deployment's `state.salt`. */
  salt: string;
}

/**
 * `where` names the file that holds the salt, for messages.
 * @throws `key_wrong`, or `secret_damaged` if the salt is damaged.
 */
async function openPulumiCipher(passphrase: string, salt: string, where: string): Promise<PulumiCipher> {
  const [, saltBytes, proof] = /^v1:([\w+/=]+):(v1:.+)$/.exec(salt) ?? [];
  if (saltBytes === undefined || proof === undefined) {
    throw new CairnError({ code: "secret_damaged", message: `the encryption salt in ${where} is damaged` });
  }
  const key = await deriveKey(passphrase, Buffer.from(saltBytes, "base64"));
  if (decrypt(key, proof) === PROOF) return { salt, ...cipherOf(key, where) };
  throw new CairnError({
    code: "key_wrong",
    message: `the passphrase does not open the secrets in ${where}`,
    hint: HOW_TO_NAME,
  });
}

/** The passphrases that the environment names, Pulumi's own first. Pulumi allows the empty one, and normalises none. */
export function pulumiPassphrases(env: Environment): string[] {
  const fromFile = (path: string | undefined): string | undefined =>
    path ? readPassphraseText(path).trim() : undefined;
  const found = [
    env.PULUMI_CONFIG_PASSPHRASE || undefined,
    fromFile(env.PULUMI_CONFIG_PASSPHRASE_FILE),
    env.CAIRN_PASSPHRASE || undefined,
    fromFile(env.CAIRN_PASSPHRASE_FILE),
    env.PULUMI_CONFIG_PASSPHRASE,
  ];
  return [...new Set(found)].filter((text) => text !== undefined);
}

/**
 * Like {@link openPulumiCipher}, with whichever passphrase of the environment fits.
 * @throws `key_missing`, `key_wrong`, `secret_damaged`
 */
export async function findPulumiCipher(env: Environment, salt: string, where: string): Promise<PulumiCipher> {
  let failure: unknown = new CairnError({
    code: "key_missing",
    message: `the secrets in ${where} need a passphrase, and none was given`,
    hint: HOW_TO_NAME,
  });
  for (const given of [...pulumiPassphrases(env), undefined]) {
    const passphrase = given ?? (await commandPassphrase({ env }));
    if (passphrase === undefined) break;
    try {
      return await openPulumiCipher(passphrase, salt, where);
    } catch (error) {
      if (codeOf(error) !== "key_wrong") throw error;
      failure = error;
    }
  }
  throw failure;
}

/** A cipher with a new salt. */
export async function createPulumiCipher(passphrase: string, where: string): Promise<PulumiCipher> {
  const salt = randomBytes(8);
  const key = await deriveKey(passphrase, salt);
  return { salt: `v1:${salt.toString("base64")}:${encrypt(key, PROOF)}`, ...cipherOf(key, where) };
}

function deriveKey(passphrase: string, salt: Buffer): Promise<Buffer> {
  return promisify(pbkdf2)(passphrase, salt, ITERATIONS, 32, "sha256");
}

export function cipherOf(key: Buffer, where: string): ValueCipher {
  return {
    encrypt: (text) => encrypt(key, text),
    decrypt(encrypted) {
      const text = decrypt(key, encrypted);
      if (text !== undefined) return text;
      throw new CairnError({
        code: "secret_damaged",
        message: `a secret in ${where} is damaged, or was encrypted for another stack`,
      });
    },
  };
}

function encrypt(key: Buffer, text: string): string {
  const { nonce, body } = encryptGcm(key, text);
  return `v1:${nonce.toString("base64")}:${body.toString("base64")}`;
}

function decrypt(key: Buffer, encrypted: string): string | undefined {
  const [version, nonce = "", body = "", ...more] = encrypted.split(":");
  if (version !== "v1" || more.length > 0) return undefined;
  return decryptGcm(key, { nonce: Buffer.from(nonce, "base64"), body: Buffer.from(body, "base64") });
}
