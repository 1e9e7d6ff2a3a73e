import { CairnError } from "../model/errors.ts";
import { didYouMean } from "../model/suggest.ts";
import { containsSecret, getKey, type PropertyMap, secret, TYPE_PREFIX, unwrap, type Value } from "../model/value.ts";
import type { FunctionSchema, Parameter } from "../schema/types.ts";
import { EXACT, exactValue } from "./exact-values.ts";
import { fromProgram } from "./from-program.ts";
import { type Instance, type Kind, kindOf, toWire, type WireValue } from "./instance.ts";
import { call, METHODS } from "./protocol.ts";
import { carrySecrecy } from "./secrecy.ts";
import { type Shape, shapeOfType } from "./shape.ts";
import { storable } from "./stored.ts";
import { toProgram, toProperties } from "./to-program.ts";
import { isTfObject, type TfValue } from "./value.ts";

/** What to add to a result for a caller that has asked for it exactly. */
type Exact = (shape: Shape, value: TfValue) => PropertyMap;

/** Reads a data source, or calls a provider function. */
export function invoke(instance: Instance, token: string, given: PropertyMap): Promise<PropertyMap> {
  const { schema } = instance;
  const { [EXACT]: asked, ...args } = given;
  const exact: Exact = (shape, value): PropertyMap => (asked ? { [EXACT]: exactValue(shape, value) } : {});
  return token.includes(":functions/")
    ? callFunction(instance, instance.lookUp(schema.index.functions, token, "function", schema.function), args, exact)
    : readData(
        instance,
        kindOf(instance.lookUp(schema.index.dataSources, token, "data source", schema.dataSource)),
        args,
        exact,
      );
}

async function readData(instance: Instance, kind: Kind, args: PropertyMap, exact: Exact): Promise<PropertyMap> {
  const { shape } = kind;
  const topic = { shape, values: args };
  const config = toWire(shape, fromProgram(shape, args));
  await instance.validate("Data", kind, config, topic);
  const reply = await call(instance.plugin, METHODS.readData, {
    typeName: kind.schema.name,
    config,
    providerMeta: instance.meta,
  });
  instance.check(reply.diagnostics, topic, undefined);
  const state = instance.decode(shape, reply.state);
  if (reply.deferred || !isTfObject(state))
    throw new CairnError(instance.fault(`gave no result for ${kind.schema.name}`));
  const stored = storable(kind, state);
  return { ...carrySecrecy(args, toProperties(shape, stored)), ...exact(shape, stored) };
}

async function callFunction(
  instance: Instance,
  schema: FunctionSchema,
  args: PropertyMap,
  exact: Exact,
): Promise<PropertyMap> {
  const { parameters, variadic } = schema;
  const keys = [...parameters, ...(variadic ? [variadic] : [])].map(({ key }) => key);
  const stray = Object.keys(args).find((key) => !keys.includes(key) && !key.startsWith(TYPE_PREFIX));
  if (stray !== undefined)
    throw invalid(`${stray} is not a parameter`, didYouMean(stray, keys) ?? `The parameters are ${keys.join(", ")}.`);
  const rest = unwrap((variadic && getKey(args, variadic.key)) ?? []);
  if (!Array.isArray(rest)) throw invalid(`${variadic?.key} must be a list`);
  const reply = await call(instance.plugin, METHODS.callFunction, {
    name: schema.name,
    args: [
      ...parameters.map((parameter) => toArgument(parameter, getKey(args, parameter.key) ?? null)),
      ...(variadic ? rest.map((value) => toArgument(variadic, value)) : []),
    ],
  });
  if (reply.failure) {
    const { argument, text } = reply.failure;
    const key = typeof argument === "number" ? (keys[argument] ?? variadic?.key) : undefined;
    throw new CairnError({ code: "provider_error", message: key ? `${key}: ${text}` : (text ?? "") });
  }
  const shape = shapeOfType(schema.result, "camel");
  const value = instance.decode(shape, reply.result);
  const result = toProgram(shape, value);
  return { result: containsSecret(args) ? secret(result) : result, ...exact(shape, value) };
}

function toArgument({ key, type, nullable }: Parameter, value: Value): WireValue {
  if (unwrap(value) === null && !nullable) throw invalid(`${key} is required`);
  const shape = shapeOfType(type, "camel");
  return toWire(shape, fromProgram(shape, value, { path: [key] }));
}

function invalid(message: string, hint?: string): CairnError {
  return new CairnError({ code: "invalid_input", message, hint });
}
