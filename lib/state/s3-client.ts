import { AwsV4Signer } from "aws4fetch";
import { CairnError } from "../model/errors.ts";
import { sha256 } from "../model/sha256.ts";
import { buffered, exchange, type Reply, Transient, throwIfTransient, Unreachable, withRetries } from "../os/http.ts";
import type { S3Settings } from "./s3-settings.ts";

const MAX_OBJECT_BYTES = 2 ** 31;
/** The user is told of an outage only once it has lasted this long. */
const NOTICE_AFTER_MS = 1000;
/** Refusals that S3 asks its clients to try again. */
const TRANSIENT_CODES = ["RequestTimeout", "SlowDown", "IncompleteBody", "KMS.ThrottlingException"];
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

interface S3Object {
  bytes: Buffer;
  etag: string;
  /** How long ago it was written, by the server's clock, to the second. */
  ageMs: number;
}

type Condition = { "if-none-match": "*" } | { "if-match": string };

interface Request {
  method: "GET" | "PUT" | "DELETE";
  key: string;
  query?: Record<string, string>;
  headers?: Record<string, string>;
  body?: Buffer;
}

/** The four S3 calls that state needs, with retries. All of them throw `backend_unavailable` or `backend_refused`. */
export class S3Client {
  /** Some stores match `If-Match` only if the ETag has no quotes. The check of conditional writes finds that out. */
  quotesEtags = true;
  readonly #label: string;
  readonly #settings: S3Settings;
  readonly #notify: ((message: string) => void) | undefined;
  readonly #signingKeys = new Map<string, ArrayBuffer>();
  #region: string;
  /** An address that has never answered is more likely wrong than down, and is not waited for. */
  #hasAnswered = false;
  #isWaiting = false;

  constructor(label: string, settings: S3Settings, notify?: (message: string) => void) {
    this.#label = label;
    this.#settings = settings;
    this.#notify = notify;
    this.#region = settings.region;
  }

  async get(key: string): Promise<S3Object | undefined> {
    const reply = await this.#send({ method: "GET", key });
    if (isAbsent(reply)) return undefined;
    const { bytes, headers } = this.#accepted(reply);
    const ageMs = Date.parse(headers.get("date") ?? "") - Date.parse(headers.get("last-modified") ?? "");
    return { bytes, etag: headers.get("etag") ?? "", ageMs };
  }

  /** Gives the new ETag, or nothing if the condition failed, as it also does when an earlier try has landed. */
  async put(key: string, body: Buffer, condition?: Condition): Promise<string | undefined> {
    const headers: Record<string, string> = { ...this.#settings.encryption, ...condition };
    const etag = headers["if-match"]?.replace(/^W\//, "");
    if (etag !== undefined) headers["if-match"] = this.quotesEtags ? etag : etag.replaceAll('"', "");
    const reply = await this.#send({ method: "PUT", key, body, headers });
    if (condition && (reply.status === 412 || isAbsent(reply))) return undefined;
    if (reply.status === 403) {
      const hint =
        "Check the credentials' rights. If the bucket demands encryption, name it with the URL's sse and kms_key_id.";
      throw this.#fault("backend_refused", describeReply(reply), hint);
    }
    const stored = this.#accepted(reply).headers.get("etag");
    if (stored) return stored;
    throw this.#fault("backend_refused", "it does not answer as S3 does: a write got no ETag");
  }

  async delete(key: string): Promise<void> {
    const reply = await this.#send({ method: "DELETE", key });
    if (!isAbsent(reply)) this.#accepted(reply);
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
      if (!/<\/ListBucketResult>\s*$/.test(xml)) throw this.#fault("backend_refused", "it does not answer as S3 does");
      for (const [item] of xml.matchAll(
        shallow ? /<CommonPrefixes>.*?<\/CommonPrefixes>/gs : /<Contents>.*?<\/Contents>/gs,
      )) {
        const key = (field(item, shallow ? "Prefix" : "Key") ?? "").slice(prefix.length);
        found.push({ key: key.replace(/\/$/, ""), size: Number(field(item, "Size") ?? 0) });
      }
      const isCut = field(xml, "IsTruncated") === "true";
      token = isCut ? field(xml, "NextContinuationToken") : undefined;
      if (isCut && !token) throw this.#fault("backend_refused", "it cuts a listing short, with no way to go on");
    } while (token);
    return found;
  }

  /** An outage is waited out for as long as a lease lasts. */
  async #send(request: Request): Promise<Reply> {
    const started = Date.now();
    const { leaseMs } = this.#settings;
    const onRetry = (why: string): void => {
      if (this.#isWaiting || !this.#hasAnswered || Date.now() - started < NOTICE_AFTER_MS) return;
      this.#isWaiting = true;
      this.#notify?.(`waiting up to ${leaseMs / 1000} s for the backend ${this.#label}: ${why}`);
    };
    try {
      return await withRetries(() => this.#try(request), {
        outageMs: () => (this.#hasAnswered ? leaseMs : 0),
        onRetry,
      });
    } catch (error) {
      throw error instanceof Unreachable ? this.#fault("backend_unavailable", error.message) : error;
    }
  }

  async #try(request: Request, mayMove = true): Promise<Reply> {
    const signedFor = this.#region;
    const reply = await this.#fetch(request, signedFor);
    this.#hasAnswered = true;
    if (reply.status >= 300) {
      const region = reply.headers.get("x-amz-bucket-region") ?? errorField(reply, "Region") ?? signedFor;
      if (mayMove && [301, 307, 400].includes(reply.status) && region !== signedFor && /^[a-z0-9-]+$/.test(region)) {
        this.#region = region;
        return this.#try(request, false);
      }
      throwIfTransient(reply, describeReply(reply));
      // A 409 means that two conditional writes met, and that neither has been decided.
      if (reply.status === 409 || TRANSIENT_CODES.includes(errorField(reply, "Code") ?? ""))
        throw new Transient(describeReply(reply));
    }
    this.#isWaiting = false;
    return reply;
  }

