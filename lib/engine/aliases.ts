import { CairnError } from "../model/errors.ts";
import type { Alias, Goal } from "../model/goal.ts";
import { describeUrn, makeUrn, parseUrn, STACK_TYPE, type Urn } from "../model/urn.ts";
import type { PlanContext } from "./context.ts";

/** Every URN that a goal may have had: its own aliases, and each of those under each earlier URN of its parent. */
export function aliasesOf(context: PlanContext, goal: Goal): Urn[] {
  const inherited = goal.parent ? (context.declared.get(goal.parent)?.aliases ?? []) : [];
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

/**
 * The URN under which the state holds a goal's object: its own before any alias.
 * @throws `alias_conflict` if another goal has the same object, whichever of the two came first.
 */
export function claimRecord(context: PlanContext, goal: Goal, aliases: Urn[]): Urn {
  const taker = context.aliased.get(goal.urn);
  if (taker) throw conflict(goal.urn, taker, goal.urn);
  if (context.ledger.current(goal.urn)) return goal.urn;
  for (const alias of aliases) {
    const rival = context.aliased.get(alias);
    if (rival) throw conflict(alias, rival, goal.urn);
    const object = context.ledger.current(alias);
    if (!object) continue;
    if (context.declared.has(alias)) {
      // The other goal's object is no older identity of this one if this very run made it.
      if (context.ledger.isNew(object.key)) continue;
      throw conflict(alias, alias, goal.urn);
    }
    context.aliased.set(alias, goal.urn);
    return alias;
  }
  return goal.urn;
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

function conflict(recorded: Urn, first: Urn, second: Urn): CairnError {
  return new CairnError({
    code: "alias_conflict",
    message: `${describeUrn(first)} and ${describeUrn(second)} both claim the recorded ${recorded}`,
    hint: "Keep the alias on one of them. To reuse the old name, run `up` with the alias first, and add the new resource after.",
  });
}
