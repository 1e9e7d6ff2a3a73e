import { createHash, createPublicKey, type KeyObject, verify } from "node:crypto";

/**
 * Checks detached OpenPGP signatures of version 4 (RFC 9580), which is all that a registry needs. The keys come
 * from the registry with the signature, so they are trusted as given: there is no web of trust, and no expiry,
 * since old releases stay signed by keys that have since expired.
 */

const TAGS = { signature: 2, key: 6, subkey: 14 };
const ALGORITHMS = { rsa: 1, rsaSignOnly: 3, dsa: 17, ecdsa: 19, eddsa: 22, ed25519: 27 };
const HASHES: Record<number, string> = { 2: "sha1", 8: "sha256", 9: "sha384", 10: "sha512", 11: "sha224" };
const ED25519_OID = "2b06010401da470f01";
const CURVES: Record<string, { crv: string; size: number }> = {
  "2a8648ce3d030107": { crv: "P-256", size: 32 },
  "2b81040022": { crv: "P-384", size: 48 },
  "2b81040023": { crv: "P-521", size: 66 },
};

interface PublicKey {
  id: string;
  algorithm: number;
  /** The key's numbers, still encoded. */
  material: Buffer;
}

interface Signature {
  algorithm: number;
  hash: string;
  /** The document with the signature's own trailer. */
  signed: Buffer;
  material: Buffer;
}

/** The ID of the key that signed the document, or why none did. */
export function verifySignature(
  document: Buffer,
  signature: Buffer,
  armoredKeys: string[],
): { signer: string } | { fault: string } {
  const keys = armoredKeys.flatMap((armored) => attempt(() => readKeys(dearmor(Buffer.from(armored)))) ?? []);
  if (keys.length === 0) return { fault: "no usable signing key came with it" };
  const signatures = attempt(() => readSignatures(document, dearmor(signature))) ?? [];
  if (signatures.length === 0) return { fault: "it is not an OpenPGP signature of a kind that Cairn reads" };
  const key = keys.find((key) => signatures.some((each) => attempt(() => holds(each, key))));
  return key ? { signer: key.id } : { fault: "the checksums were changed, or signed with another key" };
}

/** Malformed packets make the readers and the crypto library throw. They verify nothing. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function dearmor(bytes: Buffer): Buffer {
  if ((bytes[0] ?? 0) >= 0x80) return bytes;
  const lines = bytes.toString().split("\n");
  const body = lines.map((line) => line.trim()).filter((line) => /^[A-Za-z0-9+/]+={0,2}$/.test(line));
  return Buffer.concat(
    body
      .join("")
      .split(/(?<==)(?!=)/)
      .map((block) => Buffer.from(block, "base64")),
  );
}

class Cursor {
  #rest: Buffer;

  constructor(bytes: Buffer) {
    this.#rest = bytes;
  }

  get left(): number {
    return this.#rest.length;
  }

  take(size: number): Buffer {
    if (size > this.left) throw new RangeError("the packet is cut off");
    const taken = this.#rest.subarray(0, size);
    this.#rest = this.#rest.subarray(size);
    return taken;
  }

  number(size: number): number {
    return this.take(size).readUIntBE(0, size);
  }

  /** An integer that is preceded by its length in bits. */
  integer(): Buffer {
    return this.take(Math.ceil(this.number(2) / 8));
  }
}

function* packets(bytes: Buffer): Generator<{ tag: number; body: Buffer }> {
  const cursor = new Cursor(bytes);
  while (cursor.left > 0) {
    const header = cursor.number(1);
    if (header & 0x40) {
      const first = cursor.number(1);
      const size =
        first < 192 ? first : first === 255 ? cursor.number(4) : (first - 192) * 256 + cursor.number(1) + 192;
      yield { tag: header & 0x3f, body: cursor.take(size) };
    } else {
      const size = (header & 3) === 3 ? cursor.left : cursor.number(1 << (header & 3));
      yield { tag: (header >> 2) & 0xf, body: cursor.take(size) };
    }
  }
}

function readKeys(bytes: Buffer): PublicKey[] {
  const bodies = [...packets(bytes)].filter(
    ({ tag, body }) => (tag === TAGS.key || tag === TAGS.subkey) && body[0] === 4,
  );
  return bodies.map(({ body }) => {
    const fingerprint = createHash("sha1")
      .update(Buffer.of(0x99, body.length >> 8, body.length))
      .update(body);
    return {
      id: fingerprint.digest("hex").slice(-16).toUpperCase(),
      algorithm: body.readUInt8(5),
      material: body.subarray(6),
    };
  });
}

