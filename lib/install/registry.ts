import { CairnError } from "../model/errors.ts";
import type { PropertyMap } from "../model/value.ts";
import { DEFAULT_REGISTRY } from "../project/provider-spec.ts";
import { isVersion } from "../project/versions.ts";
import { isHash } from "./hashes.ts";
import { HttpClient, invalidAnswer, linkFrom, shown, type Transfer } from "./http.ts";
import { mergeHashes, type PlatformHashes } from "./lock-file.ts";
import { verifySignature } from "./openpgp.ts";
import { isPlatform, type Platform } from "./platform.ts";
import { type Listed, listIn, mapIn, notForPlatform, notFound, type Release, type Remote, textsIn } from "./remote.ts";
import { addressOf, describe, type Requirement } from "./requirement.ts";

/** A provider at the registry that its address names, over Terraform's provider registry protocol. */
export class Registry implements Remote {
  readonly name: string;
  readonly client: HttpClient;
  readonly #requirement: Requirement;
  readonly #transfer: Transfer;
  #base: Promise<URL> | undefined;
  #listing: Promise<PropertyMap[]> | undefined;

  constructor(requirement: Requirement, transfer: Transfer) {
    this.name = addressOf(requirement).host;
    this.client = new HttpClient(new URL(`https://${this.name}/`), transfer);
    this.#requirement = requirement;
    this.#transfer = transfer;
  }

