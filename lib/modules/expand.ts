/** `count`, `for_each` and `enabled`, and conditions. */
import type { InstanceKey } from "../blocks/address.ts";
import type { Condition, Repetition } from "../blocks/blocks.ts";
import { Faults } from "../blocks/content.ts";
import { convert } from "../hcl/convert.ts";
import { evaluate } from "../hcl/evaluate.ts";
import { toJsNumber } from "../hcl/number.ts";
import type { Scope } from "../hcl/scope.ts";
import { fail, HclError, located, type Range } from "../hcl/source.ts";
import { describeType, kindOf } from "../hcl/types.ts";
import {
  deepMarks,
  EPHEMERAL,
  isMapping,
  isWhollyKnown,
  type Mapping,
  mark,
  NULL,
  objectValue,
  pairsOf,
  SENSITIVE,
  type Sequence,
  tupleValue,
  type Value,
} from "../hcl/value.ts";

const MAX_COUNT = 100_000;

/** One instance of a block. `value` is `each.value`. */
export interface Each {
  key?: InstanceKey;
  value?: Value;
}

/** A block's instances; undefined while they are not known. */
export function expand(repetition: Repetition | undefined, scope: Scope): Each[] | undefined {
  if (!repetition) return [{}];
  const { kind, expression } = repetition;
  const { range } = expression;
  const given = evaluate(expression, scope);
  if (given.kind === "null") fail(range, `${kind} can't be null`);
  if (given.marks & EPHEMERAL) fail(range, `${kind} can't be ephemeral, since instances are recorded`);
  if (kind === "for_each") return eachOf(given, range);
  const value = located(range, `invalid ${kind}: `, () => convert(given, kind === "count" ? "number" : "bool"));
  if (value.kind === "bool") return value.value ? [{}] : [];
  if (value.kind !== "number") return undefined;
  const count = toJsNumber(value.value);
  if (count > MAX_COUNT) throw new HclError({ message: `count can be at most ${MAX_COUNT}`, range, code: "hcl_limit" });
  if (!Number.isInteger(count) || count < 0) fail(range, "count must be a whole number, and not negative");
  return Array.from({ length: count }, (_, key) => ({ key }));
}

function eachOf(value: Value, range: Range): Each[] | undefined {
  if (value.marks & SENSITIVE)
    fail(
      range,
      "for_each can't be sensitive, since its keys become names",
      "Use nonsensitive() on the keys if they are not.",
    );
  if (!["map", "object", "set", "dynamic"].includes(kindOf(value.type)))
    fail(
      range,
      `for_each must be a map or a set of strings, not a ${describeType(value.type)}`,
      "toset() makes a set of a list.",
    );
  if (isMapping(value)) return Array.from(value.entries, ([key, item]) => ({ key, value: mark(item, value.marks) }));
  if (value.kind !== "set" || !isWhollyKnown(value)) return undefined;
  return value.items.map((item) => {
    if (item.kind !== "string") fail(range, "the set in for_each must hold only strings, and no null");
    return { key: item.value, value: mark(item, value.marks) };
  });
}

/** A scope for each item, in which `name` has the item's `key` and `value`, both with the collection's marks. */
export function itemScopes(outer: Scope, name: string, collection: Sequence | Mapping): Scope[] {
  return pairsOf(collection).map(([key, value]) => {
    const item = mark(objectValue(Object.entries({ key, value })), collection.marks);
    return {
      resolve: (reference) => (reference.root === name ? { value: item, used: 0 } : outer.resolve(reference)),
      function: (called) => outer.function(called),
    };
  });
}

/** What a reference to the block gives, from the values of its instances. */
export function gather(repetition: Repetition | undefined, instances: Each[], values: Value[]): Value {
  if (repetition?.kind === "count") return tupleValue(values);
  if (repetition?.kind !== "for_each") return values[0] ?? NULL;
  return objectValue(instances.map(({ key }, index) => [String(key), values[index] as Value]));
}

/** A condition that is not yet known passes: it is checked again when the run knows it. */
export function checkConditions(conditions: Condition[], scope: Scope, what: string): void {
  const faults = new Faults();
  for (const { condition, message } of conditions) {
    faults.attempt(() => {
      const holds = located(condition.range, "invalid condition: ", () => convert(evaluate(condition, scope), "bool"));
      if (holds.kind === "null") fail(condition.range, "a condition can't be null");
      if (holds.kind !== "bool" || holds.value) return;
      const text = located(message.range, "invalid error_message: ", () => convert(evaluate(message, scope), "string"));
      const hidden = deepMarks(text) === 0 ? "its message is not known yet" : "its message holds a secret";
      fail(
        condition.range,
        `${what}: ${text.kind === "string" && text.marks === 0 ? text.value.trim() : `(${hidden})`}`,
      );
    });
  }
  faults.throwAll();
}
