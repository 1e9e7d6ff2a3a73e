/** The `modules` of `cairn.lock`. A mirror's index lists the same pins. */
import { CairnError } from "../model/errors.ts";
import type { Fields } from "../project/fields.ts";
import { isVersion, satisfies } from "../project/versions.ts";
import type { YamlNode } from "../project/yaml.ts";
import { type Hash, isHash } from "./hashes.ts";

export interface ModulePin {
  /** The package's `id`. */
  source: string;
  /** The call's own, for a registry's module. Two calls may need two versions. */
  constraint?: string;
  version?: string;
  commit?: string;
  /** Where in the package its source says that the module starts. It may hold `*`. */
  subdir?: string;
  /** Of all the package's files. */
  hash: Hash;
}

/** By {@link pinKey}. */
export type ModulePins = Map<string, ModulePin>;

const FIELDS = ["source", "constraint", "version", "commit", "subdir", "hash"] as const;

export function pinKey({ source, constraint }: Pick<ModulePin, "source" | "constraint">): string {
  return constraint === undefined ? source : `${source} ${constraint}`;
}

/** Whether the pin is of this package, at a version that the call allows. */
export function fits(pin: ModulePin, source: string, constraint: string | undefined): boolean {
  return pin.source === source && (pin.version === undefined || satisfies(pin.version, constraint));
}

/** Undefined unless every field is well formed. */
export function toPin(field: (name: (typeof FIELDS)[number]) => unknown): ModulePin | undefined {
  const given = FIELDS.map((name) => [name, field(name) ?? undefined]).filter(([, value]) => value !== undefined);
  if (given.some(([, value]) => typeof value !== "string")) return undefined;
  const pin: Partial<ModulePin> = Object.fromEntries(given);
  const { source, hash = "", version, commit, subdir = "" } = pin;
  const wellFormed =
    hash.startsWith("h1:") &&
    isHash(hash) &&
    (version === undefined || isVersion(version)) &&
    (commit === undefined || /^[\da-f]{40,64}$/.test(commit)) &&
    !subdir.split("/").includes("..");
  return source && wellFormed ? { ...pin, source, hash } : undefined;
}

export function readModulePins(fields: Fields, node: YamlNode | undefined, hint: string): ModulePins {
  const pins: ModulePins = new Map();
  for (const [key, { keyOffset, value }] of fields.entries(node, "modules")) {
    const nodes = fields.record(value, key, FIELDS);
    const pin = toPin((name) => fields.text(nodes[name], name));
    if (pin) pins.set(pinKey(pin), pin);
    else fields.fail(keyOffset, `the pin of the module ${key} is damaged`, hint);
  }
  return pins;
}

export function formatModulePins(pins: ModulePins): string[] {
  const lines = [...pins]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([key, pin]) => [
      `  ${JSON.stringify(key)}:`,
      ...FIELDS.flatMap((name) => (pin[name] === undefined ? [] : `    ${name}: ${JSON.stringify(pin[name])}`)),
    ]);
  return lines.length > 0 ? ["modules:", ...lines] : [];
}

/** @throws `hash_mismatch` */
export function checkModuleHash(pin: ModulePin, actual: Hash, from: string): void {
  if (actual === pin.hash) return;
  throw new CairnError({
    code: "hash_mismatch",
    message: `hash mismatch: the module ${[pin.source, pin.version].join(" ").trim()} from ${from} has the hash ${actual}, and ${pin.hash} is expected`,
    hint: 'Nothing was installed. If its source changed on purpose, run "cairn provider install --upgrade".',
  });
}
