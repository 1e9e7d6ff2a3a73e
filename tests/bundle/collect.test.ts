import { expect, test } from "bun:test";
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { collectFiles } from "../../lib/bundle/collect.ts";
import { loadProject } from "../../lib/project/load.ts";
import { KEY_FILE_PREFIX } from "../../lib/secrets/credentials.ts";
import { directories } from "../support/project.ts";

const directory = directories();

/** Collects the project in `app/` of a tree. A content that starts with `->` makes a link. */
function collect(tree, withheld = []) {
  const top = directory();
  for (const [name, content] of Object.entries({ "app/cairn.yaml": "name: app\n", ...tree })) {
    mkdirSync(dirname(join(top, name)), { recursive: true });
    if (content.startsWith("->")) symlinkSync(content.slice(2), join(top, name));
    else writeFileSync(join(top, name), content);
  }
  const warnings = [];
  const options = {
    withheld: withheld.map((name) => join(top, name)),
    keyPrefix: KEY_FILE_PREFIX,
    warn: (text) => warnings.push(text),
  };
  const collected = collectFiles(loadProject({ dir: join(top, "app") }), options);
  return { ...collected, warnings, paths: collected.files.map(({ path }) => path).sort() };
}

/** What the program prints when only the collected files exist. */
function runAlone({ files, main }) {
  const tree = directory();
  for (const { from, path } of files) {
    mkdirSync(dirname(join(tree, path)), { recursive: true });
    copyFileSync(from, join(tree, path));
  }
  const { stdout, stderr } = spawnSync(process.execPath, ["--no-install", join(tree, main)], { cwd: directory() });
  return `${stdout}${stderr}`.trim();
}

function npmPackage(at, version, code, dependencies = {}) {
  return { [`${at}/package.json`]: JSON.stringify({ version, dependencies }), [`${at}/index.js`]: code };
}

test("only what is imported is carried, with all stacks' config", () => {
  const { paths } = collect({
    "app/index.ts": `#!/usr/bin/env cairn
      import "cairn/builtin"; import "@pulumi/pulumi"; import "node:fs"; import "path";
      import { OnlyAType } from "./types"; import data from "./data.json";
      export * from "./lib"; export const x: OnlyAType = data;`,
    "app/lib/index.ts": 'await import("./late.js")',
    "app/lib/late.ts": "",
    "app/data.json": "{}",
    "app/unused.ts": "",
    "app/.env": "",
    "app/cairn.prod.yaml": "",
  });
  expect(paths).toEqual(["cairn.prod.yaml", "cairn.yaml", "data.json", "index.ts", "lib/index.ts", "lib/late.ts"]);
});

test("imports from above the project, through links and through tsconfig paths still run", () => {
  const collected = collect({
    "app/index.ts": `import { a } from "../sibling/a"; import { b } from "./link/b"; import { c } from "@/c";
      console.log(a + b + c)`,
    "app/tsconfig.json": '{ /* comment */ "extends": "../base.json" }',
    "base.json": '{ "compilerOptions": { "paths": { "@/*": ["./aliased/*"] } } }',
    "sibling/a.ts": 'export const a = "a"',
    "app/link": "->../elsewhere",
    "elsewhere/b.ts": 'export { b } from "./inner"',
    "elsewhere/inner.ts": 'export const b = "b"',
    "aliased/c.ts": 'export const c = "c"',
  });
  expect([collected.directory, runAlone(collected)]).toEqual(["app", "abc"]);
});

test("packages in a linked store keep their own versions, their data files and their cycles", () => {
  const collected = collect({
    "app/index.ts": 'import one from "one"; import dep from "@s/dep"; console.log(one, dep)',
    "app/node_modules/one": "->../../store/1/node_modules/one",
    "app/node_modules/@s/dep": "->../../../store/2/node_modules/@s/dep",
    ...npmPackage(
      "store/1/node_modules/one",
      "1.0.0",
      'module.exports = require("@s/dep") + require("fs").readFileSync(__dirname + "/data")',
      { "@s/dep": "1", absent: "1" },
    ),
    "store/1/node_modules/one/data": "!",
    "store/1/node_modules/one/index.d.ts": "",
    ...npmPackage("store/1/node_modules/@s/dep", "1.0.0", 'module.exports = "old"', { one: "1" }),
    ...npmPackage("store/2/node_modules/@s/dep", "2.0.0", 'module.exports = "new"'),
    ...npmPackage("app/node_modules/unused", "1.0.0", ""),
  });
  expect(runAlone(collected)).toBe("old! new");
  expect(collected.paths.filter((path) => /store|unused|\.d\.ts/.test(path))).toEqual([]);
});

