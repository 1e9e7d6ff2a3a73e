import type { Urn } from "./urn.ts";
import type { UrnList } from "./urn-lists.ts";
import type { PropertyMap, Value } from "./value.ts";

/**
 * - `managed`: a provider creates, updates and deletes it.
 * - `external`: an existing object that is only read (`get`, `StackReference`).
 * - `component`: a group of resources, the stack among them.
 * - `provider`: a provider instance; its inputs are its configuration.
 * - `ephemeral`: opened for the length of a run, and never stored.
 */
export type ResourceKind = "managed" | "external" | "component" | "provider" | "ephemeral";

/** An earlier identity. What a spec leaves out is as it is today; `parent: null` means that it had none. */
export type Alias =
  | Urn
  | {
      name?: string;
      type?: string;
      stack?: string;
      project?: string;
      parent?: Urn | null;
    };

/** In seconds. */
export interface Timeouts {
  create?: number;
  update?: number;
  delete?: number;
  read?: number;
}

/** How often a failed step that changed nothing is tried in all, and how long to wait between the attempts. */
export interface Retry {
  attempts: number;
  delayMs: number;
}

export type HookPoint = `${"before" | "after"}${"Create" | "Update" | "Delete"}`;

/** The names of the program's hooks to run at each point. */
export type Hooks = Partial<Record<HookPoint | "onError", string[]>>;

/** What makes a Pulumi plugin serve a package other than its own. */
export interface Parameterized {
  plugin: string;
  pluginVersion?: string;
  /** In base64. */
  parameter: string;
}

/** More types for a Pulumi plugin to serve beside its own, under the name of another package. */
export interface Extension {
  name: string;
  version: string;
  /** In base64. */
  parameter: string;
}

/** What the names of the hooks that run Terraform's provisioners start with. */
export const PROVISIONER_HOOK = "terraform:provisioners:";

export function describeHook(name: string): string {
  return name.startsWith(PROVISIONER_HOOK) ? "a provisioner" : `the hook ${JSON.stringify(name)}`;
}

/** Which provider instance serves a resource or a function. */
export interface ProviderChoice {
  /** An explicit instance, without its ID. Absent for the package's default instance. */
  provider?: Urn;
  /** The plugin version that a generated Pulumi package asks for. */
  version?: string;
  downloadUrl?: string;
  /** The package of the instance, where the token names an extension of that package. */
  package?: string;
  parameterized?: Parameterized;
  /** For an explicit instance: each variable of the environment that is set also goes by the name that it maps to. */
  envVarMappings?: Record<string, string>;
}

/** A resource as the program wants it. */
export interface Goal extends ProviderChoice {
  urn: Urn;
  kind: ResourceKind;
  type: string;
  inputs: PropertyMap;
  parent?: Urn;
  /** All that it depends on, through inputs or `dependsOn`. Each was declared earlier in the same run. */
  dependencies: UrnList;
  /** The dependencies that each input came from. Inputs with none are left out. */
  propertyDependencies?: Record<string, UrnList>;
  /** Set when an `apply` callback declared it: the resources which that callback, and those around it, waited on. */
  awaited?: UrnList;
  /** The object to read if it is `external`, or to adopt if it is `managed`. It may be unknown. */
  id?: string;
  /** With `id`: take the inputs from the object that is adopted. */
  adoptInputs?: boolean;
  /** With `id`: create the object if there is none to adopt. */
  createIfMissing?: boolean;
  /** Where the program declared it. */
  at?: string;
  aliases?: Alias[];
  protect?: boolean;
  retainOnDelete?: boolean;
  deletedWith?: Urn;
  deleteBeforeReplace?: boolean;
  /** Once it is no longer declared, it goes before the creates of its provider, as under `--delete-first`. */
  deleteFirst?: boolean;
  /** Its inputs hold sets in sorted order, so a member that was unknown in the plan may turn up anywhere. */
  sortsSets?: boolean;
  /** It is replaced whenever one of these is. */
  replaceWith?: Urn[];
  /** It is replaced when this differs from the recorded one. It may be unknown, or secret. */
  replacementTrigger?: Value;
  /** Property paths whose changes are made, but not shown. */
  hideDiffs?: string[];
  replaceOnChanges?: string[];
  ignoreChanges?: string[];
  additionalSecretOutputs?: string[];
  timeouts?: Timeouts;
  hooks?: Hooks;
  retry?: Retry;
  /** Its result is to hold the object in its provider's own form. */
  wantsNative?: boolean;
  /** Terraform's `prevent_destroy`. Unlike `protect`, it is not recorded, and so ends with its block. */
  preventDestroy?: boolean;
  /** A new object is tainted until its `afterCreate` hooks, which are its provisioners, have run. */
  provisioned?: boolean;
  /** Why the program wants it replaced in this run. */
  replaceBecause?: string;
}

/** What the program is told about a goal. */
export type GoalResult =
  /** In a preview, the ID and any output may be unknown; an output that is absent is unknown unless `complete`. */
  | {
      status: "done";
      id?: string;
      secretId?: boolean;
      outputs: PropertyMap;
      complete: boolean;
      /** The object in its provider's own form. */
      native?: Value;
      /** The outputs before this run's step, if that is an update or a replacement. */
      previous?: PropertyMap;
    }
  /** It is deferred, or was skipped before it existed: the ID and all outputs are unknown, even in a real run. */
  | { status: "unknown" }
  /** It failed, or the run is ending. The engine has reported why. Its outputs are unknown too. */
  | { status: "failed" };
