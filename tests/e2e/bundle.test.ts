import { beforeAll, expect, setDefaultTimeout, test } from "bun:test";
import { closeSync, copyFileSync, cpSync, mkdirSync, openSync, readFileSync, renameSync, writeSync } from "node:fs";
import { join } from "node:path";
import { readBundle } from "../../lib/bundle/container.ts";
import { sha256 } from "../support/archives.ts";
import { emptyRoot, isolated, STRACE, UNSHARE } from "../support/empty-root.ts";
import { AT_A_SITE } from "../support/loopback-only.ts";
import { compiled, directories, executable, projects } from "../support/project.ts";
import { pluginPath, root, suiteNeeding } from "../support/tools.ts";

setDefaultTimeout(240_000);
const directory = directories();
const project = projects();
const PASSPHRASE = { CAIRN_PASSPHRASE: "carried by hand" };
const SECRET = "a-secret-for-the-site";

const NOTES = `import { rmSync, writeFileSync } from "node:fs";
import { defineProvider } from "cairn/provider";
import { stringify } from "yaml";

async function create(inputs) {
  writeFileSync("note.yaml", stringify(inputs));
  return { id: "note.yaml", outs: inputs };
}
export default defineProvider({
  resources: { Note: { create, update: (_id, _olds, news) => create(news), delete: async (id) => rmSync(id) } },
});`;

const EXTRA = `import { readFileSync } from "node:fs";
import * as cairn from "cairn";
import { File } from "cairn/builtin";
import * as notes from "cairn/providers/notes";
import { parse } from "yaml";

const { edition } = parse(readFileSync("templates/site.yaml", "utf8"));
new notes.Note("note", { edition });
new File("token", { path: "token", content: new cairn.Config().requireSecret("token") });
if (new cairn.Config().get("fail")) throw new Error("as asked");
export const beside = readFileSync(new URL("templates/site.yaml", import.meta.url), "utf8");`;

/** examples/private-ca with a TypeScript provider, an npm package, an included file and a secret. */
function sourceProject() {
  const source = project("private-ca");
  Object.assign(source.env, PASSPHRASE);
  const file = source.read("cairn.yaml").replace(/^providers:\n/m, "$&  notes: { source: ./notes.ts }\n");
  source.write({
    "cairn.yaml": `include: [templates/]\n${file}`,
    "index.ts": `${source.read("index.ts")}\nexport * from "./extra.ts";\n`,
    "extra.ts": EXTRA,
    "notes.ts": NOTES,
    "templates/site.yaml": "edition: 1\n",
  });
  cpSync(join(root, "node_modules/yaml"), source.path("node_modules/yaml"), { recursive: true });
  return source;
}

const site = () => project({ "cairn.yaml": null }, { ...PASSPHRASE, ...AT_A_SITE });

