// The one policy for all HTTP: how long to wait, what to try again, which proxy to use and whom to trust.
// Most callers need only `request`. Those that sign each try anew, or stream the body, put `exchange` in `withRetries`.
import { setTimeout as sleep } from "node:timers/promises";
import { CairnError, codeOf, messageOf } from "../model/errors.ts";
import { fetchTrusting } from "./web.ts";

const RETRY_WAITS_MS = [250, 1000, 3000];
const OUTAGE_WAIT_MS = 1000;
const MAX_RETRY_AFTER_MS = 30_000;
const SILENCE_MS = 30_000;
/** The slowest link that an upload is given time for. */
const BYTES_PER_MS = 50;
const MAX_REDIRECTS = 10;
const MAX_DOCUMENT_BYTES = 32 * 2 ** 20;

export interface HttpRequest {
  method?: string;
  headers?: Record<string, string> | Headers;
  body?: string | Uint8Array;
  /** Certificate authorities to trust besides the usual ones, as PEM. */
  authorities?: string;
  /** Follows the redirects of a GET, never out of HTTPS. The headers go to the first origin only. */
  follow?: boolean;
  /** Headers for one hop, such as a credential that several origins may see. */
  headersFor?: (url: URL) => Record<string, string>;
  stop?: AbortSignal;
}

interface RetryOptions {
  stop?: AbortSignal;
  /** How long to go on after the usual four tries, counted from the first. It is asked after each failure. */
  outageMs?: () => number;
  onRetry?: (why: string) => void;
}

export interface StreamedReply {
  status: number;
  headers: Headers;
  /** Where the answer came from. */
  url: URL;
  size: number | undefined;
  body: AsyncIterable<Uint8Array>;
}

export interface Reply extends Omit<StreamedReply, "body" | "size"> {
  bytes: Buffer;
}

/** A failure that another try may not meet. */
export class Transient extends Error {
  /** The least time to wait first. */
  waitMs = 0;
}

/** Every try has failed. The message is the last cause, and holds no credential. */
export class Unreachable extends Error {
  constructor(
    message: string,
    readonly tries: number,
  ) {
    super(message);
  }
}

/** A URL as messages show it: without the parts that may hold a credential. */
export function shown(url: URL): string {
  return url.origin + url.pathname;
}

/**
 * Sends a request that is safe to repeat, and reads the whole answer. Any status but 408, 429 and 5xx is returned.
 * @example const { status, bytes } = await request(new URL("v1/sys/health", vault), { headers });
 * @throws {@link Unreachable}, `untrusted_certificate`, `invalid_answer`
 */
export function request(url: URL, options: HttpRequest & RetryOptions & { maxBytes?: number } = {}): Promise<Reply> {
  const read = (reply: StreamedReply): Promise<Reply> => {
    throwIfTransient(reply);
    return buffered(reply, options.maxBytes);
  };
  return withRetries(() => exchange(url, options, read), options);
}

/**
 * Repeats `attempt` while it throws {@link Transient}.
 * @throws {@link Unreachable}
 */
export async function withRetries<T>(attempt: () => Promise<T>, options: RetryOptions = {}): Promise<T> {
  const { stop, outageMs, onRetry } = options;
  const started = Date.now();
  for (let tries = 1; ; tries++) {
    try {
      return await attempt();
    } catch (error) {
      stop?.throwIfAborted();
      if (!(error instanceof Transient)) throw error;
      const persists = Date.now() - started < (outageMs?.() ?? 0);
      const wait = RETRY_WAITS_MS[tries - 1] ?? (persists ? OUTAGE_WAIT_MS : undefined);
      if (wait === undefined) throw new Unreachable(error.message, tries);
      onRetry?.(error.message);
      const pause = Math.max(wait * (0.75 + Math.random() / 4), error.waitMs);
      await sleep(pause, undefined, { signal: stop }).catch(() => stop?.throwIfAborted());
    }
  }
}

