// A key service guards 32 random bytes, which then serve as a key file does. So wrapping a new data key needs no
// service, and all copies of a wrapped key, in state, config, history and plans, are opened by one call.
import { randomBytes } from "node:crypto";
import { CairnError } from "../model/errors.ts";
import type { Credential } from "./credentials.ts";
import { decryptWith, describeServiceKey, encryptWith, type ServiceAccess, type ServiceKey } from "./key-service.ts";
import { isOpenedBy, recipientFor, type ServiceRecipient } from "./wrapped-key.ts";

/**
 * A recipient for a service's key. If one of the `existing` recipients is for the same key, the new one gets its ID.
 * @throws the errors of a key service.
 */
export async function serviceRecipient(
  { kind, key }: ServiceKey,
  access: ServiceAccess,
  existing: ServiceRecipient[],
): Promise<ServiceRecipient> {
  const material = randomBytes(32);
  const guarded = await encryptWith({ kind, key }, material, access);
  const twin = existing.find((other) => other.kind === kind && other.key === guarded.key);
  return { ...recipientFor({ kind, material, origin: key }, twin?.salt), kind, ...guarded };
}

/** @throws `key_damaged`, and the errors of a key service. */
export async function serviceCredential(recipient: ServiceRecipient, access: ServiceAccess): Promise<Credential> {
  const origin = describeServiceKey(recipient);
  const material = await decryptWith(recipient, recipient.encrypted, access);
  const credential = { kind: recipient.kind, material, origin };
  if (isOpenedBy(recipient, credential)) return credential;
  throw new CairnError({
    code: "key_damaged",
    message: `what ${origin} decrypted is not what the stack's key is wrapped for`,
    hint: "Restore the file that holds the wrapped key from version control or a backup.",
  });
}
