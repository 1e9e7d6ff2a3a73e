import { setKey } from "../model/value.ts";
import { type FunctionEntry, memberToken, type PackageIndex } from "../schema/package-index.ts";
import { SdkError } from "../sdk/errors.ts";
import type { Inputs } from "../sdk/input-types.ts";
import { invokeOutput } from "../sdk/invoke.ts";
import { derive } from "../sdk/output.ts";
import { providerClass, registerClasses, resourceClass } from "../sdk/package-resource.ts";
import { exportFunction } from "./function-forms.ts";

type Exports = Record<string, unknown>;
type Members = Record<string, { token: string; outputs?: string[] }>;
type Index = Pick<PackageIndex, "pkg" | "config" | "functions"> &
  Record<"resources" | "dataSources" | "ephemerals", Members>;

/** The exports of `cairn/providers/<name>` for a Terraform provider. */
export function terraformPackage(index: Index): Exports {
  const exported = classesOf(index.resources, false);
  exported.Provider = providerClass(index.pkg, { outputs: index.config });
  for (const [name, { token }] of Object.entries(index.dataSources)) exportFunction(exported, name, token);
  exported.ephemeral = classesOf(index.ephemerals, true);
  exported.functions = Object.fromEntries(
    Object.entries(index.functions).map(([name, entry]) => [name, functionOf(name, entry)]),
  );
  registerClasses(index.pkg, exported);
  return exported;
}

/** The exports of a provider whose schema is not at hand. Each name is taken for a class or a data source. */
export function absentPackage(pkg: string, names: string[]): Exports {
  const entries = (module: string, members: string[]): Members =>
    Object.fromEntries(members.map((name) => [name, { token: memberToken(pkg, module, name) }]));
  const types = names.filter((name) => !name.startsWith("get"));
  const getters = names.filter((name) => name.startsWith("get")).map((name) => name.replace(/(Output|Sync)$/, ""));
  const members = {
    resources: entries("index", types),
    ephemerals: entries("ephemeral", types),
    dataSources: entries("index", getters),
  };
  const refuse = (): never => {
    const message = `the functions of ${pkg} need its schema, to name their arguments`;
    throw new SdkError({ code: "provider_missing", message, hint: "Run cairn provider install." });
  };
  const functions = new Proxy({}, { get: () => refuse });
  return { ...terraformPackage({ pkg, config: [], ...members, functions: {} }), functions };
}

function classesOf(entries: Members, ephemeral: boolean): Exports {
  const classes: Exports = {};
  for (const [name, { token, outputs }] of Object.entries(entries))
    classes[name] = resourceClass(name, token, { outputs, ephemeral });
  return classes;
}

/** A provider function takes its arguments by position, and gives an Output. */
function functionOf(name: string, { token, parameters, variadic }: FunctionEntry): (...given: unknown[]) => unknown {
  return (...given) => {
    if (given.length < parameters.length || (given.length > parameters.length && variadic === undefined)) {
      const signature = [...parameters, ...(variadic ? [`...${variadic}`] : [])].join(", ");
      throw new SdkError({
        code: "invalid_input",
        message: `${name}(${signature}) was called with ${given.length} arguments`,
      });
    }
    const args: Inputs = {};
    for (const [position, key] of parameters.entries()) setKey(args, key, given[position] ?? null);
    if (variadic !== undefined) setKey(args, variadic, given.slice(parameters.length));
    return derive(invokeOutput<Inputs>(token, args), ({ result }) => result);
  };
}
