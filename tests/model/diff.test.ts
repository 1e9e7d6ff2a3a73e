import { expect, test } from "bun:test";
import { diffProperties } from "../../lib/model/diff.ts";
import { mask, secret, UNKNOWN } from "../../lib/model/value.ts";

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

test("an item that is put into a list is one difference", () => {
  const diff = diffProperties({ ports: [22, 443, 8080] }, { ports: [22, 80, 443, 8080] });
  expect(diff).toMatchObject([{ path: ["ports", 1], kind: "add", after: 80 }]);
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
