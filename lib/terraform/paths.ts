import { formatPath, type PropertyPath } from "../model/path.ts";
import type { tfplugin } from "../rpc/tfplugin.generated.js";
import { type Shape, shapeAt } from "./shape.ts";
import { child, Dynamic, isTfObject, isWhollyKnown, sameValue, TF_UNKNOWN, type TfValue } from "./value.ts";

/** A path in the provider's spelling. */
export type AttributePath = (string | number)[];

export function fromWirePath(path: tfplugin.AttributePath.$Properties | null | undefined): AttributePath {
  return (path?.steps ?? []).map((step) => step.attribute ?? step.key ?? step.index ?? 0);
}

/** The same place as a program spells it. It stops at a set, whose items have no place. */
export function toProgramPath(root: Shape, path: AttributePath): PropertyPath {
  const result: PropertyPath = [];
  let shape: Shape | undefined = root;
  for (const step of path) {
    if (shape?.kind === "set" && !shape.lone) break;
    if (shape?.kind === "object") result.push(shape.byName.get(String(step))?.key ?? step);
    else if (!(shape && "lone" in shape && shape.lone)) result.push(step);
    shape = shape && shapeAt(shape, step);
  }
  return result;
}

/** Whether a path as a program spells it leads to a set. */
export function isSetAt(root: Shape, path: PropertyPath): boolean {
  let shape: Shape | undefined = root;
  for (const step of path) {
    if (shape && "lone" in shape && shape.lone && typeof step === "string") shape = shape.item;
    shape = shape?.kind === "object" ? shape.byKey.get(String(step))?.shape : shape && shapeAt(shape, step);
  }
  return shape?.kind === "set";
}

/** The write-only attributes that have a value. */
export function writeOnlyPaths(root: Shape, value: TfValue): PropertyPath[] {
  const visit = (shape: Shape | undefined, inner: TfValue, path: AttributePath): AttributePath[] => {
    if (shape && "item" in shape && (Array.isArray(inner) || isTfObject(inner))) {
      const entries = Array.isArray(inner) ? [...inner.entries()] : Object.entries(inner);
      return entries.flatMap(([step, item]) => visit(shape.item, item, [...path, step]));
    }
    if (shape?.kind !== "object" || !isTfObject(inner)) return [];
    return shape.members.flatMap(({ name, field, shape: member }) => {
      if (field?.writeOnly) return child(inner, name) === null ? [] : [[...path, name]];
      return field?.fields ? visit(member, child(inner, name), [...path, name]) : [];
    });
  };
  return distinct(visit(root, value, []).map((path) => toProgramPath(root, path)));
}

/** Of the paths that a provider says need a replacement, those that count: changed, unknown or write-only. */
export function forcingPaths(shape: Shape, paths: AttributePath[], prior: TfValue, planned: TfValue): PropertyPath[] {
  // The path of each changed item of a set ends at the set.
  const forcing = distinct(paths).filter((path) => {
    const after = valueAt(planned, path);
    return isWriteOnly(shape, path) || !isWhollyKnown(after) || !sameValue(valueAt(prior, path), after);
  });
  return distinct(forcing.map((path) => toProgramPath(shape, path)));
}

function distinct(paths: PropertyPath[]): PropertyPath[] {
  return [...new Map(paths.map((path) => [formatPath(path), path])).values()];
}

function valueAt(root: TfValue, path: AttributePath): TfValue {
  return path.reduce<TfValue>((value, step) => {
    const inner = value instanceof Dynamic ? value.value : value;
    return inner === TF_UNKNOWN ? inner : child(inner, step);
  }, root);
}

function isWriteOnly(shape: Shape | undefined, [step, ...rest]: AttributePath): boolean {
  if (!shape || step === undefined) return false;
  if (shape.kind === "object" && shape.byName.get(String(step))?.field?.writeOnly) return true;
  return isWriteOnly(shapeAt(shape, step), rest);
}
