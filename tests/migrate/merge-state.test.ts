import { expect, test } from "bun:test";
import { Field } from "../../lib/migrate/field.ts";
import { mergeState } from "../../lib/migrate/merge-state.ts";
import { readTfState } from "../../lib/migrate/read-tfstate.ts";
import { adoptedStack } from "../../lib/migrate/tfstate-stack.ts";

const EMPTY = { resources: [], intents: [] };

/** The records for a state with one object for each name, whose ID is given. */
function records(ids, { config = {}, source = "acme/p", outputs = {} } = {}) {
  const resources = Object.entries(ids).map(([name, id]) => ({
    mode: "managed",
    type: "p_thing",
    name,
    provider: 'provider["example.com/acme/p"]',
    instances: [{ attributes: { id } }],
  }));
  const adopted = readTfState(new Field({ version: 4, resources }, "tfstate")).instances.map((instance) => ({
    instance,
    type: "p:index/thing:Thing",
    object: { id: instance.stored.attributes.id, inputs: {}, outputs: {} },
    computed: [],
    notes: [],
    unwritten: [],
    provider: { pkg: "p", origin: { kind: "terraform", source }, config },
  }));
  return adoptedStack(adopted, outputs, { stack: "dev", project: "site" }).state.resources;
}

const ofKind = (state, kind) => state.resources.filter((resource) => resource.kind === kind);

test("a second state joins the first under one root and one provider instance", () => {
  const first = mergeState(EMPTY, records({ a: "1" }, { outputs: { x: 1 } }), false);
  const both = mergeState(first, records({ b: "2" }, { outputs: { y: 2 } }), false);
  const [provider, ...more] = ofKind(both, "provider");
  expect(more).toEqual([]);
  expect(ofKind(both, "managed").map((object) => [object.id, object.provider.id])).toEqual([
    ["1", provider.id],
    ["2", provider.id],
  ]);
  expect(ofKind(both, "component").map((root) => root.outputs)).toEqual([{ x: 1, y: 2 }]);
  expect(new Set(both.resources.map(({ key }) => key)).size).toBe(4);
});

test("another object under a recorded name takes its place only by force", () => {
  const first = mergeState(EMPTY, records({ a: "1" }), false);
  expect(() => mergeState(first, records({ a: "2" }), false)).toThrow('p.Thing "a"');
  expect(ofKind(mergeState(first, records({ a: "2" }), true), "managed").map(({ id }) => id)).toEqual(["2"]);
});

test("a provider instance takes settings only if it has none, and never becomes another provider", () => {
  const again = (state, more) => mergeState(state, records({ a: "1" }, more), true);
  const configured = again(again(EMPTY), { config: { zone: "east" } });
  expect(ofKind(again(configured, { config: { zone: "west" } }), "provider")[0].inputs).toEqual({ zone: "east" });
  expect(() => again(configured, { source: "other/p" })).toThrow("the file needs other/p");
});
