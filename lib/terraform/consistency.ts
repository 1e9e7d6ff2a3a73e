/** What a provider promises: to plan what was configured, and to make what it planned. */
import type { AttributePath } from "./paths.ts";
import { indexItems } from "./set-index.ts";
import { type Member, type Shape, shapeAt, shapeOfType } from "./shape.ts";
import {
  child,
  Dynamic,
  fingerprint,
  isTfObject,
  isWhollyKnown,
  sameValue,
  TF_UNKNOWN,
  type TfValue,
} from "./value.ts";

/** Where a plan departs from the configuration in a way that the schema does not allow. */
export function invalidPlanPaths(shape: Shape, prior: TfValue, config: TfValue, planned: TfValue): AttributePath[] {
  if (sameValue(config, planned)) return [];
  if (shape.kind === "object" && isTfObject(config) && isTfObject(planned)) {
    return shape.members.flatMap((member) => {
      const { name } = member;
      return under(name, invalidMember(member, child(prior, name), child(config, name), child(planned, name)));
    });
  }
  // The items of a set cannot be paired once the provider has filled them in.
  if (shape.kind === "set" && Array.isArray(config) && Array.isArray(planned)) return [];
  const steps = commonSteps(config, planned);
  if (!steps || !("item" in shape)) return [[]];
  return steps.flatMap((step) =>
    under(step, invalidPlanPaths(shape.item, child(prior, step), child(config, step), child(planned, step))),
  );
}

function invalidMember({ field, shape }: Member, prior: TfValue, config: TfValue, planned: TfValue): AttributePath[] {
  if (sameValue(config, planned) || field?.writeOnly || (field?.computed && config === null)) return [];
  // Keeping the prior value is how a provider says that the configured one means the same.
  if (!field?.block && config !== null && prior !== null && sameValue(prior, planned)) return [];
  return field?.fields ? invalidPlanPaths(shape, prior, config, planned) : [[]];
}

/** Where a result differs from what was planned as known. */
export function unplannedPaths(shape: Shape | undefined, planned: TfValue, actual: TfValue): AttributePath[] {
  if (planned === TF_UNKNOWN || sameValue(planned, actual)) return [];
  if (planned instanceof Dynamic && actual instanceof Dynamic) {
    // The two types are not compared: an unknown that had no type in the plan has one now.
    return unplannedPaths(shapeOfType(planned.type, "as-typed"), planned.value, actual.value);
  }
  if (shape?.kind === "set" && Array.isArray(planned) && Array.isArray(actual)) {
    return setCouldBecome(shape.item, planned, actual) ? [] : [[]];
  }
  const steps = commonSteps(planned, actual);
  if (!steps) return [[]];
  return steps.flatMap((step) =>
    under(step, unplannedPaths(shape && shapeAt(shape, step), child(planned, step), child(actual, step))),
  );
}

/** Items that held unknowns may have turned out equal, so the set may have shrunk. */
function setCouldBecome(item: Shape, planned: TfValue[], actual: TfValue[]): boolean {
  if (actual.length > planned.length) return false;
  const present = new Map<string, TfValue>(actual.map((value) => [fingerprint(value), value]));
  const unexplained = new Set<TfValue>(present.values());
  const candidatesFor = indexItems([...unexplained]);
  for (const [print, wanted] of new Map<string, TfValue>(planned.map((value) => [fingerprint(value), value]))) {
    const same = present.get(print);
    const candidates: TfValue[] = !isWhollyKnown(wanted) ? candidatesFor(wanted) : same === undefined ? [] : [same];
    const fitting = candidates.filter((value) => unplannedPaths(item, wanted, value).length === 0);
    if (fitting.length === 0) return false;
    for (const value of fitting) unexplained.delete(value);
  }
  return unexplained.size === 0;
}

/** Whether a set holds an unknown: its order, and its size, can then change as the value becomes known. */
export function hasOpenSet(shape: Shape | undefined, value: TfValue): boolean {
  if (!shape || (!Array.isArray(value) && !isTfObject(value))) return false;
  if (shape.kind === "set" && Array.isArray(value) && value.length > 1) return !isWhollyKnown(value);
  return Object.entries(value).some(([step, item]) => hasOpenSet(shapeAt(shape, step), item));
}

/** The indexes or keys of two collections, if they have the same ones. */
function commonSteps(a: TfValue, b: TfValue): AttributePath | undefined {
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length ? [...a.keys()] : undefined;
  if (!isTfObject(a) || !isTfObject(b)) return undefined;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key)) ? keys : undefined;
}

function under(step: string | number, paths: AttributePath[]): AttributePath[] {
  return paths.map((path) => [step, ...path]);
}
