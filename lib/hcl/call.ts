import { convert } from "./convert.ts";
import type { HclFunction, Parameter } from "./scope.ts";
import { ArgumentError, LimitError, ValueError } from "./source.ts";
import { deepMarks, mark, UNKNOWN, unknownValue, unmarkDeep, type Value } from "./value.ts";

function checkArity({ parameters, variadic }: HclFunction, count: number): void {
  if (count === parameters.length || (count > parameters.length && variadic)) return;
  const wanted = `${variadic ? "at least " : ""}${parameters.length} argument${parameters.length === 1 ? "" : "s"}`;
  throw new ValueError(`it takes ${wanted}, not ${count}`);
}

function prepare(given: Value, parameter: Parameter, index: number): Value {
  if (given.kind === "null" && !parameter.allowNull) throw new ArgumentError(index, "it must not be null");
  try {
    return convert(given, parameter.type);
  } catch (error) {
    throw error instanceof ValueError && !(error instanceof LimitError)
      ? new ArgumentError(index, error.message)
      : error;
  }
}

/** Calls a function, handling conversion, nulls, unknowns and marks as its parameters ask. @throws a `ValueError`. */
export function callFunction(callee: HclFunction, given: readonly Value[]): Value {
  checkArity(callee, given.length);
  let [marks, ownMarks, unknown, untyped] = [0, 0, false, false];
  const args = given.map((argument, index) => {
    const parameter = (callee.parameters[index] ?? callee.variadic) as Parameter;
    const value = prepare(argument, parameter, index);
    unknown ||= value.kind === "unknown" && !parameter.allowUnknown;
    untyped ||= value.kind === "unknown" && value.type === "dynamic" && !parameter.allowDynamic;
    ownMarks |= value.marks;
    if (parameter.allowMarked) return value;
    marks |= deepMarks(value);
    return unmarkDeep(value);
  });
  if (untyped) return mark(UNKNOWN, marks | ownMarks);
  const notNull = !callee.nullable;
  try {
    if (unknown) {
      const type = typeof callee.returns === "function" ? callee.returns(args) : callee.returns;
      return mark(unknownValue(type, { notNull }), marks | ownMarks);
    }
    const result = callee.call(args);
    const refine = result.kind === "unknown" && result.type !== "dynamic" && notNull;
    return mark(refine ? { ...result, notNull } : result, marks);
  } catch (error) {
    // A function's message may quote an argument.
    if (!(error instanceof ValueError) || error instanceof LimitError || !given.some(deepMarks)) throw error;
    const message = "the reason is not shown, since an argument is sensitive or ephemeral";
    throw error instanceof ArgumentError ? new ArgumentError(error.index, message) : new ValueError(message);
  }
}
