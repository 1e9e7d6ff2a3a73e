import { expect, spyOn, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { Composer, parse } from "yaml";
import { secret } from "../../lib/model/value.ts";
import { openConfig, programConfig, providerConfig } from "../../lib/project/config.ts";
import { parseConfigAddress, reencryptConfig, removeConfig, setConfig } from "../../lib/project/config-edit.ts";
import { readConfigFile } from "../../lib/project/config-file.ts";
import { loadProject } from "../../lib/project/load.ts";
import { Keyring } from "../../lib/secrets/keyring.ts";
import { projects } from "../support/project.ts";

const project = projects();
const fixture = (name) => readFileSync(join(import.meta.dir, "../fixtures/project", name), "utf8");
const PULUMI = { "cairn.yaml": null, "Pulumi.yaml": "name: test\nruntime: nodejs\n" };

function stack(files, env = {}) {
  const p = project(typeof files === "object" && !Buffer.isBuffer(files) ? files : { "cairn.dev.yaml": files });
  const loaded = loadProject({ dir: p.dir });
  const keys = () => ({ keyring: new Keyring({ env, home: p.home, automatic: true, notify() {} }), env });
  const file = () => readConfigFile(loaded, "dev");
  const save = ({ path, bytes }) => writeFileSync(path, bytes);
  const address = (key) => parseConfigAddress(loaded, key, true);
  const open = (overrides) => openConfig(loaded, file(), { ...keys(), overrides });
  return {
    loaded,
    keys,
    save,
    open,
    bytes: () => readFileSync(file().path),
    text: () => readFileSync(file().path, "utf8"),
    read: async (overrides) => programConfig(await open(overrides)),
    set: async (key, value, secret) =>
      save(await setConfig(loaded, file(), [{ ...address(key), value, secret }], keys())),
    remove: (key) => save(removeConfig(file(), address(key))),
  };
}

test("config keeps what was typed", async () => {
  const typed = ["no", "007", "1.10", "12345678901234567890", "1e3", "0x1F", "2024-01-01", "null", "True"];
  const lines = typed.map((text, index) => `  k${index}: ${text}\n`).join("");
  const { config } = await stack(
    `config:\n${lines}  inner: [no, 007, 1.10, 12345678901234567890, 80, true, "80", ~]\n  none:\n`,
  ).read();
  expect(Object.values(config)).toEqual([...typed, '["no","007","1.10","12345678901234567890",80,true,"80",null]', ""]);
});

test.each([
  ["config:\n  a: 1\n  test:a: 2\n", "cairn.dev.yaml:3:3", "duplicate key"],
  ["region: eu\n", "cairn.dev.yaml:1:1", 'unknown key "region"'],
  ["config:\n  a:b:c: 1\n", "cairn.dev.yaml:2:3", "not a config key"],
  ["format: 2\nnew: thing\n", "cairn.dev.yaml:1:9", "has format 2"],
  ["config:\n  a: { secure: plain }\n", "cairn.dev.yaml:2:3", "not encrypted by Cairn"],
])("the config file %j is refused at %s", async (text, at, cause) => {
  await expect((async () => stack(text).read())()).rejects.toMatchObject({
    problems: [{ at, message: expect.stringContaining(cause) }],
  });
});

test("an edit keeps comments, order, indentation and the other values' spelling", async () => {
  const before = `# The dev stack.
config:
    # Who runs it.
    user: app # for now

    # Numbers.
    old: 1
    id: 007
    empty:
    quoted: 'a'
    list:
        - 1.10 # first
# The end.
`;
  const s = stack(before);
  await s.set("user", "no");
  await s.set("list[1]", "x");
  await s.set("aws:tags.owner", "me");
  s.remove("old");
  expect(s.text()).toBe(
    before
      .replace("app #", '"no" #')
      .replace("    old: 1\n", "")
      .replace("# first\n", "# first\n        - x\n    aws:tags:\n        owner: me\n"),
  );
});

test("an edit keeps the encoding and the line ends, and the comments of an empty file or section", async () => {
  const s = stack(Buffer.from("\ufeff# é\r\nconfig: # here\r\n", "utf16le"));
  await s.set("a", "ü");
  expect(s.bytes().toString("utf16le")).toBe("\ufeff# é\r\nconfig:\r\n  # here\r\n  test:a: ü\r\n");
  const bare = stack("# only this\n");
  await bare.set("a", "b");
  expect(bare.text()).toMatch(/^# only this\n+config:\n {2}test:a: b\n$/);
});

test("an edit changes one key, even where anchors join it to others", async () => {
  const s = stack(
    "x-base: &base { m: { n: 1 } }\nconfig:\n  <<: *base\n  a: &a { x: 1 }\n  b: *a\n  c: *a\n  d: &d one\n  e: *d\n",
  );
  await s.set("b.x", 2);
  await s.set("a.y", 3);
  await s.set("m.o", 4);
  s.remove("d");
  expect((await s.open()).values).toEqual({
    "test:m": { n: 1, o: 4 },
    "test:a": { x: 1, y: 3 },
    "test:b": { x: 2 },
    "test:c": { x: 1 },
    "test:e": "one",
  });
  expect(() => s.remove("m")).toThrow("merged anchor");
});

test("a path that does not fit the value is refused", async () => {
  const s = stack("config:\n  a: text\n");
  await s.set("pw", "hunter2", true);
  const before = s.text();
  for (const path of ["a.b", "a[0]", "list[1]", "pw.x", "b.secure"]) {
    await expect(s.set(path, "v")).rejects.toMatchObject({ code: "cannot_edit" });
  }
  expect(s.text()).toBe(before);
});

test("any text that is set reads back the same, to Cairn and to a YAML 1.1 reader", async () => {
  const pieces = fc.constantFrom(..."a| |\n|\r|\t|#|: |-|'|\"|\\|0|.|~|no|é|\u0085|\0|{|&|---|<<|__proto__".split("|"));
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: pieces }));
  const p = project({ "cairn.dev.yaml": "config:\n  flow: { k: 1 }\n" });
  const loaded = loadProject({ dir: p.dir });
  const file = readConfigFile(loaded, "dev");
  await fc.assert(
    fc.asyncProperty(text, text, async (value, key) => {
      const changes = [["a"], ["flow", key], ["b", key]].map(([name, ...path]) => ({
        key: `test:${name}`,
        path,
        value,
      }));
      const edit = await setConfig(loaded, file, changes, {});
      writeFileSync(edit.path, edit.bytes);
      const { entries } = readConfigFile(loaded, "dev");
      expect(entries.get("test:a").value).toBe(value);
      expect(Object.entries(entries.get("test:b").value)).toEqual([[key, value]]);
      expect(parse(edit.bytes.toString(), { version: "1.1", merge: false }).config["test:a"]).toBe(value);
    }),
    { seed: 4, numRuns: 400 },
  );
});

