import { fail, placeOf } from "./source.ts";
import type { Attribute, Block, Body, Content, Expression, ExpressionOf } from "./syntax.ts";

/** How many labels a block of this type has, or undefined if the name is not a block's. */
export type LabelCount = (name: string) => number | undefined;

/** JSON may spell several objects as an array, and none as null. */
function objectsIn(value: Expression, what: string): ExpressionOf<"object">[] {
  if (value.kind === "literal" && value.value.kind === "null") return [];
  const items = value.kind === "tuple" ? value.items : [value];
  return items.map((item) => (item.kind === "object" ? item : fail(item.range, `expected a JSON object with ${what}`)));
}

const nameOf = (key: Expression): string => (key.kind === "json-string" ? key.text : "");

function jsonBlocks(head: Omit<Block, "body">, value: Expression, labelCount: number): Block[] {
  if (head.labels.length === labelCount) {
    const bodies = objectsIn(value, `the arguments of the "${head.type}" block`);
    return bodies.map((object) => ({ ...head, body: { kind: "json", value: object, range: object.range } }));
  }
  return objectsIn(value, `a label of the "${head.type}" block as each key`)
    .flatMap((object) => object.items)
    .flatMap(({ key, value: inner }) =>
      jsonBlocks({ type: head.type, labels: [...head.labels, nameOf(key)], range: key.range }, inner, labelCount),
    );
}

/**
 * A body's attributes and blocks. Only JSON needs `labelCount`; the caller checks the names and the labels.
 *
 *     bodyContent(variable.body, (name) => (name === "validation" ? 0 : undefined));
 */
export function bodyContent(body: Body, labelCount: LabelCount = () => undefined): Content {
  if (body.kind === "native") return body;
  const attributes = new Map<string, Attribute>();
  let blocks: Block[] = [];
  for (const { key, value } of objectsIn(body.value, "arguments and blocks").flatMap((object) => object.items)) {
    const name = nameOf(key);
    if (name === "//") continue;
    const count = labelCount(name);
    const earlier = attributes.get(name);
    if (earlier) fail(key.range, `"${name}" is already set at ${placeOf(earlier.range)}`);
    if (count === undefined) attributes.set(name, { name, expression: value, range: key.range });
    else blocks = blocks.concat(jsonBlocks({ type: name, labels: [], range: key.range }, value, count));
  }
  return { attributes, blocks };
}
