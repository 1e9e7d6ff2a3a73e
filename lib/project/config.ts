import { CairnError, type Problem, throwProblems } from "../model/errors.ts";
import { PROVIDER_KINDS } from "../model/provider-kinds.ts";
import {
  containsSecret,
  isMap,
  isSecret,
  type PropertyMap,
  reveal,
  secret,
  setKey,
  someValue,
  type Value,
} from "../model/value.ts";
import type { ConfigEntry, ConfigFile } from "./config-file.ts";
import { type ConfigKeys, openEntries } from "./config-secrets.ts";
import { configText, isSecure, maskedSecure, requireKey } from "./config-value.ts";
import type { ConfigType, Project } from "./project.ts";
import { overlaid, storedValue, visibleEntries } from "./site-config.ts";
import { placeOf } from "./text-file.ts";

/** A stack's config for one run. It is plain JSON. */
export interface StackConfig {
  /** By full key: text, a list or a map, with secrets opened and marked. */
  values: PropertyMap;
  /** Why no program may run with it. Commands that run none can go on. */
  problems: Problem[];
}

/**
 * The project's defaults, under the stack's file, under `overrides` (each `KEY=VALUE`, as given to `-c`).
 * The keyring learns the file's wrapped key.
 * @throws `invalid_config_key`, and what opening a secret throws.
 */
export async function openConfig(
  project: Project,
  file: ConfigFile,
  options: ConfigKeys & { overrides?: string[] },
): Promise<StackConfig> {
  const opened = new Map<string, Value>();
  const visible = visibleEntries(file);
  // A site that overrides all the bundle's secrets has no use for its key, and may not be able to open it.
  const hasEncrypted = (entries: Iterable<ConfigEntry>): boolean =>
    [...entries].some(({ value }) => someValue(value, isSecure));
  const layers = [[file, file.entries] as const, ...(file.under ? [[file.under, visible] as const] : [])];
  for (const [layer, entries] of layers) {
    const key = !file.under || hasEncrypted(entries.values()) ? layer.key : undefined;
    const values = await openEntries({ ...layer, key }, [...entries.values()], options);
    for (const [index, name] of [...entries.keys()].entries()) {
      const [value = null, above] = [values[index], opened.get(name)];
      opened.set(name, above === undefined ? value : overlaid(value, above));
    }
  }
  return layered(project, file, opened, options.overrides);
}

/** Like {@link openConfig}, with no key needed: each encrypted value reads as a secret that holds the mask. */
export function maskedConfig(project: Project, file: ConfigFile, overrides?: string[]): StackConfig {
  const keys = [...file.entries.keys(), ...(file.under?.entries.keys() ?? [])];
  const values = new Map(keys.map((key) => [key, maskedSecure(storedValue(file, key) ?? null)]));
  return layered(project, file, values, overrides);
}

function layered(project: Project, file: ConfigFile, opened: Map<string, Value>, typed: string[] = []): StackConfig {
  const overrides = typed.map((text) => parseOverride(project, text));
  const values: PropertyMap = {};
  for (const [key, declared] of project.config) if (declared.default !== undefined) values[key] = declared.default;
  for (const [key, value] of opened) values[key] = value;
  // What stands in for a secret is one too.
  for (const [key, text] of overrides) values[key] = containsSecret(values[key]) ? secret(text) : text;
  for (const [key, declared] of project.config) {
    const value = values[key];
    if (declared.secret && value !== undefined && !containsSecret(value)) values[key] = secret(value);
  }
  return { values, problems: configProblems(project, file, values) };
}

function parseOverride(project: Project, text: string): [string, string] {
  const split = text.indexOf("=");
  if (split > 0) return [requireKey(project.name, text.slice(0, split)), text.slice(split + 1)];
  throw new CairnError({
    code: "invalid_config_key",
    message: "-c takes KEY=VALUE",
    hint: "Write it like -c user=app.",
  });
}

