import { createHash } from "node:crypto";
import { closeSync, openSync, writeFileSync } from "node:fs";
import { unescape as percentDecode } from "node:querystring";
import { setTimeout as sleep } from "node:timers/promises";
import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import type { Emit } from "../model/events.ts";
import { isMap, type PropertyMap } from "../model/value.ts";
import { fetchTrusting } from "../os/web.ts";
import { parseJson } from "../project/json.ts";
import type { Hash } from "./hashes.ts";
import { tokenFor, tokenVariable } from "./tokens.ts";
import { ARCHIVE_LIMITS } from "./unpack.ts";

const RETRY_WAITS_MS = [250, 1000, 3000];
const MAX_RETRY_AFTER_MS = 30_000;
const SILENCE_MS = 30_000;
const MAX_REDIRECTS = 10;
const MAX_DOCUMENT_BYTES = 32 * 2 ** 20;
const PROGRESS_MS = 100;

/** What a download reports to, and what stops it. */
export interface Transfer {
  emit: Emit;
  stop?: AbortSignal;
}

/** A failure that another attempt may not meet. */
class Transient extends Error {
  waitMs = 0;
}

type Reader<T> = (body: AsyncIterable<Uint8Array>, size: number | undefined, url: URL) => Promise<T>;

/** A URL as messages show it: without the parts that may hold a credential. */
export function shown(url: URL): string {
  return url.origin + url.pathname;
}

/** Reads from one service, with retries. Its credential goes only to its own origins, also across redirects. */
export class HttpClient {
  readonly #service: URL;
  readonly #transfer: Transfer;
  readonly #origins: Set<string>;
  readonly #authorization: string | undefined;

