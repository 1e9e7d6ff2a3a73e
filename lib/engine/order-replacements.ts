/** The order of each replacement, and what has to go before an old object that is deleted first. */
import { type GraphNode, isLink } from "../ledger/graph.ts";
import { addressMatcher } from "../model/address-list.ts";
import type { Problem } from "../model/errors.ts";
import type { Goal } from "../model/goal.ts";
import type { Change, PlanOptions, ReplaceOrder } from "../model/plan.ts";
import { describeReason, type Reason } from "../model/reason.ts";
import { describeUrn, type Urn } from "../model/urn.ts";
import { partsOf } from "../model/urn-lists.ts";
import { type Draft, isCertainDelete, isReplacement, type Replacement } from "./order-draft.ts";
import { protectionProblems } from "./protect.ts";

/** What an object's dependents ask of it. */
interface Demand {
  /** The resource from which create-first spreads. */
  origin?: Urn;
  /** One that asks for create-first itself, and whose old object needs this one until the end of the run. */
  insisting?: Urn;
  /** Whether a dependent uses it until that has been updated or replaced. */
  inUse?: boolean;
}

/**
 * Spreads an explicit create-first to the replacements that it depends on, in the program or in the state.
 * Gives the objects that a dependent uses until a later step.
 */
export function spreadCreateFirst(draft: Draft): ReadonlySet<GraphNode> {
  const declared = declaredBehindCreateFirst(draft.goals);
  const demands = new Map<GraphNode, Demand>();
  const lingering = new Set<GraphNode>();
  for (const node of draft.graph.nodes.toReversed()) {
    const demand = demands.get(node) ?? {};
    if (demand.inUse) lingering.add(node);
    const { origin, insisting, inUse } = isLink(node) ? demand : passOn(draft, node, demand, declared);
    if (!origin && !inUse) continue;
    for (const used of node.uses) {
      const had = demands.get(used);
      demands.set(used, {
        origin: had?.origin ?? origin,
        insisting: had?.insisting ?? insisting,
        inUse: had?.inUse || inUse,
      });
    }
  }
  return lingering;
}

function passOn(draft: Draft, node: GraphNode, demand: Demand, declared: Map<Urn, Urn>): Demand {
  const change = draft.changeOf(node);
  if (change && isCertainDelete(change)) {
    return demand.inUse && node.object?.createFirst ? { ...demand, origin: demand.origin ?? change.urn } : demand;
  }
  if (!isReplacement(change)) return { origin: demand.origin, inUse: change?.action === "update" };
  const explicit = draft.explicitOrder(change);
  if (explicit === "create-first") return { origin: change.urn, insisting: change.urn, inUse: true };
  if (explicit === "delete-first") {
    if (demand.insisting) draft.refuse([conflict(change.urn, demand.insisting)]);
    return {};
  }
  const origin = demand.origin ?? declared.get(change.urn);
  if (origin) reorder(draft, node, change, "create-first", { kind: "create-first-for", urn: origin });
  return { origin, insisting: demand.insisting, inUse: origin !== undefined || change.order === "create-first" };
}

/** For each resource that a goal with an explicit create-first depends on, at any remove: that goal. */
function declaredBehindCreateFirst(goals: ReadonlyMap<Urn, Goal>): Map<Urn, Urn> {
  const origins = new Map<Urn, Urn>();
  for (const { urn, deleteBeforeReplace } of goals.values()) if (deleteBeforeReplace === false) origins.set(urn, urn);
  const followed = new Set<Urn[]>();
  for (const [urn, origin] of origins) {
    const { dependencies = [], awaited = [], parent, provider, deletedWith } = goals.get(urn) ?? {};
    const links = [parent, provider, deletedWith].filter((link) => link !== undefined);
    for (const list of [...partsOf(dependencies), ...partsOf(awaited), links]) {
      if (followed.has(list)) continue;
      followed.add(list);
      for (const used of list) if (!origins.has(used)) origins.set(used, origin);
    }
  }
  return origins;
}

/** The replacement that deletes first, and that an object depends on. */
interface Exposure {
  /** With nothing in between that stays. */
  direct?: Urn;
  /** At any remove. */
  remote?: Urn;
}

/**
 * Makes all that the plan deletes go before an old object that it depends on and that is deleted first. A replacement
 * with a default order gives way and deletes first too. A dependent that is not planned stays, and the plan says so.
 */
