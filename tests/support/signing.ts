import { createHash, generateKeyPairSync, sign } from "node:crypto";

const uint = (size, value) => Buffer.from(value.toString(16).padStart(size * 2, "0"), "hex");
const packet = (tag, body) => Buffer.concat([Buffer.of(0xc0 | tag, 255), uint(4, body.length), body]);

function integer(bytes) {
  const digits = bytes.subarray(bytes.findIndex((byte) => byte !== 0));
  return Buffer.concat([uint(2, digits.length * 8 - (Math.clz32(digits[0]) - 24)), digits]);
}

/** A new OpenPGP key, as a provider's publisher has: `armor` is its public half, and `sign` gives a detached signature. */
export function signingKey() {
  const { privateKey, publicKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const { n, e } = publicKey.export({ format: "jwk" });
  const created = uint(4, Math.floor(Date.now() / 1000) - 60);
  const numbers = [n, e].map((text) => integer(Buffer.from(text, "base64url")));
  const key = Buffer.concat([Buffer.of(4), created, Buffer.of(1), ...numbers]);
  const framed = Buffer.concat([Buffer.of(0x99), uint(2, key.length), key]);
  const id = createHash("sha1").update(framed).digest().subarray(-8);

  function signature(type, data) {
    const subpackets = Buffer.concat([Buffer.of(5, 2), created, Buffer.of(9, 16), id, Buffer.of(2, 27, 3)]);
    const hashed = Buffer.concat([Buffer.of(4, type, 1, 8), uint(2, subpackets.length), subpackets]);
    const signed = Buffer.concat([data, hashed, Buffer.of(4, 255), uint(4, hashed.length)]);
    const start = createHash("sha256").update(signed).digest().subarray(0, 2);
    return packet(2, Buffer.concat([hashed, uint(2, 0), start, integer(sign("sha256", signed, privateKey))]));
  }

  const user = Buffer.from("Test registry");
  const certification = signature(0x13, Buffer.concat([framed, Buffer.of(0xb4), uint(4, user.length), user]));
  const lines = Buffer.concat([packet(6, key), packet(13, user), certification])
    .toString("base64")
    .match(/.{1,64}/g);
  return {
    id: id.toString("hex").toUpperCase(),
    armor: `-----BEGIN PGP PUBLIC KEY BLOCK-----\n\n${lines.join("\n")}\n-----END PGP PUBLIC KEY BLOCK-----\n`,
    sign: (data) => signature(0, Buffer.from(data)),
  };
}
