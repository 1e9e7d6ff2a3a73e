import { rootCertificates } from "node:tls";
import { CairnError, messageOf } from "../model/errors.ts";
import { readBounded, SETTINGS_BYTES } from "./bounded-read.ts";
import { deno } from "./runtime.ts";

const CA_VARIABLES = ["SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS"];

/** The options for `fetch`, by the further authorities that they trust. */
const trust = new Map<string, object>();

/**
 * `fetch`, trusting also the authorities that `SSL_CERT_FILE` and `NODE_EXTRA_CA_CERTS` name, and `more`.
 * Both runtimes follow `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY` by themselves.
 * @throws `unreadable_file`, and what `fetch` throws.
 */
export function fetchTrusting(url: URL, init: RequestInit, more = ""): Promise<Response> {
  if (!trust.has(more)) trust.set(more, trustOptions([...CA_VARIABLES.flatMap(readAuthorities), more].filter(Boolean)));
  return fetch(url, { ...init, ...trust.get(more) });
}

function trustOptions(authorities: string[]): object {
  if (authorities.length === 0) return {};
  if (!deno) return { tls: { ca: [...rootCertificates, ...authorities] } };
  const api = deno as unknown as { createHttpClient(options: { caCerts: string[] }): unknown };
  return { client: api.createHttpClient({ caCerts: authorities }) };
}

function readAuthorities(variable: string): string[] {
  const path = process.env[variable];
  try {
    return path ? [readBounded(path, SETTINGS_BYTES).toString()] : [];
  } catch (error) {
    throw new CairnError({ code: "unreadable_file", message: `cannot read ${variable}: ${messageOf(error)}` });
  }
}
