import type { Hooks, Parameterized, ProviderChoice, ResourceKind, Retry, Timeouts } from "./goal.ts";
import type { Urn } from "./urn.ts";
import type { UrnList } from "./urn-lists.ts";
import type { PropertyMap, Value } from "./value.ts";

/** What a provider knows of one object. */
export interface ProviderObject {
  id: string;
  inputs: PropertyMap;
  outputs: PropertyMap;
  /** Whatever else the provider needs back, in its own form. Encrypted whole when the resource holds a secret. */
  native?: Value;
  /** Something that only one resource can own, such as a path. Encrypted when the resource holds a secret. */
  claim?: string;
  /** After a create that failed half way: a `tainted` object is replaced, an `incomplete` one is updated. */
  health?: "tainted" | "incomplete";
  /** Set when the provider wants the object read before each plan, even in a run that does not refresh. */
  refreshBeforeUpdate?: boolean;
}

/** Where a package's provider comes from. */
export interface ProviderOrigin {
  kind: "builtin" | "terraform" | "pulumi" | "typescript";
  /** A Terraform address such as `hashicorp/random`, a plugin's name, or a path inside the project. */
  source: string;
  version?: string;
  /** The version that a Pulumi plugin was asked for, and is told. A later one may be what runs. */
  packageVersion?: string;
  /** Where the program said that a Pulumi plugin can be downloaded. */
  downloadUrl?: string;
  parameterized?: Parameterized;
  envVarMappings?: Record<string, string>;
}

/** The choice that leads to an origin again, for an instance that no program declares. */
export function choiceBehind({
  version,
  packageVersion,
  downloadUrl,
  parameterized,
  envVarMappings,
}: Partial<ProviderOrigin> = {}): ProviderChoice {
  return { version: packageVersion ?? version, downloadUrl, parameterized, envVarMappings };
}

/** An input of the stack's own resource: its relative paths start in the directory of a Pulumi project's `main`. */
export const IN_MAIN = "runsInMain";

/** One provider instance. Its ID changes only when it is replaced. */
export interface ProviderRef {
  urn: Urn;
  id: string;
}

/** One recorded object. It is never changed in place. A component's `id` is empty. */
export interface ResourceState extends ProviderObject {
  /** Unique in the stack, for as long as the object is recorded. Several objects can share a URN. */
  key: number;
  urn: Urn;
  kind: Exclude<ResourceKind, "ephemeral">;
  type: string;
  /** Whether `id` is a secret. */
  secretId?: boolean;
  parent?: Urn;
  provider?: ProviderRef;
  /** Set on provider instances. */
  origin?: ProviderOrigin;
  dependencies: UrnList;
  propertyDependencies?: Record<string, UrnList>;
  awaited?: UrnList;
  protect?: boolean;
  retainOnDelete?: boolean;
  deletedWith?: Urn;
  /** It had `deleteBeforeReplace: false`, so its delete goes last. */
  createFirst?: boolean;
  /** Once it is no longer declared, it goes before the creates of its provider. */
  deleteFirst?: boolean;
  /** Set on a provider instance: the settings that came from ephemeral resources, and that `inputs` lacks. */
  unstored?: string[];
  ignoreChanges?: string[];
  replaceOnChanges?: string[];
  additionalSecretOutputs?: string[];
  timeouts?: Timeouts;
  hooks?: Hooks;
  retry?: Retry;
  replaceWith?: Urn[];
  replacementTrigger?: Value;
  /** The program's option `import`, for Pulumi, which imports anew where its state lacks it. It may be a password. */
  importId?: string;
  hideDiffs?: string[];
  /** Set on an object that was replaced and awaits its delete: the keys of the objects that used it at the time. */
  retired?: { usedBy: number[] };
  /** Set when the object no longer exists: it was deleted for a replacement, or a read did not find it. */
  absent?: "replacing" | "vanished";
}

/** A change that a provider was asked for, and whose result is not yet recorded. */
export interface Intent {
  operation: "create" | "update" | "delete";
  /** The object as it stood, with any new dependencies; for a create, as it was asked for. Its key names the intent. */
  resource: ResourceState;
  /** The run that began it, if that run left it in a journal. Two attempts at one create can have the same key. */
  run?: string;
}

/** All that is recorded of a stack's resources. Stack outputs are the outputs of its root resource. */
export interface StackState {
  /** In no particular order. */
  resources: ResourceState[];
  intents: Intent[];
}

/** Digests of what produced a state. */
export interface Stamp {
  program?: string;
  config?: string;
}
