import { CairnError } from "../model/errors.ts";
import { didYouMean } from "../model/suggest.ts";

const DEFAULT_LEASE_SECONDS = 30;

/** The message must not repeat the URL, which may hold a password. */
export function invalidBackend(message: string, hint?: string): CairnError {
  return new CairnError({
    code: "invalid_backend",
    message,
    hint: hint ?? "A backend is a directory, s3://bucket/prefix?endpoint=URL, or postgres://user@host/database.",
  });
}

/**
 * A backend's URL.
 * @throws `invalid_backend`, also where an unescaped mark has moved part of a password into what would be shown.
 */
export function parseBackendUrl(address: string): URL {
  const url = URL.parse(address);
  const shown = `${url?.pathname}${url?.search.replace(/(?<=[?&](user|password)=)[^&]*/g, "")}`;
  if (url?.hash === "" && !shown.includes("@") && isDecodable(url.username + url.password + url.pathname)) return url;
  throw malformedUrl();
}

export function malformedUrl(): CairnError {
  return invalidBackend(
    "the backend's URL is malformed",
    "Percent-encode any /, ?, #, @ or % in a user name or password.",
  );
}

/** @throws `invalid_backend` for a parameter that is not among the names, since a typo would name another place. */
export function urlParameters<Name extends string>(url: URL, names: readonly Name[]): Partial<Record<Name, string>> {
  for (const name of url.searchParams.keys()) {
    if (names.includes(name as Name)) continue;
    const known = `It takes ${names.join(", ")}.`;
    throw invalidBackend(
      `the backend's URL has a parameter that ${url.protocol}// does not take`,
      didYouMean(name, names) ?? known,
    );
  }
  return Object.fromEntries(url.searchParams) as Partial<Record<Name, string>>;
}

/** How long a silent holder keeps the lock, from the `lease` parameter in seconds. */
export function leaseMs(seconds: string | undefined): number {
  if (seconds === undefined) return DEFAULT_LEASE_SECONDS * 1000;
  if (/^[1-9]\d{0,3}$/.test(seconds)) return Number(seconds) * 1000;
  throw invalidBackend("the backend's lease is not a number of seconds from 1 to 9999", "Write it like ?lease=60.");
}

function isDecodable(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}
