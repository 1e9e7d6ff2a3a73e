import { describe, expect, test } from "bun:test";
import { secret } from "../../lib/model/value.ts";
import { from } from "./script.ts";
import { changeOf, deployed } from "./world.ts";

const CREATE_FIRST = { deleteBeforeReplace: false };

/** Deploys version 1 of a program, and applies version 2. */
async function edit(program, options) {
  const world = await deployed(program("1"));
  world.cloud.guardsUse = true;
  const applied = await world.up(program("2"), options);
  return {
    ...applied,
    world,
    calls: world.cloud.changes(),
    change: (name) => changeOf(applied.planned.plan.changes, name),
  };
}

describe("a replacement that deletes first", () => {
  test("keeps a dependent whose input from it stays known", async () => {
    const { calls } = await edit((v) => (api) => {
      api.thing("volume", { hard: from(api.named("vm", { hard: v, zone: "a" }), "zone") });
    });
    expect(calls).toEqual(["delete vm", "create vm"]);
  });

  test.each([
    ["dependsOn", (api, shelf, make) => make(api, { dependsOn: [shelf] })],
    ["a parent", (api, shelf, make) => make(api, { parent: shelf })],
    ["a provider", (api, shelf, make) => make(api, { provider: api.provider("p", { host: from(shelf, "zone") }) })],
    ["a callback", (api, shelf, make) => api.when(from(shelf, "zone"), (_zone, inner) => make(inner, {}))],
    ["a component", (api, shelf, make) => make(api, { parent: api.component("group", { dependsOn: [shelf] }) })],
  ])("goes after a dependent that is removed or replaced, through %s", async (_name, link) => {
    const program = (book) => (v) => (api) => link(api, api.named("shelf", { hard: v, zone: "a" }), book(v));
    const removed = await edit(program((v) => (api, options) => v === "1" && api.thing("book", {}, options)));
    expect(removed.calls).toEqual(["delete book", "delete shelf", "create shelf"]);
    const replaced = await edit(program((v) => (api, options) => api.thing("book", { hard: v }, options)));
    expect(replaced.calls).toEqual(["delete book", "delete shelf", "create shelf", "create book"]);
    expect(replaced.change("book").order).toBe("delete-first");
  });

  test("goes after what is removed behind a dependent that stays, and leaves a default order there alone", async () => {
    const { calls } = await edit((v) => (api) => {
      const middle = api.thing("middle", {}, { dependsOn: [api.named("base", { hard: v })] });
      if (v === "1") api.thing("top", {}, { dependsOn: [middle] });
      api.thing("far", { hard: v }, { dependsOn: [middle] });
    });
    expect(calls).toEqual(["delete top", "delete base", "create base", "create far", "delete far"]);
  });

  const inCallback = (options) => (v) => (api) =>
    api.when(from(api.named("shelf", { hard: v })), (_id, inner) => inner.thing("book", {}, options));

  test("leaves a deferred dependent, and the plan names --replace", async () => {
    const { calls, change } = await edit(inCallback());
    expect(calls).toEqual(["delete shelf", "create shelf"]);
    expect(change("book").reason).toMatch(/stays while mem.Named "shelf".*--replace/);
  });

  test("takes a deferred dependent along under --replace, unless it is protected", async () => {
    const { calls } = await edit(inCallback(), { replaces: ["book"] });
    expect(calls).toEqual(["delete book", "delete shelf", "create shelf", "create book"]);
    const refused = await edit(inCallback({ protect: true }), { replaces: ["book"] });
    expect([refused.codes, refused.calls]).toEqual([["protected"], []]);
  });

  test("does not take along a delete that may not happen", async () => {
    const { calls, change } = await edit((v) => (api) => {
      const shelf = api.named("shelf", { hard: v });
      if (v === "1") api.thing("book", {}, { dependsOn: [shelf] });
      else api.when(from(shelf), (_id, inner) => inner.thing("book", {}));
    });
    expect(calls).toEqual(["delete shelf", "create shelf"]);
    expect(change("book").reason).toMatch(/may not happen.*stays while/);
  });

  test("does not take along what the real run turns out to declare", async () => {
    const { calls } = await edit((v) => async (api) => {
      if (v === "2" && !api.dryRun) await api.thing("book", {}).result;
      const shelf = api.named("shelf", { hard: v });
      if (v === "1") api.thing("book", {}, { dependsOn: [shelf] });
    });
    expect(calls).toEqual(["delete shelf", "create shelf"]);
  });

  test("does not take along a dependent that has turned out not to need replacing", async () => {
    const { calls } = await edit((v) => async (api) => {
      const book = (options) =>
        api.thing("book", { hard: v === "1" ? "same" : from(other, "version", () => "same") }, options);
      const other = api.thing("other", { soft: v });
      if (v === "2") await book().result;
      const shelf = api.named("shelf", { hard: v });
      if (v === "1") book({ dependsOn: [shelf] });
    });
    expect(calls).toEqual(["update other", "delete shelf", "create shelf"]);
  });

  test("does not delete a dependent whose replacement has already failed", async () => {
    const program = (v) => async (api) => {
      if (v === "2") await api.thing("book", { hard: v }).result;
      const shelf = api.named("shelf", { hard: v });
      if (v === "1") api.thing("book", { hard: v }, { dependsOn: [shelf] });
    };
    const world = await deployed(program("1"));
    const between = () => {
      world.cloud.fail("plan book");
    };
    const { codes } = await world.up(program("2"), { continueOnError: true, between });
    expect([codes, world.cloud.changes()]).toEqual([["invalid_input", "target_incomplete"], []]);
  });

  test("does not start if a dependent can't be deleted, and that delete is tried once", async () => {
    const program = (v) => (api) => {
      const shelves = ["left", "right"].map((name) => api.named(name, { hard: v }));
      if (v === "1") api.thing("book", {}, { dependsOn: shelves });
    };
    const world = await deployed(program("1"));
    world.cloud.fail("delete");
    await world.up(program("2"), { continueOnError: true });
    expect(world.cloud.changes()).toEqual(["delete book"]);
  });

  test("deletes nothing before it is about to start", async () => {
    const { calls, codes, planned } = await edit((v) => (api) => {
      if (v === "2" && !api.dryRun) throw new Error("no");
      const shelf = api.named("shelf", { hard: v });
      if (v === "1") api.thing("book", {}, { dependsOn: [shelf] });
    });
    expect([planned.actions.book, codes, calls]).toEqual(["delete", ["program_failed"], []]);
  });

  test("in a later round is ordered too, even when nobody is asked", async () => {
    const { calls, world } = await edit((v) => (api) => {
      const provider = api.provider("p", { host: from(api.thing("server", { soft: v }), "version") });
      api.thing("book", { hard: from(api.named("shelf", { hard: v }, { provider })) });
    });
    expect(calls).toEqual(["update server", "delete book", "delete shelf", "create shelf", "create book"]);
    expect(world.approved.length).toBe(2);
  });

  test("waits for today's credentials of a dependent's provider", async () => {
    const program = (v) => async (api) => {
      const shelf = api.named("shelf", { hard: v });
      if (!api.dryRun) await Bun.sleep(20);
      const provider = api.provider("p", { token: secret(`token-number-${v}`) });
      if (v === "1") api.thing("book", {}, { provider, dependsOn: [shelf] });
    };
    const world = await deployed(program("1"));
    const tokens = [];
    world.cloud.watch = (_operation, { config }) => tokens.push(config.token);
    await world.deploy(program("2"));
    expect(tokens[0]).toBe("token-number-2");
  });
});

