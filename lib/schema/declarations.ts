import { pascalCase } from "./names.ts";
import type { PackageIndex } from "./package-index.ts";
import { isIdentifier, Names, propertyKey } from "./source-text.ts";
import { comment, fieldComment, PRELUDE, PRELUDE_NAMES, TypeWriter } from "./type-writer.ts";
import { type Field, type FunctionSchema, type PackageSchema, resourceInputs, type TypeSchema } from "./types.ts";

/** What every resource has already. */
const INHERITED = ["id", "urn", "constructor", "getProvider"];

/** The declaration file of `cairn/providers/<pkg>` for a Terraform provider. */
export function packageDeclarations(index: PackageIndex, schema: PackageSchema): string {
  const names = new Names([...Object.keys(index.resources), "Provider", ...PRELUDE_NAMES]);
  const each = <Schema>(
    entries: Record<string, { name: string }>,
    find: (name: string) => Schema | undefined,
    declare: (member: string, found: Schema, types: TypeWriter) => string,
  ): { members: string[]; interfaces: string[] } => {
    const written = Object.entries(entries).flatMap(([member, { name }]) => {
      const [found, types] = [find(name), new TypeWriter(names)];
      return found === undefined ? [] : [{ text: declare(member, found, types), types }];
    });
    return { members: written.map(({ text }) => text), interfaces: written.flatMap(({ types }) => types.interfaces) };
  };
  const provider = each({ Provider: { name: index.pkg } }, () => schema.config(), providerClass);
  const resources = each(index.resources, (name) => schema.resource(name), resourceClass);
  const dataSources = each(index.dataSources, (name) => schema.dataSource(name), dataSource);
  const ephemerals = each(index.ephemerals, (name) => schema.ephemeral(name), ephemeralClass);
  const functions = each(index.functions, (name) => schema.function(name), providerFunction);
  return [
    PRELUDE,
    ...[provider, resources, dataSources].flatMap(({ members }) => members),
    `/** Values that last for one run, and are never stored. */\nexport declare namespace ephemeral {\n${ephemerals.members.join("\n")}}\n`,
    `/** The provider's own functions. */\nexport declare const functions: {\n${functions.members.join("")}};\n`,
    ...[provider, resources, dataSources, ephemerals, functions].flatMap(({ interfaces }) => interfaces),
    "export {};\n",
  ].join("\n");
}

function argsParameter(fields: Field[], type: string): string {
  return `args${fields.some((field) => field.required) ? "" : "?"}: ${type}`;
}

function properties(schema: TypeSchema, stem: string, types: TypeWriter): string {
  return schema.fields
    .filter((field) => !field.writeOnly && !INHERITED.includes(field.key))
    .map((field) => {
      const type = types.field(field, stem, "result");
      return `${fieldComment(field)}  readonly ${propertyKey(field.key)}: cairn.Output<${type}>;\n`;
    })
    .join("");
}

function providerClass(member: string, schema: TypeSchema, types: TypeWriter): string {
  const args = types.object(schema.fields, member, "input");
  return `${comment(schema, "", ["An instance of the provider with settings of its own, for the `provider` option."])}\
export declare class ${member} extends cairn.ProviderResource {
  constructor(name: string, ${argsParameter(schema.fields, args)}, opts?: cairn.ResourceOptions);
}
`;
}

/** A class named like one of the prelude's types is declared under another name, and then exported under its own. */
function classNaming(member: string): { name: string; modifier: string; alias: string } {
  return PRELUDE_NAMES.includes(member)
    ? { name: `$${member}`, modifier: "", alias: `export { $${member} as ${member} };\n` }
    : { name: member, modifier: "export ", alias: "" };
}

function resourceClass(member: string, schema: TypeSchema, types: TypeWriter): string {
  const inputs = resourceInputs(schema);
  const args = types.object(inputs, member, "input");
  const { name, modifier, alias } = classNaming(member);
  return `${comment(schema, "", [`Terraform's \`${schema.name}\`.`])}\
${modifier}declare class ${name} extends cairn.CustomResource {
${comment(schema, "  ")}  constructor(name: string, ${argsParameter(inputs, args)}, opts?: cairn.CustomResourceOptions);
  /** Reads an object that exists, without managing it. */
  static get(name: string, id: In<string>, state?: { [K in keyof ${args}]?: ${args}[K] }, opts?: cairn.CustomResourceOptions): ${name};
  static isInstance(value: unknown): value is ${name};
${properties(schema, member, types)}}
${alias}`;
}

function ephemeralClass(member: string, schema: TypeSchema, types: TypeWriter): string {
  const stem = `Ephemeral${member}`;
  const args = types.object(schema.fields, stem, "input");
  const { name, modifier, alias } = classNaming(member);
  return `${comment(schema, "", [`Terraform's ephemeral \`${schema.name}\`.`])}\
${modifier}class ${name} extends cairn.CustomResource {
  constructor(name: string, ${argsParameter(schema.fields, args)}, opts?: cairn.CustomResourceOptions);
${properties(schema, stem, types)}}
${alias}`;
}

function dataSource(member: string, schema: TypeSchema, types: TypeWriter): string {
  const stem = pascalCase(member);
  const plain = argsParameter(schema.fields, types.object(schema.fields, stem, "plain", `${stem}Args`));
  const inputs = argsParameter(schema.fields, types.object(schema.fields, stem, "input", `${stem}OutputArgs`));
  const result = types.object(schema.fields, stem, "result", `${stem}Result`);
  const about = (form: string): string => comment(schema, "", [`Terraform's data source \`${schema.name}\`${form}.`]);
  return `${about("")}export declare function ${member}(${plain}, opts?: cairn.InvokeOptions): globalThis.Promise<${result}>;
${about(", read once its arguments are known")}\
export declare function ${member}Output(${inputs}, opts?: cairn.InvokeOutputOptions): cairn.Output<${result}>;
${about(", read while the program waits")}\
export declare function ${member}Sync(${plain}, opts?: cairn.InvokeOptions): ${result};
`;
}

function providerFunction(member: string, schema: FunctionSchema, types: TypeWriter): string {
  const stem = `${pascalCase(member)}Function`;
  const all = schema.variadic ? [...schema.parameters, schema.variadic] : schema.parameters;
  const parameters = all.map((parameter, index) => {
    const name = isIdentifier(parameter.key) ? parameter.key : `arg${index}`;
    const value = types.value(parameter.type, stem + pascalCase(name), "input");
    const type = `In<${value}${parameter.nullable ? " | null" : ""}>`;
    const text = parameter === schema.variadic ? `...${name}: ${type}[]` : `${name}: ${type}`;
    return { text, note: parameter.description ? [`@param ${name} ${parameter.description}`] : [] };
  });
  const result = types.value(schema.result, `${stem}Result`, "result");
  const notes = parameters.flatMap(({ note }) => note);
  const signature = parameters.map(({ text }) => text).join(", ");
  return `${comment(schema, "  ", notes)}  ${propertyKey(member)}(${signature}): cairn.Output<${result}>;\n`;
}
