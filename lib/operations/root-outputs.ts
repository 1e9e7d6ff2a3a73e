import type { StackState } from "../model/resource.ts";
import { STACK_TYPE } from "../model/urn.ts";
import type { PropertyMap } from "../model/value.ts";

/** The stack's outputs, as the state records them. */
export function rootOutputs({ resources }: StackState): PropertyMap {
  return resources.find(({ type, retired }) => type === STACK_TYPE && !retired)?.outputs ?? {};
}
