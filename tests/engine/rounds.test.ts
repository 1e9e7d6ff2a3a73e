import { expect, test } from "bun:test";
import { from } from "./script.ts";
import { actionsOf, changeOf, deployed, World } from "./world.ts";

const withCallback = (hard) => (api) =>
  api.when(from(api.thing("a", { hard })), (_id, inner) => inner.thing("b", {}), "index.ts:3:6");
const rounds = (world) => world.approved.map(({ changes }) => actionsOf(changes));

test("a skipped callback is named with its place, and what it declares is asked for again", async () => {
  const world = new World();
  const { planned } = await world.up(withCallback("1"));
  expect(planned.plan.skippedCallbacks).toMatchObject([{ at: "index.ts:3:6" }]);
  expect(rounds(world)).toEqual([{ a: "create" }, { b: "create" }]);
  expect(planned.source.runs.length).toBe(2);
});

test("a resource behind a skipped callback is deferred, not deleted, and is kept", async () => {
  const world = await deployed(withCallback("1"));
  const { planned, actions } = await world.up(withCallback("2"));
  expect(planned.actions).toEqual({ a: "replace", b: "deferred" });
  expect(changeOf(planned.plan.changes, "b").reason).toContain("index.ts:3:6");
  expect([actions.b, world.cloud.changes()]).toEqual(["same", ["create a", "delete a"]]);
});

test("where skipped callbacks can't be tracked, the plan says that a delete may not happen", async () => {
  const world = await deployed(withCallback("1"));
  const { planned, actions } = await world.up(withCallback("2"), { untracked: true });
  expect(changeOf(planned.plan.changes, "b")).toMatchObject({
    action: "delete",
    reason: expect.stringContaining("may not happen"),
  });
  expect(actions.b).toBe("same");
});

test("a deferred resource that is then not declared is deleted only in a round of its own", async () => {
  const world = await deployed(withCallback("1"));
  const emptied = (api) => api.when(from(api.thing("a", { hard: "2" })), () => {});
  expect((await world.up(emptied, { approve: () => false })).pending).toBe(true);
  expect(world.cloud.named("b").length).toBe(1);
});

const database = (api) => {
  const provider = api.provider("db", { host: from(api.thing("server", {})), label: "db" });
  const role = api.thing("role", {}, { provider });
  api.thing("schema", { soft: from(role) }, { provider });
  api.thing("report", { soft: from(role) });
};

test("a provider with an unknown configuration is never configured, and its resources wait", async () => {
  const world = new World();
  const { actions, plan } = await world.plan(database);
  expect(actions).toEqual({ server: "create", role: "deferred", schema: "deferred", report: "deferred" });
  expect(plan.changes.filter(({ action, reason }) => action === "deferred" && !reason)).toEqual([]);
  expect(world.cloud.instances.filter(({ config }) => config?.label === "db")).toEqual([]);
});

test("a round also shows the dependents of the goals that await approval, so that one question covers every level", async () => {
  const world = new World();
  await world.deploy(database, { lookAhead: true });
  expect(rounds(world).slice(1)).toEqual([{ role: "create", schema: "create", report: "create" }]);
});

test("a refused round leaves its goals deferred, and the next run finishes", async () => {
  const world = new World();
  const { pending, problems, actions } = await world.up(database, { approve: () => false });
  expect([pending, problems, actions.role, actions.report]).toEqual([true, [], "deferred", "deferred"]);
  expect((await world.deploy(database)).actions).toMatchObject({ server: "same", role: "create" });
});

test("a provider is closed as soon as its last resource has gone, before what it depends on", async () => {
  const world = await deployed(database);
  await world.up(database, { mode: "destroy" });
  const { calls } = world.cloud;
  expect(calls.slice(calls.indexOf("delete role"), calls.indexOf("delete server") + 1)).toEqual([
    "delete role",
    "stop db",
    "delete server",
  ]);
});

test("a value that changed since the plan is shown again, or fails a saved plan", async () => {
  let now = 0;
  const clocked = (api) => api.thing("a", { soft: String(now++) });
  const world = new World();
  expect((await world.up(clocked, { saved: true })).codes).toEqual(["plan_mismatch"]);
  expect(world.cloud.changes()).toEqual([]);
  await world.deploy(clocked, { lookAhead: true });
  expect(changeOf(world.approved[1].changes, "a").planned.inputs).toEqual(world.cloud.named("a")[0].inputs);
});

test("a saved plan does what it lists and no more, and deletes nothing while a goal awaits approval", async () => {
  const world = await deployed((api) => api.thing("old", {}));
  const { pending, actions } = await world.up(withCallback("1"), { saved: true });
  expect([pending, actions]).toEqual([true, { a: "create", b: "deferred", old: "deferred" }]);
  expect(world.cloud.changes()).toEqual(["create a"]);
});

