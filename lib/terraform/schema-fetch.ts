import { codeOf, throwProblems } from "../model/errors.ts";
import { tfplugin as wire } from "../rpc/tfplugin.generated.js";
import { camelCase, propertyKeys } from "../schema/names.ts";
import { buildPackageIndex, type PackageIndex, type PackageOutline } from "../schema/package-index.ts";
import type { Documented, Field, FunctionSchema, Nesting, Parameter, TypeSchema, ValueType } from "../schema/types.ts";
import { problemsIn } from "./diagnostics.ts";
import { Plugin, type PluginSpec, type ProtocolVersion } from "./plugin.ts";
import { call, METHODS } from "./protocol.ts";

/** What a provider asks of its host. */
export interface Traits {
  /** Whether it wants to plan each delete. */
  planDestroy: boolean;
  /** Whether each of its processes must be asked for the schema before anything else. */
  needsSchemaCall: boolean;
  /** Whether it declares module metadata, which then has to be sent, as null. */
  hasMeta: boolean;
}

export interface FetchedSchema {
  traits: Traits;
  index: PackageIndex;
  /** The JSON of each schema, by `config`, `resource/NAME`, `data/NAME`, `ephemeral/NAME` or `function/NAME`. */
  parts: Map<string, string>;
}

/** Starts the provider, and asks it for all of its schema. */
export async function fetchSchema(spec: PluginSpec): Promise<FetchedSchema> {
  await using plugin = await Plugin.start(spec);
  const reply = await call(plugin, METHODS.schema, {});
  throwProblems(problemsIn(reply.diagnostics));
  const identities = await fetchIdentities(plugin);

  const parts = new Map<string, string>();
  const keep = (part: string, schema: TypeSchema): string[] => {
    parts.set(part, JSON.stringify(schema));
    return schema.fields.map(({ key }) => key);
  };
  const each = (schemas: Record<string, Uint8Array>, kind: string): Map<string, string[]> =>
    new Map(
      Object.entries(schemas).map(([name, bytes]) => {
        const schema = toTypeSchema(name, wire.Schema.decode(bytes), plugin.protocol);
        if (kind === "data") return [name, keep(`data/${name}`, schema)];
        // Every resource object has a `urn` and an `id` of its own.
        for (const field of schema.fields) if (field.key === "urn") field.key = "resourceUrn";
        if (kind === "resource") schema.identity = identities.get(name);
        return [name, keep(`${kind}/${name}`, schema).filter((key) => key !== "id")];
      }),
    );
  const outline: PackageOutline = {
    config: keep("config", hideCredentials(toTypeSchema("provider", reply.provider ?? {}, plugin.protocol))),
    resources: each(reply.resources, "resource"),
    dataSources: [...each(reply.dataSources, "data").keys()],
    ephemerals: each(reply.ephemerals, "ephemeral"),
    functions: new Map(),
  };
  for (const name of Object.keys(reply.functions).sort()) {
    const schema = toFunctionSchema(name, reply.functions[name] ?? {});
    parts.set(`function/${name}`, JSON.stringify(schema));
    outline.functions.set(name, {
      parameters: schema.parameters.map(({ key }) => key),
      variadic: schema.variadic?.key,
    });
  }
  const traits = {
    planDestroy: reply.capabilities?.planDestroy === true,
    needsSchemaCall: reply.capabilities?.schemaCallOptional !== true,
    hasMeta: Boolean(reply.providerMeta?.block),
  };
  return { traits, index: buildPackageIndex(spec.pkg, outline), parts };
}

async function fetchIdentities(plugin: Plugin): Promise<Map<string, TypeSchema["identity"]>> {
  try {
    const reply = await call(plugin, METHODS.identitySchemas, {});
    throwProblems(problemsIn(reply.diagnostics));
    return new Map(
      Object.entries(reply.schemas).map(([name, { version, attributes }]) => {
        const types = (attributes ?? []).map((attribute) => [attribute.name, toType(attribute.type)]);
        return [name, { version: version ?? 0, type: ["object", Object.fromEntries(types)] }];
      }),
    );
  } catch (error) {
    if (codeOf(error) === "unsupported") return new Map();
    throw error;
  }
}

