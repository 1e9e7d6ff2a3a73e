import type { Resource } from "./resource.ts";

/** What an Output settles to. */
export interface OutputState {
  /** It may be known in part, with the `unknown` marker standing for the rest. */
  value: unknown;
  known: boolean;
  secret: boolean;
  /** What it depends on. */
  resources: readonly Resource[];
  /** What else it had to wait for, without depending on it: the provider of a function. */
  waited?: readonly Resource[];
}

export const NO_RESOURCES: readonly Resource[] = [];

export function plainState(value: unknown): OutputState {
  return { value, known: true, secret: false, resources: NO_RESOURCES };
}

/** Gathers what a value takes over from the Outputs that it is made of. */
export class Lineage {
  known = true;
  secret = false;
  readonly resources = new Set<Resource>();
  #waited: Set<Resource> | undefined;

  /** Whether the state is known is left to the caller: a known part can be taken from an unknown whole. */
  add(state: OutputState): this {
    this.secret ||= state.secret;
    for (const resource of state.resources) this.resources.add(resource);
    for (const resource of state.waited ?? NO_RESOURCES) this.waitFor(resource);
    return this;
  }

  waitFor(resource: Resource): void {
    this.#waited ??= new Set();
    this.#waited.add(resource);
  }

  stateOf(value: unknown, known: boolean = this.known): OutputState {
    const waited = this.#waited && [...this.#waited];
    return { value, known, secret: this.secret, resources: [...this.resources], waited };
  }
}
