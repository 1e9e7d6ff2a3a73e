import { setTimeout as sleep } from "node:timers/promises";
import { AwsV4Signer } from "aws4fetch";
import { CairnError, messageOf } from "../model/errors.ts";
import { sha256 } from "../model/sha256.ts";

const TRIES = 6;
const TIMEOUT_MS = 20_000;
/** The slowest link that an upload is given time for. */
const BYTES_PER_MS = 50;
const DOWNLOAD_MS = 600_000;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

export interface S3Credentials {
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string;
}

interface S3Settings {
  label: string;
  bucket: string;
  region: string;
  /** Without one, it is Amazon's. */
  endpoint: URL | undefined;
  credentials: () => Promise<S3Credentials>;
}

export interface S3Object {
  bytes: Buffer;
  etag: string;
  /** How long ago it was written, by the server's clock, to the second. */
  ageMs: number;
}

type Condition = { "if-none-match": "*" } | { "if-match": string };

interface Reply {
  status: number;
  headers: Headers;
  bytes: Buffer;
}

interface Request {
  method: "GET" | "PUT" | "DELETE";
  key: string;
  query?: Record<string, string>;
  headers?: Record<string, string>;
  body?: Buffer;
}

/** The four S3 calls that state needs, with retries. All of them throw `backend_unavailable` or `backend_refused`. */
export class S3Client {
  readonly #settings: S3Settings;
  readonly #signingKeys = new Map<string, ArrayBuffer>();
  #region: string;

  constructor(settings: S3Settings) {
    this.#settings = settings;
    this.#region = settings.region;
  }

  async get(key: string): Promise<S3Object | undefined> {
    const reply = await this.#send({ method: "GET", key });
    if (reply.status === 404 && field(reply.bytes.toString(), "Code") !== "NoSuchBucket") return undefined;
    const { bytes, headers } = this.#accepted(reply);
    const ageMs = Date.parse(headers.get("date") ?? "") - Date.parse(headers.get("last-modified") ?? "");
    return { bytes, etag: headers.get("etag") ?? "", ageMs };
  }

  /** Gives the new ETag, or nothing if the condition failed, as it also does when an earlier try has landed. */
  async put(key: string, body: Buffer, condition?: Condition): Promise<string | undefined> {
    const reply = await this.#send({ method: "PUT", key, body, headers: condition });
    return reply.status === 412 ? undefined : (this.#accepted(reply).headers.get("etag") ?? "");
  }

  async delete(key: string): Promise<void> {
    const reply = await this.#send({ method: "DELETE", key });
    if (reply.status !== 404) this.#accepted(reply);
  }

  /** The objects under a prefix, in order; with `shallow`, the folders in it. Keys are given without the prefix. */
  async list(prefix: string, shallow = false): Promise<{ key: string; size: number }[]> {
    const found: { key: string; size: number }[] = [];
    let token: string | undefined;
    do {
      const query = {
        "list-type": "2",
        prefix,
        ...(shallow && { delimiter: "/" }),
        ...(token && { "continuation-token": token }),
      };
      const xml = this.#accepted(await this.#send({ method: "GET", key: "", query })).bytes.toString();
      if (!xml.includes("<ListBucketResult")) throw this.#fault("backend_refused", "it does not answer as S3 does");
      for (const [item] of xml.matchAll(
        shallow ? /<CommonPrefixes>.*?<\/CommonPrefixes>/gs : /<Contents>.*?<\/Contents>/gs,
      )) {
        const key = (field(item, shallow ? "Prefix" : "Key") ?? "").slice(prefix.length);
        found.push({ key: key.replace(/\/$/, ""), size: Number(field(item, "Size") ?? 0) });
      }
      token = field(xml, "IsTruncated") === "true" ? field(xml, "NextContinuationToken") : undefined;
    } while (token);
    return found;
  }

  async #send(request: Request): Promise<Reply> {
    for (let tries = 1; ; tries++) {
      const credentials = await this.#settings.credentials();
      let why: string;
      try {
        const reply = await this.#fetch(request, credentials);
        const region = reply.headers.get("x-amz-bucket-region") ?? this.#region;
        const moved = [301, 307, 400].includes(reply.status) && region !== this.#region && /^[a-z0-9-]+$/.test(region);
        if (moved) this.#region = region;
        // A 409 means that two conditional writes met, and that neither has been decided.
        else if (![408, 409, 429, 500, 502, 503, 504].includes(reply.status)) return reply;
        why = describeReply(reply);
      } catch (error) {
        why = messageOf((error as Error).cause ?? error);
      }
      if (tries === TRIES) throw this.#fault("backend_unavailable", why);
      await sleep(2 ** tries * 50 * (0.5 + Math.random() / 2));
    }
  }

