import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { CairnError } from "../model/errors.ts";
import type { Environment } from "../secrets/credentials.ts";
import { localBackend } from "./local-backend.ts";
import type { Backend } from "./store.ts";

type Opener = (url: URL, env: Environment) => Promise<Backend>;

/** The backends that a URL can name, by scheme. Each is loaded only when it is used. */
const SCHEMES: Record<string, Opener> = {
  "file:": async (url) => localBackend(fileURLToPath(url)),
};

/**
 * The backend that a URL or a path names. Nothing is contacted yet.
 * @throws `invalid_backend`, with a message that never repeats the URL, since it may hold a password.
 */
export async function openBackend(address: string, root: string, env: Environment): Promise<Backend> {
  const scheme = /^([a-z][a-z0-9+.-]*:)\/\//i.exec(address)?.[1]?.toLowerCase();
  if (scheme === undefined) {
    if (/:.*@|\bpassword=/.test(address)) throw invalidBackend("the backend looks like a URL, but has no `://`");
    return localBackend(resolve(root, address));
  }
  const open = SCHEMES[scheme];
  if (!open) throw invalidBackend(`there is no backend for ${scheme}// URLs`);
  const url = URL.parse(address);
  // An unescaped mark in a password moves the rest of it into the path, the query or the fragment, which are shown.
  const spills = scheme !== "file:" && /^[^@]*\/\/[^/?#@]*:[^@]*[/?#].*@/.test(address) && !url?.username;
  if (url?.hash !== "" || spills) {
    throw invalidBackend(`the ${scheme}// URL of the backend is malformed; percent-encode /, ?, # and @ in a password`);
  }
  if (scheme === "file:" && url.host !== "") throw invalidBackend("a file:// backend needs an absolute path");
  return open(url, env);
}

export function invalidBackend(message: string): CairnError {
  return new CairnError({
    code: "invalid_backend",
    message,
    hint: "A backend is a directory, s3://bucket/prefix?endpoint=URL, or postgres://user@host/database.",
  });
}