  async #fetch({ method, key, query = {}, headers, body }: Request, region: string): Promise<Reply> {
    const { bucketUrl, credentials, authorities } = this.#settings;
    const path = key.split("/").map(encodeURIComponent).join("/");
    const search = Object.entries(query).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
    const signed = await new AwsV4Signer({
      ...(await credentials()),
      method,
      url: `${await bucketUrl(region)}/${path}${search.length > 0 ? `?${search.join("&")}` : ""}`,
      headers: { ...headers, "x-amz-content-sha256": sha256(body ?? "") },
      service: "s3",
      region,
      cache: this.#signingKeys,
    }).sign();
    const options = { method, headers: signed.headers, body, authorities };
    return exchange(signed.url, options, (reply) => buffered(reply, MAX_OBJECT_BYTES));
  }

  #accepted(reply: Reply): Reply {
    if (reply.status >= 200 && reply.status < 300) return reply;
    throw this.#fault("backend_refused", describeReply(reply));
  }

  #fault(code: "backend_unavailable" | "backend_refused", why: string, hint?: string): CairnError {
    const unavailable = code === "backend_unavailable";
    const usual = unavailable
      ? "Check the endpoint and the network."
      : "Check the bucket, the region and the credentials.";
    return new CairnError({
      code,
      message: `${unavailable ? "cannot reach" : "cannot use"} the backend ${this.#label}: ${why}`,
      hint: hint ?? usual,
    });
  }
}

/** A gateway or a wrong endpoint answers 404 too, so only S3's own words mean that an object is not there. */
function isAbsent(reply: Reply): boolean {
  return reply.status === 404 && errorField(reply, "Code") === "NoSuchKey";
}

function describeReply(reply: Reply): string {
  const code = errorField(reply, "Code") ?? (reply.status < 500 && "which is not S3's own answer");
  return [`HTTP ${reply.status}`, code, errorField(reply, "Message")].filter(Boolean).join(", ");
}

function errorField({ bytes }: Reply, name: string): string | undefined {
  return field(bytes.toString("utf8", 0, 4096), name);
}

function field(xml: string, name: string): string | undefined {
  return new RegExp(`<${name}>([^<]*)</${name}>`)
    .exec(xml)?.[1]
    ?.replace(/&(?:#(x[\da-f]+|\d+)|(\w+));/gi, (whole, code: string | undefined, entity: string) =>
      code ? String.fromCodePoint(Number(`0${code}`)) : (ENTITIES[entity] ?? whole),
    );
}
