// A key service encrypts and decrypts a few bytes under a key that Cairn never holds. To add one, write a file that
// exports a `service`, and give it a line in KEY_SERVICES: its flag, its listing and its messages follow from that.
import { isatty } from "node:tty";
import type { ErrorCode } from "../model/error-codes.ts";
import { CairnError, messageOf } from "../model/errors.ts";
import type { Environment } from "./credentials.ts";

export interface ServiceCall {
  env: Environment;
  /** Aborted when the user stops the run, or the service has taken too long. */
  stop: AbortSignal;
  /** What one of Pulumi's `secretsprovider` URLs says after the key's name. */
  settings?: URLSearchParams;
}

/** Each method throws a {@link KeyFailure} for what it can explain. Any other error means that the service failed. */
export interface KeyService {
  /** Gives text that is safe to commit, and the key's name in the form that is to be stored. */
  encrypt(key: string, bytes: Buffer, call: ServiceCall): Promise<{ key: string; encrypted: string }>;
  decrypt(key: string, encrypted: string, call: ServiceCall): Promise<Buffer>;
}

interface ServiceEntry {
  /** What messages call one of its keys, before the key's name. */
  noun: string;
  /** The argument of its flag, and the flag's help. */
  argument: string;
  help: string;
  /** What gives access to it. */
  hint: string;
  /** Whether it is reached over the network, so that access to it can be taken away. */
  remote: boolean;
  load(): Promise<{ service: KeyService }>;
}

/** In the order in which they are tried. */
export const KEY_SERVICES = {
  age: {
    noun: "the age recipient",
    argument: "recipient",
    help: "an age recipient, opened by the identity file in $CAIRN_AGE_IDENTITY",
    hint: "Set CAIRN_AGE_IDENTITY to the identity file of that recipient.",
    remote: false,
    load: () => import("./age.ts"),
  },
  "vault-transit": {
    noun: "the Vault transit key",
    argument: "mount/key",
    help: "a key of Vault's transit engine, opened with $VAULT_ADDR and $VAULT_TOKEN",
    hint: "Set VAULT_ADDR, and VAULT_TOKEN to a token that may encrypt and decrypt with that key.",
    remote: true,
    load: () => import("./vault-transit.ts"),
  },
  "aws-kms": {
    noun: "the AWS KMS key",
    argument: "key",
    help: "the ID, ARN or alias of an AWS KMS key, opened with the usual AWS credentials",
    hint: "Use AWS credentials that allow kms:Encrypt and kms:Decrypt on that key.",
    remote: true,
    load: () => import("./aws-kms.ts"),
  },
} satisfies Record<string, ServiceEntry>;

export type ServiceKind = keyof typeof KEY_SERVICES;
export const SERVICE_KINDS = Object.keys(KEY_SERVICES) as ServiceKind[];

/** One key of one service. */
export interface ServiceKey {
  kind: ServiceKind;
  key: string;
}

export interface ServiceAccess {
  env: Environment;
  stop?: AbortSignal;
  settings?: URLSearchParams;
}

/** Why a key can't be used, in words that follow the key's name. */
export class KeyFailure extends Error {
  constructor(
    readonly code: ErrorCode,
    cause: string,
  ) {
    super(cause);
  }
}

export function isServiceKind(kind: string): kind is ServiceKind {
  return Object.hasOwn(KEY_SERVICES, kind);
}

export function describeServiceKey({ kind, key }: ServiceKey): string {
  return `${KEY_SERVICES[kind].noun} ${key}`;
}

/** @throws `key_missing`, `key_wrong`, `key_unreadable`, `key_service_failed`, `usage` */
export function encryptWith(
  key: ServiceKey,
  bytes: Buffer,
  access: ServiceAccess,
): Promise<{ key: string; encrypted: string }> {
  return ask(key, access, (service, call) => service.encrypt(key.key, bytes, call));
}

/**
 * The answer is kept, failure included, so that a run asks once however many files hold the same text.
 * @throws what {@link encryptWith} does.
 */
export function decryptWith(key: ServiceKey, encrypted: string, access: ServiceAccess): Promise<Buffer> {
  return askOnce(access.env, `${key.kind} ${key.key} ${encrypted}`, () =>
    ask(key, access, (service, call) => service.decrypt(key.key, encrypted, call)),
  );
}

const answers = new WeakMap<Environment, Map<string, Promise<Buffer>>>();

export function askOnce(env: Environment, question: string, ask: () => Promise<Buffer>): Promise<Buffer> {
  const asked = answers.get(env) ?? new Map<string, Promise<Buffer>>();
  const answer = asked.get(question) ?? ask();
  answers.set(env, asked.set(question, answer));
  return answer;
}

/**
 * Runs `work` until it ends, the user stops the run, or its time is up. At a terminal there is time to type a code.
 * @throws a {@link KeyFailure} if its time is up.
 */
export async function inTime<T>({ env, stop }: ServiceAccess, work: (stop: AbortSignal) => Promise<T>): Promise<T> {
  stop?.throwIfAborted();
  const asked = Number(env.CAIRN_KEY_TIMEOUT);
  const seconds = asked > 0 ? Math.min(asked, 86_400) : isatty(2) ? 120 : 20;
  const late = new AbortController();
  const failure = new KeyFailure("key_service_failed", `it gave no answer in ${seconds} s (CAIRN_KEY_TIMEOUT)`);
  const timer = setTimeout(() => late.abort(failure), seconds * 1000);
  const signal = stop ? AbortSignal.any([stop, late.signal]) : late.signal;
  const ended = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  try {
    return await Promise.race([ended, work(signal)]);
  } finally {
    clearTimeout(timer);
  }
}

async function ask<T>(
  key: ServiceKey,
  access: ServiceAccess,
  use: (service: KeyService, call: ServiceCall) => Promise<T>,
): Promise<T> {
  const { hint, load } = KEY_SERVICES[key.kind];
  const { service } = await load();
  try {
    return await inTime(access, (stop) => use(service, { ...access, stop }));
  } catch (error) {
    access.stop?.throwIfAborted();
    const code = error instanceof KeyFailure ? error.code : "key_service_failed";
    // A private key that was given in place of a name must not be printed.
    const name = /^AGE-SECRET-KEY-/im.test(key.key) ? "that key" : describeServiceKey(key);
    const message = `cannot use ${name}: ${messageOf(error)}`;
    const advice = error instanceof CairnError ? error.problems[0]?.hint : undefined;
    const retry = "Check that the service is up and can be reached, and run the command again.";
    throw new CairnError({
      code,
      message,
      hint: advice ?? (code === "usage" ? undefined : code === "key_service_failed" ? retry : hint),
    });
  }
}
