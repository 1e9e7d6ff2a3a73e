import { isSecret, isUnknown, MASK, SIG, type Value } from "./value.ts";

/** A shorter secret is recognised only as a whole value: inside other text it would match by chance. */
const MIN_INSIDE = 8;

/** The secret strings that a run has seen, for finding them again in text that carries no mark. */
export class KnownSecrets {
  readonly #whole = new Set<string>();
  /** Long secrets and their encodings, by a hash of their start: a search costs the same for any number of them. */
  readonly #byStart = new Map<number, Set<string>>();
  /** The first lines of long secrets, where those are too short for the hash. */
  readonly #shortStarts = new Set<string>();

  get size(): number {
    return this.#whole.size;
  }

  /** Remembers every string that is marked secret inside the value. */
  learn(value: Value | undefined, hidden = false): void {
    if (typeof value === "string") {
      if (hidden && !isUnknown(value)) this.add(value);
    } else if (isSecret(value)) this.learn(value.value, true);
    else if (Array.isArray(value)) for (const item of value) this.learn(item, hidden);
    else if (typeof value === "object" && value !== null) {
      for (const key in value) if (key !== SIG) this.learn(value[key], hidden);
    }
  }

  add(text: string): void {
    if (text === "" || this.#whole.has(text)) return;
    this.#whole.add(text);
    if (text.length < MIN_INSIDE) return;
    const base64 = Buffer.from(text).toString("base64").replace(/=+$/, "");
    const forms = [text, text.trim(), base64, JSON.stringify(text).slice(1, -1)];
    if (text.length <= 1024 && text.isWellFormed()) forms.push(encodeURIComponent(text));
    for (const form of forms) {
      if (form.length < MIN_INSIDE) continue;
      for (let end = 1; end < MIN_INSIDE; end++) if (form[end - 1] === "\n") this.#shortStarts.add(form.slice(0, end));
      const start = hashAt(form, 0);
      this.#byStart.set(start, (this.#byStart.get(start) ?? new Set<string>()).add(form));
    }
  }

  /** Whether the text is a secret, or holds a long one. */
  holds(text: string): boolean {
    return this.#whole.has(text) || !this.#spans(text).next().done;
  }

  /** The text with each secret in it masked. Short secrets are masked where they stand as a word of their own. */
  redact(text: string): string {
    if (this.#whole.size === 0) return text;
    if (this.#whole.has(text)) return MASK;
    let result = "";
    let copied = 0;
    for (const [start, end] of this.#spans(text)) {
      if (start >= copied) result += text.slice(copied, start) + MASK;
      copied = Math.max(copied, end);
    }
    result += text.slice(copied);
    return result.replace(/(?<![^\s"'`=:,;()[\]{}<>])[^\s"'`=:,;()[\]{}<>]{4,7}(?![^\s"'`=:,;()[\]{}<>])/g, (word) =>
      this.#whole.has(word) ? MASK : word,
    );
  }

  /** Where a secret of several lines may start that goes on beyond the text, which ends with a newline. */
  unfinishedAt(text: string): number | undefined {
    if (this.#byStart.size === 0) return undefined;
    for (let at = 0; at < text.length; at++) {
      const left = text.length - at;
      if (left < MIN_INSIDE && this.#shortStarts.has(text.slice(at))) return at;
      const candidates = left < MIN_INSIDE ? undefined : this.#byStart.get(hashAt(text, at));
      if (!candidates) continue;
      for (const form of candidates) if (form.length > left && form.startsWith(text.slice(at))) return at;
    }
    return undefined;
  }

  *#spans(text: string): Generator<[number, number]> {
    if (this.#byStart.size === 0) return;
    for (let at = 0; at + MIN_INSIDE <= text.length; at++) {
      const candidates = this.#byStart.get(hashAt(text, at));
      if (!candidates) continue;
      for (const form of candidates) if (text.startsWith(form, at)) yield [at, at + form.length];
    }
  }
}

function hashAt(text: string, at: number): number {
  let hash = 0;
  for (let index = at; index < at + MIN_INSIDE; index++) hash = (Math.imul(hash, 31) + text.charCodeAt(index)) | 0;
  return hash;
}
