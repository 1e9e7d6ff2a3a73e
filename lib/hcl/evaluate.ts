/**
 * The evaluator. A fault does not stop it: it is noted, and the part that failed is an unknown. So several faults are
 * reported together, and a conditional takes its type from both results while only the chosen one may fail.
 */
import { callFunction } from "./call.ts";
import { convert } from "./convert.ts";
import { evaluateConditional, evaluateFor, evaluateLogical, evaluateSplat } from "./evaluate-control.ts";
import { type Bindings, Evaluation } from "./evaluation.ts";
import { negate } from "./number.ts";
import { attributeOf, itemOf, operate } from "./operators.ts";
import { jsonTemplate } from "./parse.ts";
import type { Scope } from "./scope.ts";
import { ArgumentError, HclError, type Range } from "./source.ts";
import type { Expression, ExpressionOf, Reference } from "./syntax.ts";
import { kindOf, type Type } from "./types.ts";
import {
  boolValue,
  checkLength,
  isSequence,
  isWhollyKnown,
  mark,
  numberValue,
  objectValue,
  stringValue,
  tupleValue,
  UNKNOWN,
  unknownString,
  unknownValue,
  type Value,
} from "./value.ts";

/** @throws an `HclError` with every fault. Whatever else the scope or its functions throw passes through. */
export function evaluate(expression: Expression, scope: Scope | undefined): Value {
  if (expression.kind === "literal") return expression.value;
  const run = new Evaluation(scope);
  try {
    const value = valueFor(expression, run, undefined);
    run.throwFaults();
    return value;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new HclError({
      message: "a value is too large or too deeply nested",
      range: expression.range,
      code: "hcl_limit",
    });
  }
}

/** With no names and no functions, as for a variable's default or a tfvars file. A JSON string is plain text here. */
export function evaluateConstant(expression: Expression): Value {
  return evaluate(expression, undefined);
}

export function valueFor(expression: Expression, run: Evaluation, bindings: Bindings): Value {
  try {
    return compute(expression, run, bindings);
  } catch (error) {
    return run.caught(error, expression.range);
  }
}

function compute(expression: Expression, run: Evaluation, bindings: Bindings): Value {
  switch (expression.kind) {
    case "literal":
      return expression.value;
    case "reference":
      return follow(expression, run, bindings);
    case "attribute":
      return run.found(attributeOf(valueFor(expression.source, run, bindings), expression.name), expression.range);
    case "index": {
      const source = valueFor(expression.source, run, bindings);
      return run.found(itemOf(source, valueFor(expression.key, run, bindings)), expression.range);
    }
    case "splat":
      return evaluateSplat(expression, run, bindings);
    case "splat-item":
      return lookUp(bindings, "*") ?? UNKNOWN;
    case "call":
      return call(expression, run, bindings);
    case "unary": {
      const type = expression.operator === "-" ? "number" : "bool";
      const operand = typedValue(expression.operand, type, "the operand", run, bindings);
      if (operand.kind === "number") return mark(numberValue(negate(operand.value)), operand.marks);
      return mark(
        operand.kind === "bool" ? boolValue(!operand.value) : unknownValue(type, { notNull: true }),
        operand.marks,
      );
    }
    case "binary":
      return binary(expression, run, bindings);
    case "conditional":
      return evaluateConditional(expression, run, bindings);
    case "parentheses":
      return valueFor(expression.inner, run, bindings);
    case "tuple":
      return tupleValue(expression.items.map((item) => valueFor(item, run, bindings)));
    case "object":
      return object(expression, run, bindings);
    case "for":
      return evaluateFor(expression, run, bindings);
    case "template":
      return concatenate(expression.parts.map((part) => templatePart(part, run, bindings)));
    case "join": {
      const tuple = valueFor(expression.tuple, run, bindings);
      return mark(isSequence(tuple) ? concatenate(tuple.items) : unknownValue("string"), tuple.marks);
    }
    case "json-string":
      return run.scope ? valueFor(jsonTemplate(expression), run, bindings) : stringValue(expression.text);
  }
}

function lookUp(bindings: Bindings, name: string): Value | undefined {
  for (let binding = bindings; binding; binding = binding.outer) if (binding.name === name) return binding.value;
  return undefined;
}

function follow(reference: Reference, run: Evaluation, bindings: Bindings): Value {
  const bound = lookUp(bindings, reference.root);
  const start = bound ? { value: bound, used: 0 } : run.scope?.resolve(reference);
  if (!start && run.scope) return run.fault(reference.range, `nothing is named "${reference.root}" here`);
  if (!start)
    return run.fault(reference.range, "only a constant is allowed here", "If this is text, put it in double quotes.");
  let { value } = start;
  for (let index = start.used; index < reference.steps.length; index++) {
    const step = reference.steps[index] as Reference["steps"][number];
    value = run.found(step.kind === "attribute" ? attributeOf(value, step.name) : itemOf(value, step.key), step.range);
  }
  return value;
}

export function asType(value: Value, type: Type, what: string, range: Range, run: Evaluation): Value {
  try {
    if (value.kind !== "null") return convert(value, type);
    run.fault(range, `${what} is null`);
  } catch (error) {
    run.caught(error, range, `${what} is invalid: `);
  }
  return unknownValue(type);
}

