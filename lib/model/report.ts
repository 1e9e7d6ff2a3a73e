import type { ReleaseChange } from "./audit.ts";
import type { Problem } from "./errors.ts";
import type { ResourceKind } from "./goal.ts";
import type { PropertyPath } from "./path.ts";
import type { Action, PlanMode, RenameHint, ReplaceOrder } from "./plan.ts";
import type { Reason } from "./reason.ts";
import type { Urn } from "./urn.ts";
import type { PropertyMap, Value } from "./value.ts";

/** What an unknown value reads as in a report. */
export const UNKNOWN_TEXT = "[unknown]";

/** Counts of the resources that providers manage. */
export type Summary = Record<Exclude<Action, "read"> | "failed", number>;

export interface ReportedDiff {
  path: PropertyPath;
  kind: "add" | "update" | "delete";
  /** Null where there is none. */
  before: Value;
  after: Value;
  unknown: boolean;
  secret: boolean;
  forcesReplace: boolean;
}

export interface ReportedChange {
  urn: Urn;
  type: string;
  name: string;
  kind: ResourceKind;
  parent?: Urn;
  action: Action | "failed";
  reason?: string;
  /** What sort of reason it is. Unlike its words, this is for programs. */
  reasonKind?: Reason["kind"];
  order?: ReplaceOrder;
  movedFrom?: Urn;
  /** In what came of an apply: its object has been deleted to be replaced, and has no successor yet. */
  missing?: true;
  diff: ReportedDiff[];
  /** The fields from here on are for managed resources. The ID is that of the object before the change, if there is one. */
  id?: string;
  /** The URN of its provider instance. */
  provider?: Urn;
  /** Set if the stack has several instances of its provider. */
  providerName?: string;
  /** Such as `aws_instance`. */
  terraformType?: string;
  /** The whole object, in a program's names. Null where there is none. */
  before?: PropertyMap | null;
  after?: PropertyMap | null;
  /** The inputs that the provider is given, and that are never stored or compared. */
  writeOnly?: PropertyPath[];
}

/** A plan, or what came of applying one, with every secret masked. It is the document that `--json` prints. */
export interface Report {
  format: 1;
  ok: boolean;
  project: string;
  stack: string;
  mode: PlanMode;
  /** Present if the stack or the bundle that plans has a named release. */
  release?: ReleaseChange;
  /** The round that was planned, or the last one that was approved. */
  round: number;
  /** Whether `up` would record something, or something is deferred. After `up`: whether another round remains. */
  pending: boolean;
  summary: Summary;
  /** Managed resources, but for those with nothing to do or to record. */
  changes: ReportedChange[];
  /** The same for components, provider instances and objects that are only read. */
  records: ReportedChange[];
  /** The parent of each ancestor of the above that is not listed itself. */
  parents?: Record<Urn, Urn>;
  drift: ReportedChange[];
  /** The places of `apply` callbacks that did not run, and may declare more resources. */
  skippedCallbacks: { at?: string; waitedOn: Urn[] }[];
  interrupted: { urn: Urn; type: string; name: string }[];
  renames: RenameHint[];
  outputs: PropertyMap;
  outputDiff: ReportedDiff[];
  errors: Problem[];
  /** The violations of policies that only warn. */
  warnings?: Problem[];
  /** For a saved plan: the SHA-256 of its file. */
  planHash?: string;
}

/** One resource of a graph. Its parent and dependencies are nodes of the same graph. */
export interface GraphNode {
  urn: Urn;
  type: string;
  name: string;
  kind: ResourceKind;
  action: ReportedChange["action"];
  parent?: Urn;
  dependencies: Urn[];
}
