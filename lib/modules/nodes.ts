/** How each kind of node is worked out. Resources, providers and imports have files of their own. */
import { MODULE_TYPE } from "../blocks/address.ts";
import type { Import, ModuleCall, Output, Variable } from "../blocks/blocks.ts";
import { applyConstraint } from "../hcl/constraint.ts";
import { evaluate } from "../hcl/evaluate.ts";
import type { Scope } from "../hcl/scope.ts";
import { fail, HclError, located, placeOf } from "../hcl/source.ts";
import type { Expression } from "../hcl/syntax.ts";
import { deepMarks, EPHEMERAL, mark, NULL, objectValue, SENSITIVE, UNKNOWN, type Value } from "../hcl/value.ts";
import { EPHEMERAL_VARIABLE } from "../terraform/built-in-schemas.ts";
import { checkConditions, type Each, expand, gather } from "./expand.ts";
import { importIds } from "./imports.ts";
import { joined, ModuleInstance } from "./instance.ts";
import type { Linked, Node } from "./link.ts";
import { aliasesOf } from "./moves.ts";
import { withCalls } from "./provider-functions.ts";
import { computeProvider } from "./providers.ts";
import { computeResource, deferBlock } from "./resources.ts";
import { allEnded, type Result } from "./run.ts";

interface Called extends Result {
  /** Undefined while they are not known. */
  instances: (Each & { instance: ModuleInstance })[] | undefined;
}

export async function compute(instance: ModuleInstance, key: string, node: Node): Promise<Result> {
  const { module } = instance.linked.tree;
  const linked = instance.linked.resources.get(key);
  if (linked) return computeResource(instance, linked, node);
  const [kind, name] = [key.slice(0, key.indexOf(".")), key.slice(key.indexOf(".") + 1)];
  if (kind === "given") return givenValue(instance, module.variables.get(name) as Variable);
  if (kind === "call") return callModule(instance, module.calls.get(name) as ModuleCall, node);
  if (kind === "module") return moduleValue(instance, name);
  if (kind === "provider") return computeProvider(instance, name, node);
  const inputs = await instance.inputs(node);
  const scope = instance.scope(inputs);
  const value = await withCalls((): Value => {
    if (kind === "local") return evaluate(module.locals.get(name)?.expression as Expression, scope);
    if (kind === "output") return outputValue(instance, module.outputs.get(name) as Output, scope);
    if (kind === "import") return importIds(module.imports[Number(name)] as Import, scope);
    if (kind === "var") {
      checkConditions(module.variables.get(name)?.validations ?? [], scope, `invalid value for the variable "${name}"`);
      return inputs.results.get(`given.${name}`)?.value ?? UNKNOWN;
    }
    try {
      checkConditions(module.checks.get(name)?.assertions ?? [], scope, `the check "${name}" fails`);
    } catch (error) {
      if (!(error instanceof HclError)) throw error;
      for (const { message, range } of error.diagnostics) instance.run.warn(message, range);
    }
    return NULL;
  });
  return { value, needs: inputs.needs };
}

async function givenValue(instance: ModuleInstance, variable: Variable): Promise<Result> {
  const { name, constraint, fallback, nullable, sensitive, ephemeral } = variable;
  const { run, linked, spec } = instance;
  const input = linked.caller?.call.inputs.get(name);
  const range = input?.expression.range ?? variable.range;
  let given: Result | undefined;
  if (!spec.caller) given = await run.outside.variable(variable);
  else if (input) {
    const { instance: caller, each } = spec.caller;
    const inputs = await caller.inputs(caller.linked.nodes.get(`input.${linked.caller?.call.name}.${name}`) as Node);
    given = {
      value: await withCalls(() => evaluate(input.expression, caller.scope(inputs, each))),
      needs: inputs.needs,
    };
  }
  const written = given?.value.kind === "null" && !nullable ? undefined : given?.value;
  if (!written && !fallback)
    fail(
      range,
      `the variable "${name}" ${given ? "can't be null" : "needs a value"}`,
      given ? undefined : unsetHint(instance, name),
    );
  const fitted = located(range, `invalid value for the variable "${name}": `, () =>
    written && constraint ? applyConstraint(written, constraint) : (written ?? fallback ?? NULL),
  );
  if (!ephemeral && deepMarks(fitted) & EPHEMERAL)
    fail(range, `the value is ephemeral, and the variable "${name}" is not`);
  const value = mark(fitted, (sensitive ? SENSITIVE : 0) | (ephemeral ? EPHEMERAL : 0));
  if (!ephemeral || spec.caller) return { value, needs: given?.needs ?? [] };
  const request = { type: EPHEMERAL_VARIABLE, name: run.outside.prefix + name, parent: spec.urn, at: placeOf(range) };
  const { urn } = await run.monitor.registerResource({ ...request, custom: true, ephemeral: true, object: {} });
  run.ephemerals.add(urn);
  return { value, needs: joined([given?.needs ?? [], [urn] as Result["needs"]]) };
}

