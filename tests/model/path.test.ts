import { expect, test } from "bun:test";
import fc from "fast-check";
import { CairnError } from "../../lib/model/errors.ts";
import { formatPath, getPath, parsePath, setPath } from "../../lib/model/path.ts";

const seeded = { seed: 7, numRuns: 2000 };
const path = fc.array(
  fc.oneof(fc.nat(999), fc.string({ unit: "binary" }), fc.constantFrom("__proto__", "a.b", '"', "\\", "*")),
  { minLength: 1 },
);

test("a path reads back as it was written", () => {
  fc.assert(
    fc.property(path, (steps) => expect(parsePath(formatPath(steps))).toEqual(steps)),
    seeded,
  );
});

test("any text is a path or a clear error", () => {
  const text = fc.string({ unit: fc.constantFrom(...'a1.[]"*\\ ') });
  const check = (candidate) => {
    try {
      expect(parsePath(candidate).length).toBeGreaterThan(0);
    } catch (error) {
      expect(error).toBeInstanceOf(CairnError);
    }
  };
  fc.assert(fc.property(text, check), seeded);
});

test.each(["", ".a", "a..b", "a[", "a[x]", "a[0]b", 'a["b]'])("%j is refused", (text) => {
  expect(() => parsePath(text)).toThrow("is not a property path");
});

test("__proto__ is a key like any other", () => {
  const value = setPath({}, ["__proto__", "x"], 1);
  expect([JSON.stringify(value), getPath(value, ["__proto__", "x"]), getPath({}, ["__proto__"])]).toEqual([
    '{"__proto__":{"x":1}}',
    1,
    undefined,
  ]);
});
