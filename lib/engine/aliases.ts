import type { Alias, Goal } from "../model/goal.ts";
import { makeUrn, parseUrn, STACK_TYPE, type Urn } from "../model/urn.ts";

/** Every URN that a goal may have had: its own aliases, and each of those under each earlier URN of its parent. */
export function aliasesOf(goal: Goal, inherited: Urn[]): Urn[] {
  if (!goal.aliases?.length && inherited.length === 0) return [];
  const own = (goal.aliases ?? []).map((alias) => aliasUrn(goal, alias));
  const found = new Set(own);
  for (const parent of inherited) {
    for (const urn of [goal.urn, ...own]) {
      for (const alias of underParent(urn, goal.parent ?? parent, parent)) found.add(alias);
    }
  }
  found.delete(goal.urn);
  return [...found];
}

function aliasUrn(goal: Goal, alias: Alias): Urn {
  if (typeof alias === "string") {
    parseUrn(alias);
    return alias;
  }
  const today = parseUrn(goal.urn);
  return makeUrn({
    stack: alias.stack || today.stack,
    project: alias.project || today.project,
    type: alias.type || today.type,
    name: alias.name || today.name,
    parent: alias.parent === null ? undefined : (alias.parent ?? goal.parent),
  });
}

/** A child whose name starts with its parent's was most likely named after the parent's old name before. */
function underParent(child: Urn, parent: Urn, oldParent: Urn): Urn[] {
  const { type, name } = parseUrn(child);
  const now = parseUrn(parent);
  const { stack, project, name: oldName } = parseUrn(oldParent);
  const derived = now.type !== STACK_TYPE && name.startsWith(now.name);
  const names = derived ? [oldName + name.slice(now.name.length), name] : [name];
  return names.map((earlier) => makeUrn({ stack, project, type, name: earlier, parent: oldParent }));
}
