import { expect, test } from "bun:test";
import { secret, UNKNOWN } from "../../lib/model/value.ts";
import { from, nothing, one, urnOf } from "./script.ts";
import { changeOf, deployed, diskFull, World } from "./world.ts";

const chain =
  (a = {}, options = {}) =>
  (api) => {
    const first = api.thing("a", { hard: "1", ...a }, options);
    const second = api.thing("b", { soft: from(first) });
    api.thing("c", { soft: from(second) });
  };

test("creates follow dependencies, and deletes go in reverse", async () => {
  const world = new World();
  await world.up(chain());
  await world.up(nothing);
  expect(world.cloud.changes()).toEqual(["create a", "create b", "create c", "delete c", "delete b", "delete a"]);
});

test("an unchanged stack is read and planned once in a whole up, and nothing is written", async () => {
  const world = await deployed(chain());
  world.beforeWrite = () => Promise.reject(diskFull());
  const { actions, codes } = await world.up(chain());
  expect([actions, codes]).toEqual([{ a: "same", b: "same", c: "same" }, []]);
  expect(world.cloud.calls.filter((call) => call.endsWith(" a"))).toEqual(["read a", "plan a"]);
});

test("a create-first replacement deletes the old object after its dependents have moved", async () => {
  const world = await deployed(chain());
  const { actions, planned } = await world.up(chain({ hard: "2" }));
  expect(actions).toEqual({ a: "replace", b: "update", c: "same" });
  expect(world.cloud.changes()).toEqual(["create a", "update b", "delete a"]);
  expect(changeOf(planned.plan.changes, "a").diff).toMatchObject([
    { path: ["hard"], before: "1", after: "2", forcesReplace: true },
  ]);
});

test("old objects pile up under one URN while a dependent can't move, and all go once it has", async () => {
  const world = await deployed(chain());
  world.cloud.fail("update");
  await world.up(chain({ hard: "2" }), { continueOnError: true });
  await world.up(chain({ hard: "3" }), { continueOnError: true });
  expect(world.cloud.named("a").length).toBe(3);
  world.cloud.stopFailing();
  const { actions } = await world.deploy(chain({ hard: "3" }));
  expect(actions).toMatchObject({ a: "same", "a (old)": "delete", b: "update" });
  expect(world.cloud.named("a").map(({ inputs }) => inputs.hard)).toEqual(["3"]);
});

const tower =
  (hard, options = {}) =>
  (api) => {
    const base = api.named("base", { hard });
    const middle = api.thing("middle", { hard: from(base) }, options);
    api.thing("top", { hard: from(middle) });
    api.thing("dependent", { soft: from(base) });
    api.thing("bystander", {}, { dependsOn: [base] });
  };

test("the replaced dependents of a delete-first replacement go before it, in reverse order", async () => {
  const world = await deployed(tower("1"));
  const { planned } = await world.up(tower("2"));
  expect(planned.actions).toEqual({
    base: "replace",
    middle: "replace",
    top: "replace",
    dependent: "update",
    bystander: "same",
  });
  expect(changeOf(planned.plan.changes, "top").order).toBe("delete-first");
  expect(world.cloud.changes().slice(0, 4)).toEqual(["delete top", "delete middle", "delete base", "create base"]);
  expect(world.approved.length).toBe(1);
});

test("a delete-first replacement waits for a dependent that is being updated, though it is not replaced", async () => {
  const world = await deployed((api) =>
    api.thing("dependent", { soft: "1" }, { dependsOn: [api.named("base", { hard: "1" })] }),
  );
  const updating = Promise.withResolvers();
  world.cloud.pause = (operation) => {
    if (operation !== "update") return undefined;
    updating.resolve();
    return Bun.sleep(20);
  };
  await world.up(async (api) => {
    api.thing("dependent", { soft: "2" });
    if (!api.dryRun) await updating.promise;
    api.named("base", { hard: "2" });
  });
  expect(world.cloud.changes()).toEqual(["update dependent", "delete base", "create base"]);
});

test("a protected dependent stops a delete-first replacement before any change", async () => {
  const world = await deployed(tower("1", { protect: true }));
  const { problems } = await world.up(tower("2", { protect: true }));
  expect(problems).toMatchObject([{ code: "protected", urn: expect.stringContaining("middle") }]);
  expect(world.cloud.changes()).toEqual([]);
});

