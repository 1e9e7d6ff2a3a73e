import { ignoreChanges } from "../engine/ignore-changes.ts";
import { CairnError } from "../model/errors.ts";
import { formatPath, type PropertyPath, WILDCARD } from "../model/path.ts";
import { didYouMean } from "../model/suggest.ts";
import { isInput } from "../schema/types.ts";
import { fromProgram } from "./from-program.ts";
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
  return patterns.reduce((result, pattern) => restore(shape, pattern, source, result), value);
}

function restore(shape: Shape, pattern: PropertyPath, prior: TfValue, value: TfValue): TfValue {
  const [step, ...rest] = pattern;
  if (step === undefined) return prior;
  if (value === TF_UNKNOWN) return value;
  switch (shape.kind) {
    case "object": {
      if (!isTfObject(prior) || !isTfObject(value)) return value;
      const result: TfObject = { ...value };
      for (const { name, key, field, shape: inner } of shape.members) {
        if ((step !== key && step !== WILDCARD) || field?.writeOnly) continue;
        result[name] = restore(inner, rest, child(prior, name), child(value, name));
      }
      return result;
    }
    case "map": {
      const entries = new Map(isTfObject(value) ? Object.entries(value) : []);
      const before = new Map(isTfObject(prior) ? Object.entries(prior) : []);
      for (const key of step === WILDCARD ? new Set([...entries.keys(), ...before.keys()]) : [String(step)]) {
        const was = before.get(key);
        const is = entries.get(key);
        if (was !== undefined && (is !== undefined || rest.length === 0)) {
          entries.set(key, restore(shape.item, rest, was, is ?? null));
        } else if (rest.length === 0) entries.delete(key);
      }
      // With nothing left, whether it is null or empty is no change either.
      if (entries.size === 0) return before.size === 0 ? prior : value === null ? null : {};
      return toMap([...entries]);
    }
    case "list":
    case "set": {
      if (!Array.isArray(prior) || !Array.isArray(value)) return value;
      // A program that writes one object for a list of blocks also writes its path with no index.
      const indexed = typeof step === "number" || (step === WILDCARD && !shape.lone);
      if (indexed && step === WILDCARD && rest.length === 0) return prior;
      const items = value.map((item, index) => {
        const named = index < prior.length && (!indexed || step === WILDCARD || step === index);
        return named ? restore(shape.item, indexed ? rest : pattern, child(prior, index), item) : item;
      });
      return shape.kind === "set" ? toSet(items) : items;
    }
    case "dynamic":
    case "tuple": {
      const [before, after] = [{ value: toProgram(shape, prior) }, { value: toProgram(shape, value) }];
      const restored = ignoreChanges(after, before, [["value", ...pattern]]);
      return restored === after ? value : fromProgram(shape, restored.value ?? null);
    }
    default:
      return value;
  }
}
