/**
 * Providers' functions. The evaluator is synchronous, so a call with no cached answer asks the provider and throws
 * `Unanswered`. {@link withCalls} catches that, waits for the answer, and evaluates the expression again.
 */
import type { ProviderUse } from "../blocks/blocks.ts";
import type { HclFunction, Parameter } from "../hcl/scope.ts";
import { ValueError } from "../hcl/source.ts";
import { isWhollyKnown, objectValue, tupleValue, unknownValue, type Value } from "../hcl/value.ts";
import { messageOf } from "../model/errors.ts";
import { packageOf } from "../model/urn.ts";
import type { ProviderReference } from "../rpc/messages.ts";
import type { FunctionSchema, Parameter as ProviderParameter } from "../schema/types.ts";
import { EXACT } from "../terraform/exact-values.ts";
import { shapeOfFields, shapeOfType } from "../terraform/shape.ts";
import { fromExact, fromProperties } from "./from-provider.ts";
import type { Run } from "./run.ts";
import { toInputs } from "./to-provider.ts";

class Unanswered {
  constructor(readonly answered: Promise<void>) {}
}

/** Runs work that evaluates expressions, again after each call to a provider that it needs. */
export async function withCalls<T>(work: () => T): Promise<T> {
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Unanswered)) throw error;
      await error.answered;
    }
  }
}

/** Reads `provider::aws::arn_parse` or `provider::aws::west::arn_parse`. */
export function providerFunctionName(text: string): { provider: Omit<ProviderUse, "range">; name: string } | undefined {
  const [, provider, alias, name] = /^provider::([^:]+)::(?:([^:]+)::)?([^:]+)$/.exec(text) ?? [];
  return provider && name ? { provider: { name: provider, alias }, name } : undefined;
}

export function providerFunction(
  { monitor }: Run,
  { token, schema }: { token: string; schema: FunctionSchema },
  instance: (pkg: string) => Promise<ProviderReference | undefined>,
): HclFunction {
  const { parameters, variadic, result } = schema;
  const parameterOf = ({ type, nullable }: ProviderParameter): Parameter => ({ type, allowNull: nullable });
  const shape = shapeOfFields([
    ...parameters.map(({ key, type }) => ({ name: key, key, type })),
    ...(variadic
      ? [{ name: variadic.key, key: variadic.key, type: ["list", variadic.type] as ["list", typeof result] }]
      : []),
  ]);
  const resultShape = shapeOfType(result, "camel");
  const answers = new Map<string, Value | ValueError | Unanswered>();
  const call = (args: readonly Value[]): Value => {
    if (!args.every(isWhollyKnown)) return unknownValue(result);
    const named = parameters.map(({ key }, index): [string, Value] => [key, args[index] as Value]);
    if (variadic) named.push([variadic.key, tupleValue(args.slice(parameters.length))]);
    const inputs = toInputs(shape, objectValue(named));
    const key = JSON.stringify(inputs);
    const ask = async (): Promise<void> => {
      const provider = await instance(packageOf(token));
      const answer = await monitor.invoke({ tok: token, args: { ...inputs, [EXACT]: true }, provider }).then(
        ({ return: given }) =>
          given
            ? (fromExact(resultShape, given[EXACT]) ?? fromProperties(resultShape, given.result))
            : unknownValue(result),
        (error) => new ValueError(messageOf(error)),
      );
      answers.set(key, answer);
    };
    const answer = answers.get(key) ?? new Unanswered(ask());
    answers.set(key, answer);
    if (answer instanceof Unanswered || answer instanceof ValueError) throw answer;
    return answer;
  };
  return {
    parameters: parameters.map(parameterOf),
    variadic: variadic && parameterOf(variadic),
    returns: result,
    nullable: true,
    call,
  };
}
