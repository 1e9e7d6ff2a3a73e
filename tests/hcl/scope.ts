/** What the tests evaluate expressions against: the files of a directory, some unknowns and an ephemeral variable. */
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { builtinFunctions } from "../../lib/hcl/builtins.ts";
import { ValueError } from "../../lib/hcl/source.ts";
import { EPHEMERAL, mark, objectValue, stringValue, unknownValue } from "../../lib/hcl/value.ts";

/** `local.u.NAME` is an unknown of each of these types. */
const UNKNOWNS = {
  s: "string",
  n: "number",
  b: "bool",
  l: ["list", "string"],
  t: ["tuple", ["string", "number"]],
  m: ["map", "number"],
  o: ["object", { a: "string" }],
  e: ["set", "string"],
};

export function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
}

export function hostAt(dir, preview = true) {
  const kind = (path) => (existsSync(path) ? (statSync(path).isFile() ? "file" : "other") : "missing");
  return {
    preview,
    planTime: new Date(),
    readFile(path) {
      if (kind(resolve(dir, path)) === "other") throw new ValueError("it is a directory");
      return existsSync(resolve(dir, path)) ? readFileSync(resolve(dir, path)) : undefined;
    },
    fileKind: (path) => kind(resolve(dir, path)),
    listFiles(path) {
      const base = resolve(dir, path);
      const entries = kind(base) === "other" ? readdirSync(base, { recursive: true, withFileTypes: true }) : [];
      return entries
        .filter((entry) => entry.isFile())
        .map((entry) => relative(base, join(entry.parentPath, entry.name)));
    },
    absolutePath: (path) => resolve(dir, path),
    homeDirectory: () => dir,
  };
}

export function scopeAt(dir, preview = true) {
  const functions = builtinFunctions(hostAt(dir, preview));
  const roots = new Map([
    ["local", objectValue([["u", unknownValue(["object", UNKNOWNS])]])],
    ["var", objectValue([["token", mark(stringValue("brief"), EPHEMERAL)]])],
  ]);
  return {
    function: (name) => functions.get(name),
    resolve: ({ root }) => roots.has(root) && { value: roots.get(root), used: 0 },
  };
}
