import type { Resource } from "./resource.ts";

/**
 * Data whose shape only the program knows. It is unchecked, exactly as the result of `JSON.parse` is: Pulumi's
 * signatures are unchecked in these places, and programs written for them would not compile against `unknown`.
 */
export type Untyped = ReturnType<typeof JSON.parse>;

/** A value, a promise of it, or an Output of it. */
export type Input<T> = T | Promise<T> | OutputInstance<T>;

export type Inputs = Record<string, Untyped>;

/** A value that a resource gives, with what it came from, whether it is known yet, and whether it is secret. */
export type Output<T> = OutputInstance<T> & Lifted<T>;

export interface OutputInstance<T> {
  /**
   * An Output of the callback's result, with this one's dependencies and secrecy.
   * The callback is skipped while the value is unknown, and the plan says so.
   */
  apply<U>(callback: (value: T) => Promise<U>): Output<U>;
  apply<U>(callback: (value: T) => OutputInstance<U>): Output<U>;
  apply<U>(callback: (value: T) => U): Output<U>;
  /** Always throws: a value is reached through `apply`. */
  get(): T;
}

export interface OutputConstructor {
  create<T>(value: Input<T>): Output<Unwrap<T>>;
  create<T>(value: Input<T> | undefined): Output<Unwrap<T | undefined>>;
  isInstance<T>(value: unknown): value is Output<T>;
  new <T>(
    resources: Set<Resource> | Resource[] | Resource,
    value: Promise<T>,
    isKnown: Promise<boolean>,
    isSecret: Promise<boolean>,
    allResources?: Promise<Set<Resource> | Resource[] | Resource>,
  ): Output<T>;
}

type Callable = (...args: never[]) => unknown;

/** The type with every promise and Output in it replaced by its value. */
export type Unwrap<T> =
  T extends Promise<infer Promised>
    ? UnwrapSimple<Promised>
    : T extends OutputInstance<infer Held>
      ? UnwrapSimple<Held>
      : UnwrapSimple<T>;

export type UnwrapSimple<T> = T extends string | number | boolean | null | undefined | Callable | Resource
  ? T
  : T extends [unknown, ...unknown[]]
    ? UnwrappedObject<T>
    : T extends (infer Item)[]
      ? UnwrappedArray<Item>
      : T extends object
        ? UnwrappedObject<T>
        : T;

export type UnwrappedArray<T> = Unwrap<T>[];

export type UnwrappedObject<T> = { [Key in keyof T]: Unwrap<T[Key]> };

/** The value's own properties, each as an Output: `server.address.port`. Where it may be absent, so may they. */
export type Lifted<T> = 0 extends 1 & T
  ? { readonly [key: string]: Untyped }
  : [T] extends [null | undefined]
    ? Record<never, never>
    : LiftedPresent<NonNullable<T>, [T] extends [NonNullable<T>] ? never : undefined>;

type LiftedPresent<T, Absent> = T extends string
  ? LiftedArray<string, Absent>
  : T extends (infer Item)[]
    ? LiftedArray<Item, Absent>
    : T extends object
      ? LiftedObject<T, DataKeys<T>, Absent>
      : Record<never, never>;

type DataKeys<T> = { [Key in keyof T]-?: 0 extends 1 & T[Key] ? Key : T[Key] extends Callable ? never : Key }[keyof T];

export type LiftedObject<T, Keys extends keyof T, Absent = never> = {
  [Key in Keys]-?: 0 extends 1 & T[Key]
    ? Output<Untyped>
    : T[Key] extends OutputInstance<infer Value> | Promise<infer Value>
      ? Output<Value | Absent>
      : Output<T[Key] | Absent>;
};

export type LiftedArray<T, Absent = never> = {
  readonly length: Output<number | Absent>;
  readonly [index: number]: Output<T | Absent>;
};
