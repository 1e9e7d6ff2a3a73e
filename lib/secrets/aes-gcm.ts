import { createCipheriv, createDecipheriv, randomBytes } from "node:crypto";

export const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Text under AES-256-GCM. `body` is the ciphertext and then its tag. */
interface Encrypted {
  nonce: Buffer;
  body: Buffer;
}

export function encryptGcm(key: Buffer, text: string): Encrypted {
  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv("aes-256-gcm", key, nonce);
  return { nonce, body: Buffer.concat([cipher.update(text, "utf8"), cipher.final(), cipher.getAuthTag()]) };
}

/** Undefined if the key is another, or a byte was changed or lost. */
export function decryptGcm(key: Buffer, { nonce, body }: Encrypted): string | undefined {
  try {
    const decipher = createDecipheriv("aes-256-gcm", key, nonce, { authTagLength: TAG_BYTES });
    decipher.setAuthTag(body.subarray(-TAG_BYTES));
    return Buffer.concat([decipher.update(body.subarray(0, -TAG_BYTES)), decipher.final()]).toString();
  } catch {
    return undefined;
  }
}