test("what a callback declared is destroyed before what the callback waited on", async () => {
  const program = (api) => api.when(from(api.thing("shelf", {})), (_id, inner) => inner.thing("book", {}));
  const world = await deployed(program);
  world.cloud.pause = (operation, name) => operation === "delete" && name === "book" && Bun.sleep(10);
  await world.up(program, { mode: "destroy", targets: ["shelf"] });
  expect(world.cloud.changes()).toEqual(["delete book", "delete shelf"]);
});

describe("create-first", () => {
  const template = (own, base) => (v) => (api) =>
    api.named("template", { hard: from(api.named("suffix", { hard: v }, base)) }, own);

  test("spreads to what it depends on", async () => {
    const { calls, change } = await edit(template(CREATE_FIRST));
    expect(calls).toEqual(["create suffix", "create template", "delete template", "delete suffix"]);
    expect(change("suffix")).toMatchObject({ order: "create-first", reason: expect.stringContaining('"template"') });
  });

  test("spreads from a resource that is only updated", async () => {
    const { calls } = await edit(
      (v) => (api) => api.named("dependent", { soft: from(api.named("base", { hard: v })) }, CREATE_FIRST),
    );
    expect(calls).toEqual(["create base", "update dependent", "delete base"]);
  });

  test("spreads to what only the old object depends on", async () => {
    const { calls } = await edit((v) => async (api) => {
      const base = api.named("base", { hard: v });
      await base.result;
      api.named("dependent", { hard: v === "1" ? from(base) : "alone" }, CREATE_FIRST);
    });
    expect(calls).toEqual(["create base", "create dependent", "delete dependent", "delete base"]);
  });

  test("spreads from a removed resource that is still in use", async () => {
    const { calls } = await edit((v) => (api) => {
      const base = api.named("base", { hard: v });
      const middle = v === "1" && api.named("middle", { hard: from(base) }, CREATE_FIRST);
      api.thing("dependent", { soft: from(middle || base) });
    });
    expect(calls).toEqual(["create base", "update dependent", "delete middle", "delete base"]);
  });

  test("fails against an explicit delete-first, and names both", async () => {
    const { problems, calls } = await edit(template(CREATE_FIRST, { deleteBeforeReplace: true }));
    expect(calls).toEqual([]);
    expect(problems).toMatchObject([
      {
        code: "order_conflict",
        urn: expect.stringContaining("suffix"),
        message: expect.stringContaining('"template"'),
      },
    ]);
  });
});

