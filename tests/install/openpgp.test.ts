import { expect, test } from "bun:test";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { verifySignature } from "../../lib/install/openpgp.ts";
import { underDeno } from "../support/project.ts";
import { root } from "../support/tools.ts";

// GnuPG made these keys and signatures. `subkey` signs with a subkey, in text mode, and is armored.
const KINDS = ["rsa3072", "ed25519", "nistp256", "nistp384", "nistp521", "dsa2048", "subkey", "sha1"];
const fixture = (name) => readFileSync(join(import.meta.dir, "../fixtures/openpgp", name));
const keyOf = (kind) => fixture(`${kind}.asc`).toString();
const document = fixture("SHA256SUMS");

test.each(KINDS)("a %s signature holds for its document and key, and for no other", async (kind) => {
  const signature = fixture(`${kind}.sig`);
  expect(await verifySignature(document, signature, KINDS.map(keyOf))).toEqual({
    signer: expect.stringMatching(/^[0-9A-F]{16}$/),
  });
  expect(await verifySignature(Buffer.from(`1${document}`), signature, [keyOf(kind)])).toHaveProperty("fault");
  const others = KINDS.filter((other) => other !== kind).map(keyOf);
  expect(await verifySignature(document, signature, others)).toHaveProperty("fault");
});

test("a signature with no key, or one that is cut off or random, verifies nothing and throws nothing", async () => {
  const [signature, keys] = [fixture("ed25519.sig"), [keyOf("ed25519")]];
  expect(await verifySignature(document, signature, [])).toHaveProperty("fault");
  for (let size = 0; size < signature.length; size++) {
    expect(await verifySignature(document, signature.subarray(0, size), keys)).toHaveProperty("fault");
  }
  await fc.assert(
    fc.asyncProperty(fc.uint8Array({ maxLength: 200 }), fc.string(), async (bytes, key) => {
      expect(await verifySignature(document, Buffer.from(bytes), [key, ...keys])).toHaveProperty("fault");
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each(["expired", "extended"])("a release still verifies after its key has been %s", async (kind) => {
  expect(await verifySignature(document, fixture(`${kind}.sig`), [keyOf(kind)])).toHaveProperty("signer");
});

test("a release that was signed after the registry's copy of the key expired verifies, as late", async () => {
  const pgp = await import("openpgp");
  const [made, userIDs] = [new Date("2020-01-01"), [{ name: "publisher" }]];
  const old = await pgp.generateKey({ userIDs, date: made, keyExpirationTime: 3600, format: "object" });
  const extended = await pgp.reformatKey({ privateKey: old.privateKey, userIDs, date: made, format: "object" });
  const message = await pgp.createMessage({ binary: document });
  const signature = Buffer.from(await pgp.sign({ message, signingKeys: extended.privateKey, detached: true }));
  const keys = [old.publicKey.armor()];
  expect(await verifySignature(document, signature, keys)).toMatchObject({ late: true });
  expect(await verifySignature(Buffer.concat([document, document]), signature, keys)).toHaveProperty("fault");
});

test("a revoked key verifies nothing", async () => {
  expect(await verifySignature(document, fixture("revoked.sig"), [keyOf("revoked")])).toEqual({
    fault: expect.stringContaining("revoked"),
  });
});

test("Deno gives the same verdicts", () => {
  const script = `
    import { readFileSync } from "node:fs";
    import { verifySignature } from "./lib/install/openpgp.ts";
    const read = (name) => readFileSync("tests/fixtures/openpgp/" + name);
    for (const kind of Deno.args) {
      const verdict = await verifySignature(read("SHA256SUMS"), read(kind + ".sig"), [String(read(kind + ".asc"))]);
      console.log(Object.keys(verdict).join());
    }`;
  const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1" };
  const args = ["run", "-A", "-", ...KINDS, "revoked"];
  const verdicts = execFileSync(underDeno[0], args, { cwd: root, env, input: script });
  expect(verdicts.toString().trim().split("\n")).toEqual([...KINDS.map(() => "signer"), "fault"]);
});
