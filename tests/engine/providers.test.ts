import { describe, expect, test } from "bun:test";
import { secret } from "../../lib/model/value.ts";
import { from, nothing } from "./script.ts";
import { changeOf, deployed, World } from "./world.ts";

describe("a provider's settings", () => {
  const under = (config, options, own) => (api) =>
    api.thing("a", {}, { provider: api.provider("p", config, options), ...own });

  test("that were not stored block a delete, unless the program supplies them", async () => {
    const program = (api) => under({ host: from(api.ephemeral("e"), "token") })(api);
    const world = await deployed(program);
    const { problems } = await world.up(nothing);
    expect(problems).toMatchObject([{ code: "settings_not_stored", message: expect.stringContaining("host") }]);
    expect(world.cloud.changes()).toEqual([]);
    await world.deploy(program, { mode: "destroy" });
    expect(world.cloud.objects.size).toBe(0);
  });

  test("that were not stored are taken from the new instance, to delete the old one's objects", async () => {
    const program = (region) => (api) => under({ region, token: from(api.ephemeral("e"), "token") })(api);
    const world = await deployed(program("eu"));
    const configs = [];
    world.cloud.watch = (_operation, { config }) => configs.push(config);
    await world.deploy(program("us"));
    expect(configs.at(-1)).toEqual({ region: "eu", token: expect.any(String) });
  });

  test.each(["normal", "destroy", "refresh-only"])(
    "are shown when an object is not found under them: %s",
    async (mode) => {
      const gone = async (own) => {
        const world = await deployed(under({ dir: "east" }, {}, own));
        world.cloud.tamperRead = () => null;
        return world.plan(under({ dir: "west" }, {}, own), { mode });
      };
      expect(changeOf((await gone()).plan.drift, "a").reason).toContain('dir "east" → "west"');
      expect((await gone({ protect: true })).codes).toEqual(["protected"]);
    },
  );

  test("that are secret may change without an update, and without failing a saved plan", async () => {
    let logins = 0;
    const program = (api) => under({ password: secret(`password-${logins++}`) })(api);
    const world = new World();
    await world.deploy(program, { saved: true });
    expect(changeOf((await world.plan(program)).plan.changes, "p").action).toBe("same");
  });

  test("take ignoreChanges, replaceOnChanges, protect and deleteBeforeReplace", async () => {
    const world = await deployed(under({ region: "eu", host: "1" }));
    const planned = (config, options) => world.plan(under({ region: "eu", host: "1", ...config }, options));
    expect((await planned({ region: "us" }, { ignoreChanges: ["region"] })).actions.a).toBe("same");
    const renewed = await planned({ host: "2" }, { replaceOnChanges: ["host"] });
    expect([changeOf(renewed.plan.changes, "p").action, renewed.actions.a]).toEqual(["replace", "same"]);
    expect((await planned({ region: "us" }, { protect: true })).codes).toEqual(["protected"]);
    const { plan } = await planned({ region: "us" }, { deleteBeforeReplace: true });
    expect(changeOf(plan.changes, "a").order).toBe("delete-first");
  });

  test("take additionalSecretOutputs and hooks", async () => {
    const seen = [];
    const world = await deployed((api) => {
      api.hooks.note = ({ urn }) => seen.push(urn);
      under({ host: "hidden" }, { additionalSecretOutputs: ["host"], hooks: { afterCreate: ["note"] } })(api);
    });
    expect([world.record("p").outputs.host, seen.length]).toEqual([secret("hidden"), 1]);
  });
});

describe("providers", () => {
  const program = (config) => (api) => api.thing("a", {}, { provider: api.provider("p", config) });

  test("a change that the provider's own diff allows replaces nothing, and today's configuration is used", async () => {
    const world = await deployed(program({ region: "eu", token: "expired" }));
    world.cloud.instances = [];
    expect((await world.plan(program({ region: "eu", token: "fresh" }))).actions).toEqual({ a: "same" });
    await world.deploy(program({ region: "eu", token: "fresh" }), { mode: "destroy" });
    expect(new Set(world.cloud.instances.map(({ config }) => config.token))).toEqual(new Set(["fresh"]));
  });

  test("a change that it does not allow replaces, and the old object goes through the old configuration", async () => {
    const world = await deployed(program({ region: "eu" }));
    expect((await world.deploy(program({ region: "us" }))).actions).toEqual({ a: "replace" });
    expect(world.cloud.named("a").map(({ region }) => region)).toEqual(["us"]);
    expect(world.state.resources.filter(({ kind }) => kind === "provider").length).toBe(1);
  });

  test("a provider that is no longer declared deletes with its stored configuration", async () => {
    const world = await deployed(program({ region: "eu" }));
    await world.deploy(nothing);
    expect(world.cloud.objects.size).toBe(0);
  });

  test("a provider that nothing needs is never started", async () => {
    const world = await deployed(program({ region: "eu" }));
    world.cloud.instances = [];
    const { codes } = await world.plan(program({ region: "eu" }), { excludes: ["a"] });
    expect([codes, world.cloud.instances]).toEqual([[], []]);
  });
});

test("an explicit provider can't take the name of the default one", async () => {
  expect((await new World().plan((api) => api.provider("default", {}))).codes).toEqual(["reserved_name"]);
});
