import { CairnError } from "../model/errors.ts";
import type { PropertyMap } from "../model/value.ts";
import { isVersion } from "../project/versions.ts";
import { isHash } from "./hashes.ts";
import { HttpClient, linkFrom, shown, type Transfer } from "./http.ts";
import type { PlatformHashes } from "./lock-file.ts";
import { isPlatform, type Platform } from "./platform.ts";
import { type Listed, mapIn, notForPlatform, notFound, type Release, type Remote, textsIn } from "./remote.ts";
import { addressOf, describe, PUBLIC_REGISTRIES, type Requirement } from "./requirement.ts";

/** A provider on a server that speaks Terraform's network mirror protocol. */
export class NetworkMirror implements Remote {
  readonly name: string;
  readonly client: HttpClient;
  readonly #base: URL;
  readonly #requirement: Requirement;

  /** The path of `base` ends with a slash. */
  constructor(base: URL, requirement: Requirement, transfer: Transfer) {
    this.name = `the mirror ${shown(base)}`;
    this.client = new HttpClient(base, transfer);
    this.#base = base;
    this.#requirement = requirement;
  }

  async versions(): Promise<Listed[]> {
    const answer = await this.#document("index.json");
    if (!answer) throw notFound(this.#requirement, this.name);
    return Object.keys(mapIn(answer.body.versions))
      .filter(isVersion)
      .map((version) => ({ version, usable: true }));
  }

  async release(version: string, platform: Platform): Promise<Release> {
    const answer = await this.#document(`${version}.json`);
    if (!answer) throw notFound({ ...this.#requirement, version }, this.name);
    const hashes = listedHashes(answer.body);
    if (!hashes.has(platform)) {
      throw notForPlatform(describe(this.#requirement, version), this.name, platform, [...hashes.keys()]);
    }
    return { url: linkFrom(answer.url, mapIn(mapIn(answer.body.archives)[platform]).url), hashes };
  }

  /** A mirror that Terraform made files a public provider under Terraform's registry, and OpenTofu under its own. */
  async #document(name: string): Promise<{ body: PropertyMap; url: URL } | undefined> {
    const { host, namespace, type } = addressOf(this.#requirement);
    let refusal: CairnError | undefined;
    for (const folder of new Set([host, ...(PUBLIC_REGISTRIES.includes(host) ? PUBLIC_REGISTRIES : [])])) {
      try {
        const answer = await this.client.json(new URL(`./${folder}/${namespace}/${type}/${name}`, this.#base));
        if (answer) return answer;
      } catch (error) {
        // A bucket that may be read but not listed answers 403 for a file that it lacks.
        if (!(error instanceof CairnError && error.problems[0]?.code === "unauthorized")) throw error;
        refusal ??= error;
      }
    }
    if (refusal) throw refusal;
    return undefined;
  }
}

/** The hashes in a mirror's document for one version. A platform may be listed with none. */
export function listedHashes(document: PropertyMap): PlatformHashes {
  const archives = Object.entries(mapIn(document.archives)).filter(([platform]) => isPlatform(platform));
  return new Map(archives.map(([platform, archive]) => [platform, textsIn(mapIn(archive).hashes).filter(isHash)]));
}
