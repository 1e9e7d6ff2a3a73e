import { expect, test } from "bun:test";
import { ignoreChanges } from "../../lib/engine/ignore-changes.ts";
import { parsePath } from "../../lib/model/path.ts";
import { secret } from "../../lib/model/value.ts";

test.each([
  ["tags", { tags: { a: 1 } }, { tags: { a: 2 }, n: 1 }, { tags: { a: 1 }, n: 1 }],
  ["tags.*", { tags: { a: 1 } }, { tags: { b: 2 } }, { tags: { a: 1 } }],
  ['tags["a.b"]', {}, { tags: { "a.b": 1, c: 2 } }, { tags: { c: 2 } }],
  [
    "rules[*].port",
    { rules: [{ port: 1 }] },
    { rules: [{ port: 2 }, { port: 3 }] },
    { rules: [{ port: 1 }, { port: 3 }] },
  ],
  ["rules[*].port", { rules: [{ port: 1 }, { port: 2 }] }, { rules: [{ port: 9 }] }, { rules: [{ port: 1 }] }],
  ["rules[*]", { rules: [1] }, { rules: [7, 8, 9] }, { rules: [1] }],
  ["*", { a: 1 }, { b: 2 }, { a: 1 }],
  ["env.key", { env: secret({ key: 1 }) }, { env: { key: 2 } }, { env: { key: secret(1) } }],
])("ignoreChanges %s", (pattern, prior, inputs, expected) => {
  expect(ignoreChanges(inputs, prior, [parsePath(pattern)])).toEqual(expected);
});
