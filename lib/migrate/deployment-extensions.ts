/**
 * Pulumi lists a deployment's extensions once, by their hash, which each of their resources names as `extensionRef`.
 * Cairn keeps the extension itself in the resource's `native` field.
 */
import { createHash } from "node:crypto";
import type { Extension } from "../model/goal.ts";
import type { ResourceState } from "../model/resource.ts";
import { isMap, type Value } from "../model/value.ts";
import type { Field } from "./field.ts";

export const EXTENSIONS_FEATURE = "extensionParameterization";

/** The `native` field of a resource that names one of the `listed` extensions. */
export function readExtension(resource: Field, listed: Field): Value | undefined {
  return resource.get("extensionRef").maybe((reference) => {
    const found = listed.get(reference.text());
    const [name, version] = [found.get("name").text(), found.get("version").text()];
    return { extension: { name, version, parameter: found.get("value").maybe((value) => value.text()) ?? "" } };
  });
}

export function extensionRef(resource: ResourceState): string | undefined {
  const extension = extensionOf(resource);
  return extension && hashOf(extension);
}

/** Undefined if no resource has one. */
export function writeExtensions(resources: ResourceState[]): object | undefined {
  const entries = resources
    .flatMap((resource) => extensionOf(resource) ?? [])
    .map((each) => [hashOf(each), { name: each.name, version: each.version, value: each.parameter }]);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function extensionOf({ native }: ResourceState): Extension | undefined {
  if (!isMap(native) || !isMap(native.extension)) return undefined;
  const { name, version, parameter } = native.extension;
  return { name: String(name), version: String(version), parameter: String(parameter) };
}

function hashOf({ name, version, parameter }: Extension): string {
  return createHash("sha256").update(`${name}\0${version}\0`).update(parameter, "base64").digest("hex");
}
