import { declaresNothing } from "../model/inert-callbacks.ts";
import { noteSkipped, runCallback, secretsInScope } from "./apply-scope.ts";
import { SdkError } from "./errors.ts";
import { noteAwaited } from "./failed-resources.ts";
import { blame, noteSecrets } from "./failure.ts";
import type { Output } from "./input-types.ts";
import { containsUnknowns, isOutput, isResource, isUnknown } from "./marks.ts";
import { andThen, type Soon } from "./nested.ts";
import { Lineage, OutputState } from "./output-state.ts";
import { captureSite } from "./place.ts";
import type { Resource } from "./resource.ts";
import { ResourceSet } from "./resource-set.ts";
import { currentStore, placeOf, track } from "./store.ts";

/** The Outputs and resources that an Output is made from, as far as that has come to light. */
export type Upstream = object[];

/** Gives the states of several Outputs, each when it is first needed. */
export interface OutputSource {
  stateOf(key: string): Soon<OutputState>;
}

type Callback = (value: unknown) => unknown;
type Resources = Set<Resource> | Resource[] | Resource;

/** The members through which any copy of the SDK reads another's Outputs. */
interface ForeignOutput {
  isKnown: Promise<boolean>;
  isSecret: Promise<boolean>;
  promise(withUnknowns?: boolean): Promise<unknown>;
  resources(): Set<Resource>;
  allResources?(): Promise<Set<Resource>>;
}

/** Reading a property that an Output lacks gives an Output of that property of its value. */
const lifting = new Proxy(
  {},
  {
    get(target, key, receiver) {
      if (key in target) return Reflect.get(target, key, receiver);
      if (typeof key === "symbol" || NEVER_LIFTED.test(key)) return undefined;
      const pick: Callback = (value) =>
        isUnknown(value) ? value : (value as Record<string, unknown> | undefined)?.[key];
      return derive(receiver, pick, true, key);
    },
  },
);

/** What `await` and other libraries probe an object for. */
const NEVER_LIFTED = /^(then$|__|doNotCapture$|deploymentOnlyModule$)/;

/** Each member's name is one that can't be lifted, so the rest is done by functions. */
export class OutputNode implements ForeignOutput {
  #state: Soon<OutputState> | OutputSource;
  /** Set until the source has been asked for this Output's state. */
  #key: string | undefined;
  readonly #upstream: Upstream;
  /** How much of that was there from the start. */
  readonly #direct: number;

  constructor(state: Soon<OutputState> | OutputSource, upstream: Upstream, key?: string) {
    this.#key = key;
    this.#state = state;
    this.#upstream = upstream;
    this.#direct = upstream.length;
  }