  async versions(): Promise<Listed[]> {
    return (await this.#list())
      .map((item) => ({ version: String(item.version), usable: speaksKnownProtocol(item) }))
      .filter(({ version }) => isVersion(version));
  }

  async release(version: string, platform: Platform): Promise<Release> {
    const what = describe(this.#requirement, version);
    const answer = await this.client.json(await this.#url(`${version}/download/${platform.replace("_", "/")}`));
    if (!answer) {
      const listed = (await this.#list()).find((item) => item.version === version);
      if (!listed) throw notFound({ ...this.#requirement, version }, this.name);
      const offered = listIn(listed.platforms).map((item) => `${mapIn(item).os}_${mapIn(item).arch}`);
      throw notForPlatform(what, this.name, platform, offered);
    }
    const { body, url } = answer;
    if (!speaksKnownProtocol(body)) {
      throw new CairnError({
        code: "provider_incompatible",
        message: `${what} speaks plugin protocol ${textsIn(body.protocols).join(" and ")}, and Cairn speaks 5 and 6`,
        hint: "Choose another version of the provider.",
      });
    }
    if (`${body.os}_${body.arch}` !== platform)
      throw notForPlatform(what, this.name, platform, [`${body.os}_${body.arch}`]);
    const checksums = await this.#document(linkFrom(url, body.shasums_url));
    const signer = await this.#signer(what, answer, checksums);
    const signed = parseChecksums(checksums.toString());
    const own = signed.get(String(body.filename));
    if (own === undefined || own !== `zh:${String(body.shasum).toLowerCase()}`) {
      throw new CairnError({
        code: "hash_mismatch",
        message: `hash mismatch: the checksum that ${this.name} gives for ${what} is not the one in its signed list`,
      });
    }
    const hashes = mergeHashes(byPlatform(signed), contentHashes(body, byPlatform(signed)));
    hashes.set(platform, [own, ...(hashes.get(platform) ?? []).filter((hash) => hash.startsWith("h1:"))]);
    return { url: linkFrom(url, body.download_url), hashes, signer };
  }

  async #signer(
    what: string,
    { body, url }: { body: PropertyMap; url: URL },
    checksums: Buffer,
  ): Promise<string | undefined> {
    const keys = textsIn(listIn(mapIn(body.signing_keys).gpg_public_keys).map((key) => mapIn(key).ascii_armor ?? null));
    // OpenTofu's registry lists providers whose authors gave it no key.
    if (keys.length === 0 && this.name === DEFAULT_REGISTRY) {
      const message = `${what} is not signed: ${this.name} has no key for it, so only its checksum is verified`;
      this.#transfer.emit({ event: "log", severity: "warning", message });
      return undefined;
    }
    const signature = await this.#document(linkFrom(url, body.shasums_signature_url));
    const verdict = await verifySignature(checksums, signature, keys);
    if ("signer" in verdict) {
      const message = `${what} was signed after the copy of the key ${verdict.signer} at ${this.name} had expired`;
      if (verdict.late) this.#transfer.emit({ event: "log", severity: "warning", message });
      return verdict.signer;
    }
    throw new CairnError({
      code: "invalid_signature",
      message: `the signature of ${what} from ${this.name} does not verify: ${verdict.fault}`,
      hint: "Nothing was installed. Tell the provider's publisher.",
    });
  }

  async #document(url: URL): Promise<Buffer> {
    const answer = await this.client.bytes(url);
    if (!answer) throw invalidAnswer(url, "the server answered 404");
    return answer.bytes;
  }

  #list(): Promise<PropertyMap[]> {
    this.#listing ??= (async () => {
      const answer = await this.client.json(await this.#url("versions"));
      if (!answer) throw notFound(this.#requirement, this.name);
      for (const warning of textsIn(answer.body.warnings)) {
        this.#transfer.emit({ event: "log", severity: "warning", message: `${this.name} says: ${warning}` });
      }
      return listIn(answer.body.versions).map(mapIn);
    })();
    return this.#listing;
  }

  async #url(path: string): Promise<URL> {
    const { namespace, type } = addressOf(this.#requirement);
    this.#base ??= this.#discover();
    return new URL(`${namespace}/${type}/${path}`, await this.#base);
  }

  async #discover(): Promise<URL> {
    const base = await discoverService(this.client, this.name, "providers.v1");
    if (base) return base;
    throw new CairnError({ code: "provider_not_found", message: `${this.name} is not a provider registry` });
  }
}

/** Where a host offers a service, if it does. The client's credential goes there too. */
export async function discoverService(client: HttpClient, host: string, name: string): Promise<URL | undefined> {
  const answer = await client.json(new URL(`https://${host}/.well-known/terraform.json`));
  const service = answer?.body[name];
  if (!answer || service === undefined) return undefined;
  const base = linkFrom(answer.url, service);
  if (base.protocol !== "https:") throw invalidAnswer(answer.url, `${shown(base)} is not an HTTPS address`);
  if (!base.pathname.endsWith("/")) base.pathname += "/";
  client.trust(base);
  return base;
}

function speaksKnownProtocol(item: PropertyMap): boolean {
  const protocols = textsIn(item.protocols);
  return protocols.length === 0 || protocols.some((protocol) => /^[56](\.|$)/.test(protocol));
}

/** The output of `sha256sum`, as hashes by file name. */
function parseChecksums(text: string): Map<string, string> {
  const lines = text.matchAll(/^([0-9a-fA-F]{64})[ \t]+\*?(\S+)/gm);
  return new Map(Array.from(lines, ([, digest = "", name = ""]) => [name, `zh:${digest.toLowerCase()}`]));
}

function byPlatform(signed: Map<string, string>): PlatformHashes {
  const hashes: PlatformHashes = new Map();
  for (const [name, hash] of signed) {
    const platform = /_([^_]+_[^_]+)\.zip$/.exec(name)?.[1];
    if (platform !== undefined && isPlatform(platform)) hashes.set(platform, [hash]);
  }
  return hashes;
}

/** OpenTofu's registry also tells the hash of each archive's content, with which an unpacked copy is verified. */
function contentHashes(body: PropertyMap, signed: PlatformHashes): PlatformHashes {
  const packages = Object.entries(mapIn(body.packages)).filter(([platform]) => signed.has(platform));
  const isContent = (hash: string): boolean => isHash(hash) && hash.startsWith("h1:");
  return new Map(packages.map(([platform, item]) => [platform, textsIn(mapIn(item).hashes).filter(isContent)]));
}
