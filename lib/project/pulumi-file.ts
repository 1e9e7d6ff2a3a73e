import { existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isMap } from "../model/value.ts";
import { readName } from "./cairn-file.ts";
import { configValue, notAKey, qualifyKey } from "./config-value.ts";
import { Fields } from "./fields.ts";
import { readJsonFile } from "./json.ts";
import { type ConfigDeclaration, type ConfigType, DEFAULT_BACKEND, type Project } from "./project.ts";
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
  const project: Project = {
    name,
    flavor: "pulumi",
    root,
    filesDir: root,
    configDir: resolve(root, fields.text(top("stackConfigDir"), "stackConfigDir") ?? configDir ?? "."),
    file: path,
    main: entryFile(resolve(root, fields.text(top("main"), "main") ?? ".")),
    backend: DEFAULT_BACKEND,
    include: [],
    providers: Object.create(null),
    runtime: readRuntime(fields, top("runtime")),
    nodeOptions: readNodeOptions(fields, top("runtime")),
    config: readDeclarations(fields, name, configDir === undefined ? config : undefined),
    pluginDirs: readPluginDirs(fields, root, top("plugins")),
  };
  fields.finish();
  return project;
}

function readRuntime(fields: Fields, node: YamlNode | undefined): Project["runtime"] {
  const name = fields.text(node?.kind === "map" ? node.entries.get("name")?.value : node, "runtime");
  if (name === "nodejs") return "nodejs";
  if (node && name !== undefined && name !== "bun") {
    fields.fail(node.offset, `the runtime is ${JSON.stringify(name)}, and Cairn runs only TypeScript and JavaScript`);
  }
  return "cairn";
}

function readNodeOptions(fields: Fields, node: YamlNode | undefined): Project["nodeOptions"] {
  if (node?.kind !== "map") return undefined;
  const options = fields.entries(node.entries.get("options")?.value, "runtime.options");
  const text = (key: string): string | undefined => fields.text(options.get(key)?.value, `runtime.options.${key}`);
  const words = text("nodeargs")?.match(/(?:[^\s"']|"[^"]*"|'[^']*')+/g);
  return {
    typescript: text("typescript")?.toLowerCase() !== "false",
    tsconfig: text("tsconfig"),
    args: words?.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2")),
  };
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