test("a missing import is an error, and a missing require only a warning", () => {
  expect(() => collect({ "app/index.ts": 'import "./gone"' })).toThrow('the import "./gone" leads to no file');
  expect(() => collect({ "app/index.ts": 'import "/srv/x.ts"' })).toThrow("has an absolute path");
  expect(collect({ "app/index.ts": 'try { require("maybe") } catch {}' }).warnings).toEqual([
    'index.ts: the import "maybe" leads to no installed package, and is left out',
  ]);
});

test("a syntax error names its place", () => {
  expect(() => collect({ "app/index.ts": "\nconst a = ;" })).toThrow(
    expect.objectContaining({ problems: [expect.objectContaining({ code: "syntax_error", at: "index.ts:2:11" })] }),
  );
});

test("include takes files, directories and globs, but no state and no key", () => {
  const files = { "app/index.ts": "", "app/t/a": "", "app/t/loop": "->.", "app/x.txt": "", "app/key": "" };
  Object.assign(files, { "app/t/self": "->self", "app/t/under": "->a/b" });
  const including = (list) =>
    collect({ ...files, "app/.cairn/state/s": "", "app/cairn.yaml": `name: app\ninclude: ${list}\n` }, ["app/key"]);
  const expected = ["cairn.yaml", "index.ts", "t/a", "x.txt"];
  expect(including('[t/, "*.txt"]')).toMatchObject({ paths: expected, warnings: [] });
  expect(including("[.]")).toMatchObject({ paths: expected, warnings: [expect.stringContaining("covers a key")] });
  expect(() => including("[nothing]")).toThrow('include: "nothing" matches no file');
  expect(() => including("[..]")).toThrow("is outside the project");
});

test("include: carries no key, whether it is named by a variable, reached by a link or made by Cairn", () => {
  const { paths, warnings } = collect(
    {
      "app/cairn.yaml": "name: app\ninclude: [files]\n",
      "app/index.ts": "",
      "app/files/empty": "",
      "app/files/ci.key": "cairn-key-file:v1:AAAA\n",
      "app/files/link": "->../../passphrase",
      passphrase: "correct horse",
    },
    ["passphrase"],
  );
  expect(paths).toEqual(["cairn.yaml", "files/empty", "index.ts"]);
  expect(warnings).toEqual([expect.stringContaining("covers a key")]);
});

test("a package that is linked from the workspace carries no key and no state", () => {
  const { paths, warnings } = collect(
    {
      "app/index.ts": 'import "shared"',
      "app/node_modules/shared": "->../../shared",
      ...npmPackage("shared", "1.0.0", ""),
      "shared/ci.key": "cairn-key-file:v1:AAAA\n",
      "shared/passphrase": "correct horse",
      "shared/state/app/dev": "",
    },
    ["shared/passphrase", "shared/state"],
  );
  expect(paths).toEqual(["cairn.yaml", "index.ts", "node_modules/shared/index.js", "node_modules/shared/package.json"]);
  expect(warnings).toEqual([expect.stringContaining("the package shared covers a key")]);
});

test("include: warns of a private SSH key that it sweeps up, and not of one that it names", () => {
  const tree = { "app/index.ts": "", "app/release-key": "-----BEGIN OPENSSH PRIVATE KEY-----\n" };
  const warnings = (list) => collect({ ...tree, "app/cairn.yaml": `name: app\ninclude: ${list}\n` }).warnings;
  expect(warnings("[.]")).toEqual(['include: "." puts the private SSH key release-key into the bundle']);
  expect(warnings("[release-key]")).toEqual([]);
});
