import { expect, test } from "bun:test";
import { attribute, block, fakes, ID } from "./fake-provider.ts";

const fake = fakes();

const members = [attribute("port", "number"), attribute("from", "string"), attribute("name", "string")];
const [web, ssh] = [
  { port: 443, from: "world" },
  { port: 22, from: "office" },
];

/** The rules that are planned, as `port from`, or the code of the refusal. */
async function planned(kind, before, declared, path = "rule[*].from") {
  const thing = await fake([ID, block("rule", kind, members)]);
  const prior = await thing.create({ rule: before });
  return await thing.plan({ rule: declared }, prior, { ignore: [path] }).then(
    ({ outputs }) => outputs.rule.map(({ port, from }) => `${port} ${from}`).sort(),
    ({ problems }) => problems[0].code,
  );
}

test.each(["list", "set"])("the items of a %s keep their own ignored values", async (kind) => {
  expect(await planned(kind, [web, ssh], [{ port: 22, from: "x" }])).toEqual(["22 office"]);
  expect(await planned(kind, [web], [ssh, { port: 443, from: "x" }])).toEqual(["22 office", "443 world"]);
  const edited = await planned(kind, [web, { ...ssh, name: "ssh" }], [{ port: 2222, from: "x", name: "ssh" }]);
  expect(edited).toEqual(["2222 office"]);
});

test("an item that takes another's place is new in a set, and refused in a list", async () => {
  expect(await planned("set", [web], [ssh])).toEqual(["22 office"]);
  expect(await planned("list", [web], [ssh])).toBe("invalid_path");
});

test("an index decides in a list, and is refused in a set", async () => {
  const declared = [{ port: 443, from: "x" }, ssh];
  expect(await planned("list", [web, ssh], declared, "rule[0].from")).toEqual(["22 office", "443 world"]);
  expect(await planned("set", [web, ssh], declared, "rule[0].from")).toBe("invalid_path");
});
