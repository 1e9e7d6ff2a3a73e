import { expect, test } from "bun:test";
import fc from "fast-check";
import { Field } from "../../lib/migrate/field.ts";
import { openDeployment, readDeployment } from "../../lib/migrate/read-deployment.ts";
import { writeDeployment } from "../../lib/migrate/write-deployment.ts";
import { CairnError } from "../../lib/model/errors.ts";
import { asCopy } from "../../lib/model/secret-copies.ts";
import { SECRET_SIG, SIG, secret } from "../../lib/model/value.ts";

const urn = (name, type = "p:index:T") => `urn:pulumi:dev::site::${type}::${name}`;
const PROVIDER = urn("default_1_2_3", "pulumi:providers:p");
const encrypt = (text) => Buffer.from(text).toString("hex");
const decrypt = (text) => Buffer.from(text, "hex").toString();
const originOf = (source, version) => ({ kind: "pulumi", source, version });
const read = (document) => readDeployment(openDeployment(new Field(document, "in.json")), { decrypt, originOf });
const write = (state, more) =>
  JSON.parse(JSON.stringify(writeDeployment(state, { lineage: "l", serial: 7, time: new Date(0), encrypt, ...more })));
const deployment = (resources, more) => ({ version: 3, deployment: { resources, ...more } });
const pulumis = (name, more) => ({ urn: urn(name), type: "p:index:T", custom: true, id: `id-${name}`, ...more });
const record = (key, name, more) => ({
  key,
  urn: urn(name),
  kind: "managed",
  type: "p:index:T",
  id: `id-${key}`,
  inputs: {},
  outputs: {},
  dependencies: [],
  ...more,
});

const full = {
  resources: [
    record(2, "default_1_2_3", {
      urn: PROVIDER,
      kind: "provider",
      type: "pulumi:providers:p",
      origin: { kind: "terraform", source: "hashicorp/p", version: "1.2.3" },
    }),
    record(3, "a", {
      id: "hunter2-id",
      secretId: true,
      provider: { urn: PROVIDER, id: "id-2" },
      inputs: JSON.parse('{"__proto__": 1}'),
      outputs: { both: secret({ inner: secret("hunter2-out") }) },
      native: { state: "hunter2-native" },
      claim: "hunter2-claim",
      importId: "user:hunter2-out",
      health: "tainted",
      protect: true,
      retainOnDelete: true,
      additionalSecretOutputs: ["both"],
      ignoreChanges: ["tags"],
      replaceOnChanges: ["*"],
      timeouts: { create: 30 },
      hooks: { beforeDelete: ["drain"] },
    }),
    record(5, "a", { retired: { usedBy: [4] }, health: "incomplete" }),
    record(4, "b", {
      dependencies: [urn("a")],
      propertyDependencies: { x: [urn("a")] },
      awaited: [urn("a")],
      parent: urn("a"),
      deletedWith: urn("a"),
      absent: "vanished",
    }),
    record(6, "c", { importId: "by-name", absent: "replacing", native: { state: "plain" } }),
    record(7, "d", { kind: "external" }),
    record(8, "e", { kind: "component", id: "" }),
  ],
  intents: [
    { operation: "create", resource: record(9, "f", { id: "" }) },
    { operation: "delete", resource: record(5, "a", { retired: { usedBy: [4] }, health: "incomplete" }) },
  ],
};

test("every field of a state comes back from its export, with secrets encrypted or shown", () => {
  expect(read(write(full))).toEqual(full);
  expect(read(write(full, { encrypt: undefined }))).toEqual(full);
});

test("an export shows no secret, not in an ID, a claim or a provider's own data", () => {
  expect(JSON.stringify(write(full))).not.toContain("hunter2");
});

test("only an export with an encrypted ID names a feature, which makes Pulumi refuse it", () => {
  expect(write(full)).toMatchObject({ version: 4, features: ["cairn-sealed-ids"] });
  expect(write(full, { encrypt: undefined }).version).toBe(3);
});

test("an import ID is written where Pulumi looks for it, unless it holds a secret and the export is encrypted", () => {
  const imported = (importId) => ({
    resources: [record(1, "a", { importId, outputs: { result: secret("hunter2-out") } })],
    intents: [],
  });
  expect(write(imported("by-name"))).toMatchObject({
    version: 3,
    deployment: { resources: [{ importID: "by-name" }] },
  });
  expect(write(imported("hunter2-out")).features).toEqual(["cairn-sealed-ids"]);
  expect(write(imported("hunter2-out"), { encrypt: undefined }).deployment.resources[0].importID).toBe("hunter2-out");
});

