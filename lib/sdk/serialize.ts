/** From a program's values to property values. */
import { looksGenerated } from "../model/secret-text.ts";
import {
  ARCHIVE_SIG,
  ASSET_SIG,
  OUTPUT_SIG,
  type PropertyMap,
  REFERENCE_SIG,
  SIG,
  secret,
  UNKNOWN,
  unwrap,
  type Value,
} from "../model/value.ts";
import { unwrappedInScope } from "./apply-scope.ts";
import { dependencyUrns, urnOf } from "./dependencies.ts";
import { SdkError } from "./errors.ts";
import { blameProperty } from "./failure.ts";
import { isArchive, isAsset, isCustom, isOutput, isResource, isUnknown } from "./marks.ts";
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
import { stateOf } from "./output.ts";
import { Lineage, type OutputState } from "./output-state.ts";
import type { Resource } from "./resource.ts";
import { currentStore } from "./store.ts";

export interface SerializeOptions {
  /** Outputs travel with their dependencies, and a reference to a resource is not one: for remote components. */
  keepOutputValues?: boolean;
  /** What can't be serialized is left out: nothing acts on a local component's inputs. */
  lenient?: boolean;
  /** For stack outputs: a resource is written as its properties, and what leads back to itself is left out. */
  expandResources?: boolean;
  /** Set inside an Output that is secret as a whole, or that the program has declared to be none. */
  decided?: boolean;
  /** Takes each Output and resource that is waited on. */
  blockers?: object[];
  /** Is told of each value that loses its content, such as a Date. */
  warn?(message: string): void;
  /** Is asked for the error to throw in place of waiting. */
  refuseToWait?(path: string): Error;
}

export interface Serialized {
  properties: PropertyMap;
  /** Where each top-level property came from. Those made of plain values are left out. */
  sources: Map<string, Lineage>;
}

type Result = Soon<Value | undefined>;

/**
 * Waits for all that is in the properties, and gives them as they travel. Undefined ones are left out.
 * @throws `invalid_value`, with the path
 */
export function serializeProperties(
  properties: object,
  options: SerializeOptions = {},
  keys: string[] = Object.keys(properties),
): Soon<Serialized> {
  const sources = new Map<string, Lineage>();
  const visit = (value: unknown, trail: Trail): Result => {
    if (typeof value !== "object" || value === null) return encodeLeaf(value, trail, options);
    const lineage = new Lineage();
    sources.set(String(trail.key), lineage);
    try {
      const encoded = new Encoder(options, lineage).encode(value, trail);
      return encoded instanceof Promise ? encoded.catch((error) => blameProperty(error, trail.key)) : encoded;
    } catch (error) {
      return blameProperty(error, trail.key);
    }
  };
  const encoded = mapFields(properties, undefined, visit, { keys, compact: true });
  return andThen(encoded, (map) => ({ properties: map as PropertyMap, sources }));
}

/** One value, as {@link serializeProperties} gives it. */
export function serializeValue(
  value: unknown,
  options: SerializeOptions = {},
  lineage: Lineage = new Lineage(),
): Result {
  return new Encoder(options, lineage).encode(value, undefined);
}

/** All that the properties came from. */
export function lineageOf({ sources }: Serialized): Lineage {
  const whole = new Lineage();
  for (const part of sources.values()) whole.add(part.stateOf(undefined));
  return whole;
}

function refuse(trail: Trail | undefined, options: SerializeOptions, cause: string, hint?: string): undefined {
  if (options.lenient) return undefined;
  const message = `cannot serialize ${describeTrail(trail) || "the value"}: ${cause}`;
  throw new SdkError({ code: "invalid_value", message, hint });
}

function encodeLeaf(value: unknown, trail: Trail | undefined, options: SerializeOptions): Value | undefined {
  switch (typeof value) {
    case "string":
      return markedIfUnwrapped(value, options);
    case "number":
      return Number.isFinite(value) ? markedIfUnwrapped(value, options) : refuse(trail, options, `it is ${value}`);
    case "bigint":
      return refuse(trail, options, "it is a BigInt", "Pass a number, or a string of its digits.");
    case "symbol":
      return refuse(trail, options, "it is a Symbol");
    case "function":
      options.warn?.(`${describeTrail(trail)} is a function, and is left out`);
      return options.expandResources ? {} : undefined;
    default:
      return value as boolean | null | undefined;
  }
}

/** A secret that the program has taken out of its Output, or read as plain config, is one again when it is passed on. */
function markedIfUnwrapped(value: string | number, { decided }: SerializeOptions): Value {
  const { opened, options } = currentStore();
  if (decided || options.testModeEnabled) return value;
  return (opened.size > 0 && opened.isRepeatedBy(value)) || unwrappedInScope()?.isRepeatedBy(value)
    ? secret(value)
    : value;
}

class Encoder {
  readonly #options: SerializeOptions;
  readonly #lineage: Lineage;
  /** What has led back to itself is left out from then on: among objects that all name each other, the ways are too many. */
  #looping: Set<object> | undefined;

  constructor(options: SerializeOptions, lineage: Lineage) {
    this.#options = options;
    this.#lineage = lineage;
  }

