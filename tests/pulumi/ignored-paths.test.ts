import { expect, test } from "bun:test";
import { parsePath } from "../../lib/model/path.ts";
import { ignoredByProvider } from "../../lib/pulumi/ignored-paths.ts";

const rules = (...ports) => ({ rules: ports.map((port) => ({ port, from: `from ${port}` })) });
const told = (declared) =>
  ignoredByProvider({ declared, prior: { inputs: rules(443, 22) }, ignore: ["tags", "rules[*].from"].map(parsePath) });

test("a plugin is told of a path into a list only while its items are where they were", () => {
  for (const inPlace of [rules(443, 22), rules(443), rules(443, 22, 80)])
    expect(told(inPlace)).toEqual(["tags", "rules.*.from"]);
  for (const moved of [rules(22), rules(22, 443), rules(80, 443, 22)]) expect(told(moved)).toEqual(["tags"]);
  expect(() => told(rules(80, 22))).toThrow("can't tell which recorded item of rules");
});
