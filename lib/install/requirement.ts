import { PROVIDER_KINDS } from "../model/provider-kinds.ts";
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
  return PROVIDER_KINDS[kind].sourcePrefix + source;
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

/** How a kind's packages are named and filed. A folder is a list of names. */
interface Layout {
  executable(requirement: Requirement): string;
  /** What follows the executable's name in that of an archive. */
  archiveSuffix(version: string, platform: Platform): string;
  cacheFolder(requirement: Requirement): string[];
  mirrorFolder(requirement: Requirement): string[];
  /** Whether a mirror has JSON documents that list the versions and their hashes. */
  indexed: boolean;
}

const registryFolder = (requirement: Requirement): string[] => {
  const { host, namespace, type } = addressOf(requirement);
  return [host, namespace, type];
};

export const LAYOUTS: Record<Requirement["kind"], Layout> = {
  terraform: {
    executable: (requirement) => `terraform-provider-${addressOf(requirement).type}`,
    archiveSuffix: (version, platform) => `_${version}_${platform}.zip`,
    cacheFolder: (requirement) => registryFolder(requirement).map((name) => name.replace(":", "_")),
    mirrorFolder: registryFolder,
    indexed: true,
  },
  pulumi: {
    executable: ({ source }) => `pulumi-resource-${source}`,
    archiveSuffix: (version, platform) => `-v${version}-${platform.replace("_", "-")}.tar.gz`,
    cacheFolder: ({ source }) => ["_pulumi", source],
    mirrorFolder: () => [],
    indexed: false,
  },
};

/** How the name of the executable starts. */
export function executableName(requirement: Requirement): string {
  return LAYOUTS[requirement.kind].executable(requirement);
}

/** The name under which the provider's publisher offers an archive. */
export function archiveName(requirement: Requirement, version: string, platform: Platform): string {
  return executableName(requirement) + LAYOUTS[requirement.kind].archiveSuffix(version, platform);
}
