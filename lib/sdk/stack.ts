import { STACK_TYPE } from "../model/urn.ts";
import { output } from "./combinators.ts";
import { urnOf } from "./dependencies.ts";
import type { Inputs } from "./input-types.ts";
import { stateOf } from "./output.ts";
import { registerOutputs } from "./register.ts";
import { ComponentResource, type Resource } from "./resource.ts";
import { currentStore } from "./store.ts";

class Stack extends ComponentResource {
  /** A program that fails must leave the recorded outputs as they are, so nothing is registered unasked. */
  protected override registerOutputs(): void {}
}

/** @internal */
export function declareStack(): Resource {
  const store = currentStore();
  store.root = undefined;
  store.root = new Stack(STACK_TYPE, `${store.options.project}-${store.options.stack}`);
  return store.root;
}

/** Declares the stack's resource and runs the program under it. What the program gives becomes the stack's outputs. */
export async function runStack(program: () => unknown): Promise<unknown> {
  const root = declareStack();
  // With its URN at hand, no other resource has to wait for it.
  await urnOf(root);
  const outputs = (await program()) ?? {};
  await registerOutputs(root, outputs, { expandResources: true });
  return outputs;
}

/** Runs a function as a whole program, for tests. Gives the stack's outputs as plain values. */
export async function runInPulumiStack(program: () => Promise<unknown>): Promise<Inputs | undefined> {
  return (await stateOf(output(await runStack(program)))).value as Inputs;
}

/** The stack's own resource. */
export function getStackResource(): Resource | undefined {
  return currentStore().root;
}
