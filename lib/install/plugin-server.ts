import { CairnError, codeOf } from "../model/errors.ts";
import { HttpClient, shown, type Transfer } from "./http.ts";
import type { PlatformHashes } from "./lock-file.ts";
import type { Platform } from "./platform.ts";
import type { Listed, Release, Remote } from "./remote.ts";
import { archiveName, type Requirement } from "./requirement.ts";

/** A Pulumi plugin's archives: plain files under its download URL, or at the top of a mirror. */
export class PluginServer implements Remote {
  readonly name: string;
  readonly client: HttpClient;
  readonly #requirement: Requirement;
  readonly #mirror: URL | undefined;

  constructor(mirror: URL | undefined, requirement: Requirement, transfer: Transfer) {
    this.#requirement = requirement;
    this.#mirror = mirror;
    const base = mirror ?? pluginBase(requirement, requirement.version ?? "", "linux_amd64");
    this.name = mirror ? `the mirror ${shown(mirror)}` : base.host;
    this.client = new HttpClient(base, transfer);
  }

  async versions(): Promise<Listed[]> {
    const { source, version } = this.#requirement;
    if (version !== undefined) return [{ version, usable: true }];
    throw new CairnError({
      code: "version_required",
      message: `the plugin ${source} needs a version to be downloaded`,
      hint: `Run "cairn provider add pulumi:${source}@VERSION", with the version of its npm package.`,
    });
  }

  async release(version: string, platform: Platform): Promise<Release> {
    const base = this.#mirror ?? pluginBase(this.#requirement, version, platform);
    const hashes: PlatformHashes = new Map();
    // Pulumi's releases come with this list. Most hold SHA-1 sums, which are of no use here.
    const list = await this.client.bytes(new URL(checksumsName(this.#requirement, version), base)).catch((error) => {
      if (codeOf(error) === "unauthorized") return undefined;
      throw error;
    });
    const lines = String(list?.bytes ?? "").matchAll(
      /^([0-9a-f]{64})[ \t]+\*?(\S+-([a-z]+)-([a-z0-9]+)\.tar\.gz)\r?$/gm,
    );
    for (const [, digest, name, os, arch] of lines) {
      if (name === archiveName(this.#requirement, version, `${os}_${arch}`))
        hashes.set(`${os}_${arch}`, [`zh:${digest}`]);
    }
    return { url: new URL(archiveName(this.#requirement, version, platform), base), hashes };
  }
}

function checksumsName({ source }: Requirement, version: string): string {
  return `pulumi-${source}_${version}_checksums.txt`;
}

/**
 * The directory of a plugin's archives, from a `pluginDownloadURL` in Pulumi's notation. By default it is the
 * plugin's release under Pulumi's organization on GitHub.
 * @throws `invalid_url`
 */
function pluginBase(requirement: Requirement, version: string, platform: Platform): URL {
  const name = requirement.source;
  const written = (requirement.kind === "pulumi" && requirement.url) || "github://api.github.com/pulumi";
  const [os, arch] = platform.split("_");
  const values: Record<string, string | undefined> = { NAME: name, VERSION: version, OS: os, ARCH: arch };
  const text = written
    .replace(/\$\{(NAME|VERSION|OS|ARCH)\}/g, (_, key: string) => values[key] ?? "")
    .replace(/\/*$/, "/")
    .replace(
      /^github:\/\/(?:api\.)?([^/]+)\/([^/]+)\/(?:([^/]+)\/)?$/,
      (_, host: string, owner: string, repository = `pulumi-${name}`) =>
        `https://${host}/${owner}/${repository}/releases/download/v${version}/`,
    );
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search) return url;
  throw new CairnError({
    code: "invalid_url",
    message: `the download URL of the plugin ${name} must be an https://, http:// or github:// address, with no login or query`,
    hint: "A token goes in CAIRN_TOKEN_<host>.",
  });
}