test("an action may become milder without another round", async () => {
  const program = (soft) => (api) =>
    api.thing("b", { hard: from(api.thing("a", { soft }), "version", () => "constant") });
  const world = await deployed(program("1"));
  const { planned, actions } = await world.up(program("2"), { saved: true });
  expect([planned.actions.b, actions.b]).toEqual(["replace", "same"]);
});

test("another order of replacement needs another approval", async () => {
  const program = (hard) => (api) => api.thing("a", { hard }, { deleteBeforeReplace: !api.dryRun });
  const world = await deployed(program("1"));
  expect((await world.up(program("2"), { saved: true })).pending).toBe(true);
  expect(world.cloud.changes()).toEqual([]);
});

test("a dependent that the plan keeps is kept, though its goal comes late", async () => {
  const world = await deployed((api) => api.thing("top", { hard: from(api.named("base", { hard: "1" })) }));
  const racing = async (api) => {
    const steps = [() => api.thing("top", { hard: "obj1" }), () => api.named("base", { hard: "2" })];
    for (const step of api.dryRun ? steps : steps.reverse()) await step().result;
  };
  expect(await world.up(racing)).toMatchObject({ pending: false, codes: [] });
  expect(world.cloud.changes()).toEqual(["delete base", "create base"]);
});

test("a provider that goes back on a known output is an error", async () => {
  const world = new World();
  world.cloud.tamper = (plan, { preview }) => ({ ...plan, outputs: { ...plan.outputs, zone: preview ? "a" : "b" } });
  expect((await world.up((api) => api.thing("a", {}))).codes).toEqual(["provider_inconsistent"]);
  expect(world.cloud.changes()).toEqual([]);
});

test("a provider that defers is asked again after other steps, and not for ever", async () => {
  const world = new World();
  const waitsFor = { custom: "definition", never: "nothing" };
  world.cloud.tamper = (plan, { inputs }) =>
    inputs.soft && world.cloud.named(waitsFor[inputs.soft]).length === 0
      ? { action: "deferred", reason: "no such kind" }
      : plan;
  const { planned, actions, codes } = await world.up((api) => {
    for (const name of ["custom", "never"]) api.thing(name, { soft: name });
    api.thing("definition", {});
  });
  expect(changeOf(planned.plan.changes, "custom").reason).toContain("no such kind");
  expect([actions, codes]).toEqual([{ definition: "create", custom: "create", never: "failed" }, ["deferral_endless"]]);
});

test("a function that depends on a change is not called in the preview", async () => {
  const answers = [];
  await new World().deploy(async (api) => {
    const { urn, result } = api.thing("a", {});
    await result;
    answers.push(await api.services.invoke({ token: "mem:index:echo", args: { x: 1 }, dependencies: [urn] }));
  });
  expect(answers).toEqual([undefined, { x: 1 }]);
});

test.each(["protect", "retainOnDelete"])("%s is lifted only by a plan that says so", async (option) => {
  const world = await deployed((api) => api.thing("a", { soft: "1" }, { [option]: true }));
  const fickle = (api) => api.thing("a", { soft: "1" }, { [option]: api.dryRun });
  expect((await world.up(fickle, { saved: true })).codes).toEqual(["plan_mismatch"]);
  expect(world.record("a")[option]).toBe(true);

  await world.up((api) => api.thing("a", { soft: "2" }));
  expect(changeOf(world.approved[0].changes, "a")).toMatchObject({ action: "update", reason: `it loses ${option}` });
  expect(world.record("a")[option]).toBeUndefined();
});

test("a resource that was moved into a callback may not be deleted, and is not if a failure skips the callback", async () => {
  const world = await deployed((api) => api.thing("b", {}));
  const moved = (api) => api.when(from(api.thing("a", {})), (_id, inner) => inner.thing("b", {}));
  world.cloud.fail("create");
  expect((await world.up(moved, { continueOnError: true })).actions).toEqual({ a: "failed", b: "skipped" });
  expect(changeOf(world.approved[0].changes, "b").reason).toContain("may not happen");
  expect(world.cloud.named("b").length).toBe(1);
});

test("an object is not deleted when the goal that would have had it by an alias fails", async () => {
  const world = await deployed((api) => api.thing("a", {}));
  const renamed = (api) => api.dryRun || api.thing("b", {}, { aliases: ["not a URN", { name: "a" }] });
  expect((await world.up(renamed, { continueOnError: true })).actions).toEqual({ a: "skipped", b: "failed" });
  expect(world.cloud.changes()).toEqual([]);
});
