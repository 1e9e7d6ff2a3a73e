import type { Entry } from "../ledger/journal.ts";
import type { Ledger } from "../ledger/ledger.ts";
import type { Step } from "../model/events.ts";
import type { Goal, GoalResult } from "../model/goal.ts";
import type { Change } from "../model/plan.ts";
import type { Reason } from "../model/reason.ts";
import type { Intent } from "../model/resource.ts";
import type { Urn } from "../model/urn.ts";
import type { Decision } from "./decision.ts";
import type { Outcome } from "./provider.ts";
import type { RunStatus } from "./run-status.ts";

/** One provider call that changes an object. */
export interface Operation {
  step: Step;
  /** The package of the provider that is called. */
  pkg: string;
  intent: Intent;
  /** Gets the provider ready, so that a failure to start it leaves no intent behind, and gives the call. */
  prepare(): Promise<() => Promise<Outcome>>;
  /** What a preview takes the outcome to be. */
  predicted: Outcome;
  /** How the outcome is recorded. Asked once it is there, so that it builds on the state as it then is. */
  entries(outcome: Outcome): Entry[];
  /** Is told once a success has been given to the journal, before it is durable. */
  succeeded?(): void;
  /** The key of the object that the resource had before. */
  priorKey?: number;
  /** Set on the second half of a replacement, which goes ahead even though another step has failed. */
  finishing?: boolean;
  /** Set when the caller may try again, so that a refusal does not yet halt the run. */
  mayRepeat?: boolean;
}

export function mayStart(status: RunStatus, { step, priorKey }: Operation): boolean {
  return status.mayStart(step.operation === "delete" ? "delete" : "change", priorKey);
}

/** Puts the deletes that a step needs before it. */
export interface Order {
  /** Makes way for a decision, and then executes it in the order that was approved. */
  carryOut(decision: Decision, execute: (decision: Decision) => Promise<GoalResult>): Promise<GoalResult>;
  /** Set once an object's delete has been begun for some step. It resolves when that is over. */
  deleting(key: number): Promise<unknown> | undefined;
  /** The approved change under which an object has been deleted early. */
  deleted(key: number): Change | undefined;
  adviceOnFailedCreate(goal: Goal): string | undefined;
}

/** A preview deletes nothing before its end, so each resource is planned against its own object. It is ordered after. */
const NO_ORDER: Order = {
  carryOut: (decision, execute) => execute(decision),
  deleting: () => undefined,
  deleted: () => undefined,
  adviceOnFailedCreate: () => undefined,
};

/** All that differs between previewing and applying: the planner and the executor are the same for both. */
export interface Stage {
  readonly live: boolean;
  readonly order: Order;
  /** Edits the state at once, and resolves when the edit is durable. */
  record(entries: Entry[]): Promise<void>;
  /** @throws `Halted` if the run stopped before it could start. */
  perform(operation: Operation): Promise<Outcome>;
  /** Whether the decision may be carried out now. */
  admits(decision: Decision): boolean;
  /** Has a decision checked once more if it holds values that its plan did not know. Undefined if there is no need. */
  vet?(decision: Decision): Promise<void> | undefined;
  /** Waits for the next round. If there will be none, it gives why the decision could not be carried out. */
  wait(decision: Decision): Promise<Reason | undefined>;
  /** Tells that a resource has failed, which may halt the run. */
  failed(urn: Urn): void;
  /** Tells that the program has thrown, and gives whether it is to go on declaring. */
  programThrew?(): boolean;
  /** Resolves once no work is running. */
  drained(): Promise<void>;
  /** Counts the work as running: it waits out a round's planning, and no round starts before it ends. */
  busy<T>(work: () => Promise<T>): Promise<T>;
}

/** The stage of a preview: every operation turns out as predicted, on a copy of the state. */
export function previewStage(ledger: Ledger, inspect?: (decision: Decision) => void): Stage {
  const record = (entries: Entry[]): Promise<void> => {
    for (const entry of entries) ledger.apply(entry);
    return Promise.resolve();
  };
  return {
    live: false,
    order: NO_ORDER,
    record,
    async perform(operation) {
      await record(operation.entries(operation.predicted));
      return operation.predicted;
    },
    admits(decision) {
      inspect?.(decision);
      return true;
    },
    wait: () => Promise.resolve({ kind: "next-round" }),
    // A preview goes on, to report all faults together.
    failed: () => {},
    drained: () => Promise.resolve(),
    busy: (work) => work(),
  };
}
