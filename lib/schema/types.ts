/**
 * What a Terraform provider says about itself. All of it is plain JSON. `name` is always the provider's spelling and
 * `key` the program's.
 */

/** A type in Terraform's JSON notation. An object's third item lists the attributes that may be left out. */
export type ValueType =
  | "string"
  | "number"
  | "bool"
  | "dynamic"
  | ["list" | "set" | "map", ValueType]
  | ["tuple", ValueType[]]
  | ["object", Record<string, ValueType>, string[]?];

/** A `group` is a single block that is never null. */
export type Nesting = "single" | "group" | "list" | "set" | "map";

export interface Documented {
  description?: string;
  /** Set, perhaps to no text, on what is deprecated. */
  deprecated?: string;
}

interface FieldBase extends Documented {
  name: string;
  key: string;
  required?: true;
  optional?: true;
  /** The provider supplies the value. Together with `optional`: only when the program does not. */
  computed?: true;
  sensitive?: true;
  /** It is sent to the provider, and is in no plan or state. */
  writeOnly?: true;
}

interface PlainField extends FieldBase {
  type: ValueType;
  fields?: undefined;
  block?: undefined;
}

/** A block, or an attribute with nested attributes. A block is `required` if it needs an item, else `optional`. */
export interface NestedField extends FieldBase {
  nesting: Nesting;
  fields: Field[];
  block?: true;
  minItems?: number;
  maxItems?: number;
}

export type Field = PlainField | NestedField;

/** A resource, a data source, an ephemeral resource or the provider's configuration. */
export interface TypeSchema extends Documented {
  /** Such as `random_password`. */
  name: string;
  version: number;
  /** Sorted by name. */
  fields: Field[];
  identity?: { version: number; type: ValueType };
}

export interface Parameter extends Documented {
  key: string;
  type: ValueType;
  nullable?: true;
}

export interface FunctionSchema extends Documented {
  name: string;
  parameters: Parameter[];
  variadic?: Parameter;
  result: ValueType;
}

/** A provider's schema. Each type is read when it is first asked for, by the provider's name for it. */
export interface PackageSchema {
  config(): TypeSchema;
  resource(name: string): TypeSchema | undefined;
  dataSource(name: string): TypeSchema | undefined;
  ephemeral(name: string): TypeSchema | undefined;
  function(name: string): FunctionSchema | undefined;
}

/** Whether a program may set the field. */
export function isInput(field: Field): boolean {
  return field.required === true || field.optional === true;
}

/** Whether the field is a list or set of at most one block, which programs see as an object or null. */
export function isLoneBlock(field: Field): boolean {
  return field.block === true && field.maxItems === 1 && (field.nesting === "list" || field.nesting === "set");
}

/** Older providers call a resource's `id` optional, but only they set it. */
export function resourceInputs(schema: TypeSchema): Field[] {
  return schema.fields.filter((field) => isInput(field) && !(field.name === "id" && field.computed));
}
