import type { ResourceState, StackState } from "./resource.ts";

/** Every record of a stack: its resources, and those of the operations that were interrupted. */
export function recordsOf(state: StackState): ResourceState[] {
  return [...state.resources, ...state.intents.map((intent) => intent.resource)];
}
