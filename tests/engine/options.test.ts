import { describe, expect, test } from "bun:test";
import { importSource } from "../../lib/engine/sources.ts";
import { isSecret, secret } from "../../lib/model/value.ts";
import { from, nothing, one, urnOf } from "./script.ts";
import { deployed, World } from "./world.ts";

test("protect refuses a delete, a replacement and a destroy, and allows an update", async () => {
  const world = await deployed(one({ hard: "1" }, { protect: true }));
  expect((await world.up(nothing)).codes).toEqual(["protected"]);
  expect((await world.up(one({ hard: "2" }))).codes).toEqual(["protected"]);
  expect((await world.up(nothing, { mode: "destroy" })).codes).toEqual(["protected"]);
  await world.up(one({ hard: "1", soft: "x" }, { protect: true }));
  expect(world.cloud.changes()).toEqual(["update a"]);
});

test("retainOnDelete forgets the object, also the old one of a replacement", async () => {
  const world = await deployed(one({ hard: "1" }, { retainOnDelete: true }));
  await world.deploy(one({ hard: "2" }, { retainOnDelete: true, deleteBeforeReplace: true }));
  expect((await world.deploy(nothing)).actions).toEqual({ a: "forget" });
  expect(world.cloud.named("a").length).toBe(2);
});

test("deletedWith saves the call, and keeps the record until the container has gone", async () => {
  const world = await deployed((api) => {
    const box = api.thing("box", {});
    api.thing("item", { inside: from(box) }, { deletedWith: box, provider: api.provider("p", { host: from(box) }) });
  });
  world.cloud.fail("delete");
  expect((await world.up(nothing)).actions).toEqual({ box: "failed", item: "skipped" });
  expect(world.record("p")).toBeDefined();
  world.cloud.stopFailing();
  expect((await world.up(nothing)).actions).toEqual({ box: "delete", item: "delete" });
  expect(world.cloud.changes()).toEqual(["delete box", "delete box"]);
});

test("replaceOnChanges turns an update of what it names into a replacement", async () => {
  const options = { replaceOnChanges: ["tags.*"] };
  const world = await deployed(one({ tags: { a: "1" }, soft: "1" }, options));
  expect((await world.plan(one({ tags: { a: "1" }, soft: "2" }, options))).actions.a).toBe("update");
  expect((await world.plan(one({ tags: { a: "2" }, soft: "1" }, options))).actions.a).toBe("replace");
});

test("a value that changes on every run needs no round if it is ignored", async () => {
  let now = 0;
  const program = (soft) => (api) => api.thing("a", { soft, tag: now++ }, { ignoreChanges: ["tag"] });
  const world = await deployed(program("1"));
  expect((await world.deploy(program("2"), { saved: true })).actions.a).toBe("update");
});

test("additionalSecretOutputs encrypts an output and an ID", async () => {
  const world = await deployed(one({ soft: "x" }, { additionalSecretOutputs: ["soft", "id"] }));
  expect([isSecret(world.record("a").outputs.soft), world.record("a").secretId]).toEqual([true, true]);
});

test("additionalSecretOutputs is an update only if it changes a mark", async () => {
  const world = await deployed(one({ soft: secret("x") }));
  const asking = async (keys) =>
    (await world.deploy(one({ soft: secret("x") }, { additionalSecretOutputs: keys }))).actions.a;
  expect([await asking(["soft"]), await asking(["soft", "id"]), await asking(["soft"])]).toEqual([
    "same",
    "update",
    "update",
  ]);
});

test("customTimeouts reach the provider, the delete's from the state", async () => {
  const world = new World();
  const seen = [];
  world.cloud.watch = (_operation, { timeout }) => seen.push(timeout);
  await world.deploy(one({}, { timeouts: { create: 5, delete: 7 } }));
  await world.deploy(nothing);
  expect(seen).toEqual([5, 7]);
});

test("a hook that fails before a step stops it, and delete hooks run in a destroy", async () => {
  const world = new World();
  const seen = [];
  const program = (fails) => (api) => {
    api.hooks.check = () => (fails ? Promise.reject(new Error("not now")) : undefined);
    api.hooks.note = ({ id }) => seen.push(id);
    api.thing("a", {}, { hooks: { beforeCreate: ["check"], afterDelete: ["note"] } });
  };
  expect([(await world.up(program(true))).actions.a, world.cloud.changes()]).toEqual(["failed", []]);
  await world.deploy(program(false));
  await world.deploy(program(false), { mode: "destroy" });
  expect(seen).toEqual(["obj1"]);
});

