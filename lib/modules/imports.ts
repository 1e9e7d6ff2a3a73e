/** `import` blocks. Each is a node of the top module, whose value is an object of IDs by address, or unknown. */
import { type Address, addressText, instanceKey } from "../blocks/address.ts";
import type { Import } from "../blocks/blocks.ts";
import { convert } from "../hcl/convert.ts";
import { evaluate } from "../hcl/evaluate.ts";
import type { Scope } from "../hcl/scope.ts";
import { fail, located } from "../hcl/source.ts";
import {
  EPHEMERAL,
  isMapping,
  isSequence,
  objectValue,
  SENSITIVE,
  UNKNOWN,
  unmarkDeep,
  type Value,
} from "../hcl/value.ts";
import { UNKNOWN as UNKNOWN_ID } from "../model/value.ts";
import { type Each, itemScopes } from "./expand.ts";
import type { ModuleInstance } from "./instance.ts";
import { type Linked, type Node, prefixOf, topOf } from "./link.ts";

const importsByTop = new WeakMap<Linked, Map<string, [number, Import][]>>();

/** The keys of the top module's `import` nodes that name a resource. */
export function importsOf(linked: Linked, key: string): string[] {
  const top = topOf(linked);
  if (top.tree.module.imports.length === 0) return [];
  const grouped =
    importsByTop.get(top) ??
    Map.groupBy(top.tree.module.imports.entries(), ([, { to }]) => to.map(({ name }) => name).join("."));
  importsByTop.set(top, grouped);
  return (grouped.get(prefixOf(linked) + key) ?? []).map(([index]) => `import.${index}`);
}

/** The value of a block's node. */
export function importIds({ to, id, repetition }: Import, outer: Scope): Value {
  let scopes = [outer];
  if (repetition) {
    const collection = evaluate(repetition.expression, outer);
    if (collection.kind === "unknown") return UNKNOWN;
    if (!isSequence(collection) && !isMapping(collection))
      fail(repetition.expression.range, "for_each must be a collection");
    scopes = itemScopes(outer, "each", collection);
  }
  const entries: [string, Value][] = [];
  for (const scope of scopes) {
    const keys = to.map(({ key }) => key && unmarkDeep(evaluate(key, scope)));
    if (keys.some((key) => key?.kind === "unknown")) return UNKNOWN;
    const address: Address = to.map(({ name, key }, index) => ({
      name,
      key: key && instanceKey(keys[index] as Value, key.range),
    }));
    const value = located(id.range, "invalid id: ", () => convert(evaluate(id, scope), "string"));
    if (value.kind === "null" || (value.kind === "string" && value.value === ""))
      fail(id.range, "the ID to import is empty");
    if (value.marks & (SENSITIVE | EPHEMERAL)) fail(id.range, "the ID to import can't be sensitive or ephemeral");
    entries.push([addressText(address), value]);
  }
  return objectValue(entries);
}

/**
 * The values of the blocks that name a resource, whose instances are `all`.
 * @throws an `HclError` if one names an instance that is not among them.
 */
export async function importsFor(module: ModuleInstance, key: string, all: Each[]): Promise<Value[]> {
  const keys = importsOf(module.linked, key);
  if (keys.length === 0) return [];
  let top = module;
  while (top.spec.caller) top = top.spec.caller.instance;
  const own = addressText([...module.address, { name: key }]);
  const declared = new Set(all.map((each) => addressText([...module.address, { name: key, key: each.key }])));
  const load = async (used: string): Promise<Value> => {
    const { value } = await top.get(used);
    const addresses = isMapping(value) ? [...value.entries.keys()] : [];
    const stray = addresses.find(
      (address) => (address === own || address.startsWith(`${own}[`)) && !declared.has(address),
    );
    if (stray) fail((top.linked.nodes.get(used) as Node).range, `there is no ${stray} to import into`);
    return value;
  };
  return Promise.all(keys.map(load));
}

/** The ID to import one instance by, from what {@link importsFor} gives. */
export function importIdAt(imports: Value[], address: Address): string | undefined {
  for (const ids of imports) {
    const id = isMapping(ids) ? ids.entries.get(addressText(address)) : ids;
    if (id) return id.kind === "string" ? id.value : UNKNOWN_ID;
  }
  return undefined;
}
