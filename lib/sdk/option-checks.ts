/** What is checked of a resource's arguments. Programs are not type-checked before they run. */
import type { ErrorCode } from "../model/error-codes.ts";
import type { Problem } from "../model/errors.ts";
import { didYouMean } from "../model/suggest.ts";
import { shortType } from "../model/urn.ts";
import { SdkError } from "./errors.ts";
import { isOutput, isResource } from "./marks.ts";
import type { ComponentResourceOptions, ResourceOptions } from "./option-types.ts";
import type { Site } from "./place.ts";
import type { ProviderResource } from "./resource.ts";
import { currentStore, placeOf } from "./store.ts";

type Rule = [accepts: (value: unknown) => boolean, expected: string];

const isProvider = (value: unknown): boolean => isResource(value) && "getPackage" in value;
const isText = (value: unknown): boolean => typeof value === "string";
const isFunction = (value: unknown): boolean => typeof value === "function";
const isObject = (value: unknown): boolean => typeof value === "object";
const listOf =
  (accepts: Rule[0]): Rule[0] =>
  (value) =>
    Array.isArray(value) && value.every(accepts);

const ANYTHING: Rule = [() => true, ""];
const FLAG: Rule = [(value) => typeof value === "boolean", "true or false"];
const TEXT: Rule = [isText, "a string"];
const PATHS: Rule = [listOf(isText), "an array of strings"];
const FUNCTIONS: Rule = [listOf(isFunction), "an array of functions"];
const RESOURCE: Rule = [isResource, "a resource"];

const RULES = new Map<string, Rule>([
  ["parent", RESOURCE],
  ["deletedWith", RESOURCE],
  ["provider", [isProvider, "a provider instance"]],
  [
    "providers",
    [
      (value) => isObject(value) && Object.values(value as object).every(isProvider),
      "an array or a map of provider instances",
    ],
  ],
  ["protect", FLAG],
  ["retainOnDelete", FLAG],
  ["deleteBeforeReplace", FLAG],
  ["ignoreChanges", PATHS],
  ["replaceOnChanges", PATHS],
  ["additionalSecretOutputs", PATHS],
  ["aliases", [Array.isArray, "an array"]],
  ["transformations", FUNCTIONS],
  ["transforms", FUNCTIONS],
  ["customTimeouts", [isObject, "an object"]],
  ["hooks", [isObject, "an object"]],
  ["retry", [isObject, 'an object such as { attempts: 3, delay: "5s" }']],
  ["import", TEXT],
  ["createIfMissing", FLAG],
  ["urn", TEXT],
  ["version", TEXT],
  ["pluginDownloadURL", TEXT],
  ["replaceWith", [listOf(isResource), "an array of resources"]],
  ["hideDiffs", PATHS],
  ["envVarMappings", [(value) => isObject(value) && Object.values(value as object).every(isText), "a map of strings"]],
  ["replacementTrigger", ANYTHING],
  ["dependsOn", ANYTHING],
  ["id", ANYTHING],
]);

/** Pulumi's options that change what is done, and that the engine lacks. Ignoring one would be a wrong plan. */
const LACKING = new Map([["stateMigrations", "Use aliases, or cairn state mv."]]);

/** @throws `invalid_resource`, `invalid_option` or `unsupported` */
export function checkOptions(type: unknown, name: unknown, props: unknown, opts: ResourceOptions, site?: Site): void {
  const refuse: (problem: Problem) => never = (problem) => {
    throw new SdkError({ ...problem, at: placeOf(currentStore(), site) });
  };
  if (typeof type !== "string" || type === "") {
    refuse({ code: "invalid_resource", message: "a resource needs a type token as a string" });
  }
  if (typeof name !== "string" || name === "") {
    const message = `${shortType(type)} needs a name as its first argument: a string that is not empty`;
    const hint = isOutput(name) ? "A name must be known in a plan, so it can't be an Output." : undefined;
    refuse({ code: "invalid_resource", message, hint });
  }
  const fail = (code: ErrorCode, cause: string, hint?: string): never =>
    refuse({ code, message: `${shortType(type)} ${JSON.stringify(name)}: ${cause}`, hint });
  if (typeof props !== "object") fail("invalid_resource", "its inputs must be an object");
  for (const [key, value] of Object.entries(opts)) {
    if (value === undefined || value === null) continue;
    const rule = RULES.get(key);
    if (rule) {
      if (!rule[0](value)) fail("invalid_option", `the option ${key} must be ${rule[1]}`);
    } else if (LACKING.has(key)) {
      if (!Array.isArray(value) || value.length > 0)
        fail("unsupported", `Cairn has no option ${key}`, LACKING.get(key));
    } else {
      // Components often pass on options with fields of their own, such as `project`, so a near miss is refused only
      // if its value would do for the option that it resembles.
      const fitting = [...RULES].filter(([, [accepts]]) => accepts(value)).map(([option]) => option);
      const hint = key.length > 4 ? didYouMean(key, fitting) : undefined;
      if (hint) fail("invalid_option", `there is no option ${key}`, hint);
    }
  }
}

/**
 * For an object inside an option, where a key that is passed over would turn a rename into a delete, or lift a limit.
 * @throws `invalid_option`
 */
export function refuseMisspelledKeys(given: object | undefined, keys: string[], what: string): void {
  for (const key in given) {
    const hint = keys.includes(key) ? undefined : didYouMean(key, keys);
    if (hint) throw new SdkError({ code: "invalid_option", message: `${what} has no key ${key}`, hint });
  }
}

/** The instances in `providers` and `provider`; undefined if there are none. */
export function providersByPackage(opts: ComponentResourceOptions): Record<string, ProviderResource> | undefined {
  if (!opts.providers && !opts.provider) return undefined;
  const instances = [...Object.values(opts.providers ?? []), ...(opts.provider ? [opts.provider] : [])];
  return Object.fromEntries(instances.map((provider) => [provider.getPackage(), provider]));
}
