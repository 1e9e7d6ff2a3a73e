import { expect, test } from "bun:test";
import { mkdirSync } from "node:fs";
import fc from "fast-check";
import { CairnError } from "../../lib/model/errors.ts";
import { loadProject } from "../../lib/project/load.ts";
import { PLAIN_STYLE } from "../../lib/project/text-file.ts";
import { parseYaml } from "../../lib/project/yaml.ts";
import { projects } from "../support/project.ts";

const project = projects();
const load = (text) => loadProject({ dir: project({ "cairn.yaml": text }).dir });
const meaning = ({ name, backend, include, providers }) => ({ name, backend, include, providers: { ...providers } });

function problemsIn(text) {
  try {
    load(text);
  } catch (error) {
    return error.problems.map(({ at, message, hint }) => `${at} ${message} ${hint ?? ""}`).join("\n");
  }
}

const CLEAN = `name: café
providers:
  null: { source: hashicorp/null, version: 3.10 }
  users: { source: providers/users.ts }
`;
const utf16 = (text) => Buffer.from(text, "utf16le");

test.each([
  ["nothing unusual", CLEAN],
  ["a byte order mark", `\ufeff${CLEAN}`],
  ["CRLF", CLEAN.replaceAll("\n", "\r\n")],
  ["UTF-16", utf16(`\ufeff${CLEAN.replaceAll("\n", "\r\n")}`)],
  ["big-endian UTF-16", utf16(`\ufeff${CLEAN}`).swap16()],
  ["UTF-16 and no mark", utf16(CLEAN)],
  ["comments and document marks", `# top\n---\n${CLEAN.replaceAll("\n", " # why\n")}...\n`],
  ["empty sections", `include:\nbackend: ~\nmain:\n${CLEAN}`],
  ["anchors", `x-v: &v { version: 3.10, source: a/b }\n${CLEAN.replace("version: 3.10", "<<: *v")}`],
])("a project file with %s reads the same", (_, text) => {
  expect(meaning(load(text))).toEqual({
    name: "café",
    backend: ".cairn/state",
    include: [],
    providers: {
      null: { kind: "terraform", source: "hashicorp/null", version: "3.10" },
      users: { kind: "typescript", source: "./providers/users.ts" },
    },
  });
});

const bomb = Array.from({ length: 30 }, (_, n) => `x-${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`).join("\n");
const tower = Array.from({ length: 200 }, (_, n) => `x-${n + 1}: &a${n + 1} [*a${n}]`).join("\n");

test.each([
  ["a tab", "name: a\nproviders:\n\trandom: x\n", /^cairn.yaml:3:1 .*tab/],
  [
    "a duplicate key",
    "name: a\nmain: b\nname: c\n",
    /^cairn.yaml:3:1 .*duplicate key "name", first set at cairn.yaml:1:1/,
  ],
  [
    "unknown keys",
    "name: a\nprovider:\nproviders:\n  a: { source: a/b, verison: 1 }\n",
    /:2:1 .*"providers"\?\n.*:4:21 .*"version"\?/,
  ],
  ["no name", "# nothing\n", /has no name/],
  ["a name that would leave its directory", "name: ../a\n", /:1:7 .*not a project name/],
  ["a list for a map", "name: a\nproviders: [random]\n", /:2:12 providers must be a map/],
  ["a bad constraint", "name: a\nproviders:\n  a: { source: a/b, version: ^1 }\n", /:3:30 .*not a version constraint/],
  ["a bad source", "name: a\nproviders:\n  a: https://a/b\n", /:3:6 .*not a provider source/],
  ["a reserved name", "name: a\nproviders:\n  builtin: a/b\n", /:3:3 .*reserved/],
  ["an open bracket", "name: a\ninclude: [a\n", /^cairn.yaml:3:1 cairn.yaml is not valid YAML/],
  ["two documents", "name: a\n---\nname: b\n", /:2:1 .*second document/],
  ["an alias inside its anchor", "name: &a [*a]\n", /:1:11 .*no anchor/],
  ["Latin-1", Buffer.from("name: a\nmain: é.ts\n", "latin1"), /:2:7 .*not valid UTF-8/],
  ["deep nesting", `name: ${"[".repeat(1_000_000)}`, /limit of 100 levels/],
  ["deep nesting through aliases", `x-0: &a0 a\n${tower}`, /limit of 100 levels/],
  ["aliases that multiply", `x-0: &a0 a\n${bomb}`, /aliases that expand/],
  ["too many bytes", "#".repeat(5 * 2 ** 20), /limit of 4 MB/],
])("a project file with %s is refused with the place and the cause", (_, text, expected) => {
  expect(problemsIn(text)).toMatch(expected);
});

test("any text gives a value or a clear error", () => {
  const piece = fc.constantFrom(
    ..."a,: ,- ,\n,  ,\t,[,],{,},&a ,*a,<<: ,? ,|,>,',\",#,---,!!str ,%,\\".split(","),
    ",",
  );
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 20 }), (text) => {
      try {
        expect(parseYaml({ name: "f", text, style: PLAIN_STYLE }).root.kind).toBeString();
      } catch (error) {
        expect(error).toBeInstanceOf(CairnError);
      }
    }),
    { seed: 3, numRuns: 3000 },
  );
});

test("the project is found from a directory inside it", () => {
  const p = project();
  mkdirSync(p.path("a b/ü"), { recursive: true });
  expect(loadProject({ dir: p.path("a b/ü") })).toMatchObject({ root: p.dir, main: p.path("index.ts") });
  expect(() => loadProject({ dir: p.home })).toThrow("there is no cairn.yaml");
});

test("one program file is a project named after it, whose imports name its providers", () => {
  const p = project({
    "x/my site.ts": 'import * as r from "cairn/providers/random";\n// import "cairn/providers/aws";\n',
  });
  const loaded = loadProject({ dir: p.dir, file: "x/my site.ts" });
  expect(loaded).toMatchObject({ name: "my-site", flavor: "file", root: p.path("x") });
  expect({ ...loaded.providers }).toEqual({ random: { kind: "terraform", source: "hashicorp/random" } });
});

test("a Pulumi project's program is found as Node would find it, and Pulumi's own backend is not used", () => {
  const pulumi = (text, files) => {
    const p = project({
      "cairn.yaml": null,
      "Pulumi.yaml": `name: a\nbackend: { url: s3://live }\nother: 1\n${text}`,
      ...files,
    });
    const { main, runtime, backend } = loadProject({ dir: p.dir });
    return [main.slice(p.dir.length), runtime, backend].join(" ");
  };
  expect(pulumi("runtime: nodejs", { "index.js": "" })).toBe("/index.js nodejs .cairn/state");
  expect(pulumi("runtime: { name: nodejs }\nmain: src/", { "src/index.ts": "" })).toStartWith("/src/index.ts nodejs");
  expect(pulumi("runtime: bun", { "package.json": '{"main": "app/run"}', "app/run.ts": "" })).toStartWith(
    "/app/run.ts cairn",
  );
  expect(pulumi("runtime: python")).toStartWith("/__main__.py");
  expect(() => pulumi("runtime: ../sh")).toThrow("not the name of a runtime");
});
