import { constants, createHash, createPrivateKey, type KeyObject, privateDecrypt } from "node:crypto";
import { genSaltSync, hashSync } from "bcryptjs";
import { type FunctionTable, integerOf, onStrings, reject, textOf } from "./define.ts";
import { fromBase64 } from "./functions-encoding.ts";
import { LimitError } from "./source.ts";
import { stringValue, type Value } from "./value.ts";

/** Each is a function of a string, and with `file` before its name, of a file. */
export const DIGESTS: Readonly<Record<string, (data: string | Uint8Array) => string>> = Object.fromEntries(
  ["md5", "sha1", "sha256", "sha512", "base64sha256", "base64sha512"].map((name) => [
    name,
    (data: string | Uint8Array) =>
      createHash(name.replace("base64", ""))
        .update(data)
        .digest(name.startsWith("base64") ? "base64" : "hex"),
  ]),
);

/** RFC 4122 gives these the same UUID but for one digit. */
const NAMESPACES = new Map([
  ["dns", 0],
  ["url", 1],
  ["oid", 2],
  ["x500", 4],
]);

function uuidV5(namespace: string, name: string): string {
  const digit = NAMESPACES.get(namespace);
  const uuid =
    digit === undefined ? namespace.replace(/^urn:uuid:|^\{|\}$/gi, "") : `6ba7b81${digit}-9dad-11d1-80b4-00c04fd430c8`;
  const hex = uuid.replace(/^(.{8})-(.{4})-(.{4})-(.{4})-/, "$1$2$3$4");
  if (!/^[\da-f]{32}$/i.test(hex)) reject("the namespace must be dns, url, oid, x500 or a UUID");
  const hash = createHash("sha1").update(hex, "hex").update(name).digest();
  hash.writeUInt8((hash.readUInt8(6) & 0x0f) | 0x50, 6);
  hash.writeUInt8((hash.readUInt8(8) & 0x3f) | 0x80, 8);
  return hash.toString("hex", 0, 16).replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

/** Each further step doubles the time, which is about a minute at this cost. */
const MAX_COST = 20;

export function bcrypt(password: Value, given?: Value, extra?: Value): Value {
  if (extra) reject("it takes 1 or 2 arguments");
  const cost = given ? integerOf(given) : 10;
  if (cost > MAX_COST) throw new LimitError(`the cost must be at most ${MAX_COST}`);
  if (Buffer.byteLength(textOf(password)) > 72) reject("the password is longer than 72 bytes");
  return stringValue(hashSync(textOf(password), genSaltSync(cost < 4 ? 10 : cost).replace("$2b$", "$2a$")));
}

/** The strings of SSH's wire format, each with its length before it. */
function sshFields(bytes: Buffer, count: number): { fields: Buffer[]; rest: Buffer } {
  let rest = bytes;
  const fields = Array.from({ length: count }, () => {
    const field = rest.subarray(4, 4 + rest.readUInt32BE());
    rest = rest.subarray(4 + field.length);
    return field;
  });
  return { fields, rest };
}

/** `ssh-keygen`'s own format, which `node:crypto` does not read. */
function openSshKey(pem: string): KeyObject {
  const body = Buffer.from(pem.replace(/-----.*-----/g, ""), "base64").subarray("openssh-key-v1\0".length);
  const [, secret = body] = sshFields(sshFields(body, 3).rest.subarray(4), 2).fields;
  const [, n = 0n, e = 0n, d = 0n, qi = 0n, p = 0n, q = 0n] = sshFields(secret.subarray(8), 7).fields.map((field) =>
    BigInt(`0x${field.toString("hex")}`),
  );
  const parts = Object.entries({ n, e, d, p, q, qi, dp: d % (p - 1n), dq: d % (q - 1n) }).map(([name, value]) => {
    const hex = value.toString(16);
    return [name, Buffer.from(hex.length % 2 === 1 ? `0${hex}` : hex, "hex").toString("base64url")];
  });
  return createPrivateKey({ format: "jwk", key: { kty: "RSA", ...Object.fromEntries(parts) } });
}

function rsaDecrypt(encrypted: string, pem: string): string {
  const bytes = fromBase64(encrypted);
  let padded: Buffer;
  try {
    const key = pem.includes("BEGIN OPENSSH") ? openSshKey(pem) : createPrivateKey(pem);
    // The runtimes refuse PKCS #1 v1.5 padding, which is what Terraform uses, so it is removed here.
    padded = privateDecrypt({ key, padding: constants.RSA_NO_PADDING }, bytes);
  } catch {
    reject("the key is not an unencrypted RSA private key of the ciphertext's size");
  }
  const end = padded.indexOf(0, 2);
  return padded[0] === 0 && padded[1] === 2 && end >= 10
    ? padded.toString("utf8", end + 1)
    : reject("the key does not decrypt this ciphertext");
}

export const CRYPTO_FUNCTIONS: FunctionTable = {
  ...Object.fromEntries(Object.entries(DIGESTS).map(([name, digest]) => [name, onStrings(digest)])),
  rsadecrypt: onStrings(rsaDecrypt),
  uuidv5: onStrings(uuidV5),
};
