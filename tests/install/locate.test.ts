import { afterAll, expect, test } from "bun:test";
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { installProvider } from "../../lib/install/install.ts";
import { locateProvider } from "../../lib/install/locate.ts";
import { formatLock, readLock } from "../../lib/install/lock-file.ts";
import { THIS_PLATFORM } from "../../lib/install/platform.ts";
import { loadProject } from "../../lib/project/load.ts";
import { sha256, tarball, zip } from "../support/archives.ts";
import { directories } from "../support/project.ts";

const directory = directories();
const VARIABLES = ["CAIRN_HOME", "CAIRN_PLUGIN_PATH", "CAIRN_OFFLINE", "PULUMI_HOME"];
const saved = VARIABLES.map((name) => [name, process.env[name]]);
afterAll(() => {
  for (const [name, value] of saved) {
    if (value === undefined) delete process.env[name];
    else process.env[name] = value;
  }
});

const unpacked = (folder, version, platform = THIS_PLATFORM) =>
  `${folder}/acme/a/${version}/${platform}/terraform-provider-a_v${version}`;

/** A project whose search path is its directories `one` and `two`. */
function setUp(providers, files) {
  const dir = directory();
  const write = (name, content) => {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content, { mode: 0o755 });
  };
  write("cairn.yaml", `name: test\nproviders: ${JSON.stringify(providers)}\n`);
  for (const [name, content] of Object.entries(files)) write(name, content);
  Object.assign(process.env, {
    CAIRN_HOME: join(dir, "home"),
    PULUMI_HOME: join(dir, "pulumi"),
    CAIRN_PLUGIN_PATH: `${dir}/one::${dir}/nothing:${dir}/two`,
    CAIRN_OFFLINE: "1",
  });
  const project = loadProject({ dir });
  const locate = (pkg, options) => locateProvider(project, pkg, { install: true, emit() {}, ...options });
  const pin = async (pkg) => {
    const installed = await installProvider(project, { ...project.providers[pkg], pkg }, undefined, { emit() {} });
    write("cairn.lock", formatLock(new Map([[pkg, installed.pin]])));
  };
  const content = async (pkg, options) => readFileSync((await locate(pkg, options)).path, "utf8");
  return { dir, project, write, locate, pin, content };
}

test("the newest allowed version is found in either layout, under any host and in any letter case", async () => {
  const { content, locate, write } = setUp(
    { a: { source: "registry.terraform.io/Acme/a", version: "~> 1.2" } },
    {
      [unpacked("one/example.org", "1.9.0")]: "1.9",
      [unpacked("one/example.org", "2.0.0")]: "2.0",
      [unpacked("one/example.org", "1.11.0", "plan9_386")]: "elsewhere",
    },
  );
  expect(await content("a")).toBe("1.9");
  write(
    `two/other.example/ACME/a/terraform-provider-a_1.10.0_${THIS_PLATFORM}.zip`,
    zip({ "terraform-provider-a": "1.10" }),
  );
  const found = await locate("a");
  expect(found).toMatchObject({
    origin: { kind: "terraform", source: "acme/a", version: "1.10.0" },
    identity: sha256("1.10"),
  });
  expect(statSync(found.path).mode & 0o111).toBe(0o111);
});

test("a provider for other platforms only is named as such", async () => {
  const { locate } = setUp({ a: "acme/a" }, { [unpacked("one/h", "1.0.0", "plan9_386")]: "" });
  await expect(locate("a")).rejects.toThrow("found only: 1.0.0 for plan9_386");
});

test("a pin holds the version, has every platform of the mirror, and fails on any changed or added file", async () => {
  const { project, content, locate, pin, write } = setUp(
    { a: "acme/a" },
    { [unpacked("one/h", "1.0.0")]: "first", [unpacked("one/h", "1.0.0", "plan9_386")]: "other" },
  );
  await pin("a");
  expect([...readLock(project).get("a").hashes.keys()].sort()).toEqual([THIS_PLATFORM, "plan9_386"].sort());
  write(unpacked("one/h", "1.1.0"), "newer");
  expect(await content("a")).toBe("first");
  write(unpacked("one/h", "1.0.0"), "other");
  await expect(locate("a")).rejects.toMatchObject({ code: "hash_mismatch" });
  write(unpacked("one/h", "1.0.0"), "first");
  write(`${dirname(unpacked("one/h", "1.0.0"))}/extra`, "");
  await expect(locate("a")).rejects.toMatchObject({ code: "hash_mismatch" });
});

