import { expect, test } from "bun:test";
import { secret, UNKNOWN } from "../../lib/model/value.ts";
import { TF_UNKNOWN } from "../../lib/terraform/value.ts";
import { attributesOf, failure, stored } from "./driver.ts";
import { attribute, block, error, fakes, ID, nested, path } from "./fake-provider.ts";

const fake = fakes();
const name = attribute("name", "string");
const port = attribute("port", "number");
const ruleId = attribute("rule_id", "string", { optional: true, computed: true });
const tags = attribute("tags", ["map", "string"]);

test.each([5, 6])(
  "every attribute is sent, with absent blocks empty and groups filled in (protocol %d)",
  async (protocol) => {
    const blocks = ["single", "list", "set", "map"].map((nesting) => block(nesting, nesting, [port]));
    const group = block("group", "group", [port, block("inner", "list", [port])]);
    const thing = await fake([ID, name, ...blocks, group], { protocol });
    await thing.plan({});
    expect(thing.last("plan").config).toEqual({
      id: null,
      name: null,
      single: null,
      list: [],
      set: [],
      map: {},
      group: { port: null, inner: [] },
    });
  },
);

test("a computed attribute left null keeps its prior value: lists pair by index and maps by key", async () => {
  const thing = await fake([ID, name, block("rule", "list", [port, ruleId]), nested("named", "map", [port, ruleId])]);
  const prior = await thing.create({
    name: "a",
    rule: [{ port: 1, ruleId: "first" }],
    named: { x: { ruleId: "of x" }, y: { ruleId: "of y" } },
  });
  await thing.plan({ rule: [{ port: 2 }, { port: 1 }], named: { y: { port: 5 }, z: {} } }, prior);
  expect(thing.last("plan").proposed).toEqual({
    id: "id-1",
    name: null,
    rule: [
      { port: 2, rule_id: "first" },
      { port: 1, rule_id: null },
    ],
    named: { y: { port: 5, rule_id: "of y" }, z: { port: null, rule_id: null } },
  });
});

test("the items of a set pair by what is configured, each prior one once", async () => {
  const note = attribute("note", "string", { optional: true, computed: true });
  const thing = await fake([ID, block("rule", "set", [port, ruleId, note])]);
  const prior = await thing.create({
    rule: [
      { port: 80, ruleId: "web", note: "n" },
      { port: 22, ruleId: "ssh" },
    ],
  });
  await thing.plan({ rule: [{ port: 443 }, { port: 80 }, { port: 80, note: "n" }, { port: 22 }] }, prior);
  const proposed = thing.last("plan").proposed.rule.map((rule) => `${rule.port} ${rule.rule_id}`);
  expect(proposed.sort()).toEqual(["22 ssh", "443 null", "80 null", "80 web"]);
  expect((await thing.plan({ rule: [{ port: 22 }, { port: 80 }, { port: 22 }] }, prior)).action).toBe("same");
});

test("an item of a set that gains an inner block keeps what was computed for it", async () => {
  const thing = await fake([ID, block("rule", "set", [port, ruleId, block("match", "list", [name])])]);
  const prior = await thing.create({ rule: [{ port: 80, ruleId: "web" }] });
  await thing.plan({ rule: [{ port: 80, match: [{ name: "a" }] }] }, prior);
  expect(thing.last("plan").proposed.rule).toEqual([{ port: 80, rule_id: "web", match: [{ name: "a" }] }]);
});

test("a computed nested attribute that was configured is removed, not kept", async () => {
  const thing = await fake([ID, nested("limits", "single", [port], { optional: true, computed: true })]);
  const prior = await thing.create({ limits: { port: 1 } });
  expect(await thing.plan({}, prior)).toMatchObject({ action: "update", outputs: { id: "id-1" } });
  expect(thing.last("plan").proposed.limits).toBeNull();
});

test("a plan that departs from the configuration is an error, and only logged for the legacy SDK", async () => {
  const thing = await fake([ID, name, block("rule", "list", [port])]);
  const departing = (usual) => ({ ...usual.state, name: "other", rule: [{ port: 2 }] });
  thing.on.plan = (_, usual) => ({ state: departing(usual) });
  const inputs = { name: "a", rule: [{ port: 1 }] };
  expect(await failure(thing.plan(inputs))).toMatchObject([
    { code: "provider_inconsistent", message: expect.stringContaining("at name, rule[0].port") },
  ]);
  thing.on.plan = (_, usual) => ({ state: departing(usual), legacyTypeSystem: true });
  expect(await thing.plan(inputs)).toMatchObject({ action: "create", lenient: true, outputs: { name: "other" } });
  expect(thing.logged("debug")).toEqual([expect.stringContaining("at name, rule[0].port")]);
});

