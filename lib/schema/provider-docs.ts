import { CairnError } from "../model/errors.ts";
import { didYouMean } from "../model/suggest.ts";
import type { IndexEntry, PackageIndex } from "./package-index.ts";
import { plainText } from "./source-text.ts";
import { attributeFields } from "./type-writer.ts";
import {
  type Documented,
  type Field,
  type FunctionSchema,
  isInput,
  isLoneBlock,
  type NestedField,
  type PackageSchema,
  resourceInputs,
  type TypeSchema,
  type ValueType,
} from "./types.ts";

type MemberKind = "provider" | "resource" | "data source" | "ephemeral resource" | "function" | "module";

export interface PropertyHelp extends Documented {
  name: string;
  type: string;
  required: boolean;
  secret: boolean;
  writeOnly: boolean;
  /** What an object holds. Deeper ones are left out, and `more` is set. */
  properties?: PropertyHelp[];
  more?: true;
}

/** The help of a class, a function, or an object inside one. */
export interface MemberHelp extends Documented {
  /** As a program spells it: `random.Password`. */
  name: string;
  kind: MemberKind;
  token?: string;
  terraformName?: string;
  inputs: PropertyHelp[];
  /** Those that are not inputs too. */
  outputs: PropertyHelp[];
}

export interface Member extends Partial<IndexEntry> {
  /** Without the package: `Password`, `ephemeral.Password`. */
  member: string;
  kind: MemberKind;
}

/** Some schemas nest blocks in thousands of ways, so a page stops at this depth. */
const DEPTH = 3;

export function listMembers(index: PackageIndex): Member[] {
  const list = (kind: MemberKind, prefix: string, entries: Record<string, IndexEntry>): Member[] =>
    Object.entries(entries).map(([member, { name, token }]) => ({ member: prefix + member, kind, name, token }));
  return [
    { member: "Provider", kind: "provider" },
    ...list("resource", "", index.resources),
    ...list("data source", "", index.dataSources),
    ...list("ephemeral resource", "ephemeral.", index.ephemerals),
    ...list("function", "functions.", index.functions),
  ];
}

/**
 * The help for a member, named as programs, tokens or Terraform do. `Member.property` is an object inside it.
 * @throws `unknown_type`
 */
export function memberHelp(index: PackageIndex, schema: PackageSchema, topic: string): MemberHelp {
  const members = listMembers(index);
  const spellings = ({ member, kind, name, token }: Member): (string | undefined)[] =>
    kind === "data source" ? [member, `${member}Output`, `${member}Sync`, name, token] : [member, name, token];
  const words = topic.split(".");
  const head = words.splice(0, words[0] === "ephemeral" || words[0] === "functions" ? 2 : 1).join(".");
  const found = members.find((member) => spellings(member).includes(head));
  const described = found && describe(found, schema);
  if (!found || !described) {
    const near = didYouMean(
      `${index.pkg}.${head}`,
      members.map(({ member }) => `${index.pkg}.${member}`),
    );
    throw unknown(
      `${index.pkg} has no ${JSON.stringify(head)}`,
      near ?? `\`cairn provider docs ${index.pkg}\` lists all.`,
    );
  }
  let [name, about, fields] = [`${index.pkg}.${found.member}`, described as Documented, described.fields];
  for (const word of words) {
    const field = fields.find(({ key }) => key === word);
    const keys = fields.map(({ key }) => key);
    if (!field) throw unknown(`${name} has no property ${JSON.stringify(word)}`, didYouMean(word, keys));
    [name, about, fields] = [`${name}.${word}`, field, inside(field)];
  }
  const inputs = new Set(
    found.kind === "resource" && words.length === 0 ? resourceInputs(described) : fields.filter(isInput),
  );
  return {
    name,
    kind: found.kind,
    token: found.token,
    terraformName: found.name,
    ...documentation(about),
    inputs: [...inputs].toSorted((a, b) => Number(!a.required) - Number(!b.required)).map((field) => help(field, 1)),
    outputs: fields.filter((field) => !inputs.has(field)).map((field) => help(field, 1)),
  };
}

function unknown(message: string, hint: string | undefined): CairnError {
  return new CairnError({ code: "unknown_type", message, hint });
}

function describe({ kind, name = "" }: Member, schema: PackageSchema): TypeSchema | undefined {
  switch (kind) {
    case "provider":
      return schema.config();
    case "resource":
      return schema.resource(name);
    case "data source":
      return schema.dataSource(name);
    case "ephemeral resource":
      return schema.ephemeral(name);
    case "function":
      return asFields(schema.function(name));
    case "module":
      return undefined;
  }
}

function asFields(signature: FunctionSchema | undefined): TypeSchema | undefined {
  if (!signature) return undefined;
  const { parameters, variadic, result } = signature;
  const fields: Field[] = parameters.map((parameter) => ({ ...parameter, name: parameter.key, required: true }));
  if (variadic) fields.push({ ...variadic, name: variadic.key, key: `...${variadic.key}`, optional: true });
  return {
    ...signature,
    version: 0,
    fields: [...fields, { name: "result", key: "result", type: result, computed: true }],
  };
}

function documentation({ description, deprecated }: Documented): Documented {
  return { description: description && plainText(description).trim(), deprecated: deprecated && plainText(deprecated) };
}

function help(field: Field, depth: number): PropertyHelp {
  const nested = inside(field);
  return {
    name: field.key,
    type: field.fields ? nestedType(field) : typeName(field.type),
    required: field.required === true,
    secret: field.sensitive === true,
    writeOnly: field.writeOnly === true,
    ...documentation(field),
    properties: nested.length > 0 && depth < DEPTH ? nested.map((inner) => help(inner, depth + 1)) : undefined,
    more: nested.length > 0 && depth >= DEPTH ? true : undefined,
  };
}

/** The fields of the objects that a field holds. */
function inside(field: Field): Field[] {
  if (field.fields) return field.fields;
  let type = field.type;
  while (typeof type !== "string" && type[0] !== "object" && type[0] !== "tuple") type = type[1];
  if (typeof type === "string" || type[0] !== "object") return [];
  return attributeFields(type[1], isInput(field) ? "input" : "result");
}

function nestedType(field: NestedField): string {
  if (field.nesting === "single" || field.nesting === "group" || isLoneBlock(field)) return "object";
  return field.nesting === "map" ? "map of object" : "object[]";
}

function typeName(type: ValueType): string {
  if (typeof type === "string")
    return { string: "string", number: "number", bool: "boolean", dynamic: "anything" }[type];
  if (type[0] === "object") return "object";
  if (type[0] === "tuple") return `[${type[1].map(typeName).join(", ")}]`;
  const item = typeName(type[1]);
  if (type[0] === "map") return `map of ${item}`;
  return item.startsWith("map") ? `(${item})[]` : `${item}[]`;
}
