/**
 * The resources that the engine has reported as failed. Their outputs are unknown, so that what depends on them is
 * skipped quietly, and only `recover` treats them as errors.
 */
import { SdkError } from "./errors.ts";
import type { OutputState } from "./output-state.ts";
import type { Resource } from "./resource.ts";

const failedNames = new WeakMap<Resource, string>();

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
