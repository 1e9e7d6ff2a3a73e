/** The functions that make Outputs from values and from other Outputs. */
import { SdkError } from "./errors.ts";
import { noteAwaited, throwIfFailed } from "./failed-resources.ts";
import type { Input, OutputConstructor, Output as OutputOf, Untyped, Unwrap } from "./input-types.ts";
import { isArchive, isAsset, isOutput, isResource, isUnknown } from "./marks.ts";
import {
  andThen,
  DEPTH_LIMIT,
  describeTrail,
  mapFields,
  mapItems,
  passesThrough,
  type Soon,
  type Trail,
} from "./nested.ts";
import { derive, makeOutput, OutputNode, outputFromParts, settled, stateOf, type Upstream } from "./output.ts";
import { Lineage, type OutputState } from "./output-state.ts";

export type Output<T> = OutputOf<T>;

function construct(...parts: Parameters<typeof outputFromParts>): Output<unknown> {
  return outputFromParts(...parts);
}

export const Output = Object.assign(construct, {
  prototype: OutputNode.prototype,
  create: output,
  isInstance: isOutput,
}) as unknown as OutputConstructor;

/** An Output of the value, with every promise and Output inside it replaced by its own value. */
export function output<T>(value: Input<T>): Output<Unwrap<T>>;
export function output<T>(value: Input<T> | undefined): Output<Unwrap<T | undefined>>;
export function output(value: unknown): Output<unknown> {
  const lineage = new Lineage();
  const upstream: Upstream = [];
  const secretParts: unknown[] = [];
  const unwrap = (item: unknown, trail: Trail | undefined): Soon<unknown> => {
    if (typeof item !== "object" || item === null) return item;
    if (item instanceof Promise) return item.then((inner) => unwrap(inner, trail));
    if (isOutput(item)) {
      upstream.push(item);
      return andThen(stateOf(item), (state) => {
        lineage.add(state);
        if (state.secret) for (const part of state.secretParts ?? [state.value]) secretParts.push(part);
        return unwrap(state.markedValue, trail);
      });
    }
    if (isUnknown(item)) lineage.known = false;
    if (isUnknown(item) || isResource(item) || isAsset(item) || isArchive(item)) return item;
    refuseEndless(item, trail);
    return Array.isArray(item) ? mapItems(item, trail, unwrap) : mapFields(item, trail, unwrap);
  };
  const state = andThen(unwrap(value, undefined), (plain) =>
    lineage.secret ? lineage.stateOf(plain).with({ secretParts }) : lineage.stateOf(plain),
  );
  return makeOutput(state, upstream);
}

function refuseEndless(item: object, trail: Trail | undefined): void {
  const tooDeep = (trail?.depth ?? 0) >= DEPTH_LIMIT;
  if (!tooDeep && !passesThrough(trail, item)) return;
  const shape = tooDeep ? `a structure more than ${DEPTH_LIMIT} levels deep` : "a circular structure";
  throw new SdkError({
    code: "invalid_value",
    message: `Cannot create an Output from ${shape}: see ${describeTrail(trail)}`,
  });
}

/** One Output of all the values. It is known once they all are, and secret if one is. */
export function all<T extends readonly unknown[] | []>(values: T): Output<{ -readonly [At in keyof T]: Unwrap<T[At]> }>;
export function all<A, B>(values: [Input<A>, Input<B>]): Output<[Unwrap<A>, Unwrap<B>]>;
export function all<A, B, C>(values: [Input<A>, Input<B>, Input<C>]): Output<[Unwrap<A>, Unwrap<B>, Unwrap<C>]>;
export function all<T>(values: Input<T>[]): Output<Unwrap<T>[]>;
export function all<T extends object>(values: T): Output<Unwrap<T>>;
export function all<T>(values: Record<string, Input<T>>): Output<Record<string, Unwrap<T>>>;
export function all(values: unknown): Output<unknown> {
  return output(values);
}

function withSecrecy<T>(source: Output<T>, secret: boolean): Output<T> {
  const change = (state: OutputState): OutputState => state.with({ secret, declassified: !secret });
  return makeOutput(andThen(stateOf(source), change), [source]);
}

/** An Output of the value that is encrypted where it is stored, and masked where it is shown. */
export function secret<T>(value: Input<T>): Output<Unwrap<T>>;
export function secret<T>(value: Input<T> | undefined): Output<Unwrap<T | undefined>>;
export function secret(value: unknown): Output<unknown> {
  return withSecrecy(output(value), true);
}

/** The same Output, no longer marked secret. */
export function unsecret<T>(value: Output<T>): Output<T> {
  return withSecrecy(value, false);
}

export async function isSecret<T>(value: Output<T>): Promise<boolean> {
  return (await stateOf(value)).secret;
}

/** The parts joined into one string. */
export function concat(...parts: unknown[]): Output<string> {
  return derive(output(parts), (values) => values.join(""));
}

/** A template whose placeholders may be Outputs: interpolate`https://${server.host}/`. */
export function interpolate(literals: TemplateStringsArray, ...placeholders: unknown[]): Output<string> {
  return derive(output(placeholders), (values) =>
    literals.reduce((text, literal, index) => text + values[index - 1] + literal),
  );
}

type Rewriter = (this: Untyped, key: string, value: Untyped) => unknown;

/** `JSON.stringify` for a value with Outputs in it. */
export function jsonStringify(
  value: unknown,
  replacer?: Rewriter | (string | number)[] | null,
  space?: string | number,
): Output<string> {
  return derive(output(value), (plain) => JSON.stringify(plain, replacer as Rewriter, space));
}

/** `JSON.parse` for text that may be an Output. */
export function jsonParse(text: Input<string>, reviver?: Rewriter): Output<Untyped> {
  return derive(output(text), (plain) => JSON.parse(plain, reviver));
}

/** An Output to use now, and the function that later says which Output it stands for. */
export function deferredOutput<T>(): [Output<T>, (source: Output<T>) => void] {
  const { promise, resolve } = Promise.withResolvers<OutputState>();
  const upstream: Upstream = [];
  const give = (source: Output<T>): void => {
    if (upstream.length > 0)
      throw new SdkError({ code: "output_misused", message: "this deferred Output already has its source" });
    const given = isOutput(source) ? source : output(source);
    upstream.push(given);
    resolve(stateOf(given));
  };
  return [makeOutput(promise, upstream), give];
}

/** The same Output, or else the fallback's result if computing it throws, or a resource that it comes from failed. */
export function recover<T>(source: Output<T>, fallback: (error: Untyped) => Input<T>): Output<T> {
  noteAwaited(OutputNode.resourcesBehind([source], true));
  const recovered = settled(source)
    .then(throwIfFailed)
    .catch((error) => stateOf(output(fallback(error))));
  return makeOutput(recovered, [source]);
}
