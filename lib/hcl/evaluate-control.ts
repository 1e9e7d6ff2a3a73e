/** Conditionals, `&&` and `||`, `for` and splats. */
import { convert } from "./convert.ts";
import { asType, typedValue, valueFor } from "./evaluate.ts";
import type { Bindings, Evaluation } from "./evaluation.ts";
import { maybeBool, numberBounds } from "./operators.ts";
import type { Diagnostic, Range } from "./source.ts";
import type { Expression, ExpressionOf } from "./syntax.ts";
import { describeType, innerTypes, isCollectionType, kindOf, sameType, type Type } from "./types.ts";
import { unify } from "./unify.ts";
import {
  isMapping,
  isSequence,
  lengthBounds,
  listValue,
  mark,
  nullValue,
  objectValue,
  pairsOf,
  refined,
  tupleValue,
  UNKNOWN,
  unknownValue,
  type Value,
} from "./value.ts";

const isNotNull = (value: Value): boolean =>
  value.kind === "unknown" ? value.notNull === true : value.kind !== "null";

/** What is known of a value that is one of two. */
function either(a: Value, b: Value, type: Type): Value {
  if (a.kind === "null" && b.kind === "null") return nullValue(type);
  const notNull = isNotNull(a) && isNotNull(b);
  const bounds = type === "number" ? numberBounds : isCollectionType(type) ? lengthBounds : undefined;
  if (!bounds || !sameType(a.type, b.type)) return unknownValue(type, { notNull });
  const [[aMin, aMax], [bMin, bMax]] = [bounds(a), bounds(b)];
  return refined(type, { notNull, min: Math.min(aMin, bMin), max: Math.max(aMax, bMax) });
}

function resultType(a: Value, b: Value): Type | undefined {
  if (a.kind === "null" && a.type === "dynamic") return b.type;
  if (b.kind === "null" && b.type === "dynamic") return a.type;
  return a.type === "dynamic" || b.type === "dynamic" ? "dynamic" : unify([a.type, b.type]);
}

export function evaluateConditional(
  expression: ExpressionOf<"conditional">,
  run: Evaluation,
  bindings: Bindings,
): Value {
  const given = valueFor(expression.condition, run, bindings);
  const condition =
    given.kind === "unknown" ? given : asType(given, "bool", "the condition", expression.condition.range, run);
  const first = run.apart(() => valueFor(expression.whenTrue, run, bindings));
  const second = run.apart(() => valueFor(expression.whenFalse, run, bindings));
  const type = resultType(first.value, second.value);
  if (type === undefined) {
    const [a, b] = [describeType(first.value.type), describeType(second.value.type)];
    const detail = a === b ? `the parts of these two ${kindOf(first.value.type)}s have none` : `they are ${a} and ${b}`;
    return run.fault(expression.range, `the results of a conditional need a type in common, and ${detail}`);
  }
  const marks = condition.marks | first.value.marks | second.value.marks;
  if (condition.kind !== "bool") return mark(either(first.value, second.value, type), marks);
  const chosen = condition.value ? first : second;
  run.restore(chosen.faults);
  return mark(convert(chosen.value, type), marks);
}

/** An operand that decides the result, on either side, excuses the other's faults. To `&&`, null is false. */
export function evaluateLogical(
  operator: "&&" | "||",
  left: Expression,
  right: Expression,
  run: Evaluation,
  bindings: Bindings,
): Value {
  const side = (expression: Expression): { value: Value; faults: Diagnostic[]; range: Range } => {
    const { value, faults } = run.apart(() => valueFor(expression, run, bindings));
    const { range } = expression;
    return { value: value.kind === "null" ? value : asType(value, "bool", "the operand", range, run), faults, range };
  };
  const [a, b] = [side(left), side(right)];
  const decisive = operator === "||";
  const deciding = [a, b].find(
    ({ value }) => value.kind !== "unknown" && (value.kind === "bool" && value.value) === decisive,
  );
  const waiting = [a, b].find(({ value }) => value.kind === "unknown");
  const marks = a.value.marks | b.value.marks;
  run.restore((deciding ?? waiting)?.faults ?? [...a.faults, ...b.faults]);
  if (deciding || waiting) return mark(maybeBool(deciding && decisive), marks);
  for (const { value, range } of [a, b]) if (value.kind === "null") run.fault(range, "the operand is null");
  return mark(maybeBool(!decisive), marks);
}

