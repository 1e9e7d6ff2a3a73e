import { CairnError } from "../model/errors.ts";
import { parseJson } from "../project/json.ts";
import { isVersion } from "../project/versions.ts";
import { HttpClient, invalidAnswer, shown, type Transfer } from "./http.ts";
import type { RegistrySource } from "./module-source.ts";
import { discoverService } from "./registry.ts";
import { listIn, mapIn } from "./remote.ts";

/**
 * The source that a registry's download address, or a plain URL, leads to.
 * @throws `invalid_answer`
 */
export async function followPointer(client: HttpClient, url: URL): Promise<string> {
  const answer = await client.reply(url);
  if (!answer) throw invalidAnswer(url, "the server answered 404");
  const body = answer.bytes.toString();
  const tag = body.match(/<meta\s[^<>]*>/gi)?.find((each) => /\bname=["']?terraform-get\b/i.test(each));
  const location =
    answer.headers.get("x-terraform-get") ??
    (body.trimStart().startsWith("{")
      ? mapIn(parseJson(body, shown(url))).location
      : /\bcontent=(["'])(.*?)\1/is.exec(tag ?? "")?.[2]?.replaceAll("&amp;", "&"));
  if (typeof location !== "string" || location === "")
    throw invalidAnswer(url, "it is not an archive, and does not say where the module is");
  return /^\.{0,2}\//.test(location) ? new URL(location, answer.url).href : location;
}

/** A module at the registry that its address names, over Terraform's module registry protocol. */
export class ModuleRegistry {
  readonly client: HttpClient;
  readonly #source: RegistrySource;
  #base: Promise<URL | undefined> | undefined;

  constructor(source: RegistrySource, transfer: Transfer) {
    this.client = new HttpClient(new URL(`https://${source.host}/`), transfer);
    this.#source = source;
  }

  /** Each version, with the registry's own spelling of it, such as `v1.0.0`. @throws `module_not_found` */
  async versions(): Promise<Map<string, string>> {
    const answer = await this.client.json(await this.#url("versions"));
    if (!answer) {
      throw new CairnError({
        code: "module_not_found",
        message: `${this.#source.host} does not have the module ${this.#source.path}`,
        hint: 'Check the spelling of its source. A local path starts with "./", and a private module may need a token.',
      });
    }
    const listed = listIn(mapIn(listIn(answer.body.modules)[0]).versions).map((item) => String(mapIn(item).version));
    return new Map(
      listed.map((text): [string, string] => [text.replace(/^v/, ""), text]).filter(([version]) => isVersion(version)),
    );
  }

  async location(version: string): Promise<string> {
    return followPointer(this.client, await this.#url(`${version}/download`));
  }

  async #url(path: string): Promise<URL> {
    this.#base ??= discoverService(this.client, this.#source.host, "modules.v1");
    const base = await this.#base;
    if (!base)
      throw new CairnError({ code: "module_not_found", message: `${this.#source.host} is not a module registry` });
    return new URL(`${this.#source.path}/${path}`, base);
  }
}
