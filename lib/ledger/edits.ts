import { resolveOneAddress } from "../model/address.ts";
import { resolveAddresses } from "../model/address-list.ts";
import type { ErrorCode } from "../model/error-codes.ts";
import { CairnError } from "../model/errors.ts";
import type { StackState } from "../model/resource.ts";
import { describeUrn, isUrn, parseUrn, STACK_TYPE, shortType, type Urn } from "../model/urn.ts";
import { Ledger } from "./ledger.ts";
import { needsOf } from "./references.ts";

/** A state after an edit, and what was done to each resource. No edit touches a managed object. */
export interface Edited {
  state: StackState;
  edits: { urn: Urn; message: string }[];
}

/** Gives a resource another name (`to` is a name or `type::name`) or URN. Its children and dependents follow. */
export function moveResource(state: StackState, address: string, to: string): Edited {
  const ledger = new Ledger(state);
  const from = resolveOneAddress(address, urnsOf(state));
  const moves = new Map([[from, destination(ledger, from, to)]]);
  for (const [oldParent, newParent] of moves) {
    for (const { urn, parent } of ledger.mentioning(oldParent)) {
      const moved =
        parent === oldParent ? retyped(urn, `${parseUrn(newParent).qualifiedType}$${parseUrn(urn).type}`) : urn;
      if (moved !== urn) moves.set(urn, moved);
    }
  }
  for (const [oldUrn, newUrn] of moves) {
    if (ledger.has(newUrn))
      throw refusal("urn_taken", oldUrn, `${newUrn} is in the state already`, "Choose another name.");
    ledger.apply({ op: "move", from: oldUrn, to: newUrn });
  }
  return { state: ledger.state(), edits: [...moves].map(([old, urn]) => ({ urn, message: `moved from ${old}` })) };
}

/**
 * Forgets resources and leaves their objects. What depends on them is forgotten too with `dependents`; `force` keeps
 * it, and overrides protection.
 */
export function removeResources(
  state: StackState,
  addresses: string[],
  options: { force?: boolean; dependents?: boolean },
): Edited {
  const ledger = new Ledger(state);
  const urns = resolveAddresses(addresses, urnsOf(state));
  for (const urn of urns) {
    if (!options.force && ledger.all(urn).some(({ protect }) => protect)) {
      throw refusal("protected", urn, "it is protected", "Run `cairn state unprotect` on it first, or pass --force.");
    }
    for (const user of ledger.mentioning(urn)) {
      const serves = user.provider?.urn === urn;
      const mayStay = options.force && !options.dependents && !serves;
      if (mayStay || urns.has(user.urn) || !needsOf(user).includes(urn)) continue;
      if (options.dependents) urns.add(user.urn);
      else {
        const hint = `Pass --dependents to forget that too${serves ? "" : ", or --force to keep it"}.`;
        throw refusal("has_dependents", urn, `${describeUrn(user.urn)} depends on it`, hint);
      }
    }
  }
  const objects = [...urns].flatMap((urn) => ledger.all(urn)).sort((a, b) => b.key - a.key);
  for (const { key } of objects) {
    ledger.apply({ op: "remove", key });
    ledger.apply({ op: "end", key });
  }
  return {
    state: ledger.state(),
    edits: [...urns].map((urn) => ({ urn, message: "forgotten; its object is left as it is" })),
  };
}

/** Sets or lifts protection, until the next `up` records what the program says. */
export function protectResources(state: StackState, addresses: string[], on: boolean): Edited {
  const urns = resolveAddresses(addresses, urnsOf(state));
  const edits: Edited["edits"] = [];
  const resources = state.resources.map((object) => {
    if (!urns.has(object.urn) || Boolean(object.protect) === on || (on && object.retired)) return object;
    edits.push({ urn: object.urn, message: on ? "protected" : "no longer protected" });
    const { protect: _protect, ...rest } = object;
    return on ? { ...rest, protect: true } : rest;
  });
  return { state: { ...state, resources }, edits };
}

function urnsOf(state: StackState): Urn[] {
  return state.resources.map(({ urn }) => urn);
}

function destination(ledger: Ledger, from: Urn, to: string): Urn {
  const old = parseUrn(from);
  if (old.type === STACK_TYPE)
    throw refusal("invalid_move", from, "the stack itself can't be moved", "Name a resource in it.");
  if (!to.startsWith("urn:")) {
    const prefix = [old.type, shortType(old.type)].find((type) => to.startsWith(`${type}::`));
    const name = prefix ? to.slice(prefix.length + 2) : to;
    if (name !== "" && (prefix || !name.includes("::"))) return from.slice(0, from.length - old.name.length) + name;
  }
  const next = isUrn(to) ? parseUrn(to) : undefined;
  const sameKind = next && (ledger.all(from)[0]?.kind === "component" || next.type === old.type);
  if (next?.stack === old.stack && next.project === old.project && next.name !== "" && sameKind) return to;
  const hint = "Give a new name, or a URN of this stack with the same type. For another type, use `aliases`.";
  throw refusal("invalid_move", from, `it can't be moved to ${JSON.stringify(to)}`, hint);
}

function retyped(urn: Urn, qualifiedType: string): Urn {
  const { stack, project, name } = parseUrn(urn);
  return `urn:pulumi:${stack}::${project}::${qualifiedType}::${name}`;
}

function refusal(code: ErrorCode, urn: Urn, message: string, hint: string): CairnError {
  return new CairnError({ code, urn, message, hint });
}
