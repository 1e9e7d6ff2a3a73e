import { numText, parseNum } from "./number.ts";
import { setValue } from "./set.ts";
import { ValueError } from "./source.ts";
import {
  attributeType,
  type CollectionType,
  describeType,
  hasDynamic,
  innerTypes,
  isCollectionType,
  isObjectType,
  isTupleType,
  kindOf,
  mapAttributeTypes,
  type ObjectType,
  sameType,
  type Type,
  withoutOptional,
} from "./types.ts";
import { convertible, elementTypeFor, unify } from "./unify.ts";
import {
  boolValue,
  childrenOf,
  isMapping,
  isSequence,
  lengthBounds,
  listValue,
  type Mapping,
  mapValue,
  mark,
  nullValue,
  numberValue,
  objectValue,
  refined,
  type Sequence,
  stringValue,
  tupleValue,
  type UnknownValue,
  unknownValue,
  type Value,
} from "./value.ts";

/** Says where in a value the fault is. `path` is such as `.rules[0].port`. */
class MismatchError extends ValueError {
  readonly path: string;
  readonly reason: string;

  constructor(reason: string, path = "") {
    super(path === "" ? reason : `at ${path}, ${reason}`);
    this.path = path;
    this.reason = reason;
  }
}

function mismatch(from: Type, to: Type): MismatchError {
  const wanted = describeType(to);
  const found = from === "dynamic" ? "null" : describeType(from);
  if (wanted === found) return new MismatchError(`this ${found} does not have the required shape`);
  return new MismatchError(
    `${/^[ao]/.test(wanted) ? "an" : "a"} ${wanted} is required, not ${/^[ao]/.test(found) ? "an" : "a"} ${found}`,
  );
}

function convertPart(parent: Value, key: string | number, part: Value, to: Type): Value {
  try {
    return convert(part, to);
  } catch (error) {
    if (!(error instanceof MismatchError)) throw error;
    const step = typeof key === "number" ? `[${key}]` : parent.marks ? "[(sensitive)]" : `.${key}`;
    throw new MismatchError(error.reason, step + (parent.marks ? "" : error.path));
  }
}

/** The type `to`, with each `any` in it taken from `from`. */
function filledIn(from: Type | undefined, to: Type): Type {
  if (from === undefined || from === "dynamic" || !hasDynamic(to)) return to;
  if (typeof to === "string") return from;
  const element = isCollectionType(from) ? from[1] : undefined;
  if (to[0] === "object")
    return mapAttributeTypes(to, (type, name) =>
      filledIn(isObjectType(from) ? attributeType(from, name) : element, type),
    );
  if (to[0] === "tuple") return ["tuple", to[1].map((type, index) => filledIn(innerTypes(from)[index], type))];
  return [to[0], filledIn(element ?? unify(innerTypes(from)), to[1])];
}

function convertUnknown(value: UnknownValue, to: Type): Value {
  const { notNull } = value;
  if (!isCollectionType(to) || value.type === "dynamic") return unknownValue(to, { notNull });
  const [min, max] = lengthBounds(value);
  return refined(to, { notNull, min: to[0] === "set" ? Math.min(min, 1) : min, max });
}

function toPrimitive(value: Value, to: Type): Value {
  if (to === "string" && value.kind === "number") return stringValue(numText(value.value));
  if (to === "string" && value.kind === "bool") return stringValue(String(value.value));
  if (value.kind !== "string") throw mismatch(value.type, to);
  if (to === "number") {
    const number = parseNum(value.value);
    if (number === undefined) throw new MismatchError("a number is required, and this string does not spell one");
    return numberValue(number);
  }
  if (!/^(?:true|false|1|0)$/.test(value.value))
    throw new MismatchError('a bool is required, and this string is neither "true" nor "false"');
  return boolValue(value.value === "true" || value.value === "1");
}

function toObject(value: Mapping, to: ObjectType): Value {
  return objectValue(
    Object.entries(to[1]).map(([name, type]) => {
      const given = value.entries.get(name);
      if (given) return [name, convertPart(value, name, given, type)];
      if (!to[2]?.includes(name)) throw new MismatchError(`the attribute "${name}" is required`);
      return [name, nullValue(withoutOptional(type))];
    }),
  );
}

function toCollection(value: Sequence | Mapping, to: CollectionType): Value {
  const mixed = (): Error => new MismatchError(`all elements of a ${to[0]} must have the same type`);
  const from = value.type;
  if (isCollectionType(from) && !convertible(from, to) && childrenOf(value).length === 0) throw mismatch(from, to);
  const wanted = isCollectionType(from) ? to[1] : elementTypeFor(from, to[1]);
  if (wanted === undefined) throw mixed();
  const [min, max] = lengthBounds(value);
  if (to[0] === "list" && min !== max) return unknownValue(filledIn(from, withoutOptional(to)));
  const keys = isMapping(value) ? [...value.entries.keys()] : [];
  let items = childrenOf(value).map((item, index) => convertPart(value, keys[index] ?? index, item, wanted));
  let element = withoutOptional(wanted);
  if (items.length === 0 && wanted === "dynamic" && isCollectionType(from)) element = from[1];
  else if (items.length > 0 && hasDynamic(wanted)) {
    // Each item has filled in `any` in its own way.
    const common = to[0] === "set" ? undefined : unify(items.map((item) => item.type));
    if (common) items = items.map((item, index) => convertPart(value, keys[index] ?? index, item, common));
    element = items.find((item) => item.type !== "dynamic")?.type ?? "dynamic";
    if (items.some((item) => item.type !== "dynamic" && !sameType(item.type, element))) throw mixed();
    items = items.map((item) => convert(item, element));
  }
  if (to[0] === "map")
    return mapValue(
      element,
      items.map((item, index) => [keys[index] as string, item]),
    );
  return to[0] === "set" ? setValue(element, items) : listValue(element, items);
}

function converted(value: Value, to: Exclude<Type, "dynamic">): Value {
  if (value.kind === "null" || value.kind === "unknown") {
    if (!convertible(value.type, to)) throw mismatch(value.type, to);
    const type = filledIn(value.type, withoutOptional(to));
    return value.kind === "null" ? nullValue(type) : convertUnknown(value, type);
  }
  if (typeof to === "string") return toPrimitive(value, to);
  if (isObjectType(to) && isMapping(value)) return toObject(value, to);
  if (isTupleType(to) && value.kind === "tuple") {
    if (value.items.length !== to[1].length) throw new MismatchError(`a tuple of ${to[1].length} items is required`);
    return tupleValue(value.items.map((item, index) => convertPart(value, index, item, to[1][index] as Type)));
  }
  if (isCollectionType(to) && (isMapping(value) || isSequence(value)) && isMapping(value) === (kindOf(to) === "map"))
    return toCollection(value, to);
  throw mismatch(value.type, to);
}

/** The last conversion of each collection, since a function in a loop converts the same argument each time. */
const lastConversions = new WeakMap<Value, { to: Type; result: Value }>();

/**
 * Converts a value to a type or a constraint, keeping its marks.
 * @throws a `ValueError` that says where the value does not fit. It quotes no value.
 */
export function convert(value: Value, to: Type): Value {
  if (to === "dynamic" || sameType(value.type, withoutOptional(to))) return value;
  if (typeof to === "string") return mark(converted(value, to), value.marks);
  const last = lastConversions.get(value);
  if (last?.to === to) return last.result;
  const result = mark(converted(value, to), value.marks);
  lastConversions.set(value, { to, result });
  return result;
}
