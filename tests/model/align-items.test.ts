import { expect, test } from "bun:test";
import fc from "fast-check";
import { alignItems } from "../../lib/model/align-items.ts";
import { parsePath } from "../../lib/model/path.ts";
import { UNKNOWN } from "../../lib/model/value.ts";

/** The `cidr` that each declared rule would keep, or "unclear". */
function kept(recorded, declared, path = "rules[*].cidr") {
  let refused = false;
  const { rules } = alignItems({ rules: declared }, { rules: recorded }, [parsePath(path)], (_, { unclear }) => {
    refused ||= unclear;
  });
  return refused ? "unclear" : rules.map(({ cidr }) => cidr);
}

const rule = (port, cidr, more) => ({ protocol: "tcp", port, cidr, ...more });
const [web, ssh] = [rule(443, "world"), rule(22, "office")];

test.each([
  ["one is removed", [web, ssh], [rule(22, "x")], ["office"]],
  ["one is put in front", [ssh], [rule(443, "x"), rule(22, "x")], ["x", "office"]],
  ["they change places", [web, ssh], [rule(22, "x"), rule(443, "x")], ["office", "world"]],
  ["one gains a value", [web, ssh], [rule(22, "x", { note: "admin" })], ["office"]],
  ["a named one is edited", [rule(1, "a", { name: "n" }), ssh], [{ name: "n", port: 2, cidr: "x" }], ["a"]],
  ["one is edited, and its ignored value is as recorded", [web, ssh], [rule(8443, "world"), ssh], ["world", "office"]],
  ["a value is not yet known", [web, ssh], [rule(UNKNOWN, "x"), rule(22, "x")], ["world", "office"]],
  ["another takes the place of one", [web, ssh], [rule(3306, "x"), ssh], "unclear"],
  ["another takes the place of the only one", [web], [ssh], "unclear"],
  ["one of two twins is removed", [web, rule(443, "office")], [rule(443, "x")], "unclear"],
  ["the twin that stays says which it is", [web, rule(443, "office")], [rule(443, "office")], ["office"]],
])("items keep their own ignored values when %s", (_, recorded, declared, expected) => {
  expect(kept(recorded, declared)).toEqual(expected);
});

test("an index says that the item in that place is the same item", () => {
  expect(kept([web, ssh], [rule(3306, "x"), ssh], "rules[0].cidr")).toEqual(["world", "office"]);
});

test("no rule ever gets the value of a rule for another port", () => {
  const ports = fc.uniqueArray(fc.nat(6));
  fc.assert(
    fc.property(ports, ports, (before, now) => {
      const result = kept(
        before.map((port) => rule(port, `old ${port}`)),
        now.map((port) => rule(port, `new ${port}`)),
      );
      const mixed = before.some((port) => !now.includes(port)) && now.some((port) => !before.includes(port));
      expect(result).toEqual(mixed ? "unclear" : now.map((port) => `${before.includes(port) ? "old" : "new"} ${port}`));
    }),
    { seed: 3, numRuns: 1000 },
  );
});