export function spreadDeleteFirst(draft: Draft, lingering: ReadonlySet<GraphNode>, options: PlanOptions): void {
  const requested = addressMatcher(options.replaces);
  const exposures = new Map<GraphNode, Exposure>();
  const early = new Set<GraphNode>();
  for (const node of draft.graph.nodes) {
    let direct: Urn | undefined;
    let remote: Urn | undefined;
    for (const used of node.uses) {
      direct ??= exposures.get(used)?.direct;
      remote ??= exposures.get(used)?.remote;
    }
    if (isLink(node)) {
      if (remote) exposures.set(node, { direct, remote });
      continue;
    }
    if (direct) giveWay(draft, node, direct, early, requested);
    const change = draft.changeOf(node);
    const first = isReplacement(change) && change.order === "delete-first";
    const pulled = remote && (first || (isCertainDelete(change) && (direct || !lingering.has(node))));
    if (remote && pulled) draft.goesBefore(node, "replace", { kind: "before-delete", urn: direct ?? remote });
    const source = first ? change.urn : pulled ? (direct ?? remote) : undefined;
    if (source) {
      early.add(node);
      exposures.set(node, { direct: source, remote: source });
    } else if (remote) exposures.set(node, { direct: change?.action === "deferred" ? direct : undefined, remote });
  }
}

/** Revises the change of an object that depends directly on one that is deleted first. */
function giveWay(
  draft: Draft,
  node: GraphNode,
  urn: Urn,
  early: Set<GraphNode>,
  requested: (urn: Urn) => boolean,
): void {
  const change = draft.changeOf(node);
  const { object } = node;
  if (!change || !object) return;
  if (isReplacement(change)) {
    if (!draft.explicitOrder(change)) reorder(draft, node, change, "delete-first", { kind: "delete-first-for", urn });
    return;
  }
  const container = node.uses.find((used) => early.has(used) && used.object?.urn === object.deletedWith)?.object;
  const lost: Reason | undefined = container && { kind: "container-goes", urn: container.urn };
  if (change.action === "delete" && change.uncertain) {
    if (lost) draft.revise(node, { ...change, uncertain: undefined, reason: lost });
    else draft.revise(node, change, { kind: "outlasts", urn, remedy: "--target" });
  } else if (change.action === "skipped") {
    if (lost) draft.refuse([leftOut(change.urn, lost)]);
    else draft.revise(node, change, { kind: "outlasts", urn });
  } else if (change.action === "deferred") {
    const cause: Reason | undefined = lost ?? (requested(change.urn) ? { kind: "requested" } : undefined);
    if (!cause || object.retired)
      return void draft.revise(node, change, { kind: "outlasts", urn, remedy: "--replace" });
    if (object.retainOnDelete) return;
    draft.refuse(
      protectionProblems(object, `would be replaced: ${describeReason(cause)}`, draft.goals.get(change.urn)),
    );
    const replaced: Change = { ...change, action: "replace", order: "delete-first", reason: cause };
    draft.revise(node, replaced, { kind: "successor-deferred" });
  }
}

function reorder(draft: Draft, node: GraphNode, change: Replacement, order: ReplaceOrder, reason: Reason): void {
  if (change.order === order) return;
  if (change.ownOrder === undefined) {
    draft.revise(node, { ...change, order, ownOrder: change.order }, reason);
    return;
  }
  // Create-first had spread to it and now gives way, so the reason that was added for that goes.
  const [own] = change.reason?.kind === "several" ? change.reason.reasons : [];
  draft.revise(node, { ...change, order, ownOrder: undefined, reason: own });
}

function conflict(used: Urn, dependent: Urn): Problem {
  return {
    code: "order_conflict",
    urn: used,
    message: `it has deleteBeforeReplace: true, but ${describeUrn(dependent)} has deleteBeforeReplace: false and depends on it, and both are replaced`,
    hint: "Take the option off one of the two, or give both the same value.",
  };
}

/** The problem of an object that a replacement takes with it, and that this run would not bring back. */
export function leftOut(urn: Urn, why: Reason): Problem {
  return {
    code: "target_incomplete",
    message: `this run leaves it out, but it must be replaced: ${describeReason(why)}`,
    urn,
    hint: "Include it, and all that it depends on, in the run.",
  };
}