const CREDENTIAL = /(^|_)(secret|password|passphrase|token|credentials|(secret|private|api|client)_key)$/;

/**
 * Terraform never stores a provider's configuration, so providers often leave their credentials unmarked, as AWS
 * does `secret_key`. Cairn stores it.
 */
function hideCredentials<Holder extends { fields: Field[] }>(holder: Holder): Holder {
  for (const field of holder.fields) {
    if (field.fields) hideCredentials(field);
    else if (field.type === "string" && CREDENTIAL.test(field.name)) field.sensitive = true;
  }
  return holder;
}

const NESTINGS: Nesting[] = ["single", "single", "list", "set", "map", "group"];
const decoder = new TextDecoder();

function toTypeSchema(name: string, schema: wire.Schema.$Properties, protocol: ProtocolVersion): TypeSchema {
  const block = schema.block ?? {};
  return { name, version: schema.version ?? 0, ...documentation(block), fields: toFields(block, protocol) };
}

function toFields(block: wire.Block.$Properties, protocol: ProtocolVersion): Field[] {
  const attributes = (block.attributes ?? []).map((bytes) => toAttribute(bytes, protocol));
  const blocks = (block.blocks ?? []).map(
    (nested): Field => ({
      name: nested.name ?? "",
      key: "",
      block: true,
      ...(nested.minItems ? { required: true, minItems: nested.minItems } : { optional: true }),
      maxItems: nested.maxItems || undefined,
      ...documentation(nested.block ?? {}),
      nesting: NESTINGS[nested.nesting ?? 0] ?? "single",
      fields: toFields(nested.block ?? {}, protocol),
    }),
  );
  const fields = [...attributes, ...blocks].sort((a, b) => (a.name < b.name ? -1 : 1));
  const keys = propertyKeys(fields.map(({ name }) => name));
  for (const field of fields) field.key = keys.get(field.name) ?? field.name;
  return fields;
}

function toAttribute(bytes: Uint8Array, protocol: ProtocolVersion): Field {
  const attribute = protocol === 5 ? wire.Attribute5.decode(bytes) : wire.Attribute6.decode(bytes);
  const common = {
    name: attribute.name,
    key: "",
    required: attribute.required || undefined,
    optional: attribute.optional || undefined,
    computed: attribute.computed || undefined,
    sensitive: attribute.sensitive || undefined,
    writeOnly: attribute.writeOnly || undefined,
    ...documentation(attribute),
  };
  const nested = attribute instanceof wire.Attribute6 ? attribute.nested : undefined;
  if (!nested) return { ...common, type: toType(attribute.type) };
  const fields = toFields({ attributes: nested.attributes }, protocol);
  return { ...common, nesting: NESTINGS[nested.nesting ?? 0] ?? "single", fields };
}

function toFunctionSchema(name: string, signature: wire.Signature.$Properties): FunctionSchema {
  const taken = new Set<string>();
  const toParameter = (parameter: wire.Signature.Parameter.$Properties): Parameter => {
    let key = camelCase(parameter.name || "arg");
    while (taken.has(key)) key += taken.size + 1;
    taken.add(key);
    return {
      key,
      type: toType(parameter.type),
      nullable: parameter.nullable || undefined,
      ...documentation(parameter),
    };
  };
  return {
    name,
    ...documentation({ ...signature, description: signature.description || signature.summary }),
    parameters: (signature.parameters ?? []).map(toParameter),
    variadic: signature.variadic ? toParameter(signature.variadic) : undefined,
    result: toType(signature.result?.type),
  };
}

function documentation(
  item: Pick<wire.Block.$Properties, "description" | "deprecated" | "deprecationMessage">,
): Documented {
  return {
    description: item.description || undefined,
    deprecated: item.deprecationMessage || (item.deprecated ? "" : undefined),
  };
}

function toType(bytes: Uint8Array | null | undefined): ValueType {
  return bytes?.length ? (JSON.parse(decoder.decode(bytes)) as ValueType) : "dynamic";
}
