import { expect, test } from "bun:test";
import { TF_UNKNOWN } from "../../lib/terraform/value.ts";
import { attributesOf, failure, stored } from "./driver.ts";
import { attribute, block, error, fakes, ID } from "./fake-provider.ts";

const fake = fakes();
const name = attribute("name", "string");
const identity = { version: 1, attributes: { arn: "string" } };
const base64 = (text) => Buffer.from(text).toString("base64");

test("private bytes and identity pass through read, plan and apply, and are saved with errors too", async () => {
  const thing = await fake([ID, name], { identity });
  for (const method of ["read", "plan", "apply"]) {
    thing.on[method] = (request) => ({
      privateData: `${request.privateData} ${method}`,
      identity: { arn: `${request.identity?.arn ?? ""} ${method}` },
      diagnostics: method === "apply" && request.prior ? [error("half done")] : [],
    });
  }
  const read = await thing.read(stored(await thing.create({})));
  const { object, problems } = await thing.apply({ name: "b" }, stored(read));
  expect(problems).toMatchObject([{ message: "half done" }]);
  expect(object.native).toMatchObject({
    private: base64(" plan apply read plan apply"),
    identity: { version: 1, json: '{"arn":" plan apply read plan apply"}' },
  });
});

test("stored state goes through the upgrade call once, and an object just read not at all", async () => {
  const thing = await fake([ID, name], { version: 3, identity });
  thing.on.upgradeState = ({ version, raw }) => ({ state: { id: "i", name: `${version}: ${Buffer.from(raw.json)}` } });
  thing.on.upgradeIdentity = ({ version }) => ({ identity: { arn: `from ${version}` } });
  const native = { version: 1, state: '{"old":1e400}', identity: { version: 0, json: "{}" } };
  const read = await thing.read({ id: "i", inputs: {}, outputs: {}, native });
  expect(read.outputs.name).toBe('1: {"old":1e400}');
  expect(read.native).toMatchObject({ version: 3, identity: { version: 1, json: '{"arn":"from 0"}' } });
  await thing.apply({ name: "b" }, read);
  expect(thing.methods()).toEqual(["upgradeState", "upgradeIdentity", "read", "validateResource", "plan", "apply"]);
});

test("an identity from a newer schema is refused", async () => {
  const thing = await fake([ID], { identity });
  const native = { version: 0, state: "{}", identity: { version: 2, json: "{}" } };
  expect(await failure(thing.read({ id: "i", inputs: {}, outputs: {}, native }))).toMatchObject([
    { code: "state_too_new" },
  ]);
});

test("null blocks from a read become empty, and so plan no change", async () => {
  const inner = block("inner", "set", [name]);
  const thing = await fake([ID, block("outer", "list", [inner]), block("other", "list", [name])]);
  const inputs = { outer: [{}] };
  const prior = stored(await thing.create(inputs));
  thing.on.read = ({ state }) => ({ state: { ...state, outer: [{ inner: null }], other: null } });
  expect(await thing.read(prior)).toBe(prior);
  expect((await thing.plan(inputs, prior)).action).toBe("same");
});

test("a legacy provider's switch from null to empty is no drift, and a real change still is", async () => {
  const thing = await fake([ID, name, attribute("tags", ["map", "string"])]);
  thing.on.apply = () => ({ legacyTypeSystem: true });
  const prior = await thing.create({});
  thing.on.read = ({ state }) => ({ state: { ...state, name: "", tags: {} } });
  const read = await thing.read(prior);
  expect(read.outputs).toEqual(prior.outputs);
  expect(attributesOf(read)).toMatchObject({ name: "", tags: {} });
  thing.on.read = ({ state }) => ({ state: { ...state, tags: { a: "" } } });
  expect((await thing.read(read)).outputs).toEqual({ id: "id-1", tags: { a: "" } });
});

test("a failed read is an error, and never absence", async () => {
  const thing = await fake([ID]);
  const prior = await thing.create({});
  thing.on.read = () => ({ state: null, diagnostics: [error("access denied")] });
  expect(await failure(thing.read(prior))).toEqual([{ code: "provider_error", message: "access denied" }]);
});

test("a failed apply saves any object that came back, and taints only a create", async () => {
  const thing = await fake([ID, name]);
  const prior = await thing.create({ name: "a" });
  const diagnostics = [error("quota")];
  const problems = [{ code: "provider_error", message: "quota" }];
  thing.on.apply = () => ({ state: { id: "half", name: TF_UNKNOWN }, diagnostics });
  expect(await thing.apply({ name: "b" })).toMatchObject({ object: { id: "half", health: "tainted" }, problems });
  for (const { object } of [await thing.apply({ name: "b" }, prior), await thing.delete(prior)]) {
    expect(attributesOf(object)).toEqual({ id: "half", name: null });
    expect(object.health).toBeUndefined();
  }
  thing.on.apply = () => ({ state: null, diagnostics });
  for (const outcome of [await thing.apply({}), await thing.apply({}, prior), await thing.delete(prior)]) {
    expect(outcome).toEqual({ problems });
  }
});

