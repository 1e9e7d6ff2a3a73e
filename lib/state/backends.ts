import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Environment } from "../secrets/credentials.ts";
import { invalidBackend, parseBackendUrl } from "./backend-url.ts";
import { localBackend } from "./local-backend.ts";
import type { Backend } from "./store.ts";

type Notify = (message: string) => void;
type Opener = (address: string, env: Environment, notify?: Notify) => Promise<Backend>;

const postgres: Opener = async (address, env) => (await import("./postgres-backend.ts")).postgresBackend(address, env);

/** The backends that a URL can name, by scheme. Each is loaded only when it is used. */
const SCHEMES = new Map<string, Opener>([
  ["file", async (address) => localBackend(resolve(pathOf(address)))],
  [
    "s3",
    async (address, env, notify) => (await import("./s3-backend.ts")).s3Backend(parseBackendUrl(address), env, notify),
  ],
  ["postgres", postgres],
  ["postgresql", postgres],
]);

/**
 * The backend that a URL or a path names. Nothing is contacted yet. `notify` is told of a long wait for it.
 * @throws `invalid_backend`
 */
export async function openBackend(address: string, root: string, env: Environment, notify?: Notify): Promise<Backend> {
  const scheme = /^([a-z][a-z0-9+.-]*):\/\//i.exec(address)?.[1]?.toLowerCase();
  if (scheme === undefined) {
    const isMistypedUrl = /:.*@|:\/\/|\bpassword=|^(s3|postgres(ql)?):/.test(address);
    if (isMistypedUrl) throw invalidBackend("the backend looks like a URL, but does not start like one");
    return localBackend(directoryOf(address, root, env));
  }
  const open = SCHEMES.get(scheme);
  if (!open) throw invalidBackend(`there is no backend for ${scheme}:// URLs`);
  return open(address, env, notify);
}

/** No shell expands `~` in a project file. State that is in a directory really named `~` is still found there. */
function directoryOf(address: string, root: string, env: Environment): string {
  const literal = resolve(root, address);
  if (!/^~(\/|$)/.test(address) || existsSync(literal)) return literal;
  return resolve(env.HOME || homedir(), `.${address.slice(1)}`);
}

function pathOf(address: string): string {
  try {
    return fileURLToPath(address);
  } catch {
    throw invalidBackend("a file:// backend needs an absolute path, as in file:///srv/state");
  }
}
