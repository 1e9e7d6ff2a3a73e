// What `state move` does to two states. It is pure, so that a move that was interrupted works out the same again.
import { Ledger } from "../ledger/ledger.ts";
import { withValueReferences } from "../ledger/reference-rewrites.ts";
import { mentionsOf } from "../ledger/references.ts";
import { resolveAddresses } from "../model/address-list.ts";
import { equal } from "../model/equality.ts";
import { CairnError } from "../model/errors.ts";
import type { ResourceState, StackState } from "../model/resource.ts";
import { describeUrn, isImplicit, makeUrn, parseUrn, STACK_TYPE, stackUrn, type Urn } from "../model/urn.ts";
import { containsSecret } from "../model/value.ts";

interface StackName {
  project: string;
  stack: string;
}

/** A source stack, parted in two. */
export interface Split {
  staying: StackState;
  /** With the stack's own record, and the provider instances that the moved resources use. */
  leaving: StackState;
  /** What the source no longer records. */
  moved: Set<Urn>;
  /** Dependencies between the two parts, which neither keeps. */
  cut: { urn: Urn; on: Urn }[];
}

/** @throws `address_not_found`, `address_ambiguous`, `invalid_move` */
export function splitState(state: StackState, addresses: string[]): Split {
  const declared = state.resources.filter((resource) => !isImplicit(resource));
  const moved = resolveAddresses(addresses, [...new Set(declared.map(({ urn }) => urn))]);
  const children = Map.groupBy(state.resources, ({ parent }) => parent);
  for (const urn of moved) for (const child of children.get(urn) ?? []) moved.add(child.urn);
  const open = state.intents.find(({ resource }) => [resource.urn, ...mentionsOf(resource)].some((u) => moved.has(u)));
  if (open) {
    const hint = "Run `cairn up` or `cairn recover` first.";
    const message = `its ${open.operation} was interrupted, so it can't be parted from its stack or what it needs`;
    throw new CairnError({ code: "invalid_move", urn: open.resource.urn, message, hint });
  }
  const onSide = (side: boolean): ResourceState[] => state.resources.filter(({ urn }) => moved.has(urn) === side);
  const instanceOf = ({ urn, id }: { urn: Urn; id: string }): string => `${urn}::${id}`;
  const needed = new Set(onSide(true).flatMap(({ provider }) => (provider ? instanceOf(provider) : [])));
  const leaves = new Set(
    state.resources.filter((each) => moved.has(each.urn) || each.type === STACK_TYPE || needed.has(instanceOf(each))),
  );
  // An instance that both sides use is copied.
  for (const { provider } of onSide(false)) if (provider) moved.delete(provider.urn);
  return {
    staying: keeping(state, ({ urn }) => !moved.has(urn)),
    leaving: keeping({ ...state, intents: [] }, (resource) => leaves.has(resource)),
    moved,
    cut: cutDependencies(declared, moved),
  };
}

/** The state with only these records, and with no reference to the others. */
export function keeping(state: StackState, keeps: (resource: ResourceState) => boolean): StackState {
  const ledger = new Ledger(state);
  const others = state.resources.filter((resource) => !keeps(resource));
  for (const { key } of others.sort((a, b) => b.key - a.key)) ledger.apply({ op: "remove", key });
  return ledger.state();
}

/** For each resource, its first dependency on the other side. A shared dependency list is scanned once a side. */
function cutDependencies(resources: ResourceState[], moved: Set<Urn>): Split["cut"] {
  const found = [new Map<Urn[], Urn | undefined>(), new Map<Urn[], Urn | undefined>()] as const;
  return resources.flatMap(({ urn, dependencies }) => {
    const known = found[moved.has(urn) ? 1 : 0];
    const isAcross = (other: Urn): boolean => moved.has(other) !== moved.has(urn);
    if (!known.has(dependencies)) known.set(dependencies, dependencies.find(isAcross));
    const on = known.get(dependencies);
    return on === undefined ? [] : { urn, on };
  });
}

/** The URN that each leaving resource gets: that which the target's program gives it under the same parent. */
export function newUrns({ leaving }: Split, target: StackName): Map<Urn, Urn> {
  const parents = new Map(leaving.resources.map(({ urn, parent }) => [urn, parent]));
  const urns = new Map<Urn, Urn>();
  const urnOf = (old: Urn): Urn => {
    const known = urns.get(old);
    if (known) return known;
    const [{ type, name }, above] = [parseUrn(old), parents.get(old)];
    const parent = above && urnOf(above);
    const urn =
      type === STACK_TYPE ? stackUrn(target.stack, target.project) : makeUrn({ ...target, type, name, parent });
    urns.set(old, urn);
    return urn;
  };
  for (const urn of parents.keys()) urnOf(urn);
  return urns;
}

