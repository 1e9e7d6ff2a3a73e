/**
 * Signatures in OpenSSH's SSHSIG format, which `ssh-keygen -Y` makes and checks. Cairn signs with Ed25519, and checks
 * Ed25519, ECDSA and RSA.
 */
import { createHash, createPrivateKey, createPublicKey, type KeyObject, sign, verify } from "node:crypto";
import { fstatSync } from "node:fs";
import { CairnError } from "../model/errors.ts";
import { readPieces } from "../os/file-bytes.ts";
import { readTextFile } from "../project/text-file.ts";

export const NAMESPACE = "cairn-bundle";

const MAGIC = Buffer.from("SSHSIG");
const VERSION = Buffer.of(0, 0, 0, 1);
const ED25519 = "ssh-ed25519";
const MOST_BYTES = 1 << 20;
const CURVES = new Map([
  ["ecdsa-sha2-nistp256", { crv: "P-256", hash: "sha256" }],
  ["ecdsa-sha2-nistp384", { crv: "P-384", hash: "sha384" }],
  ["ecdsa-sha2-nistp521", { crv: "P-521", hash: "sha512" }],
]);

export interface SigningKey {
  /** In SSH's wire form. */
  publicKey: Buffer;
  privateKey: KeyObject;
}

export interface Signature {
  /** What messages call it. */
  name: string;
  /** As a `.sig` file holds it. */
  text: string;
  /** In SSH's wire form. */
  publicKey: Buffer;
  hash: string;
  value: Buffer;
}

/** SSH's wire form: each field after its length. */
function wire(...fields: (string | Buffer)[]): Buffer {
  return Buffer.concat(
    fields.flatMap((field) => {
      const length = Buffer.alloc(4);
      length.writeUInt32BE(Buffer.byteLength(field));
      return [length, Buffer.from(field)];
    }),
  );
}

/** Gives the next field at each call, and throws a `RangeError` past the end. */
function fieldsOf(bytes: Buffer): { next(): Buffer; skip(count: number): void; ended(): boolean } {
  let at = 0;
  return {
    next(): Buffer {
      const start = at + 4;
      at = start + bytes.readUInt32BE(at);
      if (at > bytes.length) throw new RangeError("a field runs past the end");
      return bytes.subarray(start, at);
    },
    skip(count: number): void {
      at += count;
    },
    ended: (): boolean => at === bytes.length,
  };
}

function unarmoured(text: string, label: string): Buffer | undefined {
  const body = new RegExp(`^\\s*-----BEGIN ${label}-----([\\sA-Za-z0-9+/=]+)-----END ${label}-----\\s*$`).exec(text);
  const base64 = body?.[1]?.replace(/\s/g, "");
  const bytes = Buffer.from(base64 ?? "", "base64");
  return bytes.toString("base64") === base64 ? bytes : undefined;
}

/** As `ssh-keygen -l` shows it. */
export function fingerprint(publicKey: Buffer): string {
  return `SHA256:${createHash("sha256").update(publicKey).digest("base64").replace(/=+$/, "")}`;
}

/** @throws `invalid_signing_key` */
export function readSigningKey(path: string): SigningKey {
  const elsewhere = `Bundle without --sign, then run "ssh-keygen -Y sign -n ${NAMESPACE} -f KEY FILE".`;
  const refusal = (fault: string, hint = 'Make a key with "ssh-keygen -t ed25519".'): CairnError =>
    new CairnError({ code: "invalid_signing_key", message: `the signing key ${path} ${fault}`, hint });
  const text = readTextFile(path, path, MOST_BYTES)?.text;
  if (text === undefined) throw refusal("does not exist");
  if (/^(ssh|ecdsa|sk)-/.test(text)) throw refusal("is a public key", "Give --sign the file without .pub.");
  const bytes = unarmoured(text, "OPENSSH PRIVATE KEY");
  if (!bytes) throw refusal("is not a whole OpenSSH private key");
  try {
    const outer = fieldsOf(bytes);
    outer.skip("openssh-key-v1\0".length);
    const [cipher] = [outer.next(), outer.next(), outer.next()];
    outer.skip(4);
    const publicKey = outer.next();
    const type = fieldsOf(publicKey).next().toString();
    if (type !== ED25519) throw refusal(`has the type ${type}, and Cairn signs only with Ed25519`, elsewhere);
    if (cipher.toString() !== "none") throw refusal("is protected by a passphrase", elsewhere);
    const inner = fieldsOf(outer.next());
    inner.skip(8);
    const [, x, seed] = [inner.next(), inner.next(), inner.next().subarray(0, 32)];
    const key = { kty: "OKP", crv: "Ed25519", x: x.toString("base64url"), d: seed.toString("base64url") };
    const privateKey = createPrivateKey({ format: "jwk", key });
    if (isValid(publicKey, MAGIC, wire(ED25519, sign(null, MAGIC, privateKey)))) return { publicKey, privateKey };
  } catch (error) {
    if (error instanceof CairnError) throw error;
  }
  throw refusal("is damaged");
}