suiteNeeding([pluginPath, UNSHARE, STRACE], "a bundle", () => {
  const source = sourceProject();
  const [first, second] = ["first", "second"].map((name) => join(directory(), name));
  let built = {};

  beforeAll(async () => {
    await source.ok(["config", "set", "token", SECRET, "--secret"], compiled);
    built = await source.json(["bundle", "--out", first], compiled);
  });

  test("deploys, is replaced by a newer one and destroys in an empty root, and tries no connection", async () => {
    const [jail, trace] = [directory(), join(directory(), "trace")];
    const enter = emptyRoot(jail, executable, trace);
    const options = { command: [...enter, "--wd=/data", "./site"] };
    const machine = site();
    machine.dir = join(jail, "data");
    copyFileSync(first, machine.path("site"));
    const { summary } = await machine.json(["up", "--yes"], options);
    expect(machine.read("out/ca.pem")).toStartWith("-----BEGIN CERTIFICATE-----");
    expect([machine.read("note.yaml"), machine.read("token")]).toEqual(["edition: 1\n", SECRET]);
    expect((await machine.json(["output"], options)).beside).toBe("edition: 1\n");

    source.write({ "templates/site.yaml": "edition: 2\n" });
    await source.ok(["bundle", "--out", second], compiled);
    source.write({ "templates/site.yaml": "edition: 1\n" });
    renameSync(second, machine.path("site"));
    const upgraded = await machine.json(["up", "--yes"], options);
    expect(upgraded.summary).toMatchObject({ create: 0, update: 1, replace: 0, same: summary.create - 1 });
    expect(machine.read("note.yaml")).toBe("edition: 2\n");

    const fromTop = { command: [...enter, "--wd=/", "/data/site", "-C", "/data"] };
    expect((await machine.json(["destroy", "--yes"], fromTop)).summary.delete).toBe(summary.create);
    expect(["out/ca.pem", "token", "note.yaml"].filter((name) => machine.exists(name))).toEqual([]);
    const families = new Set(readFileSync(trace, "utf8").match(/(?<=sa_family=)\w+/g));
    expect([...families]).toEqual(["AF_UNIX"]);
  });

  test("is the same from another directory, holds no secret, and lists its parts", async () => {
    const copy = project();
    cpSync(source.dir, copy.dir, { recursive: true });
    expect((await copy.json(["bundle", "--out", "again"], compiled)).sha256).toBe(built.sha256);
    const bytes = readFileSync(first);
    expect(sha256(bytes)).toBe(built.sha256);
    expect([SECRET, PASSPHRASE.CAIRN_PASSPHRASE, source.dir].filter((text) => bytes.includes(text))).toEqual([]);
    const { providers, packages } = await site().json(["manifest"], { command: [first] });
    expect(providers.map(({ source }) => source)).toEqual(["hashicorp/local", "hashicorp/random", "hashicorp/tls"]);
    expect(packages).toEqual([expect.stringMatching(/^yaml@\d/)]);
  });

  test("refuses one changed byte in its program, its config or a provider", async () => {
    const machine = site();
    const path = join(directory(), "damaged");
    copyFileSync(first, path);
    using stack = new DisposableStack();
    const { files, providers } = readBundle(stack.adopt(openSync(first, "r"), closeSync));
    const bytes = readFileSync(first);
    const put = (offset, byte) => {
      const fd = openSync(path, "r+");
      writeSync(fd, Buffer.of(byte), 0, 1, offset);
      closeSync(fd);
    };
    const file = (name) => [name, files.find((entry) => entry.path === name)];
    for (const [name, { offset, size }] of [
      file("extra.ts"),
      file("cairn.dev.yaml"),
      ["the provider tls", providers[2]],
    ]) {
      const at = offset + (size >> 1);
      put(at, bytes[at] ^ 1);
      const { errors } = await machine.json(["up", "--yes"], { command: [path], code: 1 });
      expect(errors).toMatchObject([{ code: "bundle_damaged", message: expect.stringContaining(name) }]);
      put(at, bytes[at]);
    }
    expect(["out", "token", "note.yaml"].filter((name) => machine.exists(name))).toEqual([]);
  });

  test("unpacks safely under concurrent runs", async () => {
    const machine = site();
    const plans = await Promise.all(
      ["a", "b", "c"].map((name) => {
        mkdirSync(machine.path(name));
        return machine.json(["plan", "-C", name], { command: [first] });
      }),
    );
    expect(plans[0].summary.create).toBeGreaterThan(2);
    expect(plans.map(({ summary }) => summary)).toEqual(Array(3).fill(plans[0].summary));
  });

  test("finds a way round a read-only home, and names the places when all are noexec", async () => {
    const machine = site();
    const mounting = (mounts) => ({
      command: [...isolated, "sh", "-ec", `${mounts}; cd "$PWD"; exec "$0" "$@"`, first],
      env: { TMPDIR: directory() },
    });
    const restricted = 'mount -t tmpfs -o ro none "$HOME"; mount -t tmpfs -o noexec none "$TMPDIR"';
    await machine.ok(["up", "--yes"], mounting(restricted));
    expect(machine.read("token")).toBe(SECRET);
    const nowhere = mounting(`${restricted}; mount -t tmpfs -o noexec none "$PWD"`);
    const [problem] = (await machine.json(["plan"], { ...nowhere, code: 1 })).errors;
    expect(problem).toMatchObject({ code: "bundle_unpack", message: expect.stringContaining("noexec") });
  });

  test("names the program's own file and line in an error", async () => {
    const { errors } = await site().json(["plan", "-c", "fail=yes"], { command: [first], code: 1 });
    expect(errors[0].at).toStartWith("extra.ts:10:");
  });

  test("warns that -c and -s are not bundled, refuses init, and warns that a rotation leaves its config as it is", async () => {
    const { stderr } = await source.ok(["bundle", "--out", second, "-c", "a=b", "-s", "prod"], compiled);
    expect(stderr).toContain("-c values do not go into a bundle");
    expect(stderr).toContain("pass -s prod when you run it");
    const machine = site();
    expect((await machine.error(["init"], { command: [first] })).code).toBe("read_only_bundle");
    expect(machine.exists("cairn.yaml")).toBe(false);
    expect((await machine.ok(["secrets", "rotate"], { command: [first] })).stderr).toContain(
      "can't be encrypted again",
    );
  });

  test("is not written over a source file or on a wrong runtime", async () => {
    const codeOf = async (where, args, options) => (await where.error(args, options)).code;
    expect(await codeOf(source, ["bundle", "--out", "index.ts"], compiled)).toBe("already_exists");
    copyFileSync("/bin/sh", source.path("another-program"));
    expect(await codeOf(source, ["bundle", "--out", "another-program"], compiled)).toBe("already_exists");
    const foreign = ["--platform", process.arch === "x64" ? "linux_arm64" : "linux_amd64"];
    for (const flags of [foreign, [...foreign, "--runtime", executable], ["--runtime", "/bin/sh"]]) {
      expect(await codeOf(source, ["bundle", "--out", "x", ...flags], compiled)).toBe("invalid_runtime");
    }
    expect((await source.json(["bundle", "--out", second, "--runtime", first], compiled)).sha256).toBe(built.sha256);
  });
});

test("an import through a bundle records the object, and keeps its secret in the site's config", async () => {
  const source = project({
    "cairn.yaml": "name: test\nproviders:\n  vault: { source: ./vault.ts }\n",
    "index.ts": "",
    "vault.ts": `import { secret } from "cairn";
      import { defineProvider } from "cairn/provider";
      const inputs = { token: secret("${SECRET}") };
      const read = async (id) => ({ id, props: inputs, inputs });
      export default defineProvider({ resources: { Key: { create: async () => ({ id: "k" }), read } } });`,
  });
  const bundled = { command: [join(directory(), "site")] };
  await source.ok(["bundle", "--out", ...bundled.command], compiled);
  const there = site();
  const { stderr } = await there.ok(["import", "vault.Key", "main", "k"], bundled);
  expect((await there.json(["config", "ls"], bundled)).config).toMatchObject([{ secret: true }]);
  expect(stderr).toContain("encrypted for this site");
  expect(await there.json(["state", "ls"], bundled)).toMatchObject([{ name: "main", id: "k" }]);
});

test("an --out path that leads through a file is refused as unwritable", async () => {
  const { errors } = await project({ "index.ts": "" }).json(["bundle", "-o", "index.ts/site"], {
    ...compiled,
    code: 1,
  });
  expect(errors).toMatchObject([{ code: "unwritable_file" }]);
});
