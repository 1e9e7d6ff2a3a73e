import { expect, test } from "bun:test";
import { createHash } from "node:crypto";
import { markSecrets } from "../../lib/engine/secrecy.ts";
import { KnownSecrets } from "../../lib/model/known-secrets.ts";
import { isSecret, secret } from "../../lib/model/value.ts";

const sealedKeys = ({ outputs }) =>
  Object.keys(outputs).filter((key) => JSON.stringify(outputs[key]).includes('"value"'));

test("an output that equals a secret, or contains a long one, is sealed", () => {
  const known = new KnownSecrets();
  known.learn([secret("pin1"), secret("correct horse")]);
  const outputs = {
    equal: "pin1",
    short: "a pin1 b",
    long: ["x correct horse"],
    key: { "correct horse": 1 },
    plain: "x",
  };
  const sealed = markSecrets(known, { id: "user:correct horse", inputs: {}, outputs });
  expect([sealedKeys(sealed), sealed.secretId]).toEqual([["equal", "long", "key"], true]);
});

test("the digests of a resource are sealed only if it holds a secret", () => {
  const id = createHash("sha1").update("pin1").digest("hex");
  const outputs = { contentMd5: "abc", id, name: "n" };
  const holding = markSecrets(new KnownSecrets(), { id, inputs: { content: secret("pin1") }, outputs });
  expect([sealedKeys(holding), holding.secretId]).toEqual([["contentMd5", "id"], true]);
  const plain = markSecrets(new KnownSecrets(), { id, inputs: { content: "pin1" }, outputs });
  expect([isSecret(plain.outputs.contentMd5), plain.secretId]).toEqual([false, undefined]);
});
