/** A block's body against its provider's schema: checked once, and then evaluated for each instance. */
import type { Bodies } from "../blocks/blocks.ts";
import { Arguments, Faults, madeType, mergedContent, referenceIn, wrongLabels } from "../blocks/content.ts";
import { convert } from "../hcl/convert.ts";
import { evaluate } from "../hcl/evaluate.ts";
import type { Scope } from "../hcl/scope.ts";
import { fail, located, type Range } from "../hcl/source.ts";
import type { Block, Expression } from "../hcl/syntax.ts";
import { kindOf, type Type } from "../hcl/types.ts";
import {
  deepMarks,
  EPHEMERAL,
  isMapping,
  isSequence,
  mark,
  objectValue,
  pairsOf,
  stringValue,
  tupleValue,
  UNKNOWN,
  unmarkDeep,
  type Value,
} from "../hcl/value.ts";
import { didYouMean, nearest } from "../model/suggest.ts";
import { isInput } from "../schema/types.ts";
import type { Member, ObjectShape, Shape } from "../terraform/shape.ts";
import { itemScopes } from "./expand.ts";
import { typeOf } from "./from-provider.ts";

export interface CheckedBody {
  attributes: { member: Member; expression: Expression }[];
  blocks: Map<Member, CheckedBlock[]>;
}

interface CheckedBlock {
  range: Range;
  body: CheckedBody;
  label?: Expression;
  /** Set on a `dynamic` block. */
  loop?: { iterator: string; collection: Expression };
}

/** The shape of one block, if the member can be written as blocks. The legacy SDK's lists of objects can be too. */
function blockShape({ field, shape }: Member): ObjectShape | undefined {
  const inner = "item" in shape ? shape.item : shape;
  const legacy = !field?.fields && (shape.kind === "list" || shape.kind === "set");
  return inner.kind === "object" && (field?.block || legacy) ? inner : undefined;
}

/** Published modules pass a variable to such an attribute, so it is refused only if its value is not null. */
const isReadOnly = ({ field }: Member): boolean => field !== undefined && !isInput(field);

const cannotBeGiven = (name: string): string => `"${name}" is set by the provider, and can't be given`;

const labelsOf = (member: Member): number => (member.shape.kind === "map" ? 1 : 0);

/**
 * `meta` names the arguments and blocks that belong to the language, such as `count`. A `partial` body may lack required arguments.
 * @throws an `HclError` with every fault.
 */
export function checkBody(
  bodies: Bodies,
  range: Range,
  shape: ObjectShape,
  meta: string[] = [],
  partial = false,
): CheckedBody {
  const content = mergedContent(bodies, (name) => {
    const member = shape.byName.get(name);
    return name === "dynamic" ? 1 : member?.field?.block ? labelsOf(member) : undefined;
  });
  const faults = new Faults();
  const checked: CheckedBody = { attributes: [], blocks: new Map() };
  const settable = (): string[] => shape.members.filter((member) => !isReadOnly(member)).map(({ name }) => name);
  // A misspelled argument is one fault, and not also a missing one.
  const meant = new Set<string>();
  const refuseStray = (at: Range, what: string, name: string): void => {
    const near = nearest(name, settable());
    if (near) meant.add(near);
    faults.add(at, `there is no ${what} "${name}" here`, didYouMean(name, settable()));
  };
  for (const { name, expression, range: at } of content.attributes.values()) {
    const member = shape.byName.get(name);
    if (meta.includes(name)) continue;
    if (!member) refuseStray(at, "argument", name);
    else if (member.field?.block) faults.add(at, `"${name}" is a block`, `Write ${name} { … }, with no "=".`);
    else if (isReadOnly(member) && expression.kind === "literal" && expression.value.kind !== "null")
      faults.add(at, cannotBeGiven(name));
    else checked.attributes.push({ member, expression });
  }
  for (const block of content.blocks) {
    if (meta.includes(block.type)) continue;
    const name = madeType(block);
    const member = shape.byName.get(name);
    const inner = member && blockShape(member);
    if (!member) refuseStray(block.range, "block", name);
    else if (!inner) faults.add(block.range, `"${name}" is an argument`, `Write ${name} = …, with "=".`);
    else if (content.attributes.has(name))
      faults.add(block.range, `"${name}" is given both as an argument and as a block`);
    else {
      const one = faults.attempt(() => checkBlock(block, member, inner));
      checked.blocks.set(member, [...(checked.blocks.get(member) ?? []), ...(one ? [one] : [])]);
    }
  }
  for (const member of partial ? [] : shape.members) {
    const { name, field } = member;
    if (field?.required && !content.attributes.has(name) && !checked.blocks.has(member) && !meant.has(name))
      faults.add(range, `the ${field.block ? "block" : "argument"} "${name}" is required`);
  }
  faults.throwAll();
  return checked;
}