test("secrets are encrypted in the file, stay secret under -c, and reach a provider marked", async () => {
  const s = stack({ "cairn.yaml": "name: test\nproviders: { db: acme/db }\n" });
  await s.set("pw", "hunter2", true);
  await s.set("db:login.pw", "swordfish", true);
  await s.set("plugin:login.pw", "swordfish", true);
  expect(s.text()).not.toMatch(/hunter2|swordfish/);
  expect(await s.read(["pw=a=b", "db:port=5"])).toEqual({
    config: {
      "test:pw": "a=b",
      "db:login": '{"pw":"swordfish"}',
      "plugin:login": '{"pw":"swordfish"}',
      "db:port": "5",
    },
    secretConfigKeys: ["test:pw", "db:login", "plugin:login"],
  });
  expect(providerConfig(s.loaded, await s.open(), "db")).toEqual({ login: { pw: secret("swordfish") } });
  expect(providerConfig(s.loaded, await s.open(), "plugin")).toEqual({ login: secret('{"pw":"swordfish"}') });
});

test("reencrypting moves every secret to a new data key", async () => {
  const s = stack("# kept\n");
  await s.set("a.b", "hunter2", true);
  const { keyring } = s.keys();
  const old = keyring.adopt(readConfigFile(s.loaded, "dev").key).ensure();
  keyring.rewrap(old.wraps, { fresh: true });
  s.save(reencryptConfig(s.loaded, "dev", keyring));
  expect(s.text()).toStartWith("# kept");
  expect(s.text()).not.toContain(old.id);
  expect((await s.read()).config).toEqual({ "test:a": '{"b":"hunter2"}' });
});