test("a pin that has nothing to compare with never passes", async () => {
  const { locate, write } = setUp({ a: "acme/a" }, { [unpacked("one/h", "1.0.0")]: "" });
  for (const platform of ["plan9_386", THIS_PLATFORM]) {
    write(
      "cairn.lock",
      `providers: { a: { source: acme/a, version: 1.0.0, hashes: { ${platform}: [zh:${"0".repeat(64)}] } } }`,
    );
    await expect(locate("a")).rejects.toMatchObject({ code: "hash_missing" });
  }
});

test("a large executable is hashed once, and again after an edit that keeps its size and modification time", async () => {
  const path = unpacked("one/h", "1.0.0");
  const { dir, locate, pin, write } = setUp({ a: "acme/a" }, { [path]: Buffer.alloc(2 ** 21, "a") });
  utimesSync(join(dir, path), 1000, 1000);
  await pin("a");
  const [memo] = readdirSync(join(dir, "home/digests")).map((name) => join("home/digests", name));
  const remembered = readFileSync(join(dir, memo), "utf8");
  // Only a run that does not read the executable could believe this.
  write(memo, remembered.replace(/[0-9a-f]{64}/, "f".repeat(64)));
  await expect(locate("a")).rejects.toMatchObject({ code: "hash_mismatch" });
  write(memo, remembered);
  await locate("a");

  await Bun.sleep(20);
  write(path, Buffer.alloc(2 ** 21, "b"));
  utimesSync(join(dir, path), 1000, 1000);
  await expect(locate("a")).rejects.toMatchObject({ code: "hash_mismatch" });
});

test("a file that can't be run is named", async () => {
  const { dir, locate } = setUp({ a: "acme/a" }, { [unpacked("one/h", "1.0.0")]: "" });
  chmodSync(join(dir, unpacked("one/h", "1.0.0")), 0o644);
  await expect(locate("a")).rejects.toThrow("is not executable");
});

test("a Pulumi plugin is found by its version, then a later one of that major version, also in Pulumi's home", async () => {
  const { content, locate, write } = setUp(
    {},
    {
      "one/pulumi-resource-demo-v1.2.0": "1.2",
      "pulumi/plugins/resource-demo-v1.5.0/pulumi-resource-demo": "1.5",
      [`two/pulumi-resource-demo-v2.0.0-${THIS_PLATFORM.replace("_", "-")}.tar.gz`]: tarball({
        "pulumi-resource-demo": "2.0",
      }),
    },
  );
  const versions = ["1.2.0", "v1.3.0", "2.0.0", undefined];
  expect(await Promise.all(versions.map((version) => content("demo", { version })))).toEqual([
    "1.2",
    "1.5",
    "2.0",
    "2.0",
  ]);
  await expect(locate("demo", { version: "1.6.0" })).rejects.toMatchObject({
    problems: [{ code: "provider_missing", hint: expect.stringContaining("provider add pulumi:demo@1.6.0") }],
  });
  write("two/pulumi-resource-demo", "any");
  expect(await content("demo", { version: "1.6.0" })).toBe("any");
});

test("a provider that the project no longer names is found from what state recorded", async () => {
  const { content } = setUp(
    {},
    { [unpacked("one/h", "1.0.0")]: "1.0", [unpacked("one/h", "1.4.0")]: "1.4", "p.ts": "file" },
  );
  const recorded = (version) => ({ recorded: { kind: "terraform", source: "acme/a", version } });
  expect(await content("a", recorded("1.0.0"))).toBe("1.0");
  expect(await content("a", recorded("1.1.0"))).toBe("1.4");
  expect(await content("p", { recorded: { kind: "typescript", source: "./p.ts" } })).toBe("file");
});

test("the lock file's first format is read and written alike, and a later one is refused by name", () => {
  const sample = readFileSync(join(import.meta.dir, "../fixtures/project/cairn.lock"), "utf8");
  const { project, write } = setUp({}, { "cairn.lock": sample });
  expect(readLock(project).get("random").version).toBe("3.9.0");
  expect(formatLock(readLock(project))).toBe(sample);
  write("cairn.lock", sample.replace("format: 1", "format: 2"));
  expect(() => readLock(project)).toThrow("cairn.lock has format 2");
  write("cairn.lock", sample.replace("h1:", "h1:!"));
  expect(() => readLock(project)).toThrow("damaged");
});

test("a link that leads nowhere is no part of a provider's package", async () => {
  const executable = unpacked("one/h", "1.0.0");
  const { dir, pin, content } = setUp({ a: "acme/a" }, { [executable]: "1.0" });
  await pin("a");
  symlinkSync("loop", join(dir, dirname(executable), "loop"));
  expect(await content("a")).toBe("1.0");
});
