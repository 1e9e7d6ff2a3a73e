import { createECDH, type ECDH, hkdfSync, randomBytes, scryptSync } from "node:crypto";
import { CairnError } from "../model/errors.ts";
import { refuseNewer } from "../model/format-version.ts";
import { sha256 } from "../model/sha256.ts";
import type { Credential } from "./credentials.ts";
import { DataKey } from "./data-key.ts";
import { isServiceKind, type ServiceKey } from "./key-service.ts";

/** Version 2 adds key services. A key that has none stays version 1, which every release reads. */
const VERSION = 2;
const CURVE = "prime256v1";
const SCRYPT = { N: 2 ** 15, r: 8, p: 1, maxmem: 2 ** 26 };

/**
 * One way to open a stack. The credential and the salt give a key pair, and only its public half is needed to wrap,
 * so that whoever rotates the data key can wrap the new one for credentials that they do not have.
 */
export type Recipient = { kind: Credential["kind"]; salt: string; publicKey: string };

/** One whose credential a key service has `encrypted`. */
export type ServiceRecipient = Recipient & ServiceKey & { encrypted: string };

type Wrap = Recipient & { ephemeral: string; sealed: string };

/** A stack's data key as it is stored. It is plain JSON, and safe to commit. */
export type WrappedKey = {
  version: number;
  id: string;
  wraps: Wrap[];
  /** The data keys from before each rotation, by ID, encrypted with this one. */
  former: Record<string, string>;
  /** Proves that a holder of the data key chose the recipients. */
  proof: string;
};

export function isService(recipient: Recipient): recipient is ServiceRecipient {
  return isServiceKind(recipient.kind);
}

export function recipientFor(credential: Credential, salt: string = randomBytes(16).toString("base64")): Recipient {
  return { kind: credential.kind, salt, publicKey: keyPair(credential, salt).getPublicKey("base64") };
}

/** A short name for a recipient, by which users list and drop it. */
export function recipientId(recipient: Recipient): string {
  return sha256(isService(recipient) ? recipient.salt : recipient.publicKey).slice(0, 8);
}

export function isOpenedBy(recipient: Recipient, credential: Credential): boolean {
  return keyPair(credential, recipient.salt).getPublicKey("base64") === recipient.publicKey;
}

/** Whether the wrapped key opens what the data key with this ID encrypted. */
export function covers(wrapped: WrappedKey, id: string): boolean {
  return wrapped.id === id || Object.hasOwn(wrapped.former, id);
}

export function wrapKey(key: DataKey, recipients: Recipient[], former: DataKey[]): WrappedKey {
  const wraps = recipients.map((recipient): Wrap => {
    const { kind, salt, publicKey } = recipient;
    const service = isService(recipient) ? { key: recipient.key, encrypted: recipient.encrypted } : {};
    const pair = createECDH(CURVE);
    const ephemeral = pair.generateKeys("base64");
    return { kind, ...service, salt, publicKey, ephemeral, sealed: sharedKey(pair, publicKey).encryptKey(key) };
  });
  const encryptedFormer = Object.fromEntries(former.map((old) => [old.id, key.encryptKey(old)]));
  return {
    version: wraps.some(isService) ? VERSION : 1,
    id: key.id,
    wraps,
    former: encryptedFormer,
    proof: proofOf(key, wraps),
  };
}

/** The wrap that a credential opens, with the key pair that does it. */
export function wrapOpenedBy(wrapped: WrappedKey, credential: Credential): { wrap: Wrap; pair: ECDH } | undefined {
  for (const wrap of wrapped.wraps) {
    if (wrap.kind !== credential.kind) continue;
    const pair = keyPair(credential, wrap.salt);
    if (pair.getPublicKey("base64") === wrap.publicKey) return { wrap, pair };
  }
  return undefined;
}

/**
 * The data key, or nothing if the credential is not one of its recipients.
 * @throws `key_damaged`
 */
export function unwrapKey(wrapped: WrappedKey, credential: Credential): DataKey | undefined {
  const found = wrapOpenedBy(wrapped, credential);
  if (!found) return undefined;
  let key: DataKey;
  try {
    key = sharedKey(found.pair, found.wrap.ephemeral).openKey(found.wrap.sealed);
  } catch {
    throw damagedKey("the stack's wrapped key");
  }
  if (key.id !== wrapped.id || proofOf(key, wrapped.wraps) !== wrapped.proof) {
    throw damagedKey("the stack's wrapped key");
  }
  return key;
}

/** The wrapped key as one word, for a config file. */
export function formatWrappedKey(wrapped: WrappedKey): string {
  return `cairn-key:${Buffer.from(JSON.stringify(wrapped)).toString("base64")}`;
}

/**
 * Checks a stored wrapped key, given as an object or as {@link formatWrappedKey} writes it.
 * @throws `key_damaged`, `format_too_new`
 */
export function parseWrappedKey(stored: unknown, where: string): WrappedKey {
  const what = `the wrapped key in ${where}`;
  let value = stored as Partial<WrappedKey> | null | undefined;
  try {
    if (typeof stored === "string")
      value = JSON.parse(Buffer.from(stored.replace(/^cairn-key:/, ""), "base64").toString());
  } catch {
    throw damagedKey(what);
  }
  if (typeof value?.version !== "number") throw damagedKey(what);
  refuseNewer(what, value.version, VERSION);
  const { version, id, wraps, former, proof } = value;
  if (typeof id !== "string" || typeof proof !== "string" || !Array.isArray(wraps) || !former) throw damagedKey(what);
  const texts = wraps.flatMap((wrap) => [wrap?.kind, wrap?.salt, wrap?.publicKey, wrap?.ephemeral, wrap?.sealed]);
  for (const wrap of wraps) if (wrap && isService(wrap)) texts.push(wrap.key, wrap.encrypted);
  if (![...texts, ...Object.values(former)].every((text) => typeof text === "string")) throw damagedKey(what);
  return { version, id, wraps, former, proof };
}

function keyPair({ kind, material }: Credential, salt: string): ECDH {
  const pair = createECDH(CURVE);
  pair.setPrivateKey(
    kind === "passphrase" ? scryptSync(material, salt, 32, SCRYPT) : derive(material, salt, "key file"),
  );
  return pair;
}

function sharedKey(own: ECDH, other: string): DataKey {
  return new DataKey(derive(own.computeSecret(Buffer.from(other, "base64")), "", "wrap"));
}

function derive(material: Buffer, salt: string, purpose: string): Buffer {
  return Buffer.from(hkdfSync("sha256", material, salt, `cairn ${purpose}`, 32));
}

function proofOf(key: DataKey, recipients: Recipient[]): string {
  return key.digest(`recipients ${recipients.map((recipient) => recipient.publicKey).join(" ")}`).slice(0, 32);
}

function damagedKey(what: string): CairnError {
  return new CairnError({
    code: "key_damaged",
    message: `${what} was changed or cut short`,
    hint: "Restore the file from version control or a backup.",
  });
}
