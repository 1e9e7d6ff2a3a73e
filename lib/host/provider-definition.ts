/** Checking what a provider module exports, and finding its members by token. */
import { CairnError, throwProblems } from "../model/errors.ts";
import { didYouMean } from "../model/suggest.ts";
import { memberName, type ProviderDescription } from "../rpc/provider-messages.ts";
import type { ComponentDefinition, ProviderDefinition } from "../sdk/provider-definition.ts";
import { ComponentResource } from "../sdk/resource.ts";

const HOOKS = ["configure", "diffConfig"] as const;
const SECTIONS = ["resources", "functions", "components"] as const;
const METHODS = ["check", "diff", "create", "read", "update", "delete"] as const;
const KEYS: readonly string[] = [...HOOKS, ...SECTIONS];

type Section = (typeof SECTIONS)[number];
type Fault = [message: string, hint?: string];

/** @throws `invalid_provider`, with every fault. `file` is the module, as messages name it. */
export function checkDefinition(exported: unknown, file: string): ProviderDefinition {
  const faults: Fault[] = isRecord(exported)
    ? faultsOf(exported)
    : [["its default export is not a provider", "Write: export default defineProvider({ resources: { … } });"]];
  throwProblems(faults.map(([message, hint]) => ({ code: "invalid_provider", message: `${file}: ${message}`, hint })));
  return exported as ProviderDefinition;
}

function faultsOf(definition: Record<string, unknown>): Fault[] {
  const faults: Fault[] = [];
  for (const key of Object.keys(definition)) {
    if (!KEYS.includes(key)) faults.push([`a provider has no ${JSON.stringify(key)}`, didYouMean(key, KEYS)]);
  }
  for (const key of HOOKS) {
    if (definition[key] !== undefined && typeof definition[key] !== "function")
      faults.push([`${key} must be a function`]);
  }
  const taken = new Set(["Provider"]);
  for (const section of SECTIONS) {
    const members = definition[section] ?? {};
    if (!isRecord(members)) faults.push([`${section} must be an object of members by name`]);
    for (const [name, member] of isRecord(members) ? Object.entries(members) : []) {
      const where = `${section}.${name}`;
      if (!/^[\p{ID_Start}_][\p{ID_Continue}]*$/u.test(name)) faults.push([`${where} is not named by an identifier`]);
      if (taken.has(name)) faults.push([`${where} has a name that is already in use`]);
      taken.add(name);
      if (section === "resources") faults.push(...resourceFaults(where, member));
      else if (section === "components" && !(Object(member).prototype instanceof ComponentResource)) {
        faults.push([`${where} must be a class that extends ComponentResource`]);
      } else if (typeof member !== "function") faults.push([`${where} must be a function`]);
    }
  }
  return faults;
}

function resourceFaults(where: string, resource: unknown): Fault[] {
  if (!isRecord(resource)) return [[`${where} must be an object of methods`]];
  const wrong = METHODS.filter(
    (method) => typeof resource[method] !== "function" && (method === "create" || resource[method] !== undefined),
  );
  return wrong.map((method) => [`${where} needs a function as its ${method}`]);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function describe({ resources = {}, functions = {}, components = {} }: ProviderDefinition): ProviderDescription {
  const methods = Object.entries(resources).map(([name, resource]) => [name, METHODS.filter((key) => resource[key])]);
  return {
    resources: Object.fromEntries(methods),
    functions: Object.keys(functions),
    components: Object.fromEntries(Object.entries(components).map(([name, Class]) => [name, methodsOf(Class)])),
  };
}

/** The methods that a component's class adds to `ComponentResource`, but for those whose name starts with `_`. */
export function methodsOf(Class: ComponentDefinition): string[] {
  const names = new Set<string>();
  for (let level = Class.prototype; level instanceof ComponentResource; level = Object.getPrototypeOf(level)) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(level))) {
      if (typeof value === "function" && !name.startsWith("_") && !(name in ComponentResource.prototype))
        names.add(name);
    }
  }
  return [...names];
}

/** @throws `unknown_type` or `unknown_function` */
export function findMember<S extends Section>(
  definition: ProviderDefinition,
  section: S,
  token: string,
): NonNullable<ProviderDefinition[S]>[string] {
  const members = (definition[section] ?? {}) as NonNullable<ProviderDefinition[S]>;
  const name = memberName(token);
  if (name !== undefined && Object.hasOwn(members, name)) return members[name] as (typeof members)[string];
  throw new CairnError({
    code: section === "functions" ? "unknown_function" : "unknown_type",
    message: `the provider has no ${section.slice(0, -1)} ${token}`,
    hint: didYouMean(token.slice(token.lastIndexOf(":") + 1), Object.keys(members)),
  });
}
