import { convert } from "../hcl/convert.ts";
import { evaluate } from "../hcl/evaluate.ts";
import type { Scope } from "../hcl/scope.ts";
import { fail, located } from "../hcl/source.ts";
import type { Expression } from "../hcl/syntax.ts";
import type { Module } from "./blocks.ts";

const HINT = "Modules are installed and pinned once for all stacks, so a source is the same in each. Write it out.";

/** Evaluates a module call's source or version, which may be made of constant locals. */
export function earlyText({ locals }: Module): (expression: Expression, what: string) => string | undefined {
  const open = new Set<string>();
  const scope: Scope = {
    resolve({ root, steps: [step], range }) {
      const local = root === "local" && step?.kind === "attribute" ? locals.get(step.name) : undefined;
      if (!local) fail(range, "a module's source and version can refer only to locals that are constant", HINT);
      if (open.has(local.name)) fail(range, `local.${local.name} refers to itself`);
      open.add(local.name);
      try {
        return { value: evaluate(local.expression, scope), used: 1 };
      } finally {
        open.delete(local.name);
      }
    },
    function: () => undefined,
  };
  return (expression, what) => {
    const value = located(expression.range, `invalid ${what}: `, () => convert(evaluate(expression, scope), "string"));
    return value.kind === "string" ? value.value : undefined;
  };
}