test("a result other than the plan is an error that keeps the object, unless the SDK is the legacy one", async () => {
  const thing = await fake([ID, name, attribute("names", ["set", "string"])]);
  const inputs = { name: "a", names: ["x"] };
  thing.on.apply = (_, { state }) => ({ state: { ...state, name: "A", names: ["x", "y"] } });
  expect(await thing.apply(inputs)).toMatchObject({
    object: { outputs: { name: "A" } },
    problems: [
      { code: "provider_inconsistent", message: expect.stringContaining("other than it planned, at name, names") },
    ],
  });
  thing.on.apply = (_, { state }) => ({ state: { ...state, name: "A" }, legacyTypeSystem: true });
  expect((await thing.apply(inputs)).problems).toEqual([]);
  thing.on.apply = ({ planned }) => ({ state: planned });
  expect((await thing.apply(inputs)).problems).toMatchObject([
    { message: expect.stringContaining("left a value unknown") },
  ]);
  thing.on.apply = () => ({ state: null });
  expect(await thing.apply(inputs)).toMatchObject({ problems: [{ message: expect.stringContaining("no object") }] });
});

test("a delete is planned first only if the provider asks for that", async () => {
  const plain = await fake([ID]);
  const prior = await plain.create({});
  plain.calls.length = 0;
  expect(await plain.delete(stored(prior))).toEqual({ problems: [] });
  expect(plain.methods()).toEqual(["upgradeState", "apply"]);

  const asking = await fake([ID], {
    capabilities: { planDestroy: true },
    on: { plan: () => ({ privateData: "planned" }) },
  });
  await asking.delete(stored(prior));
  expect(asking.calls.slice(1)).toMatchObject([
    { method: "plan", proposed: null, config: null },
    { method: "apply", planned: null, privateData: "planned" },
  ]);
  asking.on.plan = () => ({ diagnostics: [error("it is in use")] });
  expect((await asking.delete(prior)).problems).toMatchObject([{ message: "it is in use" }]);
  expect(asking.methods().at(-1)).toBe("plan");
});

test("an import is followed by a read, and null from it means not found", async () => {
  const thing = await fake([ID, name], { identity });
  thing.on.import = ({ id }) => ({
    imported: [{ typeName: "fake_thing", state: { id, name: null }, privateData: "p", identity: { arn: "a" } }],
  });
  thing.on.read = ({ state }) => ({ state: state.id === "there" ? { ...state, name: "found" } : null });
  expect(await thing.import("gone")).toBeNull();
  expect(await thing.import("there")).toMatchObject({
    id: "there",
    inputs: { name: "found" },
    native: { private: base64("p") },
  });
  expect(thing.last("read").identity).toEqual({ arn: "a" });
});

test("imported inputs leave out what conflicts, and keep an empty value that is not the default", async () => {
  const zone = (name) => attribute(name, "string", { optional: true, computed: true });
  const thing = await fake([
    ID,
    attribute("enabled", "bool"),
    attribute("size", "number"),
    zone("zone"),
    zone("zone_id"),
  ]);
  const state = { id: "i", enabled: false, size: 5, zone: "a", zone_id: "z1" };
  thing.on.import = () => ({ imported: [{ typeName: "fake_thing", state }] });
  thing.on.validateResource = ({ config }) => ({
    diagnostics: config.zone && config.zone_id ? [error("conflict", "zone"), error("conflict", "zone_id")] : [],
  });
  thing.on.plan = ({ proposed }) => ({
    state: { ...proposed, enabled: proposed.enabled ?? true, size: proposed.size ?? 5 },
  });
  expect((await thing.import("i")).inputs).toEqual({ enabled: false, zone: "a" });
});

test("customTimeouts reaches a legacy provider in its private data, and others get a warning", async () => {
  const thing = await fake([ID]);
  await thing.apply({}, undefined, { timeout: 90 });
  expect(thing.logged("warning")).toEqual([expect.stringContaining("does not take customTimeouts")]);
  thing.on.plan = () => ({ legacyTypeSystem: true, privateData: '{"schema_version":"1"}' });
  await thing.apply({}, undefined, { timeout: 90 });
  expect(Object.values(JSON.parse(thing.last("apply").privateData))).toEqual(["1", { create: 90e9 }]);
});

test("a read timeout reaches a legacy provider in its private data, and is not stored", async () => {
  const thing = await fake([ID]);
  thing.on.plan = thing.on.apply = () => ({ legacyTypeSystem: true });
  const object = await thing.create({});
  thing.subject.timeouts = { read: 90 };
  expect(await thing.read(object)).toBe(object);
  expect(Object.values(JSON.parse(thing.last("read").privateData))).toEqual([{ read: 90e9 }]);
});

test("a set keeps its order when a legacy provider fills in one item's empty attributes", async () => {
  const thing = await fake([ID, block("rule", "set", [attribute("comment", "string"), attribute("port", "number")])]);
  thing.on.apply = () => ({ legacyTypeSystem: true });
  const prior = await thing.create({ rule: [{ port: 1 }, { port: 2, comment: "" }] });
  thing.on.read = ({ state }) => ({ state: { ...state, rule: state.rule.map((rule) => ({ ...rule, comment: "" })) } });
  expect((await thing.read(prior)).outputs).toEqual(prior.outputs);
});

test("imported inputs hold a deprecated attribute only if leaving it out would change it", async () => {
  const deprecated = (name) => attribute(name, "string", { optional: true, deprecated: true });
  const thing = await fake([ID, deprecated("mirrored"), deprecated("needed")]);
  thing.on.import = () => ({ imported: [{ typeName: "fake_thing", state: { id: "i", mirrored: "m", needed: "n" } }] });
  thing.on.plan = ({ prior, proposed }) => ({
    state: { ...proposed, mirrored: proposed.mirrored ?? prior?.mirrored ?? null },
  });
  expect((await thing.import("i")).inputs).toEqual({ needed: "n" });
});
