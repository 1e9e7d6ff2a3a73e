import { existsSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { isMap } from "../model/value.ts";
import { readName } from "./cairn-file.ts";
import { configValue, notAKey, qualifyKey } from "./config-value.ts";
import { Fields } from "./fields.ts";
import { readJsonFile } from "./json.ts";
import { type ConfigDeclaration, type ConfigType, DEFAULT_BACKEND, type Project } from "./project.ts";
import { checkPulumiVersion, entryIn, readRuntime } from "./runtime.ts";
import type { YamlFile, YamlNode } from "./yaml.ts";

const TYPES = ["string", "integer", "boolean", "array", "object"] as const;
/** Node tries `.js` first, so that is what Pulumi has been running. */
const EXTENSIONS = [".js", ".ts", ".mts", ".mjs", ".cts", ".cjs"];

/**
 * Reads `Pulumi.yaml`. Like Pulumi, it lets unknown keys pass. `backend` is among them: it names Pulumi's own
 * state, which Cairn must not write to.
 * @throws `invalid_project`
 */
export function parsePulumiFile(file: YamlFile, path: string): Project {
  const fields = new Fields(file, "invalid_project");
  const entries = fields.entries(file.root, file.name);
  const top = (key: string): YamlNode | undefined => entries.get(key)?.value;
  const root = dirname(path);
  const name = readName(fields, top("name"));
  // Older projects give the directory of the stack files as `config`.
  const config = top("config");
  const configDir = config?.kind === "scalar" ? fields.text(config, "config") : undefined;
  const runtime = readRuntime(fields, top("runtime"));
  const main = resolve(root, fields.text(top("main"), "main") ?? ".");
  checkPulumiVersion(fields, top("requiredPulumiVersion"));
  const project: Project = {
    name,
    flavor: "pulumi",
    root,
    filesDir: root,
    configDir: resolve(root, fields.text(top("stackConfigDir"), "stackConfigDir") ?? configDir ?? "."),
    file: path,
    main: runtime.language ? entryIn(runtime.language.name, main) : entryFile(main),
    workDir: relative(root, [main, dirname(main)].find(isDirectory) ?? root),
    backend: DEFAULT_BACKEND,
    include: [],
    providers: Object.create(null),
    ...runtime,
    config: readDeclarations(fields, name, configDir === undefined ? config : undefined),
    pluginDirs: new Map([
      ...readPackageDirs(fields, root, top("packages")),
      ...readPluginDirs(fields, root, top("plugins")),
    ]),
  };
  fields.finish();
  return project;
}

/** The file that Node would load for a path: a directory stands for its package's `main`, or its index. */
function entryFile(path: string): string {
  if (!isDirectory(path)) return sourceFile(path) ?? path;
  const manifest = readJsonFile(join(path, "package.json"), "package.json");
  const main = isMap(manifest) && typeof manifest.main === "string" ? resolve(path, manifest.main) : undefined;
  const candidates = main === undefined ? [] : [main, join(main, "index")];
  return [...candidates, join(path, "index")].map(sourceFile).find(Boolean) ?? join(path, "index.ts");
}

function sourceFile(path: string): string | undefined {
  return ["", ...EXTENSIONS]
    .map((extension) => path + extension)
    .find((file) => existsSync(file) && !isDirectory(file));
}

function isDirectory(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function readDeclarations(fields: Fields, project: string, node?: YamlNode): Map<string, ConfigDeclaration> {
  const declarations = new Map<string, ConfigDeclaration>();
  for (const [written, { keyOffset, value }] of fields.entries(node, "config")) {
    const key = qualifyKey(project, written) ?? fields.fail(keyOffset, notAKey(written));
    if (key === undefined) continue;
    if (value.kind !== "map") {
      declarations.set(key, { default: configValue(value), secret: false });
      continue;
    }
    const what = `the config key ${JSON.stringify(written)}`;
    const keys = ["type", "items", "description", "default", "value", "secret"] as const;
    const nodes = fields.record(value, what, keys, 'A map that is the value itself goes under "value".');
    if (nodes.default && nodes.value) fields.fail(keyOffset, `${what} has both a default and a value`);
    const preset = nodes.default ?? nodes.value;
    const secret = fields.text(nodes.secret, "secret") === "true";
    declarations.set(key, { ...readType(fields, value), default: preset && configValue(preset), secret });
  }
  return declarations;
}

function readType(fields: Fields, node: YamlNode): ConfigType {
  const entries = fields.entries(node, "items");
  const [typeNode, items] = [entries.get("type")?.value, entries.get("items")?.value];
  const written = fields.text(typeNode, "type");
  const type = TYPES.find((each) => each === written);
  if (typeNode && written !== undefined && !type) {
    fields.fail(typeNode.offset, `${JSON.stringify(written)} is not a config type`, `They are ${TYPES.join(", ")}.`);
  }
  return { type, items: items && readType(fields, items) };
}

function readPluginDirs(fields: Fields, root: string, node: YamlNode | undefined): Map<string, string> {
  const dirs = new Map<string, string>();
  for (const item of fields.items(fields.entries(node, "plugins").get("providers")?.value)) {
    const nodes = fields.record(item, "a plugin", ["name", "version", "path"]);
    const [name, path] = [fields.text(nodes.name, "name"), fields.text(nodes.path, "path")];
    if (name === undefined || path === undefined) fields.fail(item.offset, "a plugin needs a name and a path");
    else dirs.set(name, resolve(root, path));
  }
  return dirs;
}

/** The entries of `packages` that are plugins on this machine, as `pulumi package add ./path` writes them. */
function readPackageDirs(fields: Fields, root: string, node: YamlNode | undefined): [string, string][] {
  return [...fields.entries(node, "packages")].flatMap(([name, { value }]): [string, string][] => {
    const source = fields.text(value.kind === "map" ? value.entries.get("source")?.value : value, "a package's source");
    if (source === undefined || !/^\.{0,2}\//.test(source)) return [];
    const path = resolve(root, source.replace(/@[^/]*$/, ""));
    return [[name, isDirectory(path) ? path : dirname(path)]];
  });
}
