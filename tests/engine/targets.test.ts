import { expect, test } from "bun:test";
import { from, nothing } from "./script.ts";
import { changeOf, deployed, World } from "./world.ts";

const program = (soft) => (api) => {
  const network = api.thing("network", { soft });
  const group = api.component("site");
  api.thing("web1", { soft, uses: from(network) }, { parent: group });
  api.thing("web2", { soft }, { parent: group });
  api.thing("other", { soft });
};

test.each([["web*"], ["site"], ["mem.Thing::web*"]])("--target %s changes only what it names", async (address) => {
  const { actions } = await (await deployed(program("1"))).deploy(program("2"), { targets: [address] });
  expect(actions).toEqual({ network: "skipped", web1: "update", web2: "update", other: "skipped" });
});

test("a target that needs something which is neither there nor targeted is an error", async () => {
  const { problems } = await new World().up(program("1"), { targets: ["web1"] });
  expect(problems).toMatchObject([{ code: "target_incomplete", message: expect.stringContaining('"network"') }]);
});

test("--exclude skips the dependents of what it names, with the cause", async () => {
  const { actions, outcome } = await (await deployed(program("1"))).deploy(program("2"), { excludes: ["network"] });
  expect(actions).toEqual({ network: "skipped", web1: "skipped", web2: "update", other: "update" });
  expect(changeOf(outcome.changes, "web1").reason).toBe('it depends on mem.Thing "network", which is excluded');
});

test("a targeted destroy takes dependents along, and an exclusion keeps what it needs", async () => {
  const deleted = async (options) => {
    const world = await deployed(program("1"));
    await world.up(program("1"), { mode: "destroy", ...options });
    return world.cloud.changes();
  };
  expect(await deleted({ targets: ["network"] })).toEqual(["delete web1", "delete network"]);
  expect((await deleted({ excludes: ["web1"] })).sort()).toEqual(["delete other", "delete web2"]);
});

test("--replace replaces once, however many rounds there are", async () => {
  const world = await deployed(program("1"));
  const more = (api) => api.when(from(api.thing("other", { soft: "1" })), (_id, inner) => inner.thing("new", {}));
  await world.up(more, { replaces: ["other"], lookAhead: true });
  expect(world.cloud.changes().filter((call) => call.endsWith("other"))).toEqual(["create other", "delete other"]);
});

test("an address that matches nothing, or too much, stops the run", async () => {
  const world = await deployed(program("1"));
  const twins = (api) => [api.thing("x", {}), api.named("x", {})];
  const missed = await world.up(program("2"), { excludes: ["netwrok"] });
  expect(missed.problems).toMatchObject([{ code: "address_not_found", hint: 'Did you mean "network"?' }]);
  expect((await world.up(twins, { targets: ["x"] })).codes).toEqual(["address_ambiguous"]);
  expect(world.cloud.changes()).toEqual([]);
});

test("a targeted run can't record a dependency cycle", async () => {
  const world = await deployed((api) => api.thing("b", { soft: from(api.thing("a", {})) }));
  const reversed = (api) => api.thing("a", { soft: from(api.thing("b", {})) });
  expect((await world.up(reversed, { targets: ["a"] })).codes).toEqual(["dependency_cycle"]);
  expect((await world.deploy(reversed)).actions).toEqual({ a: "update", b: "update" });
});

test("after a failure nothing new starts, unless the run is to continue", async () => {
  const outcome = async (continueOnError) => {
    const world = new World();
    world.cloud.fail("create network");
    return world.up(program("1"), { continueOnError, parallel: 1 });
  };
  const stopped = await outcome(false);
  expect(stopped.actions).toEqual({ network: "failed", web1: "skipped", web2: "skipped", other: "skipped" });
  expect(changeOf(stopped.outcome.changes, "other").reason).toBe('the run stopped when mem.Thing "network" failed');
  expect((await outcome(true)).actions).toEqual({
    network: "failed",
    web1: "skipped",
    web2: "create",
    other: "create",
  });
});

test("an output of a resource that is left out stays as it is", async () => {
  const world = await deployed((api) => api.export("id", from(api.thing("old", {}))));
  const { plan } = await world.plan((api) => [api.thing("old", {}), api.export("id", from(api.thing("new", {})))], {
    targets: ["old"],
  });
  expect([plan.outputs, plan.outputDiff]).toEqual([{ id: "obj1" }, []]);
});

test("a pattern does not take in everything by way of the stack's name or a default provider's", async () => {
  const [stackName] = (await deployed(program("1"))).state.resources.map(({ urn }) => urn.split("::").at(-1));
  for (const name of [`${stackName[0]}1`, "db", "default"]) {
    const world = new World();
    const pair = (api) => [api.thing(name, {}), api.thing("bystander", {})];
    await world.deploy(pair);
    await world.up(pair, { mode: "destroy", targets: [name === "default" ? name : `${name[0]}*`] });
    expect(world.cloud.changes()).toEqual([`delete ${name}`]);
  }
});

test("--replace of a component says why it can't be done", async () => {
  const { problems } = await (await deployed(program("1"))).up(program("1"), { replaces: ["site"] });
  expect(problems).toMatchObject([{ hint: expect.stringContaining("For a component") }]);
});

test("a refresh says that it left a resource out because it is excluded", async () => {
  const { outcome } = await (await deployed(program("1"))).up(program("1"), {
    mode: "refresh-only",
    excludes: ["other"],
  });
  expect(changeOf(outcome.changes, "other").reason).toBe("it is excluded");
});

test("a target is refused if the interrupted delete of its dependency had succeeded", async () => {
  const world = await deployed((api) => api.thing("a", {}));
  world.cloud.fail("delete", "die-after");
  await world.up(nothing);
  const program = (api) => api.thing("b", { soft: from(api.thing("a", {})) });
  world.cloud.fail("read a");
  expect((await world.up(program, { targets: ["b"] })).codes).toEqual(["target_incomplete"]);
  world.cloud.stopFailing();
  expect((await world.up(program, { targets: ["b"] })).codes).toEqual(["target_incomplete"]);
});

test("what depends on an excluded resource is not deleted, since its successor would be skipped", async () => {
  const program = (name) => (api) => api.thing(name, { hard: from(api.thing("base", {})) });
  const world = await deployed(program("old"));
  const { actions } = await world.up(program("new"), { excludes: ["base"] });
  expect([actions, world.cloud.changes()]).toEqual([{ base: "skipped", old: "skipped", new: "skipped" }, []]);
  await world.up((api) => api.thing("base", {}), { excludes: ["base"] });
  expect(world.cloud.changes()).toEqual(["delete old"]);
});
