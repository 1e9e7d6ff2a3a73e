import { describe, expect, test } from "bun:test";
import { secret } from "../../lib/model/value.ts";
import { from, nothing, urnOf } from "./script.ts";
import { changeOf, deployed, diskFull, World } from "./world.ts";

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
      await world.up((api) => api.when(from(api.thing("new", {})), (_id, inner) => listed(inner)), flags);
      expect(world.cloud.changes()).toEqual([]);
    },
  );
});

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