test("a dependent that ignores the input is not replaced", async () => {
  const world = await deployed(tower("1", { ignoreChanges: ["hard"] }));
  expect((await world.up(tower("2", { ignoreChanges: ["hard"] }))).actions).toMatchObject({
    middle: "same",
    top: "same",
  });
});

test("what was deleted for a replacement is created by the next run, and not deleted twice", async () => {
  const world = await deployed(tower("1"));
  world.cloud.fail("create");
  await world.up(tower("2"));
  expect(["base", "middle", "top"].map((name) => world.record(name).absent)).toEqual(Array(3).fill("replacing"));
  world.cloud.stopFailing();
  world.cloud.calls = [];
  await world.up(tower("2"));
  expect(world.cloud.changes().sort()).toEqual(["create base", "create middle", "create top", "update dependent"]);
});

test("drift is shown and put back, and without a refresh it goes unseen", async () => {
  const world = await deployed(chain({ soft: "x" }));
  world.cloud.named("a")[0].inputs.soft = "y";
  world.cloud.remove(world.record("c").id);
  expect((await world.plan(chain({ soft: "x" }), { refresh: false })).actions).toEqual({
    a: "same",
    b: "same",
    c: "same",
  });
  const { planned, actions } = await world.up(chain({ soft: "x" }));
  expect(planned.plan.drift.map(({ action }) => action)).toEqual(["update", "delete"]);
  expect(actions).toEqual({ a: "update", b: "same", c: "create" });
});

test("a refresh records what is there and changes nothing", async () => {
  const world = await deployed(chain());
  world.cloud.remove(world.record("b").id);
  await world.up(chain({ hard: "2" }), { mode: "refresh-only" });
  expect(world.cloud.changes()).toEqual([]);
  expect(world.record("b")).toBeUndefined();
  expect(world.record("c").dependencies).toEqual([world.record("a").urn]);
});

test("a failed read is never taken for absence", async () => {
  const world = await deployed(chain());
  world.cloud.fail("read a");
  const { codes, plan } = await world.up(chain());
  expect([codes, plan.drift, world.cloud.changes()]).toEqual([["provider_error"], [], []]);
});

test("a create that fails half way is recorded, and replaced by the next run", async () => {
  const world = new World();
  world.cloud.fail("create", "partial");
  expect((await world.up(chain())).actions).toEqual({ a: "failed", b: "skipped", c: "skipped" });
  world.cloud.stopFailing();
  expect((await world.deploy(chain())).actions).toEqual({ a: "replace", b: "create", c: "create" });
});

test("a create with no answer stays as an intent, and is not repeated", async () => {
  const world = new World();
  world.cloud.fail("create", "die-after");
  await world.up(chain());
  world.cloud.stopFailing();
  const { planned } = await world.up(chain());
  expect(planned.plan.interrupted.length).toBe(1);
  expect(world.cloud.changes()).toEqual(["create a"]);
});

test("an interrupted update is resolved by a read, even without a refresh", async () => {
  const world = await deployed(chain({ soft: "1" }));
  world.cloud.fail("update", "die-after");
  await world.up(chain({ soft: "2" }));
  const { actions } = await world.deploy(chain({ soft: "2" }), { refresh: false });
  expect([actions.a, world.state.intents]).toEqual(["same", []]);
});

test("a step whose intent can't be written does not start", async () => {
  const world = new World();
  world.beforeWrite = (entries) => (entries[0].op === "begin" ? Promise.reject(diskFull()) : undefined);
  const { codes } = await world.up(chain());
  expect([codes, world.cloud.changes(), world.state.intents]).toEqual([["state_unwritable"], [], []]);
});

test("a program that fails deletes nothing that it left out", async () => {
  const world = await deployed(chain());
  const { codes, actions } = await world.up((api) => {
    if (!api.dryRun) throw new Error("no");
  });
  expect([codes, actions.a, world.cloud.changes()]).toEqual([["program_failed"], "skipped", []]);
});

test("a stop lets running steps finish and starts no more", async () => {
  const world = new World();
  const stop = new AbortController();
  world.cloud.pause = (operation) => operation === "create" && stop.abort();
  const { codes, actions } = await world.up(chain(), { stop: stop.signal });
  expect([codes, actions]).toEqual([["cancelled"], { a: "create", b: "skipped", c: "skipped" }]);
  expect(world.cloud.calls).not.toContain("cancel");
});

