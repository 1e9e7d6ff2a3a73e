import { Ledger } from "../ledger/ledger.ts";
import { diffProperties } from "../model/diff.ts";
import { Limiter } from "../model/limiter.ts";
import type { Plan, PlanOptions } from "../model/plan.ts";
import type { ResourceState, StackState } from "../model/resource.ts";
import { stackUrn, type Urn } from "../model/urn.ts";
import type { PropertyMap } from "../model/value.ts";
import { ChangeList, type ChangeSubject, type Listed } from "./change-list.ts";
import type { ManagedDecision } from "./decision.ts";
import { type Environment, onAbort } from "./environment.ts";
import { Goals } from "./goals.ts";
import { HeldResults } from "./held-results.ts";
import { ProviderPool, type RecordedSettings } from "./provider-pool.ts";
import { Refresher } from "./refresher.ts";
import { RunStatus } from "./run-status.ts";
import { markDiffs } from "./secrecy.ts";
import type { Ending, Services, Source, SourceRun } from "./source.ts";
import type { Stage } from "./stage.ts";
import { Selection } from "./targets.ts";
import { Twins } from "./twins.ts";

/** A preview's decisions to leave objects as they are. Each holds while nothing that it rests on has changed. */
export type Unchanged = ReadonlyMap<Urn, ManagedDecision>;

interface ContextSpec {
  env: Environment;
  source: Source;
  options: PlanOptions;
  seed: string;
  /** The previous state, which is never changed in place. */
  state: StackState;
  stage(ledger: Ledger): Stage;
  /** The keys of the objects that this run has read already. */
  read?: Iterable<number>;
  unchanged?: Unchanged;
  recordedSettings?: RecordedSettings;
}

/**
 * One pass over a source: the state before it, the state as it goes, and the changes, which {@link close} makes
 * into a plan. All else that changes has an owner below. Disposing of it ends the program and all providers.
 */
export class PlanContext implements AsyncDisposable {
  readonly env: Environment;
  readonly source: Source;
  readonly options: PlanOptions;
  readonly seed: string;
  readonly stage: Stage;
  /** Starts as the previous state, is refreshed as objects are read, and takes each change through the stage. */
  readonly ledger: Ledger;
  readonly selection: Selection;
  readonly status = new RunStatus();
  readonly goals: Goals;
  readonly providers: ProviderPool;
  readonly refresher: Refresher;
  readonly held: HeldResults = new HeldResults();
  readonly twins: Twins;
  /** How many resources are worked on at once: enough to keep the calls busy, and few enough to bound the memory. */
  readonly window: number;

  readonly #admission: Limiter;
  readonly #previousOutputs: PropertyMap;
  readonly #changes = new ChangeList();
  readonly #unchanged: Map<Urn, ManagedDecision>;
  readonly #stopListening: () => void;
  #program?: SourceRun;

  constructor(spec: ContextSpec) {
    const { env, source, options, seed } = spec;
    const { status } = this;
    const ledger = new Ledger(spec.state);
    this.env = env;
    this.source = source;
    this.options = options;
    this.seed = seed;
    this.ledger = ledger;
    this.stage = spec.stage(ledger);
    this.goals = new Goals(ledger);
    this.twins = new Twins(this);
    this.selection = new Selection(options, (urn) => (this.goals.get(urn)?.goal ?? ledger.all(urn)[0])?.parent);
    this.providers = new ProviderPool({
      ...{ env, ledger, status, seed, stack: source, partial: source.partial, recordedSettings: spec.recordedSettings },
      isDeclared: (urn) => this.goals.get(urn) !== undefined,
      waitsForConfig: options.mode === "normal",
    });
    this.refresher = new Refresher({
      ...{ env, ledger, status, providers: this.providers, enabled: options.refresh, read: spec.read },
      record: (entries) => this.stage.record(entries),
    });
    this.window = Math.max(256, 4 * env.parallel);
    this.#admission = new Limiter(this.window);
    this.#previousOutputs = this.root?.outputs ?? {};
    this.#unchanged = new Map(spec.unchanged);
    this.#stopListening = onAbort(env.stop, () => {
      status.halt({ kind: "interrupted" });
      if (!this.stage.live) this.providers.cancel();
    });
  }

  /** The record of the stack itself, which holds its outputs. */
  get root(): ResourceState | undefined {
    return this.ledger.current(stackUrn(this.source.stack, this.source.project));
  }

  /** The running source, once it has been started. */
  get program(): SourceRun | undefined {
    return this.#program;
  }

  start(options: { dryRun: boolean; services: Services }): SourceRun {
    this.#program = this.source.run(options);
    return this.#program;
  }

  programIdle(): Promise<void> | undefined {
    return this.#program?.idle?.();
  }

  /** Works on a goal once it has a place in the {@link window}. */
  admit<T>(work: () => Promise<T>): Promise<T> {
    return this.#admission.run(work);
  }

  /** Lists a change as carried out, or in a preview as planned. */
  report(change: Listed): void {
    this.#changes.set(change);
    if (!this.stage.live) this.env.emit({ event: "planned", urn: change.urn, action: change.action });
  }

  changes(): Listed[] {
    return this.#changes.all();
  }

  reported(subject: ChangeSubject): Listed | undefined {
    return this.#changes.get(subject);
  }

  noteUnchanged(decision: ManagedDecision): void {
    this.#unchanged.set(decision.change.urn, decision);
  }

  foundUnchanged(urn: Urn): ManagedDecision | undefined {
    return this.#unchanged.get(urn);
  }

  /** The plan, or for an apply what came of it. `outputsOf` picks the stack's outputs, given those that it had. */
  close(
    round: number,
    { skipped, rules }: Ending,
    outputsOf: (previous: PropertyMap) => PropertyMap = () => this.root?.outputs ?? {},
  ): { plan: Plan & { changes: Listed[] }; unchanged: Unchanged } {
    const outputs = outputsOf(this.#previousOutputs);
    const plan = {
      round,
      steering: this.options,
      seed: this.seed,
      changes: this.#changes.all(),
      ...this.refresher.findings(),
      held: this.held.all(),
      skippedCallbacks: this.options.mode === "normal" && skipped !== "untracked" ? skipped : [],
      rules,
      renames: [],
      outputs,
      outputDiff: [...diffProperties(this.#previousOutputs, outputs), ...markDiffs(this.#previousOutputs, outputs)],
    };
    return { plan, unchanged: this.#unchanged };
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.status.end();
    await Promise.all([
      this.#program?.close(),
      this.refresher.idle().then(() => this.providers[Symbol.asyncDispose]()),
    ]);
    this.#stopListening();
  }
}
