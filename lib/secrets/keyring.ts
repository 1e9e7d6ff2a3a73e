import { existsSync } from "node:fs";
import { CairnError } from "../model/errors.ts";
import {
  type Credential,
  defaultKeyFile,
  type Environment,
  makeKeyFile,
  namedCredentials,
  readKeyFile,
} from "./credentials.ts";
import { DataKey, sealingKeyId } from "./data-key.ts";
import { type Recipient, recipientFor, unwrapKey, type WrappedKey, wrapKey } from "./wrapped-key.ts";

export interface KeyringOptions {
  env: Environment;
  /** CAIRN_HOME, which holds the default key file. */
  home: string;
  /** Whether a new stack key may be wrapped with the default key file, which only this machine has. */
  automatic: boolean;
  /** Told once, when the default key file is made. */
  notify: (message: string) => void;
}

const HOW_TO_NAME = "Set CAIRN_PASSPHRASE, CAIRN_PASSPHRASE_FILE or CAIRN_KEY_FILE";

/**
 * The data keys of one stack. It seals with the first key that it is given, and opens with whichever sealed.
 * No credential is read until a key is needed.
 */
export class Keyring {
  readonly #options: KeyringOptions;
  readonly #known: WrappedKey[] = [];
  readonly #opened = new Map<string, DataKey>();
  #credentials: Credential[] | undefined;

  constructor(options: KeyringOptions) {
    this.#options = options;
  }

  /** The stack's key, if it has one. Store it beside whatever is sealed. */
  get wrapped(): WrappedKey | undefined {
    return this.#known[0];
  }

  /** Learns a stored key. It becomes the stack's key if there is none yet. */
  adopt(wrapped: WrappedKey | undefined): this {
    if (wrapped) this.#known.push(wrapped);
    return this;
  }

  /**
   * Opens the stack's key, or makes one. After it, {@link seal} cannot fail.
   * @throws `key_missing`, `key_wrong`, `key_required`
   */
  ensure(): WrappedKey {
    const wrapped = this.wrapped ?? this.#install(new DataKey(), [recipientFor(this.#credentialForNewKey())], []);
    this.#key(wrapped.id);
    return wrapped;
  }

  /** @throws what {@link ensure} does. */
  seal(text: string): string {
    return this.#key(this.ensure().id).seal(text);
  }

  /** @throws `key_missing`, `key_wrong`, `secret_damaged` */
  open(sealed: string): string {
    return this.#key(sealingKeyId(sealed)).open(sealed);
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
    const held = this.#opened.get(id);
    if (held) return held;
    const holders = this.#known.filter((wrapped) => wrapped.id === id || Object.hasOwn(wrapped.former, id));
    for (const wrapped of holders) {
      const outer = this.#opened.get(wrapped.id) ?? this.#unwrap(wrapped);
      if (!outer) continue;
      const key = outer.id === id ? outer : outer.openKey(wrapped.former[id] ?? "");
      this.#opened.set(outer.id, outer).set(id, key);
      return key;
    }
    throw this.#cannotOpen(id, holders);
  }

  #unwrap(wrapped: WrappedKey): DataKey | undefined {
    for (const credential of this.#available()) {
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
    if (named) return named;
    if (!this.#options.automatic) {
      throw new CairnError({
        code: "key_required",
        message:
          "this stack is about to hold a secret, and a stack on a shared backend needs a key that its users share",
        hint: `${HOW_TO_NAME}, and run the command again.`,
      });
    }
    const path = defaultKeyFile(this.#options.home);
    if (makeKeyFile(path)) {
      this.#credentials = undefined;
      this.#options.notify(`Made the key file ${path}. Back it up: without it, secrets cannot be opened.`);
    }
    return readKeyFile(path);
  }

  #cannotOpen(id: string, holders: WrappedKey[]): CairnError {
    if (holders.length === 0) {
      return new CairnError({
        code: "key_missing",
        message: `a secret was sealed with the data key ${id}, which is not this stack's`,
        hint: "A secret cannot be copied from another stack: set it again with `cairn config set --secret`.",
      });
    }
    const kinds = new Set(holders.flatMap((wrapped) => wrapped.wraps.map((wrap) => wrap.kind)));
    const ways = [...kinds].map((kind) => (kind === "key-file" ? "a key file" : "a passphrase")).join(" or ");
    const path = defaultKeyFile(this.#options.home);
    const tried = this.#available().filter(({ origin }) => origin !== path || kinds.has("key-file"));
    const outcome =
      tried.length === 0
        ? "none was given"
        : `the key is wrong (tried ${tried.map(({ origin }) => origin).join(", ")})`;
    return new CairnError({
      code: tried.length === 0 ? "key_missing" : "key_wrong",
      message: `cannot open the stack's secrets: they need ${ways}, and ${outcome}`,
      hint: `${HOW_TO_NAME}${kinds.has("key-file") ? `, or put the key file back at ${path}` : ""}.`,
    });
  }
}