/**
 * The target's state with what leaves the source. Where it has a provider instance of the same name, that is used.
 * @throws `urn_taken`, `duplicate_claim`; without `force`, `provider_mismatch`
 */
export function joinState(state: StackState, split: Split, target: StackName, force: boolean): StackState {
  const urns = newUrns(split, target);
  const ledger = new Ledger(state);
  const intended = new Set(state.intents.map(({ resource }) => resource.urn));
  const sources = new Map<Urn, Urn>();
  for (const [old, urn] of urns) {
    const twin = sources.get(urn);
    if (twin) throw taken(old, `it would get the same URN as ${twin}`);
    sources.set(urn, old);
  }
  const arriving: ResourceState[] = [];
  const reused = new Map<Urn, string>();
  for (const resource of withUrns(split.leaving, urns).resources.sort((a, b) => a.key - b.key)) {
    const { urn, type, kind, claim } = resource;
    const [there, old] = [ledger.current(urn), sources.get(urn) ?? urn];
    if (type === STACK_TYPE) {
      if (!there) arriving.push({ ...resource, outputs: {} });
    } else if (kind === "provider" && there) {
      if (!force) requireSameSettings(old, resource, there);
      reused.set(urn, there.id);
    } else if (ledger.has(urn) || intended.has(urn)) throw taken(old, "the other stack has a resource of that name");
    else if (claim !== undefined && ledger.claimants(claim).length > 0) {
      const message = "a resource in the other stack manages the same object";
      throw new CairnError({ code: "duplicate_claim", urn: old, message, hint: "Forget one with `cairn state rm`." });
    } else arriving.push(resource);
  }
  const keys = new Map(arriving.map(({ key }) => [key, ledger.newKey()]));
  const adopted = arriving.map(
    ({ key, provider, retired, ...rest }): ResourceState => ({
      ...rest,
      key: keys.get(key) ?? key,
      ...(provider && { provider: { ...provider, id: reused.get(provider.urn) ?? provider.id } }),
      ...(retired && {
        retired: { ...retired, usedBy: retired.usedBy.flatMap((dependent) => keys.get(dependent) ?? []) },
      }),
    }),
  );
  return { ...state, resources: [...state.resources, ...adopted] };
}

/** In another region, say, the objects would read as gone. Secret settings are credentials, and may differ. */
function requireSameSettings(urn: Urn, ours: ResourceState, theirs: ResourceState): void {
  const differing = Object.keys({ ...ours.inputs, ...theirs.inputs }).filter((name) => {
    const [a = null, b = null] = [ours.inputs[name], theirs.inputs[name]];
    return !containsSecret([a, b]) && !equal(a, b);
  });
  if (ours.origin?.source !== theirs.origin?.source) differing.unshift("source");
  if (differing.length === 0) return;
  throw new CairnError({
    code: "provider_mismatch",
    message: `the other stack's ${describeUrn(urn)} has other settings: ${differing.join(", ")}`,
    hint: "If it reaches the same objects all the same, pass --force.",
  });
}

function taken(urn: Urn, why: string): CairnError {
  return new CairnError({ code: "urn_taken", urn, message: why, hint: "Rename one of them with `cairn state mv`." });
}

/** The state with other URNs, also in the resource references among its values. No new URN may be in use. */
function withUrns(state: StackState, urns: Map<Urn, Urn>): StackState {
  const ledger = new Ledger(state);
  for (const [from, to] of urns) ledger.apply({ op: "move", from, to });
  const follow = (resource: ResourceState): ResourceState =>
    withValueReferences(resource, (urn) => urns.get(urn) ?? urn);
  return {
    resources: ledger.objects().map(follow),
    intents: ledger.intents().map((intent) => ({ ...intent, resource: follow(intent.resource) })),
  };
}

/** The state as that of a stack with another name. */
export function renamedState(state: StackState, { project, stack }: StackName): StackState {
  const renamed = (urn: Urn): Urn => {
    const { type, qualifiedType, name } = parseUrn(urn);
    return type === STACK_TYPE
      ? stackUrn(stack, project)
      : `urn:pulumi:${stack}::${project}::${qualifiedType}::${name}`;
  };
  const records = [...state.resources, ...state.intents.map((intent) => intent.resource)];
  return withUrns(state, new Map(records.map(({ urn }) => [urn, renamed(urn)])));
}
