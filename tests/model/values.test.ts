import { expect, test } from "bun:test";
import { diffProperties } from "../../lib/model/diff.ts";
import { conforms, conformsAsSets, equal, identical } from "../../lib/model/equality.ts";
import { KnownSecrets } from "../../lib/model/known-secrets.ts";
import { mask, secret, UNKNOWN } from "../../lib/model/value.ts";

test("equality ignores secrecy and null properties; identity does not", () => {
  const [a, b] = [{ x: secret("1"), y: null }, { x: "1" }];
  expect([equal(a, b), identical(a, b), equal([1], [1, null])]).toEqual([true, false, false]);
});

test("only a planned unknown may become anything", () => {
  expect([
    conforms({ a: [UNKNOWN] }, { a: [{ b: 1 }] }),
    conforms({ a: 1 }, { a: UNKNOWN }),
    conforms({}, { a: 1 }),
  ]).toEqual([true, false, false]);
});

test("a diff goes to the deepest path, or to a secret map's keys, and hides both sides of a secret", () => {
  const diff = diffProperties(
    { tags: { a: 1, b: 2 }, env: { key: "old" } },
    { tags: { a: 1, c: UNKNOWN }, env: secret({ key: "new" }) },
    { forcedBy: [["tags"]] },
  );
  expect(mask(diff)).toMatchObject([
    { path: ["env", "key"], kind: "update", before: "[secret]", after: "[secret]", secret: true, forcesReplace: false },
    { path: ["tags", "b"], kind: "delete", forcesReplace: true },
    { path: ["tags", "c"], kind: "add", unknown: true },
  ]);
});

test("known secrets are masked in text, also encoded or overlapping", () => {
  const known = new KnownSecrets();
  known.learn({ a: secret({ list: ["p@ss word/1", "word/1 again"] }), b: secret("pin1"), c: "public value" });
  const text = `p@ss word/1 again ${btoa("p@ss word/1")} ${encodeURIComponent("p@ss word/1")} x=pin1 spin12 public value`;
  expect(known.redact(text)).toBe("[secret] [secret]= [secret] x=[secret] spin12 public value");
});

test("an item that is put into a list is one difference", () => {
  const diff = diffProperties({ ports: [22, 443, 8080] }, { ports: [22, 80, 443, 8080] });
  expect(diff).toMatchObject([{ path: ["ports", 1], kind: "add", after: 80 }]);
});

test.each([
  [["b", UNKNOWN], ["a", "b"], true],
  [["b", UNKNOWN], ["b"], true],
  [["b", UNKNOWN], ["a", "c"], false],
  [["b", UNKNOWN], ["a", "b", "c"], false],
  [
    [
      { id: UNKNOWN, port: 1 },
      { id: UNKNOWN, port: 1 },
    ],
    [
      { id: "a", port: 1 },
      { id: "a", port: 2 },
    ],
    false,
  ],
  [["b", "a"], ["a", "b"], false],
])("as sets, whether %j may become %j is %p", (planned, actual, expected) => {
  expect(conformsAsSets(planned, actual)).toBe(expected);
});

test("the items of a resource's list are followed as they shift, by name or by value", () => {
  const changes = (old, next, comparison = {}) =>
    diffProperties({ list: old }, { list: next }, comparison).map(({ kind, path }) => `${kind} ${path.join(".")}`);
  expect(changes([80, 8443], [8443, 9000])).toEqual(["delete list.0", "add list.1"]);
  const [a, b] = [
    { name: "a", value: 1 },
    { name: "b", value: 2 },
  ];
  expect(changes([a, b], [{ name: "new" }, a, { ...b, value: 3 }])).toEqual(["add list.0", "update list.2.value"]);
  expect(changes([a, b], [b, a])).toHaveLength(2);
  expect(changes([0, 0, 5], [1, 0, 5])).toEqual(["update list.0"]);
  expect(changes([80, 8443], [8443, 9000], { forcedBy: [["list", 1]] })).toEqual(["update list.0", "update list.1"]);
});