  async #fetch({ method, key, query = {}, headers, body }: Request, credentials: S3Credentials): Promise<Reply> {
    const path = key.split("/").map(encodeURIComponent).join("/");
    const search = Object.entries(query).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
    const signed = await new AwsV4Signer({
      ...credentials,
      method,
      url: `${this.#bucketUrl()}/${path}${search.length > 0 ? `?${search.join("&")}` : ""}`,
      headers: {
        ...headers,
        "x-amz-content-sha256": sha256(body ?? ""),
      },
      service: "s3",
      region: this.#region,
      cache: this.#signingKeys,
    }).sign();
    // A store that compresses its reply may weaken the ETag, which If-Match then never matches.
    signed.headers.set("accept-encoding", "identity");
    const abort = new AbortController();
    const giveUpIn = (ms: number): NodeJS.Timeout => setTimeout(() => abort.abort(new Error("no answer in time")), ms);
    let timer = giveUpIn(TIMEOUT_MS + (body?.length ?? 0) / BYTES_PER_MS);
    try {
      const response = await fetch(signed.url, {
        method,
        headers: signed.headers,
        body,
        redirect: "manual",
        signal: abort.signal,
      });
      clearTimeout(timer);
      timer = giveUpIn(DOWNLOAD_MS);
      return { status: response.status, headers: response.headers, bytes: Buffer.from(await response.arrayBuffer()) };
    } finally {
      clearTimeout(timer);
    }
  }

  #bucketUrl(): string {
    const { endpoint, bucket } = this.#settings;
    if (endpoint) return `${endpoint.href.replace(/\/$/, "")}/${bucket}`;
    const host = `s3.${this.#region}.amazonaws.com${this.#region.startsWith("cn-") ? ".cn" : ""}`;
    // Amazon's certificate does not cover a bucket with a dot in its name.
    return bucket.includes(".") ? `https://${host}/${bucket}` : `https://${bucket}.${host}`;
  }

  #accepted(reply: Reply): Reply {
    if (reply.status >= 200 && reply.status < 300) return reply;
    throw this.#fault("backend_refused", describeReply(reply));
  }

  #fault(code: "backend_unavailable" | "backend_refused", why: string): CairnError {
    const unavailable = code === "backend_unavailable";
    return new CairnError({
      code,
      message: `${unavailable ? "cannot reach" : "cannot use"} the backend ${this.#settings.label}: ${why}`,
      hint: unavailable ? "Check the endpoint and the network." : "Check the bucket, the region and the credentials.",
    });
  }
}

function describeReply({ status, bytes }: Reply): string {
  const xml = bytes.toString("utf8", 0, 4096);
  return [`HTTP ${status}`, field(xml, "Code"), field(xml, "Message")].filter(Boolean).join(", ");
}

function field(xml: string, name: string): string | undefined {
  return new RegExp(`<${name}>([^<]*)</${name}>`)
    .exec(xml)?.[1]
    ?.replace(/&(?:#(x[\da-f]+|\d+)|(\w+));/gi, (whole, code: string | undefined, entity: string) =>
      code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[entity] ?? whole),
    );
}
