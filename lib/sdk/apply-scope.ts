/** Which resources the running `apply` callbacks waited on, and which callbacks were skipped. */
import { AsyncLocalStorage } from "node:async_hooks";
import { KnownSecrets } from "../model/known-secrets.ts";
import type { SkippedCallback } from "../model/plan.ts";
import type { Urn } from "../model/urn.ts";
import { union } from "../model/urn-lists.ts";
import type { OutputState } from "./output-state.ts";
import type { Site } from "./place.ts";
import { ResourceSet } from "./resource-set.ts";
import { placeOf, type Store } from "./store.ts";
import { textsIn, Unwrapped } from "./unwrapped.ts";

interface Scope {
  outer: Scope | undefined;
  state: OutputState;
  site: Site;
  awaited?: Urn[];
  secrets?: KnownSecrets;
  unwrapped?: Unwrapped;
}

const scopes = new AsyncLocalStorage<Scope>();

/** Runs a callback so that whatever it declares, now or later, knows what it waited on. */
export function runCallback<T>(state: OutputState, site: Site, callback: (value: unknown) => T): T {
  return scopes.run({ outer: scopes.getStore(), state, site }, callback, state.markedValue);
}

/** The resources that the running callback, and those around it, waited on. Undefined outside a callback. */
export function awaitedUrns(): Urn[] | undefined {
  const innermost = scopes.getStore();
  if (!innermost || innermost.awaited) return innermost?.awaited;
  const lists: Urn[][] = [];
  for (let scope: Scope | undefined = innermost; scope; scope = scope.outer) {
    lists.push(scope.awaited ?? [...new Set(urnsOf(waitedOn(scope.state)))]);
    if (scope.awaited) break;
  }
  innermost.awaited = union(lists);
  return innermost.awaited;
}

/**
 * The secrets that the running callback, and those around it, were given. One that the program has computed may
 * never have reached the engine, which could then not mask it.
 */
export function secretsInScope(innermost?: OutputState): KnownSecrets {
  const nearest = nearestSecretScope();
  if (innermost?.secret) return textOf([...secretsOf(innermost), ...secretsAround(nearest)]);
  if (!nearest) return NONE;
  nearest.secrets ??= textOf(secretsAround(nearest));
  return nearest.secrets;
}

/** The same secrets, for marking what the callback passes on. Undefined if it was given none. */
export function unwrappedInScope(): Unwrapped | undefined {
  const nearest = nearestSecretScope();
  if (!nearest || nearest.unwrapped) return nearest?.unwrapped;
  nearest.unwrapped = new Unwrapped();
  nearest.unwrapped.add(secretsAround(nearest));
  return nearest.unwrapped;
}

const NONE = new KnownSecrets();

function nearestSecretScope(): Scope | undefined {
  let scope = scopes.getStore();
  while (scope && !scope.state.secret) scope = scope.outer;
  return scope;
}

function secretsAround(scope: Scope | undefined): unknown[] {
  return scope ? [...secretsOf(scope.state), ...secretsAround(scope.outer)] : [];
}

function secretsOf({ secret, secretParts, value }: OutputState): unknown[] {
  return secret ? (secretParts ?? [value]) : [];
}

function textOf(values: unknown[]): KnownSecrets {
  const secrets = new KnownSecrets();
  for (const { text } of textsIn(values)) if (!/^\d{1,3}$/.test(text)) secrets.add(text);
  return secrets;
}

/** Notes that the program could not see a value, so that what it would have declared with it is not deleted. */
export function noteSkipped(store: Store, state: OutputState, site: Site): void {
  // A call in tail position leaves no frame, so the callback around it gives the nearest place.
  const at = placeOf(store, site) ?? placeOf(store, scopes.getStore()?.site);
  const waited = store.skipped.get(at) ?? [];
  waited.push(waitedOn(state));
  store.skipped.set(at, waited);
}

export function skippedCallbacks(store: Store): SkippedCallback[] {
  return [...store.skipped].map(([at, waited]) => ({ at, waitedOn: urnsOf(ResourceSet.union(waited)) }));
}

function waitedOn({ sources, waited }: OutputState): ResourceSet {
  return ResourceSet.union([sources, waited]);
}

function urnsOf(resources: ResourceSet): Urn[] {
  return resources.list().flatMap((resource) => resource.__urn ?? []);
}