  constructor(service: URL, transfer: Transfer) {
    this.#service = service;
    this.#transfer = transfer;
    this.#origins = new Set([service.origin]);
    const token = tokenFor(service, process.env);
    if (token !== undefined && !/^[ -~]+$/.test(token)) {
      const message = `${tokenVariable(service)} holds a character that a token can't have`;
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

  /** Undefined for 404. `url` is where the answer came from, against which its links resolve. */
  bytes(url: URL): Promise<{ bytes: Buffer; url: URL } | undefined> {
    return this.#get(url, async (body, _, last) => {
      const chunks: Uint8Array[] = [];
      for await (const chunk of limited(body, MAX_DOCUMENT_BYTES, url)) chunks.push(chunk);
      return { bytes: Buffer.concat(chunks), url: last };
    });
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
    return this.#get(url, async (body, total) => {
      const hash = createHash("sha256");
      const fd = openSync(path, "w");
      let [bytes, reported] = [0, 0];
      try {
        for await (const chunk of limited(body, ARCHIVE_LIMITS.bytes, url)) {
          if (Date.now() - reported >= PROGRESS_MS) {
            this.#transfer.emit({ event: "download", name, bytes, total });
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
  async #get<T>(url: URL, read: Reader<T>): Promise<T | undefined> {
    const { emit, stop } = this.#transfer;
    for (let attempt = 0; ; attempt++) {
      try {
        return await this.#attempt(url, read);
      } catch (error) {
        stop?.throwIfAborted();
        if (!(error instanceof Transient)) throw error;
        const wait = RETRY_WAITS_MS[attempt];
        if (wait === undefined) {
          throw new CairnError({
            code: "download_failed",
            message: `cannot get ${shown(url)} after ${attempt + 1} tries: ${error.message}`,
            hint: "Check the network and HTTPS_PROXY. CAIRN_MIRROR names a network mirror, and CAIRN_PLUGIN_PATH a local one.",
          });
        }
        emit({ event: "log", severity: "info", message: `${shown(url)}: ${error.message}; trying again` });
        await sleep(Math.max(wait, error.waitMs), undefined, { signal: stop }).catch(() => stop?.throwIfAborted());
      }
    }
  }

  async #attempt<T>(start: URL, read: Reader<T>): Promise<T | undefined> {
    const abort = new AbortController();
    const silence = setTimeout(() => abort.abort(), SILENCE_MS);
    const signal = AbortSignal.any([abort.signal, ...(this.#transfer.stop ? [this.#transfer.stop] : [])]);
    const causeOf = (error: unknown): string =>
      abort.signal.aborted ? `nothing came for ${SILENCE_MS / 1000} s` : networkCause(error);
    try {
      const { response, url } = await this.#follow(start, signal).catch((error: unknown) => {
        throw error instanceof CairnError ? error : connectionFailure(start, causeOf(error));
      });
      if (response.status === 404) return undefined;
      if (response.status !== 200) throw this.#refusal(url, response);
      const length = response.headers.has("content-encoding") ? null : response.headers.get("content-length");
      const size = length === null ? undefined : Number(length);
      const body = async function* (): AsyncGenerator<Uint8Array> {
        let bytes = 0;
        const cutOff = (cause: string): Transient =>
          new Transient(`the download was cut off after ${bytes}${size ? ` of ${size}` : ""} bytes${cause}`);
        try {
          for await (const chunk of response.body ?? []) {
            silence.refresh();
            bytes += chunk.length;
            yield chunk;
          }
        } catch (error) {
          throw cutOff(abort.signal.aborted ? ` (${causeOf(error)})` : "");
        }
        if (bytes < (size ?? 0)) throw cutOff("");
      };
      return await read(body(), size, url);
    } finally {
      clearTimeout(silence);
      abort.abort();
    }
  }

  async #follow(start: URL, signal: AbortSignal): Promise<{ response: Response; url: URL }> {
    let url = new URL(start);
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      if (!/^https?:$/.test(url.protocol)) throw invalidAnswer(start, `it leads to a ${url.protocol} address`);
      url.username = url.password = "";
      const headers: Record<string, string> = { "user-agent": "cairn", "accept-encoding": "identity" };
      if (this.#authorization && this.#origins.has(url.origin)) headers.authorization = this.#authorization;
      const response = await fetchTrusting(url, { headers, signal, redirect: "manual" });
      const location = response.headers.get("location");
      if (response.status < 300 || response.status > 399 || location === null) return { response, url };
      await response.body?.cancel();
      const next = linkFrom(url, location);
      if (url.protocol === "https:" && next.protocol !== "https:")
        throw invalidAnswer(url, "it redirects out of HTTPS");
      url = next;
    }
    throw invalidAnswer(start, `it redirects more than ${MAX_REDIRECTS} times`);
  }

  /** The body is never shown: a server may echo the credential in it. */
  #refusal(url: URL, { status, headers }: Response): Error {
    if (status === 408 || status === 429 || status >= 500) {
      const waitMs = Math.min(MAX_RETRY_AFTER_MS, Number(headers.get("retry-after")) * 1000 || 0);
      return Object.assign(new Transient(`the server answered ${status}`), { waitMs });
    }
    const message = `cannot get ${shown(url)}: the server answered ${status}`;
    if (status === 407)
      return new CairnError({ code: "unauthorized", message, hint: "Put the proxy's login in HTTPS_PROXY." });
    if (status !== 401 && status !== 403) return new CairnError({ code: "download_failed", message });
    const variable = tokenVariable(this.#service);
    const hint = this.#authorization
      ? `It refused the token: check ${variable}.`
      : `Set ${variable} to a token for it.`;
    return new CairnError({ code: "unauthorized", message, hint: this.#origins.has(url.origin) ? hint : undefined });
  }
}

async function* limited(body: AsyncIterable<Uint8Array>, limit: number, url: URL): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > limit) throw invalidAnswer(url, `it is larger than ${limit / 2 ** 20} MB`);
    yield chunk;
  }
}

/** A runtime's message may quote the whole URL, or a proxy's with its login. */
function networkCause(error: unknown): string {
  const inner = error instanceof Error && error.cause !== undefined ? error.cause : error;
  const code = codeOf(inner);
  const text = messageOf(inner)
    .replace(/\b(https?:\/\/)(?:[^\s/]*@)?([^\s?"')]*)[^\s"')]*/g, "$1$2")
    .replace(/\.? For more information, pass .*/s, "");
  return code === undefined || text.includes(code) ? text : `${text} (${code})`;
}

function connectionFailure(url: URL, cause: string): Error {
  if (!/certificate|CERT_/i.test(cause)) return new Transient(cause);
  return new CairnError({
    code: "untrusted_certificate",
    message: `cannot get ${shown(url)}: ${cause}`,
    hint: "If the server's certificate comes from a private authority, set SSL_CERT_FILE to that authority's PEM file.",
  });
}

export function invalidAnswer(url: URL, cause: string): CairnError {
  return new CairnError({ code: "invalid_answer", message: `the answer from ${shown(url)} can't be used: ${cause}` });
}

/** @throws `invalid_answer` if what a server gave is not a link. */
export function linkFrom(base: URL, link: unknown): URL {
  if (typeof link === "string" && link !== "" && URL.canParse(link, base.href)) return new URL(link, base);
  throw invalidAnswer(base, "an address in it is missing or malformed");
}