test("an export is in Pulumi's order whatever the state's: dependencies first, a replaced object before its dependents", () => {
  fc.assert(
    fc.property(fc.shuffledSubarray(full.resources, { minLength: full.resources.length }), (resources) => {
      const keys = write({ resources, intents: [] }).deployment.resources.map((resource) => resource.cairn.key);
      expect(keys).toEqual([2, 3, 5, 4, 6, 7, 8]);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("a pending delete is used by what stands after it, and not by what stands before", () => {
  const uses = { dependencies: [urn("a")] };
  const { resources } = read(
    deployment([
      pulumis("a"),
      pulumis("moved", uses),
      pulumis("a", { id: "old", delete: true }),
      pulumis("late", uses),
    ]),
  );
  expect(resources[2].retired).toEqual({ usedBy: [resources[3].key] });
});

test("pending operations become interrupted steps on the right objects, and reads are dropped", () => {
  const old = pulumis("a", { id: "old", delete: true });
  const pending_operations = [
    { type: "creating", resource: pulumis("new", { id: undefined, inputs: { size: 1 } }) },
    { type: "updating", resource: pulumis("a", { inputs: { size: 2 } }) },
    { type: "deleting", resource: old },
    { type: "reading", resource: pulumis("seen", { external: true }) },
  ];
  const { intents } = read(deployment([pulumis("a", { inputs: { size: 1 } }), old], { pending_operations }));
  expect(intents.map(({ operation, resource }) => [operation, resource.key, resource.id, resource.inputs])).toEqual([
    ["create", 3, "", { size: 1 }],
    ["update", 1, "id-a", { size: 1 }],
    ["delete", 2, "old", {}],
  ]);
});

test("a plugin's version becomes its origin, and Pulumi's own provider goes", () => {
  const own = urn("default", "pulumi:providers:pulumi");
  const { resources } = read(
    deployment([
      {
        urn: PROVIDER,
        type: "pulumi:providers:p",
        custom: true,
        id: "1",
        inputs: { version: "1.2.3", __internal: {} },
      },
      { urn: own, type: "pulumi:providers:pulumi", custom: true, id: "2" },
      pulumis("reference", { external: true, provider: `${own}::2` }),
    ]),
  );
  expect(resources.map(({ kind, origin, provider }) => [kind, origin, provider])).toEqual([
    ["provider", { kind: "pulumi", source: "p", version: "1.2.3", packageVersion: "1.2.3" }, undefined],
    ["external", undefined, undefined],
  ]);
});

test("a plugin's version is among its inputs in a deployment, and not in Cairn's state", () => {
  const inputs = { zone: "east", version: "1.2.3" };
  const state = read(deployment([{ urn: PROVIDER, type: "pulumi:providers:p", custom: true, id: "1", inputs }]));
  expect(state.resources[0].inputs).toEqual({ zone: "east" });
  expect(write(state).deployment.resources[0].inputs).toEqual(inputs);
  expect(read(write(state))).toEqual(state);
});

test("a record that was copied by hand gets a key of its own", () => {
  const document = write({ resources: [record(1, "a")], intents: [] });
  document.deployment.resources.push({ ...document.deployment.resources[0], urn: urn("copy") });
  expect(read(document).resources.map(({ key }) => key)).toEqual([1, 2]);
});

test.each([
  [{ version: 5, deployment: {} }, "version 5"],
  [{ version: 4, features: ["hooks", "views"], deployment: {} }, "lacks: views"],
  [{ ...deployment([]), cairn: { format: 2 } }, "format 2"],
  [deployment([pulumis("a"), pulumis("a")]), "deployment.resources[1] is a second resource"],
  [deployment([pulumis("a", { parent: "nonsense" })]), "deployment.resources[0].parent must be a URN"],
  [deployment([pulumis("a", { inputs: { x: { [SIG]: SECRET_SIG, plaintext: "{" } } })]), "inputs.x holds a secret"],
])("a file that can't be used is refused with the reason (%#)", (document, reason) => {
  expect(() => read(document)).toThrow(reason);
});

test("whatever stands in a field, the file is read or refused in Cairn's words", () => {
  const pathsOf = (value) =>
    typeof value === "object" && value !== null
      ? Object.entries(value).flatMap(([key, item]) => [[key], ...pathsOf(item).map((path) => [key, ...path])])
      : [];
  const paths = pathsOf(write(full)).filter((path) => path.at(-1) !== "ciphertext");
  fc.assert(
    fc.property(fc.constantFrom(...paths), fc.jsonValue({ maxDepth: 2 }), (path, value) => {
      const document = write(full);
      path.slice(0, -1).reduce((at, key) => at[key], document)[path.at(-1)] = value;
      try {
        write(read(document));
      } catch (error) {
        expect(error).toBeInstanceOf(CairnError);
      }
    }),
    { seed: 2, numRuns: 500 },
  );
}, 60_000);

test("a resource of an extension keeps its parameter, and is written with the hash that Pulumi gives that", () => {
  const extensionRef = "785fbc7036e05d18efe5cbd0259dcf7b5c186aefaee4db67724f7cd4d8187811";
  const extensions = { [extensionRef]: { name: "myext", version: "2.0.0", value: "SGVsbG8=" } };
  const features = ["extensionParameterization"];
  const state = read({ ...deployment([pulumis("a", { extensionRef })], { extensions }), version: 4, features });
  expect(state.resources[0].native).toEqual({ extension: { name: "myext", version: "2.0.0", parameter: "SGVsbG8=" } });
  expect(write(state)).toMatchObject({ features, deployment: { extensions, resources: [{ extensionRef }] } });
});

test("properties that are hidden whole are written by name, each encrypted", () => {
  const hidden = asCopy({ text: "hunter2" });
  const document = write({ resources: [record(1, "a", { inputs: hidden, outputs: hidden })], intents: [] });
  expect(JSON.stringify(document)).not.toContain("hunter2");
  expect(Object.keys(document.deployment.resources[0].outputs)).toEqual(["text"]);
});
