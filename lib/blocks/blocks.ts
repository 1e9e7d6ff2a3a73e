/** A module's blocks, decoded as far as that needs no provider's schema and no value of a variable. */
import type { Constraint } from "../hcl/constraint.ts";
import type { Range } from "../hcl/source.ts";
import type { Attribute, Body, Expression, Reference } from "../hcl/syntax.ts";
import type { Value } from "../hcl/value.ts";
import type { Address } from "./address.ts";

/** A block's own body, followed by those of the override files that change it. */
export type Bodies = readonly Body[];

export interface Condition {
  condition: Expression;
  message: Expression;
}

export interface Variable {
  name: string;
  range: Range;
  constraint?: Constraint;
  /** Its default. Without one it is required. */
  fallback?: Value;
  description?: string;
  deprecated?: string;
  sensitive: boolean;
  ephemeral: boolean;
  nullable: boolean;
  validations: Condition[];
}

export interface Output {
  name: string;
  range: Range;
  value: Expression;
  description?: string;
  deprecated?: string;
  sensitive: boolean;
  ephemeral: boolean;
  dependsOn: Reference[];
  preconditions: Condition[];
}

export interface Repetition {
  kind: "count" | "for_each" | "enabled";
  expression: Expression;
}

/** Such as `aws`, `aws.west` or `aws.by_region[each.key]`. */
export interface ProviderUse {
  name: string;
  alias?: string;
  key?: Expression;
  range: Range;
}

/** A `local-exec`, the only kind that Cairn runs. */
export interface Provisioner {
  range: Range;
  when: "create" | "destroy";
  /** `on_failure = continue`. */
  continues: boolean;
  attributes: ReadonlyMap<string, Attribute>;
}

export type Mode = "managed" | "data" | "ephemeral";

export interface IgnoredPath {
  steps: (string | number)[];
  range: Range;
}

export interface Resource {
  mode: Mode;
  type: string;
  name: string;
  /** As a reference spells it: `aws_vpc.main`, `data.aws_ami.base`. */
  key: string;
  range: Range;
  bodies: Bodies;
  repetition?: Repetition;
  provider: ProviderUse;
  dependsOn: Reference[];
  createBeforeDestroy: boolean;
  preventDestroy: boolean;
  /** `destroy = false`. */
  retained: boolean;
  ignoreChanges: IgnoredPath[] | "all";
  replaceTriggeredBy: Expression[];
  preconditions: Condition[];
  postconditions: Condition[];
  provisioners: Provisioner[];
  /** The `check` block that a data source is private to. */
  check?: string;
}

export interface ModuleCall {
  name: string;
  /** Of the source. */
  range: Range;
  source: string;
  version?: string;
  repetition?: Repetition;
  dependsOn: Reference[];
  /** By the child's name for each, such as `aws` or `aws.peer`. */
  providers: Map<string, ProviderUse>;
  inputs: ReadonlyMap<string, Attribute>;
}

export interface ProviderBlock {
  name: string;
  alias?: string;
  range: Range;
  bodies: Bodies;
  repetition?: Repetition;
  /** An empty block only says that the module uses the provider. */
  empty: boolean;
}

export interface ProviderRequirement {
  /** In one spelling for both public registries, such as `hashicorp/aws`. */
  source: string;
  version?: string;
  /** The configurations that the caller must pass. */
  aliases: string[];
}

export interface Move {
  from: Address;
  to: Address;
  range: Range;
}

export interface Removal {
  from: Address;
  destroy: boolean;
  provisioners: Provisioner[];
  range: Range;
}

export interface Import {
  /** The keys may refer to `each`. */
  to: { name: string; key?: Expression }[];
  id: Expression;
  repetition?: Repetition;
  range: Range;
}

export interface Check {
  name: string;
  range: Range;
  assertions: Condition[];
}

/** Something that is accepted and has no effect, which the user is told. */
export interface Notice {
  message: string;
  range: Range;
}

export interface Module {
  variables: Map<string, Variable>;
  locals: Map<string, Attribute>;
  outputs: Map<string, Output>;
  /** Of all modes, by key. */
  resources: Map<string, Resource>;
  calls: Map<string, ModuleCall>;
  /** By `name` or `name.alias`. */
  providers: Map<string, ProviderBlock>;
  /** By local name, for every provider that the module names or implies. */
  requirements: Map<string, ProviderRequirement>;
  moves: Move[];
  removals: Removal[];
  imports: Import[];
  checks: Map<string, Check>;
  /** A `backend` or `cloud` block. */
  backend?: Range;
  notices: Notice[];
  /** The text of each file, in the order of their names. */
  texts: string[];
}

/** The source of `terraform_data` and `terraform_remote_state`, which Cairn serves itself. */
export const BUILT_IN_SOURCE = "terraform.io/builtin/terraform";

export function providerKey({ name, alias }: { name: string; alias?: string }): string {
  return alias === undefined ? name : `${name}.${alias}`;
}
