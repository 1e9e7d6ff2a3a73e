import type { Archive, Asset } from "./asset.ts";
import type { Output } from "./input-types.ts";
import type { ComponentResource, CustomResource, Resource } from "./resource.ts";

/** The SDK's objects are told by the marks that Pulumi gives them, so that those of another copy count too. */
export function hasMark(value: unknown, mark: string): boolean {
  return typeof value === "object" && value !== null && (value as Record<string, unknown>)[mark] === true;
}

export const isOutput = (value: unknown): value is Output<unknown> => hasMark(value, "__pulumiOutput");
export const isResource = (value: unknown): value is Resource => hasMark(value, "__pulumiResource");
export const isCustom = (value: unknown): value is CustomResource => hasMark(value, "__pulumiCustomResource");
export const isComponent = (value: unknown): value is ComponentResource => hasMark(value, "__pulumiComponentResource");
export const isAsset = (value: unknown): value is Asset => hasMark(value, "__pulumiAsset");
export const isArchive = (value: unknown): value is Archive => hasMark(value, "__pulumiArchive");

/** Stands for the part of a value that only applying can tell. */
export const unknown: object = Object.freeze({ __pulumiUnknown: true });

export function isUnknown(value: unknown): boolean {
  return hasMark(value, "__pulumiUnknown");
}

/** Whether the value, or anything in it, is {@link unknown}. */
export function containsUnknowns(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  const seen = new Set<object>([value]);
  for (const item of seen) {
    if (isUnknown(item)) return true;
    if (isOutput(item) || isResource(item) || ArrayBuffer.isView(item)) continue;
    for (const inner of Object.values(item)) if (typeof inner === "object" && inner !== null) seen.add(inner);
  }
  return false;
}