function unsetHint({ run }: ModuleInstance, name: string): string | undefined {
  return run.outside.prefix === ""
    ? `Set it with -c ${name}=VALUE, "cairn config set", TF_VAR_${name} or a tfvars file.`
    : undefined;
}

function outputValue({ run, spec }: ModuleInstance, output: Output, scope: Scope): Value {
  const { name, range, sensitive, ephemeral } = output;
  const isRoot = !spec.caller && run.outside.prefix === "";
  checkConditions(output.preconditions, scope, `a precondition of the output "${name}" fails`);
  const value = evaluate(output.value, scope);
  if (isRoot && ephemeral) fail(range, "an output of the root module is recorded, so it can't be ephemeral");
  if (deepMarks(value) & EPHEMERAL && !ephemeral)
    fail(output.value.range, `the value is ephemeral, and the output "${name}" is not`);
  if (isRoot && deepMarks(value) & SENSITIVE && !sensitive)
    fail(range, `the output "${name}" holds a sensitive value`, "Add sensitive = true to it.");
  return mark(value, (sensitive ? SENSITIVE : 0) | (ephemeral ? EPHEMERAL : 0));
}

async function callModule(caller: ModuleInstance, call: ModuleCall, node: Node): Promise<Called> {
  const { run, spec } = caller;
  const inputs = await caller.inputs(node);
  const all = await withCalls(() => expand(call.repetition, caller.scope(inputs)));
  const name = `module.${call.name}`;
  const needs = joined([spec.needs, inputs.needs]);
  if (!all)
    deferBlock(caller, { name, token: MODULE_TYPE, range: call.repetition?.expression.range ?? call.range }, needs);
  run.countInstances(all?.length ?? 0, call.range);
  const linked = caller.linked.children.get(call.name) as Linked;
  const after = joined([
    spec.after,
    ...(caller.linked.after.get(call.name) ?? []).map((key) => inputs.results.get(key)?.needs ?? []),
  ]);
  const declare = async (each: Each): Promise<Each & { instance: ModuleInstance }> => {
    const address = [...caller.address, { name, key: each.key }];
    const { urn } = await run.monitor.registerResource({
      type: MODULE_TYPE,
      name: run.nameOf(address),
      parent: spec.urn,
      object: {},
      aliases: aliasesOf(run, address, MODULE_TYPE, call.range),
      at: placeOf(call.range),
    });
    const from = { instance: caller, inputs, each };
    return { ...each, instance: new ModuleInstance({ ...spec, linked, address, urn, needs, after, caller: from }) };
  };
  return { value: NULL, needs, instances: all && (await allEnded(all.map(declare))) };
}

/** `name` is a call's, or `call/output` for that output alone. */
async function moduleValue(caller: ModuleInstance, name: string): Promise<Result> {
  const [callName = "", only] = name.split("/");
  const called = (await caller.get(`call.${callName}`)) as Called;
  const { instances } = called;
  if (!instances) return { value: UNKNOWN, needs: called.needs };
  const { outputs } = (caller.linked.children.get(callName) as Linked).tree.module;
  const names = only === undefined ? [...outputs.keys()] : [only];
  const resultOf = async ({ instance }: { instance: ModuleInstance }): Promise<Result> => {
    const whole = only === undefined ? [await instance.finish()] : [];
    const results = await Promise.all(names.map((output) => instance.get(`output.${output}`)));
    const value = objectValue(results.map((result, index) => [names[index] as string, result.value]));
    return { value, needs: joined([...whole, ...results.map(({ needs }) => needs)]) };
  };
  const results = await allEnded(instances.map(resultOf));
  const { repetition } = caller.linked.tree.module.calls.get(callName) as ModuleCall;
  const values = results.map(({ value }) => value);
  return {
    value: gather(repetition, instances, values),
    needs: joined([called.needs, ...results.map(({ needs }) => needs)]),
  };
}