/** The bytes that a key signs for a whole file. */
function signedBytes(fd: number, hash: string): Buffer {
  const digest = createHash(hash);
  readPieces(fd, { offset: 0, size: fstatSync(fd).size }, (piece) => digest.update(piece));
  return Buffer.concat([MAGIC, wire(NAMESPACE, "", hash, digest.digest())]);
}

/** The text of a `.sig` file for a whole file. */
export function signFile(fd: number, { publicKey, privateKey }: SigningKey): string {
  const value = wire(ED25519, sign(null, signedBytes(fd, "sha512"), privateKey));
  const blob = Buffer.concat([MAGIC, VERSION, wire(publicKey, NAMESPACE, "", "sha512", value)]);
  const lines = blob.toString("base64").replace(/.{1,70}/g, "$&\n");
  return `-----BEGIN SSH SIGNATURE-----\n${lines}-----END SSH SIGNATURE-----\n`;
}

function invalid(message: string): CairnError {
  const hint = "Do not run the file. Get it and its signature again from the sender.";
  return new CairnError({ code: "signature_invalid", message, hint });
}

/** @throws `signature_missing`, `signature_invalid` */
export function readSignature(path: string): Signature {
  const text = readTextFile(path, path, MOST_BYTES)?.text;
  if (text !== undefined) return parseSignature(text, path);
  const hint = 'The sender makes one with "cairn bundle --sign KEY". Name one that is elsewhere with --signature.';
  throw new CairnError({ code: "signature_missing", message: `there is no signature ${path}`, hint });
}

/** @throws `signature_invalid` */
export function parseSignature(text: string, name: string): Signature {
  const bytes = unarmoured(text, "SSH SIGNATURE");
  const start = Buffer.concat([MAGIC, VERSION]);
  const malformed = invalid(`${name} is not a whole SSH signature`);
  if (!bytes?.subarray(0, start.length).equals(start)) throw malformed;
  try {
    const { next, ended } = fieldsOf(bytes.subarray(start.length));
    const [publicKey, namespace, , hash, value] = [next(), `${next()}`, next(), `${next()}`, next()];
    if (!ended() || (hash !== "sha256" && hash !== "sha512")) throw malformed;
    if (namespace !== NAMESPACE) {
      throw invalid(`${name} was made for the namespace ${JSON.stringify(namespace)}, not for "${NAMESPACE}"`);
    }
    const type = fieldsOf(publicKey).next().toString();
    if (type === ED25519 || type === "ssh-rsa" || CURVES.has(type)) return { name, text, publicKey, hash, value };
    throw new CairnError({
      code: "signature_invalid",
      message: `${name} was made by a key of the type ${JSON.stringify(type)}, which Cairn can't check`,
      hint: `Check it with "ssh-keygen -Y verify -n ${NAMESPACE}".`,
    });
  } catch (error) {
    throw error instanceof RangeError ? malformed : error;
  }
}

/**
 * Checks that the key in the signature signed the whole file. Whether that key is trusted is the caller's question.
 * @throws `signature_invalid`
 */
export function checkSignature(fd: number, what: string, { name, publicKey, hash, value }: Signature): void {
  if (isValid(publicKey, signedBytes(fd, hash), value)) return;
  throw invalid(`${name} does not match ${what}: one of them was changed after signing`);
}

function isValid(publicKey: Buffer, data: Buffer, signature: Buffer): boolean {
  const [key, signed] = [fieldsOf(publicKey), fieldsOf(signature)];
  const text = (bytes: Buffer): string => bytes.toString("base64url");
  const unsigned = (bytes: Buffer): Buffer => bytes.subarray(bytes[0] === 0 ? 1 : 0);
  const imported = (jwk: Record<string, string>): KeyObject => createPublicKey({ format: "jwk", key: jwk });
  try {
    const [type, algorithm, value] = [`${key.next()}`, `${signed.next()}`, signed.next()];
    if (type === "ssh-rsa") {
      const bits = /^rsa-sha2-(256|512)$/.exec(algorithm)?.[1];
      const rsa = imported({ kty: "RSA", e: text(unsigned(key.next())), n: text(unsigned(key.next())) });
      return bits !== undefined && verify(`sha${bits}`, data, rsa, value);
    }
    if (algorithm !== type) return false;
    const curve = CURVES.get(type);
    if (!curve) return verify(null, data, imported({ kty: "OKP", crv: "Ed25519", x: text(key.next()) }), value);
    const [, point] = [key.next(), key.next().subarray(1)];
    const width = point.length / 2;
    const [x, y] = [text(point.subarray(0, width)), text(point.subarray(width))];
    const pair = fieldsOf(value);
    const padded = (number: Buffer): Buffer => Buffer.concat([Buffer.alloc(width - number.length), number]);
    const fixed = Buffer.concat([pair.next(), pair.next()].map(unsigned).map(padded));
    const ecdsa = imported({ kty: "EC", crv: curve.crv, x, y });
    return verify(curve.hash, data, { key: ecdsa, dsaEncoding: "ieee-p1363" }, fixed);
  } catch {
    // A key or a signature that can't be decoded proves nothing.
    return false;
  }
}