test("the legacy SDK is no excuse for a value of the wrong type", async () => {
  const thing = await fake([port]);
  thing.on.plan = () => ({ state: { msgpack: Buffer.from("81a4706f7274c3", "hex") }, legacyTypeSystem: true });
  expect(await failure(thing.plan({}))).toMatchObject([
    { message: expect.stringContaining("port: expected a number") },
  ]);
});

test("a path forces a replacement only if its value changed, is unknown or is write-only", async () => {
  const password = attribute("password_wo", "string", { optional: true, writeOnly: true });
  const thing = await fake([ID, name, port, password, block("disk_spec", "list", [port], { maxItems: 1 })]);
  const inputs = { name: "a", port: 1, diskSpec: { port: 1 } };
  const prior = await thing.create(inputs);
  thing.on.plan = () => ({ requiresReplace: [path("name"), path("disk_spec", 0, "port")] });
  expect(await thing.plan(inputs, prior)).toMatchObject({ action: "same", forcedBy: [] });
  expect(await thing.plan({ ...inputs, port: 2 }, prior)).toMatchObject({ action: "update", forcedBy: [] });
  expect(await thing.plan({ ...inputs, name: UNKNOWN }, prior)).toMatchObject({
    action: "replace",
    forcedBy: [["name"]],
  });
  expect((await thing.plan({ ...inputs, diskSpec: { port: 2 } }, prior)).forcedBy).toEqual([["diskSpec", "port"]]);
  thing.on.plan = () => ({ requiresReplace: [path("password_wo")] });
  expect(await thing.plan(inputs, prior)).toMatchObject({ action: "replace", forcedBy: [["passwordWo"]] });
});

test("a replacement is planned with no prior state, no ignored changes and the first plan's private bytes", async () => {
  const thing = await fake([ID, name, port]);
  const prior = await thing.create({ name: "a", port: 1 });
  thing.on.plan = () => ({ requiresReplace: [path("name")], privateData: "from the first plan" });
  const replaces = await thing.plan({ name: "b", port: 2 }, prior, { ignore: ["port"] });
  expect(thing.last("plan").config.port).toBe(1);
  const second = await thing.plan({ name: "b", port: 2 }, undefined, { ignore: ["port"], replaces });
  expect(thing.last("plan")).toMatchObject({ prior: null, config: { port: 2 }, privateData: "from the first plan" });
  expect(second).toMatchObject({ action: "create", inputs: { port: 2 }, id: undefined });
});

test("ignored changes take the state's values before planning, and never on create", async () => {
  const thing = await fake([ID, name, tags, block("rule", "list", [port, name])]);
  const ignore = ["tags.owner", "tags.added", "rule[*].port"];
  const inputs = { tags: { owner: "me", kept: "1" }, rule: [{ port: 1, name: "a" }] };
  const { object } = await thing.apply(inputs, undefined, { ignore });
  expect(object.outputs).toMatchObject(inputs);
  thing.on.read = ({ state }) => ({
    state: { ...state, tags: { owner: "them", kept: "1", added: "x" }, rule: [{ port: 9, name: "a" }] },
  });
  const drifted = await thing.read(object);
  expect((await thing.plan(inputs, drifted, { ignore })).action).toBe("same");
  expect((await thing.plan({ name: "b" }, drifted, { ignore: ["*"] })).action).toBe("same");
  expect(thing.last("plan").config.id).toBeNull();
  const changed = await thing.plan({ tags: { kept: "2" }, rule: { name: "b" } }, drifted, {
    ignore: ["tags.owner", "rule.port"],
  });
  expect(changed.outputs).toEqual({ id: "id-1", tags: { kept: "2", owner: "them" }, rule: [{ name: "b", port: 9 }] });
});

test.each([
  ["manifest.ports[*]", { ports: [1] }, { ports: [2, 3, 4] }, { ports: [1] }],
  ["manifest[*].port", [{ port: 1 }, { port: 2, name: "gone" }], [{ port: 3 }], [{ port: 1 }]],
  ["manifest[*].port", [{ port: 1 }], [{ port: 3 }, { port: 4 }], [{ port: 1 }, { port: 4 }]],
])("ignoring %s inside a dynamic value works as it does anywhere else", async (path, before, declared, planned) => {
  const thing = await fake([ID, attribute("manifest", "dynamic")]);
  const prior = await thing.create({ manifest: before });
  expect((await thing.plan({ manifest: declared }, prior, { ignore: [path] })).outputs.manifest).toEqual(planned);
});

