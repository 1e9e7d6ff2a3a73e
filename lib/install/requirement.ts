import type { ProviderOrigin } from "../model/resource.ts";
import {
  DEFAULT_REGISTRY,
  formatAddress,
  type ProviderSpec,
  parseAddress,
  type TerraformAddress,
} from "../project/provider-spec.ts";
import type { Platform } from "./platform.ts";

/** A provider that comes in a package. `version` is a constraint, and for a Pulumi plugin one version. */
export type Requirement = Exclude<ProviderSpec, { kind: "typescript" }> & { pkg: string };

/** The two public registries carry the same providers. */
export const PUBLIC_REGISTRIES = [DEFAULT_REGISTRY, "registry.terraform.io"];

export function addressOf({ source }: Requirement): TerraformAddress {
  return parseAddress(source) ?? { host: DEFAULT_REGISTRY, namespace: "hashicorp", type: source };
}

/** The source as the project file and the lock file spell it. */
export function sourceOf({ kind, source }: Pick<Requirement, "kind" | "source">): string {
  return kind === "pulumi" ? `pulumi:${source}` : source;
}

/** `hashicorp/random ~> 3.9`, for messages. */
export function describe(requirement: Requirement, version: string | undefined = requirement.version): string {
  return version ? `${sourceOf(requirement)} ${version}` : sourceOf(requirement);
}

/** What state records. Moving between the public registries does not make it another provider. */
export function originOf(requirement: Requirement, version: string | undefined): ProviderOrigin {
  const address = requirement.kind === "terraform" ? addressOf(requirement) : undefined;
  const isPublic = address && PUBLIC_REGISTRIES.includes(address.host);
  const source = isPublic ? formatAddress({ ...address, host: DEFAULT_REGISTRY }) : requirement.source;
  return { kind: requirement.kind, source, ...(version !== undefined && { version }) };
}

/** How the name of the executable starts. */
export function executableName(requirement: Requirement): string {
  return requirement.kind === "pulumi"
    ? `pulumi-resource-${requirement.source}`
    : `terraform-provider-${addressOf(requirement).type}`;
}

/** The name under which the provider's publisher offers an archive. */
export function archiveName(requirement: Requirement, version: string, platform: Platform): string {
  return requirement.kind === "pulumi"
    ? `${executableName(requirement)}-v${version}-${platform.replace("_", "-")}.tar.gz`
    : `${executableName(requirement)}_${version}_${platform}.zip`;
}
