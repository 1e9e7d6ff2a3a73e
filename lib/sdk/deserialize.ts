/** From property values to a program's values. */
import type { Urn } from "../model/urn.ts";
import {
  ARCHIVE_SIG,
  ASSET_SIG,
  containsSecret,
  getKey,
  isMap,
  isObject,
  isSecret,
  OUTPUT_SIG,
  type PropertyMap,
  REFERENCE_SIG,
  type Reference,
  reveal,
  SECRET_SIG,
  SIG,
  setKey,
  UNKNOWN,
  type Value,
} from "../model/value.ts";
import {
  AssetArchive,
  type AssetMap,
  FileArchive,
  FileAsset,
  RemoteArchive,
  RemoteAsset,
  StringAsset,
} from "./asset.ts";
import { SdkError } from "./errors.ts";
import { unknown } from "./marks.ts";
import { makeOutput } from "./output.ts";
import { OutputState } from "./output-state.ts";
import { reviveResource } from "./registry.ts";
import { DependencyResource } from "./resource.ts";
import { ResourceSet } from "./resource-set.ts";

interface Traits {
  known: boolean;
  secret: boolean;
}

/** A value as an Output holds it: a secret anywhere inside makes the whole secret. */
export function deserialize(encoded: Value | undefined, sources?: ResourceSet): OutputState {
  const traits: Traits = { known: true, secret: false };
  const value = encoded === undefined ? undefined : decode(encoded, traits);
  const secretParts = traits.secret && encoded && !isSecret(encoded) ? secretPartsOf(encoded) : undefined;
  return new OutputState({ value, known: traits.known, secret: traits.secret, sources, secretParts });
}

/** The state, made to know which parts of its value are secret, so that a plain part that is lifted from it is plain. */
export function withMarks(state: OutputState, encoded: Value | undefined): OutputState {
  if (!containsSecret(encoded)) return state.with({ secret: false });
  if (!isMap(encoded) && !Array.isArray(encoded)) return state.with({ secret: true });
  const secretParts = secretPartsOf(encoded);
  const lift = (key: string): OutputState =>
    withMarks(state.with({ value: Reflect.get(Object(state.value), key) }), getKey(encoded as PropertyMap, key));
  return state.with({ secret: true, secretParts, exact: { encoded, lift } });
}

function secretPartsOf(value: Value): Value[] {
  if (isSecret(value)) return [reveal(value)];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(secretPartsOf) : [];
}

/** Stand-ins for the resources that a value from another process depends on. */
export function sourcesNamed(urns: Iterable<Urn>): ResourceSet {
  return new ResourceSet(Array.from(new Set(urns), (urn) => new DependencyResource(urn)));
}

/** The properties as plain values. `wrap` makes what stands for a property with a secret in it. */
export function deserializeProperties(
  properties: PropertyMap,
  wrap: (value: unknown) => unknown = markSecret,
): Record<string, unknown> {
  const result: Record<string, unknown> = {};
  for (const [key, encoded] of Object.entries(properties)) {
    const { value, secret } = deserialize(encoded);
    setKey(result, key, secret ? wrap(value) : value);
  }
  return result;
}

/** A secret as Pulumi's mocks and transforms see one. It serializes as a secret again. */
export function markSecret(value: unknown): Record<string, unknown> {
  return { [SIG]: SECRET_SIG, value: value ?? null };
}

function decode(value: Value, traits: Traits): unknown {
  if (value === UNKNOWN) {
    traits.known = false;
    return unknown;
  }
  if (Array.isArray(value)) return value.map((item) => decode(item, traits));
  if (!isObject(value)) return value;
  switch (value[SIG]) {
    case undefined:
      return decodeFields(value, traits);
    case SECRET_SIG:
      traits.secret = true;
      if (value.value === undefined) throw new SdkError({ code: "invalid_value", message: "a secret holds no value" });
      return decode(value.value, traits);
    case ASSET_SIG:
      if (isText(value.path)) return new FileAsset(value.path);
      return isText(value.uri)
        ? new RemoteAsset(value.uri)
        : new StringAsset(decode(value.text ?? "", traits) as string);
    case ARCHIVE_SIG:
      if (isText(value.path)) return new FileArchive(value.path);
      if (isText(value.uri)) return new RemoteArchive(value.uri);
      return new AssetArchive(decode(value.assets ?? {}, traits) as AssetMap);
    case REFERENCE_SIG: {
      const { urn, id } = value as Reference;
      return reviveResource(value as Reference) ?? (id === undefined ? urn : decode(id || UNKNOWN, traits));
    }
    case OUTPUT_SIG: {
      const sources = sourcesNamed((value.dependencies ?? []) as Urn[]);
      const state = deserialize(value.value === undefined ? UNKNOWN : value.value, sources);
      return makeOutput(state.with({ secret: state.secret || value.secret === true }), [...state.resources]);
    }
    default:
      throw new SdkError({
        code: "invalid_value",
        message: `a value has the unknown signature ${JSON.stringify(value[SIG])}`,
      });
  }
}

function decodeFields(map: PropertyMap, traits: Traits): Record<string, unknown> {
  const fields: Record<string, unknown> = {};
  for (const key of Object.keys(map)) setKey(fields, key, decode(map[key] as Value, traits));
  return fields;
}

function isText(value: Value | undefined): value is string {
  return typeof value === "string" && value !== "";
}