  static stateOf(output: object): Soon<OutputState> {
    if (!(#state in output)) return foreignState(output as ForeignOutput);
    if (output.#key !== undefined) output.#state = (output.#state as OutputSource).stateOf(output.#key);
    output.#key = undefined;
    return output.#state as Soon<OutputState>;
  }

  /** The resources that the Outputs are known to wait on, without waiting for them. */
  static resourcesBehind(outputs: Upstream, directOnly = false): Set<Resource> {
    const resources = new Set<Resource>();
    const seen = new Set(outputs);
    for (const item of seen) {
      if (isResource(item)) resources.add(item);
      else if (!(#upstream in item)) for (const next of (item as ForeignOutput).resources()) seen.add(next);
      else for (const next of directOnly ? item.#upstream.slice(0, item.#direct) : item.#upstream) seen.add(next);
    }
    return resources;
  }

  get __pulumiOutput(): boolean {
    return true;
  }

  get isKnown(): Promise<boolean> {
    return settled(this).then((state) => state.known);
  }

  get isSecret(): Promise<boolean> {
    return settled(this).then((state) => state.secret);
  }

  async promise(withUnknowns = false): Promise<unknown> {
    const [store, site] = [currentStore(), withUnknowns ? undefined : captureSite()];
    if (site) noteAwaited(OutputNode.resourcesBehind([this], true));
    const state = await stateOf(this);
    const { value, known } = state;
    if (site && !known) noteSkipped(store, state, site);
    return known || withUnknowns || !containsUnknowns(value) ? value : undefined;
  }

  resources(): Set<Resource> {
    return OutputNode.resourcesBehind([this], true);
  }

  async allResources(): Promise<Set<Resource>> {
    return new Set((await stateOf(this)).resources);
  }

  apply(callback: Callback, withUnknowns = false): Output<unknown> {
    if (typeof callback !== "function") throw new TypeError("apply takes a function");
    const store = currentStore();
    const site = captureSite();
    const upstream: Upstream = [this];
    const applied = settled(this).then(async (state) => {
      if (!state.known && !declaresNothing(callback)) noteSkipped(store, state, site);
      if (!state.known && !withUnknowns) return state.with({ value: undefined });
      try {
        return await follow(state, runCallback(state, site, callback), upstream);
      } catch (error) {
        noteSecrets(error, secretsInScope(state));
        throw blame(error, site);
      }
    });
    return makeOutput(track(store, { site }, applied), upstream);
  }

  get(): never {
    throw new SdkError({
      code: "output_misused",
      message: "an Output has no value to get while the program runs",
      hint: "Use the value inside apply.",
    });
  }

  toString(): string {
    return misuse("toString", "Put cairn.interpolate before the template, or use apply.");
  }

  toJSON(): string {
    return misuse("toJSON", "Use jsonStringify, or apply.");
  }

  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return "Output<T>";
  }
}

Object.setPrototypeOf(OutputNode.prototype, lifting);

const warnedAt = new Set<string | undefined>();

/** As in Pulumi, the text is the result unless the environment asks for an error. */
function misuse(method: string, hint: string): string {
  const message = `Calling [${method}] on an [Output<T>] is not supported.`;
  if (/^(1|true)$/i.test(process.env.PULUMI_ERROR_OUTPUT_STRING ?? ""))
    throw new SdkError({
      code: "output_misused",
      message: `an Output was turned into text, which would not hold its value. ${message}`,
      hint,
    });
  const store = currentStore();
  const at = placeOf(store, captureSite());
  if (!warnedAt.has(at))
    void store.monitor?.log({
      severity: "warning",
      message: `an Output was turned into text, which does not hold its value. ${hint}`,
      at,
    });
  warnedAt.add(at);
  return `${message} ${hint}`;
}

export const stateOf: (output: object) => Soon<OutputState> = OutputNode.stateOf;

export function makeOutput<T>(state: Soon<OutputState>, upstream: Upstream = []): Output<T> {
  return new OutputNode(state, upstream) as unknown as Output<T>;
}

/**
 * The SDK's own `apply`, for callbacks that declare nothing: skipping one is not reported.
 * With `withUnknowns` it runs on any value, and meets the `unknown` marker where a part is not known.
 */
export function derive<T, U>(
  source: Output<T> | OutputNode,
  change: (value: T) => unknown,
  withUnknowns = false,
  liftedKey?: string,
): Output<U> {
  const upstream: Upstream = [source];
  const derived = settled(source).then((state) => {
    if (state.exact && liftedKey !== undefined) return state.exact.lift(liftedKey);
    if (state.known) return follow(state, change(state.value as T), upstream);
    if (!withUnknowns) return state.with({ value: undefined });
    return follow(state, change(state.markedValue as T), upstream);
  });
  return makeOutput(derived, upstream);
}

/** The state of a result that was computed from `source`. A promise or an Output gives way to its value. */
function follow(source: OutputState, result: unknown, upstream: Upstream): Soon<OutputState> {
  if (isThenable(result)) return Promise.resolve(result).then((value) => follow(source, value, upstream));
  if (!isOutput(result)) return source.with({ value: result, known: !containsUnknowns(result) });
  upstream.push(result);
  return andThen(stateOf(result), (inner) => new Lineage().add(source).add(inner).stateOf(inner.value, inner.known));
}

/** An Output from the separate promises that Pulumi's constructor takes. */
export function outputFromParts(
  resources: Resources,
  value: Promise<unknown>,
  isKnown: Promise<boolean>,
  isSecret: Promise<boolean>,
  allResources?: Promise<Resources>,
): Output<unknown> {
  const upstream: Upstream = listOf(resources);
  const joined = Promise.all([value, isKnown, isSecret, allResources ?? []]).then(([value, known, secret, more]) => {
    const sources = new ResourceSet([...new Set([...listOf(resources), ...listOf(more)])]);
    const state = new OutputState({ value, known, secret, sources });
    return known || isOutput(value) ? follow(state, value, upstream) : state;
  });
  return makeOutput(joined, upstream);
}

function listOf(resources: Resources): Resource[] {
  return Array.isArray(resources) || resources instanceof Set ? [...resources] : [resources];
}

async function foreignState(output: ForeignOutput): Promise<OutputState> {
  const [value, known, secret, resources] = await Promise.all([
    output.promise(true),
    output.isKnown,
    output.isSecret,
    output.allResources?.() ?? output.resources(),
  ]);
  return new OutputState({ value, known, secret: secret === true, sources: new ResourceSet([...resources]) });
}

export function settled(output: object): Promise<OutputState> {
  return Promise.resolve(stateOf(output));
}

function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof value === "object" && typeof (value as { then?: unknown } | null)?.then === "function";
}

/** The resources that an Output came from. */
export async function getAllResources(output: Output<unknown>): Promise<Set<Resource>> {
  return new Set((await stateOf(output)).resources);
}
