import { expect, test } from "bun:test";
import { moveResource, protectResources, removeResources } from "../../lib/ledger/edits.ts";
import { stateFaults } from "../../lib/ledger/integrity.ts";
import { repairState } from "../../lib/ledger/repair.ts";
import { from, urnOf } from "../engine/script.ts";
import { deployed } from "../engine/world.ts";

const program =
  (name = "a", type = "test:index:Group") =>
  (api) => {
    const first = api.thing(name, {}, { parent: api.component("group", { type }) });
    api.thing("b", { soft: from(first) });
  };

test("a move renames a resource, and takes children and references along", async () => {
  const world = await deployed(program());
  world.state = moveResource(world.state, "a", "z").state;
  world.state = moveResource(world.state, "group", urnOf("group", "test:index:Other")).state;
  const { plan } = await world.plan(program("z", "test:index:Other"));
  expect(plan.changes.filter(({ action, reason }) => action !== "same" || reason)).toEqual([]);
});

test("a move refuses a name that is taken, and another stack", async () => {
  const { state } = await deployed(program());
  expect(() => moveResource(state, "a", urnOf("b"))).toThrow("in the state already");
  expect(() => moveResource(state, "a", urnOf("c").replace(":dev:", ":prod:"))).toThrow("can't be moved");
});

test("a removal minds dependents and protection", async () => {
  const { state } = await deployed(program());
  expect(() => removeResources(state, ["a"], {})).toThrow('mem.Thing "b" depends on it');
  expect(() => removeResources(protectResources(state, ["b"], true).state, ["b"], {})).toThrow("protected");
  expect(removeResources(state, ["a"], { dependents: true }).edits.length).toBe(2);
  const forced = removeResources(state, ["a"], { force: true });
  expect([forced.edits.length, stateFaults(forced.state)]).toEqual([1, []]);
});

test("a repair mends each kind of fault, loses no object, and leaves a state that can be destroyed", async () => {
  const world = await deployed(program());
  const [a, b] = [world.record("a"), world.record("b")];
  a.dependencies = [b.urn, urnOf("gone")];
  const twin = { ...b, key: 99, id: world.cloud.add("b", {}).id };
  world.state.resources = [twin, ...world.state.resources.filter(({ kind }) => kind !== "provider")];
  const kinds = stateFaults(world.state).map(({ message }) => message.split(" ").slice(0, 2).join(" "));
  expect(new Set(kinds)).toEqual(new Set(["it refers", "another object", "its provider", "it depends"]));
  world.state = repairState(world.state).state;
  expect([stateFaults(world.state), repairState(world.state).edits]).toEqual([[], []]);
  await world.deploy(program(), { mode: "destroy" });
  expect(world.cloud.objects.size).toBe(0);
});
