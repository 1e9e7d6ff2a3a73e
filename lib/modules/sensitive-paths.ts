/** Terraform plans an update when a state's sensitive paths are not those of the configuration, so an export needs them. */
import { deepMarks, isMapping, isSequence, isWhollyKnown, SENSITIVE, type Value } from "../hcl/value.ts";
import { type Value as Plain, type PropertyMap, SENSITIVE_PATHS, UNKNOWN } from "../model/value.ts";
import { DYNAMIC, type Shape, shapeAt } from "../terraform/shape.ts";

/** The input that records them, in the form of a state's `sensitive_attributes`, if there are any. */
export function sensitivePaths(shape: Shape, config: Value): PropertyMap {
  if (!(deepMarks(config) & SENSITIVE)) return {};
  return { [SENSITIVE_PATHS]: isWhollyKnown(config) ? pathsIn(shape, config, []) : UNKNOWN };
}

function pathsIn(shape: Shape, value: Value, path: Plain[]): Plain[] {
  if (!(deepMarks(value) & SENSITIVE)) return [];
  if (shape.kind === "set") return [path];
  const inner = (item: Value, key: string | number, isAttribute: boolean): Plain[] => {
    const step: Plain = isAttribute
      ? { type: "get_attr", value: key }
      : { type: "index", value: { value: key, type: typeof key } };
    return pathsIn(shapeAt(shape, key) ?? DYNAMIC, item, [...path, step]);
  };
  const own = value.marks & SENSITIVE ? [path] : [];
  if (isSequence(value)) return [...own, ...value.items.flatMap((item, index) => inner(item, index, false))];
  const isAttribute = value.kind === "object" && shape.kind !== "map";
  return [
    ...own,
    ...(isMapping(value) ? [...value.entries] : []).flatMap(([key, item]) => inner(item, key, isAttribute)),
  ];
}
