import { type PackagedKind, PROVIDER_KINDS } from "../model/provider-kinds.ts";
import type { ProviderOrigin } from "../model/resource.ts";
import { sha256 } from "../model/sha256.ts";
import {
  DEFAULT_REGISTRY,
  formatAddress,
  type ProviderSpec,
  parseAddress,
  type TerraformAddress,
} from "../project/provider-spec.ts";
import { contentHash, type Hash } from "./hashes.ts";
import { type Platform, THIS_PLATFORM } from "./platform.ts";
import type { Contents } from "./unpack.ts";

/** A provider that comes in a package. `version` is a constraint, and for a Pulumi plugin one version. */
export type Requirement = Extract<ProviderSpec, { kind: PackagedKind }> & { pkg: string };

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

/** What state records. */
export function originOf(requirement: Requirement, version: string | undefined): ProviderOrigin {
  const source = LAYOUTS[requirement.kind].recordedSource(requirement);
  return { kind: requirement.kind, source, ...(version !== undefined && { version }) };
}

/** How a kind's packages are named and filed. A folder is a list of names. */
interface Layout {
  /** The source as state records it. */
  recordedSource(requirement: Requirement): string;
  executable(requirement: Requirement): string;
  /** What follows the executable's name in that of an archive. */
  archiveSuffix(version: string, platform: Platform): string;
  cacheFolder(requirement: Requirement): string[];
  mirrorFolder(requirement: Requirement): string[];
  /** Where under `mirrorFolder` an unpacked package goes. Undefined if a mirror needs the archive. */
  unpackedFolder(requirement: Requirement, version: string, platform: Platform): string[] | undefined;
  /** The hashes that a package has besides those of its archive and its files. `executable` is a path in it. */
  otherHashes(contents: Contents, executable: string): Hash[];
  /** Whether a mirror has JSON documents that list the versions and their hashes. */
  indexed: boolean;
}

const registryFolder = (requirement: Requirement): string[] => {
  const { host, namespace, type } = addressOf(requirement);
  return [host, namespace, type];
};

export const LAYOUTS: Record<PackagedKind, Layout> = {
  terraform: {
    // Moving between the public registries does not make it another provider.
    recordedSource(requirement) {
      const address = addressOf(requirement);
      const isPublic = PUBLIC_REGISTRIES.includes(address.host);
      return isPublic ? formatAddress({ ...address, host: DEFAULT_REGISTRY }) : requirement.source;
    },
    executable: (requirement) => `terraform-provider-${addressOf(requirement).type}`,
    archiveSuffix: (version, platform) => `_${version}_${platform}.zip`,
    cacheFolder: (requirement) => registryFolder(requirement).map((name) => name.replace(":", "_")),
    mirrorFolder: registryFolder,
    unpackedFolder: (_, version, platform) => [version, platform],
    // Terraform counts a zip's directories as empty files, so such a package has another hash while it is packed.
    otherHashes({ digests, directories }) {
      const asFiles = directories.map((name) => [name, sha256("")] as const);
      return asFiles.length > 0 ? [contentHash(new Map([...digests, ...asFiles]))] : [];
    },
    indexed: true,
  },
  pulumi: {
    recordedSource: ({ source }) => source,
    executable: ({ source }) => `pulumi-resource-${source}`,
    archiveSuffix: (version, platform) => `-v${version}-${platform.replace("_", "-")}.tar.gz`,
    cacheFolder: ({ source }) => ["_pulumi", source],
    mirrorFolder: () => [],
    // The folder's name has no platform in it, so it stands for this machine's.
    unpackedFolder: (requirement, version, platform) =>
      platform === THIS_PLATFORM ? [`${executableName(requirement)}-v${version}`] : undefined,
    // A plugin may be installed as its executable alone.
    otherHashes: ({ digests }, executable) => [`exe:${digests.get(executable)}`],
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
