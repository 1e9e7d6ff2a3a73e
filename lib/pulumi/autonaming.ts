/** The setting `pulumi:autonaming`: which name a plugin is to give an object whose program gives it none. */
import { createHash } from "node:crypto";
import type { Subject } from "../engine/provider.ts";
import { CairnError } from "../model/errors.ts";
import { packageOf, parseUrn } from "../model/urn.ts";
import { containsSecret, getKey, isMap, type PropertyMap, reveal, type Value } from "../model/value.ts";

export interface Naming {
  /** For `Check`. */
  autonaming: { proposedName?: string; mode: number };
  /** Whether a replacement gets the same name, so that the old object must go first. */
  repeats: boolean;
  /** Whether it was asked for so pointedly that a plugin which can't follow it is worth a warning. */
  pointed: boolean;
}

/** Undefined leaves the name to the plugin. `seed` is the resource's own. */
export type Namer = (subject: Subject, seed: string) => Naming | undefined;

type Rule = { mode: "default" | "verbatim" | "disabled" } | { pattern: string; enforce: boolean };

const KEY = "pulumi:autonaming";
const MODE = { propose: 0, enforce: 1, disable: 2 };
const [DIGITS, LETTERS] = ["0123456789", "abcdefghijklmnopqrstuvwxyz"];
const ALPHABETS: Record<string, string> = {
  hex: `${DIGITS}abcdef`,
  alphanum: LETTERS + DIGITS,
  string: LETTERS,
  num: DIGITS,
};
const RANDOM = /\$\{(?:uuid|(hex|alphanum|string|num)\((\d{1,3})\))\}/g;

/**
 * The namer that a stack's config asks for, if it asks for one. `organization` is for patterns.
 * @throws `invalid_config`
 */
export function namerFrom(config: PropertyMap, organization: string): Namer | undefined {
  const setting = getKey(config, KEY);
  if (setting === undefined) return undefined;
  const top = section(parsed(reveal(setting)), KEY, "providers");
  const rules = new Map([["", ruleOf(top, KEY)]]);
  for (const [pkg, value] of Object.entries(mapAt(top.providers, `${KEY}.providers`))) {
    const where = `${KEY}.providers.${pkg}`;
    const provider = section(value, where, "resources");
    rules.set(pkg, ruleOf(provider, where) ?? rules.get(""));
    for (const [type, each] of Object.entries(mapAt(provider.resources, `${where}.resources`))) {
      const at = `${where}.resources.${type}`;
      rules.set(type, ruleOf(section(each, at), at) ?? refuse(at, "needs a mode or a pattern"));
    }
  }
  return ({ urn, type }, seed) => {
    const own = rules.get(type) ?? rules.get(packageOf(type));
    const rule = own ?? rules.get("");
    const { name, project, stack } = parseUrn(urn);
    if (!rule) return undefined;
    if ("mode" in rule) {
      if (rule.mode === "default") return undefined;
      const autonaming = rule.mode === "verbatim" ? { proposedName: name, mode: MODE.enforce } : { mode: MODE.disable };
      return { autonaming, repeats: true, pointed: own !== undefined };
    }
    const facts: Record<string, string> = { name, project, stack, organization };
    const randomized = withRandomParts(rule.pattern, seed);
    const proposedName = randomized.replace(
      /\$\{(?:(name|project|stack|organization)|config\.([^}]+))\}/g,
      (_, fact, key) => facts[fact] ?? configAt(config, project, key),
    );
    const autonaming = { proposedName, mode: rule.enforce ? MODE.enforce : MODE.propose };
    return { autonaming, repeats: randomized === rule.pattern, pointed: rule.enforce || own !== undefined };
  };
}

/** `config set` without `--path` stores a map as its JSON. */
function parsed(setting: Value): Value {
  try {
    return typeof setting === "string" ? JSON.parse(setting) : setting;
  } catch {
    return setting;
  }
}

function mapAt(value: Value | undefined, where: string): PropertyMap {
  return isMap(value) ? value : value == null ? {} : refuse(where, "must be a map");
}

function section(value: Value, where: string, ...more: string[]): PropertyMap {
  const keys = ["mode", "pattern", "enforce", ...more];
  const map = mapAt(value, where);
  const stray = Object.keys(map).find((key) => !keys.includes(key));
  return stray === undefined ? map : refuse(where, `has no key ${stray}: its keys are ${keys.join(", ")}`);
}

function ruleOf({ mode, pattern, enforce }: PropertyMap, where: string): Rule | undefined {
  if (mode !== undefined && (pattern ?? enforce) !== undefined) refuse(where, "takes a mode or a pattern, not both");
  if (pattern !== undefined) return { pattern: String(pattern), enforce: String(enforce) === "true" };
  if (enforce !== undefined) refuse(where, "has enforce, which needs a pattern");
  if (mode === undefined) return undefined;
  if (mode === "default" || mode === "verbatim" || mode === "disabled") return { mode };
  return refuse(where, `has the mode ${JSON.stringify(mode)}: the modes are default, verbatim and disabled`);
}

/** They follow from the seed, so that a plan and its apply propose the same name. */
function withRandomParts(pattern: string, seed: string): string {
  return pattern.replace(RANDOM, (_, kind: string | undefined, length: string | undefined, offset: number) => {
    const alphabet = ALPHABETS[kind ?? "hex"] ?? "";
    const count = Number(length ?? 32);
    const bytes = createHash("shake256", { outputLength: count + 1 })
      .update(`${seed} ${offset}`)
      .digest();
    const text = [...bytes.subarray(0, count)].map((byte) => alphabet[byte % alphabet.length]).join("");
    return kind ? text : text.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  });
}

function configAt(config: PropertyMap, project: string, path: string): string {
  const [key, ...steps] = path.split(".");
  let value = getKey(config, `${project}:${key}`);
  for (const step of steps)
    if (isMap(value) || !containsSecret(value)) value = isMap(value) ? getKey(value, step) : undefined;
  if (value === undefined) refuse(KEY, `has a pattern that names the config ${path}, which is not set`);
  if (containsSecret(value)) refuse(KEY, `has a pattern that names the config ${path}, which is secret`);
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

function refuse(where: string, fault: string): never {
  throw new CairnError({ code: "invalid_config", message: `${where} ${fault}` });
}
