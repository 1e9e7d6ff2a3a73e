/** A module's variables and outputs, as declarations for an editor and as help. */
import type { Module, Output, Variable } from "../blocks/blocks.ts";
import { expressionText } from "../hcl/print.ts";
import { describeType, type Type } from "../hcl/types.ts";
import { moduleKeys } from "../schema/module-keys.ts";
import type { MemberHelp, PropertyHelp } from "../schema/provider-docs.ts";
import { plainText, propertyKey } from "../schema/source-text.ts";
import { comment, PRELUDE } from "../schema/type-writer.ts";

const LONGEST_DEFAULT = 200;

const keysOf = ({ variables, outputs }: Module): ReturnType<typeof moduleKeys> =>
  moduleKeys([...variables.keys()], [...outputs.keys()]);

/** The names inside a value stay as the module spells them. */
function inputType(type: Type): string {
  if (typeof type === "string")
    return { string: "string", number: "Numeric", bool: "boolean", dynamic: "Dynamic" }[type];
  const inner = (item: Type): string => `In<${inputType(item)}>`;
  if (type[0] === "tuple") return `readonly [${type[1].map(inner).join(", ")}]`;
  // Modules declare a map of mixed settings, such as `{ enabled = true }`, as a map of strings.
  if (type[0] === "map") return `{ [key: string]: ${type[1] === "string" ? "In<Text>" : inner(type[1])} }`;
  if (type[0] !== "object") return `readonly ${inner(type[1])}[]`;
  const members = Object.entries(type[1]).map(([name, item]) =>
    type[2]?.includes(name)
      ? `${propertyKey(name)}?: In<Maybe<${inputType(item)}>>`
      : `${propertyKey(name)}: In<${inputType(item)} | null>`,
  );
  return `{ ${members.join("; ")} }`;
}

function defaultNote({ fallback, sensitive, ephemeral }: Variable): string[] {
  const text = fallback && !sensitive && !ephemeral ? expressionText(fallback).replace(/\s*\n\s*/g, " ") : "";
  return text !== "" && text.length <= LONGEST_DEFAULT ? [`Default: ${text}`] : [];
}

/** The text of `cairn/modules/<name>.d.ts`. An output has no declared type, so it may be anything. */
export function moduleDeclarations(module: Module): string {
  const keys = keysOf(module);
  const variables = [...module.variables.values()].map((variable) => {
    const type = inputType(variable.constraint?.type ?? "dynamic");
    const key = propertyKey(keys.variables.get(variable.name) ?? "");
    const member = variable.fallback
      ? `${key}?: In<Maybe<${type}>>`
      : `${key}: In<${type}${variable.nullable ? " | null" : ""}>`;
    return `${comment(variable, "  ", defaultNote(variable))}  ${member};\n`;
  });
  const outputs = [...module.outputs.values()].map((output) => {
    const key = propertyKey(keys.outputs.get(output.name) ?? "");
    return `${comment(output, "  ", output.sensitive ? ["A secret."] : [])}  readonly ${key}: cairn.Output<Dynamic>;\n`;
  });
  const aliases = [...module.requirements].flatMap(([name, required]) =>
    required.aliases.map((alias) => `${propertyKey(`${name}.${alias}`)}: cairn.ProviderResource`),
  );
  const needsArgs = aliases.length > 0 || [...module.variables.values()].some(({ fallback }) => !fallback);
  const options =
    aliases.length > 0
      ? `: cairn.ComponentResourceOptions & { providerAliases: { ${aliases.join("; ")} } }`
      : "?: cairn.ComponentResourceOptions";
  return `${PRELUDE}
export interface ModuleArgs {
${variables.join("") || "  [key: string]: never;\n"}}

export declare class Module extends cairn.ComponentResource {
  constructor(name: string, args${needsArgs ? "" : "?"}: ModuleArgs, opts${options});
${outputs.join("")}}
`;
}

function propertyHelp(name: string, type: Type, required: boolean): PropertyHelp {
  let inner = type;
  while (typeof inner !== "string" && inner[0] !== "object" && inner[0] !== "tuple") inner = inner[1];
  const object = typeof inner !== "string" && inner[0] === "object" ? inner : undefined;
  const properties =
    object && Object.entries(object[1]).map(([key, item]) => propertyHelp(key, item, !object[2]?.includes(key)));
  return { name, type: describeType(type), required, secret: false, writeOnly: false, properties };
}

export function moduleHelp(name: string, module: Module): MemberHelp {
  const keys = keysOf(module);
  const about = (
    { description, deprecated, sensitive }: Variable | Output,
    notes: string[] = [],
  ): Partial<PropertyHelp> => ({
    description: plainText([description?.trim(), ...notes].filter(Boolean).join("\n")) || undefined,
    deprecated: deprecated && plainText(deprecated),
    secret: sensitive,
  });
  const inputs = [...module.variables.values()].map((variable) => ({
    ...propertyHelp(
      keys.variables.get(variable.name) ?? "",
      variable.constraint?.type ?? "dynamic",
      !variable.fallback,
    ),
    ...about(variable, defaultNote(variable)),
  }));
  return {
    name: `${name}.Module`,
    kind: "module",
    inputs: inputs.sort((a, b) => Number(b.required) - Number(a.required)),
    outputs: [...module.outputs.values()].map((output) => ({
      ...propertyHelp(keys.outputs.get(output.name) ?? "", "dynamic", false),
      ...about(output),
    })),
  };
}