test("ignored changes are put back again in a legacy provider's answer", async () => {
  const thing = await fake([ID, name]);
  const prior = await thing.create({});
  thing.on.plan = ({ proposed }) => ({ state: { ...proposed, name: "a default" }, legacyTypeSystem: true });
  expect((await thing.plan({}, prior)).action).toBe("update");
  expect((await thing.plan({}, prior, { ignore: ["name"] })).action).toBe("same");
});

test("a misspelled ignoreChanges path is refused", async () => {
  const thing = await fake([ID, tags, block("rule", "list", [attribute("from_port", "number")])]);
  for (const [path, meant] of [
    ["tgas.owner", "tags"],
    ["rule[0].from_port", "fromPort"],
    ["rule[*].from_port", "fromPort"],
    ["rule.from_port", "fromPort"],
  ]) {
    expect(await failure(thing.plan({}, undefined, { ignore: [path] }))).toMatchObject([
      { code: "invalid_path", hint: `Did you mean "${meant}"?` },
    ]);
  }
  const ignore = ["tags.any_key", "rule[0].fromPort", "rule[*].fromPort", "rule.fromPort", "rule[0].*"];
  expect((await thing.plan({}, undefined, { ignore })).action).toBe("create");
});

test.each([5, 6])("a write-only value reaches the provider, and no plan or state (protocol %d)", async (protocol) => {
  const password = attribute("password_wo", "string", { optional: true, writeOnly: true });
  const thing = await fake([ID, password, block("login", "list", [name, password])], { protocol });
  const inputs = { passwordWo: secret("hunter2-top"), login: [{ name: "a", passwordWo: secret("hunter2-inner") }] };
  const ephemeral = ["passwordWo", "login"];
  const { detail: _, ...plan } = await thing.plan(inputs, undefined, { ephemeral });
  const { object, problems } = await thing.apply(inputs, undefined, { ephemeral });
  expect(thing.last("apply").config).toMatchObject({
    password_wo: "hunter2-top",
    login: [{ password_wo: "hunter2-inner" }],
  });
  expect(thing.last("validateResource").capabilities.writeOnlyAllowed).toBe(true);
  expect(problems).toEqual([]);
  expect(JSON.stringify([plan, object, thing.last("apply").planned])).not.toContain("hunter2");
  expect((await thing.plan(inputs, stored(object))).action).toBe("same");
});

test("an ephemeral value is refused where it would be stored", async () => {
  const password = attribute("password_wo", "string", { optional: true, writeOnly: true });
  const thing = await fake([ID, name, password, block("login", "list", [name, password])]);
  const inputs = { name: secret("x"), login: { name: secret("x"), passwordWo: secret("x") } };
  expect(await failure(thing.plan(inputs, undefined, { ephemeral: ["name", "login"] }))).toMatchObject([
    {
      code: "ephemeral_value",
      message: expect.stringMatching(/^name comes/),
      hint: expect.stringContaining("passwordWo"),
    },
    { code: "ephemeral_value", message: expect.stringMatching(/^login comes/) },
  ]);
  expect(thing.calls).toEqual([]);
});

test("secrecy follows the schema and the inputs, also where the items of a set move", async () => {
  const token = attribute("token", "string", { optional: true, sensitive: true });
  const thing = await fake([
    ID,
    name,
    token,
    tags,
    attribute("names", ["set", "string"]),
    block("user", "list", [name, token]),
  ]);
  const object = await thing.create({
    token: "t",
    tags: { open: "o", hidden: secret("h") },
    names: [secret("z"), "a"],
    user: { name: secret("n"), token: "u" },
  });
  expect(object.inputs).toMatchObject({ token: secret("t"), user: { token: secret("u") } });
  expect(object.outputs).toEqual({
    id: "id-1",
    token: secret("t"),
    tags: { open: "o", hidden: secret("h") },
    names: ["a", secret("z")],
    user: [{ name: secret("n"), token: secret("u") }],
  });
  const recorded = stored(object);
  expect(await thing.read(recorded)).toBe(recorded);
});