export function evaluateFor(loop: ExpressionOf<"for">, run: Evaluation, outer: Bindings): Value {
  const before = run.faults.length;
  const collection = valueFor(loop.collection, run, outer);
  let { marks } = collection;
  if (collection.kind === "unknown" && collection.type === "dynamic") return mark(UNKNOWN, marks);
  if (collection.kind === "null" || typeof collection.type === "string") {
    const found = collection.kind === "null" ? "null" : `a ${kindOf(collection.type)}`;
    return run.fault(loop.collection.range, `"for" needs a collection, and this is ${found}`);
  }
  const bind = (key: Value, value: Value): Bindings => ({
    name: loop.valueName,
    value,
    outer: loop.keyName === undefined ? outer : { name: loop.keyName, value: key, outer },
  });
  if (loop.condition) {
    // A condition that fails for any item fails for an empty collection too.
    marks |= typedValue(loop.condition, "bool", "the condition", run, bind(UNKNOWN, UNKNOWN)).marks;
    if (run.faults.length > before) return UNKNOWN;
  }
  if (!isSequence(collection) && !isMapping(collection)) return mark(UNKNOWN, marks);
  const pairs = pairsOf(collection);
  run.countTurns(pairs.length, loop.range);
  const items: Value[] = [];
  const groups = new Map<string, Value[]>();
  let known = true;
  for (const [index, item] of pairs) {
    const bindings = bind(index, item);
    if (loop.condition) {
      const wanted = typedValue(loop.condition, "bool", "the condition", run, bindings);
      marks |= wanted.marks;
      known &&= wanted.kind === "bool";
      if (wanted.kind !== "bool" || !wanted.value) continue;
    }
    if (!loop.key) {
      items.push(valueFor(loop.value, run, bindings));
      continue;
    }
    const key = typedValue(loop.key, "string", "the key", run, bindings);
    marks |= key.marks;
    known &&= key.kind === "string";
    if (key.kind !== "string") continue;
    const value = valueFor(loop.value, run, bindings);
    const group = groups.get(key.value);
    if (!group) groups.set(key.value, [value]);
    else if (loop.grouped) group.push(value);
    else
      run.fault(
        loop.key.range,
        `two items have the ${marks ? "same key" : `key "${key.value}"`}`,
        'To group their values, put "..." after the value.',
      );
  }
  if (!known) return mark(UNKNOWN, marks);
  if (!loop.key) return mark(tupleValue(items), marks);
  return mark(
    objectValue(Array.from(groups, ([key, group]) => [key, loop.grouped ? tupleValue(group) : (group[0] as Value)])),
    marks,
  );
}

export function evaluateSplat(splat: ExpressionOf<"splat">, run: Evaluation, outer: Bindings): Value {
  const before = run.faults.length;
  const source = valueFor(splat.source, run, outer);
  if (run.faults.length > before) return UNKNOWN;
  const { marks, type } = source;
  const kind = kindOf(type);
  const each = (value: Value): Value => valueFor(splat.each, run, { name: "*", value, outer });
  const typeOfEach = (item: Type): Type => each(unknownValue(item)).type;
  if (kind !== "list" && kind !== "set" && kind !== "tuple") {
    if (source.kind === "null") return mark(tupleValue([]), marks);
    const only = each(source);
    return mark(isNotNull(source) ? tupleValue([only]) : UNKNOWN, marks);
  }
  if (source.kind === "null") return run.fault(splat.source.range, `this ${kind} is null, so it has no items`);
  if (!isSequence(source)) {
    const types = innerTypes(type).map(typeOfEach);
    if (kind === "tuple") return mark(unknownValue(["tuple", types], { notNull: true }), marks);
    const [min, max] = lengthBounds(source);
    return mark(refined(["list", types[0] as Type], { notNull: true, min, max }), marks);
  }
  run.countTurns(source.items.length, splat.range);
  const items = source.items.map(each);
  if (run.faults.length > before) {
    const types = innerTypes(type).map(typeOfEach);
    return unknownValue(kind === "tuple" ? ["tuple", types] : ["list", types[0] as Type]);
  }
  if (kind === "tuple") return mark(tupleValue(items), marks);
  return mark(listValue(items[0]?.type ?? typeOfEach(innerTypes(type)[0] as Type), items), marks);
}
