import { conforms } from "../model/equality.ts";
import type { Change, RenameHint } from "../model/plan.ts";
import type { ResourceState } from "../model/resource.ts";
import { parseUrn, type Urn } from "../model/urn.ts";
import { containsUnknown, isObject, type PropertyMap, reveal } from "../model/value.ts";

/** Inputs with unknowns can't be looked up, only compared one by one, so that is done only among a few. */
const MOST_COMPARED = 100;

/** Pairs each delete with a create of the same type and the same inputs. */
export function renameHints(changes: Change[], deleted: ResourceState[]): RenameHint[] {
  const gone = deleted.filter((object) => object.kind === "managed" && !object.retired);
  if (gone.length === 0) return [];
  const alike = Map.groupBy(gone, ({ type, inputs }) => fingerprint(type, inputs));
  const hints: RenameHint[] = [];
  const taken = new Set<ResourceState>();
  const open: [Change, PropertyMap][] = [];
  const pair = (object: ResourceState | undefined, { urn }: Change): void => {
    if (!object) return;
    taken.add(object);
    hints.push({ from: object.urn, to: urn, aliases: aliasesOption(object.urn, urn) });
  };
  for (const change of changes) {
    if (change.action !== "create" || change.kind !== "managed" || change.key !== undefined) continue;
    const inputs = change.planned.checked ?? change.planned.inputs;
    if (containsUnknown(inputs)) open.push([change, inputs]);
    else pair(alike.get(fingerprint(change.type, inputs))?.shift(), change);
  }
  const rest = gone.filter((object) => !taken.has(object));
  for (const [change, inputs] of hints.length > 0 && rest.length <= MOST_COMPARED ? open : []) {
    const matches = rest.filter((old) => !taken.has(old) && old.type === change.type && conforms(inputs, old.inputs));
    if (matches.length === 1) pair(matches[0], change);
  }
  return hints;
}

function fingerprint(type: string, inputs: PropertyMap): string {
  return JSON.stringify([type, reveal(inputs)], (_key, value) => {
    if (!isObject(value)) return value;
    const entries = Object.entries(value).filter(([, item]) => item !== null);
    return Object.fromEntries(entries.sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}

function aliasesOption(from: Urn, to: Urn): string {
  const old = parseUrn(from);
  const sameParent = old.qualifiedType === parseUrn(to).qualifiedType;
  return sameParent ? `aliases: [{ name: ${JSON.stringify(old.name)} }]` : `aliases: [${JSON.stringify(from)}]`;
}
