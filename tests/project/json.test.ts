import { expect, test } from "bun:test";
import fc from "fast-check";
import { CairnError } from "../../lib/model/errors.ts";
import { parseJson } from "../../lib/project/json.ts";

test("comments, trailing commas and a byte order mark read as clean JSON does", () => {
  expect(parseJson('\ufeff// top\r\n{ "a": [1, /* two */ 2,], "url": "http://x/*", } // end', "f")).toEqual({
    a: [1, 2],
    url: "http://x/*",
  });
});

test("a number that a double would round keeps its digits", () => {
  const numbers = "[12345678901234567890, 0.12345678901234567890123, 1e999, 1.50, 1e3, -0.1]";
  expect(parseJson(numbers, "f")).toEqual([
    "12345678901234567890",
    "0.12345678901234567890123",
    "1e999",
    1.5,
    1000,
    -0.1,
  ]);
});

test("__proto__ is a key like any other", () => {
  expect(Object.keys(parseJson('{"__proto__": {"a": 1}}', "f"))).toEqual(["__proto__"]);
});

test.each(
  [
    ['{"a": 1,\n "a": 2}', "f:2:2", 'duplicate key "a"'],
    ['{"a": hunter2}', "f:1:7", "expected a value"],
    ['{"a": [1', "f:1:9", "it ends where"],
    ["", "f:1:1", "it ends where a value"],
    ["[".repeat(1_000_000), "f:1:501", "nested deeper"],
  ].map(([text, at, cause]) => [cause, at, text]),
)("a fault says %j at %s", (cause, at, text) => {
  expect(() => parseJson(text, "f")).toThrow(
    expect.objectContaining({ problems: [{ code: "invalid_json", at, message: expect.stringContaining(cause) }] }),
  );
});

test("it agrees with JSON.parse, and damaged text gives a clear error or a value", () => {
  const exact = (_, value) => (Number.isInteger(value) && !Number.isSafeInteger(value) ? 0 : value);
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: "binary" }), fc.nat(), fc.string({ maxLength: 3 }), (value, at, junk) => {
      const text = JSON.stringify(value, exact, 1);
      expect(parseJson(text, "f")).toEqual(JSON.parse(text));
      try {
        parseJson(text.slice(0, at % text.length) + junk + text.slice((at % text.length) + 1), "f");
      } catch (error) {
        expect(error).toBeInstanceOf(CairnError);
      }
    }),
    { seed: 2, numRuns: 1000 },
  );
});