test.each([1, 4])("at most %d calls run at once", async (parallel) => {
  const world = new World();
  world.cloud.pause = () => Bun.sleep(1);
  await world.deploy((api) => Array.from({ length: 12 }, (_, index) => api.thing(`t${index}`, {})), { parallel });
  expect(world.cloud.mostRunning).toBe(parallel);
});

test("two resources can't share a name or a claim", async () => {
  const twice = (api) => [api.thing("a", {}), api.thing("a", {})];
  const onePath = (api) => [api.thing("a", { path: "p" }), api.thing("b", { path: "p" })];
  expect((await new World().plan(twice)).codes).toEqual(["duplicate_urn"]);
  expect((await new World().plan(onePath)).codes).toEqual(["duplicate_claim"]);
});

test("a delete leaves what another resource has taken over", async () => {
  const world = await deployed((api) => api.thing("a", { path: "p" }));
  await world.up((api) => api.thing("b", { path: "p" }));
  expect([world.cloud.changes(), world.record("a")]).toEqual([["create b"], undefined]);
});

test("a change of secrecy alone is recorded with no call", async () => {
  const world = await deployed(chain({ soft: "hunter2hunter2" }));
  const { actions } = await world.up(chain({ soft: secret("hunter2hunter2") }));
  expect([actions.a, world.cloud.changes()]).toEqual(["update", []]);
  expect(world.record("a").outputs.soft).toEqual(secret("hunter2hunter2"));
});

test("outputs that the provider knows in a preview are passed on", async () => {
  const { plan } = await new World().plan((api) => {
    const first = api.thing("a", { soft: "known" });
    api.thing("b", { soft: from(first, "soft"), hard: from(first) });
  });
  expect(changeOf(plan.changes, "b").planned.inputs).toEqual({ soft: "known", hard: UNKNOWN });
});

test("a chain of 10,000 is made, replaced delete-first and destroyed", async () => {
  const long = (hard) => (api) => {
    let last = api.named("t0", { hard });
    for (let index = 1; index < 10_000; index++) last = api.thing(`t${index}`, { hard: from(last) });
  };
  const world = new World();
  world.cloud.remove = (id) => world.cloud.objects.delete(id);
  await world.deploy(long("1"));
  expect(Object.values((await world.deploy(long("2"))).actions)).toEqual(Array(10_000).fill("replace"));
  await world.deploy(long("2"), { mode: "destroy" });
  expect(world.cloud.objects.size).toBe(0);
}, 120_000);

test("a dependent of many replaced objects is planned once", async () => {
  const wide = (hard) => (api) =>
    api.thing("all", { soft: from(Array.from({ length: 50 }, (_, index) => api.named(`t${index}`, { hard }))) });
  const world = await deployed(wide("1"));
  expect((await world.plan(wide("2"))).actions.all).toBe("update");
  expect(world.cloud.calls.filter((call) => call === "plan all").length).toBe(1);
});

test("a step is reported as done only once its result is durable", async () => {
  const world = new World();
  const events = [];
  world.emit = ({ event }) => event.startsWith("step-") && events.push([event, world.durable.has(urnOf("a"))]);
  world.beforeWrite = () => Bun.sleep(2);
  await world.deploy((api) => api.thing("a", {}));
  expect(events.splice(0)).toEqual([
    ["step-started", false],
    ["step-finished", true],
  ]);
  world.beforeWrite = (entries) => entries.at(-1).op === "end" && Promise.reject(diskFull());
  await world.up(nothing);
  expect(events.map(([event]) => event)).toEqual(["step-started", "step-failed"]);
});

test("a delete that fails half way records what is left of the object", async () => {
  const world = await deployed(one({ soft: "1" }));
  world.cloud.fail("delete", "partial");
  expect((await world.up(nothing)).codes).toEqual(["provider_error"]);
  expect([world.record("a").outputs.version, world.state.intents]).toEqual([2, []]);
});

test("a delete that is refused leaves the record as it was", async () => {
  const world = await deployed(one({ soft: "1" }));
  const recorded = world.record("a");
  world.cloud.fail("delete");
  expect((await world.up(nothing)).codes).toEqual(["provider_error"]);
  expect([world.record("a"), world.state.intents]).toEqual([recorded, []]);
});

test("a create that gives neither an object nor an error stays interrupted", async () => {
  const world = new World();
  world.cloud.fail("create", "silent");
  expect([(await world.up(one({}))).codes, world.state.intents.length]).toEqual([["provider_inconsistent"], 1]);
});
