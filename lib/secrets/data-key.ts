import { createCipheriv, createDecipheriv, createHmac, randomBytes } from "node:crypto";
import { CairnError } from "../model/errors.ts";
import { refuseNewer } from "../model/format-version.ts";

const VERSION = 1;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const PREFIX = /^cairn:v(\d{1,6}):([0-9a-f]{16}):/;

/** One AES-256-GCM key. What it seals reads `cairn:v1:<key ID>:<base64 of nonce, ciphertext and tag>`. */
export class DataKey {
  /** Names the key, and tells nothing of it. */
  readonly id: string;
  readonly #bytes: Buffer;

  constructor(bytes: Buffer = randomBytes(32)) {
    this.#bytes = bytes;
    this.id = this.digest("key id").slice(0, 16);
  }

  /** A digest that only a holder of the key can compute, so that it cannot be used to test guesses. */
  digest(text: string): string {
    return createHmac("sha256", this.#bytes).update(text).digest("hex");
  }

  seal(text: string): string {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv("aes-256-gcm", this.#bytes, nonce);
    const bytes = Buffer.concat([nonce, cipher.update(text, "utf8"), cipher.final(), cipher.getAuthTag()]);
    return `cairn:v${VERSION}:${this.id}:${bytes.toString("base64")}`;
  }

  /** @throws `secret_damaged` */
  open(sealed: string): string {
    const bytes = Buffer.from(sealed.replace(PREFIX, ""), "base64");
    try {
      const nonce = bytes.subarray(0, NONCE_BYTES);
      const decipher = createDecipheriv("aes-256-gcm", this.#bytes, nonce, { authTagLength: TAG_BYTES });
      decipher.setAuthTag(bytes.subarray(NONCE_BYTES).subarray(-TAG_BYTES));
      return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString();
    } catch {
      throw damagedSecret();
    }
  }

  sealKey(key: DataKey): string {
    return this.seal(key.#bytes.toString("base64"));
  }

  openKey(sealed: string): DataKey {
    return new DataKey(Buffer.from(this.open(sealed), "base64"));
  }
}

/** Whether the text has the form that {@link DataKey.seal} gives, in any version. */
export function isSealed(text: string): boolean {
  return PREFIX.test(text);
}

/**
 * The ID of the key that sealed the text.
 * @throws `secret_damaged`, `format_too_new`
 */
export function sealingKeyId(sealed: string): string {
  const [, version, id] = PREFIX.exec(sealed) ?? [];
  if (id === undefined) throw damagedSecret();
  refuseNewer("a sealed secret", Number(version), VERSION);
  return id;
}

function damagedSecret(): CairnError {
  return new CairnError({
    code: "secret_damaged",
    message: "a sealed secret cannot be opened: it was changed or cut short",
    hint: "Restore the file that holds it, or set the secret again.",
  });
}
