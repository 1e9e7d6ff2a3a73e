import { describe, expect, test } from "bun:test";
import { from, nothing, one } from "./script.ts";
import { changeOf, deployed } from "./world.ts";

describe("an object that the program may still declare is kept", () => {
  const listed = (api) => api.thing("listed", {});
  const throughLogin = (host, use) => async (api) => {
    const provider = api.provider("p", { token: from(api.thing("login", { hard: host })) });
    await provider.result;
    if (await use(api, provider.urn)) listed(api);
  };
  const invoke = (api, provider) => api.services.invoke({ token: "mem:index:list", args: {}, provider });
  const construct = (api, provider) => api.services.withProvider("mem", { provider }, async () => true);

  test.each([invoke, construct])("when a call can't be made after a failure", async (use) => {
    const world = await deployed(throughLogin("1", use));
    world.cloud.fail("create login");
    const { planned } = await world.up(throughLogin("2", use), { continueOnError: true });
    expect(changeOf(planned.plan.changes, "listed").reason).toContain("may not happen");
    expect(world.cloud.named("listed").length).toBe(1);
  });

  test("when a call can't be made under an exclusion, and the plan says so", async () => {
    const world = await deployed(throughLogin("1", invoke));
    const { planned } = await world.up(throughLogin("1", invoke), { excludes: ["login"] });
    expect([planned.actions.listed, world.cloud.changes()]).toEqual(["skipped", []]);
  });

  test("when the program catches its provider's failure to start", async () => {
    const program = async (api) => (await invoke(api).catch(nothing)) && api.component("listed");
    const world = await deployed(program);
    world.cloud.catalog.start = () => Promise.reject(new Error("no login"));
    await world.up(program);
    expect(world.record("listed")).toBeDefined();
  });

  test.each([{ targets: ["listed"] }, { excludes: ["new"] }])(
    "when a callback waits on what %j leaves out",
    async (flags) => {
      const world = await deployed(listed);
      const program = (api) => api.when(from(api.thing("new", {})), (_id, inner) => listed(inner));
      const { codes } = await world.up(program, flags);
      expect([codes, world.cloud.changes()]).toEqual([[], []]);
    },
  );
});

test("nothing undeclared is deleted after a failure, if a remote component may have skipped a callback", async () => {
  const world = await deployed((api) => api.thing("old", {}));
  world.cloud.fail("create");
  const { actions } = await world.up(one({}), { continueOnError: true, skippedElsewhere: true });
  expect(actions).toEqual({ a: "failed", old: "skipped" });
  expect(world.cloud.named("old").length).toBe(1);
});
