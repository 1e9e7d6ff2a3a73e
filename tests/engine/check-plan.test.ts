import { describe, expect, test } from "bun:test";
import { from } from "./script.ts";
import { deployed, World } from "./world.ts";

describe("a saved plan is refused before its first change", () => {
  const tower = (hard, top) => async (api) => {
    const base = api.named("base", { hard });
    await top(api, base);
  };
  async function applied(before, after) {
    const world = await deployed(tower("1", before));
    let top = before;
    const between = () => {
      top = after;
    };
    const result = await world.up(
      tower("2", (...args) => top(...args)),
      { saved: true, between },
    );
    return { ...result, calls: world.cloud.changes() };
  }

  test("when a function gives another answer, which is named", async () => {
    let answer = "1";
    const top = async (api, base) =>
      api.thing("top", {
        hard: from(base),
        soft: (await api.services.invoke({ token: "mem:index:getAmi", args: {} })).ami,
      });
    const world = new World();
    world.cloud.answer = () => ({ ami: answer });
    await world.deploy(tower("1", top));
    const between = () => {
      answer = "2";
    };
    const { problems } = await world.up(tower("2", top), { saved: true, between });
    expect(problems).toMatchObject([{ code: "plan_stale", message: expect.stringContaining("mem.getAmi") }]);
    expect(world.cloud.changes()).toEqual([]);
  });

  test("when the program gives another value", async () => {
    const top = (soft) => (api, base) => api.thing("top", { hard: from(base), soft });
    expect(await applied(top("1"), top("2"))).toMatchObject({ codes: ["plan_mismatch"], calls: [] });
  });

  test("when the program declares what the plan deletes", async () => {
    const top = (api, base) => api.thing("top", {}, { dependsOn: [base] });
    const world = await deployed(tower("1", top));
    let declares = false;
    const between = () => {
      declares = true;
    };
    const { codes } = await world.up(
      tower("2", (...args) => declares && top(...args)),
      { saved: true, between },
    );
    expect([codes, world.cloud.changes()]).toEqual([["plan_mismatch"], []]);
  });
});
