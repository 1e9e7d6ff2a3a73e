import { BUILT_IN_SOURCE, type Mode } from "../blocks/blocks.ts";
import { fail, type Range } from "../hcl/source.ts";
import { didYouMean } from "../model/suggest.ts";
import type { PackageSpec } from "../rpc/program-messages.ts";
import type { FunctionSchema, TypeSchema } from "../schema/types.ts";
import { REMOTE_STATE, remoteStateSchema, TERRAFORM_DATA, terraformDataSchema } from "../terraform/built-in-schemas.ts";
import { type LoadedSchema, openSchema } from "../terraform/schema-cache.ts";
import { type ObjectShape, shapeOfFields } from "../terraform/shape.ts";

/** A type of resource, data source or ephemeral resource. */
export interface Kind {
  token: string;
  schema: TypeSchema;
  shape: ObjectShape;
}

const MODES = {
  managed: { entries: "resources", read: "resource", what: "resource type" },
  data: { entries: "dataSources", read: "dataSource", what: "data source" },
  ephemeral: { entries: "ephemerals", read: "ephemeral", what: "ephemeral resource" },
} as const;

const kindOf = (token: string, schema: TypeSchema): Kind => ({ token, schema, shape: shapeOfFields(schema.fields) });

/** The schemas of a project's providers, by source and by the providers' own names for their types. */
export class Schemas {
  readonly #names: Record<string, string>;
  readonly #packages: Record<string, PackageSpec>;
  readonly #opened = new Map<string, LoadedSchema>();
  readonly #tokens = new Map<object, Map<string, string>>();

  constructor(names: Record<string, string>, packages: Record<string, PackageSpec>) {
    this.#names = names;
    this.#packages = packages;
  }

  packageOf(source: string): string {
    return source === BUILT_IN_SOURCE ? "builtin" : (this.#names[source] ?? source);
  }

  config(source: string, range: Range): ObjectShape {
    return shapeOfFields(source === BUILT_IN_SOURCE ? [] : this.#open(source, range).config().fields);
  }

  find(source: string, mode: Mode, type: string, range: Range): Kind | undefined {
    if (source === BUILT_IN_SOURCE) {
      if (mode === "managed" && type === terraformDataSchema.name) return kindOf(TERRAFORM_DATA, terraformDataSchema);
      return mode === "data" && type === remoteStateSchema.name ? kindOf(REMOTE_STATE, remoteStateSchema) : undefined;
    }
    const opened = this.#open(source, range);
    const token = this.#tokensOf(opened.index[MODES[mode].entries]).get(type);
    const schema = opened[MODES[mode].read](type);
    return token === undefined || !schema ? undefined : kindOf(token, schema);
  }

  /** @throws an `HclError` if the provider has no such type. */
  kind(source: string, mode: Mode, type: string, range: Range): Kind {
    const kind = this.find(source, mode, type, range);
    if (kind) return kind;
    const entries = source === BUILT_IN_SOURCE ? {} : this.#open(source, range).index[MODES[mode].entries];
    const hint = didYouMean(type, this.#tokensOf(entries).keys());
    fail(range, `the provider ${source} has no ${MODES[mode].what} ${type}`, hint);
  }

  /** A type of any of the project's providers, for an address whose block is gone. */
  kindOfAny(type: string, range: Range): Kind | undefined {
    const sources = [BUILT_IN_SOURCE, ...Object.keys(this.#names)];
    return sources
      .values()
      .map((source) => this.find(source, "managed", type, range))
      .find(Boolean);
  }

  function(source: string, name: string, range: Range): { token: string; schema: FunctionSchema } | undefined {
    const opened = this.#open(source, range);
    const [token, schema] = [this.#tokensOf(opened.index.functions).get(name), opened.function(name)];
    return token === undefined || !schema ? undefined : { token, schema };
  }

  #tokensOf(entries: Record<string, { name: string; token: string }>): Map<string, string> {
    const tokens = this.#tokens.get(entries) ?? new Map(Object.values(entries).map(({ name, token }) => [name, token]));
    this.#tokens.set(entries, tokens);
    return tokens;
  }

  #open(source: string, range: Range): LoadedSchema {
    const spec = this.#packages[this.packageOf(source)];
    if (spec?.kind !== "terraform")
      fail(range, `the provider ${source} is not installed`, 'Run "cairn provider install".');
    const opened = this.#opened.get(source) ?? openSchema(spec.index);
    this.#opened.set(source, opened);
    return opened;
  }
}
