import { expect, test } from "bun:test";
import { attribute, error, fakes, ID } from "./fake-provider.ts";

const fake = fakes();
const fields = [ID, attribute("name", "string"), attribute("zone", "string", { optional: true, computed: true })];
const notesFor = async ({ provider, subject }, mirrors = []) =>
  (await provider.adopt(subject, { attributes: { id: "1", name: "a", zone: "z" } }, new Set(mirrors))).notes;
const PINNED = "Pinned to today's value, which the provider may have chosen: zone";

test("the notes name what is pinned, and what is left to other resources", async () => {
  const thing = await fake(fields);
  expect(await notesFor(thing)).toEqual([PINNED]);
  expect(await notesFor(thing, ["zone"])).toEqual(["Left to the separate resources that set it: zone"]);
});

test("the notes say why the provider would refuse the inputs for a new object", async () => {
  const thing = await fake(fields);
  thing.on.plan = ({ prior }) => ({ diagnostics: prior ? [] : [error("the name is retired")] });
  expect(await notesFor(thing)).toEqual([PINNED, "As a new object it would be refused: the name is retired"]);
});

test("a value that the provider rejects as an input is noted as left out", async () => {
  const thing = await fake(fields);
  thing.on.validateResource = ({ config }) => ({ diagnostics: config.zone ? [error("not allowed", "zone")] : [] });
  expect(await notesFor(thing)).toEqual(["Left out though the object has a value, so a new object may differ: zone"]);
});
