import { STASH_TYPE } from "../model/urn.ts";
import type { Input, Output, Untyped } from "./input-types.ts";
import type { CustomResourceOptions } from "./option-types.ts";
import { CustomResource } from "./resource.ts";

export interface StashArgs {
  readonly input: Input<Untyped>;
}

/**
 * Keeps a value in the stack's state. To stash another, replace it.
 *
 * ```ts
 * export const firstDeployer = new Stash("deployer", { input: process.env.USER }).output;
 * ```
 */
export class Stash extends CustomResource {
  /** The `input` that it was created with. */
  declare readonly output: Output<Untyped>;
  /** Today's `input`. */
  declare readonly input: Output<Untyped>;

  constructor(name: string, args: StashArgs, opts?: CustomResourceOptions) {
    super(STASH_TYPE, name, { input: args?.input, output: undefined }, opts);
  }
}
