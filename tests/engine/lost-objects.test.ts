import { describe, expect, test } from "bun:test";
import { from } from "./script.ts";
import { changeOf, deployed } from "./world.ts";

const named = (name, inputs, options) => (api) => api.named(name, inputs, options);

describe("a rename", () => {
  test.each(["1", "2"])("onto the same object forgets the old record, with the value %s", async (soft) => {
    const world = await deployed(named("old", { name: "keyed", soft: "1" }));
    const { actions } = await world.up(named("new", { name: "keyed", soft }));
    expect([actions, world.cloud.changes()]).toEqual([{ old: "forget", new: "create" }, ["create new"]]);
  });

  test("onto the same object is seen by a later run too", async () => {
    const world = await deployed(named("old", { name: "keyed" }));
    await world.up(named("new", { name: "keyed" }), { targets: ["new"] });
    expect((await world.plan(named("new", { name: "keyed" }))).actions).toEqual({ old: "forget", new: "same" });
  });

  test("of an object whose ID others share deletes it", async () => {
    const pair = (api) => [api.thing("a", { hard: "a" }), api.thing("b", { hard: "b" })];
    const world = await deployed(pair);
    world.state.resources = world.state.resources.map((one) => (one.kind === "managed" ? { ...one, id: "hash" } : one));
    const { actions } = await world.plan((api) => api.thing("a", { hard: "a" }), { refresh: false });
    expect(actions).toEqual({ a: "same", b: "delete" });
  });

  test("in another region deletes the old object, though the IDs are equal", async () => {
    const inRegion = (api, name) => api.thing(name, {}, { provider: api.provider(`p${name}`, { region: name }) });
    const world = await deployed((api) => [inRegion(api, "a"), inRegion(api, "b")]);
    world.state.resources = world.state.resources.map((one) => (one.kind === "managed" ? { ...one, id: "name" } : one));
    expect((await world.plan((api) => inRegion(api, "a"), { refresh: false })).actions.b).toBe("delete");
  });

  test("that loses the object makes it again in a further round, and says why", async () => {
    const world = await deployed(named("old", { name: "hashed" }));
    const { outcome, pending } = await world.up(named("new", { name: "hashed" }));
    expect([pending, world.cloud.changes()]).toEqual([false, ["create new", "delete old", "create new"]]);
    expect(changeOf(outcome.changes, "new").reason).toContain("removed its object");
    expect(world.approved.length).toBe(2);
  });

  test("that loses the object does not succeed under a saved plan, and the next run makes it", async () => {
    const world = await deployed(named("old", { name: "hashed" }));
    expect((await world.up(named("new", { name: "hashed" }), { saved: true })).pending).toBe(true);
    expect((await world.plan(named("new", { name: "hashed" }), { refresh: false })).actions).toEqual({ new: "create" });
  });

  test("that an earlier run began is read back too", async () => {
    const world = await deployed(named("old", { name: "hashed" }));
    await world.up(named("new", { name: "hashed" }), { targets: ["new"] });
    await world.deploy(named("new", { name: "hashed" }), { refresh: false });
    expect(world.cloud.named("new").length).toBe(1);
  });

  test("is read back even if the run then fails", async () => {
    const world = await deployed((api) => api.named("old", { name: "hashed" }, { dependsOn: [api.thing("base", {})] }));
    world.cloud.fail("delete base");
    await world.up(named("new", { name: "hashed" }));
    expect(world.record("new").absent).toBe("vanished");
  });

  test("whose old record goes before an update keeps the object that the create has just taken over", async () => {
    const world = await deployed((api) =>
      api.thing("old", { name: "keyed" }, { dependsOn: [api.thing("base", { soft: "1" })] }),
    );
    await world.up(async (api) => {
      await api.thing("new", { name: "keyed" }).result;
      api.thing("base", { soft: "2" });
    });
    expect(world.cloud.changes()).toEqual(["create new", "update base"]);
  });

  test("that is taken back between the plan and the apply deletes nothing early", async () => {
    const world = await deployed(named("old", { hard: "1" }));
    const fickle = async (api) => {
      // The edit makes it wait for a further round, while the create goes ahead.
      if (!api.dryRun) api.named("old", { hard: "1", soft: "2" });
      api.named("new", { hard: "2" });
    };
    await world.up(fickle, { deleteFirst: true });
    expect(world.cloud.changes()).toEqual(["create new", "update old"]);
  });

  test("that can't be read back does not succeed", async () => {
    const world = await deployed(named("old", { name: "hashed" }));
    world.cloud.fail("read new");
    expect((await world.up(named("new", { name: "hashed" }))).codes).toEqual(["provider_error"]);
  });

  test("with an edit is warned of, if the provider would only update the object", async () => {
    const world = await deployed(named("old", { hard: "1", soft: "1" }));
    expect((await world.plan(named("new", { hard: "1", soft: "2" }))).plan.renames).toMatchObject([{ edited: true }]);
  });

  test("into or out of a component gets an alias that names no stack, and works", async () => {
    const within = (type, aliases) => (api) =>
      api.thing("a", {}, { parent: type && api.component("c", { type }), aliases });
    const world = await deployed(within("test:index:Old"));
    const [{ aliases }] = (await world.plan(within("test:index:New"))).plan.renames;
    expect(aliases).toBe('aliases: [{ name: "a", type: "test:index:Old$mem:index:Thing", parent: undefined }]');
    const alias = { name: "a", type: "test:index:Old$mem:index:Thing", parent: null };
    expect((await world.plan(within("test:index:New", [alias]))).actions).toEqual({ a: "same" });
  });
});

test("what was inside a deleted container is made again", async () => {
  const world = await deployed((api) => {
    const box = api.thing("box", {});
    api.named("item", { inside: from(box) }, { deletedWith: box });
  });
  await world.deploy(named("item", { inside: "obj1" }));
  expect(world.cloud.named("item").length).toBe(1);
});
