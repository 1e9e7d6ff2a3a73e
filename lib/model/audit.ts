import type { Urn } from "./urn.ts";

/** The bundle that a run came from. */
export interface Delivery {
  /** The bundle's ID. */
  bundle?: string;
  release?: string;
}

/** The bundle that a stack was last deployed from. */
export interface Deployed extends Delivery {
  /** Set when that run failed, was killed, left a round, or was for some of the resources. */
  partial?: boolean;
}

/** How the bundle that makes a plan stands to the release that the stack has. Null is no release, or an unnamed one. */
export interface ReleaseChange {
  current: string | null;
  next: string | null;
  /** `rebuild` is another bundle under the same name; `change` is one whose name gives no order. */
  direction: "install" | "same" | "upgrade" | "rollback" | "rebuild" | "change";
  /** Whether the stack has only a part of `current`. */
  partial: boolean;
}

/** One round that was allowed to go ahead. */
export interface Approval {
  round: number;
  how: "prompt" | "--yes" | "--approve" | "saved plan";
  /** The SHA-256 of the saved plan's file, or else of the plan as it was shown, with its secrets masked. */
  plan: string;
}

/** What a run says of itself as it goes, so that the log has it even if the run is killed. */
export interface RunNotes extends Delivery {
  /** The user who ran `sudo`. */
  sudoUser?: string;
  approvals: Approval[];
}

export interface LoggedAction {
  urn: Urn;
  /** `record` is any other change to what the state holds of the object. */
  action:
    | "create"
    | "update"
    | "replace"
    | "delete"
    | "import"
    | "forget"
    | "move"
    | "protect"
    | "unprotect"
    | "record";
  /** Absent if it was done. */
  outcome?: "failed" | "interrupted";
  movedFrom?: Urn;
}

/** A change to a site's config. The value is never kept. */
export interface LoggedConfig {
  key: string;
  secret?: boolean;
}

/** What the audit log says of one version of a stack. It holds names and hashes, and no value. */
export interface LoggedRun extends RunNotes {
  started: string;
  time: string;
  who: string;
  command: string;
  outcome: "succeeded" | "failed" | "interrupted";
  /** The release that the stack had before, if this run changed that. */
  previousRelease?: string;
  config?: LoggedConfig;
  actions: LoggedAction[];
}
