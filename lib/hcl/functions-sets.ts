import { convert } from "./convert.ts";
import { define, type FunctionTable, itemsOf, MARKED, reject, wrongType } from "./define.ts";
import type { HclFunction, Parameter } from "./scope.ts";
import { identityOf, setValue } from "./set.ts";
import { innerTypes, kindOf, type Type } from "./types.ts";
import { unify } from "./unify.ts";
import {
  checkCount,
  isSequence,
  isWhollyKnown,
  lengthBounds,
  listValue,
  mark,
  refined,
  tupleValue,
  unknownValue,
  type Value,
} from "./value.ts";

const ANY_SET: Type = ["set", "dynamic"];

function commonElement(sets: readonly Value[]): Type {
  const typed = sets.filter(
    (set) => !(isSequence(set) && set.items.length === 0 && innerTypes(set.type)[0] === "dynamic"),
  );
  return typed.length === 0
    ? "dynamic"
    : (unify(typed.flatMap((set) => innerTypes(set.type))) ?? reject("the sets' items have no type in common"));
}

const commonSet = (sets: readonly Value[]): Type => ["set", commonElement(sets)];

function union(...sets: Value[]): Value {
  const type = commonSet(sets);
  return setValue(
    commonElement(sets),
    sets.flatMap((set) => itemsOf(convert(set, type))),
  );
}

/** The items of the first set that are in all the others, or in none. */
function keeping(shared: boolean): (...sets: Value[]) => Value {
  return (...sets) => {
    const type = commonSet(sets);
    if (!sets.every(isWhollyKnown)) return unknownValue(type);
    const [first = [], ...others] = sets.map((set) => itemsOf(convert(set, type)));
    const identities = others.map((items) => new Set(items.map(identityOf)));
    return setValue(
      commonElement(sets),
      first.filter((item) => identities.every((set) => set.has(identityOf(item)) === shared)),
    );
  };
}

function factorType(factor: Value): Type {
  if (!/list|set|tuple/.test(kindOf(factor.type))) wrongType("a set or a list", factor);
  const types = innerTypes(factor.type);
  return types.length === 0 ? "dynamic" : (unify(types) ?? reject("a list's items have no type in common"));
}

function product(...factors: Value[]): Value {
  const types = factors.map(factorType);
  const row: Type = ["tuple", types];
  const ordered = factors.every((factor) => kindOf(factor.type) !== "set");
  const marks = factors.reduce((all, factor) => all | factor.marks, 0);
  const bounds = factors.map(lengthBounds);
  const build = (rows: Value[]): Value => mark(ordered ? listValue(row, rows) : setValue(row, rows), marks);
  if (bounds.some(([, max]) => max === 0)) return build([]);
  const max = bounds.reduce((count, [, most]) => count * most, 1);
  if (!factors.every(isSequence) || bounds.some(([least, most]) => least !== most)) {
    const length = max > 2048 ? {} : { min: Math.min(1, ...bounds.map(([least]) => least)), max };
    return mark(refined([ordered ? "list" : "set", row], { notNull: true, ...length }), marks);
  }
  checkCount(max);
  let rows: Value[][] = [[]];
  for (const [index, factor] of factors.entries()) {
    const items = factor.items.map((item) => convert(item, types[index] as Type));
    rows = rows.flatMap((start) => items.map((item) => [...start, item]));
  }
  return build(rows.map((items) => ({ ...tupleValue(items), type: row })));
}

const FACTOR: Parameter = { ...MARKED, allowUnknown: true };
const onSets = (call: (...sets: Value[]) => Value): HclFunction =>
  define([ANY_SET], commonSet, call, { variadic: ANY_SET });

export const SET_FUNCTIONS: FunctionTable = {
  setintersection: onSets(keeping(true)),
  setproduct: define([FACTOR, FACTOR], "dynamic", product, { variadic: FACTOR }),
  setsubtract: define([ANY_SET, ANY_SET], commonSet, keeping(false)),
  setunion: onSets(union),
};
