import { resolveAddresses } from "../model/address-list.ts";
import { CairnError } from "../model/errors.ts";
import type { StackState } from "../model/resource.ts";
import type { Edited } from "./edits.ts";

/**
 * Marks objects to be replaced by the next `up`, or lifts that mark. Only what a provider manages has an object.
 * @throws `address_not_found`, `address_ambiguous`, `invalid_resource`
 */
export function taintResources(state: StackState, addresses: string[], on: boolean): Edited {
  const urns = resolveAddresses(addresses, [...new Set(state.resources.map(({ urn }) => urn))]);
  const objects = new Set(
    state.resources.filter((each) => urns.has(each.urn) && each.kind === "managed" && !each.retired),
  );
  if (objects.size === 0) {
    const [urn] = urns;
    const hint = "Name a resource that a provider manages. For a component, name the resources in it.";
    throw new CairnError({ code: "invalid_resource", urn, message: "it has no object that could be replaced", hint });
  }
  const edits: Edited["edits"] = [];
  const resources = state.resources.map((object) => {
    if (!objects.has(object) || (object.health === "tainted") === on) return object;
    edits.push({ urn: object.urn, message: on ? "tainted; the next up replaces it" : "no longer tainted" });
    const { health: _health, ...rest } = object;
    return on ? { ...rest, health: "tainted" as const } : rest;
  });
  return { state: { ...state, resources }, edits };
}
