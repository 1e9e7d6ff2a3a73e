/** What an expression refers to, found without evaluating it. */
import { jsonTemplate } from "./parse.ts";
import type { Expression, ExpressionOf, Reference } from "./syntax.ts";

function partsOf(expression: Expression): readonly (Expression | undefined)[] {
  switch (expression.kind) {
    case "literal":
    case "reference":
    case "splat-item":
      return [];
    case "attribute":
      return [expression.source];
    case "index":
      return [expression.source, expression.key];
    case "splat":
      return [expression.source, expression.each];
    case "call":
      return expression.args;
    case "unary":
      return [expression.operand];
    case "binary":
      return [expression.left, expression.right];
    case "conditional":
      return [expression.condition, expression.whenTrue, expression.whenFalse];
    case "parentheses":
      return [expression.inner];
    case "tuple":
      return expression.items;
    case "object":
      return expression.items.flatMap(({ key, value }) => [key, value]);
    case "for":
      return [expression.collection, expression.key, expression.value, expression.condition];
    case "template":
      return expression.parts;
    case "join":
      return [expression.tuple];
    case "json-string":
      return [jsonTemplate(expression)];
  }
}

/** In the order of the source, without the names that a `for` binds. */
export function referencesIn(expression: Expression): Reference[] {
  const found: Reference[] = [];
  const visit = (node: Expression, bound: readonly (string | undefined)[]): void => {
    if (node.kind === "reference" && !bound.includes(node.root)) found.push(node);
    const inner = node.kind === "for" ? [...bound, node.keyName, node.valueName] : bound;
    for (const part of partsOf(node))
      if (part) visit(part, node.kind === "for" && part === node.collection ? bound : inner);
  };
  visit(expression, []);
  return found;
}

export function callsIn(expression: Expression): ExpressionOf<"call">[] {
  const inner = partsOf(expression).flatMap((part) => (part ? callsIn(part) : []));
  return expression.kind === "call" ? [expression, ...inner] : inner;
}
