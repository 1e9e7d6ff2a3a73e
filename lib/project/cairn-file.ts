import { dirname, resolve } from "node:path";
import { Fields } from "./fields.ts";
import { readModules } from "./module-spec.ts";
import { DEFAULT_BACKEND, nameFault, type Project } from "./project.ts";
import { type ProviderSpec, packageNameFault, parseProviderSpec } from "./provider-spec.ts";
import { withRequired } from "./required-config.ts";
import { entryIn, readRuntime } from "./runtime.ts";
import { readSharedConfig } from "./shared-config.ts";
import { isTerraformRoot } from "./terraform-root.ts";
import type { YamlFile, YamlNode } from "./yaml.ts";

const KEYS = [
  "name",
  "description",
  "main",
  "runtime",
  "include",
  "backend",
  "encrypt",
  "requiredConfig",
  "requiredSecrets",
  "providers",
  "modules",
  "policies",
  "config",
] as const;

/** @throws `invalid_project` */
export function parseCairnFile(file: YamlFile, path: string): Project {
  const fields = new Fields(file, "invalid_project");
  const top = fields.record(file.root, file.name, KEYS);
  const root = dirname(path);
  const name = readName(fields, top.name);
  const runtime = readRuntime(fields, top.runtime);
  const main = fields.text(top.main, "main");
  const project: Project = {
    name,
    flavor: "cairn",
    root,
    filesDir: root,
    configDir: root,
    file: path,
    main: runtime.language
      ? entryIn(runtime.language.name, resolve(root, main ?? "."))
      : resolve(root, main ?? "index.ts"),
    backend: fields.text(top.backend, "backend") ?? DEFAULT_BACKEND,
    encrypt: readEncrypt(fields, top.encrypt),
    include: fields.texts(top.include, "include"),
    policies: fields.texts(top.policies, "policies"),
    providers: readProviders(fields, top.providers),
    modules: readModules(fields, top.modules),
    ...runtime,
    config: withRequired(
      readSharedConfig(fields, name, top.config),
      fields,
      name,
      top.requiredConfig,
      top.requiredSecrets,
    ),
  };
  fields.finish();
  return top.main && isTerraformRoot(project.main) ? { ...project, terraformRoot: project.main } : project;
}

export function readName(fields: Fields, node: YamlNode | undefined): string {
  if (!node) fields.fail(0, `${fields.file.name} has no name`, 'Add a line such as "name: site".');
  const name = fields.text(node, "name");
  const fault = name === undefined ? undefined : nameFault("project", name);
  if (node && fault) fields.fail(node.offset, fault);
  return name ?? "";
}

function readEncrypt(fields: Fields, node: YamlNode | undefined): Project["encrypt"] {
  const text = fields.text(node, "encrypt");
  if (!node || text === undefined || text === "all" || text === "secrets") return text as Project["encrypt"];
  return fields.fail(node.offset, `encrypt is "all" or "secrets", not ${JSON.stringify(text)}`);
}

function readProviders(fields: Fields, node: YamlNode | undefined): Record<string, ProviderSpec> {
  const providers: Record<string, ProviderSpec> = Object.create(null);
  for (const [name, { keyOffset, value }] of fields.entries(node, "providers")) {
    const fault = packageNameFault(name);
    const spec = fault ? fields.fail(keyOffset, fault) : readProvider(fields, name, keyOffset, value);
    if (spec) providers[name] = spec;
  }
  return providers;
}

function readProvider(fields: Fields, name: string, offset: number, node: YamlNode): ProviderSpec | undefined {
  const what = `the provider ${JSON.stringify(name)}`;
  const nodes: Partial<Record<"source" | "version" | "url" | "parallel", YamlNode>> =
    node.kind === "scalar" ? { source: node } : fields.record(node, what, ["source", "version", "url", "parallel"]);
  const source = fields.text(nodes.source, "source");
  if (source === undefined) {
    return fields.fail(offset, `${what} has no source`, `Write it like "${name}: { source: hashicorp/${name} }".`);
  }
  const version = fields.text(nodes.version, "version");
  const spec = parseProviderSpec({ source, version, url: fields.text(nodes.url, "url") });
  if (!("kind" in spec)) return fields.fail(nodes[spec.field]?.offset ?? offset, spec.message, spec.hint);
  const parallel = fields.text(nodes.parallel, "parallel");
  if (parallel === undefined) return spec;
  if (/^[1-9]\d*$/.test(parallel)) return { ...spec, parallel: Number(parallel) };
  return fields.fail(nodes.parallel?.offset ?? offset, "parallel must be a whole number above 0");
}
