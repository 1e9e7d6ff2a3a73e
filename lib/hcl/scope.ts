import type { Reference } from "./syntax.ts";
import type { Type } from "./types.ts";
import type { Value } from "./value.ts";

/** What the names in an expression mean. Whatever it throws, other than an `HclError`, passes through `try` and `can`. */
export interface Scope {
  /**
   * The value of the start of a reference, and how many of its steps that took: 1 for `var.zones[0]`. The evaluator
   * takes the other steps. Undefined if the root is no known name.
   */
  resolve(reference: Reference): { value: Value; used: number } | undefined;
  /** By the name as it is written, such as `upper` or `provider::aws::arn_parse`. */
  function(name: string): HclFunction | undefined;
}

/** By default an argument may not be null, an unknown one makes the result unknown, and its marks go on the result. */
export interface Parameter {
  readonly type: Type;
  readonly allowNull?: boolean;
  readonly allowUnknown?: boolean;
  /** Without it, an argument whose type is not known makes the result's type unknown too. */
  readonly allowDynamic?: boolean;
  /** The function gets the marks, and puts them on its result itself. */
  readonly allowMarked?: boolean;
}

export interface HclFunction {
  readonly parameters: readonly Parameter[];
  readonly variadic?: Parameter | undefined;
  /** The type of the result when an unknown argument keeps the function from being called. */
  readonly returns: Type | ((args: readonly Value[]) => Type);
  /** Whether the result can be null. */
  readonly nullable?: boolean;
  /** Gets arguments of the parameters' types. @throws a `ValueError` for a bad argument. */
  call(args: readonly Value[]): Value;
}