test("a secret inside one block of a set hides that attribute in each, and nothing else", async () => {
  const thing = await fake([
    ID,
    attribute("names", ["set", "string"]),
    block("user", "set", [name, attribute("pin", "string")]),
  ]);
  thing.on.apply = (_, { state }) => ({ state: { ...state, names: ["A", "Z"] }, legacyTypeSystem: true });
  const object = await thing.create({
    names: [secret("z"), "a"],
    user: [
      { name: "b", pin: secret("2") },
      { name: "a", pin: "1" },
    ],
  });
  expect(object.outputs.user).toEqual([
    { name: "a", pin: secret("1") },
    { name: "b", pin: secret("2") },
  ]);
  // The provider has respelled the names, so either may be the secret.
  expect(object.outputs.names).toEqual(secret(["A", "Z"]));
});

test("a set with an unknown item may come out in another order than planned", async () => {
  const thing = await fake([attribute("names", ["set", "string"])]);
  expect(await thing.plan({ names: [UNKNOWN, "b", UNKNOWN] })).toMatchObject({
    lenient: true,
    outputs: { names: { length: 3 } },
  });
  expect((await thing.plan({ names: ["a", "b"] })).lenient).toBe(false);
});

test("dynamic values keep their keys and types, also inside blocks", async () => {
  const manifest = attribute("manifest", "dynamic");
  const thing = await fake([ID, manifest, block("part", "list", [manifest]), block("by_name", "map", [manifest])]);
  const inputs = {
    manifest: JSON.parse('{"api_version":1.5,"__proto__":["a",true,null],"nested_map":{}}'),
    part: [{ manifest: "text" }, { manifest: [1] }],
    byName: { first_one: { manifest: { a_b: 1 } } },
  };
  const object = await thing.create(inputs);
  expect(JSON.stringify(object.outputs.manifest)).toBe(
    '{"__proto__":["a",true,null],"api_version":1.5,"nested_map":{}}',
  );
  expect(object.outputs).toMatchObject({ part: inputs.part, byName: inputs.byName });
  expect(attributesOf(object).part.type[0]).toBe("tuple");
  expect((await thing.plan(inputs, stored(object))).action).toBe("same");
  expect((await thing.plan({ ...inputs, manifest: { a: UNKNOWN } }, object)).outputs.manifest).toEqual({ a: UNKNOWN });
  expect(thing.last("plan").config.manifest.value.a).toBe(TF_UNKNOWN);
});

test("a provider may defer a plan, a read, an import and an ephemeral resource", async () => {
  const thing = await fake([ID, name]);
  const prior = await thing.create({});
  for (const method of ["plan", "read", "import", "open"]) thing.on[method] = () => ({ deferred: { reason: 3 } });
  const opening = thing.provider.open({ urn: "urn", type: "fake:ephemeral/thing:Thing" }, {});
  for (const answer of await Promise.all([thing.plan({}), thing.read(prior), thing.import("x"), opening])) {
    expect(answer).toEqual({ action: "deferred", reason: "the provider needs something that does not exist yet" });
  }
  expect(thing.last("plan").capabilities.deferralAllowed).toBe(true);
});

test("a warning names its attribute as the program does, once for each resource", async () => {
  const thing = await fake([ID, block("ingress_rule", "list", [ruleId])]);
  const warning = {
    ...error("Deprecated", "ingress_rule", 0, "rule_id"),
    severity: 2,
    detail: "Drop rule_id. See /docs/rule_id",
  };
  thing.on.validateResource = () => ({ diagnostics: [warning] });
  const inputs = { ingressRule: [{ ruleId: "a" }] };
  for (const urn of ["one", "one", "two"]) await thing.plan(inputs, undefined, { urn });
  const message = "ingressRule[0].ruleId: Deprecated: Drop ruleId. See /docs/rule_id";
  expect(thing.events).toEqual(["one", "two"].map((urn) => ({ event: "log", severity: "warning", message, urn })));
  expect(thing.methods()).toEqual(["validateResource", "plan", "plan", "plan"]);
});

test("an error that quotes a sensitive input is masked", async () => {
  const thing = await fake([attribute("token", "string", { optional: true, sensitive: true })]);
  thing.on.validateResource = ({ config }) => ({ diagnostics: [error(`"${config.token}" is too short`)] });
  expect(await failure(thing.plan({ token: "plain-in-program" }))).toEqual([
    { code: "invalid_input", message: '"[secret]" is too short' },
  ]);
});
