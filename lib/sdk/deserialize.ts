/** From property values to a program's values. */
import {
  ARCHIVE_SIG,
  ASSET_SIG,
  isObject,
  OUTPUT_SIG,
  type PropertyMap,
  REFERENCE_SIG,
  type Reference,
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
import { NO_RESOURCES, type OutputState } from "./output-state.ts";
import { reviveResource } from "./registry.ts";
import { DependencyResource, type Resource } from "./resource.ts";

type Traits = Pick<OutputState, "known" | "secret">;

/** A value as an Output holds it: a secret anywhere inside makes the whole secret. */
export function deserialize(value: Value | undefined, resources: readonly Resource[] = NO_RESOURCES): OutputState {
  const state: OutputState = { value: undefined, known: true, secret: false, resources };
  if (value !== undefined) state.value = decode(value, state);
  return state;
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
      const resources = ((value.dependencies ?? []) as string[]).map((urn) => new DependencyResource(urn));
      const state = deserialize(value.value === undefined ? UNKNOWN : value.value, resources);
      return makeOutput({ ...state, secret: state.secret || value.secret === true }, resources);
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
