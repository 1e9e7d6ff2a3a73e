import { convert } from "./convert.ts";
import { ANYTHING, define, type FunctionTable, reject } from "./define.ts";
import { maybeBool } from "./operators.ts";
import type { HclFunction } from "./scope.ts";
import type { Type } from "./types.ts";
import {
  CONCEALED,
  deepMarks,
  EPHEMERAL,
  mapChildren,
  mark,
  nullValue,
  SENSITIVE,
  unknownValue,
  unmark,
  type Value,
} from "./value.ts";

const onAnything = (call: (value: Value) => Value): HclFunction =>
  define([{ ...ANYTHING, allowMarked: true }], "dynamic", call, { nullable: true });

function conversion(type: Type): HclFunction {
  return onAnything((value) => {
    const result = convert(value, type);
    return value.kind === "unknown" ? mark(unknownValue(type), value.marks) : result;
  });
}

function withoutEphemeral(value: Value): Value {
  if ((deepMarks(value) & EPHEMERAL) === 0) return value;
  if ((value.marks & EPHEMERAL) === 0) return mapChildren(value, withoutEphemeral);
  return mark(value.kind === "unknown" ? unknownValue(value.type) : nullValue(value.type), value.marks & ~EPHEMERAL);
}

const removed = (advice: string): HclFunction =>
  define([], "dynamic", () => reject(`it is no longer in the language: write ${advice}`), { variadic: ANYTHING });

export const TYPE_FUNCTIONS: FunctionTable = {
  ephemeralasnull: onAnything(withoutEphemeral),
  issensitive: {
    ...onAnything((value) => maybeBool(value.kind === "unknown" ? undefined : (value.marks & SENSITIVE) !== 0)),
    nullable: false,
  },
  list: removed("tolist([...])"),
  map: removed("tomap({...})"),
  nonsensitive: onAnything((value) => unmark(value, SENSITIVE | CONCEALED)),
  sensitive: onAnything((value) => mark(value, SENSITIVE)),
  tobool: conversion("bool"),
  tolist: conversion(["list", "dynamic"]),
  tomap: conversion(["map", "dynamic"]),
  tonumber: conversion("number"),
  toset: conversion(["set", "dynamic"]),
  tostring: conversion("string"),
};
