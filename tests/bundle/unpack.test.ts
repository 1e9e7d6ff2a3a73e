import { afterAll, beforeEach, expect, test } from "bun:test";
import { closeSync, existsSync, openSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundledProject } from "../../lib/bundle/bundled-project.ts";
import { readBundle } from "../../lib/bundle/container.ts";
import { placeIncluded } from "../../lib/bundle/included.ts";
import { unpackFiles, unpackProvider } from "../../lib/bundle/unpack.ts";
import { directories } from "../support/project.ts";
import { sampleBundle } from "./samples.ts";

const directory = directories();
const opened = [];
const before = ["CAIRN_HOME", "CAIRN_OFFLINE"].map((name) => [name, process.env[name]]);
let root = "";

beforeEach(() => {
  root = directory();
  process.env.CAIRN_HOME = directory();
});

afterAll(() => {
  for (const fd of opened) closeSync(fd);
  for (const [name, value] of before) {
    if (value === undefined) delete process.env[name];
    else process.env[name] = value;
  }
});

function open(contents, damage) {
  const path = sampleBundle(directory(), contents);
  if (damage) writeFileSync(path, readFileSync(path, "latin1").replace(damage, damage.toUpperCase()), "latin1");
  opened.push(openSync(path, "r"));
  return readBundle(opened.at(-1));
}

const read = (...parts) => readFileSync(join(...parts), "utf8");

test("a changed program is refused, even when a sound copy has been unpacked", () => {
  unpackFiles(open(), root);
  expect(() => unpackFiles(open({}, "answer"), root)).toThrow("index.ts does not match its checksum");
});

test("an edit of the unpacked program is undone", () => {
  const tree = unpackFiles(open(), root);
  writeFileSync(join(tree, "index.ts"), "export const answer = 43;\n");
  expect(read(unpackFiles(open(), root), "index.ts")).toBe("export const answer = 42;\n");
});

test("a provider is unpacked once for all bundles, and again after it was written to", () => {
  const unpack = (bundle) => unpackProvider(bundle, bundle.providers[0], root);
  const path = unpack(open({ provider: "binary" }));
  const { ino } = statSync(path);
  expect(statSync(unpack(open({ provider: "binary", files: { a: "" } }))).ino).toBe(ino);
  writeFileSync(path, "BINARY");
  expect(read(unpack(open({ provider: "binary" })))).toBe("binary");
});

test("a changed provider leaves no file", () => {
  const bundle = open({ provider: "binary" }, "binary");
  expect(() => unpackProvider(bundle, bundle.providers[0], root)).toThrow("the provider thing does not match");
  const left = readdirSync(process.env.CAIRN_HOME, { recursive: true, withFileTypes: true });
  expect(left.filter((entry) => entry.isFile() && !entry.parentPath.endsWith("runs"))).toEqual([]);
});

test("the working directory stands in for a home that can't be written", () => {
  process.env.CAIRN_HOME = join(root, "file/home");
  writeFileSync(join(root, "file"), "");
  expect(unpackFiles(open(), root)).toStartWith(join(root, ".cairn/bundles"));
});

test("a newer bundle replaces and removes the included files of an older one", () => {
  placeIncluded(open({ files: { "t/kept": "1", "t/changed": "1", dropped: "1", edited: "1" } }), root);
  writeFileSync(join(root, "edited"), "mine");
  placeIncluded(open({ files: { "t/kept": "1", "t/changed": "2" } }), root);
  expect(["t/kept", "t/changed", "edited"].map((name) => read(root, name))).toEqual(["1", "2", "mine"]);
  expect(existsSync(join(root, "dropped"))).toBe(false);
});

test("an included file never takes the place of someone else's, and then none is written", () => {
  writeFileSync(join(root, "b"), "mine");
  expect(() => placeIncluded(open({ files: { a: "1", b: "1" } }), root)).toThrow("the bundle includes b");
  expect([readdirSync(root), read(root, "b")]).toEqual([["b"], "mine"]);
});

test("of several versions of a provider, a bundle supplies the one asked for, or else the newest", async () => {
  const { supply } = bundledProject(open({ provider: "x", versions: ["4.9.0", "4.10.0", "4.2.0"] }), { dir: root });
  const found = await Promise.all(["4.9.0", "v4.2.0", "4.1.0", undefined].map((wanted) => supply("thing", wanted)));
  expect(found.map(({ origin }) => origin.version)).toEqual(["4.9.0", "4.2.0", "4.10.0", "4.10.0"]);
});
