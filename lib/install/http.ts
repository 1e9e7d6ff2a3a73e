import { createHash } from "node:crypto";
import { closeSync, openSync, writeFileSync } from "node:fs";
import { unescape as percentDecode } from "node:querystring";
import { CairnError } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import { isMap, type PropertyMap } from "../model/value.ts";
import {
  buffered,
  exchange,
  invalidAnswer,
  limited,
  type Reply,
  type StreamedReply,
  shown,
  throwIfTransient,
  Unreachable,
  withRetries,
} from "../os/http.ts";
import { parseJson } from "../project/json.ts";
import type { Hash } from "./hashes.ts";
import { storedToken } from "./terraform-settings.ts";
import { tokenFor, tokenVariable } from "./tokens.ts";
import { ARCHIVE_LIMITS } from "./unpack.ts";

export { invalidAnswer, linkFrom, shown } from "../os/http.ts";

const PROGRESS_MS = 100;

/** What a download reports to, and what stops it. */
export interface Transfer {
  emit: Emit;
  stop?: AbortSignal;
}

/** Reads from one service, with retries. Its credential goes only to its own origins, also across redirects. */
export class HttpClient {
  /** Where its token comes from, or should. */
  readonly #tokenSource: string;
  readonly #transfer: Transfer;
  readonly #origins: Set<string>;
  readonly #authorization: string | undefined;

  constructor(service: URL, transfer: Transfer) {
    this.#transfer = transfer;
    this.#origins = new Set([service.origin]);
    const fromVariable = tokenFor(service, process.env);
    const stored = fromVariable === undefined ? storedToken(service) : undefined;
    const token = fromVariable ?? stored?.token;
    this.#tokenSource = stored ? `the credentials in ${stored.file}` : tokenVariable(service);
    if (token !== undefined && !/^[ -~]+$/.test(token)) {
      const message = `there is a character that a token can't have in ${this.#tokenSource}`;
      throw new CairnError({ code: "invalid_token", message });
    }
    // Unlike decodeURIComponent, this takes a password that holds a bare %.
    const login = service.username && percentDecode(`${service.username}:${service.password}`);
    const basic = login ? `Basic ${Buffer.from(login).toString("base64")}` : undefined;
    this.#authorization = basic ?? (token && `Bearer ${token}`);
  }

  /** Sends the credential there too: the service itself named it as its own. */
  trust(url: URL): void {
    this.#origins.add(url.origin);
  }

  trusts(url: URL): boolean {
    return this.#origins.has(url.origin);
  }

  /** Like {@link bytes}, with the headers, and for an answer that may have no body. */
  reply(url: URL): Promise<Reply | undefined> {
    return this.#get(url, buffered, [200, 204]);
  }

  /** Undefined for 404. `url` is where the answer came from, against which its links resolve. */
  bytes(url: URL): Promise<{ bytes: Buffer; url: URL } | undefined> {
    return this.#get(url, buffered);
  }

  /** Like {@link bytes}, for a JSON object. */
  async json(url: URL): Promise<{ body: PropertyMap; url: URL } | undefined> {
    const answer = await this.bytes(url);
    if (!answer) return undefined;
    const body = parseJson(answer.bytes.toString(), shown(url));
    if (isMap(body)) return { body, url: answer.url };
    throw invalidAnswer(url, "it is not a JSON object");
  }

  /** Saves to a file, with progress under `name`. Gives the `zh:` hash, or undefined for 404. */
  download(url: URL, path: string, name: string): Promise<Hash | undefined> {
    return this.#get(url, async (reply) => {
      const hash = createHash("sha256");
      const fd = openSync(path, "w");
      let [bytes, reported] = [0, 0];
      try {
        for await (const chunk of limited(reply, ARCHIVE_LIMITS.bytes)) {
          if (Date.now() - reported >= PROGRESS_MS) {
            this.#transfer.emit({ event: "download", name, bytes, total: reply.size });
            reported = Date.now();
          }
          hash.update(chunk);
          writeFileSync(fd, chunk);
          bytes += chunk.length;
        }
      } finally {
        closeSync(fd);
      }
      this.#transfer.emit({ event: "download", name, bytes, total: bytes });
      return `zh:${hash.digest("hex")}`;
    });
  }

  /** @throws `download_failed`, `unauthorized`, `untrusted_certificate` */
  async #get<T>(url: URL, read: (reply: StreamedReply) => Promise<T>, accepted = [200]): Promise<T | undefined> {
    const { emit, stop } = this.#transfer;
    const headersFor = ({ origin }: URL): Record<string, string> =>
      this.#authorization && this.#origins.has(origin) ? { authorization: this.#authorization } : {};
    const answer = async (reply: StreamedReply): Promise<T | undefined> => {
      if (reply.status === 404) return undefined;
      throwIfTransient(reply);
      if (!accepted.includes(reply.status)) throw this.#refusal(reply);
      return read(reply);
    };
    const onRetry = (why: string): void =>
      emit({ event: "log", severity: "info", message: `${shown(url)}: ${why}; trying again` });
    try {
      return await withRetries(() => exchange(url, { follow: true, headersFor, stop }, answer), { stop, onRetry });
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      throw new CairnError({
        code: "download_failed",
        message: `cannot get ${shown(url)} after ${error.tries} tries: ${error.message}`,
        hint: "Check the network and HTTPS_PROXY. CAIRN_MIRROR names a network mirror, and CAIRN_PLUGIN_PATH a local one.",
      });
    }
  }

  /** The body is never shown: a server may echo the credential in it. */
  #refusal({ url, status }: StreamedReply): Error {
    const message = `cannot get ${shown(url)}: the server answered ${status}`;
    if (status === 407)
      return new CairnError({ code: "unauthorized", message, hint: "Put the proxy's login in HTTPS_PROXY." });
    if (status !== 401 && status !== 403) return new CairnError({ code: "download_failed", message });
    const hint = this.#authorization
      ? `It refused the token: check ${this.#tokenSource}.`
      : `Set ${this.#tokenSource} to a token for it.`;
    return new CairnError({ code: "unauthorized", message, hint: this.#origins.has(url.origin) ? hint : undefined });
  }
}
