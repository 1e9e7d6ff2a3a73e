import type { Value } from "../model/value.ts";
import { containsUnknowns, unknown } from "./marks.ts";
import type { Resource } from "./resource.ts";
import { ResourceSet } from "./resource-set.ts";

interface Fields {
  value: unknown;
  known?: boolean;
  secret?: boolean;
  sources?: ResourceSet;
  waited?: ResourceSet;
  secretParts?: unknown[] | undefined;
  exact?: ExactMarks | undefined;
  declassified?: boolean | undefined;
}

/** A function's result as the engine marked it, attribute by attribute. */
interface ExactMarks {
  encoded: Value;
  lift(key: string): OutputState;
}

/** What an Output settles to. By default it is known, is no secret, and comes from no resource. */
export class OutputState {
  /** It may be known in part, with the `unknown` marker standing for the rest. */
  readonly value: unknown;
  readonly known: boolean;
  readonly secret: boolean;
  /** What it depends on. */
  readonly sources: ResourceSet;
  /** What else it had to wait for, without depending on it: the provider of a function. */
  readonly waited: ResourceSet;
  /** The values inside it that make it secret, if that is not all of it. */
  readonly secretParts: unknown[] | undefined;
  readonly exact: ExactMarks | undefined;
  /** Set by `unsecret`: the value is not marked again for repeating a secret. */
  readonly declassified: boolean | undefined;
  #marked: unknown;

  constructor({ value, known = true, secret = false, sources, waited, secretParts, exact, declassified }: Fields) {
    this.secretParts = secretParts;
    this.exact = exact;
    this.declassified = declassified;
    this.value = value;
    this.known = known;
    this.secret = secret;
    this.sources = sources ?? ResourceSet.EMPTY;
    this.waited = waited ?? ResourceSet.EMPTY;
  }

  /** The {@link sources} as a list, which may take as long to make as they are many. */
  get resources(): readonly Resource[] {
    return this.sources.list();
  }

  /** The value, with the `unknown` marker somewhere in it unless it is known. */
  get markedValue(): unknown {
    if (this.known) return this.value;
    this.#marked ??= containsUnknowns(this.value) ? this.value : unknown;
    return this.#marked;
  }

  /** What it knows of the parts of its value does not carry over. */
  with(changes: Partial<Fields>): OutputState {
    return new OutputState({ ...this, secretParts: undefined, exact: undefined, ...changes });
  }
}

/** Gathers what a value takes over from the Outputs that it is made of. */
export class Lineage {
  known = true;
  secret = false;
  #sources: ResourceSet[] = [];
  readonly #waited: ResourceSet[] = [];

  /** What it depends on so far. */
  get resources(): ReadonlySet<Resource> {
    return new Set(this.#joinSources().list());
  }

  /** Whether the state is known is left to the caller: a known part can be taken from an unknown whole. */
  add(state: OutputState): this {
    this.secret ||= state.secret;
    this.#sources.push(state.sources);
    if (state.waited !== ResourceSet.EMPTY) this.#waited.push(state.waited);
    return this;
  }

  dependOn(resource: Resource): void {
    this.#sources.push(new ResourceSet([resource]));
  }

  waitFor(resource: Resource): void {
    this.#waited.push(new ResourceSet([resource]));
  }

  stateOf(value: unknown, known: boolean = this.known): OutputState {
    const waited = ResourceSet.union(this.#waited);
    return new OutputState({ value, known, secret: this.secret, sources: this.#joinSources(), waited });
  }

  #joinSources(): ResourceSet {
    const joined = ResourceSet.union(this.#sources);
    this.#sources = [joined];
    return joined;
  }
}
