import { existsSync } from "node:fs";
import { CairnError, type Problem, problemsOf } from "../model/errors.ts";
import type { KnownSecrets } from "../model/known-secrets.ts";
import {
  type Credential,
  defaultKeyFile,
  type Environment,
  makeKeyFile,
  namedCredentials,
  passphrase,
  readKeyFile,
} from "./credentials.ts";
import { DataKey, keyIdOf } from "./data-key.ts";
import { describeServiceKey, KEY_SERVICES, SERVICE_KINDS } from "./key-service.ts";
import { commandPassphrase, PASSPHRASE_COMMAND } from "./passphrase-command.ts";
import { serviceCredential } from "./service-recipient.ts";
import { covers, isService, type Recipient, recipientFor, unwrapKey, type WrappedKey, wrapKey } from "./wrapped-key.ts";

export interface KeyringOptions {
  env: Environment;
  /** CAIRN_HOME, which holds the default key file. */
  home: string;
  /** Whether a new stack key may be wrapped with the default key file, which only this machine has. */
  automatic: boolean;
  /** Told once, when the default key file is made. */
  notify: (message: string) => void;
  /** Ends the wait for a key service. */
  stop?: AbortSignal;
  /** The run's secrets. Whatever holds one is encrypted, marked or not. */
  secrets?: KnownSecrets;
}

const HOW_TO_NAME = "Set CAIRN_PASSPHRASE, CAIRN_PASSPHRASE_FILE, CAIRN_PASSPHRASE_COMMAND or CAIRN_KEY_FILE";

/** The credentials that key services and the passphrase command have given, for every keyring of the run. */
const fetched = new WeakMap<Environment, Credential[]>();

/**
 * The data keys of one stack. It encrypts with the first key that it is given, and opens with whichever encrypted.
 * Its methods are synchronous, so {@link unlock} must come first wherever a key service may hold the credential.
 */
export class Keyring {
  readonly #options: KeyringOptions;
  readonly #known: WrappedKey[] = [];
  readonly #opened = new Map<string, DataKey>();
  /** Why the services or the command did not open a wrapped key, by its ID. */
  readonly #failures = new Map<string, Problem[]>();
  #credentials: Credential[] | undefined;
  #commandFailure: unknown;
  /** Whether every stored value is encrypted, and not just secrets. */
  encryptsAll = false;

  constructor(options: KeyringOptions) {
    this.#options = options;
  }

  /** The stack's key, if it has one. Store it beside whatever is encrypted. */
  get wrapped(): WrappedKey | undefined {
    return this.#known[0];
  }

  get secrets(): KnownSecrets | undefined {
    return this.#options.secrets;
  }

  /** Learns a stored key. It becomes the stack's key if there is none yet. */
  adopt(wrapped: WrappedKey | undefined): this {
    if (wrapped) this.#known.push(wrapped);
    return this;
  }

