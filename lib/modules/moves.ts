/**
 * The earlier addresses of a resource or a module. For a declared instance they become aliases. For objects that no
 * instance declares (a block is deferred or removed, or its count has shrunk) they become patterns of URNs.
 */
import {
  type Address,
  type AddressStep,
  addressText,
  isModuleStep,
  KEY_PATTERN,
  keyText,
  labelOf,
  MODULE_TYPE,
} from "../blocks/address.ts";
import type { Move } from "../blocks/blocks.ts";
import type { ModuleTree } from "../blocks/tree.ts";
import { placeOf, type Range } from "../hcl/source.ts";
import type { ObjectRule } from "../model/plan.ts";
import type { Urn } from "../model/urn.ts";
import type { Run } from "./run.ts";

/** As a key, it stands for every instance. No real index is negative. */
export const ANY_KEY = -1;

/** Moves that lead in a circle through a module could otherwise make longer and longer addresses. */
const MOST_EARLIER = 1000;

const sameKey = (a: AddressStep, b: AddressStep): boolean => a.key === b.key || a.key === ANY_KEY || b.key === ANY_KEY;

/** The address before one move, if the move leads to it. With `partly`, a move to somewhere inside it counts too. */
function before({ from, to }: Move, address: Address, partly: boolean): Address | undefined {
  const last = to.length - 1;
  const whole = from.at(-1)?.key === undefined && to.at(-1)?.key === undefined;
  const leads = to.every((step, index) => {
    const given = address[index];
    return given ? given.name === step.name && ((whole && index === last) || sameKey(given, step)) : partly;
  });
  if (!leads) return undefined;
  const key = whole ? (address[last] ?? { key: ANY_KEY }).key : from.at(-1)?.key;
  return [...from.slice(0, -1), { name: from.at(-1)?.name ?? "", key }, ...address.slice(to.length)];
}

/** The address itself, and each that it may have had. A module's own moves are undone before its caller's. */
function history(tree: ModuleTree | undefined, address: Address, partly: boolean): Address[] {
  const [first, ...rest] = address;
  if (!tree || !first) return [address];
  const inner = rest.length > 0 ? history(tree.children.get(labelOf(first)), rest, partly) : [[]];
  const found = inner.map((steps): Address => [first, ...steps]);
  if (tree.module.moves.length === 0) return found;
  const seen = new Set(found.map(addressText));
  for (const known of found) {
    for (const move of found.length < MOST_EARLIER ? tree.module.moves : []) {
      const earlier = before(move, known, partly);
      if (earlier && seen.size < seen.add(addressText(earlier)).size) found.push(earlier);
    }
  }
  return found;
}

/** Adding or removing `count` keeps the first instance, unless a `moved` block names that block. */
function withImplied(tree: ModuleTree | undefined, address: Address, moves: Address[] = []): Address[] {
  const [first, ...rest] = address;
  if (!tree || !first) return [address];
  const named = [...moves, ...tree.module.moves.flatMap(({ from, to }) => [from, to])].filter(
    ([step]) => step?.name === first.name,
  );
  const implied = (first.key === 0 || first.key === undefined) && !named.some(({ length }) => length === 1);
  const firsts = implied ? [first, { name: first.name, key: first.key === 0 ? undefined : 0 }] : [first];
  const deeper = named.map((steps) => steps.slice(1));
  const inner = rest.length > 0 ? withImplied(tree.children.get(labelOf(first)), rest, deeper) : [[]];
  // One module at a time, or the addresses would double with each level.
  return [
    ...inner.map((steps) => [first, ...steps]),
    ...firsts.slice(1).flatMap((step) => inner.slice(0, 2).map((steps) => [step, ...steps])),
  ];
}

function urnAt(run: Run, earlier: Address, own: { name: string; token: string }, range: Range): Urn | undefined {
  const last = earlier.at(-1) as AddressStep;
  const type = last.name.slice(0, last.name.lastIndexOf("."));
  const token = isModuleStep(last)
    ? MODULE_TYPE
    : own.name.startsWith(`${type}.`)
      ? own.token
      : run.schemas.kindOfAny(type, range)?.token;
  return token && run.urnOf(earlier, token);
}

/** The URNs that the resource or the module at an address may have had. */
export function aliasesOf(run: Run, address: Address, token: string, range: Range): Urn[] | undefined {
  const { tree } = run.top;
  const own = { name: address.at(-1)?.name ?? "", token };
  const earlier = [...history(tree, address, false).slice(1), ...withImplied(tree, address).slice(1)];
  return earlier.length > 0 ? earlier.flatMap((each) => urnAt(run, each, own, range) ?? []) : undefined;
}

/** Matches the URN of all that is at or under an address. Undefined if no provider has its type. */
function patternOf(run: Run, address: Address, own: { name: string; token: string }, range: Range): string | undefined {
  const urn = urnAt(run, address, own, range);
  if (urn === undefined) return undefined;
  const name = run.nameOf(address);
  const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const head = escaped(urn.slice(0, -name.length - 2));
  const steps = address.map(
    (step) => escaped(labelOf(step)) + (step.key === ANY_KEY ? `(?:${KEY_PATTERN})?` : escaped(keyText(step.key))),
  );
  const named = escaped(run.outside.prefix) + steps.join("\\.");
  return address.every(isModuleStep) ? `^${head}(?:::${named}$|\\$[^"]*?::${named}\\.)` : `^${head}::${named}$`;
}

/** Matches all that the instances of a block may turn out to be, under the addresses that they have now. */
export function blockPattern(run: Run, block: Address, token: string, range: Range): string {
  const own = { name: block.at(-1)?.name ?? "", token };
  const anyInstance = [...block.slice(0, -1), { name: own.name, key: ANY_KEY }];
  const addresses = [...history(run.top.tree, anyInstance, true), ...withImplied(run.top.tree, anyInstance)];
  return [...new Set(addresses.flatMap((address) => patternOf(run, address, own, range) ?? []))].join("|");
}

/** What `removed` blocks and `prevent_destroy` say of objects that are not declared. */
export function rulesOf(run: Run): ObjectRule[] {
  const rules: ObjectRule[] = [];
  const visit = (linked: Run["top"], at: Address): void => {
    for (const { resource, kind } of linked.resources.values()) {
      const { key, range, preventDestroy, retained } = resource;
      if (!preventDestroy && !retained) continue;
      const covers = blockPattern(run, [...at, { name: key }], kind.token, range);
      rules.push({ covers, rule: preventDestroy ? "prevent-destroy" : "forget", at: placeOf(range) });
    }
    for (const { from, destroy, range } of linked.tree.module.removals) {
      const address = [...at, ...from.map(({ name }) => ({ name, key: ANY_KEY }))];
      const patterns = history(run.top.tree, address, true).flatMap(
        (each) => patternOf(run, each, { name: "", token: "" }, range) ?? [],
      );
      if (!destroy && patterns.length > 0)
        rules.push({ covers: patterns.join("|"), rule: "forget", at: placeOf(range) });
    }
    for (const [name, child] of linked.children) visit(child, [...at, { name: `module.${name}`, key: ANY_KEY }]);
  };
  visit(run.top, []);
  return rules;
}
