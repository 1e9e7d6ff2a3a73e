import { equal } from "../model/equality.ts";
import { type Problem, throwProblems } from "../model/errors.ts";
import { formatPath, type PropertyPath } from "../model/path.ts";
import {
  containsSecret,
  getKey,
  isMap,
  isSecret,
  isUnknown,
  mapProperties,
  type PropertyMap,
  secret,
  setKey,
  unwrap,
  type Value,
} from "../model/value.ts";
import type { Field } from "../schema/types.ts";
import { type ObjectShape, type Shape, someField } from "./shape.ts";

/** `to`, secret wherever `from` is. */
export function carrySecrecy(from: PropertyMap, to: PropertyMap): PropertyMap {
  return containsSecret(from) ? mapProperties(to, (value, key) => carry(getKey(from, key), value)) : to;
}

function carry(from: Value | undefined, to: Value): Value {
  if (to === null || isSecret(to) || !containsSecret(from)) return to;
  if (isMap(from) && isMap(to)) return carrySecrecy(from, to);
  // A list of blocks may be written as one object, and a block of one item as a list.
  if (isMap(from) && Array.isArray(to)) return carry([from], to);
  if (Array.isArray(from) && from.length === 1 && isMap(to)) return carry(from[0], to);
  return Array.isArray(from) && Array.isArray(to) ? carryItems(from, to) : secret(to);
}

/** A provider may reorder items. As few as possible are marked, since a marked string is then masked in all output. */
function carryItems(from: Value[], to: Value[]): Value {
  if (secretsInPlace(from, to)) return to.map((item, index) => carry(from[index], item));
  const hidden = hiddenIn(from);
  if (!(hidden instanceof Set)) return to.map((item) => carry(hidden, item));
  const found = hidden.isSubsetOf(new Set(to.map((item) => unwrap(item))));
  return found ? to.map((item) => (hidden.has(item) ? secret(item) : item)) : secret(to);
}

/** Caches {@link hiddenIn}. The inner lists of a set's items are merged into one, which each item then consults. */
const hiddenByList = new WeakMap<Value[], Value | Set<Value>>();

/** A list's secrets: for objects, one object that is secret wherever any of them is; otherwise the secret items. */
function hiddenIn(list: Value[]): Value | Set<Value> {
  let hidden = hiddenByList.get(list);
  if (hidden === undefined) {
    const hiding = list.filter(containsSecret);
    hidden = hiding.every(isMap) ? mergeSecrets(hiding) : new Set(hiding.map((item) => unwrap(item)));
    hiddenByList.set(list, hidden);
  }
  return hidden;
}

/** One value that is secret wherever any of these is. Each holds a secret. */
function mergeSecrets(values: Value[]): Value {
  if (values.every(Array.isArray)) return values.flat(1);
  if (!values.every(isMap)) return secret(null);
  const entries = values.flatMap((value) => Object.entries(value)).filter(([, item]) => containsSecret(item));
  const groups = Map.groupBy(entries, ([key]) => key);
  return Object.fromEntries([...groups].map(([key, group]) => [key, mergeSecrets(group.map(([, item]) => item))]));
}

function secretsInPlace(from: Value | undefined, to: Value | undefined): boolean {
  if (isSecret(from)) return equal(from, to);
  if (!containsSecret(from)) return true;
  const open = unwrap(to);
  if (Array.isArray(from)) return Array.isArray(open) && from.every((item, index) => secretsInPlace(item, open[index]));
  return isMap(from) && isMap(open) && Object.keys(from).every((key) => secretsInPlace(from[key], getKey(open, key)));
}

/** The inputs as they may be recorded: sensitive ones secret, and write-only ones gone. */
export function recordedInputs(shape: ObjectShape, inputs: PropertyMap): PropertyMap {
  return markFields(shape, inputs, "drop");
}

/** The inputs with every sensitive or write-only one secret. */
export function markedInputs(shape: ObjectShape, inputs: PropertyMap): PropertyMap {
  return markFields(shape, inputs, "mark");
}

function markFields(shape: ObjectShape, inputs: PropertyMap, writeOnly: "drop" | "mark"): PropertyMap {
  const result: PropertyMap = {};
  for (const [key, value] of Object.entries(inputs)) {
    const member = shape.byKey.get(key);
    const field = member?.field;
    if (field?.writeOnly && writeOnly === "drop") continue;
    const inner = member && field?.fields ? mark(member.shape, value, writeOnly) : value;
    // A block that comes as JSON text, from stack config, can only be marked as a whole.
    const inText = typeof inner === "string" && !isUnknown(inner) && someField(field?.fields ?? [], isHidden);
    setKey(result, key, ((field && isHidden(field)) || inText) && inner !== null ? secret(inner) : inner);
  }
  return result;
}

function isHidden(field: Field): boolean {
  return field.sensitive === true || field.writeOnly === true;
}

function mark(shape: Shape, value: Value, writeOnly: "drop" | "mark"): Value {
  if (isSecret(value)) return secret(mark(shape, value.value, writeOnly));
  if (shape.kind === "object") return isMap(value) ? markFields(shape, value, writeOnly) : value;
  if (!("item" in shape)) return value;
  const each = (item: Value): Value => mark(shape.item, item, writeOnly);
  if (Array.isArray(value)) return value.map(each);
  if (isMap(value)) return shape.kind === "map" ? mapProperties(value, each) : each(value);
  return value;
}

/**
 * Makes sure that the inputs under `keys`, which come from ephemeral resources, would not be stored. Every output
 * of an ephemeral resource is secret, which is how they are told from their neighbours in a block.
 * @throws `ephemeral_value`
 */
export function refuseStoredEphemerals(shape: ObjectShape, inputs: PropertyMap, keys: string[]): void {
  const problems: Problem[] = [];
  const writeOnly = shape.members.filter(({ field }) => field?.writeOnly).map(({ key }) => key);
  const refuse = (path: PropertyPath): void => {
    problems.push({
      code: "ephemeral_value",
      message: `${formatPath(path)} comes from an ephemeral resource, and would be stored in the state`,
      hint: `Only a write-only property can take it${writeOnly.length > 0 ? `: ${writeOnly.join(", ")}` : ""}.`,
    });
  };
  for (const key of keys) {
    const member = shape.byKey.get(key);
    const value = getKey(inputs, key);
    if (!member || value === undefined || member.field?.writeOnly) continue;
    const kept = member.field?.fields ? storedPart(member.shape, value) : value;
    if (equal(kept, value) || containsSecret(kept)) refuse([key]);
  }
  throwProblems(problems);
}

function storedPart(shape: Shape, value: Value): Value {
  if (isSecret(value)) return value;
  if (Array.isArray(value)) return value.map((item) => storedPart("item" in shape ? shape.item : shape, item));
  if (!isMap(value)) return value;
  if (shape.kind === "map") return mapProperties(value, (item) => storedPart(shape.item, item));
  if (shape.kind !== "object") return "item" in shape ? storedPart(shape.item, value) : value;
  return mapProperties(value, (item, key) => {
    const member = shape.byKey.get(key);
    return member?.field?.writeOnly ? null : member ? storedPart(member.shape, item) : item;
  });
}