function readSignatures(document: Buffer, bytes: Buffer): Signature[] {
  return [...packets(bytes)].flatMap(({ tag, body }) => {
    if (tag !== TAGS.signature) return [];
    const cursor = new Cursor(body);
    const [version, type, algorithm = 0, hashId = 0] = cursor.take(4);
    const hash = HASHES[hashId];
    // Type 0 signs bytes, and type 1 text. The others certify keys.
    if (version !== 4 || (type !== 0 && type !== 1) || hash === undefined) return [];
    const hashed = body.subarray(0, 6 + cursor.take(cursor.number(2)).length);
    cursor.take(cursor.number(2) + 2);
    const trailer = Buffer.of(4, 0xff, 0, 0, 0, 0);
    trailer.writeUInt32BE(hashed.length, 2);
    const content =
      type === 0 ? document : Buffer.from(document.toString("latin1").replace(/\r?\n/g, "\r\n"), "latin1");
    return [{ algorithm, hash, signed: Buffer.concat([content, hashed, trailer]), material: cursor.take(cursor.left) }];
  });
}

function holds({ algorithm, hash, signed, material }: Signature, publicKey: PublicKey): boolean {
  if (algorithm !== publicKey.algorithm) return false;
  const [key, signature] = [new Cursor(publicKey.material), new Cursor(material)];
  const pair = (size: number): Buffer =>
    Buffer.concat([padded(signature.integer(), size), padded(signature.integer(), size)]);
  const digest = (): Buffer => createHash(hash).update(signed).digest();
  switch (algorithm) {
    case ALGORITHMS.rsa:
    case ALGORITHMS.rsaSignOnly: {
      const [n, e] = [key.integer(), key.integer()];
      return verify(hash, signed, jwk({ kty: "RSA" }, { n, e }), padded(signature.integer(), n.length));
    }
    case ALGORITHMS.dsa:
      return dsaHolds(key, signature, digest());
    case ALGORITHMS.ecdsa: {
      const curve = CURVES[key.take(key.number(1)).toString("hex")];
      if (!curve) return false;
      const point = key.integer().subarray(1);
      const ec = jwk(
        { kty: "EC", crv: curve.crv },
        { x: point.subarray(0, curve.size), y: point.subarray(curve.size) },
      );
      return verify(hash, signed, { key: ec, dsaEncoding: "ieee-p1363" }, pair(curve.size));
    }
    case ALGORITHMS.eddsa:
      if (key.take(key.number(1)).toString("hex") !== ED25519_OID) return false;
      return verify(null, digest(), jwk({ kty: "OKP", crv: "Ed25519" }, { x: key.integer().subarray(1) }), pair(32));
    case ALGORITHMS.ed25519:
      return verify(null, digest(), jwk({ kty: "OKP", crv: "Ed25519" }, { x: key.take(32) }), signature.take(64));
    default:
      return false;
  }
}

function jwk(fields: Record<string, string>, numbers: Record<string, Buffer>): KeyObject {
  const encoded = Object.entries(numbers).map(([name, bytes]) => [name, bytes.toString("base64url")]);
  return createPublicKey({ format: "jwk", key: { ...fields, ...Object.fromEntries(encoded) } });
}

function padded(bytes: Buffer, size: number): Buffer {
  return Buffer.concat([Buffer.alloc(size - bytes.length), bytes]);
}

/** FIPS 186-4, section 4.7. Neither runtime imports a DSA key from its numbers. */
function dsaHolds(key: Cursor, signature: Cursor, digest: Buffer): boolean {
  const big = (bytes: Buffer): bigint => BigInt(`0x0${bytes.toString("hex")}`);
  const [p, order, g, y] = [big(key.integer()), key.integer(), big(key.integer()), big(key.integer())];
  const [q, r, s] = [big(order), big(signature.integer()), big(signature.integer())];
  if (r <= 0n || r >= q || s <= 0n || s >= q || order.length > 32) return false;
  const w = power(s, q - 2n, q);
  const z = big(digest.subarray(0, order.length));
  return ((power(g, (z * w) % q, p) * power(y, (r * w) % q, p)) % p) % q === r;
}

function power(base: bigint, exponent: bigint, modulus: bigint): bigint {
  let result = 1n;
  for (const bit of exponent.toString(2)) result = (result * result * (bit === "1" ? base : 1n)) % modulus;
  return result;
}
