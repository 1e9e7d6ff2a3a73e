/** `cairn/hcl`: Terraform's functions, on plain values. */
import { CairnError } from "../model/errors.ts";
import { builtinFunctions, type FunctionHost } from "./builtins.ts";
import { callFunction } from "./call.ts";
import { fromPlain, NotDataError, toPlain } from "./plain.ts";
import type { HclFunction } from "./scope.ts";
import { ArgumentError, LimitError, ValueError } from "./source.ts";
import type { Value } from "./value.ts";

/** These have no meaning for plain values, or would differ between a plan and its apply. */
const LEFT_OUT = /^(?:bcrypt|ephemeralasnull|list|map|(?:is|non)?sensitive|(?:plan)?timestamp|uuid|provider::.*)$/;

function argument(plain: unknown, index: number): Value {
  try {
    return fromPlain(plain);
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    throw new ArgumentError(index, error.message, { cause: error });
  }
}

function onPlain(name: string, callee: HclFunction): (...args: unknown[]) => unknown {
  return (...args) => {
    try {
      const given = args.slice(
        0,
        Math.max(callee.parameters.length, args.findLastIndex((value) => value !== undefined) + 1),
      );
      return toPlain(callFunction(callee, given.map(argument)));
    } catch (error) {
      if (!(error instanceof ValueError)) throw error;
      const what =
        error instanceof ArgumentError ? `argument ${error.index + 1} of ${name} is invalid` : `${name} failed`;
      throw new CairnError({
        code: error instanceof LimitError ? "hcl_limit" : "hcl_invalid",
        message: `${what}: ${error.message}`,
        ...(error.cause instanceof NotDataError && { hint: "For an Output, call the function inside apply." }),
      });
    }
  };
}

/** The exports of `cairn/hcl`. api-types.ts declares them. */
export function plainFunctions(host: FunctionHost): Record<string, (...args: unknown[]) => unknown> {
  const offered = [...builtinFunctions(host)].filter(([name]) => !LEFT_OUT.test(name));
  return Object.fromEntries(offered.map(([name, callee]) => [name, onPlain(name, callee)]));
}
