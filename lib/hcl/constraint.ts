/** Type constraints, such as `list(object({ port = optional(number, 80) }))`. */
import { convert } from "./convert.ts";
import { evaluateConstant } from "./evaluate.ts";
import { asSyntax } from "./parse.ts";
import { setValue } from "./set.ts";
import { fail, located, ValueError } from "./source.ts";
import type { Expression, ExpressionOf } from "./syntax.ts";
import { attributeType, isCollectionType, isObjectType, isTupleType, type Type } from "./types.ts";
import { unify } from "./unify.ts";
import { isMapping, isSequence, listValue, mapValue, mark, objectValue, tupleValue, type Value } from "./value.ts";

export interface Constraint {
  readonly type: Type;
  /** The defaults of optional attributes, by the object type within `type` that has them. */
  readonly defaults: ReadonlyMap<Type, ReadonlyMap<string, Value>>;
}

type Defaults = Map<Type, Map<string, Value>>;

const KEYWORDS = new Map<string, Type>([
  ["string", "string"],
  ["number", "number"],
  ["bool", "bool"],
  ["any", "dynamic"],
]);
const HINT = "The types are string, number, bool, any, list(T), set(T), map(T), tuple([T]) and object({ name = T }).";

function readObjectType({ items }: ExpressionOf<"object">, defaults: Defaults): Type {
  const attributes = new Map<string, Type>();
  const optional: string[] = [];
  const own = new Map<string, Value>();
  for (const { key, value } of items) {
    if (key.kind !== "literal" || key.value.kind !== "string") fail(key.range, "an attribute's name is required here");
    const name = key.value.value;
    if (value.kind !== "call" || value.name !== "optional") {
      attributes.set(name, readType(value, defaults));
      continue;
    }
    const [inner, fallback, extra] = value.args;
    if (!inner || extra) fail(value.range, "optional takes a type, and perhaps a default");
    const type = readType(inner, defaults);
    attributes.set(name, type);
    optional.push(name);
    if (fallback)
      own.set(
        name,
        located(fallback.range, "invalid default: ", () => convert(evaluateConstant(fallback), type)),
      );
  }
  const types = Object.fromEntries(attributes);
  const type: Type = optional.length > 0 ? ["object", types, optional] : ["object", types];
  if (own.size > 0) defaults.set(type, own);
  return type;
}

function readType(expression: Expression, defaults: Defaults): Type {
  const { range } = expression;
  if (expression.kind === "reference" && expression.steps.length === 0)
    return KEYWORDS.get(expression.root) ?? fail(range, `"${expression.root}" is not a type`, HINT);
  if (expression.kind === "literal" && expression.value.kind === "string") fail(range, "a type has no quotes", HINT);
  if (expression.kind !== "call") fail(range, "a type is required here", HINT);
  const { name, args } = expression;
  if (name === "optional") fail(range, "only an attribute of an object can be optional");
  const argument = args.length === 1 ? args[0] : undefined;
  if (argument && (name === "list" || name === "set" || name === "map")) return [name, readType(argument, defaults)];
  if (name === "tuple" && argument?.kind === "tuple")
    return [name, argument.items.map((item) => readType(item, defaults))];
  if (name === "object" && argument?.kind === "object") return readObjectType(argument, defaults);
  fail(range, "this is not a type", HINT);
}

/** Reads a variable's `type`. A bare `list` or `map` is one of `any`. @throws an `HclError`. */
export function parseConstraint(expression: Expression): Constraint {
  const syntax = asSyntax(expression);
  const defaults: Defaults = new Map();
  if (syntax.kind === "reference" && syntax.steps.length === 0 && (syntax.root === "list" || syntax.root === "map"))
    return { type: [syntax.root, "dynamic"], defaults };
  return { type: readType(syntax, defaults), defaults };
}

/** The items converted to one type, if they have one. */
function unified(items: readonly Value[]): { element: Type; items: Value[] } | undefined {
  const element = unify(items.map((item) => item.type));
  try {
    return element && { element, items: items.map((item) => convert(item, element)) };
  } catch (error) {
    if (error instanceof ValueError) return undefined;
    throw error;
  }
}

function withDefaults(value: Value, type: Type | undefined, defaults: Constraint["defaults"]): Value {
  if (type === undefined || typeof type === "string") return value;
  const element = isCollectionType(type) ? type[1] : undefined;
  if (isSequence(value)) {
    const items = value.items.map((item, index) =>
      withDefaults(item, isTupleType(type) ? type[1][index] : element, defaults),
    );
    if (items.every((item, index) => item === value.items[index])) return value;
    const same = value.kind === "tuple" ? undefined : unified(items);
    return mark(
      same ? (value.kind === "set" ? setValue : listValue)(same.element, same.items) : tupleValue(items),
      value.marks,
    );
  }
  if (!isMapping(value)) return value;
  const entries = new Map(value.entries);
  for (const [name, fallback] of defaults.get(type) ?? []) {
    if ((entries.get(name)?.kind ?? "null") === "null") entries.set(name, fallback);
  }
  for (const [name, item] of entries)
    entries.set(name, withDefaults(item, isObjectType(type) ? attributeType(type, name) : element, defaults));
  if ([...entries].every(([name, item]) => item === value.entries.get(name))) return value;
  const same = value.kind === "map" && element ? unified([...entries.values()]) : undefined;
  if (!same) return mark(objectValue(entries), value.marks);
  return mark(
    mapValue(
      same.element,
      Array.from(entries.keys(), (name, index) => [name, same.items[index] as Value]),
    ),
    value.marks,
  );
}

/** Fills in the defaults of optional attributes, and converts. @throws a `ValueError`. */
export function applyConstraint(value: Value, { type, defaults }: Constraint): Value {
  return convert(defaults.size > 0 ? withDefaults(value, type, defaults) : value, type);
}