describe("aliases", () => {
  test("a parent's alias extends to its children, and every reference is rewritten", async () => {
    const program = (name, type, aliases) => (api) => {
      const child = api.thing(`${name}-child`, {}, { parent: api.component(name, { type, aliases }) });
      api.thing("dependent", { soft: from(child) });
    };
    const world = await deployed(program("old", "test:index:Old"));
    await world.up(program("new", "test:index:New", [{ name: "old", type: "test:index:Old" }]), { targets: ["new"] });
    expect(world.cloud.changes()).toEqual([]);
    expect(JSON.stringify(world.state)).not.toMatch(/old/i);
    expect(world.record("dependent").dependencies).toEqual([world.record("new-child").urn]);
  });

  test("a URN matches before an alias", async () => {
    const world = await deployed((api) => [api.thing("a", { soft: "a" }), api.thing("b", { soft: "b" })]);
    expect((await world.plan(one({ soft: "a" }, { aliases: [urnOf("b")] }))).actions).toEqual({
      a: "same",
      b: "delete",
    });
  });

  test.each([
    ["two aliases", ["b", "c"]],
    ["an alias and then the URN", ["b", "a"]],
    ["the URN and then an alias", ["a", "b"]],
  ])("two claims are an error: %s", async (_name, names) => {
    const world = await deployed(one({}));
    const { codes } = await world.up((api) => names.map((name) => api.thing(name, {}, { aliases: [{ name: "a" }] })));
    expect([codes, world.cloud.changes()]).toEqual([["alias_conflict"], []]);
  });

  test("a delete and a create with the same inputs get the line that makes them a rename", async () => {
    const world = await deployed(one({ soft: "1" }));
    expect((await world.plan((api) => api.thing("b", { hard: "2" }))).plan.renames).toEqual([]);
    const { plan } = await world.plan((api) => api.thing("b", { soft: "1" }));
    expect(plan.renames).toEqual([{ from: urnOf("a"), to: urnOf("b"), aliases: 'aliases: [{ name: "a" }]' }]);
  });
});

describe("existing objects", () => {
  test("the import option adopts, updates what differs, and refuses to replace", async () => {
    const world = new World();
    const { id } = world.cloud.add("a", { hard: "1", soft: "1" });
    expect((await world.up(one({ hard: "2" }, { id }))).codes).toEqual(["import_mismatch"]);
    expect((await world.up(one({ hard: "1" }, { id: "nothing" }))).codes).toEqual(["import_not_found"]);
    expect((await world.up(one({ hard: "1", soft: "2" }, { id }))).actions).toEqual({ a: "import" });
    expect(world.cloud.changes()).toEqual(["update a"]);
    expect((await world.up((api) => api.thing("b", { hard: "1" }, { id }))).codes).toEqual(["already_managed"]);
  });

  test("a list of imports takes its inputs from the objects, and keeps the rest of the stack", async () => {
    const world = await deployed(one({}));
    const { id } = world.cloud.add("b", { soft: "found" });
    await world.deploy(importSource({ project: "test", stack: "dev" }, [{ type: "mem:index:Thing", name: "b", id }]));
    expect((await world.plan((api) => [one({})(api), api.thing("b", { soft: "found" })])).actions).toEqual({
      a: "same",
      b: "same",
    });
  });

  test("a list of imports only reads, even where the provider would change the object", async () => {
    const world = new World();
    const { id } = world.cloud.add("b", {});
    world.cloud.tamper = (plan) => ({ ...plan, action: "update", inputs: { tags: "default" } });
    const { actions } = await world.up(
      importSource({ project: "test", stack: "dev" }, [{ type: "mem:index:Thing", name: "b", id }]),
    );
    expect([actions, world.cloud.changes(), world.record("b").inputs]).toEqual([{ b: "import" }, [], {}]);
  });

  test("an object that is only read is never deleted, also if it was managed before", async () => {
    const world = await deployed(one({ soft: "x" }));
    const { id } = world.record("a");
    await world.deploy((api) => api.thing("b", { soft: from(api.external("a", id), "soft") }));
    expect(world.record("b").inputs).toEqual({ soft: "x" });
    await world.deploy(nothing);
    expect([...world.cloud.objects.keys()]).toEqual([id]);
  });
});

describe("ephemeral resources", () => {
  test("a value reaches a provider and a write-only input, is never stored, and is closed in order", async () => {
    const world = new World();
    await world.up((api) => {
      const token = from(api.ephemeral("e"), "token", ([value]) => value);
      api.thing("a", { writeOnly: token }, { provider: api.provider("p", { token, label: "consumer" }) });
    });
    expect(JSON.stringify([world.state, world.approved])).not.toContain("-of-e");
    expect([world.approved.length, world.cloud.calls.slice(-4)]).toEqual([
      1,
      ["create a", "stop consumer", "close e", "stop provider"],
    ]);
  });

  test("a value that would be stored is refused", async () => {
    const token = (api) => from(api.ephemeral("e"), "token", ([value]) => value);
    expect((await new World().plan((api) => api.thing("a", { soft: token(api) }))).codes).toEqual(["ephemeral_value"]);
    expect((await new World().plan((api) => api.export("token", token(api)))).codes).toEqual(["ephemeral_value"]);
  });

  test("a component's output that comes from an ephemeral resource is not stored", async () => {
    const world = new World();
    await world.deploy(async (api) => {
      const group = api.component("group");
      await group.result;
      api.export("token", from(api.ephemeral("e"), "token"), group.urn);
    });
    expect(world.record("group").outputs).toEqual({});
  });
});

test("a broken path in replaceOnChanges is refused before the object is made", async () => {
  expect((await new World().up(one({}, { replaceOnChanges: ["a[["] }))).codes).toEqual(["invalid_path"]);
});