  readonly encode = (value: unknown, trail: Trail | undefined): Result => {
    const options = this.#options;
    if (typeof value !== "object" || value === null) return encodeLeaf(value, trail, options);
    if (value instanceof Promise) return andThen(this.#wait(value, trail), (inner) => this.encode(inner, trail));
    if (isOutput(value)) {
      options.blockers?.push(value);
      return andThen(this.#wait(stateOf(value), trail), (state) => this.#output(state, trail));
    }
    if (isUnknown(value)) return UNKNOWN;
    if (isResource(value)) return this.#resource(value, trail);
    if (this.#looping?.has(value)) return undefined;
    if (passesThrough(trail, value)) {
      if (options.lenient) this.#looping = (this.#looping ?? new Set()).add(value);
      return options.expandResources ? undefined : refuse(trail, options, "it contains itself");
    }
    if (trail && trail.depth >= DEPTH_LIMIT)
      return refuse(trail, options, `it is more than ${DEPTH_LIMIT} levels deep`);
    if (Array.isArray(value)) return mapItems(value, trail, (item, at) => andThen(this.encode(item, at), orNull));
    if (isAsset(value) || isArchive(value)) {
      const sig = isAsset(value) ? ASSET_SIG : ARCHIVE_SIG;
      return andThen(this.#plain().#fields(value, trail, publicKeys(value)), (fields) => ({ [SIG]: sig, ...fields }));
    }
    if (value instanceof Date || value instanceof Map || value instanceof Set) {
      options.warn?.(`${describeTrail(trail)} is a ${value.constructor.name}, which is sent as an empty object`);
    }
    const keys = Object.keys(value);
    const fields = this.#fields(value, trail, keys);
    // A key can't carry a mark, so its map does. A plain word is more likely a property's name than a copy.
    const hasSecretKey = keys.some((key) => looksGenerated(key) && markedIfUnwrapped(key, options) !== key);
    return hasSecretKey ? andThen(fields, secret) : fields;
  };

  #fields(object: object, trail: Trail | undefined, keys: string[]): Soon<PropertyMap> {
    return mapFields(object, trail, this.encode, { keys, compact: true }) as Soon<PropertyMap>;
  }

  #wait<T>(value: Soon<T>, trail: Trail | undefined): Soon<T> {
    if (value instanceof Promise && this.#options.refuseToWait) throw this.#options.refuseToWait(describeTrail(trail));
    return value;
  }

  /** The encoder for what is inside an Output or an asset, where Outputs no longer travel as such. */
  #plain(lineage: Lineage = this.#lineage): Encoder {
    return this.#options.keepOutputValues ? new Encoder({ ...this.#options, keepOutputValues: false }, lineage) : this;
  }

  #output(state: OutputState, trail: Trail | undefined): Result {
    const { features } = currentStore();
    this.#lineage.add(state);
    if (this.#options.keepOutputValues && features.has("outputValues")) return this.#outputValue(state, trail);
    if (state.exact && features.has("secrets")) return state.exact.encoded;
    const decided = state.secret || state.declassified;
    const inner = decided
      ? new Encoder({ ...this.#options, keepOutputValues: false, decided }, this.#lineage)
      : this.#plain();
    const encoded = state.known ? inner.encode(state.value, trail) : UNKNOWN;
    return state.secret && features.has("secrets") ? andThen(encoded, (value) => secret(value ?? null)) : encoded;
  }

  async #outputValue(state: OutputState, trail: Trail | undefined): Promise<Value> {
    const own = new Lineage().add(state);
    const encoded: PropertyMap = { [SIG]: OUTPUT_SIG };
    if (state.known) encoded.value = (await this.#plain(own).encode(state.value, trail)) ?? null;
    if (state.secret) encoded.secret = true;
    const dependencies = await dependencyUrns(own.resources);
    if (dependencies.length > 0) encoded.dependencies = dependencies;
    this.#lineage.add(own.stateOf(undefined));
    return encoded;
  }

  #resource(resource: Resource, trail: Trail | undefined): Result {
    const options = this.#options;
    options.blockers?.push(resource);
    if (options.expandResources) {
      return passesThrough(trail, resource) ? urnOf(resource) : this.#fields(resource, trail, publicKeys(resource));
    }
    const byReference = currentStore().features.has("resourceReferences");
    if (!(byReference && options.keepOutputValues)) this.#lineage.dependOn(resource);
    const id =
      isCustom(resource) && resource.id ? new Encoder({}, new Lineage()).encode(resource.id, trail) : undefined;
    return andThen(this.#wait(urnOf(resource), trail), (urn) =>
      andThen(this.#wait(id, trail), (id): Value => {
        if (!byReference) return id ?? urn;
        if (id === undefined) return { [SIG]: REFERENCE_SIG, urn };
        const reference = { [SIG]: REFERENCE_SIG, urn, id: unwrap(id) };
        return reference.id === id ? reference : secret(reference);
      }),
    );
  }
}

function orNull(value: Value | undefined): Value {
  return value ?? null;
}

function publicKeys(object: object): string[] {
  return Object.keys(object).filter((key) => !key.startsWith("__"));
}
