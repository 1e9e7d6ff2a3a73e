import { expect, test } from "bun:test";
import { createHash } from "node:crypto";
import { markSecrets } from "../../lib/engine/secrecy.ts";
import { KnownSecrets } from "../../lib/model/known-secrets.ts";
import { isSecret, secret } from "../../lib/model/value.ts";
import { nothing, one } from "./script.ts";
import { deployed } from "./world.ts";

const markedKeys = ({ outputs }) =>
  Object.keys(outputs).filter((key) => JSON.stringify(outputs[key]).includes('"value"'));

test("an output or an ID is marked if it repeats a secret of its own resource, and not another's", () => {
  const outputs = { equal: "pin1", long: ["x correct horse"], key: { "correct horse": 1 }, plain: "x" };
  const object = { id: "user:correct horse", outputs };
  const known = new KnownSecrets();
  const own = markSecrets(known, { ...object, inputs: { a: secret("pin1"), b: secret("correct horse") } });
  expect([markedKeys(own), own.secretId]).toEqual([["equal", "long", "key"], true]);
  const stranger = markSecrets(known, { ...object, inputs: {} });
  expect([markedKeys(stranger), stranger.secretId]).toEqual([[], undefined]);
});

test("a plain input is not marked for also standing in the resource's secret map", () => {
  const inputs = { name: "checkout", data: secret({ database: "checkout" }) };
  const marked = markSecrets(new KnownSecrets(), { id: "shop/checkout", inputs, outputs: inputs });
  expect([markedKeys(marked), marked.secretId]).toEqual([["data"], undefined]);
});

test("the digests of a resource are marked only if it holds a secret", () => {
  const id = createHash("sha1").update("pin1").digest("hex");
  const outputs = { contentMd5: "abc", id, name: "n" };
  const holding = markSecrets(new KnownSecrets(), { id, inputs: { content: secret("pin1") }, outputs });
  expect([markedKeys(holding), holding.secretId]).toEqual([["contentMd5", "id"], true]);
  const plain = markSecrets(new KnownSecrets(), { id, inputs: { content: "pin1" }, outputs });
  expect([isSecret(plain.outputs.contentMd5), plain.secretId]).toEqual([false, undefined]);
});

test("an everyday word is marked for repeating a secret input or in the ID, and not for being in two outputs", () => {
  const mark = (id, inputs, text) =>
    markSecrets(new KnownSecrets(), { id, inputs, outputs: { id, hidden: text, shown: text } }, ["hidden"]);
  expect(markedKeys(mark("x", {}, "hello"))).toEqual(["hidden"]);
  expect(markedKeys(mark("x", {}, "h3llo"))).toEqual(["hidden", "shown"]);
  expect(markedKeys(mark("x", { word: secret("hello") }, "hello"))).toEqual(["hidden", "shown"]);
  expect(markedKeys(mark("hello", {}, "hello"))).toEqual(["id", "hidden", "shown"]);
});

test("a secret output stays secret when a read finds that it has changed", async () => {
  const world = await deployed(one({ soft: secret("first-password") }));
  world.cloud.named("a")[0].inputs.soft = "second-password";
  // The provider reports the new value among the outputs alone.
  world.cloud.tamperRead = (object) => ({ ...object, inputs: {} });
  await world.deploy(nothing, { mode: "refresh-only" });
  expect(isSecret(world.record("a").outputs.soft)).toBe(true);
});
