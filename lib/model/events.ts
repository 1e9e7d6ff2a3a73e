import type { Problem } from "./errors.ts";
import type { ResourceKind } from "./goal.ts";
import type { Action } from "./plan.ts";
import type { Urn } from "./urn.ts";

export type Severity = "debug" | "info" | "warning" | "error";

/** One call that changes an object. A replacement is a `create` and a `delete`, with the action `replace`. */
export interface Step {
  urn: Urn;
  kind: ResourceKind;
  action: Action;
  operation: "create" | "update" | "delete" | "import" | "forget";
}

/** What happens during a run. Events hold no property values; their text is masked before it is shown. */
export type RunEvent =
  | { event: "log"; severity: Severity; message: string; urn?: Urn }
  /** What the program or a provider printed. */
  | { event: "print"; text: string }
  | {
      event: "phase";
      phase: "planning" | "applying";
      round: number;
      steps?: number;
    }
  /** One more resource has been planned. */
  | { event: "planned"; urn: Urn; action: Action }
  | ({ event: "step-started" } & Step)
  | ({ event: "step-finished"; ms: number } & Step)
  | ({ event: "step-failed"; ms: number; problems: Problem[] } & Step)
  /** A provider is being configured, and its credential helper may ask something on the terminal. Not for `--events`. */
  | { event: "configuring"; done: boolean }
  | { event: "download"; name: string; bytes: number; total?: number };

export type Emit = (event: RunEvent) => void;
