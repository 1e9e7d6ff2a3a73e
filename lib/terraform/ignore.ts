import { ignoreChanges } from "../engine/ignore-changes.ts";
import { after, alignItems } from "../model/align-items.ts";
import { CairnError } from "../model/errors.ts";
import { unclearItems } from "../model/pair-items.ts";
import { formatPath, type PropertyPath, WILDCARD } from "../model/path.ts";
import { didYouMean } from "../model/suggest.ts";
import { isInput } from "../schema/types.ts";
import { fromProgram } from "./from-program.ts";
import { insideItem, type Place, recordedItems } from "./ignored-items.ts";
import { absentValue, type Member, mapFields, type ObjectShape, type Shape } from "./shape.ts";
import { toProgram } from "./to-program.ts";
import { child, isTfObject, TF_UNKNOWN, type TfObject, type TfValue, toMap, toSet } from "./value.ts";

/** @throws `invalid_path` if a pattern names no property: a misspelled one would silently ignore nothing. */
export function checkIgnored(shape: ObjectShape, patterns: PropertyPath[]): void {
  for (const pattern of patterns) {
    const stray = strayStep(shape, pattern);
    if (!stray) continue;
    throw new CairnError({
      code: "invalid_path",
      message: `ignoreChanges names ${formatPath(pattern)}, which is not a known property`,
      hint: didYouMean(stray.key, stray.among.byKey.keys()),
    });
  }
}

/** The first step that an object lacks. The keys of maps and of dynamic values are the user's own. */
function strayStep(shape: Shape, pattern: PropertyPath): { key: string; among: ObjectShape } | undefined {
  const [step, ...rest] = pattern;
  if (step === undefined) return undefined;
  if ("item" in shape) {
    const indexed = shape.kind === "map" || typeof step === "number" || (step === WILDCARD && !shape.lone);
    return strayStep(shape.item, indexed ? rest : pattern);
  }
  if (shape.kind !== "object" || step === WILDCARD) return undefined;
  const member = shape.byKey.get(String(step));
  return member ? strayStep(member.shape, rest) : { key: String(step), among: shape };
}

/**
 * The value with what the patterns name put back as the prior state has it. In a `config`, that leaves out what only
 * the provider may set.
 * @throws `invalid_path` if it is unclear which prior item of a list or a set a declared one is.
 */
export function restoreIgnored(
  shape: ObjectShape,
  patterns: PropertyPath[],
  prior: TfValue,
  value: TfValue,
  role: "config" | "plan",
): TfValue {
  if (patterns.length === 0 || prior === null) return value;
  const settable = (member: Member, inner: TfValue): TfValue =>
    !member.field || isInput(member.field) ? inner : absentValue(member);
  const source = role === "config" ? mapFields(shape, prior, settable) : prior;
  return restore(shape, patterns, source, value, { path: [], role });
}

/** All patterns go down together, since the items of a collection are paired by what none of them names. */
function restore(shape: Shape, patterns: PropertyPath[], prior: TfValue, value: TfValue, place: Place): TfValue {
  if (patterns.some(({ length }) => length === 0)) return prior;
  if (patterns.length === 0 || value === TF_UNKNOWN) return value;
  const at = (step: string | number): Place => ({ ...place, path: [...place.path, step] });
  switch (shape.kind) {
    case "object": {
      if (!isTfObject(prior) || !isTfObject(value)) return value;
      const result: TfObject = { ...value };
      for (const { name, key, field, shape: inner } of shape.members) {
        const rest = after(patterns, key);
        if (rest.length === 0 || field?.writeOnly) continue;
        result[name] = restore(inner, rest, child(prior, name), child(value, name), at(key));
      }
      return result;
    }
    case "map": {
      const entries = new Map(isTfObject(value) ? Object.entries(value) : []);
      const before = new Map(isTfObject(prior) ? Object.entries(prior) : []);
      const byKey = patterns.map(([step, ...rest]) => [String(step), ...rest]);
      for (const key of new Set([...entries.keys(), ...before.keys()])) {
        const was = before.get(key);
        const is = entries.get(key);
        const rest = after(byKey, key);
        const whole = rest.some(({ length }) => length === 0);
        if (was !== undefined && (is !== undefined || whole)) {
          entries.set(key, restore(shape.item, rest, was, is ?? null, at(key)));
        } else if (whole) entries.delete(key);
      }
      // With nothing left, whether it is null or empty is no change either.
      if (entries.size === 0) return before.size === 0 ? prior : value === null ? null : {};
      return toMap([...entries]);
    }
    case "list":
    case "set": {
      if (!Array.isArray(prior) || !Array.isArray(value)) return value;
      if (!shape.lone && patterns.some(([step, ...rest]) => step === WILDCARD && rest.length === 0)) return prior;
      const recorded = recordedItems(shape, patterns, prior, value, place);
      const items = value.map((item, index) => {
        const was = recorded[index];
        if (was === undefined) return item;
        return restore(shape.item, insideItem(shape, patterns, index), was, item, shape.lone ? place : at(index));
      });
      return shape.kind === "set" ? toSet(items) : items;
    }
    case "dynamic":
    case "tuple": {
      const [recorded, declared] = [{ value: toProgram(shape, prior) }, { value: toProgram(shape, value) }];
      const inner = patterns.map((pattern) => ["value", ...pattern]);
      alignItems(declared, recorded, inner, ([, ...path], { unclear }) => {
        if (unclear && place.role === "config") throw unclearItems([...place.path, ...path]);
      });
      const restored = ignoreChanges(declared, recorded, inner);
      return restored === declared ? value : fromProgram(shape, restored.value ?? null);
    }
    default:
      return value;
  }
}
