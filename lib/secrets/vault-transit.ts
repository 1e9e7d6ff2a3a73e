import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { messageOf } from "../model/errors.ts";
import { readBounded, SETTINGS_BYTES } from "../os/bounded-read.ts";
import type { Environment } from "./credentials.ts";
import { KeyFailure, type KeyService, type ServiceCall } from "./key-service.ts";
import { post, textIn } from "./service-request.ts";

/** A key is `MOUNT/NAME`. The server's address is never stored, so that no file can send a token elsewhere. */
export const service: KeyService = {
  async encrypt(key, bytes, call) {
    const { ciphertext } = await transit("encrypt", key, { plaintext: bytes.toString("base64") }, call);
    return { key, encrypted: textIn(ciphertext) };
  },

  async decrypt(key, ciphertext, call) {
    const { plaintext } = await transit("decrypt", key, { ciphertext }, call);
    return Buffer.from(textIn(plaintext), "base64");
  },
};

async function transit(
  operation: "encrypt" | "decrypt",
  key: string,
  input: object,
  { env, stop, settings }: ServiceCall,
): Promise<Record<string, unknown>> {
  const steps = key.split("/");
  if (steps.length < 2 || steps.some((step) => /^\.{0,2}$/.test(step))) {
    throw new KeyFailure("usage", "it must be written MOUNT/KEY, such as transit/cairn");
  }
  // Pulumi's URLs, which come with settings, have two more names for the server and the token.
  const address = (settings && env.VAULT_SERVER_URL) || env.VAULT_ADDR;
  if (!address) throw new KeyFailure("key_missing", "VAULT_ADDR is not set");
  if (!/^https?:\/\//.test(address) || !URL.canParse(address)) {
    throw new KeyFailure("key_unreadable", "VAULT_ADDR is not an address such as https://vault.example.com:8200");
  }
  const path = steps.toSpliced(-1, 0, operation).map(encodeURIComponent).join("/");
  const url = new URL(`${address.replace(/\/+$/, "")}/v1/${path}`);
  const headers = {
    "content-type": "application/json",
    "x-vault-token": checkedToken((settings && env.VAULT_SERVER_TOKEN) || env.VAULT_TOKEN || savedToken(env)),
    ...(env.VAULT_NAMESPACE ? { "x-vault-namespace": env.VAULT_NAMESPACE } : {}),
  };
  const request = { body: JSON.stringify(input), headers: async () => headers, authorities: authorities(env), stop };
  return Object((await post(url, { ...request, faultIn })).data);
}

function faultIn({ errors }: Record<string, unknown>): string {
  const said = Array.isArray(errors) ? errors.join("; ") : "";
  return said
    .replace(/\d+ errors? occurred:|\*/g, "")
    .replace(/\s+/g, " ")
    .trim();
}

/** What `vault login` leaves. */
function savedToken(env: Environment): string {
  const path = join(env.HOME || homedir(), ".vault-token");
  return existsSync(path) ? readBounded(path, SETTINGS_BYTES).toString() : "";
}

/** Checked here, since the runtime's own error for a bad header would print the token. */
function checkedToken(text: string): string {
  const token = text.trim();
  if (token === "") throw new KeyFailure("key_missing", "VAULT_TOKEN is not set");
  if (/^[!-~]+$/.test(token)) return token;
  throw new KeyFailure("key_unreadable", "VAULT_TOKEN holds characters that no token has");
}

function authorities({ VAULT_CACERT: path }: Environment): string | undefined {
  try {
    return path ? readBounded(path, SETTINGS_BYTES).toString() : undefined;
  } catch (error) {
    throw new KeyFailure("key_unreadable", `cannot read VAULT_CACERT: ${messageOf(error)}`);
  }
}
