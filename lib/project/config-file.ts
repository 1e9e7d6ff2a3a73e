import { existsSync, readdirSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { CairnError } from "../model/errors.ts";
import type { Value } from "../model/value.ts";
import { parseWrappedKey, type WrappedKey } from "../secrets/wrapped-key.ts";
import { configValue, notAKey, qualifyKey } from "./config-value.ts";
import { Fields } from "./fields.ts";
import { nameFault, type Project } from "./project.ts";
import { PLAIN_STYLE } from "./text-file.ts";
import { isEmpty, parseYaml, readYamlFile, type YamlFile } from "./yaml.ts";

const FORMAT = 1;
const CAIRN_KEYS = ["format", "config", "wrappedKey"] as const;
const PULUMI_KEYS = [...CAIRN_KEYS, "secretsprovider", "encryptedkey", "encryptionsalt", "environment"] as const;

/** A stack's config file as it stands, with its secrets encrypted. One that does not exist reads as empty. */
export interface ConfigFile {
  path: string;
  exists: boolean;
  yaml: YamlFile;
  /** By full key, in the file's order. */
  entries: Map<string, ConfigEntry>;
  /** The key that opens the secrets that Cairn encrypted. */
  key?: WrappedKey;
  /** What only Pulumi writes. `environment` is the place of its imports from Pulumi ESC. */
  pulumi: { salt?: string; secretsProvider?: string; encryptedKey?: string; environment?: number };
  /** In a bundle this file is the site's, and lies above the one that the bundle carries. */
  under?: ConfigFile;
}

export interface ConfigEntry {
  /** The key as the file spells it. */
  written: string;
  offset: number;
  value: Value;
}

function prefixOf(project: Project): string {
  return project.flavor === "pulumi" ? "Pulumi." : "cairn.";
}

/**
 * Where the stack's config is, or would be.
 * @throws `invalid_stack_name`; `invalid_config` for a file that is meant for the stack and would not be read.
 */
export function configPath(project: Project, stack: string): string {
  const fault = nameFault("stack", stack);
  if (fault) throw new CairnError({ code: "invalid_stack_name", message: fault });
  const base = join(project.configDir, prefixOf(project) + stack);
  const [path = `${base}.yaml`, twin] = [`${base}.yaml`, `${base}.yml`].filter((each) => existsSync(each));
  const stray =
    twin ?? (existsSync(path) ? undefined : [`${path}.txt`, `${base}.YAML`].find((each) => existsSync(each)));
  if (stray === undefined || (twin && project.flavor === "pulumi")) return path;
  const message = `${basename(stray)} would be ignored: the stack's config is read from ${basename(path)}`;
  throw new CairnError({
    code: "invalid_config",
    message,
    hint: twin ? "Merge the two files into one." : "Rename it.",
  });
}

/** The stacks that have a config file, sorted. */
export function configuredStacks(project: Project): string[] {
  const directories = [project.configDir, project.bundle?.configDir ?? []].flat().filter((path) => existsSync(path));
  const pattern = project.flavor === "pulumi" ? /^Pulumi\.(.+)\.ya?ml$/ : /^cairn\.(.+)\.ya?ml$/;
  const names = directories.flatMap((path) => readdirSync(path)).flatMap((file) => pattern.exec(file)?.[1] ?? []);
  return [...new Set(names)].filter((name) => !nameFault("stack", name)).sort();
}

/** @throws `invalid_yaml`, `invalid_config`, `key_damaged` */
export function readConfigFile(project: Project, stack: string): ConfigFile {
  const { bundle, filesDir } = project;
  if (!bundle) return readFileAt(project, configPath(project, stack), filesDir);
  const under = readFileAt(project, configPath({ ...project, configDir: bundle.configDir }, stack), filesDir);
  const site = readFileAt(project, configPath(project, stack), bundle.site);
  return { ...site, exists: site.exists || under.exists, key: site.key ?? under.key, under };
}

/** Messages name the file from `home`. */
function readFileAt(project: Project, path: string, home: string): ConfigFile {
  const name = relative(home, path);
  const found = readYamlFile(path, name);
  const yaml = found ?? parseYaml({ name, text: "", style: PLAIN_STYLE });
  const fields = new Fields(yaml, "invalid_config");
  fields.checkFormat(FORMAT);
  const keys = project.flavor === "pulumi" ? PULUMI_KEYS : CAIRN_KEYS;
  const top = fields.record<(typeof PULUMI_KEYS)[number]>(yaml.root, name, keys, 'Values go under "config:".');
  const entries = new Map<string, ConfigEntry>();
  for (const [written, { keyOffset, value }] of fields.entries(top.config, "config")) {
    const key = qualifyKey(project.name, written) ?? fields.fail(keyOffset, notAKey(written));
    if (key === undefined) continue;
    const twin = entries.get(key)?.written;
    if (twin !== undefined) fields.fail(keyOffset, `duplicate key: "${written}" and "${twin}" are the same key`);
    entries.set(key, { written, offset: keyOffset, value: configValue(value) });
  }
  const wrapped = fields.text(top.wrappedKey, "wrappedKey");
  const pulumi = {
    salt: fields.text(top.encryptionsalt, "encryptionsalt"),
    secretsProvider: fields.text(top.secretsprovider, "secretsprovider"),
    encryptedKey: fields.text(top.encryptedkey, "encryptedkey"),
    environment: fields.items(top.environment).find((item) => !isEmpty(item))?.offset,
  };
  fields.finish();
  const key = wrapped === undefined ? undefined : parseWrappedKey(wrapped, name);
  return { path, exists: found !== undefined, yaml, entries, key, pulumi };
}
