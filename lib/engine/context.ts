import type { Ledger } from "../ledger/ledger.ts";
import { type Problem, problemsOf } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import type { KnownSecrets } from "../model/known-secrets.ts";
import { Limiter } from "../model/limiter.ts";
import type { Change, Drift, Observation, PlanOptions } from "../model/plan.ts";
import type { Intent, ResourceState } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import type { UrnList } from "../model/urn-lists.ts";
import type { PropertyMap } from "../model/value.ts";
import type { Declared, ManagedDecision } from "./decision.ts";
import type { Instance } from "./instance.ts";
import { Instances } from "./instances.ts";
import { Locks } from "./locks.ts";
import type { Deferral, Provider, ProviderCatalog } from "./provider.ts";
import type { Source, SourceRun } from "./source.ts";
import { Halted, type Stage } from "./stage.ts";
import { Selection } from "./targets.ts";
import { Tracker } from "./tracker.ts";

/** What the engine needs of the world, besides a source and a journal. */
export interface Environment {
  catalog: ProviderCatalog;
  emit: Emit;
  secrets: KnownSecrets;
  /** The most provider calls at once. */
  parallel: number;
  /** Start nothing new; what is running finishes. */
  stop: AbortSignal;
  /** Ask what is running to end too. */
  abort?: AbortSignal;
  /** The outputs of another stack, by the name that a stack reference gives. */
  stackOutputs(name: string): Promise<PropertyMap>;
}

interface ContextSpec {
  env: Environment;
  source: Source;
  steering: PlanOptions;
  seed: string;
  ledger: Ledger;
  stage: Stage;
  /** The keys of the objects that this run has read already. */
  read?: Iterable<number>;
  /** The preview's decisions to leave an object as it is, which hold while nothing they rest on has changed. */
  unchanged?: Map<Urn, ManagedDecision>;
}

/**
 * The shared state of one pass over a source. Its ledger starts as a copy of the previous state, is refreshed as
 * objects are read, and then takes each change: as predicted in a preview, as it turned out in an apply.
 * Disposing of it ends the program and all providers, on every path.
 */
export class PlanContext implements AsyncDisposable {
  readonly env: Environment;
  readonly source: Source;
  readonly steering: PlanOptions;
  readonly seed: string;
  readonly ledger: Ledger;
  readonly stage: Stage;
  readonly unchanged: Map<Urn, ManagedDecision>;
  readonly selection: Selection;
  readonly instances: Instances;
  /** For provider calls. */
  readonly limiter: Limiter;
  /** How many resources are worked on at once: enough to keep the calls busy, and few enough to bound the memory. */
  readonly window: number;
  readonly admission: Limiter;
  readonly tracker = new Tracker();
  readonly locks = new Locks();

  readonly declared = new Map<Urn, Declared>();
  /** The goal that has taken each recorded URN through an alias. */
  readonly aliased = new Map<Urn, Urn>();
  /** The goal that has each provider's claim. */
  readonly claims = new Map<string, Urn>();
  /** The changes that list what a delete-first replacement took down, by the object's key. */
  readonly takenDown = new Map<number, Change>();
  /** For a dependent of what is deleted first: the sets of unknown inputs that were found not to replace it. */
  readonly survivals = new WeakMap<ResourceState, Set<string>>();
  /** The URNs of the ephemeral resources among the declared. */
  readonly ephemeral = new Set<Urn>();
  /** For a list of dependencies that have all concluded: the form in which it is recorded. */
  readonly recordedLists = new WeakMap<Urn[], UrnList>();
  /** For the same: the first of them with each standing. */
  readonly listStandings = new WeakMap<Urn[], Declared[]>();
  /** The creates that an earlier run left without a result. */
  readonly interrupted = new Map<Urn, Intent[]>();
  /** One read of each object, by its key. */
  readonly reads = new Map<number, Promise<Deferral | undefined>>();
  /** Reads in flight that began before the program asked, by key. They never reject. */
  readonly readingAhead = new Map<number, Promise<unknown>>();
  readonly observations: Observation[] = [];
  readonly drift: Drift[] = [];
  readonly problems: Problem[] = [];
  /** The resources whose planning or step failed. */
  readonly failed: Change[] = [];

  /** Work that began before the program asked for it. It never rejects. */
  headStart?: Promise<void>;
  run?: SourceRun;
  /** Why nothing new starts, once that is so. */
  halted?: string;
  readonly #reported = new Set<unknown>();
  readonly #onHalt: (() => void)[] = [];
  readonly #listening = new AbortController();

  constructor(spec: ContextSpec) {
    this.env = spec.env;
    this.source = spec.source;
    this.steering = spec.steering;
    this.seed = spec.seed;
    this.ledger = spec.ledger;
    this.stage = spec.stage;
    this.unchanged = spec.unchanged ?? new Map();
    this.selection = new Selection(spec.steering, (urn) => this.#parentOf(urn));
    this.instances = new Instances(this);
    this.limiter = new Limiter(spec.env.parallel);
    this.window = Math.max(256, 4 * spec.env.parallel);
    this.admission = new Limiter(this.window);
    for (const key of spec.read ?? []) this.reads.set(key, Promise.resolve(undefined));
    for (const intent of spec.ledger.intents()) {
      const { urn } = intent.resource;
      if (intent.operation === "create") this.interrupted.set(urn, [...(this.interrupted.get(urn) ?? []), intent]);
    }
    this.#on(spec.env.stop, () => {
      this.halt("the run was interrupted");
      if (!this.stage.live) this.instances.cancel();
    });
    this.#on(spec.env.abort, () => this.instances.cancel());
  }

  /** Calls a provider without changing anything, within the limit on calls at once. */
  async ask<T>(instance: Instance, call: (provider: Provider) => Promise<T>): Promise<T> {
    if (this.halted) throw new Halted();
    const provider = await instance.configured();
    return this.limiter.run(() => (this.halted ? Promise.reject(new Halted()) : call(provider)));
  }

  /** Reports a fault. One that many resources run into, such as a provider that will not start, is reported once. */
  fail(error: unknown, where: Pick<Problem, "urn" | "at"> = {}): void {
    if (error instanceof Halted || this.#reported.has(error)) return;
    this.#reported.add(error);
    this.problems.push(...problemsOf(error, where));
  }

  /** Starts nothing new from here on. */
  halt(cause: string): void {
    if (this.halted) return;
    this.halted = cause;
    for (const listener of this.#onHalt) listener();
  }

  onHalt(listener: () => void): void {
    if (this.halted) listener();
    else this.#onHalt.push(listener);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.halted ??= "the run has ended";
    await Promise.all([this.run?.close(), Promise.resolve(this.headStart).then(() => this.tracker.close())]);
    this.#listening.abort();
  }

  #on(signal: AbortSignal | undefined, listener: () => void): void {
    if (signal?.aborted) listener();
    else signal?.addEventListener("abort", listener, { signal: this.#listening.signal });
  }

  #parentOf(urn: Urn): Urn | undefined {
    const declared = this.declared.get(urn);
    return declared ? declared.goal.parent : this.ledger.all(urn)[0]?.parent;
  }
}