/** @throws {@link Transient} if the status says that the server is busy or failing. */
export function throwIfTransient({ status, headers }: Pick<Reply, "status" | "headers">, why?: string): void {
  if (status !== 408 && status !== 429 && (status < 500 || status === 501)) return;
  const waitMs = Math.min(MAX_RETRY_AFTER_MS, Number(headers.get("retry-after")) * 1000 || 0);
  throw Object.assign(new Transient(why ?? `the server answered ${status}`), { waitMs });
}

/**
 * One try. The body can be read until `read` ends, and may take any time as long as bytes keep coming.
 * @throws {@link Transient}, `untrusted_certificate`, `invalid_answer`
 */
export async function exchange<T>(
  start: URL,
  options: HttpRequest,
  read: (reply: StreamedReply) => Promise<T>,
): Promise<T> {
  const abort = new AbortController();
  let silence = setTimeout(() => abort.abort(), SILENCE_MS + (options.body?.length ?? 0) / BYTES_PER_MS);
  const signal = options.stop ? AbortSignal.any([abort.signal, options.stop]) : abort.signal;
  const causeOf = (error: unknown): string =>
    abort.signal.aborted ? `nothing came for ${SILENCE_MS / 1000} s` : networkCause(error);
  try {
    const { response, url } = await send(start, options, signal).catch((error: unknown) => {
      throw error instanceof CairnError ? error : connectionFailure(start, causeOf(error));
    });
    clearTimeout(silence);
    silence = setTimeout(() => abort.abort(), SILENCE_MS);
    const { status, headers } = response;
    const length = headers.has("content-encoding") || !response.body ? null : headers.get("content-length");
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
    return await read({ status, headers, url, size, body: body() });
  } finally {
    clearTimeout(silence);
    abort.abort();
  }
}

/** @throws `invalid_answer` past the limit. */
export async function buffered(reply: StreamedReply, maxBytes = MAX_DOCUMENT_BYTES): Promise<Reply> {
  const { status, headers, url } = reply;
  return { status, headers, url, bytes: Buffer.concat(await Array.fromAsync(limited(reply, maxBytes))) };
}

/** @throws `invalid_answer` past the limit. */
export async function* limited({ body, url }: StreamedReply, maxBytes: number): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw invalidAnswer(url, `it is larger than ${maxBytes / 2 ** 20} MB`);
    yield chunk;
  }
}

export function invalidAnswer(url: URL, cause: string): CairnError {
  return new CairnError({ code: "invalid_answer", message: `the answer from ${shown(url)} can't be used: ${cause}` });
}

/** @throws `invalid_answer` if what a server gave is not a link. */
export function linkFrom(base: URL, link: unknown): URL {
  if (typeof link === "string" && link !== "" && URL.canParse(link, base.href)) return new URL(link, base);
  throw invalidAnswer(base, "an address in it is missing or malformed");
}

async function send(start: URL, options: HttpRequest, signal: AbortSignal): Promise<{ response: Response; url: URL }> {
  let url = new URL(start);
  for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
    if (!/^https?:$/.test(url.protocol)) throw invalidAnswer(start, `it leads to a ${url.protocol} address`);
    url.username = url.password = "";
    const headers = new Headers(url.origin === start.origin ? options.headers : undefined);
    // A server that compresses its reply may weaken the ETag, and hides the size.
    const usual = { "user-agent": "cairn", "accept-encoding": "identity", ...options.headersFor?.(url) };
    for (const [name, value] of Object.entries(usual)) if (!headers.has(name)) headers.set(name, value);
    const init = { method: options.method, body: options.body, headers, signal, redirect: "manual" } as RequestInit;
    const response = await fetchTrusting(url, init, options.authorities);
    const location = options.follow ? response.headers.get("location") : null;
    if (response.status < 300 || response.status > 399 || location === null) return { response, url };
    await response.body?.cancel();
    const next = linkFrom(url, location);
    if (url.protocol === "https:" && next.protocol !== "https:") throw invalidAnswer(url, "it redirects out of HTTPS");
    url = next;
  }
  throw invalidAnswer(start, `it redirects more than ${MAX_REDIRECTS} times`);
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
