/** What a program sees of a TypeScript provider, worked out from the types of its definition. */
import type { Input, Output, Untyped, Unwrap } from "./input-types.ts";
import type {
  ComponentResourceOptions,
  CustomResourceOptions,
  ID,
  InvokeOptions,
  InvokeOutputOptions,
  ResourceOptions,
} from "./option-types.ts";
import type { ComponentResource, CustomResource, ProviderResource, Resource } from "./resource.ts";

/** An Output may stand for any part of a value. */
type DeepInput<T> = 0 extends 1 & T
  ? Untyped
  : T extends readonly (infer Item)[]
    ? readonly Input<DeepInput<Item>>[]
    : T extends object
      ? Arguments<T>
      : T;

type Arguments<T> = { [Key in keyof T]: Input<DeepInput<T[Key]>> };

/** The arguments may be left out if none is required. */
type Rest<Args, Options> =
  Record<never, never> extends Args ? [args?: Args, opts?: Options] : [args: Args, opts?: Options];

type FirstOf<Method> = Method extends (first: infer First, ...rest: never[]) => unknown
  ? unknown extends First
    ? Record<string, Untyped>
    : First
  : Record<string, Untyped>;

type ResultOf<Method> = Method extends (...given: never[]) => infer Result ? Awaited<Result> : never;

type Section<Definition, Name extends string> =
  Definition extends Record<Name, infer Members> ? Members : Record<never, never>;

/** What `check` is given, if it states a type, since it may fill in what `create` requires. */
type InputsOf<Definition> = Definition extends { check(olds: never, news: infer News, ...rest: never[]): unknown }
  ? string extends keyof News
    ? FirstOf<Section<Definition, "create">>
    : unknown extends News
      ? FirstOf<Section<Definition, "create">>
      : News
  : FirstOf<Section<Definition, "create">>;

type OutputsOf<Definition> =
  ResultOf<Section<Definition, "create">> extends { outs?: infer Outs }
    ? unknown extends Outs
      ? unknown
      : Outs
    : unknown;

type AsOutputs<T, Base> = { readonly [Key in keyof T as Exclude<Key, keyof Base>]-?: Output<Unwrap<T[Key]>> };

type Instance<Definition> = CustomResource &
  AsOutputs<OutputsOf<Definition>, CustomResource> &
  AsOutputs<InputsOf<Definition>, CustomResource & OutputsOf<Definition>>;

interface ResourceClass<Definition> {
  new (name: string, ...rest: Rest<Arguments<InputsOf<Definition>>, CustomResourceOptions>): Instance<Definition>;
  /** Reads an existing object, without managing it. */
  get(
    name: string,
    id: Input<ID>,
    state?: Partial<Arguments<InputsOf<Definition>>>,
    opts?: CustomResourceOptions,
  ): Instance<Definition>;
  isInstance(value: unknown): value is Instance<Definition>;
}

/** Fields arrive as Outputs, and so do the results of methods. */
type Remote<Component> = ComponentResource & {
  readonly [Key in keyof Component as Exclude<Key, keyof ComponentResource | `_${string}`>]: Component[Key] extends (
    ...given: infer Given
  ) => infer Result
    ? (...given: Given) => Output<Unwrap<Result>>
    : Output<Component[Key] extends Resource ? Resource : Unwrap<Component[Key]>>;
};

type ComponentClass<Class> = Class extends new (
  name: string,
  args: infer Args,
  opts: never,
) => infer Component
  ? new (
      name: string,
      ...rest: Rest<unknown extends Args ? Record<never, never> : NonNullable<Args>, ComponentResourceOptions>
    ) => Remote<Component>
  : never;

type Functions<Members> = {
  [Name in keyof Members]: (
    ...rest: Rest<FirstOf<Members[Name]>, InvokeOptions>
  ) => Promise<Unwrap<ResultOf<Members[Name]>>>;
} & {
  [Name in keyof Members & string as `${Name}Output`]: (
    ...rest: Rest<Arguments<FirstOf<Members[Name]>>, InvokeOutputOptions>
  ) => Output<Unwrap<ResultOf<Members[Name]>>>;
} & {
  [Name in keyof Members & string as `${Name}Sync`]: (
    ...rest: Rest<FirstOf<Members[Name]>, InvokeOptions>
  ) => Unwrap<ResultOf<Members[Name]>>;
};

type Resources<Members> = { [Name in keyof Members]: ResourceClass<Members[Name]> };
type Components<Members> = { [Name in keyof Members]: ComponentClass<Members[Name]> };

/** The exports of `cairn/providers/<name>`, for the default export of the provider's file. */
export type ProviderPackage<Definition> = Resources<Section<Definition, "resources">> &
  Components<Section<Definition, "components">> &
  Functions<Section<Definition, "functions">> & {
    /** An explicit instance, with a configuration of its own. */
    Provider: new (
      name: string,
      ...rest: Rest<Arguments<FirstOf<Section<Definition, "configure">>>, ResourceOptions>
    ) => ProviderResource;
  };
