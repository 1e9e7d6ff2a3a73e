import { CairnError } from "../model/errors.ts";
import { SECRET_SIG } from "../model/value.ts";
import type { Keyring } from "./keyring.ts";
import { parseWrappedKey, type WrappedKey } from "./wrapped-key.ts";

/** A JSON document as it may be stored. One with a secret is encrypted whole, and carries the key that opens it. */
export type EncryptedDocument<T> = { plain: T } | { key: WrappedKey; sealed: string };

/** Whether JSON text holds a secret value, or a resource whose ID is secret. */
export function mentionsSecret(json: string): boolean {
  return json.includes(SECRET_SIG) || json.includes('"secretId":true');
}

/**
 * Encrypts the document if it may hold a secret, under `encrypt: all`, or if `always` is set. A stack with no key gets
 * one, which is then stored nowhere but in the result.
 * @throws what {@link Keyring.ensure} does.
 */
export function encryptDocument<T>(keyring: Keyring, document: T, always = false): EncryptedDocument<T> {
  const json = JSON.stringify(document);
  const hidden = always || keyring.encryptsAll || Boolean(keyring.secrets?.size) || mentionsSecret(json);
  return hidden ? { key: keyring.ensure(), sealed: keyring.encrypt(json) } : { plain: document };
}

/**
 * The inverse of {@link encryptDocument}. A stack with no key adopts the document's.
 * @throws `key_missing`, `key_wrong`, `key_damaged`, `secret_damaged`
 */
export function openDocument<T>(keyring: Keyring, stored: EncryptedDocument<T>, where: string): T {
  if ("plain" in stored) return stored.plain;
  if (typeof stored.sealed !== "string") {
    throw new CairnError({ code: "secret_damaged", message: `${where} has lost its encrypted part` });
  }
  return JSON.parse(keyring.adopt(parseWrappedKey(stored.key, where)).open(stored.sealed));
}
