/**
 * `cairn/policy`: rules that every plan must keep.
 *
 *     export default definePolicy({
 *       name: "keep-databases",
 *       resource({ type, action }, report) {
 *         if (type.endsWith(":DbInstance") && action === "delete") report("a database would be deleted");
 *       },
 *     });
 */
import { UNKNOWN_TEXT } from "../model/report.ts";
import { SdkError } from "./errors.ts";
import type { Untyped } from "./input-types.ts";

export type PolicyAction =
  "create" | "update" | "replace" | "delete" | "import" | "forget" | "same" | "deferred" | "skipped";

export interface PolicyResource {
  urn: string;
  /** The token, such as `aws:index/securityGroup:SecurityGroup`. */
  type: string;
  /** Such as `aws_security_group`, for the resources of a Terraform provider. */
  terraformType?: string;
  name: string;
  action: PolicyAction;
  /** The URN of its provider instance. */
  provider?: string;
  parent?: string;
  /** The whole object, in a program's names and with its secrets in plain. Null where there is none. */
  before: Record<string, Untyped> | null;
  after: Record<string, Untyped> | null;
}

export interface Policy {
  name: string;
  /** A violation of a `warning` is shown, and stops nothing. By default, `error`. */
  level?: "error" | "warning";
  /** Is asked of each resource, changed or not. */
  resource?(resource: PolicyResource, report: (message: string) => void): unknown;
  /** Is asked once a round, with all the resources. A report may name the one that it is about. */
  plan?(resources: readonly PolicyResource[], report: (message: string, about?: { urn: string }) => void): unknown;
}

export interface Violation {
  policy: string;
  level: "error" | "warning";
  message: string;
  urn?: string;
}

/** What stands in `after` for a value that only applying can tell. The policy is asked again once an input is known. */
export const unknown: string = UNKNOWN_TEXT;

export function isUnknown(value: unknown): boolean {
  return value === unknown;
}

/** @throws `policy_failed` if it is not a policy, so that a misspelled rule never counts as a pass. */
export function definePolicy(policy: Policy): Policy {
  const refuse = (cause: string): never => {
    const hint = 'Write it like definePolicy({ name: "…", resource(resource, report) { … } }).';
    throw new SdkError({ code: "policy_failed", message: `a policy ${cause}`, hint });
  };
  if (typeof policy?.name !== "string" || policy.name === "") refuse("needs a name");
  const { name, level = "error", resource, plan } = policy;
  const stray = Object.keys(policy).find((key) => !["name", "description", "level", "resource", "plan"].includes(key));
  if (stray) refuse(`has no key ${stray}, as ${JSON.stringify(name)} has`);
  if (level !== "error" && level !== "warning")
    refuse(`has the level "error" or "warning", unlike ${JSON.stringify(name)}`);
  if (!(resource || plan) || [resource, plan].some((rule) => rule !== undefined && typeof rule !== "function"))
    refuse(`needs the function resource or plan, which ${JSON.stringify(name)} lacks`);
  return policy;
}

/**
 * A policy's violations, for its tests. What a resource leaves out is filled in as for a create.
 *
 *     expect(await checkPolicy(policy, [{ type: "aws:index/dbInstance:DbInstance", action: "delete" }])).toHaveLength(1);
 */
export function checkPolicy(policy: Policy, resources: Partial<PolicyResource>[]): Promise<Violation[]> {
  const whole = resources.map(({ type = "test:index:Resource", name = "test", ...rest }): PolicyResource => {
    const urn = `urn:pulumi:test::test::${type}::${name}`;
    return { urn, type, name, action: "create", before: null, after: null, ...rest };
  });
  return violationsOf(definePolicy(policy), whole, whole);
}

/** @internal Asks `resource` of those that are new, and `plan` of all. `asking` is told of each resource first. */
export async function violationsOf(
  policy: Policy,
  news: readonly PolicyResource[],
  all: readonly PolicyResource[],
  asking: (urn: string | undefined) => void = () => {},
): Promise<Violation[]> {
  const { name, level = "error" } = policy;
  const found: Violation[] = [];
  for (const resource of policy.resource ? news : []) {
    const { urn } = resource;
    asking(urn);
    const result = policy.resource?.(resource, (message) =>
      found.push({ policy: name, level, message: String(message), urn }),
    );
    if (result !== undefined) await result;
  }
  asking(undefined);
  await policy.plan?.(all, (message, about) =>
    found.push({ policy: name, level, message: String(message), urn: about?.urn }),
  );
  return found;
}
