import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { verifySignature } from "../../lib/install/openpgp.ts";

// GnuPG made these keys and signatures. `subkey` signs with a subkey, in text mode, and is armored.
const KINDS = ["rsa3072", "ed25519", "nistp256", "nistp384", "nistp521", "dsa2048", "subkey"];
const fixture = (name) => readFileSync(join(import.meta.dir, "../fixtures/openpgp", name));
const keyOf = (kind) => fixture(`${kind}.asc`).toString();
const document = fixture("SHA256SUMS");

test.each(KINDS)("a %s signature holds for its document and key, and for no other", (kind) => {
  const signature = fixture(`${kind}.sig`);
  expect(verifySignature(document, signature, KINDS.map(keyOf))).toEqual({
    signer: expect.stringMatching(/^[0-9A-F]{16}$/),
  });
  expect(verifySignature(Buffer.from(`1${document}`), signature, [keyOf(kind)])).toHaveProperty("fault");
  const others = KINDS.filter((other) => other !== kind).map(keyOf);
  expect(verifySignature(document, signature, others)).toHaveProperty("fault");
});

test("a signature with no key, or one that is cut off or random, verifies nothing and throws nothing", () => {
  const [signature, keys] = [fixture("ed25519.sig"), [keyOf("ed25519")]];
  expect(verifySignature(document, signature, [])).toHaveProperty("fault");
  for (let size = 0; size < signature.length; size++) {
    expect(verifySignature(document, signature.subarray(0, size), keys)).toHaveProperty("fault");
  }
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 200 }), fc.string(), (bytes, key) => {
      expect(verifySignature(document, Buffer.from(bytes), [key, ...keys])).toHaveProperty("fault");
    }),
    { seed: 1, numRuns: 300 },
  );
});