describe("deletedWith", () => {
  const boxed =
    (options = {}, box = {}) =>
    (v) =>
    (api) => {
      const outer = api.thing("outer", { hard: v }, box);
      api.thing("inner", {}, { deletedWith: outer, ...options });
    };
  const DELETE_FIRST = { deleteBeforeReplace: true };

  test("replaces the content with its container, in either order", async () => {
    expect((await edit(boxed())).calls).toEqual(["create outer", "create inner", "delete outer"]);
    expect((await edit(boxed({}, DELETE_FIRST))).calls).toEqual(["delete outer", "create outer", "create inner"]);
    const retained = await edit(boxed({ retainOnDelete: true }, DELETE_FIRST));
    expect(retained.calls).toEqual(["delete outer", "create outer", "create inner"]);
  });

  test("replaces it in the next run if this one could not", async () => {
    const world = await deployed(boxed()("1"));
    await world.up(boxed()("2"), { targets: ["outer"] });
    expect(world.cloud.changes()).toEqual(["create outer"]);
    await world.up(boxed()("2"));
    expect(world.cloud.changes()).toEqual(["create outer", "create inner", "delete outer"]);
  });

  test("stops the plan if the content is protected, or would go and not come back", async () => {
    expect((await edit(boxed({ protect: true }))).codes).toEqual(["protected"]);
    const { codes, calls } = await edit(boxed({}, DELETE_FIRST), { targets: ["outer"] });
    expect([codes, calls]).toEqual([["target_incomplete"], []]);
  });

  test("lists as replaced a deferred content that goes with its container", async () => {
    const { change } = await edit((v) => (api) => {
      const outer = api.named("outer", { hard: v });
      api.when(from(outer), (_id, inner) => inner.thing("inner", {}, { deletedWith: outer }));
    });
    expect(change("inner")).toMatchObject({ action: "replace", order: "delete-first" });
  });
});

