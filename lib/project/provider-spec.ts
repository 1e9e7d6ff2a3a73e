import { posix } from "node:path";
import { isVersion, parseConstraint } from "./versions.ts";

export const DEFAULT_REGISTRY = "registry.opentofu.org";

/** A provider as the project file names it. `source` is in the form that state records. */
export type ProviderSpec = ProviderSource & {
  /** The most calls at once to it. */
  parallel?: number;
};

type ProviderSource =
  /** `version` is a constraint. */
  | { kind: "terraform"; source: string; version?: string }
  /** `source` is the plugin's name, and `url` where its archives are. */
  | { kind: "pulumi"; source: string; version?: string; url?: string }
  /** `source` is a path from the project's files, such as `./providers/users.ts`. */
  | { kind: "typescript"; source: string };

export interface TerraformAddress {
  host: string;
  namespace: string;
  type: string;
}

/** Why a provider can't be named so. */
interface SpecFault {
  field: "source" | "version" | "url";
  message: string;
  hint?: string;
}

const PART = /^[a-z0-9](?:[a-z0-9_-]*[a-z0-9])?$/;
const HOST = /^[a-z0-9](?:[a-z0-9.-]*[a-z0-9])?(?::\d{1,5})?$/;
const RESERVED = ["builtin", "pulumi", "cairn"];

/** Reads `random`, `hashicorp/random` or `registry.example.com/acme/thing`. */
export function parseAddress(source: string): TerraformAddress | undefined {
  const [type = "", namespace = "hashicorp", host = DEFAULT_REGISTRY, ...more] = source
    .toLowerCase()
    .split("/")
    .reverse();
  const valid = more.length === 0 && PART.test(type) && PART.test(namespace) && HOST.test(host);
  return valid ? { host: host.replace(/:443$/, ""), namespace, type } : undefined;
}

/** The address without the default registry's name. */
export function formatAddress({ host, namespace, type }: TerraformAddress): string {
  return host === DEFAULT_REGISTRY ? `${namespace}/${type}` : `${host}/${namespace}/${type}`;
}

/** Why a package can't have this name, if it can't. */
export function packageNameFault(name: string): string | undefined {
  if (RESERVED.includes(name)) return `the provider name ${JSON.stringify(name)} is reserved`;
  if (/^[A-Za-z][\w-]{0,99}$/.test(name)) return undefined;
  return `${JSON.stringify(name)} is not a provider name: it starts with a letter, followed by letters, digits, - and _`;
}

export function parseProviderSpec(fields: {
  source: string;
  version?: string;
  url?: string;
}): ProviderSpec | SpecFault {
  const { source, version, url } = fields;
  if (source.startsWith("pulumi:")) return pulumiSpec(source.slice("pulumi:".length), version, url);
  if (url !== undefined) return { field: "url", message: "only a Pulumi plugin takes a url" };
  if (/^\.{0,2}\//.test(source) || /\.[cm]?[jt]s$/.test(source)) {
    if (version !== undefined) return { field: "version", message: "a provider in a file has no version" };
    const path = posix.normalize(source);
    return { kind: "typescript", source: /^(\.\.)?\//.test(path) ? path : `./${path}` };
  }
  const address = parseAddress(source);
  if (!address) {
    return {
      field: "source",
      message: `${JSON.stringify(source)} is not a provider source`,
      hint: "Write NAMESPACE/TYPE, HOST/NAMESPACE/TYPE, pulumi:NAME or ./path/to/provider.ts.",
    };
  }
  if (version !== undefined && !parseConstraint(version)) {
    return {
      field: "version",
      message: `${JSON.stringify(version)} is not a version constraint`,
      hint: 'Write it like "3.9.0", "~> 3.9" or ">= 3.2, < 4.0".',
    };
  }
  return { kind: "terraform", source: formatAddress(address), version };
}

function pulumiSpec(name: string, written?: string, url?: string): ProviderSpec | SpecFault {
  if (!PART.test(name)) return { field: "source", message: `${JSON.stringify(name)} is not the name of a plugin` };
  const version = written?.replace(/^v/, "");
  if (version !== undefined && !isVersion(version)) {
    return { field: "version", message: `a Pulumi plugin takes one exact version, such as 4.18.0, not "${written}"` };
  }
  return { kind: "pulumi", source: name, version, url };
}
