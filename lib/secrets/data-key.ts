import { createHmac, randomBytes } from "node:crypto";
import { CairnError } from "../model/errors.ts";
import { refuseNewer } from "../model/format-version.ts";
import { decryptGcm, encryptGcm, NONCE_BYTES } from "./aes-gcm.ts";

const VERSION = 1;
const PREFIX = /^cairn:v(\d{1,6}):([0-9a-f]{16}):/;

/** One AES-256-GCM key. What it encrypts reads `cairn:v1:<key ID>:<base64 of nonce, ciphertext and tag>`. */
export class DataKey {
  /** Names the key, and tells nothing of it. */
  readonly id: string;
  readonly #bytes: Buffer;
  readonly #encrypted = new WeakMap<object, string>();

  constructor(bytes: Buffer = randomBytes(32)) {
    this.#bytes = bytes;
    this.id = this.digest("key id").slice(0, 16);
  }

  /** A digest that only a holder of the key can compute, so that it cannot be used to test guesses. */
  digest(text: string): string {
    return createHmac("sha256", this.#bytes).update(text).digest("hex");
  }

  /** With `source`, an object that always gives this text, it is encrypted once however often it is stored. */
  encrypt(text: string, source?: object): string {
    const known = source && this.#encrypted.get(source);
    if (known) return known;
    const { nonce, body } = encryptGcm(this.#bytes, text);
    const encrypted = `cairn:v${VERSION}:${this.id}:${Buffer.concat([nonce, body]).toString("base64")}`;
    if (source) this.#encrypted.set(source, encrypted);
    return encrypted;
  }

  /** @throws `secret_damaged` */
  open(encrypted: string): string {
    const bytes = Buffer.from(encrypted.replace(PREFIX, ""), "base64");
    const text = decryptGcm(this.#bytes, { nonce: bytes.subarray(0, NONCE_BYTES), body: bytes.subarray(NONCE_BYTES) });
    if (text === undefined) throw damagedSecret();
    return text;
  }

  encryptKey(key: DataKey): string {
    return this.encrypt(key.#bytes.toString("base64"));
  }

  openKey(encrypted: string): DataKey {
    return new DataKey(Buffer.from(this.open(encrypted), "base64"));
  }
}

/** Whether the text has the form that {@link DataKey.encrypt} gives, in any version. */
export function isEncrypted(text: string): boolean {
  return PREFIX.test(text);
}

/**
 * The ID of the key that encrypted the text.
 * @throws `secret_damaged`, `format_too_new`
 */
export function keyIdOf(encrypted: string): string {
  const [, version, id] = PREFIX.exec(encrypted) ?? [];
  if (id === undefined) throw damagedSecret();
  refuseNewer("an encrypted secret", Number(version), VERSION);
  return id;
}

function damagedSecret(): CairnError {
  return new CairnError({
    code: "secret_damaged",
    message: "an encrypted secret cannot be opened: it was changed or cut short",
    hint: "Restore the file that holds it, or set the secret again.",
  });
}
