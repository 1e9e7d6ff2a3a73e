import type { ResourceState } from "../model/resource.ts";
import { shared, type UrnList } from "../model/urn-lists.ts";
import type { TfInstance } from "./read-tfstate.ts";

/**
 * A dependency names a block, and so all its instances. But one instance of a module can't use another, so within
 * the modules that the two share, only the dependent's own instance is meant.
 */
export function dependencyResolver(
  all: { instance: TfInstance; record: ResourceState }[],
): (from: TfInstance) => UrnList {
  const scope = (block: string, modules: string[], depth: number): string =>
    JSON.stringify([block, ...modules.slice(0, depth)]);
  const scoped = all.flatMap(({ instance: { block, modules }, record }) =>
    Array.from({ length: modules.length + 1 }, (_, depth) => ({ key: scope(block, modules, depth), urn: record.urn })),
  );
  const byScope = Map.groupBy(scoped, ({ key }) => key);
  const resolve = (from: TfInstance): UrnList => {
    const own = from.block.split(".");
    const found = from.dependencies.flatMap((block) => {
      if (block === from.block) return [];
      const words = block.split(".");
      const differs = from.modules.findIndex(
        (_, at) => words[2 * at] !== "module" || words[2 * at + 1] !== own[2 * at + 1],
      );
      return byScope.get(scope(block, from.modules, differs < 0 ? from.modules.length : differs)) ?? [];
    });
    return shared([...new Set(found.map(({ urn }) => urn))]);
  };
  // The instances of a block share one list.
  const resolved = new Map<string, UrnList>();
  return (from) => {
    const key = JSON.stringify([from.block, from.modules, from.dependencies]);
    if (!resolved.has(key)) resolved.set(key, resolve(from));
    return resolved.get(key) as UrnList;
  };
}
