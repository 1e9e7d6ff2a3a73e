/** The `source` of a module that is not at a local path, in the spellings that Terraform takes. */
import { isAbsolute, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { CairnError } from "../model/errors.ts";
import { sha256 } from "../model/sha256.ts";
import { DEFAULT_REGISTRY } from "../project/provider-spec.ts";
import { PUBLIC_REGISTRIES } from "./requirement.ts";

export interface RegistrySource {
  kind: "registry";
  host: string;
  /** `NAMESPACE/NAME/SYSTEM`. */
  path: string;
}

export interface GitSource {
  kind: "git";
  remote: string;
  ref: string | undefined;
}

export interface ArchiveSource {
  kind: "archive";
  url: URL;
  format: "zip" | "tar";
  /** `ALGORITHM:HEX`, or the digits alone. */
  checksum: string | undefined;
}

export type PackageSource =
  | RegistrySource
  | GitSource
  | ArchiveSource
  /** A URL that answers with the package's real source. */
  | { kind: "pointer"; url: URL }
  | { kind: "directory"; path: string };

export interface ModuleAddress {
  from: PackageSource;
  /** The module's directory in the package; empty for its top. It may hold `*`. */
  subdir: string;
  /** Names the package in the lock file, in mirrors and in messages. It holds no credential. */
  id: string;
}

const REGISTRY = /^(?:([^/]+[.:][^/]+|localhost)\/)?([\dA-Za-z][\w-]*\/[\dA-Za-z][\w-]*\/[\da-z]+)$/;
const FORGE = /^((?:github\.com|bitbucket\.org|gitlab\.com)\/[^/]+\/[^/]+?)(?:\.git)?(?:\/(.*))?$/;
const SCP_FORM = /^[\w.-]+@[\w.-]+:/;
const ARCHIVE = /\.(zip|tgz|tar\.gz|tar|tbz2|txz|tar\.(?:bz2|xz|zst))$/;
const HINT = "A source is ./PATH, NAMESPACE/NAME/SYSTEM, git::URL, github.com/OWNER/REPOSITORY, or an archive's URL.";

/** Without a login or a query, which may hold a key. */
export function redacted(source: string): string {
  return source.replace(/\?.*/s, "").replace(/(?<=\/\/)[^/]*@/, "");
}

export function invalidModule(source: string, fault: string, hint?: string): CairnError {
  return new CairnError({ code: "invalid_module", message: `the module ${redacted(source)} ${fault}`, hint });
}

function gitSource(source: string, remote: string, query: URLSearchParams): Omit<ModuleAddress, "subdir"> {
  const ref = query.get("ref") || undefined;
  const [other] = [...query.keys()].filter((key) => key !== "ref" && key !== "depth");
  if (other !== undefined) {
    const hint = other === "sshkey" ? "Give the key to ssh-agent, or name it in GIT_SSH_COMMAND." : undefined;
    throw invalidModule(source, `has the parameter "${other}", which is not supported`, hint);
  }
  if (!/^(?:(?:https?|ssh|git|file):\/\/|\/)/.test(remote) && !SCP_FORM.test(remote))
    throw invalidModule(source, "is not a git address");
  if (ref !== undefined && /^[-+]|[\s:]/.test(ref)) throw invalidModule(source, "has a ref that git does not allow");
  // Terraform reads git@host:path as ssh://git@host/path.
  const named = redacted(remote.replace(/^[\w.-]+@([\w.-]+):\/?/, "ssh://$1/")).replace(/\.git$/, "");
  return { from: { kind: "git", remote, ref }, id: `git::${named}${ref === undefined ? "" : `?ref=${ref}`}` };
}

function httpSource(
  source: string,
  text: string,
  query: URLSearchParams,
  rawQuery: string,
): Omit<ModuleAddress, "subdir"> {
  if (!URL.canParse(text)) throw invalidModule(source, "is not a valid URL");
  const url = new URL(text);
  // The rest of the query stays as it is spelled, since it may be signed.
  url.search = rawQuery
    .split("&")
    .filter((pair) => !/^(?:archive|checksum)=/.test(pair))
    .join("&");
  const format = query.get("archive") ?? ARCHIVE.exec(url.pathname)?.[1];
  const id = redacted(text) + (url.search ? `#${sha256(url.search).slice(0, 16)}` : "");
  if (format === undefined) return { from: { kind: "pointer", url }, id };
  if (!/^(?:zip|tgz|tar\.gz|tar)$/.test(format))
    throw invalidModule(source, `is a ${format} archive, and only zip, tar and tar.gz are supported`);
  return {
    from: {
      kind: "archive",
      url,
      format: format === "zip" ? "zip" : "tar",
      checksum: query.get("checksum") ?? undefined,
    },
    id,
  };
}

/** @throws `invalid_module` */
export function parseModuleSource(source: string): ModuleAddress {
  const [, getter, rest = "", rawQuery = ""] = /^(?:([a-z\d]+)::)?([^?]*)(?:\?(.*))?$/s.exec(source) ?? [];
  const [, address = rest, inner = ""] = /^(.*?[^:/])\/\/(.*)$/s.exec(rest) ?? [];
  const [, repository, inRepository = ""] = FORGE.exec(address) ?? [];
  const subdir = posix.join(".", inRepository, inner).replace(/^\.$|\/$/, "");
  if (/^\.\.(?:\/|$)/.test(subdir)) throw invalidModule(source, "names a directory outside its package");
  const query = new URLSearchParams(rawQuery);
  const [, host = DEFAULT_REGISTRY, path] = REGISTRY.exec(address) ?? [];
  if (repository && (getter ?? "git") === "git")
    return { ...gitSource(source, `https://${repository}.git`, query), subdir };
  if (getter === "git" || (!getter && SCP_FORM.test(address))) return { ...gitSource(source, address, query), subdir };
  if (/^(?:https?)?$/.test(getter ?? "") && /^https?:\/\//.test(address))
    return { ...httpSource(source, address, query, rawQuery), subdir };
  if (!getter && path && !rawQuery) {
    const from = { kind: "registry", host: host.toLowerCase(), path } as const;
    return { from, subdir, id: PUBLIC_REGISTRIES.includes(from.host) ? path : `${from.host}/${path}` };
  }
  if ((getter ?? "file") === "file" && (isAbsolute(address) || address.startsWith("file:///")))
    return {
      from: { kind: "directory", path: isAbsolute(address) ? address : fileURLToPath(address) },
      subdir,
      id: address,
    };
  const kind = getter ?? /^([a-z\d]+):\/\//.exec(address)?.[1];
  throw invalidModule(source, kind ? `comes from ${kind}, which is not supported` : "is not a valid source", HINT);
}
