/** Finds the deletes and creates that look like one resource under a new name, and says how to keep the object. */
import { canonical } from "../model/canonical.ts";
import { conforms } from "../model/equality.ts";
import type { Goal } from "../model/goal.ts";
import type { Change, Plan, RenameHint } from "../model/plan.ts";
import type { ResourceState } from "../model/resource.ts";
import { MODULE_TYPE } from "../model/terraform-address.ts";
import { describeUrn, packageOf, parseUrn, type Urn } from "../model/urn.ts";
import { containsUnknown, type PropertyMap } from "../model/value.ts";
import { lookalikesAmong } from "./lookalikes.ts";

/** Pairs that can't be looked up are compared one by one, or by a call to the provider, so only so many are. */
const MOST_COMPARED = 100;

interface Created {
  urn: Urn;
  type: string;
  inputs: PropertyMap;
}

/**
 * Pairs each delete with a create of the same type and the same inputs. Among the rest, a rename that comes with an
 * edit is a pair for which `couldBecome` says that the provider would only update the old object.
 */
export async function renameHints(
  changes: Change[],
  deleted: ResourceState[],
  couldBecome: (old: ResourceState, urn: Urn) => Promise<boolean>,
): Promise<RenameHint[]> {
  const gone = new Set(deleted.filter((object) => object.kind === "managed" && !object.retired));
  if (gone.size === 0) return [];
  const created = new Set<Created>();
  for (const change of changes) {
    if (change.action !== "create" || change.kind !== "managed" || change.key !== undefined) continue;
    created.add({ urn: change.urn, type: change.type, inputs: change.planned.checked ?? change.planned.inputs });
  }
  if (created.size === 0) return [];
  const hints: RenameHint[] = [];
  const oldModuleOf = outermostModules(deleted);
  const newModuleOf = outermostModules(changes.filter(({ action }) => action === "create"));
  const remedy = (old: ResourceState, urn: Urn): Pick<RenameHint, "aliases" | "needs"> => {
    // Only a `.tf` file sets `deleteFirst`.
    if (!old.deleteFirst) return { aliases: aliasesOption(old.urn, urn) };
    const [from, to] = [oldModuleOf(old.urn), newModuleOf(urn)];
    return from && to
      ? { aliases: aliasesOption(from, to), needs: "module-alias" }
      : { aliases: aliasesOption(old.urn, urn), needs: "moved" };
  };
  const pair = (old: ResourceState | undefined, made: Created, edited?: true): void => {
    if (!old || !gone.delete(old)) return;
    created.delete(made);
    hints.push({ from: old.urn, to: made.urn, ...remedy(old, made.urn), ...(edited && { edited }) });
  };

  const alike = Map.groupBy(gone, ({ type, inputs }) => canonical([type, inputs]));
  for (const made of created) pair(alike.get(canonical([made.type, made.inputs]))?.shift(), made);
  for (const made of hints.length > 0 && gone.size <= MOST_COMPARED ? created : []) {
    if (!containsUnknown(made.inputs)) continue;
    const matches = [...gone].filter((old) => old.type === made.type && conforms(made.inputs, old.inputs));
    if (matches.length === 1) pair(matches[0], made);
  }
  const questions = candidates(
    [...gone].filter(({ absent, retainOnDelete }) => !absent && !retainOnDelete),
    created,
  );
  const answers = await Promise.all(
    questions.map(({ made, olds }) => Promise.all(olds.map((old) => couldBecome(old, made.urn)))),
  );
  for (const [index, { made, olds }] of questions.entries()) {
    const matches = olds.filter((_old, at) => answers[index]?.[at]);
    if (matches.length === 1) pair(matches[0], made, true);
  }
  return hints;
}

/** Gives a search for the outermost module that a resource is in, unless that module is not among these. */
function outermostModules(resources: Pick<Change, "urn" | "parent">[]): (urn: Urn) => Urn | undefined {
  const parents = new Map(resources.map(({ urn, parent }) => [urn, parent]));
  return (urn) => {
    const chain = new Set([urn]);
    for (const each of chain) {
      const parent = parents.get(each);
      if (parent && parseUrn(parent).type === MODULE_TYPE) chain.add(parent);
    }
    const outermost = [...chain].at(-1) as Urn;
    return outermost !== urn && parents.has(outermost) ? outermost : undefined;
  };
}

/** For each create, the old objects to ask the provider about: all of its type, or among many, those that look like it. */
function candidates(gone: ResourceState[], created: Set<Created>): { made: Created; olds: ResourceState[] }[] {
  const byType = Map.groupBy(gone, ({ type }) => type);
  const all = [...created].map((made) => ({ made, olds: byType.get(made.type) ?? [] }));
  if (all.reduce((sum, { olds }) => sum + olds.length, 0) <= MOST_COMPARED) return all;
  const lookalikes = lookalikesAmong(gone);
  let asked = 0;
  return all
    .map(({ made }) => ({ made, olds: lookalikes(made) }))
    .filter(({ olds }) => {
      asked += olds.length;
      return asked <= MOST_COMPARED;
    });
}

/** It names neither the stack nor the project, so it serves every stack of the program. */
function aliasesOption(from: Urn, to: Urn): string {
  const [old, now] = [parseUrn(from), parseUrn(to)];
  const parts = [`name: ${JSON.stringify(old.name)}`];
  // With no parent, the types of the old parents go before the resource's own.
  if (old.qualifiedType !== now.qualifiedType) {
    if (old.qualifiedType !== now.type) parts.push(`type: ${JSON.stringify(old.qualifiedType)}`);
    parts.push("parent: undefined");
  }
  return `aliases: [{ ${parts.join(", ")} }]`;
}

/** What to tell someone whose create failed while an approved delete, which may be in its way, has yet to happen. */
export class RenameAdvice {
  readonly #plans: Plan[] = [];

  adopt(plan: Plan): void {
    this.#plans.unshift(plan);
  }

  on({ urn, type, deleteFirst: inTfFile }: Goal, stillWaits: (key: number) => boolean): string | undefined {
    const renamed = this.#plans.flatMap(({ renames }) => renames).find(({ to }) => to === urn)?.from;
    const waiting = this.#plans
      .flatMap(({ changes }) => changes)
      .filter((change) => change.action === "delete" && change.kind === "managed" && !change.retired)
      .filter((change) => packageOf(change.type) === packageOf(type) && stillWaits(change.key ?? -1));
    const old = waiting.find((one) => one.urn === renamed) ?? waiting.find((one) => one.type === type) ?? waiting[0];
    if (!old) return undefined;
    const inTheWay = `${describeUrn(old.urn)} is deleted only after the creates, and may be in the way.`;
    const remedy = inTfFile
      ? "add a moved block, or give its Module an alias"
      : `give it the option ${aliasesOption(old.urn, urn)}`;
    const alias = old.type === type ? ` If this is that object under a new name, ${remedy}.` : "";
    return `${inTheWay}${alias} To delete before creating, pass --delete-first.`;
  }
}