/** A value of the type that is not null. After a fault, it is unknown. */
export function typedValue(
  expression: Expression,
  type: Type,
  what: string,
  run: Evaluation,
  bindings: Bindings,
): Value {
  return asType(valueFor(expression, run, bindings), type, what, expression.range, run);
}

function binary({ operator, left, right, range }: ExpressionOf<"binary">, run: Evaluation, bindings: Bindings): Value {
  if (operator === "==" || operator === "!=")
    return operate(operator, valueFor(left, run, bindings), valueFor(right, run, bindings));
  if (operator === "&&" || operator === "||") return evaluateLogical(operator, left, right, run, bindings);
  const a = typedValue(left, "number", "the left operand", run, bindings);
  const b = typedValue(right, "number", "the right operand", run, bindings);
  try {
    return operate(operator, a, b);
  } catch (error) {
    run.caught(error, range);
    return unknownValue("number");
  }
}

function object({ items }: ExpressionOf<"object">, run: Evaluation, bindings: Bindings): Value {
  const entries = new Map<string, Value>();
  let [marks, named] = [0, 0];
  for (const item of items) {
    if (item.key.kind === "reference") {
      run.fault(item.key.range, "this key is ambiguous", "Put a reference in parentheses, and plain text in quotes.");
      continue;
    }
    const key = typedValue(item.key, "string", "the key", run, bindings);
    const value = valueFor(item.value, run, bindings);
    marks |= key.marks;
    if (key.kind !== "string") continue;
    if (item.key.kind === "json-string" && entries.has(key.value)) run.fault(item.key.range, "this key is repeated");
    entries.set(key.value, value);
    named++;
  }
  return mark(named === items.length ? objectValue(entries) : UNKNOWN, marks);
}

function templatePart(part: Expression, run: Evaluation, bindings: Bindings): Value {
  const value = valueFor(part, run, bindings);
  const { range } = part.kind === "parentheses" ? part.inner : part;
  return value.kind === "unknown" ? value : asType(value, "string", "the value in this template", range, run);
}

function concatenate(parts: readonly Value[]): Value {
  let [text, marks, known] = ["", 0, true];
  for (const part of parts) {
    marks |= part.marks;
    if (part.kind !== "string") known = false;
    else if (known) text += part.value;
    checkLength(text.length);
  }
  return mark(known ? stringValue(text) : unknownString(text), marks);
}

/** `try` and `can`. An argument that holds an unknown may yet fail, so then their result is unknown. */
function attempt(name: "try" | "can", expression: ExpressionOf<"call">, run: Evaluation, bindings: Bindings): Value {
  const { args, range } = expression;
  if (name === "can" ? args.length !== 1 : args.length === 0)
    return run.fault(range, `${name} takes ${name === "can" ? "1 argument" : "at least 1 argument"}`);
  const reasons: string[] = [];
  for (const argument of args) {
    const { value, faults } = run.apart(() => valueFor(argument, run, bindings));
    const limit = faults.find((fault) => fault.code === "hcl_limit");
    if (limit) return run.restore([limit]);
    if (faults[0]) reasons.push(faults[0].message);
    else if (!isWhollyKnown(value)) return name === "can" ? unknownValue("bool") : UNKNOWN;
    else return name === "can" ? boolValue(true) : value;
  }
  return name === "can" ? boolValue(false) : run.fault(range, `every argument of try failed: ${reasons.join("; ")}`);
}

function call(expression: ExpressionOf<"call">, run: Evaluation, bindings: Bindings): Value {
  const { name, range } = expression;
  if (!run.scope) return run.fault(range, "a function can't be called here");
  const plainName = name.startsWith("core::") ? name.slice("core::".length) : name;
  const catches = plainName === "try" || plainName === "can";
  if (catches && !expression.expandLast) return attempt(plainName, expression, run, bindings);
  const before = run.faults.length;
  let args = expression.args.map((argument) => valueFor(argument, run, bindings));
  if (expression.expandLast) {
    const last = args.pop() as Value;
    if (last.kind === "unknown" && /dynamic|list|set|tuple/.test(kindOf(last.type))) return mark(UNKNOWN, last.marks);
    if (!isSequence(last)) return run.fault(range, 'the argument before "..." must be a list, a set or a tuple');
    args = args.concat(last.items.map((item) => mark(item, last.marks)));
  }
  if (run.faults.length > before) return UNKNOWN;
  if (catches)
    return attempt(
      plainName,
      { ...expression, args: args.map((value) => ({ kind: "literal", value, range })) },
      run,
      bindings,
    );
  const callee = run.scope.function(plainName);
  if (!callee) return run.fault(range, `there is no function named "${name}"`);
  try {
    return callFunction(callee, args);
  } catch (error) {
    if (!(error instanceof ArgumentError)) return run.caught(error, range, `${name} failed: `);
    const argument = expression.args[error.index] ?? expression;
    return run.caught(error, argument.range, `argument ${error.index + 1} of ${name} is invalid: `);
  }
}