function checkBlock(block: Block, member: Member, shape: ObjectShape): CheckedBlock {
  const { range, labels } = block;
  const isDynamic = block.type === "dynamic";
  const count = isDynamic ? 1 : labelsOf(member);
  if (labels.length !== count) fail(range, wrongLabels(block.type, count));
  if (!isDynamic) {
    const [label] = labels.map((text): Expression => ({ kind: "literal", value: stringValue(text), range }));
    return { range, label, body: checkBody([block.body], range, shape) };
  }
  const own = Arguments.of(block, { attributes: ["for_each", "iterator", "labels"], blocks: { content: 0 } });
  const [content, extra] = own.blocks("content");
  if (!content || extra) fail(range, "a dynamic block has one content block");
  if (own.items("labels").length !== labelsOf(member)) fail(range, wrongLabels(member.name, labelsOf(member)));
  const named = own.expression("iterator");
  const loop = { iterator: named ? referenceIn(named).root : member.name, collection: own.required("for_each") };
  return { range, loop, label: own.items("labels")[0], body: checkBody([content.body], content.range, shape) };
}

/** Every expression in a body, with the iterators that are in scope there. */
export function* expressionsIn(body: CheckedBody, bound: string[] = []): Generator<[Expression, string[]]> {
  for (const { expression } of body.attributes) yield [expression, bound];
  for (const { loop, label, body: inner } of [...body.blocks.values()].flat()) {
    const inside = loop ? [...bound, loop.iterator] : bound;
    if (loop) yield [loop.collection, bound];
    if (label) yield [label, inside];
    yield* expressionsIn(inner, inside);
  }
}

/** Nested attributes that are not required may be left out. */
function constraintOf(shape: Shape): Type {
  if ("item" in shape) return [shape.kind, constraintOf(shape.item)];
  if (shape.kind !== "object" || !shape.members[0]?.field) return typeOf(shape);
  const types = Object.fromEntries(shape.members.map((member) => [member.name, constraintOf(member.shape)]));
  return ["object", types, shape.members.filter(({ field }) => !field?.required).map(({ name }) => name)];
}

/**
 * The arguments and blocks that are written, as one object. A body that is `stored` takes an ephemeral value only in
 * a write-only attribute.
 * @throws an `HclError` with every fault.
 */
export function evaluateBody(body: CheckedBody, scope: Scope, stored: boolean): Value {
  const faults = new Faults();
  const entries: [string, Value][] = [];
  for (const { member, expression } of body.attributes) {
    faults.attempt(() => {
      const { name, shape, field } = member;
      const type = field?.fields ? constraintOf(shape) : typeOf(shape);
      const value = located(expression.range, `invalid value for ${name}: `, () =>
        convert(evaluate(expression, scope), type),
      );
      if (stored && storesEphemeral(member, value)) refuseEphemeral(expression.range, name);
      if (!isReadOnly(member)) entries.push([name, value]);
      else if (value.kind !== "null" && value.kind !== "unknown") fail(expression.range, cannotBeGiven(name));
    });
  }
  for (const [member, blocks] of body.blocks) {
    const value = faults.attempt(() => evaluateBlocks(member, blocks, scope, stored));
    if (value) entries.push([member.name, value]);
  }
  faults.throwAll();
  return objectValue(entries);
}

function storesEphemeral({ field, shape }: Member, value: Value): boolean {
  if (field?.writeOnly || !(deepMarks(value) & EPHEMERAL)) return false;
  const inner = "item" in shape ? shape.item : shape;
  if (!field?.fields || inner.kind !== "object" || value.marks & EPHEMERAL) return true;
  const objects =
    inner === shape ? [value] : isSequence(value) || isMapping(value) ? pairsOf(value).map(([, item]) => item) : [];
  return objects.some((object) => {
    if (object.marks & EPHEMERAL || !isMapping(object)) return (object.marks & EPHEMERAL) !== 0;
    return inner.members.some((member) => storesEphemeral(member, object.entries.get(member.name) ?? UNKNOWN));
  });
}

function refuseEphemeral(range: Range, name: string): never {
  const hint = "Only a write-only argument, a provider, a provisioner or an ephemeral block can take it.";
  fail(range, `the value for ${name} is ephemeral, and would be stored`, hint);
}

/** Undefined if no block is made. */
function evaluateBlocks(member: Member, blocks: CheckedBlock[], scope: Scope, stored: boolean): Value | undefined {
  const made: [label: string, Value][] = [];
  for (const { range, loop, label, body } of blocks) {
    let [scopes, marks] = [[scope], 0];
    if (loop) {
      const collection = evaluate(loop.collection, scope);
      const iterable = collection.kind !== "null" && !["string", "number", "bool"].includes(kindOf(collection.type));
      if (!iterable) fail(loop.collection.range, "the for_each of a dynamic block must be a collection, and not null");
      if (stored && collection.marks & EPHEMERAL) refuseEphemeral(loop.collection.range, member.name);
      if (!isSequence(collection) && !isMapping(collection)) return mark(UNKNOWN, collection.marks);
      [scopes, marks] = [itemScopes(scope, loop.iterator, collection), collection.marks];
    }
    for (const inner of scopes) {
      const name =
        label && located(label.range, "invalid label: ", () => convert(unmarkDeep(evaluate(label, inner)), "string"));
      if (name && name.kind !== "string") return UNKNOWN;
      if (member.shape.kind === "object" && made.length > 0)
        fail(range, `there can be only one "${member.name}" block`);
      made.push([name?.value ?? "", mark(evaluateBody(body, inner, stored), marks)]);
    }
  }
  if (made.length === 0 || member.shape.kind === "object") return made[0]?.[1];
  return member.shape.kind === "map" ? objectValue(made) : tupleValue(made.map(([, value]) => value));
}
