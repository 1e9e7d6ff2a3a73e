import { expect, setDefaultTimeout, test } from "bun:test";
import { inlinePrograms } from "../support/inline-program.ts";

setDefaultTimeout(60_000);
const run = inlinePrograms();

test("a component may pass on a field of its own that resembles an option, but a misspelled option is refused", async () => {
  const own = await run(`new Group("g", { project: "shop", versions: ["1"] });`);
  expect([own.ending.complete, own.goal("g").kind]).toEqual([true, "component"]);
  const typo = await run(`new Group("g", { protct: true });`);
  expect(typo.ending.problems).toMatchObject([{ code: "invalid_option", hint: expect.stringContaining("protect") }]);
});

test("allAliases gives a child's earlier URNs under each alias of its parent", async () => {
  const { stackOutputs } = await run(`const parent = new Group("site", { aliases: [{ name: "web" }] });
    export const urns = cairn.allAliases([{ name: "site-old" }], "site-page", "demo:index:Thing", parent, "site");`);
  expect(stackOutputs.urns).toEqual(
    ["site-old", "web-page", "web-old"].map(
      (name) => `urn:pulumi:dev::test::demo:index:Group$demo:index:Thing::${name}`,
    ),
  );
});