  /**
   * Gets credentials for the keys that no file or variable opens: from age, the passphrase command and then the remote
   * services, until one fits. With no key, it runs the command for a new one. A failure is kept until a key is used.
   */
  async unlock(): Promise<this> {
    const { env } = this.#options;
    if (!this.wrapped && env[PASSPHRASE_COMMAND] && namedCredentials(env).length === 0) {
      await this.#fromCommand().then(this.#keep, (error: unknown) => {
        this.#commandFailure = error;
      });
    }
    for (const wrapped of this.#known) {
      const sources = this.#sourcesFor(wrapped);
      const failures: Problem[] = [];
      for (const source of sources) {
        if (this.#find(wrapped.id)) break;
        await source().then(this.#keep, (error: unknown) => {
          this.#options.stop?.throwIfAborted();
          failures.push(...problemsOf(error));
        });
      }
      if (failures.length > 0) this.#failures.set(wrapped.id, failures);
    }
    return this;
  }

  /** Whether the environment names something to wrap a new key for. */
  get hasCredential(): boolean {
    return namedCredentials(this.#options.env).length > 0 || Boolean(this.#options.env[PASSPHRASE_COMMAND]);
  }

  /** Whether {@link ensure} could make a key. */
  get canCreate(): boolean {
    try {
      return this.hasCredential ? this.#credentialForNewKey() !== undefined : this.#options.automatic;
    } catch {
      return false;
    }
  }

  /** Gives a stack that has no key its first. */
  create(recipients: Recipient[]): WrappedKey {
    return this.#install(new DataKey(), recipients, []);
  }

  /**
   * Opens the stack's key, or makes one. After it, {@link encrypt} cannot fail.
   * @throws `key_missing`, `key_wrong`, `key_required`
   */
  ensure(): WrappedKey {
    const wrapped = this.wrapped ?? this.create([recipientFor(this.#credentialForNewKey())]);
    this.#key(wrapped.id);
    return wrapped;
  }

  /** @throws what {@link ensure} does. */
  encrypt(text: string, source?: object): string {
    return this.#key(this.ensure().id).encrypt(text, source);
  }

  /** Like {@link encrypt}, under another of the keys that it has adopted. */
  encryptUnder({ id }: WrappedKey, text: string): string {
    return this.#key(id).encrypt(text);
  }

  /** @throws `key_missing`, `key_wrong`, `secret_damaged` */
  open(encrypted: string): string {
    return this.#key(keyIdOf(encrypted)).open(encrypted);
  }

  /** A digest under the stack's key, for text that may hold a secret. */
  digest(text: string): string {
    return this.#key(this.ensure().id).digest(`digest ${text}`);
  }

  /** Wraps the stack's key for other recipients. With `fresh`, a new data key takes over, and keeps the old ones. */
  rewrap(recipients: Recipient[], { fresh }: { fresh: boolean }): WrappedKey {
    const current = this.ensure();
    const key = this.#key(current.id);
    const former = Object.keys(current.former).map((id) => this.#key(id));
    return fresh ? this.#install(new DataKey(), recipients, [...former, key]) : this.#install(key, recipients, former);
  }

  #install(key: DataKey, recipients: Recipient[], former: DataKey[]): WrappedKey {
    const wrapped = wrapKey(key, recipients, former);
    this.#known.unshift(wrapped);
    this.#opened.set(key.id, key);
    return wrapped;
  }

  #key(id: string): DataKey {
    const key = this.#find(id);
    if (key) return key;
    throw this.#cannotOpen(id);
  }

  #find(id: string): DataKey | undefined {
    const held = this.#opened.get(id);
    if (held) return held;
    for (const wrapped of this.#holders(id)) {
      const outer = this.#opened.get(wrapped.id) ?? this.#unwrap(wrapped);
      if (!outer) continue;
      const key = outer.id === id ? outer : outer.openKey(wrapped.former[id] ?? "");
      this.#opened.set(outer.id, outer).set(id, key);
      return key;
    }
    return undefined;
  }

  #holders(id: string): WrappedKey[] {
    return this.#known.filter((wrapped) => covers(wrapped, id));
  }

  #sourcesFor({ wraps }: WrappedKey): (() => Promise<Credential>)[] {
    const recipients: Recipient[] = wraps;
    const services = SERVICE_KINDS.flatMap((kind) => recipients.filter(isService).filter((wrap) => wrap.kind === kind));
    const sources = services.map((wrap) => () => serviceCredential(wrap, this.#options));
    if (!this.#options.env[PASSPHRASE_COMMAND] || !wraps.some(({ kind }) => kind === "passphrase")) return sources;
    const local = services.filter(({ kind }) => !KEY_SERVICES[kind].remote).length;
    return sources.toSpliced(local, 0, () => this.#fromCommand());
  }

  async #fromCommand(): Promise<Credential> {
    return passphrase((await commandPassphrase(this.#options)) ?? "", PASSPHRASE_COMMAND);
  }

  readonly #keep = (credential: Credential): void => {
    const others = this.#fetched().filter(({ material }) => !material.equals(credential.material));
    fetched.set(this.#options.env, [...others, credential]);
  };

  #fetched(): Credential[] {
    return fetched.get(this.#options.env) ?? [];
  }

  #unwrap(wrapped: WrappedKey): DataKey | undefined {
    for (const credential of [...this.#available(), ...this.#fetched()]) {
      const key = unwrapKey(wrapped, credential);
      if (key) return key;
    }
    return undefined;
  }

  /** What the environment names, and last the default key file. */
  #available(): Credential[] {
    if (this.#credentials) return this.#credentials;
    const path = defaultKeyFile(this.#options.home);
    this.#credentials = [...namedCredentials(this.#options.env), ...(existsSync(path) ? [readKeyFile(path)] : [])];
    return this.#credentials;
  }

  #credentialForNewKey(): Credential {
    const [named] = namedCredentials(this.#options.env);
    const given = named ?? this.#fetched().find(({ origin }) => origin === PASSPHRASE_COMMAND);
    if (given) return given;
    if (this.#commandFailure) throw this.#commandFailure;
    if (!this.#options.automatic) {
      throw new CairnError({
        code: "key_required",
        message:
          "this stack may be about to hold a secret, and a stack on a shared backend needs a key that its users share",
        hint: `${HOW_TO_NAME}, or give it a key service with \`cairn secrets add-key\`. Then run the command again.`,
      });
    }
    const path = defaultKeyFile(this.#options.home);
    if (makeKeyFile(path)) {
      this.#credentials = undefined;
      this.#options.notify(`Made the key file ${path}. Back it up: without it, secrets cannot be opened.`);
    }
    return readKeyFile(path);
  }

  #cannotOpen(id: string): CairnError {
    const holders = this.#holders(id);
    if (holders.length === 0) {
      return new CairnError({
        code: "key_missing",
        message: `a secret was encrypted with the data key ${id}, which is not this stack's`,
        hint: "A secret cannot be copied from another stack: set it again with `cairn config set --secret`.",
      });
    }
    const failures = holders.flatMap((wrapped) => this.#failures.get(wrapped.id) ?? []);
    // A service that was asked and failed says more than one that is not set up here.
    const asked = failures.filter(({ code }) => code !== "key_missing");
    const wraps = holders.flatMap((wrapped) => wrapped.wraps);
    const kinds = new Set(wraps.map((wrap) => wrap.kind));
    const onlyServices = !kinds.has("key-file") && !kinds.has("passphrase");
    const causes = asked.length > 0 || !onlyServices ? asked : failures;
    if (causes[0]) {
      const messages = [...new Set(causes.map(({ message }) => message))];
      return new CairnError({ ...causes[0], message: `cannot open the stack's secrets: ${messages.join("; ")}` });
    }
    const ways = new Set(wraps.map(describeWay));
    const path = defaultKeyFile(this.#options.home);
    const tried = [...this.#available(), ...this.#fetched().filter(({ kind }) => kind === "passphrase")]
      .map(({ origin }) => origin)
      .filter((origin) => origin !== path || kinds.has("key-file"));
    const outcome = tried.length === 0 ? "none was given" : `the key is wrong (tried ${tried.join(", ")})`;
    const hints = [
      `${HOW_TO_NAME}${kinds.has("key-file") ? `, or put the key file back at ${path}` : ""}.`,
      ...SERVICE_KINDS.filter((kind) => kinds.has(kind)).map((kind) => `Or: ${KEY_SERVICES[kind].hint}`),
    ];
    return new CairnError({
      code: tried.length === 0 ? "key_missing" : "key_wrong",
      message: `cannot open the stack's secrets: they need ${[...ways].join(" or ")}, and ${outcome}`,
      hint: hints.join(" "),
    });
  }
}

function describeWay(recipient: Recipient): string {
  if (isService(recipient)) return describeServiceKey(recipient);
  return recipient.kind === "key-file" ? "a key file" : "a passphrase";
}
