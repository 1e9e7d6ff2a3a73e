/** The undeclared objects that nothing needs any more, and that can therefore go before updates and creates. */
import { type GraphNode, isLink } from "../ledger/graph.ts";
import { canonical } from "../model/canonical.ts";
import type { Change } from "../model/plan.ts";
import type { Reason } from "../model/reason.ts";
import type { ResourceState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import { partsOf } from "../model/urn-lists.ts";
import type { PropertyMap } from "../model/value.ts";
import { undoesACreate } from "./command-twins.ts";
import { type Draft, deletesFirst, isCertainDelete } from "./order-draft.ts";

/**
 * Marks the free objects that go before an update of what they depend on, or before the creates of their provider,
 * and all that must go before those. With `all`, every free object goes before the creates, whatever its record says.
 */
export function markFreeDeletes(draft: Draft, trigger: "update" | "create", all: boolean): void {
  const undoes = trigger === "create" ? undoesACreate(draft.changes) : () => false;
  const wanted = ({ object }: GraphNode): boolean =>
    trigger === "create" && (all || (object !== undefined && (object.deleteFirst || undoes(object))));
  if (trigger === "create" && !draft.graph.nodes.some(wanted)) return;
  const free = freeNodes(draft, all, trigger === "create" ? mayBeRenamed(draft) : () => false);
  if (free.size === 0) return;
  /** For a node whose dependents go early: why. `firm` is set if that holds for old objects of replacements too. */
  const waits = new Map<GraphNode, { reason: Reason; firm: boolean }>();
  for (const node of draft.graph.nodes) {
    const below = node.uses.flatMap((used) => waits.get(used) ?? []);
    const cause = below.find(({ firm }) => firm) ?? below[0];
    const change = draft.changeOf(node);
    if (isLink(node)) {
      if (cause) waits.set(node, cause);
    } else if (change && free.has(node)) {
      const undeclared = change.action === "delete";
      const own: Reason | undefined = undeclared && wanted(node) ? { kind: "before-creates" } : undefined;
      const reason = own ?? (cause && (undeclared || cause.firm || isTriggered(change)) ? cause.reason : undefined);
      if (!reason) continue;
      draft.goesBefore(node, trigger, reason);
      waits.set(node, { reason: { kind: "before-delete", urn: change.urn }, firm: true });
    } else if (trigger === "update" && change && (isUpdate(change) || change.action === "deferred")) {
      waits.set(node, { reason: { kind: "before-update", urn: change.urn }, firm: false });
    }
  }
}

/** Once the update that triggers it is done, no later plan would know of the replacement. So it must have begun by then. */
function isTriggered({ reason }: Change): boolean {
  return (reason?.kind === "several" ? reason.reasons : [reason]).some((each) => each?.kind === "triggered");
}

function isUpdate(change: Change): boolean {
  return change.action === "update" || (change.action === "import" && change.updates);
}

/**
 * The objects that are sure to go and that only such objects use. A dependent that stays as it is does not count:
 * waiting for it would change nothing.
 */
function freeNodes(draft: Draft, all: boolean, excused: (object: ResourceState) => boolean): Set<GraphNode> {
  const free = new Set<GraphNode>();
  const needed = new Set<GraphNode>();
  const neededByUpdate = new Set<GraphNode>();
  const mark = (set: Set<GraphNode>, { uses }: GraphNode): void => {
    for (const used of uses) set.add(used);
  };
  for (const node of draft.graph.nodes.toReversed()) {
    const change = draft.changeOf(node);
    const object = node.object as ResourceState;
    if (isLink(node)) {
      for (const set of [needed, neededByUpdate]) if (set.has(node)) mark(set, node);
    } else if (!change || change.action === "same" || change.action === "forget") continue;
    else if (isUpdate(change)) mark(neededByUpdate, node);
    else {
      const goesLast = !all && (object.createFirst || object.retired);
      const unused = !neededByUpdate.has(node) || excused(object);
      const mayGo = deletesFirst(change) || (isCertainDelete(change) && !goesLast && unused);
      if (mayGo && !needed.has(node)) free.add(node);
      else mark(needed, node);
    }
  }
  return free;
}

/**
 * Whether a create of an object's type may need it out of the way, while no dependent that is updated holds a value
 * from it. Such a dependent is only ordered after it, and waits for its successor. A create with the very same inputs
 * needs it out of the way even then.
 */
function mayBeRenamed(draft: Draft): (object: ResourceState) => boolean {
  const made = draft.changes.filter(({ action }) => action === "create" || action === "replace");
  const types = new Set(made.map(({ type }) => type));
  const lists = new Set<Urn[]>();
  for (const change of draft.changes.filter(isUpdate)) {
    const { propertyDependencies = {}, deletedWith } = draft.graph.get(change.key ?? -1)?.object ?? {};
    for (const urns of Object.values(propertyDependencies)) for (const part of partsOf(urns)) lists.add(part);
    if (deletedWith) lists.add([deletedWith]);
  }
  const supplying = new Set([...lists].flat());
  const inputsOf = (change: Change): PropertyMap | undefined =>
    change.action === "create" ? change.planned?.inputs : undefined;
  const copies = new Set(made.map((change) => canonical([change.type, inputsOf(change) ?? null])));
  return ({ type, urn, inputs }) => types.has(type) && (!supplying.has(urn) || copies.has(canonical([type, inputs])));
}
