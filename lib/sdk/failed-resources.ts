/**
 * What a program can do about a resource that goes wrong. If the engine reports it as failed, its outputs are unknown,
 * so that what depends on them is skipped quietly, and only `recover` treats them as errors. If its registration is
 * refused, its outputs reject, and the program fails unless it is waiting for one where it can catch that.
 */
import { SdkError } from "./errors.ts";
import type { OutputState } from "./output-state.ts";
import type { Resource } from "./resource.ts";

const failedNames = new WeakMap<Resource, string>();
const awaited = new WeakSet<Resource>();

export function noteAwaited(resources: Iterable<Resource>): void {
  for (const resource of resources) awaited.add(resource);
}

export function isAwaited(resource: Resource): boolean {
  return awaited.has(resource);
}

export function noteFailed(resource: Resource, name: string): void {
  failedNames.set(resource, name);
}

/** Gives the state back. @throws `resource_failed` if it comes from such a resource. */
export function throwIfFailed(state: OutputState): OutputState {
  const failed = state.resources.find((resource) => failedNames.has(resource));
  if (!failed) return state;
  const message = `the resource ${JSON.stringify(failedNames.get(failed))} failed`;
  throw new SdkError({ code: "resource_failed", message });
}
