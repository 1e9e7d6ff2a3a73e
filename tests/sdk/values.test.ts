import { describe, expect, setDefaultTimeout, test } from "bun:test";
import { inspect } from "node:util";
import fc from "fast-check";
import { SIG, secret, UNKNOWN } from "../../lib/model/value.ts";
import { deserialize } from "../../lib/sdk/deserialize.ts";
import * as cairn from "../../lib/sdk/index.ts";
import { serializeProperties, serializeValue } from "../../lib/sdk/serialize.ts";
import { inlinePrograms } from "../support/inline-program.ts";

setDefaultTimeout(60_000);
const run = inlinePrograms();

describe("serialization", () => {
  test("gives back any JSON, however it is wrapped", async () => {
    const wrappers = [(x) => x, (x) => Promise.resolve(x), cairn.output];
    await fc.assert(
      fc.asyncProperty(fc.jsonValue(), fc.infiniteStream(fc.constantFrom(...wrappers)), async (json, wraps) => {
        const wrap = (value) => wraps.next().value(Array.isArray(value) ? value.map(wrap) : value);
        expect(deserialize(await serializeValue(wrap(json))).value).toEqual(json);
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test("keeps a key named __proto__ as data", async () => {
    const text = '{"__proto__":{"x":1},"inner":{"__proto__":2}}';
    const { properties } = await serializeProperties(await cairn.output(JSON.parse(text)).promise());
    expect(JSON.stringify(deserialize(properties).value)).toBe(text);
  });

  const loop = { list: [] };
  loop.list.push(loop);
  const deep = Array.from({ length: 5000 }).reduce((inner) => [inner], 0);

  test.each([
    [Number.NaN, "at.x: it is NaN"],
    [Symbol("s"), "at.x: it is a Symbol"],
    [Promise.resolve([1n]), "at.x[0]: it is a BigInt"],
    [loop, "at.x.list[0]: it contains itself"],
    [{ deep }, "more than 500 levels deep"],
  ])("names the path of what it can't take (%#)", async (x, message) => {
    await expect((async () => serializeProperties({ at: { x } }))()).rejects.toThrow(message);
  });

  test("names the property whose promise was rejected, in an error that a program can catch", async () => {
    const { stackOutputs } =
      await run(`const call = cairn.runtime.invoke("demo:index:f", { bad: Promise.reject(new Error("no")) });
    export const message = await call.catch((error) => error.message);`);
    expect(stackOutputs.message).toBe('in the property "bad": no');
  });

  test("leaves out of a component's inputs what it can't take", async () => {
    const { properties } = await serializeProperties({ loop, big: 1n, kept: 1 }, { lenient: true });
    expect(properties).toEqual({ loop: { list: [null] }, kept: 1 });
  });

  test("does not follow every way among a component's inputs that all name each other", async () => {
    const mesh = Array.from({ length: 8 }, (_, index) => ({ index }));
    for (const node of mesh) node.peers = mesh.filter((other) => other !== node);
    const { properties } = await serializeProperties({ mesh }, { lenient: true });
    expect(JSON.stringify(properties).length).toBeLessThan(10_000);
  });

  test("warns of a value that loses its content", async () => {
    const warnings = [];
    await serializeProperties({ when: [new Date(0)] }, { warn: (message) => warnings.push(message) });
    expect(warnings).toEqual(["when[0] is a Date, which is sent as an empty object"]);
  });

  test("a secret or an unknown anywhere marks the whole Output", () => {
    expect(deserialize({ a: [secret("s")] })).toMatchObject({ value: { a: ["s"] }, secret: true, known: true });
    expect(deserialize({ a: [UNKNOWN] })).toMatchObject({ secret: false, known: false });
    expect(() => deserialize({ [SIG]: "other" })).toThrow("signature");
  });
});

describe("an Output", () => {
  test("never prints its value", () => {
    const hidden = cairn.secret("hunter2");
    for (const text of [`${hidden}`, JSON.stringify({ hidden }), inspect(hidden)])
      expect(text).not.toContain("hunter2");
  });

  test("is an instance of Output, and no thenable", async () => {
    const value = cairn.output({ a: 1 });
    expect([value instanceof cairn.Output, (await value) === value]).toEqual([true, true]);
  });

  test("can recover from a callback's error", async () => {
    const broken = cairn.output(1).apply(() => Promise.reject(new Error("no")));
    expect(await cairn.recover(broken, (error) => error.message).promise()).toBe("no");
  });
});