describe("an undeclared object", () => {
  const rule = (options, used) => (v) => (api) => {
    const group = api.thing("group", { soft: v });
    const old = v === "1" && api.thing("rule", { soft: from(group) }, options);
    if (used) api.thing("dependent", { soft: from(old || group) }, { dependsOn: [group] });
  };

  test("goes before an update of its dependency, unless it is in use or create-first", async () => {
    expect((await edit(rule())).calls).toEqual(["delete rule", "update group"]);
    expect((await edit(rule(CREATE_FIRST))).calls).toEqual(["update group", "delete rule"]);
    expect((await edit(rule({}, true))).calls).toEqual(["update group", "update dependent", "delete rule"]);
  });

  const renamed =
    (options, more = () => {}) =>
    (v) =>
    (api) =>
      more(api, api.named(`name${v}`, { name: "strict" }, options), v);

  test("that is in the way of a create is named, with the alias and the flag", async () => {
    const { problems } = await edit(renamed());
    expect(problems[0].hint).toMatch(/"name1".*aliases: \[\{ name: "name1" \}\].*--delete-first/);
  });

  test("goes before the creates with --delete-first, or if its record says so", async () => {
    expect((await edit(renamed(), { deleteFirst: true })).calls).toEqual(["delete name1", "create name2"]);
    expect((await edit(renamed({ deleteFirst: true }))).calls).toEqual(["delete name1", "create name2"]);
  });

  test("then takes along an old object that is made from it, and passes one that is only ordered after it", async () => {
    const dependents = (api, base, v) => {
      api.named("made", { hard: from(base) });
      api.thing("after", { soft: v }, { dependsOn: [base] });
    };
    const { calls, codes } = await edit(renamed({}, dependents), { deleteFirst: true });
    expect([codes, calls.slice(0, 3)]).toEqual([[], ["delete made", "delete name1", "create name2"]]);
  });

  test("stays until the end, even with --delete-first, while an update has to move off it", async () => {
    const program = (v) => (api) => api.thing("dependent", { soft: from(api.thing(`name${v}`, { hard: v })) });
    expect((await edit(program, { deleteFirst: true })).calls).toEqual([
      "create name2",
      "update dependent",
      "delete name1",
    ]);
  });
});

test("a renumbered list gives up each name before another takes it", async () => {
  const list = (v) => (api) =>
    ["strict-a", "strict-b", "strict-c"].slice(Number(v) - 1).map((name, at) => api.named(`item${at}`, { name }));
  const world = await deployed(list("1"));
  world.cloud.pause = (operation, name) => operation === "delete" && name === "item1" && Bun.sleep(10);
  await world.deploy(list("2"), { deleteFirst: true });
  expect([...world.cloud.objects.values()].map(({ inputs }) => inputs.name).sort()).toEqual(["strict-b", "strict-c"]);
});

test("a renumbering that stopped after one delete keeps that order when it is resumed", async () => {
  const list = (names) => (api) => names.map((name, at) => api.named(`item${at}`, { name }));
  const world = await deployed(list(["strict-a", "strict-b", "strict-c"]));
  world.cloud.fail("delete item1");
  await world.up(list(["strict-b", "strict-c"]));
  expect(world.record("item0").absent).toBe("replacing");
  world.cloud.stopFailing();
  world.cloud.pause = (operation, name) => operation === "delete" && name === "item1" && Bun.sleep(10);
  await world.deploy(list(["strict-b", "strict-c"]), { deleteFirst: true });
  expect([...world.cloud.objects.values()].map(({ inputs }) => inputs.name).sort()).toEqual(["strict-b", "strict-c"]);
});
