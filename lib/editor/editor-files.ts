/**
 * The declarations that are the same in every project: the SDK's, emitted from its source so that they can't drift,
 * and those of Node and `bun:test`, since a project need have no `node_modules`. This runs only where the sources
 * are. scripts/compile.ts runs it once, and the executable carries the result.
 */
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { findPackage } from "../bundle/packages.ts";
import { runtime } from "../os/runtime.ts";

export type EditorFiles = [path: string, text: string][];

const root = fileURLToPath(new URL("../..", import.meta.url));

/** The source of each module, by its file under `cairn/`. */
const ENTRIES = {
  index: "lib/sdk/index",
  builtin: "lib/sdk/builtin",
  provider: "lib/sdk/provider",
  policy: "lib/sdk/policy",
  yaml: "lib/sdk/yaml",
  hcl: "lib/hcl/api-types",
};
const TYPES_PACKAGE = /\.d\.ts$|^package\.json$|^LICENSE$/;

export function makeEditorFiles(): EditorFiles {
  const node = installed("@types/node");
  return [
    ...sdkDeclarations(dirname(node)),
    ...copied(node, "@types/node", TYPES_PACKAGE),
    ...copied(installed("undici-types", node), "undici-types", TYPES_PACKAGE),
    ...copied(installed("bun-types"), "@types/bun-test", /^test\.d\.ts$|^vendor\/expect-type\/.*\.d\.ts$/),
    ["node_modules/@types/bun-test/index.d.ts", '/// <reference path="./test.d.ts" />\n'],
  ];
}

function installed(name: string, importer = root): string {
  const dir = findPackage(name, importer);
  if (dir === undefined) throw new Error(`the package ${name} is not installed beside Cairn's sources`);
  return dir;
}

function sdkDeclarations(typeRoot: string): EditorFiles {
  const out = mkdtempSync(join(tmpdir(), "cairn-types-"));
  try {
    emit(out, typeRoot);
    const files: EditorFiles = Object.entries(ENTRIES).map(([name, source]) => [
      `cairn/${name}.d.ts`,
      `export * from "../${source}.ts";\n`,
    ]);
    // The set grows while it is walked, to all that the entries' types mention.
    const needed = new Set(Object.values(ENTRIES));
    for (const module of needed) {
      const text = readFileSync(join(out, `${module}.d.ts`), "utf8");
      files.push([`${module}.d.ts`, text]);
      for (const [, path = ""] of text.matchAll(/(?:from |import\(?\s?)"(\.\.?\/[^"]+)\.ts"/g)) {
        const next = posix.join(posix.dirname(module), path);
        if (existsSync(join(out, `${next}.d.ts`))) needed.add(next);
      }
    }
    return files;
  } finally {
    rmSync(out, { recursive: true, force: true });
  }
}

function emit(outDir: string, typeRoot: string): void {
  const config = {
    extends: join(root, "tsconfig.json"),
    compilerOptions: {
      noEmit: false,
      noCheck: true,
      declaration: true,
      emitDeclarationOnly: true,
      stripInternal: true,
      types: ["node"],
      typeRoots: [typeRoot],
      rootDir: root,
      outDir,
    },
    include: [],
    files: Object.values(ENTRIES).map((source) => join(root, `${source}.ts`)),
  };
  writeFileSync(join(outDir, "tsconfig.json"), JSON.stringify(config));
  const tsc = [...(runtime === "deno" ? ["run", "-A"] : []), join(installed("typescript"), "lib/tsc.js")];
  const { status, stdout, stderr } = spawnSync(process.execPath, [...tsc, "-p", outDir], { encoding: "utf8" });
  if (status !== 0) throw new Error(`tsc could not emit the SDK's declarations:\n${stdout}${stderr}`);
}

function copied(dir: string, as: string, wanted: RegExp): EditorFiles {
  const paths = readdirSync(dir, { recursive: true, encoding: "utf8" }).filter((path) => wanted.test(path));
  return paths.sort().map((path) => [`node_modules/${as}/${path}`, readFileSync(join(dir, path), "utf8")]);
}
