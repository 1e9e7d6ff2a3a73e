import { describe, expect, test } from "bun:test";
import { Approvals } from "../../lib/engine/approval.ts";
import { nothing, one, urnOf } from "./script.ts";
import { deployed, World } from "./world.ts";

const through = (name, config) => (api) => {
  const providers = { p: api.provider("p", name === "p" ? config : {}), q: api.provider("q", {}) };
  api.thing("a", { soft: "new" }, { provider: providers[name] });
};

/** A program that is `approved` when it is planned, and `actual` when it is applied. */
const swapped = (approved, actual) => (api) => (api.dryRun ? approved : actual)(api);

describe("what was approved is not stretched to cover", () => {
  test.each([
    ["another input", nothing, one({ soft: "1" }), one({ soft: "2" })],
    ["another provider setting", nothing, through("p", { host: "1" }), through("p", { host: "2" })],
    ["another provider", nothing, through("p", {}), through("q", {})],
    [
      "a move",
      (api) => api.thing("old", { soft: "1" }),
      one({ soft: "1" }),
      one({ soft: "1" }, { aliases: [urnOf("old")] }),
    ],
    [
      "the delete of an old object that was to be retained",
      one({ hard: "1" }),
      one({ hard: "2" }, { retainOnDelete: true }),
      one({ hard: "2" }),
    ],
    ["an update, where nothing was to change", one({ soft: "1" }), one({ soft: "1" }), one({ soft: "2" })],
    ["a delete, where nothing was to change", one({ soft: "1" }), one({ soft: "1" }), nothing],
  ])("%s", async (_name, before, approved, actual) => {
    const world = await deployed(before);
    const managed = () => world.state.resources.filter(({ kind }) => kind === "managed");
    const recorded = managed();
    const asked = [];
    const { pending } = await world.up(swapped(approved, actual), { approve: (round) => !asked.push(round) });
    expect([pending, asked.length, world.cloud.changes(), managed()]).toEqual([true, 1, [], recorded]);
  });

  test("a move, beside an update that was shown", async () => {
    const world = await deployed((api) => [api.thing("old", {}), api.thing("older", {})]);
    const renamed = (name) => one({ soft: "1" }, { aliases: [urnOf(name)] });
    const { pending } = await world.up(swapped(renamed("old"), renamed("older")), { approve: () => false });
    expect([pending, world.cloud.changes()]).toEqual([true, []]);
  });

  test("the delete of an old object that was said to be retained, whatever kept it", () => {
    const planned = { inputs: {}, outputs: {} };
    const change = { urn: urnOf("a"), kind: "managed", action: "replace", order: "create-first", diff: [], planned };
    const decision = { kind: "managed", change, plan: { action: "create" }, declared: { goal: {} } };
    const approvals = new Approvals();
    approvals.add([{ ...change, retains: true }]);
    expect(approvals.objection({ ...decision, change: { ...change, retains: true } })).toBeUndefined();
    expect(approvals.objection(decision)).toBeDefined();
  });

  test("the import of another object", async () => {
    const world = new World();
    const [first, second] = [world.cloud.add("a", {}), world.cloud.add("a", {})];
    const program = swapped(one({}, { id: first.id }), one({}, { id: second.id }));
    expect([(await world.up(program, { approve: () => false })).pending, world.record("a")]).toEqual([true, undefined]);
  });

  test("the delete of an object that was only to be forgotten", async () => {
    const world = await deployed((api) => api.thing("a", {}));
    const { id } = world.record("a");
    const other = world.cloud.add("other", {});
    const program = swapped(
      (api) => api.external("a", id),
      (api) => api.external("a", other.id),
    );
    const { planned, codes, pending } = await world.up(program, { approve: () => false });
    expect(Object.values(planned.actions)).toEqual(["forget"]);
    expect([codes, pending, world.cloud.changes()]).toEqual([[], true, []]);
  });

  test("inputs that the provider checks differently the second time", async () => {
    const world = new World();
    world.cloud.tamper = (plan, { preview }) => ({ ...plan, inputs: { name: preview ? "x" : "y" }, lenient: true });
    expect([(await world.up(one({}), { approve: () => false })).pending, world.cloud.changes()]).toEqual([true, []]);
  });
});

test("a lenient provider may change the outputs that it predicted", async () => {
  const world = new World();
  world.cloud.tamper = (plan, { preview }) => ({ ...plan, outputs: { zone: preview ? "a" : "b" }, lenient: true });
  expect((await world.up(one({}))).codes).toEqual([]);
});

describe("a finding of no change is not reused", () => {
  test("once ignoreChanges is gone", async () => {
    const world = await deployed(one({ soft: "1" }));
    await world.up(swapped(one({ soft: "2" }, { ignoreChanges: ["soft"] }), one({ soft: "2" })));
    expect(world.cloud.changes()).toEqual(["update a"]);
  });

  test("under another configuration of the provider", async () => {
    const world = await deployed(through("p", { host: "1" }));
    await world.up(swapped(through("p", { host: "1" }), through("p", { host: "2" })));
    expect(world.cloud.calls.filter((call) => call === "plan a").length).toBe(2);
  });
});
