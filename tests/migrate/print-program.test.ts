import { expect, test } from "bun:test";
import fc from "fast-check";
import { printProgram } from "../../lib/migrate/print-program.ts";
import { ARCHIVE_SIG, ASSET_SIG, SIG, secret } from "../../lib/model/value.ts";

const urn = (type, name) => `urn:pulumi:dev::site::${type}::${name}`;
const kinds = { builtin: "builtin", aws: "pulumi", kubernetes: "pulumi", users: "typescript" };
const print = (resources, more) => printProgram({ resources, kindOf: (pkg) => kinds[pkg] ?? "terraform", ...more });
const PET = "random:index/pet:Pet";

/** Runs a printed program against classes that only record what they are given. */
function run(code, secrets = []) {
  const made = [];
  class Recorded {
    constructor(name, inputs, options) {
      Object.assign(this, { name, inputs, options });
      made.push(this);
    }
  }
  const read = (key) => secrets.find((entry) => entry.key === key).value;
  class Config {
    requireSecret = read;
    requireSecretObject = (key) => JSON.parse(read(key));
  }
  const body = code.replace(/^import \* as (\w+) from .*$/gm, "const $1 = arguments[0];");
  new Function(`"use strict";${body}`)({ Pet: Recorded, Config });
  return made;
}

test("each kind of provider is imported from its own place", () => {
  const { code } = print([
    { urn: urn("builtin:index:File", "a"), inputs: { path: "a.txt" }, protect: true },
    { urn: urn(PET, "b"), inputs: {} },
    { urn: urn("users:index:User", "c"), inputs: {} },
    { urn: urn("aws:s3/bucket:Bucket", "d"), inputs: {} },
    { urn: urn("kubernetes:apps/v1:Deployment", "e"), inputs: {} },
  ]);
  expect(code).toBe(`import * as aws from "@pulumi/aws";
import * as kubernetes from "@pulumi/kubernetes";
import * as builtin from "cairn/builtin";
import * as random from "cairn/providers/random";
import * as users from "cairn/providers/users";

new builtin.File("a", { path: "a.txt" }, { protect: true });

new random.Pet("b", {});

new users.User("c", {});

new aws.s3.Bucket("d", {});

new kubernetes.apps.v1.Deployment("e", {});
`);
});

test("a resource follows what it needs, and a linked dependency is not repeated", () => {
  const [a, b, provider] = [urn(PET, "a"), urn(PET, "b"), urn("pulumi:providers:null", "west")];
  const { code } = print([
    {
      urn: urn("null:index/resource:Resource", "c"),
      inputs: { triggers: { pet: "big-cat" } },
      links: [{ path: ["triggers", "pet"], urn: a, output: "id" }],
      dependencies: [a, b, urn(PET, "not printed")],
      provider,
    },
    { urn: a, inputs: {} },
    { urn: b, inputs: {} },
    { urn: provider, inputs: {} },
  ]);
  expect(code).toEndWith(`const westNullProvider = new nullProvider.Provider("west", {});

const aPet = new random.Pet("a", {});

const bPet = new random.Pet("b", {});

new nullProvider.Resource("c", { triggers: { pet: aPet.id } }, { provider: westNullProvider, dependsOn: [bPet] });
`);
});

test("a long list of dependencies that resources share is written once", () => {
  const pets = (word, more) =>
    Array.from({ length: 20 }, (_, at) => ({ urn: urn(PET, word + at), inputs: {}, ...more }));
  const first = pets("a");
  const { code } = print([...pets("b", { dependencies: first.map((pet) => pet.urn) }), ...first]);
  expect(code.match(/a19Pet/g)).toHaveLength(2);
  const made = run(code);
  expect(made.at(-1).options.dependsOn).toEqual(made.slice(0, 20));
});

test("secrets are read from config keys that are free, and never printed", () => {
  const inputs = { token: secret("hunter2-hunter2"), env: secret({ HIDDEN_KEY: "x" }), pin: secret(4711) };
  const { code, secrets } = print([{ urn: urn(PET, "db"), inputs }], { takenConfigKeys: ["dbPetToken"] });
  expect(code).not.toMatch(/hunter2|HIDDEN_KEY|4711/);
  expect(code).toContain('pin: config.requireSecretNumber("dbPetPin")');
  expect(secrets).toEqual([
    { key: "dbPetToken2", value: "hunter2-hunter2" },
    { key: "dbPetEnv", value: '{"HIDDEN_KEY":"x"}' },
    { key: "dbPetPin", value: "4711" },
  ]);
});

test("assets and archives are built with the SDK's classes", () => {
  const assets = { "a.txt": { [SIG]: ASSET_SIG, text: "hi", hash: "0" }, b: { [SIG]: ARCHIVE_SIG, path: "b.zip" } };
  const { code } = print([{ urn: urn(PET, "a"), inputs: { code: { [SIG]: ARCHIVE_SIG, assets } } }]);
  expect(code.replace(/\s+/g, " ")).toContain(
    'new cairn.asset.AssetArchive({ "a.txt": new cairn.asset.StringAsset("hi"), b: new cairn.asset.FileArchive("b.zip"), })',
  );
});

test("an output keeps a name that no variable can have", () => {
  const { code } = print([], { outputs: { plain: 1, "my-url": "u", class: true } });
  expect(code).toBe(`export const plain = 1;
const myUrlOutput = "u";
export { myUrlOutput as "my-url" };
const classOutput = true;
export { classOutput as class };
`);
});

test("any name and value comes back as it was, and none reaches the terminal raw", () => {
  const awkward = fc.constantFrom(
    "__proto__",
    "class",
    "config",
    "1",
    "",
    "`$x`\\",
    '"',
    "\u2028",
    "\x1b[2J",
    "\ud800",
  );
  const text = fc.oneof(awkward, fc.string({ unit: "binary" }));
  const json = fc.jsonValue().map((value) => JSON.parse(JSON.stringify(value)));
  const inputs = fc.array(fc.tuple(text, fc.oneof(text, json))).map(Object.fromEntries);
  const resources = fc.uniqueArray(fc.tuple(text, inputs, text), { selector: ([name]) => name, minLength: 1 });
  fc.assert(
    fc.property(resources, (list) => {
      const { code, secrets } = print(
        list.map(([name, inputs, hidden], index) => ({
          urn: urn(PET, name),
          inputs: { inputs, hidden: secret(hidden) },
          dependencies: index > 0 ? [urn(PET, list[index - 1][0])] : [],
        })),
      );
      expect(code).not.toMatch(/[^\n\P{Cc}]|[\u2028\u202e]/u);
      const made = run(code, secrets);
      expect(JSON.stringify(made.map((one) => [one.name, one.inputs.inputs, one.inputs.hidden]))).toBe(
        JSON.stringify(list),
      );
      expect(made.slice(1).map((one) => one.options.dependsOn[0])).toEqual(made.slice(0, -1));
    }),
    { seed: 4, numRuns: 150 },
  );
}, 60_000);

test("a chain of 50,000 resources whose names all read alike is printed", () => {
  const name = (index) => index.toString(2).replaceAll("0", "-").replaceAll("1", ".");
  const resources = Array.from({ length: 50_000 }, (_, index) => ({
    urn: urn(PET, name(index)),
    inputs: {},
    dependencies: [urn(PET, name(index + 1))],
  }));
  expect(print(resources).code).toEndWith('new random.Pet("-", {}, { dependsOn: [pet49999] });\n');
}, 60_000);