function configProblems(project: Project, file: ConfigFile, values: PropertyMap): Problem[] {
  const problems: Problem[] = [];
  const { yaml, pulumi } = file.under ?? file;
  if (pulumi.environment !== undefined) {
    problems.push({
      code: "invalid_config",
      message: `${yaml.name} takes config from a Pulumi ESC environment, which Cairn can't read`,
      at: placeOf(yaml, pulumi.environment),
      hint: 'Set those values with "cairn config set", and remove the "environment" section.',
    });
  }
  for (const [key, declared] of project.config) {
    const value = values[key];
    if (value === undefined) {
      const hint = `Run "cairn config set ${declared.secret ? `--secret ${key}` : `${key} VALUE`}".`;
      problems.push({ code: "config_missing", message: `the project needs the config key ${key}`, hint });
    } else if (!fits(reveal(value), declared, true)) {
      const entry = file.entries.get(key);
      const at = entry && placeOf(file.yaml, entry.offset);
      problems.push({ code: "invalid_config", message: `the config key ${key} must be ${describe(declared)}`, at });
    }
  }
  return problems;
}

/** At the top, every value may be text: a list or a map from `-c` is JSON. */
function fits(value: Value, { type, items }: ConfigType, top: boolean): boolean {
  const structured = typeof value === "object";
  switch (type) {
    case undefined:
      return true;
    case "string":
      return !structured;
    case "integer":
      return !structured && /^[-+]?\d+$/.test(String(value));
    case "boolean":
      return !structured && /^(true|false)$/.test(String(value));
    case "object":
      return isMap(top ? fromJson(value) : value);
    case "array": {
      const list = top ? fromJson(value) : value;
      return Array.isArray(list) && list.every((item) => !items || fits(item, items, false));
    }
  }
}

function fromJson(value: Value): Value {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}

function describe({ type, items }: ConfigType): string {
  return `${/^[aio]/.test(type ?? "") ? "an" : "a"} ${type}${items?.type ? `, each item ${describe(items)}` : ""}`;
}

/**
 * The config as a program receives it.
 * @throws the config's problems.
 */
export function programConfig(config: StackConfig): { config: Record<string, string>; secretConfigKeys: string[] } {
  throwProblems(config.problems);
  const entries = Object.entries(config.values);
  return {
    config: Object.fromEntries(entries.map(([key, value]) => [key, configText(value)])),
    secretConfigKeys: entries.filter(([, value]) => containsSecret(value)).map(([key]) => key),
  };
}

/** For each list or map that is secret only in part, the values of those parts. */
export function secretParts({ values }: StackConfig): Record<string, Value[]> {
  const partsOf = (value: Value): Value[] =>
    isSecret(value)
      ? [reveal(value)]
      : typeof value === "object" && value !== null
        ? Object.values(value).flatMap(partsOf)
        : [];
  const partly = Object.entries(values).filter(([, value]) => !isSecret(value) && containsSecret(value));
  return Object.fromEntries(partly.map(([key, value]) => [key, partsOf(value)]));
}

/**
 * The inputs of a package's default instance: its `<pkg>:<attribute>` keys. A single value is always text, which
 * the provider converts. A Pulumi plugin gets lists and maps as JSON text too, as it does from Pulumi.
 */
export function providerConfig(project: Project, config: StackConfig, pkg: string): PropertyMap {
  const inputs: PropertyMap = {};
  if (pkg === "builtin") return inputs;
  const asText = PROVIDER_KINDS[project.providers[pkg]?.kind ?? "pulumi"].configAsText;
  for (const [key, value] of Object.entries(config.values)) {
    if (!key.startsWith(`${pkg}:`)) continue;
    const text = asText && (containsSecret(value) ? secret(configText(value)) : configText(value));
    setKey(inputs, key.slice(pkg.length + 1), text === false ? value : text);
  }
  return inputs;
}
