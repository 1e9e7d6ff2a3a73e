import { didYouMean } from "../model/suggest.ts";
import { MASK } from "../model/value.ts";
import { secret } from "./combinators.ts";
import { SdkError } from "./errors.ts";
import type { Output } from "./input-types.ts";
import { currentStore } from "./store.ts";

export interface StringConfigOptions<K extends string = string> {
  allowedValues?: K[];
  minLength?: number;
  maxLength?: number;
  pattern?: string | RegExp;
}

export interface NumberConfigOptions {
  min?: number;
  max?: number;
}

/**
 * The stack's config under one namespace. `get…` gives undefined for a missing key, and `require…` throws.
 * The `…Secret…` forms give secret Outputs.
 */
export class Config {
  /** The namespace: by default, the project's name. */
  readonly name: string;

  constructor(name: string = currentStore().options.project) {
    this.name = name.replace(/:config$/, "");
  }

  get<K extends string = string>(key: string, opts?: StringConfigOptions<K>): K | undefined {
    return this.#unwrapped(key, this.#text(key, opts));
  }

  /** Notes a secret that is given out as a plain value, so that it is marked again where the program passes it on. */
  #unwrapped<T>(key: string, value: T): T {
    const { secretConfigKeys, secretConfigParts, opened } = currentStore();
    const fullKey = `${this.name}:${key}`;
    if (secretConfigKeys.has(fullKey)) opened.add(secretConfigParts.get(fullKey) ?? value);
    return value;
  }

  #text<K extends string = string>(key: string, opts: StringConfigOptions<K> = {}): K | undefined {
    const value = currentStore().config.get(`${this.name}:${key}`) as K | undefined;
    if (value === undefined) return undefined;
    const { allowedValues, minLength, maxLength, pattern } = opts;
    if (allowedValues && !allowedValues.includes(value))
      throw this.#invalid(key, `one of ${JSON.stringify(allowedValues)}`);
    if (minLength !== undefined && value.length < minLength)
      throw this.#invalid(key, `at least ${minLength} characters long`);
    if (maxLength !== undefined && value.length > maxLength)
      throw this.#invalid(key, `at most ${maxLength} characters long`);
    if (pattern !== undefined && !new RegExp(pattern).test(value))
      throw this.#invalid(key, `a match for ${new RegExp(pattern)}`);
    return value;
  }

  getBoolean(key: string): boolean | undefined {
    const text = this.#text(key);
    if (text !== undefined && text !== "true" && text !== "false") throw this.#invalid(key, "true or false");
    return text === undefined ? undefined : text === "true";
  }

  getNumber(key: string, opts?: NumberConfigOptions): number | undefined {
    return this.#unwrapped(key, this.#number(key, opts));
  }

  #number(key: string, opts: NumberConfigOptions = {}): number | undefined {
    const text = this.#text(key);
    if (text === undefined) return undefined;
    const value = Number.parseFloat(text);
    if (Number.isNaN(value)) throw this.#invalid(key, "a number");
    if (opts.min !== undefined && value < opts.min) throw this.#invalid(key, `at least ${opts.min}`);
    if (opts.max !== undefined && value > opts.max) throw this.#invalid(key, `at most ${opts.max}`);
    return value;
  }

  /** The value read as JSON. Its shape is not checked. */
  getObject<T>(key: string): T | undefined {
    return this.#unwrapped(key, this.#object<T>(key));
  }

  #object<T>(key: string): T | undefined {
    const text = this.#text(key);
    try {
      return text === undefined ? undefined : JSON.parse(text);
    } catch {
      throw this.#invalid(key, "JSON");
    }
  }

  getSecret<K extends string = string>(key: string, opts?: StringConfigOptions<K>): Output<K> | undefined {
    return hide(this.#text(key, opts));
  }

  getSecretBoolean(key: string): Output<boolean> | undefined {
    return hide(this.getBoolean(key));
  }

  getSecretNumber(key: string, opts?: NumberConfigOptions): Output<number> | undefined {
    return hide(this.#number(key, opts));
  }

  getSecretObject<T>(key: string): Output<T> | undefined {
    return hide(this.#object<T>(key));
  }

  require<K extends string = string>(key: string, opts?: StringConfigOptions<K>): K {
    return this.#present(key, this.get(key, opts));
  }

  requireBoolean(key: string): boolean {
    return this.#present(key, this.getBoolean(key));
  }

  requireNumber(key: string, opts?: NumberConfigOptions): number {
    return this.#present(key, this.getNumber(key, opts));
  }

  requireObject<T>(key: string): T {
    return this.#present(key, this.getObject<T>(key));
  }

  requireSecret<K extends string = string>(key: string, opts?: StringConfigOptions<K>): Output<K> {
    return this.#present(key, this.getSecret(key, opts), "--secret ");
  }

  requireSecretBoolean(key: string): Output<boolean> {
    return this.#present(key, this.getSecretBoolean(key), "--secret ");
  }

  requireSecretNumber(key: string, opts?: NumberConfigOptions): Output<number> {
    return this.#present(key, this.getSecretNumber(key, opts), "--secret ");
  }

  requireSecretObject<T>(key: string): Output<T> {
    return this.#present(key, this.getSecretObject<T>(key), "--secret ");
  }

  #present<T>(key: string, value: T | undefined, flag = ""): T {
    if (value !== undefined) return value;
    const { config, options } = currentStore();
    const prefix = `${this.name}:`;
    const set = [...config.keys()]
      .filter((other) => other.startsWith(prefix))
      .map((other) => other.slice(prefix.length));
    const command = `Set it with: cairn config set ${flag}${this.name === options.project ? key : prefix + key}${flag ? "" : " VALUE"}`;
    throw new SdkError({
      code: "config_missing",
      message: `the config key ${prefix}${key} is missing from the stack ${options.stack}`,
      hint: [didYouMean(key, set), command].filter(Boolean).join(" "),
    });
  }

  #invalid(key: string, expected: string): SdkError {
    const { config, secretConfigKeys } = currentStore();
    const fullKey = `${this.name}:${key}`;
    const shown = secretConfigKeys.has(fullKey) ? MASK : JSON.stringify(config.get(fullKey));
    return new SdkError({
      code: "invalid_config",
      message: `the config key ${fullKey} must be ${expected}, and is ${shown}`,
    });
  }
}

function hide<T>(value: T | undefined): Output<T> | undefined {
  return value === undefined ? undefined : (secret(value) as Output<T>);
}