test("a config file of the first format opens with its passphrase, and with no other", async () => {
  const open = (CAIRN_PASSPHRASE) =>
    stack({ "cairn.dev.yaml": fixture("cairn.dev.yaml") }, { CAIRN_PASSPHRASE }).read();
  expect((await open("fixture")).config).toEqual({ "test:user": "app", "test:password": "hunter2" });
  await expect(open("wrong")).rejects.toMatchObject({ code: "key_wrong" });
});

test("a Pulumi project's declarations give defaults, types and secrecy", async () => {
  const declared = `${PULUMI["Pulumi.yaml"]}config:
  size: 007
  aws:region: eu
  pulumi:tags: { value: { team: a } }
  count: { type: integer, default: 2 }
  zones: { type: array, items: { type: integer } }
  token: { type: string, secret: true, default: t }
`;
  const s = stack({ ...PULUMI, "Pulumi.yaml": declared, "Pulumi.dev.yaml": "config:\n  aws:config:region: us\n" });
  expect(await s.read(["zones=[1]"])).toEqual({
    config: {
      "test:size": "007",
      "aws:region": "us",
      "pulumi:tags": '{"team":"a"}',
      "test:count": "2",
      "test:token": "t",
      "test:zones": "[1]",
    },
    secretConfigKeys: ["test:token"],
  });
  await expect(s.read()).rejects.toThrow("needs the config key test:zones");
  await expect(s.read(["count=x", 'zones=["a"]'])).rejects.toMatchObject({
    problems: [
      { message: expect.stringContaining("an integer") },
      { message: expect.stringContaining("each item an integer") },
    ],
  });
});

test.each([
  ["secretsprovider: gcpkms://projects/p\nencryptedkey: k\nconfig:\n  test:a: { secure: v1:a:b }\n", '"gcpkms"'],
  ["config:\n  test:a: { secure: AAAB }\n", '"Pulumi Cloud"'],
  ["environment: [shared]\n", "Pulumi ESC"],
  ["encryptionsalt: v1:AA==:v1:a:b\nconfig:\n  test:a: { secure: v1:a:b }\n", "need a passphrase"],
])("what Cairn can't read in the Pulumi stack file %j is named", async (text, name) => {
  await expect(stack({ ...PULUMI, "Pulumi.dev.yaml": text }).read()).rejects.toThrow(name);
});

async function setAll(s, values) {
  const changes = Object.entries(values).map(([name, value]) => ({ key: `test:${name}`, path: [], value }));
  s.save(await setConfig(s.loaded, readConfigFile(s.loaded, "dev"), changes, s.keys()));
}

test("setting many keys at once keeps comments, and the values that shared an anchor", async () => {
  const s = stack("x-base: &base { e: 5 }\nconfig:\n  <<: *base\n  a: 1\n  b: &b 2 # why\n  c: *b\n");
  await setAll(s, { a: "one", b: "two", d: "four", e: "five" });
  expect((await s.read()).config).toEqual({
    "test:a": "one",
    "test:b": "two",
    "test:c": "2",
    "test:d": "four",
    "test:e": "five",
  });
  expect(s.text()).toContain("b: two # why");
});

test("setting thousands of keys again does not parse the file once for each", async () => {
  const s = stack("");
  const values = (text) => Object.fromEntries(Array.from({ length: 2000 }, (_, index) => [`k${index}`, text]));
  await setAll(s, values("old"));
  using parsing = spyOn(Composer.prototype, "compose");
  await setAll(s, values("new"));
  expect(parsing.mock.calls.length).toBeWithin(1, 10);
  expect(Object.values((await s.read()).config)).toEqual(Array(2000).fill("new"));
});
