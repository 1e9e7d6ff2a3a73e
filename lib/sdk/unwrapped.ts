import { visitText } from "../model/known-secrets.ts";
import { isCredential, SecretText, SHORT } from "../model/secret-text.ts";
import type { Value } from "../model/value.ts";
import { isOutput, isResource } from "./marks.ts";

/** Secrets that a program has as plain values. A value that it passes on is marked again if it repeats one. */
export class Unwrapped {
  readonly #credentials = new SecretText();
  /** The names and addresses in a secret map. Text that only contains one is the program's own. */
  readonly #fields = new Set<string>();

  get size(): number {
    return this.#credentials.size + this.#fields.size;
  }

  /** Adds a secret, or the fields of a secret map. Text that is JSON counts as both. */
  add(secret: unknown): void {
    for (const { text, key } of textsIn(secret)) this.#addText(text, key);
  }

  /** Adds what is marked secret in a value from the engine, except what only echoes a plain part of `given`. */
  learn(value: Value, given: Value): void {
    const echoes = new Set<string>();
    visitText(given, (text, { marked }) => marked || echoes.add(text));
    visitText(value, (text, { marked, key }) => marked && !echoes.has(text) && this.#addText(text, key));
  }

  isRepeatedBy(value: string | number): boolean {
    const text = typeof value === "number" ? String(value) : value;
    // Any program has a 0 or a 1 of its own.
    if (typeof value === "number") return text.length > 1 && (this.#fields.has(text) || this.#credentials.has(text));
    return this.#fields.has(text) || this.#credentials.find(text).length > 0;
  }

  #addText(text: string, key: string | undefined): void {
    if (key === undefined || isCredential(key, text)) this.#credentials.add(text);
    else if (text.length >= SHORT) this.#fields.add(text);
    if (!/^\s*[{[]/.test(text)) return;
    try {
      this.add(JSON.parse(text));
    } catch {}
  }
}

/** The strings and numbers in a program's value, each with the name of the nearest property above it. */
export function textsIn(value: unknown): { text: string; key: string | undefined }[] {
  const texts: { text: string; key: string | undefined }[] = [];
  const seen = new Set<object>();
  const pending: [unknown, string | undefined][] = [[value, undefined]];
  for (const [item, key] of pending) {
    if (typeof item === "string" || typeof item === "number") texts.push({ text: String(item), key });
    if (typeof item !== "object" || item === null || seen.has(item)) continue;
    seen.add(item);
    if (isResource(item) || isOutput(item) || ArrayBuffer.isView(item)) continue;
    for (const [name, inner] of Object.entries(item)) pending.push([inner, Array.isArray(item) ? key : name]);
  }
  return texts;
}
