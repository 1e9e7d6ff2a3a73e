import type { ResourceKind } from "./goal.ts";
import type { PropertyPath } from "./path.ts";
import type { Reason } from "./reason.ts";
import type { Intent, ProviderObject } from "./resource.ts";
import type { Urn } from "./urn.ts";
import type { PropertyMap, Value } from "./value.ts";

export type PlanMode = "normal" | "destroy" | "refresh-only";

export type ReplaceOrder = "create-first" | "delete-first";

/** A sort of step that a delete can go before: the delete of a replacement that deletes first, an update, or a create. */
export type Trigger = "replace" | "update" | "create";

/** One property that differs. Values are as the engine holds them: mask them before showing them. */
export interface PropertyDiff {
  path: PropertyPath;
  kind: "add" | "update" | "delete";
  before?: Value;
  after?: Value;
  unknown: boolean;
  secret: boolean;
  forcesReplace: boolean;
}

export type Action = Change["action"];

interface ChangeBase {
  urn: Urn;
  kind: ResourceKind;
  type: string;
  parent?: Urn;
  /** The recorded object that it acts on. */
  key?: number;
  diff: PropertyDiff[];
  /** Always set on what is deferred or skipped. */
  reason?: Reason;
  /** The URN that an alias moves it from. */
  movedFrom?: Urn;
  /** Set when it is about an old object that a replacement left behind, and not the URN's current one. */
  retired?: boolean;
  /** The steps that wait for its delete: those on what it depends on, or for `create`, of its provider. */
  goesBefore?: Trigger[];
  /** The keys of the old objects of other resources that must go before its create. */
  displaces?: number[];
}

/** What a declared resource is to become, and is held to when it is applied. Values may be unknown. */
export interface Planned {
  /** As the program wrote them, without those that are ephemeral. */
  inputs: PropertyMap;
  /** As the provider checked them, where that differs. */
  checked?: PropertyMap;
  outputs: PropertyMap;
  writeOnly?: PropertyPath[];
  provider?: Urn;
  /** The options that keep the object from being destroyed, if it has any. */
  safeguards?: Safeguard[];
  /** Set when the program asks for outputs to be secret, which `outputs` need not foresee. */
  secretOutputs?: boolean;
}

export type Safeguard = "protect" | "retainOnDelete";

/** What the planner decided for one resource. Data only: the executor carries it out. */
export type Change = ChangeBase &
  (
    | { action: "create" | "update" | "read"; planned: Planned }
    /** With a `reason` or `movedFrom`, something about it is recorded though the object stays as it is. */
    | { action: "same"; planned: Planned }
    /** With `updates`, the object is changed once it has been adopted. */
    | { action: "import"; id: string; updates: boolean; planned: Planned }
    /** Without `planned`, it is deleted before its successor can be planned. `ownOrder` is set if another's changed it. */
    | { action: "replace"; order: ReplaceOrder; ownOrder?: ReplaceOrder; planned?: Planned; retains?: boolean }
    /** `forget` drops the record and leaves the object. What is `uncertain` may still be declared. */
    | { action: "delete" | "forget"; uncertain?: boolean }
    /** `inputs` are as much as is known of what a deferred goal is to become. */
    | { action: "deferred" | "skipped"; inputs?: PropertyMap }
  );

/** A difference between the state and the world: the object was changed (`update`) or is gone (`delete`). */
export type Drift = ChangeBase & { action: "update" | "delete" };

/** What reading a recorded object found. */
export interface Observation {
  key: number;
  /** Null if it is gone, and absent if it is as recorded. */
  object?: (ProviderObject & { secretId?: boolean }) | null;
}

/** An `apply` callback, or the construction of a remote component, that a run could not enter. */
export interface SkippedCallback {
  at?: string;
  waitedOn: Urn[];
  /** The component whose children were not declared. */
  under?: Urn;
  /** For a block of Terraform's language whose instances are not known: the URN that it has without a key. */
  block?: Urn;
  /** With `block`: a pattern of all the URNs that it may declare. It casts no doubt on others. */
  covers?: string;
}

/** What a `removed` block or `prevent_destroy` says of the undeclared objects whose URNs match `covers`. */
export interface ObjectRule {
  covers: string;
  rule: "forget" | "prevent-destroy";
  at: string;
}

/** A delete and a create that look like one resource under a new name. */
export interface RenameHint {
  from: Urn;
  to: Urn;
  /** The resource option that makes it a rename. */
  aliases: string;
  /** Set for a resource of a `.tf` file, which takes no options: it needs a `moved` block, or its Module needs `aliases`. */
  needs?: "moved" | "module-alias";
  /** Set when the inputs differ too, in a way that the provider would update. */
  edited?: boolean;
}

/** What a function, or an object that is only read, gave. The digest of a secret is secret. */
export interface Read {
  name: string;
  digest: Value;
}

/** What narrows or widens a run. Each list holds addresses. */
export interface PlanOptions {
  mode: PlanMode;
  refresh: boolean;
  targets: string[];
  excludes: string[];
  replaces: string[];
  /** Whether undeclared objects that nothing uses go before the creates. */
  deleteFirst?: boolean;
  /** Whether what depends on a target is one too. */
  targetDependents?: boolean;
  /** Whether a protected object, and all that it uses, is kept where its delete would stop the run. */
  excludeProtected?: boolean;
}

/** For a pass over a source that picks nothing out and reads nothing. */
export function plainOptions(mode: PlanMode): PlanOptions {
  return { mode, refresh: false, targets: [], excludes: [], replaces: [] };
}

/** The outcome of one planning round. It is plain JSON. */
export interface Plan {
  /** From 1. */
  round: number;
  /** The options, under the name that plan files give them. */
  steering: PlanOptions;
  /** The source of all that providers draw at random, so that generated names match the plan. */
  seed: string;
  changes: Change[];
  drift: Drift[];
  /** With the previous state, these make the refreshed state. */
  observations: Observation[];
  /** Absent in a plan file of format 1. */
  reads?: Read[];
  /** What `data` blocks gave, by a digest of the block and its call. The apply does not read these again. */
  held?: Record<string, PropertyMap>;
  skippedCallbacks: SkippedCallback[];
  rules?: ObjectRule[];
  /** Creates that an earlier run began, and that nothing could resolve. */
  interrupted: Intent[];
  renames: RenameHint[];
  /** The stack's outputs after the changes, and how they differ from today's. */
  outputs: PropertyMap;
  outputDiff: PropertyDiff[];
}
